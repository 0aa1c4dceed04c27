"""Latin originals: their keys, their words, and which words answer to each part of a name."""

import re
from collections.abc import Sequence

from pnames.text.gloss import PARTICLES, best_words
from pnames.text.latin import fit, plain

_FAR_OFF = -3.0  # log-odds for each character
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


def cut(name: str, latin: str) -> list[str]:
    """A person's name that was written without its dot, in parts: 汤姆克鲁斯 for "Tom Cruise"."""
    words = latin.split()
    if len(words) != 2 or len(name) < 3 or is_particle(words[0]):
        return [name]
    first, last = map(plain, words)
    at = max(range(1, len(name)), key=lambda n: fit(name[:n], first) + fit(name[n:], last))
    is_likely = min(fit(name[:at], first) / at, fit(name[at:], last) / (len(name) - at)) > _FAR_OFF
    return [name[:at], name[at:]] if is_likely and len(name) - at > 1 else [name]
