"""Finds the names in some records, without Python's lock.

Each stage works on many records' worth of text, so that its cache misses overlap: the regions and
their arcs, each arc's penalty, the rest of its record, the best arcs, and their types.
"""

from typing import Any

import cython
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.stdlib import free
from cython.cimports.pnames.tagger.kernel.grams import Grams, digest_of
from cython.cimports.pnames.tagger.kernel.lattice import Lattice
from cython.cimports.pnames.tagger.kernel.layout import (
    AMBIGUOUS,
    DOT,
    HYPHEN,
    LONGEST_NAME,
    MEMORY,
    PENALTY,
    SENSE_BATCH,
    UNIT,
    WIDTH,
    Candidate,
    Source,
)
from cython.cimports.pnames.tagger.kernel.senses import Senses
from cython.cimports.pnames.tagger.kernel.text import grown
from cython.cimports.pnames.tagger.kernel.window import Window

FAINTEST = cython.declare(cython.double, 0.01)  # the probability below which an arc is dropped
SURE = cython.declare(cython.float, 2.0)  # the log-odds from which a name speaks for its parts
STAGE = cython.declare(cython.int, 8192)  # ids that go through the stages together, about


class Decoder:
    """Holds the working memory of one thread; the tables that it reads are shared."""

    sources: Any  # room for the caller's
    candidates: Any
    names: Any  # the result, in order; `start` counts from the start of the record
    memory: Any
    count: int
    room: int
    name_count: int
    name_room: int
    record: int

    def __init__(self, model: Any, grams: Grams, sense_grams: Grams) -> None:
        tables, scale = model.tables, model.scale
        self.window = Window(tables, grams)
        self.lattice = Lattice()
        self.senses = Senses(sense_grams, tables["sense_weights"])
        self.weights = tables["weights"]
        self.part_weights = tables["part_weights"]
        self.slope, self.bias, self.echo = scale.slope, scale.bias, scale.echo

    def __dealloc__(self) -> None:
        free(self.candidates)
        free(self.names)
        free(self.sources)

    def decode(self, sources: cython.pointer[Source], count: int, min_score: float) -> int:
        self.name_count = last = 0
        while last < count:
            first = last
            self.window.text.clear()
            while last < count and self.window.text.size < STAGE:
                self.window.text.append(sources + last)
                last += 1
            self.find_candidates()
            self.penalise()
            self.group(sources, first, last)
            self.select(sources, min_score)
        return 0

    def find_candidates(self) -> int:
        self.count = 0
        self.window.rewind()
        while self.window.advance(WIDTH):
            self.window.collect()
            self.lattice.weigh(self.window, cython.address(self.weights[0]))
            for region in range(self.window.region_count):
                part_weights = cython.address(self.part_weights[0])
                self.lattice.propose(self.window, region, part_weights, -5 * UNIT)
                if not self.lattice.count:
                    continue
                self.lattice.marginalise()
                needed, size = self.count + self.lattice.count, cython.sizeof(Candidate)
                self.candidates = cython.cast(
                    cython.pointer[Candidate],
                    grown(self.candidates, cython.address(self.room), needed, size),
                )
                for i in range(self.lattice.count):
                    arc = self.lattice.arcs + i
                    if FAINTEST <= arc.probability < 2:  # false for the NaN of a damaged model
                        found = self.candidates + self.count
                        self.count += 1
                        found.start = arc.start + self.window.regions[region].shift
                        found.size = arc.end - arc.start
                        found.digest = digest_of(0, self.window.ids + arc.start, found.size)
                        odds = arc.probability / max(1 - arc.probability, 1e-6)
                        found.logit = self.slope * logf(odds) + self.bias
        return 0

    def penalise(self) -> None:
        """Weigh "not a name here" for the strings that have that sense too."""
        is_ambiguous = cython.declare(cython.bint[SENSE_BATCH])
        n = 0
        while n < self.count:
            count = min(self.count - n, SENSE_BATCH)
            self.senses.flags(self.candidates + n, count, AMBIGUOUS, is_ambiguous)
            for i in range(count):
                if is_ambiguous[i]:
                    found = self.candidates + n + i
                    self.senses.look_up(self.window.text.ids, found, 1)
                    self.senses.weigh(self.window.text.ids, found, 0)
                    found.logit -= self.senses.totals[PENALTY] * (1.0 / UNIT)
            n += count

    def group(self, sources: cython.pointer[Source], record: int, last: int) -> None:
        """Give each candidate its record, in which the sure names raise the same strings."""
        n = 0
        while n < self.count:
            while record + 1 < last and sources[record + 1].start <= self.candidates[n].start:
                record += 1
            self.record += 1  # what `memory` holds of earlier records no longer matches
            first = n
            while n < self.count and (
                record + 1 == last or self.candidates[n].start < sources[record + 1].start
            ):
                self.candidates[n].record = record
                if self.candidates[n].logit >= SURE:
                    self.remember(self.candidates + n)
                n += 1
            for i in range(first, n):
                found = self.candidates + i
                is_known = self.memory[found.digest % MEMORY] == found.digest + self.record
                found.is_echoed = is_known and found.logit < SURE
                if found.is_echoed:
                    found.logit = min(found.logit + self.echo, SURE)

    def remember(self, name: cython.pointer[Candidate]) -> None:
        """Note a sure name's parts: 科比·布莱恩特 speaks for any other 科比 in the record."""
        ids, part = self.window.text.ids + name.start, 0
        for i in range(name.size):
            if DOT <= ids[i] <= HYPHEN:
                digest = digest_of(0, ids + part, i - part)
                self.memory[digest % MEMORY] = digest + self.record
                part = i + 1
        digest = digest_of(0, ids + part, name.size - part) if part else name.digest
        self.memory[digest % MEMORY] = digest + self.record

    def select(self, sources: cython.pointer[Source], min_score: float) -> int:
        """Add to `names` the candidates that beat all that overlap them, with their types."""
        first, size = self.name_count, cython.sizeof(Candidate)
        self.names = cython.cast(
            cython.pointer[Candidate],
            grown(self.names, cython.address(self.name_room), first + self.count, size),
        )
        for n in range(self.count):
            found = self.candidates + n
            source = sources + found.record
            found.score = cython.cast(cython.int, 1000 / (1 + expf(-found.logit)) + 0.5)
            # Only the gate of a damaged model lets a candidate run past its record.
            is_inside = found.start + found.size <= source.start + source.size
            if found.score / 1000.0 >= min_score and is_inside and self.is_best(n):
                self.names[self.name_count] = found[0]
                self.name_count += 1
        while first < self.name_count:
            count, names = min(self.name_count - first, SENSE_BATCH), self.names + first
            first += count
            self.senses.look_up(self.window.text.ids, names, count)
            for i in range(count):
                names[i].type = self.senses.weigh(self.window.text.ids, names, i)
                names[i].start -= sources[names[i].record].start
        return 0

    def is_best(self, n: int) -> bool:
        """Whether candidate n beats every one that overlaps it. The earlier wins a tie."""
        found = self.candidates + n
        other = n - 1
        while other >= 0 and self.candidates[other].start + LONGEST_NAME > found.start:
            rival = self.candidates + other
            if rival.start + rival.size > found.start and rival.logit >= found.logit:
                return False
            other -= 1
        other = n + 1
        while other < self.count and self.candidates[other].start < found.start + found.size:
            if self.candidates[other].logit > found.logit:
                return False
            other += 1
        return True
