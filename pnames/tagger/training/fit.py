"""Fits the lattice's weights to examples, and compiles features into the model's flat rows."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import Grams
from pnames.tagger.kernel.optimiser import Optimiser
from pnames.tagger.kernel.window import Window
from pnames.tagger.modelfile import Tables
from pnames.tagger.training.alphabet import Alphabet, chunks
from pnames.tagger.training.examples import TrainingExample
from pnames.tagger.training.features import Feature
from pnames.tagger.training.table import Entries, entries_of, keys_of, pack, quantise, unpack

_SIZES = 6  # a feature is learned apart for each size of gram up to this
_FAINT = 0.06  # a gram's own weights are dropped when all are smaller than this


class Schedule(NamedTuple):
    dropout: dict[str, float]  # by group; "own" is for the weights of each string itself
    epochs: int
    rate: float  # of the weights that many strings share
    own_rate: float | Sequence[float]  # of a string's own weights: one rate, or one for each role
    least_pairs: float = 2  # how often a pair must occur in the examples to get weights of its own


def fit(
    tables: Tables,
    features: Sequence[Feature],
    examples: Sequence[TrainingExample],
    schedule: Schedule,
) -> Tables:
    """The tables, which hold an alphabet, shapes and a gate, with slots and weights added.

    Weights that they hold already are the starting point. Of the strings that they hold, only
    those of the features learn.
    """
    alphabet = Alphabet.in_tables(tables)
    keyed = [keys_of(alphabet, feature.grams) for feature in features]
    keyed.append(keys_of(alphabet, _common_pairs(alphabet, examples, schedule.least_pairs)))
    base, base_rows = unpack(tables["slots"]) if "slots" in tables else (entries_of([]), None)
    entries = entries_of(
        [base.keys, *(keys for keys, _ in keyed)],
        [base.keys[base.continues], *(prefixes for _, prefixes in keyed)],
    )
    size = layout.GRAM_ROWS + len(entries.keys)

    # Weights 1 to size - 1 are the rows' own; those of the features' codes follow.
    own = np.arange(size, dtype=np.int32)
    own[layout.GRAM_ROWS :] = 0
    columns, groups, count = [own], ["characters"], size
    columns.append(np.zeros(size, np.int32))
    groups.append("own")
    folds = np.zeros((1 + max(example.fold for example in examples), 2 + len(features)), np.int32)
    folds[:, 1] = 1
    for keys, _ in keyed:
        rows = layout.GRAM_ROWS + entries.index(keys)
        columns[1][rows] = rows
    for n, (feature, (keys, _)) in enumerate(zip(features, keyed, strict=False)):
        rows, sizes = _rows_of(alphabet, entries, feature.grams, keys)
        lines = np.atleast_2d(feature.codes).astype(np.int32)
        folds[:, 2 + n] = len(columns) + np.arange(len(folds)) % len(lines)
        for codes in lines:
            columns.append(np.zeros(size, np.int32))
            columns[-1][rows] = np.where(codes, count + codes * _SIZES + sizes - 1, 0)
            groups.append(feature.group)
        count += (int(lines.max(initial=0)) + 1) * _SIZES
    weights = np.zeros((count, layout.ROLES), np.float32)
    rates = np.full(weights.shape, schedule.rate, np.float32)
    rates[layout.GRAM_ROWS : size] = 0
    rates[np.flatnonzero(columns[1])] = schedule.own_rate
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
    optimiser = Optimiser(
        Window(tables, Grams(slots, size)),
        features=np.stack(columns, axis=1),
        folds=folds,
        groups=np.array([names.index(group) for group in groups], np.uint8),
        dropout=np.array([schedule.dropout.get(name, 0) for name in names], np.float32),
        rates=rates,
        weights=weights,
        squares=np.full_like(weights, 0.3),
        part_weights=part_weights,
        part_rate=schedule.rate,
    )
    order: list[tuple[str, bytes, int, float]] = list(examples)
    shuffler = random.Random(0)
    for epoch in range(schedule.epochs):
        shuffler.shuffle(order)
        optimiser.learn(order, min(1, 2 * (1 - epoch / schedule.epochs)))

    is_faint = np.abs(weights[:size]).max(axis=1) < _FAINT
    is_faint[: layout.GRAM_ROWS] = False
    weights[:size][is_faint & rates[:size].any(axis=1)] = 0
    sums = quantise(sum((weights[columns[n]] for n in folds[0, 1:]), weights[own]))
    slots, packed = pack(entries, sums[layout.GRAM_ROWS :], sums[: layout.GRAM_ROWS])
    return tables | {"slots": slots, "weights": packed, "part_weights": quantise(part_weights).data}


def _rows_of(
    alphabet: Alphabet, entries: Entries, grams: Sequence[str], keys: NDArray[np.uint64]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row of each gram while training, and its size up to _SIZES."""
    sizes = np.fromiter(map(len, grams), np.intp, len(grams))
    ids = alphabet.encode("".join(grams))[np.cumsum(sizes) - sizes].astype(np.intp)
    rows = np.where(sizes > 1, layout.GRAM_ROWS + entries.index(keys), layout.CHAR_ROWS + ids)
    return rows, np.minimum(sizes, _SIZES)


def _common_pairs(
    alphabet: Alphabet, examples: Sequence[TrainingExample], least: float
) -> list[str]:
    found = []
    for chunk in chunks(example.text for example in examples):
        ids = alphabet.encode(chunk).astype(np.int32)
        found.append(ids[:-1] * layout.CHAR_IDS + ids[1:])
    pairs, counts = np.unique(np.concatenate(found), return_counts=True)
    return alphabet.decode(np.stack(np.divmod(pairs[counts >= least], layout.CHAR_IDS), axis=1))
