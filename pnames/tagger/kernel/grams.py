"""The hash table that takes a string of character ids, a gram, to its row of weights.

Slots are sorted by key, each at or after the home that its key's top bits give, and an empty
slot is all ones. So a search stops at the first slot that is not smaller than its key. After the
last slot, which is empty, stands the number of homes.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.pnames.tagger.kernel.layout import (
    EDGE,
    KEY_SHIFT,
    LONGEST_GRAM,
    MARGIN,
    MOST_GRAMS,
    ROW_BITS,
    WIDTH,
    Gram,
    prefetch,
)
from cython.cimports.pnames.tagger.kernel.text import Text


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
@cython.locals(digest=uint64_t, char_id=uint64_t)
@cython.returns(uint64_t)
def extend(digest: int, char_id: int) -> int:
    mixed: int = (digest + char_id + 1) * cython.cast(uint64_t, 0x9E3779B97F4A7C15)
    return mixed ^ (mixed >> 32)


def digest_of(digest: int, ids: cython.p_ushort, count: int) -> int:
    """Extend a digest, which starts as 0, by more ids. Its top 40 bits are the key."""
    for i in range(count):
        digest = extend(digest, ids[i])
    return digest


class Grams:
    """Raises ValueError for slots that would lead outside themselves or outside `rows` rows."""

    @cython.locals(rows=cython.int, highest=cython.int, row=cython.int)
    def __init__(self, slots: memoryview, rows: int) -> None:
        self.slots = slots
        size = cython.declare(cython.Py_ssize_t, len(self.slots) - 1)
        self.homes = self.slots[size] if size > 0 else 0
        if (
            not 0 < cython.cast(cython.Py_ssize_t, self.homes) < size <= 1 << 30
            or ~self.slots[size - 1]
        ):
            raise ValueError("a gram table has no end")
        highest = 0
        for i in range(size):
            row = self.slots[i] & ((1 << ROW_BITS) - 1)
            highest = max(highest, row if ~self.slots[i] else 0)
        if highest >= rows:
            raise ValueError("a gram table points past its rows")

    def home(self, digest: int) -> cython.p_ulonglong:
        return cython.address(self.slots[(digest >> 32) * self.homes >> 32])

    def find(self, digest: int) -> int:
        """The gram's row and its bit for longer grams; 0 when it is absent."""
        key = digest >> KEY_SHIFT << KEY_SHIFT
        slot = self.home(digest)
        # Most searches end within three steps, and these cost no mispredicted branch.
        slot += slot[0] < key
        slot += slot[0] < key
        slot += slot[0] < key
        while slot[0] < key:
            slot += 1
        hit = ((slot[0] ^ key) >> KEY_SHIFT == 0) & (~slot[0] != 0)
        return cython.cast(cython.int, slot[0] & ((1 << KEY_SHIFT) - 1)) & -hit

    def find_all(self, digests: cython.p_ulonglong, count: int, found: cython.p_int) -> None:
        """With nothing else in the loops, the cache misses overlap."""
        for i in range(count):
            prefetch(self.home(digests[i]))
        for i in range(count):
            found[i] = self.find(digests[i])

    def look_up(self, digests: cython.p_ulonglong, count: int, rows: cython.p_int) -> None:
        self.find_all(digests, count, rows)
        for i in range(count):
            rows[i] &= (1 << ROW_BITS) - 1

    def walk(
        self,
        ids: cython.p_ushort,
        places: cython.p_int,
        count: int,
        pairs: cython.p_int,
        longer: cython.pointer[Gram],
    ) -> int:
        """Find the grams that start at up to WIDTH places of `ids`, and stop at an EDGE.

        `pairs` gets a row for each place, and `longer` each gram of three characters or more.
        Returns how many of those there are. Going size by size lets the cache misses of all
        places overlap.
        """
        digests = cython.declare(uint64_t[WIDTH])
        slots = cython.declare(cython.int[WIDTH])
        live = cython.declare(cython.int[WIDTH])
        for i in range(count):
            digests[i] = extend(extend(0, ids[places[i]]), ids[places[i] + 1])
        self.find_all(digests, count, pairs)
        alive = 0
        for i in range(count):
            found = pairs[i]
            pairs[i] = found & ((1 << ROW_BITS) - 1)
            live[alive], digests[alive] = places[i], digests[i]
            alive += (found >> ROW_BITS) & (ids[places[i] + 1] != EDGE)
        total = 0
        size = 2
        while alive and size < LONGEST_GRAM:
            size += 1
            walking, alive = alive, 0
            for i in range(walking):
                digests[i] = extend(digests[i], ids[live[i] + size - 1])
            self.find_all(digests, walking, slots)
            for i in range(walking):
                start, found = live[i], slots[i]
                row = found & ((1 << ROW_BITS) - 1)
                longer[total].start, longer[total].size, longer[total].row = start, size, row
                total += row != 0
                live[alive], digests[alive] = start, digests[i]
                alive += (found >> ROW_BITS) & (ids[start + size - 1] != EDGE)
        return total

    @cython.boundscheck(True)
    def count(self, text: Text, records: list[str], counts: Any) -> None:
        """Add each occurrence of a gram in the records to the count of its row."""
        places = cython.declare(cython.int[WIDTH])
        pairs = cython.declare(cython.int[WIDTH])
        longer = cython.declare(Gram[MOST_GRAMS])
        for i in range(WIDTH):
            places[i] = i
        for record in records:
            start, size = 0, text.open(record)
            while start < size:
                count = min(size - start, WIDTH)
                for i in range(self.walk(text.ids + MARGIN + start, places, count, pairs, longer)):
                    counts[longer[i].row] += 1
                for i in range(count):
                    counts[pairs[i]] += 1
                start += count


@cython.boundscheck(True)
def write_prefix_keys(text: Text, strings: list[str], keys: Any) -> None:
    """For each string, the key of its first character, of its first two, and so on."""
    for n in range(keys.shape[0]):
        digest = 0
        for i in range(text.open(strings[n])):
            digest = extend(digest, text.ids[MARGIN + i])
            keys[n, i] = digest >> KEY_SHIFT
