"""Moves over a text, gathering the regions that may hold names and the rows of their strings.

The gate is two bits for each pair of characters. A link says that the pair may stand inside a name,
and a trigger that it often does. A region is an unbroken run of links with a trigger among them;
the rest of the text, most of it, is never scored.
"""

from typing import Any

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.pnames.tagger.kernel.grams import Grams
from cython.cimports.pnames.tagger.kernel.layout import (
    CHAR_ROWS,
    CHAR_SHAPE_ROWS,
    EDGE,
    GATED,
    LEAD,
    LONGEST_NAME,
    LONGEST_REGION,
    MARGIN,
    PLACE_ROWS,
    REGION_ROOM,
    SCAN,
    SHAPE_CHAR_ROWS,
    SHAPE_PAIR_ROWS,
    SHAPE_TRIPLE_ROWS,
    SHAPES,
    TRAIL,
    WIDTH,
    prefetch,
)
from cython.cimports.pnames.tagger.kernel.text import Text


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
@cython.locals(ids="const unsigned short*", left=cython.short, right=cython.short)
@cython.returns(cython.uint)
def pair_at(ids: cython.p_ushort) -> int:
    """The number of the pair that ends at `ids`."""
    left, right = (ids - 1)[0], ids[0]
    return min(left, GATED - 1) * GATED + min(right, GATED - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
@cython.locals(plane="const unsigned char*", ids="const unsigned short*", pair=cython.uint)
@cython.returns(cython.int)
def passes(plane: cython.p_uchar, ids: cython.p_ushort) -> int:
    """One plane's bit for the pair that ends at `ids`."""
    pair = pair_at(ids)
    return (plane[pair >> 3] >> (pair & 7)) & 1


class Window:
    """Some regions of `text`, copied to `ids` with their context, and the rows of their strings.

    An index of `ids` plus its region's `shift` is an index of the text's.
    """

    hits: Any  # where triggers end
    ids: Any
    regions: Any
    places: Any  # where the strings that count start
    longer: Any
    rows: Any

    def __init__(self, tables: dict[str, memoryview], grams: Grams) -> None:
        self.text = Text(tables["alphabet"], tables["links"])
        self.triggers = tables["triggers"]
        self.links = tables["links"]
        self.shapes = tables["shapes"]
        self.grams = grams

    def rewind(self) -> None:
        self.scanned = self.reached = MARGIN
        self.hit = self.hit_count = 0

    def advance(self, most: int) -> bool:
        """Take in the next regions, up to `most`; false when there is none."""
        ids, links = self.text.ids, cython.address(self.links[0])
        self.clear()
        while self.region_count < most and self.size + REGION_ROOM <= WIDTH:
            if self.hit == self.hit_count and not self.scan():
                break
            hit = self.hits[self.hit]
            self.hit += 1
            if hit <= self.reached:
                continue
            start, floor = hit - 1, max(self.reached, hit - LONGEST_NAME)
            while start > floor and passes(links, ids + start):
                start -= 1
            end, floor = hit + 1, min(self.text.size - MARGIN, start + LONGEST_REGION)
            while end < floor and passes(links, ids + end):
                end += 1
            self.add(start, end)
            self.reached = end
        return self.region_count > 0

    def scan(self) -> bool:
        """List the next triggers, with no branch on a pair; false when there is none."""
        ids, triggers = self.text.ids, cython.address(self.triggers[0])
        links = cython.address(self.links[0])
        bits = cython.declare(cython.uchar[SCAN])
        pairs = cython.declare(cython.uint[SCAN])
        count = 0
        while not count and self.scanned < self.text.size - MARGIN:
            start, size = self.scanned, min(SCAN, self.text.size - MARGIN - self.scanned)
            # A loop for each step: the first is vectorised, and the cache misses all overlap.
            for i in range(size):
                pairs[i] = pair_at(ids + start + i)
            for i in range(size):
                prefetch(triggers + (pairs[i] >> 3))
            for i in range(size):
                bits[i] = (triggers[pairs[i] >> 3] >> (pairs[i] & 7)) & 1
            for i in range(size):
                self.hits[count] = start + i
                count += bits[i]
            for i in range(count):  # the links that `advance` will try first
                for at in range(self.hits[i] - 1, self.hits[i] + 2, 2):
                    prefetch(links + (pair_at(ids + at) >> 3))
            self.scanned += size
        self.hit, self.hit_count = 0, count
        return count > 0

    def clear(self) -> None:
        self.size = self.region_count = self.place_count = 0

    def add(self, start: int, end: int) -> None:
        """Take in one region, of LONGEST_REGION characters at most."""
        region = cython.address(self.regions[self.region_count])
        self.region_count += 1
        size, count = LEAD + end - start, self.place_count
        region.start, region.end = self.size + LEAD, self.size + size
        region.shift = start - region.start
        # Most regions are short, and a copy of a fixed size takes no branch.
        if size + TRAIL <= 16:
            memcpy(self.ids + self.size, self.text.ids + start - LEAD, 2 * 16)
        else:
            memcpy(self.ids + self.size, self.text.ids + start - LEAD, 2 * (size + TRAIL))
        self.ids[region.end + TRAIL] = EDGE
        for i in range(size + 1):
            self.places[count + i] = self.size + i
        self.place_count = count + size + 1
        self.size += size + TRAIL + 1

    def collect(self) -> None:
        """Fill `rows`: PLACE_ROWS for each place, then one for each longer gram."""
        pairs = cython.declare(cython.int[WIDTH])
        self.longer_count = self.grams.walk(
            self.ids, self.places, self.place_count, pairs, self.longer
        )
        rows = self.rows
        for i in range(self.place_count):
            ids = self.ids + self.places[i]
            first = self.shapes[ids[0]] & (SHAPES - 1)
            second = self.shapes[ids[1]] & (SHAPES - 1)
            third = self.shapes[ids[2]] & (SHAPES - 1)
            rows[0] = CHAR_ROWS + ids[0]
            rows[1] = pairs[i]
            rows[2] = SHAPE_PAIR_ROWS + first * SHAPES + second
            rows[3] = CHAR_SHAPE_ROWS + min(ids[0], GATED - 1) * SHAPES + second
            rows[4] = SHAPE_CHAR_ROWS + min(ids[1], GATED - 1) * SHAPES + first
            rows[5] = SHAPE_TRIPLE_ROWS + (first * SHAPES + second) * SHAPES + third
            rows += PLACE_ROWS
        for i in range(self.longer_count):
            rows[i] = self.longer[i].row

    def row_count(self) -> int:
        return self.place_count * PLACE_ROWS + self.longer_count

    def start_of(self, n: int) -> int:
        """Where in `ids` the string of `rows[n]` starts."""
        gram = n - self.place_count * PLACE_ROWS
        return self.places[n // PLACE_ROWS] if gram < 0 else self.longer[gram].start

    def size_of(self, n: int) -> int:
        gram = n - self.place_count * PLACE_ROWS
        if gram >= 0:
            return self.longer[gram].size
        return 1 + (n % PLACE_ROWS > 0) + (n % PLACE_ROWS == PLACE_ROWS - 1)
