"""How each kind of string is spelled: its size, and its first, middle and last characters."""

from collections.abc import Sequence

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Alphabet, Floats
from pnames.tagger.training.features import syllables_of

# The shares of a character's probability that come from its other places and from plain text.
_ANY_PLACE, _ANY_CHARACTER = 0.25, 0.02
_PRIOR = 50  # characters of plain text that every kind is imagined to have


class Speller:
    """A character model for some strings, which can be fitted to any part of them."""

    def __init__(self, alphabet: Alphabet, strings: Sequence[str], counts: Floats) -> None:
        self.sizes = np.fromiter(map(len, strings), np.intp, len(strings))
        self.owner = np.repeat(np.arange(len(strings)), self.sizes)  # of each character
        self.ids = alphabet.encode("".join(strings)).astype(np.intp)
        column = np.arange(len(self.ids)) - (np.cumsum(self.sizes) - self.sizes)[self.owner]
        self._place = (column > 0).astype(np.intp) + (column == self.sizes[self.owner] - 1)
        self.in_text = np.bincount(self.ids, counts[self.owner], layout.CHAR_IDS).astype(float)
        self._plain = (self.in_text + 3) / (self.in_text + 3).sum()
        self._syllables = syllables_of(alphabet)

    def log_probabilities(self, weights: Floats, homophones: float = 0) -> Floats:
        """Of each string, in the kind that has so much of each, had it not been counted itself."""
        own, cells = weights[self.owner], self._place * layout.CHAR_IDS + self.ids
        counts = np.bincount(cells, own, 3 * layout.CHAR_IDS).reshape(3, -1)
        totals = counts.sum(axis=1, keepdims=True) + _PRIOR
        anywhere, shares = counts.sum(axis=0) / totals.sum(), self._plain**0.5
        alike = np.bincount(self._syllables, anywhere) / np.bincount(self._syllables, shares)
        table = (1 - _ANY_PLACE) * (counts + _PRIOR * self._plain) / totals + _ANY_PLACE * anywhere
        table += _ANY_CHARACTER * self._plain + homophones * alike[self._syllables] * shares
        one = (1 - _ANY_PLACE) / totals + _ANY_PLACE / totals.sum()  # what one occurrence adds
        unseen = table.ravel()[cells] - own * one[self._place, 0]
        logs = np.log(np.maximum(unseen, _ANY_CHARACTER * self._plain.min()))
        by_size = np.bincount(self.sizes, weights) + 0.01
        found: Floats = np.bincount(self.owner, logs) + np.log(by_size / by_size.sum())[self.sizes]
        return found
