"""Counts every string of Chinese characters that a text repeats."""

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Ints

LONGEST = 8  # characters
LEAST = 3  # occurrences

_PLACE_BITS = 26  # so a text may have 67 million characters
_SHARE = 1 << 21  # about so many places are sorted at a time, to save memory


class Ngrams:
    """The n-grams are numbered, and a character's number is its id. Number 0 is no string.

    `ids` must end with LONGEST ids that are not Chinese.
    """

    def __init__(self, ids: NDArray[np.uint16]) -> None:
        self.ids = ids
        self.longest = ids.astype(np.int32)  # the longest n-gram that starts at each place
        own = np.arange(layout.CHAR_IDS, dtype=np.int32)
        in_text = np.bincount(ids, minlength=layout.CHAR_IDS).astype(np.int32)
        counts, places, sizes, parents = [in_text], [own * 0], [own * 0 + 1], [own * 0]
        total, shares = layout.CHAR_IDS, len(ids) // _SHARE + 1
        for share in range(shares):
            at = np.flatnonzero((ids % shares == share) & (ids >= layout.FIRST_HAN))
            for size in range(2, LONGEST + 1):
                at = at[ids[at + size - 1] >= layout.FIRST_HAN]
                keys = self.longest[at].astype(np.int64) * layout.CHAR_IDS + ids[at + size - 1]
                both = np.sort(keys << _PLACE_BITS | at)  # far quicker than an argsort
                keys, at = both >> _PLACE_BITS, both & (1 << _PLACE_BITS) - 1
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
        # prefixes[n-gram, size - 1] is the n-gram made of its first `size` characters.
        self.prefixes = np.zeros((total, LONGEST), np.int32)
        for size in range(1, LONGEST + 1):
            these = np.flatnonzero(self.sizes == size)
            self.prefixes[these] = self.prefixes[parent[these]]
            self.prefixes[these, size - 1] = these

    def at(self, places: Ints, sizes: Ints | int) -> Ints:
        """The n-gram of each size at each place, or 0."""
        found: Ints = self.prefixes[self.longest[places], sizes - 1]
        return found


def ids_at(
    text: NDArray[np.uint16], starts: Ints, sizes: Ints, width: int = LONGEST
) -> NDArray[np.uint16]:
    """A line for each stretch of a text, filled out with zeros."""
    columns = np.arange(width)
    ids: NDArray[np.uint16] = text.take(starts[:, None] + columns, mode="clip") * (
        columns < sizes[:, None]
    )
    return ids
