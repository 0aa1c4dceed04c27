"""The tables that Conf and Sconf are worked out from."""

import re
from collections import Counter
from collections.abc import Iterable

from pnames.bootstrap.lists import ALLOWED
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import FORMAT, SconfModel, SconfTagger, Vectors
from pnames.text.script import HAN, fold


def name_set(step: Step[PaperSettings], names: Iterable[Name]) -> dict[str, float]:
    """The accepted names, folded, with their s. The user's own count as much as any can."""
    best = 1 + step.settings.context_weight
    given = [name for name in step.seed_names if name not in step.block]
    table = {}
    for name in names:
        if ALLOWED in name.evidence:
            given.append(fold(name.name))
        else:
            table[fold(name.name)] = name.evidence["s"]
    return table | dict.fromkeys(re.findall(f"[{HAN}]{{2,}}", " ".join(given)), best)


def substring_counts(names: Iterable[str], longest: int) -> Counter[str]:
    return Counter(
        name[i : i + size]
        for name in names
        for size in range(1, longest + 1)
        for i in range(len(name) - size + 1)
    )


def build_model(step: Step[PaperSettings], names: Iterable[Name], vectors: Vectors) -> SconfModel:
    table = name_set(step, names)
    scores: dict[str, float] = {}
    for name, score in table.items():
        for char in dict.fromkeys(name):
            scores[char] = scores.get(char, 0) + score
    model = SconfModel(
        format=FORMAT,
        threshold=0.0,
        scores={char: round(score, 6) for char, score in scores.items()},
        common=dict(step.reference.in_words()),
        counts=dict(substring_counts(table, 2)),
        vectors=vectors,
        words=[word for word in step.reference.words if len(word) > 1],
    )
    tagger = SconfTagger(model)
    if values := sorted(value for name in table for value in tagger.sconf(name)):
        below = int(len(values) * (1 - step.settings.tag_coverage))
        model.threshold = round(values[below - 1], 6) if below else 0.0
    return model
