"""From the reference and a sample of raw text to a model, one generation of taggers at a time.

A tagger that is trained on its own output repeats its mistakes. So each one first adapts to the
text, by evidence that no tagger has, and only what it finds then is taught to the next.
"""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from pnames.tagger.adaptation.candidates import in_memory
from pnames.tagger.adaptation.learner import Learner
from pnames.tagger.kernel import layout
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model, Scale, Tables
from pnames.tagger.training.alphabet import Alphabet, Ints
from pnames.tagger.training.examples import FOLDS, example_of, fold_of
from pnames.tagger.training.features import Feature, character_feature, pair_feature
from pnames.tagger.training.gate import passes
from pnames.tagger.training.generic import stem_of
from pnames.tagger.training.induction import seeds as kinds
from pnames.tagger.training.induction.parameters import DEFAULTS, Parameters
from pnames.tagger.training.induction.seeds import Seeds
from pnames.tagger.training.induction.synthetic import synthetic
from pnames.tagger.training.induction.types import induce_types
from pnames.tagger.training.reference import Reference
from pnames.tagger.training.selftraining import (
    NEAR_MISS,
    TaggedText,
    Usage,
    pseudo_labels,
)
from pnames.tagger.training.trainer import Trainer
from pnames.text.dots import parts
from pnames.text.script import fold

_BLOCK = 20_000  # characters that stay in one fold, so that an article's own names do too
_SURE_KIND = 0.8
_SYNTHETIC_WEIGHT = 0.5
_COUNT_STEPS = [1, 2, 5, 20, 200]
_PROBABILITY_STEPS = [0.03, 0.2, 0.5, 0.7, 0.95]


class Inducer:
    def __init__(
        self,
        reference: Reference,
        characters: str,
        texts: Sequence[str] = (),
        given: Collection[str] = (),
        block: Collection[str] = (),
        parameters: Parameters = DEFAULTS,
    ) -> None:
        """`given` and `block` are folded names."""
        self._reference, self._texts, self._block = reference, texts, block
        self._parameters = parameters
        names = [name for counts in reference.names.values() for name in counts]
        self._alphabet = alphabet = Alphabet.of([*reference.words, *texts], [*names, *given])
        self._seeds = Seeds(reference, alphabet, characters, given, block, parameters)
        singles = {word: count for word, count in reference.words.items() if len(word) == 1}
        self._alone = np.bincount(
            alphabet.encode("".join(singles)), list(singles.values()), layout.CHAR_IDS
        )
        self._in_reference = self._seeds.speller.in_text + self._alone
        self._in_text = self._in_reference + alphabet.count(texts)

    def model(self) -> Model:
        """The last generation's; with no texts, the one that the reference alone gives."""
        model = self.next_model(None)
        for _ in range(self._parameters.generations if self._texts else 0):
            model = self.next_model(self.teacher(model))
        return model

    def teacher(self, model: Model) -> Model:
        """The model after one round of adaptation to the texts."""
        learner = Learner(model, self._reference)
        return learner.model(learner.learn(in_memory(self._texts), rounds=1))

    def next_model(self, teacher: Model | None) -> Model:
        """Trained on synthetic examples, and on the names that the teacher finds in the texts."""
        parameters, seeds, alphabet = self._parameters, self._seeds, self._alphabet
        tagged = self._tagged(teacher) if teacher else []
        labelled = list(pseudo_labels(tagged, parameters.examples))
        made = list(
            synthetic(self._reference, seeds, parameters, parameters.synthetic + len(labelled) // 5)
        )
        examples = [example_of(record, number) for record, number in labelled]
        examples += [
            example_of(record, fold_of(n), _SYNTHETIC_WEIGHT) for n, record in enumerate(made)
        ]

        sure = {span.text for each in tagged for span in each.spans if span.score > parameters.sure}
        names = sorted(_parts(map(fold, sure)).union(seeds.where(seeds.foreign > _SURE_KIND)))
        persons, *others = (
            seeds.where(seeds.kinds[:, kind] > _SURE_KIND)
            for kind in (kinds.PERSON, kinds.LONG_PERSON, kinds.OTHER)
        )
        trainer = Trainer(
            alphabet, self._in_text if teacher else self._in_reference, names, persons, others
        )
        gate = trainer.gate(parameters.gate, seeds.where(seeds.foreign > 0.5))
        # A string that the reference has once is hidden from one fold, to which it is then new.
        counts = np.tile(seeds.counts, (1 + FOLDS, 1))
        rare = np.flatnonzero(seeds.counts == 1)
        counts[1 + rare % FOLDS, rare] = 0
        usage, is_name = Usage(tagged), seeds.foreign > _SURE_KIND
        seen = (
            _parts(usage.names(n)).union(seeds.where(is_name & (line > 0)))
            for n, line in enumerate(counts)
        )
        features = [
            character_feature(alphabet, np.log((self._alone + 0.5) / (self._in_reference + 5)) + 3),
            pair_feature(map(sorted, seen)),
            *self._reference_features(counts, gate),
        ]
        if teacher and parameters.usage:
            features += usage.features(alphabet, features)
        tables = trainer.train(gate, features, examples, parameters.schedule)
        senses = induce_types(alphabet, self._reference, [record for record, _ in labelled], made)
        return Model(tables | senses, Scale(origin="scratch" if teacher else "seed"))

    def _tagged(self, teacher: Model) -> list[TaggedText]:
        blocks = (np.cumsum(list(map(len, self._texts))) // _BLOCK).tolist()
        spans = LearnedTagger(teacher, NEAR_MISS).tag_many(self._texts)
        if self._block:
            spans = [[s for s in found if fold(s.text) not in self._block] for found in spans]
        return list(map(TaggedText, self._texts, map(fold_of, blocks), spans))

    def _reference_features(self, counts: Ints, gate: Tables) -> list[Feature]:
        """Each string's kind and count. Those that the gate makes harmless are left out."""
        seeds = self._seeds
        level = np.searchsorted(_COUNT_STEPS, counts, "right")
        step = np.searchsorted(_PROBABILITY_STEPS, seeds.foreign)
        kind = np.where(step, kinds.WORD + step, seeds.kinds.argmax(axis=1))
        kind += (seeds.kinds[:, kinds.FOREIGN_OTHER] > 0.7) * len(_PROBABILITY_STEPS)  # places
        codes = np.where(level, kind * (1 + len(_COUNT_STEPS)) + level, 0)
        kept = passes(gate["links"], self._alphabet, seeds.strings) | (counts[0] > 100)
        # 伊斯兰教 and its like would pass for proof against the name inside.
        names = set(seeds.where(seeds.foreign > 0.5))
        kept &= [string in names or stem_of(string) not in names for string in seeds.strings]
        groups = {"names": kept & (step > 0), "words": kept & (step == 0) & (counts[0] > 1)}
        return [
            Feature(seeds.where(marks), codes[:, marks], group) for group, marks in groups.items()
        ]


def _parts(names: Iterable[str]) -> set[str]:
    return {part for name in names for part in parts(name) if len(part) > 1}
