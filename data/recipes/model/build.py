"""Trains the bundled model; docs/model.md says from what and how."""

import logging
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from pnames.tagger.adapt import adapt
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.labelled import Labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model, Scale, Tables
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.calibration import calibrate
from pnames.tagger.training.examples import FOLDS, example_of, fold_of
from pnames.tagger.training.features import Feature, own_weights
from pnames.tagger.training.fit import Schedule
from pnames.tagger.training.gate import Thresholds, count_pairs
from pnames.tagger.training.selftraining import (
    NEAR_MISS,
    TaggedText,
    Usage,
    pseudo_labels,
    type_counts,
)
from pnames.tagger.training.senses import METHODS, fit_senses
from pnames.tagger.training.trainer import Trainer
from recipes.model.knowledge import list_features, listed_types
from recipes.model.material import Material, Placed, works_of
from recipes.model.mentions import mentions_of
from recipes.model.scoring import fit_scorer
from recipes.model.synthetic import synthetic, tempting
from recipes.model.wordlists import Lists, chinese_parts
from recipes.model.works import bundled_works

log = logging.getLogger("model")

DROPOUT = {
    "own": 0.3,
    "names": 0.3,
    "usage": 0.3,
    "characters": 0.3,
    "spelling": 0.15,
    "words": 0.05,
}
SCHEDULE = Schedule(DROPOUT, epochs=6, rate=0.07, own_rate=0.2)
# The weight of each kind of example, against 1 for a labelled sentence.
SYNTHETIC, PSEUDO_LABELLED = 0.3, 0.3
PSEUDO_LABELS = 200_000
FIRST_GATE, GATE = Thresholds(0.015, 0.0004), Thresholds(0.025, 0.0006)
# Training scores all text. Adaptation opens the gate, and then needs scores that it can trust.
OPEN_GATE = Thresholds(0, 0)
_ROUNDS = 2  # of the loop, that its scorer is fitted to
UNSCALED = Scale()


class Recipe:
    """Each model can be built without one fold, which then shows how it does on new text."""

    def __init__(self, material: Material, lists: Lists) -> None:
        self.material, self.lists = material, lists
        self._texts = [document.text for document in material.documents]
        self.alphabet = Alphabet.of(self._texts, lists.foreign)
        others = [[name[:-1] for name in lists.native_places], sorted(lists.japanese)]
        in_text = self.alphabet.count(self._texts)
        self._trainer = Trainer(
            self.alphabet, in_text, lists.foreign, sorted(lists.native_persons), others
        )

    def build(self) -> tuple[Model, Scorer]:
        scale, penalty = self.calibration(self.trials[1], 1)
        log.info("fitting the scorer, with %s and a penalty of %s", scale, penalty)
        scorer = fit_scorer(bundled_works(self.material, self.lists, self.trials), _ROUNDS, [])
        return self.model(0, scale, penalty), scorer

    @cached_property
    def trials(self) -> dict[int, Model]:
        """For each fold, the model without it."""
        return {fold: self.model(without=fold) for fold in range(1, FOLDS + 1)}

    def first_model(self) -> Model:
        """From the labels and the lists alone."""
        labelled = self.material.labelled
        gate = self._trainer.gate(FIRST_GATE, _names(labelled))
        tables = self._lattice(list_features(self.lists, self.alphabet, gate), 0, [])
        return Model(tables | gate | self.senses(0, []))

    @cached_property
    def tagged(self) -> list[TaggedText]:
        """All the text, as the first model tags each work once it has adapted to that."""
        log.info("training on %d sentences and the lists", len(self.material.labelled))
        first, tagged = LearnedTagger(self.first_model(), NEAR_MISS), list[TaggedText]()
        log.info("adapting to each work")
        for work in works_of(self.material.documents):
            texts = [first.cleaned(document.text) for document in work]
            spans = adapt(texts, first).tag_many(texts)
            tagged += map(TaggedText, texts, (document.fold for document in work), spans)
        return tagged

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self.tagged)

    def gate(self, without: int = 0) -> Tables:
        in_text = count_pairs(self.alphabet, (t.text for t in self.tagged if t.fold != without))
        found = self._usage.names(without)
        names = [*_names(self._labelled(without)), *(name for name, n in found.items() if n > 2)]
        return self._trainer.gate(
            GATE, names, (in_text, count_pairs(self.alphabet, found.elements()))
        )

    @cached_property
    def _features(self) -> list[Feature]:
        features = list_features(self.lists, self.alphabet, self.gate())
        return features + self._usage.features(self.alphabet, features)

    def model(self, without: int = 0, scale: Scale = UNSCALED, penalty: float = 0) -> Model:
        log.info("training on all folds%s", f" but {without}" if without else "")
        tagged = [each for each in self.tagged if each.fold != without]
        tables = self._lattice([_as_seen_from(f, without) for f in self._features], without, tagged)
        return Model(tables | self.gate(without) | self.senses(without, tagged, penalty), scale)

    def calibration(self, trial: Model, fold: int) -> tuple[Scale, float]:
        """The scale and the penalty, from a model that was built without this fold."""
        tagged = [each for each in self.tagged if each.fold != fold]
        held = [placed for placed in self.material.labelled if placed.document.fold == fold]
        # Fiction has a quarter of the labels and most of the misses, so it counts for half.
        held += 2 * [placed for placed in held if placed.document.is_fiction]
        return calibrate(trial.tables | self.senses(fold, tagged, 1), map(_in_paragraph, held))

    def _labelled(self, without: int) -> list[Placed]:
        return [placed for placed in self.material.labelled if placed.document.fold != without]

    def _lattice(
        self, features: list[Feature], without: int, tagged: Sequence[TaggedText]
    ) -> Tables:
        labelled = self._labelled(without)
        examples = [example_of(placed.record, placed.document.fold) for placed in labelled]
        examples += [
            example_of(*found, PSEUDO_LABELLED) for found in pseudo_labels(tagged, PSEUDO_LABELS)
        ]
        made = chain(
            synthetic([placed.record for placed in labelled], self.lists),
            tempting(tagged, self.lists, len(labelled)),
        )
        examples += [example_of(record, fold_of(n), SYNTHETIC) for n, record in enumerate(made)]
        own = own_weights(part for name in _names(labelled) for part in chinese_parts(name))
        return self._trainer.train(
            self._trainer.gate(OPEN_GATE), [*features, own], examples, SCHEDULE
        )

    def senses(
        self,
        without: int,
        tagged: Sequence[TaggedText],
        penalty: float = 0,
        methods: Collection[str] = METHODS,
    ) -> Tables:
        mentions = mentions_of([placed.record for placed in self._labelled(without)])
        priors = [listed_types(self.lists), self.lists.regional]
        return fit_senses(
            self.alphabet,
            mentions,
            priors,
            penalty,
            methods,
            [*self.lists.foreign, *type_counts(tagged)],
        )


def _names(labelled: Sequence[Placed]) -> list[str]:
    return [p.record.text[label.start : label.end] for p in labelled for label in p.record.spans]


def _as_seen_from(feature: Feature, fold: int) -> Feature:
    """With that fold's line as the first, which is the model's own."""
    codes = np.atleast_2d(feature.codes)
    return feature._replace(codes=np.vstack([codes[fold % len(codes)], codes[1:]]))


def _in_paragraph(placed: Placed) -> tuple[Labelled, str, int]:
    """News comes an article to a record, and longer documents a paragraph to a record."""
    record, document, offset = placed
    if len(document.text) < 3000:
        return record, document.text, offset
    start = document.text.rfind("\n", 0, offset) + 1
    return record, document.text[start:].partition("\n")[0], offset - start
