"""The text's own characters of names: Conf and Sconf, with each candidate's own share left out."""

from collections.abc import Iterator

import numpy as np

from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.kernel import layout
from pnames.tagger.sconf import conf
from pnames.tagger.training.alphabet import Floats
from pnames.tagger.training.features import log_odds


class Characters:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._own = tally.share[tally.holder]
        self.scores = np.bincount(tally.ids, self._own, layout.CHAR_IDS).astype(float)  # S
        # N, on the scale of S: a text's size says nothing of its characters.
        self._common: Floats = tally.outside * self.scores.sum() / max(tally.outside.sum(), 1)

    def conf(self) -> Floats:
        """For each id."""
        return conf(self.scores, self._common)

    def table(self) -> dict[str, float]:
        """The log-odds of the characters that stand in several names, or should have."""
        ids = np.flatnonzero(np.maximum(self.scores, self._common) >= parameters.LEAST_CUE)
        ids = ids[ids >= layout.FIRST_HAN]
        odds = log_odds(self.scores, self._common)[ids].tolist()
        return dict(zip(self._tally.alphabet.decode(ids[:, None]), odds, strict=True))

    def evidence(self) -> Iterator[Floats]:
        tally, ids = self._tally, self._tally.ids
        scores = (self.scores[ids] - self._own).clip(min=0)
        confs = conf(scores, self._common[ids])
        # B: the count among names of each pair, which starts at one character of a candidate.
        goes_on = np.append(tally.holder[1:] == tally.holder[:-1], False)
        pair = np.unique(ids * layout.CHAR_IDS + np.roll(ids, -1), return_inverse=True)[1]
        pairs = (np.bincount(pair, self._own * goes_on)[pair] - self._own).clip(min=0) * goes_on
        support = np.maximum(pairs * np.roll(confs, -1), np.roll(pairs * confs, 1))
        sconfs = confs + support / scores.clip(min=1)
        odds = np.log((scores + 0.3) / (self._common[ids] + 0.3))
        lasts = tally.starts + tally.sizes - 1
        for values in confs, sconfs, odds:
            yield np.add.reduceat(values, tally.starts) / tally.sizes
            yield np.minimum.reduceat(values, tally.starts)
            yield from (values[tally.starts], values[lasts])
        yield from (np.log1p(pairs[tally.starts]), np.log1p(pairs[lasts - 1]))
