"""From the reference and a sample of raw text to a model."""

from collections.abc import Sequence

from pnames.tagger.labelled import Labelled
from pnames.tagger.modelfile import Model
from pnames.tagger.training.fit import lesson_of
from pnames.tagger.training.induction.em import Census
from pnames.tagger.training.induction.lexicon import FOLDS, Lexicon
from pnames.tagger.training.induction.pseudolabels import label
from pnames.tagger.training.induction.seeds import Known
from pnames.tagger.training.induction.synthetic import Drills
from pnames.tagger.training.induction.teaching import teach
from pnames.tagger.training.induction.types import learn_senses

_ROUNDS = 3
_CLAUSES = 240_000
_DRILLS = 6_000  # and one more for every few clauses
_DRILL_WEIGHT = 0.5


def learn_model(known: Known, texts: Sequence[str]) -> Model:
    """With no texts, the model that the reference alone gives."""
    lexicon, clauses = _study(known, texts) if texts else (Lexicon.of_reference(known), [])
    lexicon = lexicon.without_joined()
    drills = list(Drills(known.reference, lexicon).make(_DRILLS + len(clauses) // 4))
    lessons = [lesson_of(record, view) for record, view in clauses]
    lessons += [lesson_of(drill, 1 + n % FOLDS, _DRILL_WEIGHT) for n, drill in enumerate(drills)]
    records = [record for record, _ in clauses] + drills[: max(_DRILLS - len(clauses), 0)]
    senses = learn_senses(known.alphabet, known.reference, lexicon, records)
    return Model(teach(known.alphabet, lexicon, lessons) | senses)


def _study(known: Known, texts: Sequence[str]) -> tuple[Lexicon, list[tuple[Labelled, int]]]:
    census = Census(known, texts)
    for _ in range(_ROUNDS - 1):
        census.take_round()
    verdicts = census.take_round()
    return Lexicon.of_census(known, verdicts), list(label(known, verdicts, _CLAUSES))
