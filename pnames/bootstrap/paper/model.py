"""The tables that Conf and Sconf are worked out from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pnames.bootstrap.lists import ALLOWED
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import FORMAT, KINDS, Affixes, SconfModel, SconfTagger, Vectors
from pnames.text.script import HAN, fold


def common_words(step: Step[PaperSettings]) -> list[str]:
    """Those that are removed wherever they stand. One character may be part of a name."""
    return [word for word in step.reference.words if len(word) > 1]


def given_names(step: Step[PaperSettings], names: Iterable[str]) -> dict[str, float]:
    """The Chinese parts of the user's own folded names, with the highest s that there is."""
    text = " ".join(name for name in names if name not in step.block)
    return dict.fromkeys(re.findall(f"[{HAN}]{{2,}}", text), 1 + step.settings.context_weight)


def name_set(step: Step[PaperSettings], names: Sequence[Name]) -> dict[str, float]:
    """The accepted names and the user's own, folded, with their s."""
    allowed = [fold(name.name) for name in names if ALLOWED in name.evidence]
    table = {fold(name.name): name.evidence["s"] for name in names if ALLOWED not in name.evidence}
    return table | given_names(step, [*step.seed_names, *allowed])


def substring_counts(names: Iterable[str], longest: int) -> Counter[str]:
    return Counter(
        name[i : i + size]
        for name in names
        for size in range(1, longest + 1)
        for i in range(len(name) - size + 1)
    )


def build_model(
    step: Step[PaperSettings], names: Sequence[Name], vectors: Vectors, affixes: Affixes
) -> SconfModel:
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
        words=common_words(step),
        names={
            fold(name.name): [name.evidence[k] for k in KINDS]
            for name in names
            if ALLOWED not in name.evidence
        },
        affixes=affixes,
        # The more names do without a character, the less its sound can say for it.
        borrowing=round(1000 / (1000 + len(table)), 6),
    )
    tagger = SconfTagger(model)
    if values := sorted(value for name in table for value in tagger.sconf(name)):
        below = int(len(values) * (1 - step.settings.tag_coverage))
        model.threshold = round(values[below - 1], 6) if below else 0.0
    return model
