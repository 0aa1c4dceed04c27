"""One round of learning: read the text, weigh each candidate, and say what the model must add."""

from functools import cached_property

import numpy as np

from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.candidates import Candidates, Shards, find_candidates
from pnames.tagger.adaptation.characters import Characters
from pnames.tagger.adaptation.cues import KINDS, Cues
from pnames.tagger.adaptation.dictionary import ReferenceCounts
from pnames.tagger.adaptation.evidence import gather
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.adaptation.sample import Sample, take_sample
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.adaptation.types import TypeEvidence, gather_types
from pnames.tagger.kernel import layout
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.training.alphabet import Alphabet, Floats
from pnames.tagger.training.reference import Reference


class Learner:
    """Always adds to the same base, so a name that is dropped later leaves no trace."""

    def __init__(self, base: Model, reference: Reference) -> None:
        self.base, self.tagger = base, LearnedTagger(base)
        self.alphabet = Alphabet.in_tables(base.tables)
        self.dictionary = ReferenceCounts(reference, self.alphabet)

    def scorer(self) -> Scorer:
        return Scorer.load(self.base.scale.origin)

    def propose(self, shards: Shards) -> Candidates:
        return find_candidates(shards, self.base, self.alphabet)

    def read(self, shards: Shards, candidates: Candidates, learned: Adaptation) -> Sample:
        """With all that has been learned so far, but for the types."""
        model = learned.applied(self.base, self.alphabet, with_types=False)
        return take_sample(shards, model, self.alphabet, candidates.strings)

    def model(self, learned: Adaptation) -> Model:
        return learned.applied(self.base, self.alphabet)

    def learn(
        self,
        shards: Shards,
        rounds: int = parameters.MOST_ROUNDS,
        scorer: Scorer | None = None,
    ) -> Adaptation:
        """Round after round, until nothing changes."""
        candidates, learned, scorer = self.propose(shards), Adaptation(), scorer or self.scorer()
        for number in range(rounds if candidates.strings else 0, 0, -1):
            found = Round(self, candidates, self.read(shards, candidates, learned), learned)
            weights = found.weights(scorer)
            if number == 1 or found.is_settled(weights):
                return found.typed(found.adaptation(weights, scorer), scorer)
            learned = found.adaptation(weights, scorer)
            del found  # or two rounds would be in memory at once
        return learned


class Round:
    """The evidence of one reading, which `learned` had a part in."""

    def __init__(
        self, learner: Learner, candidates: Candidates, sample: Sample, learned: Adaptation
    ) -> None:
        self._tagger, self.strings = learner.tagger, np.array(candidates.strings, object)
        before = np.array([learned.weights.get(string, 0) for string in candidates.strings], float)
        self.tally = tally = Tally(learner.alphabet, candidates, sample, before)
        self.cues, self.characters = {kind: Cues(tally, kind) for kind in KINDS}, Characters(tally)
        self.evidence = gather(
            tally, self.cues, self.characters, learner.tagger, learner.dictionary
        )
        self.tables = {kind: cues.table() for kind, cues in self.cues.items()}
        self.tables["characters"] = self.characters.table()

    @cached_property
    def types(self) -> TypeEvidence:
        return gather_types(self.tally, self.cues, self._tagger)

    def weights(self, scorer: Scorer) -> Floats:
        """What to add to each candidate's score."""
        most, tally = parameters.STRONGEST_WEIGHT, self.tally
        weights = scorer.weights(self.evidence)
        if tally.size < parameters.SHORT:
            # Here a string is a name throughout or nowhere, so a hedged weight only loses mentions.
            weights += (2 * (tally.mean(tally.unaided) + weights)).clip(0, parameters.AGREEMENT)
            weights *= tally.counts >= parameters.RECURRING
        weights = _coarse(weights.clip(-most, most))
        # A string that is far from a name with its weight and without it needs none.
        weights *= (
            tally.sum(tally.unaided + weights.clip(min=0)[tally.owner] > parameters.HOPELESS) > 0
        )
        return weights

    def is_settled(self, weights: Floats) -> bool:
        """Whether these weights would tag the text as it was just read, all but a few mentions."""
        tally = self.tally
        was_name = tally.occurrences["logit"] > 0
        changes = tally.sum(was_name != (tally.unaided + weights[tally.owner] > 0))
        return bool(
            changes @ (tally.counts / tally.sampled) <= parameters.UNSETTLED * tally.mentions.sum()
        )

    def adaptation(self, weights: Floats, scorer: Scorer) -> Adaptation:
        is_possible = (
            self.tally.sum(self.tally.unaided + weights[self.tally.owner] > parameters.HOPELESS) > 0
        )
        tables = {
            kind: {
                key: amount
                for key, odds in table.items()
                if (amount := round(odds * scorer.table_weights[kind], 2))
            }
            for kind, table in self.tables.items()
        }
        changed = zip(
            self.strings[weights != 0].tolist(), weights[weights != 0].tolist(), strict=True
        )
        return Adaptation(dict(changed), self.strings[is_possible].tolist(), tables)

    def typed(self, learned: Adaptation, scorer: Scorer) -> Adaptation:
        found, (*weights, flip_flop) = self.types, scorer.type_weights
        odds = found.features @ weights
        odds = _coarse(odds - odds.mean(axis=1, keepdims=True))
        learned.types = dict(zip(self.strings[found.names].tolist(), odds.tolist(), strict=True))
        shifts = _coarse(flip_flop * found.shifts.odds[:, : layout.TYPE_COUNT])
        learned.indicators = found.indicators
        learned.shifts = dict(zip(found.shifts.keys.tolist(), shifts.tolist(), strict=True))
        return learned


def _coarse(weights: Floats) -> Floats:
    """In eighths, so that every processor gives the same model and many of its rows are equal."""
    return np.where(np.abs(weights) < parameters.FAINTEST_WEIGHT, 0, np.round(weights * 8) / 8)
