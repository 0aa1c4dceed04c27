"""What their places say about two spellings: a slip stands where the right one was expected."""

import re

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import Bools, Floats, Ints, codes_of, distinct, look_up, ranges
from pnames.lexicon.concordance import Concordance
from pnames.lexicon.features import Features
from pnames.lexicon.pairs import Pairs
from pnames.lexicon.syllables import trait_table

_BITS = 40  # of a position, below a name's number
_JOINER = re.compile(r"[和与與及跟对對同向给給问問、]|以及|[还還]有|告[诉訴]|\s*(?:vs|VS)\s*")
_LONGEST_JOINER = 4
_PAUSES, _LONGEST_PAUSE = codes_of("\n \u3000….—"), 4


class Contexts:
    """The mentions of some pairs' names. Each name of a pair must have one."""

    def __init__(self, pairs: Pairs, concordance: Concordance, one: Ints, other: Ints) -> None:
        self._pairs, self._book, self._one, self._other = pairs, concordance.book, one, other
        name_of = np.full(len(concordance.texts) + 1, -1)
        for number, name in enumerate(pairs.names):
            for form in name.forms:
                name_of[concordance.numbers.get(form.text, -1)] = number
        names = name_of[concordance.form]
        rows = np.flatnonzero(names >= 0)
        rows = rows[np.argsort(names[rows] << _BITS | concordance.starts[rows])]
        self._names, self._starts, self._ends = (
            names[rows],
            concordance.starts[rows],
            concordance.ends[rows],
        )
        self._line = self._names << _BITS | self._starts
        self._firsts = np.searchsorted(self._names, np.arange(len(pairs.names) + 1))
        is_name = np.array([s.undotted and s.main.score > 0 for s in pairs.names], bool)
        self._in_order = np.flatnonzero(is_name[self._names])
        self._in_order = self._in_order[np.argsort(self._starts[self._in_order], kind="stable")]
        # For each sampled mention of a rarer spelling: its pair, and the commoner's on each side.
        self._mention, self._pair = self._sample(other)
        self._after = self._seek(0)
        bounds = self._firsts[one[self._pair]], self._firsts[one[self._pair] + 1] - 1
        self._nearest = np.stack([self._after - 1, self._after]).clip(*bounds)

    def _sample(self, names: Ints) -> tuple[Ints, Ints]:
        """Evenly spread mentions of each name, each with the index of that name."""
        counts = np.diff(self._firsts)[names]
        sizes = counts.clip(max=parameters.SAMPLED_MENTIONS)
        turn, owner = ranges(0 * sizes, sizes)
        return self._firsts[names][owner] + turn * counts[owner] // sizes[owner], owner

    def _seek(self, shift: int) -> Ints:
        """The commoner's first mention from so far after each of the rarer's."""
        position = (self._starts[self._mention] + shift).clip(min=0)
        found: Ints = np.searchsorted(self._line, self._one[self._pair] << _BITS | position)
        return found

    def _mean(self, values: Floats | Bools) -> Floats:
        size = len(self._one)
        means: Floats = np.bincount(self._pair, values, size) / np.bincount(self._pair, None, size)
        return means

    def are_impossible(self) -> Bools:
        return self._are_joined() | self._are_cut_short()

    def _are_cut_short(self) -> Bools:
        """Where the rarer spelling was tagged, the text mostly has the whole of the commoner,
        perhaps with a break or a stammer in it: 笛卡……尔.
        """
        one, other = self._one[self._pair], self._other[self._pair]
        codes, sizes = self._pairs.codes[one], self._pairs.sizes[one]
        rows = np.flatnonzero(sizes > self._pairs.sizes[other])
        codes, sizes, mention = codes[rows], sizes[rows, None], self._mention[rows]
        own, steps = np.arange(codes.shape[1]), np.arange(codes.shape[1] + _LONGEST_PAUSE)
        is_there = np.zeros(len(one), bool)
        for positions, order in (
            (self._starts[mention, None] + steps, own[None]),
            (self._ends[mention, None] - 1 - steps, (sizes - 1 - own).clip(min=0)),
        ):
            text = self._book.normal_at(positions)
            spoken = np.argsort(np.isin(text, _PAUSES), axis=1, kind="stable")
            text = np.take_along_axis(text, np.take_along_axis(spoken, order, 1), 1)
            is_there[rows] |= ((text == codes) | (codes == 0)).all(axis=1)
        return self._mean(is_there) >= 0.5

    def _are_joined(self) -> Bools:
        """As in 安娜和汉娜, which only two names can be."""
        joined = np.zeros(len(self._one), bool)
        for first, second in (self._nearest[0], self._mention), (self._mention, self._nearest[1]):
            starts, ends = self._ends[first], self._starts[second]
            close = np.flatnonzero((starts < ends) & (ends - starts <= _LONGEST_JOINER))
            between = self._book.locate(starts[close], ends[close])
            found = [bool(_JOINER.fullmatch(self._book.texts[n][i:j])) for n, i, j in between]
            joined[self._pair[close[np.array(found, bool)]]] = True
        return joined

    def features(self) -> Features:
        return self._of_positions() | self._of_surroundings()

    def _of_positions(self) -> Features:
        starts, everywhere = self._starts[self._mention], self._starts[self._in_order]
        apart = np.abs(self._starts[self._nearest] - starts)
        found: Features = {"distance": self._mean(np.log(apart.min(axis=0).clip(10, 100_000)))}
        for reach in parameters.WINDOWS:
            near = self._seek(reach) - self._seek(-reach)
            found[f"commoner within {reach}"] = self._mean(np.log1p(near.clip(max=30)))
            if reach > parameters.WINDOWS[0]:
                names = np.searchsorted(everywhere, starts + reach) - np.searchsorted(
                    everywhere, starts - reach
                )
                found[f"its share within {reach}"] = self._mean(
                    np.sqrt(near / (np.maximum(names, near) + 3))
                )
        # Two people's names take turns. A run is the rarer's mentions with no other between them.
        is_run = np.diff(self._pair << _BITS | self._after, prepend=-1) > 0
        is_turn = is_run & (apart.min(axis=0) < parameters.WINDOWS[1])
        found["turns"] = np.log(np.bincount(self._pair, is_turn, len(self._one)).clip(1, 12))
        found["runs"] = self._mean(is_run)
        found["between its mentions"] = self._mean(self._nearest[0] != self._nearest[1])
        first, last = self._firsts[self._other], self._firsts[self._other + 1] - 1
        gap = (self._starts[last] - self._starts[first]) / (last - first).clip(min=1)
        found["rarer's spread"] = np.log(gap.clip(30, 30_000) / 30)
        found["book's size"] = np.full(
            len(self._one), np.log(np.clip(len(self._book.codes), *parameters.WORK_SIZES))
        )
        # Cut short, or with a neighbour's character: the commoner spelling is there in the text.
        overlaps = (self._starts[self._nearest] < self._ends[self._mention]) & (
            self._ends[self._nearest] > starts
        )
        found["overlaps the commoner"] = self._mean(overlaps.any(axis=0))
        return found

    def _of_surroundings(self) -> Features:
        mention, owner = self._sample(names := distinct(np.append(self._one, self._other)))
        owner, starts, ends = names[owner], self._starts[mention, None], self._ends[mention, None]
        reach = range(parameters.WORDS_REACH)
        before = np.hstack([self._words(starts - 2 - n) for n in reach])
        after = np.hstack([self._words(ends + n) for n in reach])
        side = np.arange(-parameters.NEIGHBOURS, parameters.NEIGHBOURS + 1)
        at = np.searchsorted(self._starts[self._in_order], starts) + side
        others = np.append(self._in_order, 0)[at.clip(-1, len(self._in_order))]
        is_near = np.abs(self._starts[others] - starts) <= parameters.NEIGHBOURS_REACH
        is_near &= self._names[others] != owner[:, None]
        bags = {
            "names around": (self._names[others] + 1) * is_near,
            "words around": np.hstack([before, after]),
            "word before": before[:, :1],
            "word after": after[:, :1],
        }
        return {f"same {kind}": self._overlap(owner, items) for kind, items in bags.items()}

    def _words(self, positions: Ints) -> Ints:
        """Pairs of Chinese characters stand for words. Any other pair is 0."""
        first, second = self._book.normal_at(positions), self._book.normal_at(positions + 1)
        is_chinese = trait_table("syllable") > 0
        return (first << 16 | second).astype(np.uint32) * (is_chinese[first] & is_chinese[second])

    def _overlap(self, owner: Ints, items: Ints) -> Floats:
        """How much of what stands around the rarer stands around the commoner, weighted by IDF."""
        bags = distinct((owner[:, None] << 32 | items)[items > 0])
        owners, items = np.divmod(bags, 1 << 32)
        first, last = np.searchsorted(owners, [self._other, self._other + 1])
        item, pair = ranges(first, last - first)
        is_shared = look_up(bags, None, self._one[pair] << 32 | items[item])
        spread = look_up(*np.unique(items, return_counts=True), items[item])
        weights = np.log((100 + len(distinct(owner))) / spread)
        shared, total = (np.bincount(pair, weights * w, len(first)) for w in (is_shared, 1))
        overlap: Floats = np.sqrt(shared / (10 + total))
        return overlap
