"""How each character sounds, as tables that are indexed by its code."""

import re
from functools import cache

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import CODES, Codes, codes_of
from pnames.text.latin import letters_table, reading

_INITIAL = re.compile("[zcs]h|[^aeiouv]?")
# Initials that stand in for each other in renderings of one name.
_CLASSES = {
    initial: group[0]
    for group in ("b p", "f w", "d t", "g k h", "j q x z c s zh ch sh", "l r", "n", "m")
    for initial in group.split()
}


def _traits(syllable: str) -> dict[str, str]:
    found = _INITIAL.match(syllable)
    initial = found[0] if found else ""
    final, consonant = syllable[len(initial) :], _CLASSES.get(initial, "")
    return {
        "syllable": syllable,
        "initial": initial,
        "final": final,
        "vowels": final.rstrip("ngr")[-2:],
        "consonant": consonant,
        "nasal": "n" * ("n" in final),
        "rough": consonant + next((vowel for vowel in "aoeiu" if vowel in final), "u"),
    }


@cache
def trait_table(trait: str) -> Codes:
    """A number for each character's trait, which is 0 if it lacks the trait or a reading.

    兰 has the `syllable` lan, the `initial` l, the `final` an, the `vowels` a and a `nasal`. Its
    class of `consonant` is that of l and r, and its `rough` sound is that with the main vowel.
    """
    readings = letters_table().readings
    values = [_traits(syllable)[trait] for syllable in readings]
    numbers = {value: number for number, value in enumerate(sorted({"", *values}))}
    table = np.zeros(CODES, np.uint16)
    sizes = list(map(len, readings.values()))
    table[codes_of("".join(readings.values()))] = np.repeat([numbers[v] for v in values], sizes)
    return table


def final_of(char: str) -> str:
    return _traits(reading(char))["final"]


def are_homophones(one: str, other: str) -> bool:
    return list(map(reading, one)) == list(map(reading, other))


def is_written_by_sound(key: str) -> bool:
    """Whether all of its characters are ones that names are written with."""
    characters = letters_table().characters
    return all(len(characters.get(char, ())) >= parameters.SOUNDED_PIECES for char in key)
