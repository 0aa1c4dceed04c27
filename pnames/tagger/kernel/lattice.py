"""From a window's rows to the probability of each possible name: a semi-Markov CRF.

An arc is a stretch that could be a name. Its score adds up the weights for its start, its end, each
join between its characters, and each of its parts as a whole. A reading of the region is any set of
arcs that do not overlap, and it weighs exp of the sum of their scores.
"""

from typing import Any

import cython
from cython.cimports.libc.math import expf
from cython.cimports.libc.string import memset
from cython.cimports.pnames.tagger.kernel.layout import (
    AFTER,
    BEFORE,
    CAPITAL,
    CUT_BY_END,
    CUT_BY_START,
    DOT,
    FIRST,
    HYPHEN,
    INSIDE,
    LAST,
    LEAD,
    LONGEST_NAME,
    PART_SIZES,
    PLACE_ROWS,
    ROLES,
    SUM_ROOM,
    UNIT,
    WHOLE,
    WIDTH,
    prefetch,
)
from cython.cimports.pnames.tagger.kernel.window import Window


class Lattice:
    """Call `weigh`, then `propose` and `marginalise` for each region. Indexes are the window's."""

    opens: Any  # for a name that starts at this character
    closes: Any  # for one that ends just before it
    joins: Any  # for one that holds it and the character before
    wholes: Any  # for a part that starts here, by size
    forced: Any  # a bit for each size of arc from here that is listed whatever its score
    arcs: Any
    count: int

    def weigh(self, window: Window, weights: cython.p_short) -> None:
        """Add up the rows. All are fetched first, so that their cache misses overlap."""
        # By place, the sums for the strings of one, two and three characters that start there.
        ones = cython.declare(cython.short[SUM_ROOM])
        twos = cython.declare(cython.short[SUM_ROOM])
        threes = cython.declare(cython.short[SUM_ROOM])
        longer = window.rows + window.place_count * PLACE_ROWS
        for i in range(window.place_count * PLACE_ROWS + window.longer_count):
            prefetch(weights + window.rows[i] * ROLES)
        for i in range(window.region_count):  # the place before each region's first
            memset(threes + ROLES * (window.regions[i].start - LEAD), 0, 2 * ROLES)
        for place in range(window.place_count):
            rows = window.rows + place * PLACE_ROWS
            a, b = weights + rows[1] * ROLES, weights + rows[2] * ROLES
            c, d = weights + rows[3] * ROLES, weights + rows[4] * ROLES
            one, three = weights + rows[0] * ROLES, weights + rows[5] * ROLES
            at = ROLES * (window.places[place] + 1)
            for role in range(ROLES):
                ones[at + role], threes[at + role] = one[role], three[role]
                twos[at + role] = a[role] + b[role] + c[role] + d[role]

        # The sums for the strings that end before a place, start at it, and run across it.
        ending = cython.declare(cython.short[ROLES])
        starting = cython.declare(cython.short[ROLES])
        across = cython.declare(cython.short[ROLES])
        for place in range(LEAD, window.place_count):
            i = window.places[place]
            at = ROLES * (i + 1)
            for role in range(ROLES):
                n = at + role
                ending[role] = ones[n - ROLES] + twos[n - 2 * ROLES] + threes[n - 3 * ROLES]
                starting[role] = ones[n] + twos[n] + threes[n]
                across[role] = twos[n - ROLES] + threes[n - ROLES] + threes[n - 2 * ROLES]
            self.opens[i] = ending[AFTER] + starting[FIRST] + across[CUT_BY_START]
            self.closes[i] = ending[LAST] + starting[BEFORE] + across[CUT_BY_END]
            self.joins[i] = ones[at + INSIDE] + across[INSIDE]
            memset(self.wholes[i], 0, PART_SIZES * cython.sizeof(cython.short))
            self.wholes[i][1] = ones[at + WHOLE]
            self.wholes[i][2] = twos[at + WHOLE]
            self.wholes[i][3] = threes[at + WHOLE]
        for i in range(window.longer_count):
            self.spread(window.longer[i].start, window.longer[i].size, weights + longer[i] * ROLES)

    def spread(self, start: int, size: int, row: cython.p_short) -> None:
        """Add a longer string's weights. What falls outside the region is never read."""
        end = start + size
        self.opens[end] += row[AFTER]
        self.opens[start] += row[FIRST]
        self.closes[end] += row[LAST]
        self.closes[start] += row[BEFORE]
        self.wholes[start][size] += row[WHOLE]
        for i in range(start + 1, end):
            self.opens[i] += row[CUT_BY_START]
            self.closes[i] += row[CUT_BY_END]
            self.joins[i] += row[INSIDE]

    def propose(
        self, window: Window, region: int, part_weights: cython.p_short, floor: int
    ) -> None:
        """List the arcs that score above `floor`, by start. None is likelier than its own odds."""
        count, ids = 0, window.ids
        self.start = window.regions[region].start
        self.end = stop = window.regions[region].end
        for start in range(self.start, stop - 1):
            if DOT <= ids[start] <= HYPHEN:
                continue
            run, part = self.opens[start], start
            for i in range(start + 1, min(stop, start + LONGEST_NAME)):
                run += self.joins[i]
                later = 2 * (part > start)
                if DOT <= ids[i] <= HYPHEN:
                    size = min(i - part, PART_SIZES - 1)
                    run += self.wholes[part][size] + part_weights[(later + 1) * PART_SIZES + size]
                    part = i + 1
                elif ids[i] != CAPITAL:
                    size = min(i + 1 - part, PART_SIZES - 1)
                    score = run + self.closes[i + 1] + self.wholes[part][size]
                    score += part_weights[later * PART_SIZES + size]
                    arc = cython.address(self.arcs[count])
                    arc.start, arc.end, arc.score = start, i + 1, score
                    count += (score > floor) | (self.forced[start] >> (i + 1 - start)) & 1
        self.count = count

    def marginalise(self) -> None:
        """Give each arc its probability: the weight of the readings with it, over that of all."""
        before = cython.declare(cython.double[WIDTH])
        after = cython.declare(cython.double[WIDTH])
        for i in range(self.start, self.end + 1):
            before[i] = after[i] = 0
        before[self.start] = after[self.end] = 1
        done = self.start
        for n in range(self.count):
            arc = cython.address(self.arcs[n])
            while done < arc.start:
                before[done + 1] += before[done]
                done += 1
            # Squaring in double precision reaches odds that a float cannot hold.
            arc.odds = expf(min(arc.score, 160 * UNIT) * (0.5 / UNIT))
            arc.odds *= arc.odds
            before[arc.end] += before[arc.start] * arc.odds
        total = 0.0
        for i in range(done, self.end + 1):
            total += before[i]
        total = 1 / total
        done = self.end
        for n in range(self.count - 1, -1, -1):
            arc = cython.address(self.arcs[n])
            while done > arc.start + 1:
                after[done - 1] += after[done]
                done -= 1
            after[arc.start] += arc.odds * after[arc.end]
            arc.probability = before[arc.start] * arc.odds * after[arc.end] * total
