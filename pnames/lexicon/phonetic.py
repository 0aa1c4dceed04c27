"""The phonetic distance: log-odds that two strings render one name rather than two.

It is an edit distance that sums over all alignments. A swap or a gap is priced by hashed features
of the characters, their syllables and their neighbours; `data/recipes/edits.py` learns the prices.
"""

from collections.abc import Sequence

import numpy as np

from pnames.lexicon.arrays import CODES, Floats, Ints, mixed, padded
from pnames.lexicon.kernel import layout
from pnames.lexicon.kernel.edits import EditTable
from pnames.lexicon.syllables import trait_table
from pnames.lexicon.tables import tables

UNIT = 0.04  # log-odds in one unit of a weight

# Traits of a character: itself, its syllable, initial, final and vowels, its place in the name.
_SWAP = ("c", "s", "i", "f", "v", "ip", "fp", "sp", "p")
# For a gap: traits of the extra character, and of the other name's character before or after it.
_BEFORE = (("cp", ""), ("s", ""), ("p", "p"), ("s", "f"), ("s", "s"), ("i", "i"), ("f", "f"))
_AFTER = (("s", "i"), ("i", "i"), ("f", "f"))
_TRAITS = (*_SWAP, *(pair[side] for side in (0, 1) for pair in _BEFORE + _AFTER))


class PhoneticDistance:
    """Between any two of some keys, which have up to `layout.LONGEST` characters."""

    def __init__(self, keys: Sequence[str], weights: Ints | None = None) -> None:
        codes, sizes = padded(keys)
        if codes.shape[1] > layout.LONGEST:
            raise ValueError(f"a key is over {layout.LONGEST} characters")
        columns = np.arange(codes.shape[1])
        places = (1 + (columns > 0) + 2 * (columns == sizes[:, None] - 1)) * (codes > 0)
        symbols = np.pad(places * CODES + codes, ((0, 0), (1, 1)))
        is_used = np.bincount(symbols.ravel()) > 0
        names = (np.cumsum(is_used) - 1).astype(np.int32)[symbols]
        place, code = np.divmod(np.flatnonzero(is_used), CODES)
        values: dict[str, Ints] = {"c": code, "p": place}
        for trait in ("syllable", "initial", "final", "vowels"):
            # A character with no reading is like no other.
            is_read = trait_table("syllable")[code] > 0
            values[trait[0]] = np.where(is_read, trait_table(trait)[code], CODES + code)
        traits = np.zeros((len(code), len(_TRAITS)), np.int32)
        for number, letters in enumerate(_TRAITS):
            traits[:, number] = mixed(number, *(values[letter] for letter in letters)) >> 8
        weights = tables()["edits"] if weights is None else weights
        self.table = EditTable(names, sizes, traits, weights, UNIT)

    def odds(self, pairs: Ints) -> Floats:
        """For pairs of indexes. 维罗纳 and 维洛纳 get about 10, and most pairs below 0."""
        odds = np.zeros(len(pairs), np.float32)
        self.table.write_odds(pairs.astype(np.longlong), odds)
        return odds


def phonetic_odds(pairs: Sequence[tuple[str, str]], weights: Ints | None = None) -> Floats:
    """As `PhoneticDistance.odds`, for pairs of the keys themselves."""
    keys = [key for pair in pairs for key in pair]
    return PhoneticDistance(keys, weights).odds(np.arange(len(keys)).reshape(-1, 2))
