"""Weighs a pair's features: a network with one hidden layer, from `data/recipes/links.py`."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
import numpy as np

from pnames.lexicon.arrays import Floats
from pnames.lexicon.features import Features


class Classifier(msgspec.Struct):
    hidden: dict[str, list[float]]  # each feature's weight in each unit
    biases: list[float]
    output: list[float]
    bias: float

    def odds(self, features: Features) -> Floats:
        """The log-odds that each pair is one name."""
        values = np.array([features[name] for name in self.hidden], np.float32)
        units = values.T @ np.array(list(self.hidden.values()), np.float32)
        units += np.array(self.biases, np.float32)
        odds: Floats = units.clip(min=0) @ np.array(self.output, np.float32) + self.bias
        return odds


class Classifiers(msgspec.Struct):
    version: Literal[2]
    of_names: Classifier
    with_context: Classifier


@cache
def classifiers() -> Classifiers:
    data = (files("pnames") / "data/links.json").read_bytes()
    return msgspec.json.decode(data, type=Classifiers)
