"""Each name's type, from all of its mentions in the text.

Naive Bayes, trained on the text's other names, weighs a name's neighbours. Where a name's sure
mentions disagree, Flip-Flop finds the neighbour that tells its senses apart.
"""

from typing import NamedTuple

import numpy as np

from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.cues import Cues
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.kernel import layout
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.spans import TYPES
from pnames.tagger.training import evidence
from pnames.tagger.training.alphabet import Floats, Ints
from pnames.tagger.training.regression import softmax

_TYPES = layout.TYPE_COUNT


class TypeEvidence(NamedTuple):
    names: Ints  # the candidates that have typed mentions
    features: Floats  # by name, type and feature
    indicators: dict[int, int]  # Flip-Flop's choice, under the name's key
    shifts: evidence.Evidence  # and what each of its values says


def gather_types(tally: Tally, cues: dict[str, Cues], base: LearnedTagger) -> TypeEvidence:
    mentions = np.flatnonzero(tally.is_typed > 0.1)
    names, owner = np.unique(tally.owner[mentions], return_inverse=True)
    strings = [tally.candidates.strings[n] for n in names.tolist()]
    weights, odds = tally.is_typed[mentions], tally.types[mentions].astype(float)
    probabilities = softmax(odds)

    def total(values: Floats) -> Floats:
        sums = [np.bincount(owner, weights * column, len(names)) for column in values.T]
        return np.stack(sums, axis=1).astype(float)

    count = total(np.ones((len(mentions), 1)))
    sure = total((probabilities > parameters.SURE_SENSE).astype(float))
    has_senses = np.sort(sure, axis=1)[:, -2:-1] > np.maximum(1.5, 0.1 * count)
    alone = np.reshape([base.senses_of(s, 0, len(s))[:_TYPES] for s in strings], (-1, _TYPES))
    shares = total(probabilities) / count
    vectors = [found.context_vectors[names, :_TYPES] for found in cues.values()]
    is_dotted = np.log1p(tally.sum(tally.dotted))[names, None] * (np.arange(_TYPES) == 0)
    parts = [
        total(odds) / count,
        np.log(shares + 0.02),
        shares,
        alone,
        *vectors,
        *np.eye(_TYPES)[:-1, None],
    ]
    # The more mentions, the more each part may say.
    trust = 1 - 1 / np.sqrt(count.clip(min=1))
    # One sense to a name holds less well in a large corpus, or for a name that the base knows.
    is_large, is_known = min(tally.size / parameters.LARGE, 1), np.c_[base.knows(strings)]
    factors = trust, trust**3, np.ones_like(trust), trust * is_large, trust * is_known
    features = [part * factor for factor in factors for part in parts]
    features += [shares * has_senses, total(odds) / count * has_senses, is_dotted]

    taught = np.flatnonzero(
        has_senses[owner, 0] & (probabilities.max(axis=1, initial=0) > parameters.SURE_SENSE)
    )
    around = tally.alphabet.decode(tally.occurrences["around"][mentions[taught]])
    texts = [
        near[:2] + strings[n] + near[2:]
        for near, n in zip(around, owner[taught].tolist(), strict=True)
    ]
    keys = evidence.feature_keys(tally.alphabet, ((text, 2, len(text) - 2) for text in texts))
    senses = [TYPES[kind] for kind in tally.best_type[mentions[taught]].tolist()]
    return TypeEvidence(names, np.stack(features, axis=2), *evidence.flip_flop(keys, senses))
