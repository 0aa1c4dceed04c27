"""The text's own cue words: what stands beside its names, and what that says of each candidate."""

from collections.abc import Iterator

import numpy as np

from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.candidates import bucket_of
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Floats, Ints

# The columns of an occurrence's `around` that make each kind of cue word.
KINDS = {"left": (1,), "right": (2,), "left pair": (0, 1), "right pair": (2, 3)}
_TYPES = layout.TYPE_COUNT
_SMOOTHING = 1.0  # names imagined beside every word, as seen and as expected


class Cues:
    """The words of one kind. A name weighs the root of its count, or one hero would be all."""

    def __init__(self, tally: Tally, kind: str) -> None:
        self._tally, columns = tally, KINDS[kind]
        cell = self._find_cells(columns)
        self._free = np.bincount(cell, tally.is_free)
        text, last = tally.candidates, self.words[:, -1]
        is_pair = len(columns) > 1
        in_text = (
            text.pairs[bucket_of(self.words[:, 0], last)] if is_pair else text.characters[last]
        )
        self._expected: Floats = in_text / tally.size

        typed = np.flatnonzero(tally.is_typed)
        cell, types = cell[typed], tally.best_type[typed]
        weights = tally.is_typed[typed] / np.sqrt(tally.sampled)[tally.owner[typed]]
        counts, vectors = [], []
        for these in [*(types == number for number in range(_TYPES)), True]:
            own = np.bincount(cell, weights * these, len(self._free)).astype(float)
            counts.append(np.bincount(self._word, own).astype(float))
            vectors.append(self._mean_odds(own, counts[-1]))
        self.counts = np.stack(counts[:-1], axis=1)  # by word and type
        self.names = np.bincount(self._word, own > 0)  # beside each word
        # For each candidate, its neighbours' mean log-odds of each type and then of any.
        self.context_vectors = np.stack(vectors, axis=1)
        self.variety = list(self._variety())
        del self._word, self._owner, self._free  # the largest arrays of a round

    def _find_cells(self, columns: tuple[int, ...]) -> Ints:
        """The cell of each occurrence. A cell is one word beside one candidate."""
        keys = np.zeros(len(self._tally.owner), np.int64)
        for column in columns:
            keys = keys * layout.CHAR_IDS + self._tally.occurrences["around"][:, column]
        keys = keys << 32 | self._tally.owner
        order = np.argsort(keys)
        keys = keys[order]
        is_new, cell = np.diff(keys, prepend=-1) > 0, np.empty(len(keys), np.int32)
        cell[order] = np.cumsum(is_new, dtype=np.int32) - 1
        keys = keys[is_new]
        is_new = np.diff(keys >> 32, prepend=-1) > 0
        self._word, self._owner = np.cumsum(is_new) - 1, keys & 0xFFFFFFFF
        self.words = np.stack(np.divmod(keys[is_new] >> 32, layout.CHAR_IDS)[-len(columns) :], 1)
        return cell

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

    def _mean_odds(self, own: Floats, counts: Floats) -> Floats:
        """For each candidate, without what its `own` cells gave to the words' counts."""
        total = counts.sum() - self._by_candidate(own)
        odds = _log_ratio(counts[self._word] - own, total[self._owner] * self._expected[self._word])
        means: Floats = self._by_candidate(self._free * odds) / self._tally.free
        return means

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
