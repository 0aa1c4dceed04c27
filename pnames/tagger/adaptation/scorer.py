"""Weighs a candidate's evidence: a network with one hidden layer, fitted to labelled works."""

from collections.abc import Iterator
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
        units = (each @ np.transpose(self.hidden) + self.biases for each in self._batches(evidence))
        return np.concatenate([each.clip(min=0) @ self.output + self.bias for each in units])

    def attributions(self, evidence: Evidence) -> dict[str, Floats]:
        """`weights` by kind of evidence, as integrated gradients from the mean candidate."""
        hidden, biases, found = np.array(self.hidden), np.array(self.biases), []
        starts = np.cumsum([0, *map(len, evidence.values())])[:-1]
        for features in self._batches(evidence):
            moves = features @ hidden.T
            rises = (moves + biases).clip(min=0) - biases.clip(min=0)
            slopes = np.divide(rises, moves, np.zeros_like(moves), where=moves != 0)
            found.append(np.add.reduceat(features * ((slopes * self.output) @ hidden), starts, 1))
        shares = np.concatenate(found)
        prior = np.full(len(shares), biases.clip(min=0) @ self.output + self.bias)
        return dict(zip(evidence, shares.T, strict=True)) | {"prior": prior}

    def _batches(self, evidence: Evidence) -> Iterator[Floats]:
        """A line for each candidate, less the mean. There is one batch at least."""
        kinds = list(evidence.values())
        for start in range(0, kinds[0].shape[1] + 1, _BATCH):
            yield np.concatenate([kind[:, start : start + _BATCH] for kind in kinds]).T - self.mean
