"""Fits the scorer's network, by the likelihood of labelled names in the tagger's lattice."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, minimize

from pnames.tagger.adaptation.model import TABLES
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.training.alphabet import Floats, Ints, Marks

_UNITS = 48
_DECAY = 4e-4  # for each labelled name
_STEPS = 150


class Arcs(NamedTuple):
    """The possible names of some labelled records, in order."""

    record: Ints
    start: Ints
    end: Ints
    score: Floats  # by the base model
    is_name: Marks


class Reading(NamedTuple):
    """One work in one round."""

    arcs: Arcs
    features: NDArray[np.float32]  # of the candidates that are parts of arcs
    parts: sparse.csr_array  # a line for each arc, and a column for each of those candidates
    tables: Floats  # for each arc, what each of the round's TABLES says of it
    importance: Floats  # of each arc


class Lattices:
    """Forward-backward for all records at once. Arcs that overlap, directly or not, share one."""

    def __init__(self, cases: Sequence[Reading]) -> None:
        shifts = np.cumsum([0, *(case.arcs.record.max(initial=0) + 1 for case in cases)])
        record = np.concatenate(
            [case.arcs.record + shift for case, shift in zip(cases, shifts, strict=False)]
        )
        start, end = (
            np.concatenate([case.arcs[field] for case in cases]) + (record << 16)
            for field in (1, 2)
        )
        is_first = start >= np.append(0, np.maximum.accumulate(end)[:-1])
        lattice = np.cumsum(is_first) - 1
        origin = start[is_first][lattice]
        sizes = np.maximum.reduceat(end - origin, np.flatnonzero(is_first))
        importance = np.concatenate([case.importance for case in cases])
        self._weights = np.maximum.reduceat(importance, np.flatnonzero(is_first))
        self.weights = self._weights[lattice]  # each arc has that of its lattice
        self._firsts = np.cumsum(sizes + 1) - sizes - 1  # each lattice's first node
        self._lasts, self._lattice = self._firsts + sizes, lattice
        self._from, self._to = (self._firsts[lattice] + at - origin for at in (start, end))
        self._steps = [
            (np.flatnonzero(start - origin == step), self._firsts[sizes > step] + step)
            for step in range(sizes.max())
        ]

    def marginals(self, scores: Floats) -> tuple[float, Floats]:
        """The weighted sum of the lattices' log-partitions, and each arc's probability."""
        odds = np.exp(scores)
        before, after = np.zeros((2, self._lasts[-1] + 1))
        before[self._firsts] = after[self._lasts] = 1
        for arcs, nodes in self._steps:
            before[nodes + 1] += before[nodes]
            np.add.at(before, self._to[arcs], before[self._from[arcs]] * odds[arcs])
        for arcs, nodes in reversed(self._steps):
            after[nodes] = after[nodes + 1]
            np.add.at(after, self._from[arcs], after[self._to[arcs]] * odds[arcs])
        totals = before[self._lasts]
        return np.log(totals) @ self._weights, before[self._from] * odds * after[self._to] / totals[
            self._lattice
        ]


def fit_network(cases: Sequence[Reading], blind: Collection[int] = ()) -> Scorer:
    """`blind` are features that it may not use."""
    features = np.concatenate([case.features for case in cases])
    mean, spread = features.mean(axis=0), features.std(axis=0) + np.float32(1e-3)
    spread[list(blind)] = np.inf
    features = np.c_[(features - mean) / spread, np.ones(len(features), np.float32)]
    matrix = sparse.block_diag([case.parts for case in cases], "csr")
    tables, lattices = np.concatenate([case.tables for case in cases]), Lattices(cases)
    base = np.concatenate([case.arcs.score for case in cases])
    is_name = np.concatenate([case.arcs.is_name for case in cases]) * lattices.weights
    ends = np.cumsum([features.shape[1] * _UNITS, _UNITS, 1])
    decay = _DECAY * is_name.sum()

    def loss(values: Floats) -> tuple[float, Floats]:
        hidden, output, bias, table_weights = np.split(values.astype(np.float32), ends)
        units = (features @ hidden.reshape(-1, _UNITS)).clip(min=0)
        scores = (base + matrix @ (units @ output + bias) + tables @ (0.1 * table_weights)).clip(
            -60, 60
        )
        total, probabilities = lattices.marginals(scores)
        errors = probabilities * lattices.weights - is_name
        by_candidate = (matrix.T @ errors).astype(np.float32)
        by_unit = features.T @ ((units > 0) * by_candidate[:, None]) * output
        slopes = [
            by_unit.ravel(),
            by_candidate @ units,
            [by_candidate.sum()],
            0.1 * errors @ tables,
        ]
        return total - scores @ is_name + decay * values @ values / 2, np.concatenate(
            slopes
        ) + decay * values

    start = np.random.RandomState(0).normal(0, 0.05, ends[-1] + len(TABLES))
    # A word that stands beside names can only speak for one.
    bounds = Bounds(np.where(np.arange(len(start)) < ends[-1], -np.inf, 0), np.inf)
    result = minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": _STEPS}
    )
    hidden, output, bias, table_weights = np.split(result.x, ends)
    hidden = hidden.reshape(-1, _UNITS)
    return Scorer(
        mean=mean.astype(float).round(3).tolist(),
        hidden=(hidden[:-1].T / spread).round(4).tolist(),
        biases=hidden[-1].round(4).tolist(),
        output=output.round(4).tolist(),
        bias=round(float(bias[0]), 4),
        table_weights=dict(zip(TABLES, (0.1 * table_weights).round(3).tolist(), strict=True)),
    )
