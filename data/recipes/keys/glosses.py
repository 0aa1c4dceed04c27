"""The claims that writers make in brackets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pnames.lexicon.keys.entries import Witness
from pnames.lexicon.keys.latin_parts import (
    SOUNDS_POSSIBLE,
    SOUNDS_REMOTELY,
    aligned,
    cut,
    latin_key,
    latin_words,
    sound,
)
from pnames.text.dots import DOT
from recipes.keys.claims import Claim
from recipes.keys.survey import Bracket, CorpusSurvey

_MOST_WORDS = 6


def gloss_claims(survey: CorpusSurvey, listed: Iterable[Claim]) -> Iterator[Claim]:
    """Each weighs its number of documents. The lists vouch for what sounds far off."""
    known, defined = defaultdict(set), set()
    for claim in listed:
        known[claim.text].add(latin_key(claim.latin))
        if claim.source is Witness.DICTIONARY and not claim.is_part:
            defined.add(claim.text)
    sure: Counter[tuple[str, str, bool]] = Counter()
    doubtful: Counter[tuple[str, str, bool]] = Counter()
    for bracket, count in survey.brackets.items():
        text, is_person = bracket.text, bracket.is_person
        if latin := _listed(bracket, known.get(text, set())) or bracket.gloss:
            sure[text, latin, is_person] += count
        elif latin := _remote(bracket):
            doubtful[text, latin, is_person] += count
    glossed = {text for text, *_ in sure}
    for (text, latin, is_person), count in doubtful.items():
        # The more writers agree, the less the sound must: 譚德塞 is Tedros.
        least = SOUNDS_POSSIBLE - (count - 1) + 2 * (text in glossed)
        # But against the dictionary, it is a nickname or a neighbour's bracket that recurs.
        if sound(text, latin) > (max(least, SOUNDS_REMOTELY) if text in defined else least):
            sure[text, latin, is_person] += count
    for (text, latin, is_person), count in sure.items():
        whole = DOT.join(cut(text, latin)) if is_person and DOT not in text else text
        yield Claim(whole, latin, Witness.GLOSS, count, is_person=is_person)


def _listed(bracket: Bracket, known: set[str]) -> str | None:
    """The longest run of its words that a list gives for the name, if the gloss is no longer."""
    words = latin_words(bracket.words or "")[:_MOST_WORDS] if known else []
    for size in range(len(words), max(0, len(latin_words(bracket.gloss or "")) - 1), -1):
        for start in range(len(words) - size + 1):
            if latin_key(run := " ".join(words[start : start + size])) in known:
                same = bracket.gloss and latin_key(bracket.gloss) == latin_key(run)
                return bracket.gloss if same else run
    return None


def _remote(bracket: Bracket) -> str | None:
    """The words that come nearest, as "Erdogan" does for 艾爾段. An abbreviation is no original."""
    if not bracket.words or bracket.words.isupper() or bracket.words.islower():
        return None
    parts = bracket.text.split(DOT)
    options = [" ".join(aligned(parts, bracket.words) or ())]
    if bracket.is_person and len(parts) == 1:
        options.append(bracket.words.split()[-1])
    scored = [(sound(bracket.text, latin) + n, latin) for n, latin in enumerate(options) if latin]
    _, latin = max(scored, default=(0, ""))
    return latin if len(latin) > 2 and not latin.isupper() else None
