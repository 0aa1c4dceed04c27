"""An edit distance that sums over all alignments, and its gradient."""

from typing import Any

import cython
from cython.cimports.libc.math import exp, fabs, log1p
from cython.cimports.libc.string import memset
from cython.cimports.pnames.lexicon.kernel.layout import (
    BEFORE,
    EQUAL,
    GAP,
    MOST_SLOTS,
    SIDE,
    SLOTS,
    SWAP,
)

# log(1 + exp(-x)), in steps of 1/64.
CORRECTION = cython.declare(cython.float[768])
CORRECTION = [log1p(exp(-(step + 0.5) / 64)) for step in range(768)]


def log_sum(x: float, y: float) -> float:
    apart = fabs(x - y)
    return max(x, y) + (CORRECTION[cython.cast(cython.int, apart * 64)] if apart < 11.9 else 0)


def swap_slots(x: Any, y: Any, slots: Any) -> int:
    for n in range(SWAP):
        slots[n] = (x[n] + y[n]) & (SLOTS - 1)
    for n in range(EQUAL):
        slots[SWAP + n] = 2 * n + (x[n] == y[n])
    return SWAP + EQUAL


def gap_slots(extra: Any, before: Any, after: Any, slots: Any) -> int:
    for n in range(BEFORE):
        slots[n] = (extra[SWAP + n] + before[SWAP + GAP + n]) & (SLOTS - 1)
    for n in range(BEFORE, GAP):
        slots[n] = (extra[SWAP + n] + after[SWAP + GAP + n]) & (SLOTS - 1)
    return GAP


class EditTable:
    """A line of `names` has symbols, with a blank before and after. A symbol is a line of `traits`.

    The price of a step is the sum of the weights in its slots, times `unit`.
    """

    a: Any  # the traits of each symbol of the pair at hand
    b: Any
    swap: Any  # the price of each kind of step into each cell
    down: Any
    across: Any
    forward: Any  # the log of the summed odds of the paths that reach each cell

    def __init__(self, names: Any, sizes: Any, traits: Any, weights: Any, unit: float) -> None:
        self.names, self.sizes, self.traits = names, sizes, traits
        self.weights, self.unit = weights, unit

    @cython.locals(pairs="const long long[:, :]", odds="float[::1]", n=cython.Py_ssize_t)
    def write_odds(self, pairs: Any, odds: Any) -> None:
        for n in range(pairs.shape[0]):
            odds[n] = self.fill(pairs[n, 0], pairs[n, 1])

    @cython.locals(pairs="const long long[:, :]", errors="const float[::1]", gradient="float[::1]")
    def add_gradient(self, pairs: Any, errors: Any, gradient: Any) -> None:
        """Of each pair's log-odds with respect to the weights, times its error."""
        for n in range(pairs.shape[0]):
            self.fill(pairs[n, 0], pairs[n, 1])
            self.spread(errors[n], cython.address(gradient[0]))

    def price(self, slots: Any, count: int) -> float:
        total = 0
        for n in range(count):
            total += self.weights[slots[n]]
        return total * self.unit

    def fill(self, one: int, other: int) -> float:
        slots = cython.declare(cython.int[MOST_SLOTS])
        self.rows, self.columns = self.sizes[one], self.sizes[other]
        for i in range(self.rows + 2):
            self.a[i] = cython.address(self.traits[self.names[one, i], 0])
        for j in range(self.columns + 2):
            self.b[j] = cython.address(self.traits[self.names[other, j], 0])
        for i in range(self.rows + 1):
            for j in range(self.columns + 1):
                total = -1e9 if i or j else 0
                if i:
                    gap_slots(self.a[i], self.b[j], self.b[j + 1], slots)
                    self.down[i][j] = self.price(slots, GAP)
                    total = self.forward[i - 1][j] + self.down[i][j]
                if i and j:
                    self.swap[i][j] = self.price(slots, swap_slots(self.a[i], self.b[j], slots))
                    total = log_sum(total, self.forward[i - 1][j - 1] + self.swap[i][j])
                if j:
                    gap_slots(self.b[j], self.a[i], self.a[i + 1], slots)
                    self.across[i][j] = self.price(slots, GAP)
                    total = log_sum(total, self.forward[i][j - 1] + self.across[i][j])
                self.forward[i][j] = total
        return self.forward[self.rows][self.columns]

    def spread(self, error: float, gradient: Any) -> None:
        """Pass the error back from the last cell, to each step by its share of the paths."""
        slots = cython.declare(cython.int[MOST_SLOTS])
        flow = cython.declare(cython.float[SIDE][SIDE])
        memset(flow, 0, cython.sizeof(flow))
        flow[self.rows][self.columns] = error
        for i in range(self.rows, -1, -1):
            for j in range(self.columns, -1, -1):
                if fabs(flow[i][j]) < 1e-3:
                    continue
                if i:
                    share = exp(self.forward[i - 1][j] + self.down[i][j] - self.forward[i][j])
                    flow[i - 1][j] += share * flow[i][j]
                    for n in range(gap_slots(self.a[i], self.b[j], self.b[j + 1], slots)):
                        gradient[slots[n]] += share * flow[i][j]
                if i and j:
                    share = exp(self.forward[i - 1][j - 1] + self.swap[i][j] - self.forward[i][j])
                    flow[i - 1][j - 1] += share * flow[i][j]
                    for n in range(swap_slots(self.a[i], self.b[j], slots)):
                        gradient[slots[n]] += share * flow[i][j]
                if j:
                    share = exp(self.forward[i][j - 1] + self.across[i][j] - self.forward[i][j])
                    flow[i][j - 1] += share * flow[i][j]
                    for n in range(gap_slots(self.b[j], self.a[i], self.a[i + 1], slots)):
                        gradient[slots[n]] += share * flow[i][j]
