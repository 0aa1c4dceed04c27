"""Fits the loop's scorer to labelled works, round by round."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pnames.tagger.adaptation.candidates import in_memory
from pnames.tagger.adaptation.learner import Learner, Round
from pnames.tagger.adaptation.model import TABLES, Adaptation, keys_around
from pnames.tagger.adaptation.sample import Reader
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.adaptation.types import TypeEvidence
from pnames.tagger.kernel import layout
from pnames.tagger.labelled import Labelled
from pnames.tagger.spans import TYPES
from pnames.tagger.training import evidence
from pnames.tagger.training.alphabet import Floats, Ints
from pnames.tagger.training.regression import fit_choice
from pnames.text.dots import parts
from pnames.text.script import fold
from recipes.model.network import Arcs, Reading, fit_network

# The labels were drawn by string, but mistakes count by mention. So a string's labels weigh its
# count to this power.
_BY_COUNT = 0.25


class Work:
    """A text with some labelled stretches, and a learner whose base has seen neither."""

    def __init__(self, learner: Learner, texts: Sequence[str], records: Sequence[Labelled]) -> None:
        self.learner, self.records, self._shards = (
            learner,
            records,
            in_memory(map(learner.tagger.cleaned, texts)),
        )
        self.candidates = learner.propose(self._shards)
        self._index = {string: n for n, string in enumerate(self.candidates.strings)}
        self._learned = Adaptation()
        text = "\n\n".join(["", *(record.text for record in records), ""])
        (folded,) = learner.alphabet.decode(learner.alphabet.encode(text)[None])
        found = Reader(learner.base, learner.alphabet, self.candidates.strings).find(
            text, every_arc=True
        )
        offsets = np.cumsum([2, *(len(record.text) + 2 for record in records)])
        lines, self._strings = [], []
        for row, start, size, score in found[["row", "start", "size", "score"]].tolist():
            n, end = int(offsets.searchsorted(start, "right")) - 1, start + size
            place = start - offsets[n], end - offsets[n]
            is_name = any((label.start, label.end) == place for label in records[n].spans)
            if (is_name or score > (-12 if row else -4)) and not records[n].is_optional(*place):
                lines.append((n, *place, score, is_name))
                self._strings.append(
                    (folded[start - 2 : start], folded[start:end], folded[end : end + 2])
                )
        record, first, last, scores, names = np.array(lines, float).reshape(-1, 5).T
        self.arcs = Arcs(record.astype(int), first.astype(int), last.astype(int), scores, names > 0)

    def _round(self) -> Round:
        """It is read again each time, since the rounds of all works would not fit in memory."""
        sample = self.learner.read(self._shards, self.candidates, self._learned)
        return Round(self.learner, self.candidates, sample, self._learned)

    def read(self, scorer: Scorer | None) -> Reading:
        """One more round, with what this scorer makes of the last one."""
        found = self._round()
        if scorer:
            self._learned = found.adaptation(found.weights(scorer), scorer)
            found = self._round()
        self.type_cases = self._type_cases(found.types)
        cells = [
            (n, self._index[part])
            for n, (_, string, _) in enumerate(self._strings)
            for part in parts(string)
            if part in self._index
        ]
        lines, candidates = np.array(cells, int).reshape(-1, 2).T
        used, columns = np.unique(candidates, return_inverse=True)
        matrix = sparse.csr_array(
            (np.ones(len(lines)), (lines, columns)), (len(self._strings), len(used))
        )
        tables = [
            sum(found.tables[kind].get(key, 0) for key in keys)
            for around in self._strings
            for kind, keys in keys_around(*around).items()
        ]
        features = np.concatenate([each[:, used] for each in found.evidence.values()]).T
        counts = (found.tally.counts * found.tally.free / found.tally.sampled).clip(1, 1000)[used]
        importance = (matrix @ counts).clip(min=1) ** _BY_COUNT
        return Reading(
            self.arcs, features, matrix, np.reshape(tables, (-1, len(TABLES))), importance
        )

    def _type_cases(self, found: TypeEvidence) -> tuple[Floats, Ints]:
        """For each labelled name: the round's evidence, Flip-Flop's and the base's; its type."""
        line_of = {self.candidates.strings[n]: line for line, n in enumerate(found.names.tolist())}
        mentions = [
            evidence.Mention(record.text, label.start, label.end, label.type)
            for record in self.records
            for label in record.spans
            if label.type and fold(record.text[label.start : label.end]) in line_of
        ]
        keys = evidence.feature_keys(self.learner.alphabet, (mention[:3] for mention in mentions))
        shifts = found.shifts.at(evidence.indicated(keys, found.indicators))[:, : layout.TYPE_COUNT]
        own = [
            self.learner.tagger.senses_of(*mention[:3])[: layout.TYPE_COUNT] for mention in mentions
        ]
        features = found.features[
            [line_of[fold(text[start:end])] for text, start, end, _ in mentions]
        ]
        answers = np.array([TYPES.index(mention.sense) for mention in mentions], np.intp)
        return np.dstack([features, shifts, np.reshape(own, shifts.shape)]), answers


def fit_scorer(works: Sequence[Work], rounds: int, cases: list[Reading]) -> Scorer:
    """Each round reads with the scorer so far, so that the next learns from its consequences.

    The rounds' cases are added to `cases`, and it learns from them all.
    """
    works, scorer = [work for work in works if work.candidates.strings], None
    for _ in range(rounds):
        cases += [work.read(scorer) for work in works]
        scorer = fit_network(cases)
    assert scorer is not None
    features, answers = map(np.concatenate, zip(*(work.type_cases for work in works), strict=True))
    weights = fit_choice(features, answers, [0] * (features.shape[2] - 1) + [1])
    scorer.type_weights = (weights[:-1] / weights[-1]).round(3).tolist()
    return scorer
