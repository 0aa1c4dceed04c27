"""AdaGrad, for the lattice's weights and for those of the types.

The lattice learns from the rows that tagging itself collects. Here a row is the sum of its
features' weights: the string itself, each list that holds it, and so on. Dropping features at
random teaches the model to find names that it has never seen.
"""

from typing import Any

import cython
from cython.cimports.libc.math import expf, fabsf, lrintf, sqrtf
from cython.cimports.libc.string import memset
from cython.cimports.pnames.tagger.kernel.lattice import Lattice
from cython.cimports.pnames.tagger.kernel.layout import (
    AFTER,
    BEFORE,
    BEGINS,
    CONTINUES,
    CUT_BY_END,
    CUT_BY_START,
    DOT,
    FIRST,
    HYPHEN,
    INSIDE,
    LAST,
    LEAD,
    MARGIN,
    MOST_FEATURES,
    PART_SIZES,
    PART_WEIGHTS,
    ROLES,
    TYPE_COUNT,
    UNIT,
    UNLABELLED,
    WHOLE,
)
from cython.cimports.pnames.tagger.kernel.window import Window


def update(
    weights: cython.p_float,
    squares: cython.p_float,
    slope: cython.p_float,
    rates: cython.p_float,
    rate: float,
) -> None:
    """One step of AdaGrad for a row. `squares` has the sums of its squared slopes so far."""
    for role in range(ROLES):
        squares[role] += slope[role] * slope[role]
        weights[role] += rate * rates[role] * slope[role] / sqrtf(squares[role])


@cython.boundscheck(True)
def learn_types(cases: Any, answers: Any, rates: Any, weights: Any, squares: Any) -> None:
    """One pass of multinomial logistic regression. A case is a line of its features' rows."""
    slope = cython.declare(cython.float[ROLES])
    for case in range(cases.shape[0]):
        memset(slope, 0, cython.sizeof(slope))
        for n in range(cases.shape[1]):
            for kind in range(TYPE_COUNT):
                slope[kind] += weights[cases[case, n], kind]
        total = 0
        for kind in range(TYPE_COUNT):
            slope[kind] = expf(max(-30, min(slope[kind], 30)))
            total += slope[kind]
        for kind in range(TYPE_COUNT):
            slope[kind] = (kind == answers[case]) - slope[kind] / total
        for n in range(cases.shape[1]):
            row = cases[case, n]
            own_rates = cython.address(rates[row, 0])
            update(
                cython.address(weights[row, 0]),
                cython.address(squares[row, 0]),
                slope,
                own_rates,
                1,
            )


class Optimiser:
    """Updates `weights` and `part_weights` in place.

    `features` has a line for each row and a column for each source of features, 0 meaning none.
    A line of `folds` lists the columns that the examples of one fold may see. Each column belongs
    to a group, which is dropped from a whole window with the probability in `dropout`. Each
    feature has a learning rate for each of its weights, and the parts have `part_rate`.
    """

    part_squares: Any
    part_rates: Any
    used: Any
    rows: Any
    marks: Any
    opens: Any  # these five are the gradients of the lattice's arrays and of the part weights
    closes: Any
    joins: Any
    wholes: Any
    parts: Any

    def __init__(self, window: Window, **arrays: Any) -> None:
        self.window = window
        self.lattice = Lattice()
        self.features, self.folds = arrays["features"], arrays["folds"]
        self.groups, self.dropout = arrays["groups"], arrays["dropout"]
        self.rates = arrays["rates"]
        self.weights, self.squares = arrays["weights"], arrays["squares"]
        self.part_weights = arrays["part_weights"]
        self.random = 1
        for i in range(PART_WEIGHTS):
            self.part_squares[i], self.part_rates[i] = 1, arrays["part_rate"]
        if self.folds.shape[1] > MOST_FEATURES:
            raise ValueError("too many sources of features")

    def learn(self, examples: list[tuple[str, bytes, int, float]], rate: float) -> None:
        """One pass over examples: a text, a mark for each character, a fold and a weight."""
        for text, marks, fold, weight in examples:
            if len(marks) != len(text):
                raise ValueError("an example needs one mark for each character")
            self.window.text.open(text)
            self.window.rewind()
            while self.window.advance(1):
                self.window.collect()
                self.sum_features(fold)
                self.read_marks(marks)
                if self.find_gradient() > 0.002:
                    self.step(weight, rate)

    def draw(self) -> float:
        """A number in [0, 1), from Knuth's MMIX generator, the same on every platform."""
        self.random *= cython.cast(cython.ulonglong, 6364136223846793005)
        self.random += cython.cast(cython.ulonglong, 1442695040888963407)
        return (self.random >> 40) / 16777216.0

    def sum_features(self, fold: int) -> None:
        """Give each string a row of its own, made of the features that survive dropout."""
        columns = cython.declare(cython.int[MOST_FEATURES])
        kept = cython.declare(cython.bint[256])
        total = cython.declare(cython.float[ROLES])
        for group in range(self.dropout.shape[0]):
            kept[group] = self.draw() >= self.dropout[group]
        count = 0
        for i in range(self.folds.shape[1]):
            columns[count] = self.folds[fold, i]
            count += kept[self.groups[columns[count]]]
        for row in range(self.window.row_count()):
            used = cython.address(self.used[row][0])
            found = 0
            for i in range(count):
                used[found] = self.features[self.window.rows[row], columns[i]]
                found += used[found] != 0
            used[found] = 0
            memset(total, 0, cython.sizeof(total))
            for i in range(found):
                weights = cython.address(self.weights[used[i], 0])
                for role in range(ROLES):
                    total[role] += weights[role]
            for role in range(ROLES):
                self.rows[row][role] = cython.cast(cython.short, total[role] * UNIT)
            self.window.rows[row] = row

    def read_marks(self, marks: cython.p_uchar) -> None:
        """Copy the region's marks. A name that sticks out of the region can teach nothing."""
        stop = self.window.regions[0].end
        marks += self.window.regions[0].shift - MARGIN + LEAD
        for i in range(LEAD, stop):
            self.marks[i] = marks[i - LEAD]
        self.marks[stop] = 0
        i = LEAD
        while self.marks[i] == CONTINUES:
            self.marks[i] = UNLABELLED
            i += 1
        if marks[stop - LEAD] == CONTINUES:  # bytes end with a zero, so this may be read
            i = stop - 1
            while i > LEAD and self.marks[i] == CONTINUES:
                self.marks[i] = UNLABELLED
                i -= 1
            self.marks[i] = UNLABELLED

    def find_gradient(self) -> float:
        """Expected counts in the readings that the marks allow, less those in all readings.

        Returns the share of the right names that the model misses, plus its wrong names.
        """
        lattice, stop = self.lattice, self.window.regions[0].end
        part_weights = cython.declare(cython.short[PART_WEIGHTS])
        for i in range(PART_WEIGHTS):
            part_weights[i] = lrintf(self.part_weights[i] * UNIT)
        lattice.weigh(self.window, self.rows[0])
        lattice.propose(self.window, 0, part_weights, -8 * UNIT)
        lattice.marginalise()
        memset(self.opens, 0, cython.sizeof(self.opens))
        memset(self.closes, 0, cython.sizeof(self.closes))
        memset(self.joins, 0, cython.sizeof(self.joins))
        memset(self.wholes, 0, (stop + 1) * cython.sizeof(self.wholes[0]))
        memset(self.parts, 0, cython.sizeof(self.parts))
        free = 0
        for n in range(lattice.count):
            arc = lattice.arcs[n]
            self.add_arc(arc.start, arc.end, -arc.probability)
            seen = 0
            for i in range(arc.start, arc.end):
                seen |= 1 << self.marks[i]
            if seen & (1 << UNLABELLED) and not seen & (1 << BEGINS | 1 << CONTINUES):
                lattice.arcs[free] = arc
                free += 1
        lattice.count = free
        lattice.marginalise()
        for n in range(free):
            self.add_arc(lattice.arcs[n].start, lattice.arcs[n].end, lattice.arcs[n].probability)
        for start in range(LEAD, stop):
            if self.marks[start] == BEGINS:
                end = start + 1
                while self.marks[end] == CONTINUES:
                    end += 1
                self.add_arc(start, end, 1)
        error = 0.0
        for i in range(LEAD, stop + 1):
            error += fabsf(self.opens[i]) + fabsf(self.closes[i])
        return error

    def add_arc(self, start: int, end: int, amount: float) -> None:
        self.opens[start] += amount
        self.closes[end] += amount
        part = start
        for i in range(start + 1, end + 1):
            if i < end:
                self.joins[i] += amount
            if i == end or DOT <= self.window.ids[i] <= HYPHEN:
                size = min(i - part, PART_SIZES - 1)
                self.wholes[part][size] += amount
                self.parts[(2 * (part > start) + (i < end)) * PART_SIZES + size] += amount
                part = i + 1

    def step(self, weight: float, rate: float) -> None:
        """Hand the gradient back to each row's features: the reverse of `Lattice.weigh`."""
        slope = cython.declare(cython.float[ROLES])
        for row in range(self.window.row_count()):
            start, size = self.window.start_of(row), self.window.size_of(row)
            end = start + size
            slope[AFTER], slope[FIRST] = self.opens[end], self.opens[start]
            slope[LAST], slope[BEFORE] = self.closes[end], self.closes[start]
            slope[WHOLE] = self.wholes[start][size]
            slope[CUT_BY_START] = slope[CUT_BY_END] = 0
            slope[INSIDE] = self.joins[start] if size == 1 else 0
            for i in range(start + 1, end):
                slope[CUT_BY_START] += self.opens[i]
                slope[CUT_BY_END] += self.closes[i]
                slope[INSIDE] += self.joins[i]
            for role in range(ROLES):
                slope[role] *= weight
            used = cython.address(self.used[row][0])
            while used[0]:
                weights = cython.address(self.weights[used[0], 0])
                squares = cython.address(self.squares[used[0], 0])
                update(weights, squares, slope, cython.address(self.rates[used[0], 0]), rate)
                used += 1
        for row in range(PART_WEIGHTS // ROLES):
            i = row * ROLES
            weights = cython.address(self.part_weights[i])
            update(weights, self.part_squares + i, self.parts + i, self.part_rates + i, rate)
