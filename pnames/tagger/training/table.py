"""Builds the gram tables that `kernel/grams.py` searches, and takes them apart again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import Grams
from pnames.tagger.training.alphabet import Alphabet, Keys

_EMPTY = np.uint64(2**64 - 1)
_LOAD = 0.7  # of the slots, the part in use

Rows = NDArray[np.int16]


@dataclass(frozen=True)
class Entries:
    """A table's keys in order, and whether each is the start of a longer gram."""

    keys: Keys
    continues: NDArray[np.bool_]

    def index(self, keys: Keys) -> NDArray[np.intp]:
        """Where each of these keys, which must be present, stands."""
        return np.searchsorted(self.keys, keys)

    def slots(self, rows: NDArray[np.integer]) -> memoryview:
        """The table that gives each entry its row; an entry that says nothing is left out."""
        kept = (rows != 0) | self.continues
        keys = self.keys[kept]
        values = keys << np.uint64(layout.KEY_SHIFT) | rows[kept].astype(np.uint64)
        values |= self.continues[kept].astype(np.uint64) << np.uint64(layout.ROW_BITS)
        homes = int(len(keys) / _LOAD) + 1
        home = ((values >> np.uint64(32)) * np.uint64(homes) >> np.uint64(32)).astype(np.int64)
        rank = np.arange(len(keys))
        places = np.maximum.accumulate(home - rank) + rank  # its home, or the next free slot
        slots = np.full(max(homes, places.max(initial=0) + 1) + 2, _EMPTY)
        slots[places] = values
        slots[-1] = homes
        return slots.data


def entries_of(keys: Sequence[Keys], prefixes: Sequence[Keys] = ()) -> Entries:
    starts = np.concatenate([np.zeros(0, np.uint64), *prefixes])
    every = np.sort(np.concatenate([starts, *keys]))
    every = every[np.append(True, every[1:] != every[:-1])[: len(every)]]
    continues = np.zeros(len(every), bool)
    continues[np.searchsorted(every, starts)] = True
    return Entries(every, continues)


def keys_of(alphabet: Alphabet, grams: Sequence[str]) -> tuple[Keys, Keys]:
    """The key of each gram, and those of the shorter grams through which the kernel reaches it."""
    table = alphabet.prefix_keys(grams)
    last = np.fromiter(map(len, grams), np.intp, len(grams)) - 1
    columns = np.arange(table.shape[1])
    return table[np.arange(len(grams)), last], table[(columns > 0) & (columns < last[:, None])]


def unpack(slots: memoryview) -> tuple[Entries, NDArray[np.intp]]:
    """A table's entries, and the row of each."""
    values = np.frombuffer(slots, np.uint64)[:-1]
    values = values[values != _EMPTY]
    continues = (values >> np.uint64(layout.ROW_BITS) & np.uint64(1)).astype(bool)
    rows = (values & np.uint64((1 << layout.ROW_BITS) - 1)).astype(np.intp)
    return Entries(values >> np.uint64(layout.KEY_SHIFT), continues), rows


def pack(entries: Entries, rows: Rows, fixed: Rows) -> tuple[memoryview, memoryview]:
    """The slots and weights for a row to each entry. Equal rows are stored once, after `fixed`."""
    halves = np.ascontiguousarray(rows).view(np.uint64)
    order = np.lexsort((halves[:, 0], halves[:, 1]))
    starts = np.append(True, (halves[order[1:]] != halves[order[:-1]]).any(axis=1))[: len(rows)]
    index = np.empty(len(rows), np.intp)
    index[order] = np.cumsum(starts) - 1 + len(fixed)
    index[~rows.any(axis=1)] = 0
    return entries.slots(index), np.concatenate([fixed, rows[order[starts]]]).ravel().data


def quantise(weights: NDArray[np.floating]) -> Rows:
    """Log-odds as the kernel's integers, small enough that a sum of six cannot overflow."""
    rows: Rows = np.rint(np.clip(weights, -20, 20) * layout.UNIT).astype(np.int16)
    return rows


class GramCounter:
    """Counts every occurrence of some strings, in any script, overlaps included."""

    def __init__(self, alphabet: Alphabet, grams: Sequence[str]) -> None:
        self._alphabet = alphabet
        keys, prefixes = keys_of(alphabet, grams)
        entries = entries_of([keys], [prefixes])
        self._rows = entries.index(keys) + 1
        rows = np.zeros(len(entries.keys), np.intp)
        rows[self._rows - 1] = self._rows
        self._size = len(rows) + 1
        self._grams = Grams(entries.slots(rows), self._size)

    def count(self, texts: list[str]) -> NDArray[np.int32]:
        """A count for each string; 0 for one of a single character or more than LONGEST_GRAM."""
        counts = np.zeros(self._size, np.int32)
        self._grams.count(self._alphabet.text, texts, counts)
        return counts[self._rows]
