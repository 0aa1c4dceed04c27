"""Fits the lattice's weights to lessons, and compiles features into the model's flat rows."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import Grams
from pnames.tagger.kernel.trainer import Trainer
from pnames.tagger.kernel.window import Window
from pnames.tagger.labelled import Labelled
from pnames.tagger.training.alphabet import Alphabet, chunks
from pnames.tagger.training.table import Entries, entries_of, keys_of, pack, quantise, unpack

Tables = dict[str, memoryview]

_SIZES = 6  # a feature is learned apart for each size of gram up to this
_FAINT = 0.06  # a gram's own weights are dropped when all are smaller than this


class Lesson(NamedTuple):
    text: str
    marks: bytes  # OUTSIDE, BEGINS, CONTINUES or UNLABELLED for each character
    view: int
    weight: float


class Source(NamedTuple):
    """Something known of some strings, as a small code for each; 0 says nothing.

    Codes with several lines differ by view. Line 0 is the model's, and a lesson of view n is
    taught with line n, from which whatever its own text contributed has been left out.
    """

    grams: Sequence[str]
    codes: NDArray[np.integer]
    group: str  # the sources of a group are dropped out together


class Schedule(NamedTuple):
    dropout: dict[str, float]  # by group; "own" is for the weights of each string itself
    epochs: int = 6
    rate: float = 0.1
    own_rate: float = 0.1
    least_pairs: int = 2  # how often a pair must stand in the lessons to get weights of its own


def lesson_of(record: Labelled, view: int = 0, weight: float = 1) -> Lesson:
    marks = bytearray(len(record.text))
    for start, end in record.optional:
        marks[start:end] = bytes([layout.UNLABELLED]) * (end - start)
    for label in record.spans:
        marks[label.start : label.end] = bytes([layout.CONTINUES]) * (label.end - label.start)
        marks[label.start] = layout.BEGINS
    return Lesson(record.text, bytes(marks), view, weight)


def fit(
    tables: Tables, sources: Sequence[Source], lessons: Sequence[Lesson], schedule: Schedule
) -> Tables:
    """The tables, which hold an alphabet, shapes and a gate, with slots and weights added.

    Weights that they hold already are the starting point.
    """
    alphabet = Alphabet.in_tables(tables)
    keyed = [keys_of(alphabet, source.grams) for source in sources]
    keyed.append(keys_of(alphabet, _common_pairs(alphabet, lessons, schedule.least_pairs)))
    base, base_rows = unpack(tables["slots"]) if "slots" in tables else (entries_of([]), None)
    entries = entries_of(
        [base.keys, *(keys for keys, _ in keyed)],
        [base.keys[base.continues], *(prefixes for _, prefixes in keyed)],
    )
    size = layout.GRAM_ROWS + len(entries.keys)

    # Features 1 to size - 1 are the rows' own; those of the sources follow.
    own = np.arange(size, dtype=np.int32)
    own[layout.GRAM_ROWS :] = 0
    columns, groups, count = [own], ["letters"], size
    columns.append(np.zeros(size, np.int32))
    groups.append("own")
    views = np.zeros((1 + max(lesson.view for lesson in lessons), 2 + len(sources)), np.int32)
    views[:, 1] = 1
    for keys, _ in keyed:
        rows = layout.GRAM_ROWS + entries.index(keys)
        columns[1][rows] = rows
    for n, (source, (keys, _)) in enumerate(zip(sources, keyed, strict=False)):
        rows, sizes = _rows_of(alphabet, entries, source.grams, keys)
        lines = np.atleast_2d(source.codes).astype(np.int32)
        views[:, 2 + n] = len(columns) + np.arange(len(views)) % len(lines)
        for codes in lines:
            columns.append(np.zeros(size, np.int32))
            columns[-1][rows] = np.where(codes, count + codes * _SIZES + sizes - 1, 0)
            groups.append(source.group)
        count += (int(lines.max(initial=0)) + 1) * _SIZES
    weights = np.zeros((count, layout.ROLES), np.float32)
    rates = np.full(count, schedule.rate, np.float32)
    rates[layout.GRAM_ROWS : size] = schedule.own_rate
    part_weights = np.zeros(layout.PART_WEIGHTS, np.float32)
    if base_rows is not None:
        old = np.frombuffer(tables["weights"], np.int16).reshape(-1, layout.ROLES) / layout.UNIT
        weights[: layout.GRAM_ROWS] = old[: layout.GRAM_ROWS]
        rows = layout.GRAM_ROWS + entries.index(base.keys)
        weights[rows], columns[1][rows] = old[base_rows], rows
        part_weights += np.frombuffer(tables["part_weights"], np.int16) / layout.UNIT

    names = sorted(set(groups))
    in_use = np.stack(columns[1:])[:, layout.GRAM_ROWS :].any(axis=0)
    slots = entries.slots(np.where(in_use, np.arange(layout.GRAM_ROWS, size), 0))
    trainer = Trainer(
        Window(tables, Grams(slots, size)),
        features=np.stack(columns, axis=1),
        folds=views,
        groups=np.array([names.index(group) for group in groups], np.uint8),
        dropout=np.array([schedule.dropout.get(name, 0) for name in names], np.float32),
        rates=rates,
        weights=weights,
        squares=np.full_like(weights, 0.3),
        part_weights=part_weights,
    )
    order: list[tuple[str, bytes, int, float]] = list(lessons)
    shuffler = random.Random(0)
    for epoch in range(schedule.epochs):
        shuffler.shuffle(order)
        trainer.learn(order, min(1, 2 * (1 - epoch / schedule.epochs)))

    grams = weights[layout.GRAM_ROWS : size]
    grams[np.abs(grams).max(axis=1, initial=0) < _FAINT] = 0
    sums = quantise(sum((weights[columns[n]] for n in views[0, 1:]), weights[own]))
    slots, packed = pack(entries, sums[layout.GRAM_ROWS :], sums[: layout.GRAM_ROWS])
    return tables | {"slots": slots, "weights": packed, "part_weights": quantise(part_weights).data}


def _rows_of(
    alphabet: Alphabet, entries: Entries, grams: Sequence[str], keys: NDArray[np.uint64]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row of each gram while training, and its size up to _SIZES."""
    sizes = np.fromiter(map(len, grams), np.intp, len(grams))
    letters = alphabet.encode("".join(grams))[np.cumsum(sizes) - sizes].astype(np.intp)
    rows = np.where(sizes > 1, layout.GRAM_ROWS + entries.index(keys), layout.CHAR_ROWS + letters)
    return rows, np.minimum(sizes, _SIZES)


def _common_pairs(alphabet: Alphabet, lessons: Sequence[Lesson], least: int) -> list[str]:
    found = []
    for chunk in chunks(lesson.text for lesson in lessons):
        letters = alphabet.encode(chunk).astype(np.int32)
        found.append(letters[:-1] * layout.CHAR_IDS + letters[1:])
    pairs, counts = np.unique(np.concatenate(found), return_counts=True)
    return alphabet.write(np.stack(np.divmod(pairs[counts >= least], layout.CHAR_IDS), axis=1))
