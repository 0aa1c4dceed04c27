"""Fits the scale that makes scores probabilities, on records kept out of training."""

from collections.abc import Iterable

import numpy as np

from pnames.tagger.labelled import Labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model, Scale, Tables
from pnames.tagger.training.regression import fit_choice
from pnames.tagger.training.senses import no_senses


def calibrate(tables: Tables, held: Iterable[tuple[Labelled, str, int]]) -> tuple[Scale, float]:
    """The scale, and the weight of the sense tables' penalty, which `tables` hold at weight 1.

    Each record comes with its whole document and its offset there, since the document has a say.
    """
    plain = LearnedTagger(Model(tables | no_senses(), Scale(echo=0)))
    penalising = LearnedTagger(Model(tables, Scale(echo=0)))
    cases, answers = [], []
    for record, document, offset in held:
        names = {(label.start, label.end) for label in record.spans}
        pairs = zip(plain.candidates_of(document), penalising.candidates_of(document), strict=True)
        for (start, end, odds, echoed), (_, _, penalised, _) in pairs:
            place = start - offset, end - offset
            if place[0] >= 0 and place[1] <= len(record.text) and not record.is_optional(*place):
                cases.append([[0, 0, 0, 0], [odds, 1, echoed, penalised - odds]])
                answers.append(place in names)
    weights = fit_choice(np.array(cases), np.array(answers, np.intp), [1, 0, 1, 0.3]).tolist()
    return Scale(*weights[:3]), weights[3]
