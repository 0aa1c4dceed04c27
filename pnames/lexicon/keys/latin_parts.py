"""Latin originals: their keys, their words, and which words answer to each part of a name."""

import re
from collections.abc import Collection, Sequence

from pnames.text.dots import DOT
from pnames.text.gloss import PARTICLES, best_words
from pnames.text.latin import fit, plain

# Log-odds for each character.
SOUNDS_RIGHT = 0.5
SOUNDS_POSSIBLE = -1.0
SOUNDS_REMOTELY = -3.0  # as Cantonese and old conventions do
DIRECTIONS = "东西南北"
_TRANSLATED = {
    "新": ("New",),
    "圣": ("Saint", "St", "San", "Santa", "Santo", "São", "Sao"),
    "东": ("East",),
    "西": ("West",),
    "南": ("South",),
    "北": ("North", "Northern"),
}
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’ʻ&](?=\w))*")


def latin_key(latin: str) -> str:
    """What all cases, accents and spacings share: "van Persie" gives Vanpersie."""
    if any(map(str.isdigit, latin)):
        return re.sub(r"\D+", lambda letters: plain(letters[0]), latin).capitalize()
    return plain(latin).capitalize() or "".join(latin.split())


def latin_words(latin: str) -> list[str]:
    return _WORD.findall(latin)


def is_particle(word: str) -> bool:
    return word.lower() in PARTICLES


def is_direction(word: str) -> bool:
    return any(word.capitalize() in _TRANSLATED[char] for char in DIRECTIONS)


def aligned(parts: Sequence[str], latin: str) -> list[str] | None:
    """The words that each normal part renders, however badly. Words may be left over.

    乌尔苏拉 and 冯德莱恩 get "Ursula" and "von der Leyen"; 川普 gets "Trump" of "Donald Trump".
    """
    words = list(_WORD.finditer(latin))
    if len(words) <= len(parts):
        return [word[0] for word in words] if len(words) == len(parts) else None
    letters, found, done = [plain(word[0]) for word in words], [], 0
    for number, part in enumerate(parts):
        limit = len(words) - len(parts) + number + 1
        if part.isascii():
            first, done = done, done + 1
        else:
            _, first, done = best_words(part, letters, done, limit)
        if first == done:
            return None
        found.append(latin[words[first].start() : words[done - 1].end()])
    return found


def sound(text: str, latin: str) -> float:
    """Log-odds for each character that a normal spelling renders these words."""
    first, _, rest = latin.partition(" ")
    if rest and len(text) > 1 and first.rstrip(".") in _TRANSLATED.get(text[0], ()):
        text, latin = text[1:], rest
    chars = "".join(char for char in text if not char.isascii() and char != DOT)
    return fit(chars, plain(latin)) / max(1, len(chars))


def shortened(forms: Collection[str], latin: str, least: float = SOUNDS_RIGHT) -> str:
    """The words that these forms of one name render: 桑普多利亚 leaves out the club's "UC"."""
    if " " not in latin or any(DOT in text for text in forms):
        return latin
    options = [
        (sound(text, short[0]), short[0])
        for text in forms
        if (short := aligned([text], latin))
        # 吉隆坡 does sound like "Lumpur", but no less so without its first character.
        and fit(text, plain(short[0])) > fit(text[1:], plain(short[0]))
    ]
    score, best = max(options, default=(least, latin))
    return best if score > max(least, *(sound(text, latin) for text in forms)) else latin


def cut(name: str, latin: str) -> list[str]:
    """A person's name that was written without its dot, in parts: 汤姆克鲁斯 for "Tom Cruise"."""
    words = latin.split()
    if len(words) != 2 or len(name) < 3 or is_particle(words[0]):
        return [name]
    first, last = map(plain, words)
    at = max(range(1, len(name)), key=lambda n: fit(name[:n], first) + fit(name[n:], last))
    worse = min(fit(name[:at], first) / at, fit(name[at:], last) / (len(name) - at))
    return [name[:at], name[at:]] if worse > SOUNDS_REMOTELY and len(name) - at > 1 else [name]
