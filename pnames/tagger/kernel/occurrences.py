"""What the lattice makes of each occurrence of some strings, however unlikely a name it is."""

from typing import Any

import cython
from cython.cimports.libc.math import log
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.pnames.tagger.kernel.grams import Grams
from cython.cimports.pnames.tagger.kernel.lattice import Arc
from cython.cimports.pnames.tagger.kernel.layout import (
    DOT,
    HYPHEN,
    LONGEST_GRAM,
    MARGIN,
    MOST_GRAMS,
    TYPE_COUNT,
    UNIT,
    WIDTH,
    Candidate,
    Gram,
    Occurrence,
)
from cython.cimports.pnames.tagger.kernel.tagger import CompiledTagger
from cython.cimports.pnames.tagger.kernel.text import grown

# The fields of an occurrence, for numpy.
FIELDS = [
    ("row", "i4"),  # the string's, in the table
    ("start", "i4"),
    ("size", "i4"),
    ("score", "f4"),  # of its arc alone
    ("logit", "f4"),  # the log-odds that it is a name here, given its rivals
    ("inside", "f4"),  # the probability that it lies inside a longer name
    ("crossed", "f4"),  # that another name overlaps it in some other way
    ("dotted", "f4"),  # that it is a whole part of a dotted name
    ("types", "f4", TYPE_COUNT),  # the log-odds of each; zeros if it is unlikely to be a name
]


class Finder:
    """The tagger's gate must pass the strings of the table."""

    rows: Any  # of the string of each start and size in the window
    found: Any
    count: int
    room: int

    @cython.locals(tagger=CompiledTagger)
    def __init__(self, tagger: CompiledTagger, strings: Grams) -> None:
        self.decoder = tagger.take()  # and never given back, as its lattice has forced arcs
        self.strings = strings

    def __dealloc__(self) -> None:
        free(self.found)

    @cython.locals(region=cython.int, every_arc=cython.bint)
    def find(self, text: str, every_arc: bool = False) -> bytes:
        """The occurrences in order, as FIELDS. `every_arc` adds the other likely arcs, as row 0."""
        window = self.decoder.window
        window.text.open(text)
        window.rewind()
        self.count = 0
        with cython.nogil:
            while window.advance(WIDTH):
                window.collect()
                self.decoder.lattice.weigh(window, cython.address(self.decoder.weights[0]))
                self.mark()
                for region in range(window.region_count):
                    self.add_region(region, every_arc)
        size = self.count * cython.sizeof(Occurrence)
        return cython.cast(cython.p_char, self.found)[:size] if size else b""

    def mark(self) -> None:
        """Find the strings in the window, and have the lattice list an arc for each."""
        pairs = cython.declare(cython.int[WIDTH])
        longer = cython.declare(Gram[MOST_GRAMS])
        places, forced = self.decoder.window.places, self.decoder.lattice.forced
        count = self.decoder.window.place_count
        found = self.strings.walk(self.decoder.window.ids, places, count, pairs, longer)
        memset(forced, 0, WIDTH * cython.sizeof(forced[0]))
        for i in range(count):
            self.rows[places[i]][2] = pairs[i]
            forced[places[i]] = (pairs[i] != 0) << 2
        for i in range(found):
            self.rows[longer[i].start][longer[i].size] = longer[i].row
            forced[longer[i].start] |= 1 << longer[i].size

    def add_region(self, region: int, every_arc: bool) -> int:
        mention = cython.declare(Candidate)
        part_weights = cython.address(self.decoder.part_weights[0])
        self.decoder.lattice.propose(self.decoder.window, region, part_weights, -6 * UNIT)
        if not self.decoder.lattice.count:
            return 0
        self.decoder.lattice.marginalise()
        needed, size = self.count + self.decoder.lattice.count, cython.sizeof(Occurrence)
        self.found = cython.cast(
            cython.pointer[Occurrence], grown(self.found, cython.address(self.room), needed, size)
        )
        for n in range(self.decoder.lattice.count):
            arc = self.decoder.lattice.arcs + n
            mention.start = arc.start + self.decoder.window.regions[region].shift
            mention.size = arc.end - arc.start
            row = 0
            if (
                mention.size <= LONGEST_GRAM
                and self.decoder.lattice.forced[arc.start] >> mention.size & 1
            ):
                row = self.rows[arc.start][mention.size]
            elif not every_arc:
                continue
            found = self.found + self.count
            self.count += 1
            found.row, found.start, found.size = row, mention.start - MARGIN, mention.size
            found.score = arc.score * (1.0 / UNIT)
            found.logit = log(max(arc.probability, 1e-15) / max(1 - arc.probability, 1e-15))
            memset(found.types, 0, cython.sizeof(found.types))
            if arc.probability > 0.1:
                ids = self.decoder.window.text.ids
                self.decoder.senses.look_up(ids, cython.address(mention), 1)
                self.decoder.senses.weigh(ids, cython.address(mention), 0)
                for kind in range(TYPE_COUNT):
                    found.types[kind] = self.decoder.senses.totals[kind] * (1.0 / UNIT)
            self.add_rivals(arc, found)
        return 0

    def add_rivals(self, arc: cython.pointer[Arc], found: cython.pointer[Occurrence]) -> None:
        ids = self.decoder.window.ids
        found.inside = found.crossed = found.dotted = 0
        for n in range(self.decoder.lattice.count):
            rival = self.decoder.lattice.arcs + n
            if rival.start >= arc.end:
                break
            if rival == arc or rival.end <= arc.start:
                continue
            if rival.start > arc.start or rival.end < arc.end:
                found.crossed += rival.probability
                continue
            found.inside += rival.probability
            is_part = rival.start == arc.start or DOT <= ids[arc.start - 1] <= HYPHEN
            if is_part and (rival.end == arc.end or DOT <= ids[arc.end] <= HYPHEN):
                found.dotted += rival.probability
