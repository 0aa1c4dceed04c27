"""The text's own cue words: what stands beside its names, and what that says of each candidate."""

from collections.abc import Iterator

import numpy as np

from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.candidates import bucket_of
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Floats

# The columns of an occurrence's `around` that make each kind of cue word.
KINDS = {"left": (1,), "right": (2,), "left pair": (0, 1), "right pair": (2, 3)}
_TYPES = layout.TYPE_COUNT
_SMOOTHING = 1.0  # names imagined beside every word, as seen and as expected


class Cues:
    """The words of one kind. A name weighs the root of its count, or one hero would be all."""

    def __init__(self, tally: Tally, kind: str) -> None:
        self._tally, columns = tally, KINDS[kind]
        around = tally.occurrences["around"]
        codes = around[:, columns[-1]].astype(np.int64)
        if len(columns) > 1:
            codes += around[:, columns[0]].astype(np.int64) * layout.CHAR_IDS
        # A cell is one word beside one candidate.
        cells, cell = np.unique(codes << 32 | tally.owner, return_inverse=True)
        is_new = np.diff(cells >> 32, prepend=-1) > 0
        self._word, self._owner = np.cumsum(is_new) - 1, cells & 0xFFFFFFFF
        first, last = np.divmod(cells[is_new] >> 32, layout.CHAR_IDS)
        self.words = np.stack([first, last][-len(columns) :], axis=1)
        self._free = np.bincount(cell, tally.is_free)

        text = tally.candidates
        in_text = text.pairs[bucket_of(first, last)] if len(columns) > 1 else text.characters[last]
        self._expected: Floats = in_text / tally.size
        weights = tally.is_typed / np.sqrt(tally.sampled)[tally.owner]
        own = np.bincount(cell * _TYPES + tally.best_type, weights, len(cells) * _TYPES)
        self._own: Floats = own.astype(float).reshape(-1, _TYPES).T.copy()
        self.counts = np.stack([np.bincount(self._word, own) for own in self._own], axis=1)
        self.names = np.bincount(self._word, self._own.sum(axis=0) > 0)  # beside each word
        self.context_vectors, self.variety = self._context_vectors(), list(self._variety())
        del self._word, self._owner, self._free, self._own  # the largest arrays of a round

    def log_odds(self) -> Floats:
        """Of each word beside a name, against anywhere."""
        counts = self.counts.sum(axis=1)
        return _log_ratio(counts, counts.sum() * self._expected)

    def table(self) -> dict[str, float]:
        """The log-odds of the words that stand beside several names, or should have."""
        is_known = (
            np.maximum(self.names, self.counts.sum() * self._expected) >= parameters.LEAST_CUE
        )
        return dict(
            zip(
                self._tally.alphabet.decode(self.words[is_known]),
                self.log_odds()[is_known].tolist(),
                strict=True,
            )
        )

    def by_id(self) -> Floats:
        """`log_odds` for every character, if the words are single characters."""
        odds = np.zeros(layout.CHAR_IDS)
        odds[self.words[:, 0]] = self.log_odds()
        return odds

    def _context_vectors(self) -> Floats:
        """For each candidate, its neighbours' mean log-odds of each type and then of any.

        What the candidate itself gave to the counts is left out.
        """
        means = []
        for own, counts in [
            *zip(self._own, self.counts.T, strict=True),
            (self._own.sum(axis=0), self.counts.sum(axis=1)),
        ]:
            total = counts.sum() - self._by_candidate(own)
            odds = _log_ratio(
                counts[self._word] - own, total[self._owner] * self._expected[self._word]
            )
            means.append(self._by_candidate(self._free * odds) / self._tally.free)
        return np.stack(means, axis=1)

    def _variety(self) -> Iterator[Floats]:
        """A fragment keeps meeting one neighbour, while a whole name meets many, or none."""
        tally, is_han = self._tally, self.words.min(axis=1)[self._word] >= layout.FIRST_HAN
        shares = self._free * is_han / tally.free[self._owner]
        commonest = np.zeros(len(tally.free))
        np.maximum.at(commonest, self._owner, shares)
        yield commonest
        yield self._by_candidate(shares)
        yield np.log1p(self._by_candidate(self._free.clip(max=1)))

    def _by_candidate(self, values: Floats) -> Floats:
        return np.bincount(self._owner, values, len(self._tally.free)).astype(float)


def _log_ratio(seen: Floats, expected: Floats) -> Floats:
    odds: Floats = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
    return odds
