"""Weighs a candidate's evidence: a network with one hidden layer, fitted to labelled works."""

from importlib.resources import files

import msgspec
import numpy as np

from pnames.tagger.adaptation.evidence import Evidence
from pnames.tagger.training.alphabet import Floats

_BATCH = 1 << 14  # candidates at a time, which bounds the memory


class Scorer(msgspec.Struct):
    """Its inputs are counts, shares and scores. It knows no character, word or name."""

    mean: list[float]  # of each feature
    hidden: list[list[float]]  # a line of weights for each unit
    biases: list[float]
    output: list[float]  # a weight for each unit
    bias: float
    table_weights: dict[str, float]  # what the log-odds of cue words and characters count for
    type_weights: list[float] = []  # of the evidence for types, and last of Flip-Flop

    @classmethod
    def load(cls, name: str) -> "Scorer":
        """The one that was fitted to the mistakes of this kind of base model."""
        return msgspec.json.decode(
            (files("pnames") / f"data/scorer-{name}.json").read_bytes(), type=cls
        )

    def weights(self, evidence: Evidence) -> Floats:
        """What to add to each candidate's score."""
        features = np.concatenate(list(evidence.values())).T
        hidden, weights = np.transpose(self.hidden), [np.zeros(0)]
        for start in range(0, len(features), _BATCH):
            units = (features[start : start + _BATCH] - self.mean) @ hidden + self.biases
            weights.append(units.clip(min=0) @ self.output + self.bias)
        return np.concatenate(weights)

    def attributions(self, evidence: Evidence) -> dict[str, Floats]:
        """`weights` by kind of evidence, as integrated gradients from the mean candidate."""
        features = np.concatenate(list(evidence.values())).T - self.mean
        hidden, biases = np.array(self.hidden), np.array(self.biases)
        moves = features @ hidden.T
        rises = (moves + biases).clip(min=0) - biases.clip(min=0)
        slopes = np.divide(rises, moves, np.zeros_like(moves), where=moves != 0)
        shares = features * ((slopes * self.output) @ hidden)
        ends = np.cumsum([len(lines) for lines in evidence.values()])
        found = dict(
            zip(
                evidence,
                (part.sum(axis=1) for part in np.split(shares, ends[:-1], axis=1)),
                strict=True,
            )
        )
        return found | {
            "prior": np.full(len(features), biases.clip(min=0) @ self.output + self.bias)
        }
