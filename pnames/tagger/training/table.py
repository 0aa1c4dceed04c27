"""Builds the gram tables that `kernel/grams.py` searches, and takes them apart again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import Grams
from pnames.tagger.modelfile import Tables
from pnames.tagger.training.alphabet import Alphabet, Keys

_EMPTY = np.uint64(2**64 - 1)
_CONTINUES = np.uint64(1 << layout.ROW_BITS)
_ROW = _CONTINUES - np.uint64(1)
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

    def values(self, rows: NDArray[np.integer]) -> Keys:
        """What the slots hold, given each entry's row."""
        values: Keys = self.keys << np.uint64(layout.KEY_SHIFT) | rows.astype(np.uint64)
        return values | self.continues * _CONTINUES

    def slots(self, rows: NDArray[np.integer]) -> memoryview:
        """The table that gives each entry its row; an entry that says nothing is left out."""
        return _laid_out(self.values(rows)[(rows != 0) | self.continues])


def _laid_out(values: Keys) -> memoryview:
    """Each value goes to its home, or to the next free slot."""
    homes = int(len(values) / _LOAD) + 1
    places = (values >> np.uint64(32)).view(np.int64)
    places *= homes
    places >>= 32
    rank = np.arange(len(values))
    places -= rank
    np.maximum.accumulate(places, out=places)
    places += rank
    slots = np.full(max(homes, places[-1:].sum() + 1) + 2, _EMPTY)
    slots[places] = values
    slots[-1] = homes
    return slots.data


def _values_in(slots: memoryview) -> Keys:
    values = np.frombuffer(slots, np.uint64)[:-1]
    found: Keys = values.compress(values != _EMPTY)
    return found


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
    values = _values_in(slots)
    entries = Entries(values >> np.uint64(layout.KEY_SHIFT), values & _CONTINUES != 0)
    return entries, (values & _ROW).astype(np.intp)


def pack(entries: Entries, rows: Rows, fixed: Rows) -> tuple[memoryview, memoryview]:
    """The slots and weights for a row to each entry. Equal rows are stored once, after `fixed`."""
    index, weights = _distinct(rows, fixed)
    return entries.slots(index), weights


def _distinct(rows: Rows, fixed: Rows) -> tuple[NDArray[np.intp], memoryview]:
    halves = np.ascontiguousarray(rows).view(np.uint64)
    order = np.lexsort((halves[:, 0], halves[:, 1]))
    starts = np.append(True, (halves[order[1:]] != halves[order[:-1]]).any(axis=1))[: len(rows)]
    index = np.empty(len(rows), np.intp)
    index[order] = np.cumsum(starts) - 1 + len(fixed)
    index[~rows.any(axis=1)] = 0
    return index, np.concatenate([fixed, rows[order[starts]]]).ravel().data


def quantise(weights: NDArray[np.floating]) -> Rows:
    """Log-odds as the kernel's integers, small enough that a sum of six cannot overflow."""
    rows: Rows = np.rint(np.clip(weights, -20, 20) * layout.UNIT).astype(np.int16)
    return rows


def with_rows(
    tables: Tables, prefix: str, keys: Keys, prefixes: Keys, change: Callable[[Rows], Rows]
) -> Tables:
    """One gram table, "" or "sense_", with new rows for some distinct keys.

    `change` takes their old rows, which are zeros for the new keys.
    """
    old, new = _values_in(tables[f"{prefix}slots"]), entries_of([keys], [prefixes])
    weights = np.frombuffer(tables[f"{prefix}weights"], np.int16).reshape(-1, layout.ROLES)
    places = old.searchsorted(new.keys << np.uint64(layout.KEY_SHIFT))
    found = np.append(old[places[places < len(old)]], np.full((places == len(old)).sum(), _EMPTY))
    is_old = (found >> np.uint64(layout.KEY_SHIFT) == new.keys) & (found != _EMPTY)
    rows, changed = np.where(is_old, found & _ROW, 0).astype(np.intp), new.index(keys)
    rows[changed], packed = _distinct(change(weights[rows[changed]]), weights)
    values = new.values(rows) | found & _CONTINUES * is_old
    old[places[is_old]] = values[is_old]
    slots = _laid_out(np.insert(old, places[~is_old], values[~is_old]))
    return {f"{prefix}slots": slots, f"{prefix}weights": packed}


def string_table(alphabet: Alphabet, strings: Sequence[str]) -> tuple[Grams, NDArray[np.intp]]:
    """A table of just these strings, and the row of each. The rows are distinct, from 1 up."""
    keys, prefixes = keys_of(alphabet, strings)
    entries = entries_of([keys], [prefixes])
    rows, places = np.zeros(len(entries.keys), np.intp), entries.index(keys)
    rows[places] = np.arange(1, len(strings) + 1)
    return Grams(entries.slots(rows), len(strings) + 1), rows[places]


class GramCounter:
    """Counts every occurrence of some strings, in any script, overlaps included."""

    def __init__(self, alphabet: Alphabet, grams: Sequence[str]) -> None:
        self._alphabet = alphabet
        self._grams, self._rows = string_table(alphabet, grams)

    def count(self, texts: list[str]) -> NDArray[np.int32]:
        """A count for each string; 0 for one of a single character or more than LONGEST_GRAM."""
        counts = np.zeros(len(self._rows) + 1, np.int32)
        self._grams.count(self._alphabet.text, texts, counts)
        return counts[self._rows]
