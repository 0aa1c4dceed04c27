"""A sample in the form that the kinds of evidence share."""

import numpy as np
from numpy.typing import ArrayLike

from pnames.tagger.adaptation.candidates import Candidates
from pnames.tagger.adaptation.sample import Sample
from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Alphabet, Floats
from pnames.tagger.training.regression import sigmoid


class Tally:
    """Arrays by sampled occurrence, by candidate, or by character of a candidate."""

    def __init__(
        self, alphabet: Alphabet, candidates: Candidates, sample: Sample, weights: Floats
    ) -> None:
        """`weights` are what the model that read the text added to each candidate's score."""
        self.alphabet, self.candidates, self.counts = alphabet, candidates, sample.counts
        self.occurrences = found = sample.occurrences
        # By occurrence.
        self.owner = (found["key"] >> np.uint64(32)).astype(np.intp)
        self.unaided = found["logit"] - weights.astype(np.float32)[self.owner]
        self.dotted, self.types = found["dotted"], found["types"]
        inside = found["inside"].astype(np.float32)  # any longer name
        self.is_free = (1.01 - inside).clip(min=0.01)
        is_whole_name = sigmoid(found["logit"].astype(float))
        self.is_typed = (self.types.any(axis=1) * is_whole_name).astype(np.float32)
        self.best_type = self.types.argmax(axis=1).astype(np.int8)
        # By candidate.
        self.sampled = self.sum(None).clip(min=1)
        self.free = self.sum(self.is_free).clip(min=0.01)
        named = self.sum(is_whole_name + self.dotted)
        self.share = (named / (self.free + self.sum(self.dotted))).clip(max=1)
        self.mentions = named / self.sampled * self.counts
        self.sizes = np.fromiter(map(len, candidates.strings), np.intp, len(candidates.strings))
        self.starts = np.cumsum(self.sizes) - self.sizes
        # By character of a candidate.
        self.ids = alphabet.encode("".join(candidates.strings)).astype(np.intp)
        self.holder = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.firsts, self.lasts = self.ids[self.starts], self.ids[self.starts + self.sizes - 1]
        # By id: how often it stands outside names.
        in_names = np.bincount(self.ids, self.mentions[self.holder], layout.CHAR_IDS)
        self.outside = (candidates.characters - in_names).clip(min=0)
        self.size = max(int(candidates.characters.sum()), 1)

    def sum(self, values: ArrayLike | None) -> Floats:
        """Over each candidate's sampled occurrences; with no values, their number."""
        return np.bincount(self.owner, values, len(self.counts)).astype(float)

    def mean(self, values: ArrayLike) -> Floats:
        """Over each candidate's occurrences outside longer names."""
        means: Floats = self.sum(self.is_free * values) / self.free
        return means
