"""The known spellings that are one slip away from an unknown one."""

from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_lowercase

from pnames.lexicon.keys.entries import ESTABLISHED, KeyEntry, Rendering
from pnames.lexicon.keys.linker import Linker
from pnames.text.latin import letters_table, reading
from pnames.text.pinyin import similar_sound

_MOST = 3  # suggestions
_LONGEST = 24  # characters or letters
_COMMON = 300  # characters that are tried where the sound gives no hint


def slips(linker: Linker, name: str) -> list[Rendering]:
    """For a normal name, the likeliest first: 特郎普 gives 特朗普.

    A character may be wrong, missing, extra or swapped. Short names are all near each other, so
    the shorter it is, the more alike the two must sound and the better known the other must be.
    """
    if not 1 < len(name) <= _LONGEST:
        return []
    distances = dict.fromkeys(_edits(name, _common_characters()) if len(name) > 2 else (), 2)
    for at, char in enumerate(name):
        for other in _alike().get(similar_sound(reading(char)), ""):
            distances[name[:at] + other + name[at + 1 :]] = reading(other) != reading(char)
    best: dict[str, tuple[int, Rendering]] = {}
    for text, distance in distances.items():
        if len(text) > 1 and (found := linker.spelled(text)):
            entry, rendering = found
            cost = distance + 2 * (not rendering.flags & ESTABLISHED)
            is_near = cost <= min(len(name), len(text)) - 1
            if is_near and cost < best.get(entry.key, (cost + 1,))[0]:
                best[entry.key] = cost, rendering
    ranked = sorted(best.values(), key=lambda item: (item[0], -len(item[1].regions)))
    return [rendering for cost, rendering in ranked[:_MOST] if cost <= ranked[0][0] + 1]


def latin_slips(linker: Linker, key: str) -> list[KeyEntry]:
    """Trmup gives Trump."""
    if not 3 < len(key) <= _LONGEST:
        return []
    near = (linker.keyed(text.capitalize()) for text in _edits(key.lower(), ascii_lowercase))
    found = {entries[0].key: entries[-1] for entries in near if entries and entries[-1].latin}
    fame = {
        key: sum(len(r.regions) + bool(r.flags & ESTABLISHED) for r in entry.renderings)
        for key, entry in found.items()
    }
    return [found[key] for key in sorted(found, key=lambda key: -fame[key])[:_MOST]]


def _edits(text: str, alphabet: Iterable[str]) -> Iterator[str]:
    for at in range(len(text) + 1):
        head, tail = text[:at], text[at:]
        yield head + tail[1:]
        yield head + tail[1::-1] + tail[2:]
        for char in alphabet:
            yield head + char + tail
            yield head + char + tail[1:]


@cache
def _alike() -> dict[str, str]:
    """The characters that names are written with, by their rough sound."""
    found: dict[str, str] = {}
    for char in letters_table().characters:
        if sound := similar_sound(reading(char)):
            found[sound] = found.get(sound, "") + char
    return found


@cache
def _common_characters() -> list[str]:
    """Those that render the most runs of letters."""
    characters = letters_table().characters
    return sorted(characters, key=lambda char: -len(characters[char]))[:_COMMON]
