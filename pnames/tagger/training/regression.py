"""Logistic regression, whose results are rounded so that every processor gives the same model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.optimiser import learn_types


def fit_choice(
    features: NDArray[np.float64], answers: NDArray[np.intp], start: Sequence[float]
) -> NDArray[np.float64]:
    """Conditional logit, by Newton's method: `features[case, option, part]` times a weight a part.

    The weights are drawn towards `start`, where they stay when there are few cases.
    """
    prior = np.array(start, float)
    weights: NDArray[np.float64] = np.zeros_like(prior)
    chosen = features[np.arange(len(answers)), answers].sum(axis=0)
    for _ in range(12):
        probabilities = softmax(np.einsum("cop,p->co", features, weights))
        mean = np.einsum("co,cop->cp", probabilities, features)
        spread = ((features - mean[:, None]) * np.sqrt(probabilities)[..., None]).reshape(
            -1, len(prior)
        )
        slope = chosen - mean.sum(axis=0) - 5 * (weights - prior)
        weights += np.linalg.solve(spread.T @ spread + 5 * np.eye(len(prior)), slope)
    return weights.round(2)


def fit_types(
    cases: NDArray[np.intp], rates: NDArray[np.float64], answers: NDArray[np.intp]
) -> NDArray[np.float64]:
    """What each feature adds to each type, from a line of features for each case.

    `rates` has each feature's learning rate.
    """
    weights = np.zeros((len(rates), layout.ROLES), np.float32)
    squares = np.ones_like(weights)
    rng = np.random.RandomState(0)  # the generator whose stream numpy promises to keep
    for slowing in (1, 1, 0.6, 0.3):
        order = rng.permutation(len(answers))
        by_role = np.repeat(slowing * rates[:, None], layout.ROLES, axis=1).astype(np.float32)
        learn_types(
            cases[order].astype(np.int32),
            answers[order].astype(np.int32),
            by_role,
            weights,
            squares,
        )
    return weights[:, : layout.TYPE_COUNT].astype(float).round(3)


def sigmoid(odds: ArrayLike) -> NDArray[np.float64]:
    """Probabilities from log-odds."""
    probabilities: NDArray[np.float64] = 0.5 + 0.5 * np.tanh(np.multiply(odds, 0.5))
    return probabilities


def softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Lines of probabilities from lines of log-odds."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
