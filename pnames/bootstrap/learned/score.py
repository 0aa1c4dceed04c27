"""score: weigh each candidate's evidence, and accept what the resulting model is sure of."""

from collections.abc import Iterator, Mapping
from functools import partial

import msgspec
import numpy as np

from pnames.bootstrap.learned.base import current_base
from pnames.bootstrap.learned.expand import rank
from pnames.bootstrap.learned.mentions import Mentions, add_up, find_mentions
from pnames.bootstrap.learned.state import (
    OCCURRENCES,
    RANKING,
    map_excerpts,
    read_adaptation,
    read_reading,
)
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import ADAPTATION, NAMES
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.adaptation.learner import Learner, Round
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.spans import TYPES
from pnames.tagger.training.alphabet import Floats
from pnames.tagger.training.regression import sigmoid
from pnames.text.dots import parts
from pnames.text.script import fold


def score(step: Step[LearnedSettings]) -> None:
    if not step.row.candidates:
        return
    learner = Learner(current_base(step), step.reference)
    found, scorer = Round(learner, *read_reading(step), read_adaptation(step)), learner.scorer()
    weights = found.weights(scorer)
    step.write(OCCURRENCES, b"")
    step.row.is_settled = found.is_settled(weights)
    if step.row.is_settled and step.row.is_reread:
        return
    learned = found.typed(found.adaptation(weights, scorer), scorer)
    step.write(ADAPTATION, msgspec.json.encode(learned))
    step.write(RANKING, msgspec.json.encode(rank(found)))
    earlier = step.read_items(NAMES, Name) if step.row.is_reread else []
    latin = {fold(name.name): (name.latin, name.glosses) for name in earlier}
    find = partial(find_mentions, LearnedTagger(learner.model(learned)), frozenset(latin))
    mentions = add_up(map_excerpts(step, find, "score"))
    names = list(_names(mentions, found, scorer, weights, step.settings.min_score))
    for name in names:
        name.latin, name.glosses = latin.get(fold(name.name), (name.latin, name.glosses))
    step.drop("candidate below min_score", len(mentions) - len(names))
    step.write_names(names)


def _names(
    table: Mapping[str, Mentions], found: Round, scorer: Scorer, weights: Floats, least: float
) -> Iterator[Name]:
    """A name's score is that of its mean mention, and its evidence adds up to those log-odds."""
    counts = np.array([sum(mentions.types) for mentions in table.values()], np.intp)
    logits = np.array([mentions.logits for mentions in table.values()]) / counts
    index = {string: n for n, string in enumerate(found.strings.tolist())}
    cells = [
        (n, index[part]) for n, key in enumerate(table) for part in parts(key) if part in index
    ]
    lines, candidates = np.array(cells, np.intp).reshape(-1, 2).T
    attributions = scorer.attributions(
        {kind: each[:, candidates] for kind, each in found.evidence.items()}
    )
    shares = {
        kind: np.bincount(lines, amounts * (weights[candidates] != 0), len(table))
        for kind, amounts in attributions.items()
        if kind != "tagger"
    }
    evidence = np.array([logits - sum(shares.values()), *shares.values()]).T.round(2).tolist()
    tally = found.tally
    free = np.append(tally.counts * tally.free / tally.sampled, 0)[
        [index.get(key, -1) for key in table]
    ]
    columns = counts, sigmoid(logits).round(4), (counts / np.maximum(free, counts)).round(3)
    for mentions, amounts, count, probability, share in zip(
        table.values(), evidence, *(c.tolist() for c in columns), strict=True
    ):
        if probability >= least:
            glosses = mentions.trusted_glosses()
            yield Name(
                name=_commonest(mentions.forms),
                type=TYPES[mentions.types.index(max(mentions.types))],
                score=probability,
                count=count,
                documents=mentions.documents,
                forms=mentions.forms,
                share=share,
                latin=_commonest(glosses) if glosses else None,
                glosses=max(glosses.values(), default=0),
                evidence={
                    kind: x for kind, x in zip(("tagger", *shares), amounts, strict=True) if x
                },
                examples=[mentions.example],
            )


def _commonest(counts: Mapping[str, int]) -> str:
    """Of equals, a simplified spelling wins, and then the first met."""
    if len(counts) == 1:
        return next(iter(counts))
    return max(counts, key=lambda key: (counts[key], fold(key) == key))
