"""Latin originals, as writers give them in brackets: 萨哈罗夫（Andrei Sakharov）."""

import re
from functools import lru_cache

from pnames.text.dots import parts
from pnames.text.latin import fit, plain
from pnames.text.script import HAN, fold, name_key

_LOWER = "a-zß-öø-ÿ"
_LETTER = f"A-ZÀ-ÖØ-Þ{_LOWER}\u0100-\u024f\u0300-\u036f\u1e00-\u1eff"
BRACKETS = "（(［[【〔"
MOST_BETWEEN = 10  # characters between a name and its bracket
# A generic word and a closing quote may stand between: 《麦克白》（Macbeth）, 伯克利大学（…）.
_BRACKET = re.compile(
    f"""([{HAN}]{{0,6}})[》〉”’」』"']{{0,2}}\\s{{0,2}}[{re.escape(BRACKETS)}]"""
    r"([^）)］\]】〕\n]{2,160})"
)
_RUN = re.compile(f"[{_LETTER}][{_LETTER} \u00a0\u3000.·'’ʻ&‐–－-]*")
_WORD = re.compile(f"[{_LETTER}]+(?:['’ʻ](?!s\\b)[{_LETTER}]+)*")
# Some publishers lose the spaces: KatharineAbraham. McCain and DiCaprio are one word.
_LOST_SPACE = re.compile(f"(?<=[{_LOWER}]{{3}})(?=[A-Z][{_LOWER}])")
_ADDRESS = re.compile(r"://|www\.|@")
# In 布隆迪政变（Burundian coup）, the word is made from the name and is not the name.
_DERIVED = re.compile("(?:i?an|ese|ish|ic|is[mt]s?|i|s)$")

# Chinese writes these as one part with the word that follows: 范佩西 is van Persie.
PARTICLES = frozenset(
    re.findall(r"\w+", "al bin da das de del della den der des di do dos du el la le ter van von")
)

_MOST_CHARACTERS = 40
_MOST_RUNS = 3  # （俄语：Сахаров，拉丁化：Sakharov，英语：…）
_MOST_WORDS = 10
_WORDS_FOR_A_PART = 4  # 范德法特 is van der Vaart
# The least log-odds for each character: when the bracket follows at once, and when it does not.
_NEXT_TO, _APART = -0.3, 1.0


def gloss_at(text: str, start: int, end: int) -> str | None:
    """The Latin original in the bracket after the name at `text[start:end]`, if it sounds alike.

    Words that the name does not render are cut from both ends: 萨哈罗夫 gets "Sakharov".
    """
    bracket = _BRACKET.match(text, end)
    if not bracket or end - start > _MOST_CHARACTERS or _ADDRESS.search(bracket[2]):
        return None
    runs = _RUN.findall(bracket[2])[:_MOST_RUNS]
    name, between = name_key(text[start:end]), fold(bracket[1])
    return next(filter(None, (_rendered(name, run, between) for run in runs)), None)


def words_at(text: str, end: int) -> str | None:
    """The Latin words in a bracket that opens at `end`, whatever they sound like."""
    bracket = _BRACKET.match(text, end)
    run = _RUN.search(bracket[2]) if bracket and not bracket[1] else None
    return " ".join(_WORD.findall(run[0])) if run else None


@lru_cache(1 << 14)
def _rendered(name: str, run: str, between: str) -> str | None:
    """The stretch of a run of Latin words that a name renders, part by part."""
    spaced = _LOST_SPACE.sub("\0", run)
    words = list(_WORD.finditer(spaced))[:_MOST_WORDS]
    letters = [plain(word[0]) for word in words]
    sounded = [part for part in parts(name) if not part.isascii()]
    chosen: list[tuple[int, int]] = []
    total = 0.0
    for number, part in enumerate(sounded):
        first = chosen[-1][1] if chosen else 0
        score, i, j = best_words(part, letters, first, len(words) - len(sounded) + number + 1)
        if len(part) == 1 and i < j and len(sounded) > 1:
            score = max(score, -2.0)  # one character says little, and habit rules: 让 is Jean
        if score < -2 * len(part):
            return None
        chosen.append((i, j))
        total += score
    if not chosen:
        return None
    first, last = chosen[0][0], chosen[-1][1]
    latin = spaced[words[first].start() : words[last - 1].end()]
    size = sum(map(len, sounded))
    # Capitals alone are mostly a ticker or an abbreviation, and lower case a common word.
    doubtful = between or latin.isupper() or latin.islower()
    if total < size * (_APART if doubtful else _NEXT_TO) or (latin.isupper() and len(latin) < 4):
        return None
    word = "".join(letters[slice(*chosen[-1])])
    if between and (_runs_on(sounded[-1], word, between) or _has_nearer(word, between)):
        return None
    return " ".join(latin.replace("\0", " " if len(sounded) > 1 else "").split())


def best_words(part: str, letters: list[str], first: int, last: int) -> tuple[float, int, int]:
    """The log-odds, start and end of the run in `letters[first:last]` that a part renders best."""
    best = (float("-inf"), first, first)
    for i in range(first, last):
        for j in range(i + 1, min(i + _WORDS_FOR_A_PART, last) + 1):
            joined = "".join(letters[i:j])
            if max(2, len(part) - 1) <= len(joined) <= 3 * len(part) + 4:
                best = max(best, (fit(part, joined), i, j))
    score, i, j = best
    while first < i < j - 1 and PARTICLES.issuperset(letters[i - 1 : i + 1]):
        i -= 1  # "von der Leyen", though 范 hardly sounds like "von"
    return score, i, j


def _has_nearer(letters: str, between: str) -> bool:
    """Whether a name nearer to the bracket renders the word: 印度名将辛度（Sindhu）."""
    tails = (between[at:] for at in range(len(between) - 1))
    return any(fit(tail, letters) >= len(tail) * _NEXT_TO for tail in tails)


def _runs_on(part: str, letters: str, between: str) -> bool:
    """Whether the word is a longer name, as Maryland is to 马里, or an adjective."""
    score = fit(part, letters)
    stem = _DERIVED.sub("", letters)
    stems = {stem, letters[:-1]} if stem != letters else set()
    return fit(part + between[0], letters) > score or any(fit(part, s) > score for s in stems)
