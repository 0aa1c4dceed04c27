"""Counts every string of Chinese characters that a text repeats."""

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import FIRST_HAN

LONGEST = 8  # characters
LEAST = 3  # occurrences

Ints = NDArray[np.integer]
Marks = NDArray[np.bool_]

_SHARES = 16  # the text is sorted in so many parts, to save memory


class Repeats:
    """The repeats are numbered, and a letter is its own number. Number 0 is no string.

    `letters` must end with LONGEST letters that are not Chinese.
    """

    def __init__(self, letters: NDArray[np.uint16]) -> None:
        self.letters = letters
        self.longest = letters.astype(np.int32)  # the longest repeat that starts at each place
        own = np.arange(layout.CHAR_IDS, dtype=np.int32)
        in_text = np.zeros_like(own)
        np.add.at(in_text, letters, np.int32(1))
        counts, places, sizes, parents = [in_text], [own * 0], [own * 0 + 1], [own * 0]
        total = layout.CHAR_IDS
        for share in range(_SHARES):
            at = np.flatnonzero((letters % _SHARES == share) & (letters >= FIRST_HAN))
            for size in range(2, LONGEST + 1):
                at = at[letters[at + size - 1] >= FIRST_HAN]
                keys = self.longest[at].astype(np.int64) * layout.CHAR_IDS + letters[at + size - 1]
                both = np.sort(keys << 26 | at)  # far quicker than an argsort
                keys, at = both >> 26, both & (1 << 26) - 1
                firsts = np.flatnonzero(np.diff(keys, prepend=-1))
                count = np.diff(firsts, append=len(keys))
                kept = count >= LEAST
                places.append(at[firsts[kept]].astype(np.int32))
                parents.append(self.longest[places[-1]])
                counts.append(count[kept].astype(np.int32))
                sizes.append(np.full(kept.sum(), size, np.int32))
                at = at[np.repeat(kept, count)]
                self.longest[at] = np.repeat(np.arange(total, total + kept.sum()), count[kept])
                total += int(kept.sum())
        self.counts, self.places = np.concatenate(counts), np.concatenate(places)
        self.sizes, parent = np.concatenate(sizes), np.concatenate(parents)
        # prefixes[repeat, n - 1] is the repeat made of its first n letters.
        self.prefixes = np.zeros((total, LONGEST), np.int32)
        for size in range(1, LONGEST + 1):
            these = np.flatnonzero(self.sizes == size)
            self.prefixes[these] = self.prefixes[parent[these]]
            self.prefixes[these, size - 1] = these

    def at(self, places: Ints, sizes: Ints | int) -> Ints:
        """The repeat of each size at each place, or 0."""
        found: Ints = self.prefixes[self.longest[places], sizes - 1]
        return found
