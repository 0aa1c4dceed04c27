"""What a model finds in the workspace's text, added up by spelling."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

import msgspec
import numpy as np

from pnames.bootstrap.workspace.names import Example
from pnames.bootstrap.workspace.segments import Excerpt
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.spans import TYPES
from pnames.text.gloss import gloss_at, words_at
from pnames.text.script import fold

_GLOSS = re.compile(r"[(（](?=[^)）\n]{0,12}[A-Za-z])")
_BETWEEN = 4  # characters that may stand between a name and its gloss
_COMMON = 20  # documents


class Mentions(msgspec.Struct, gc=False):
    """Those of one name."""

    forms: dict[str, int]
    types: list[int]
    logits: float  # their sum
    documents: int
    glosses: dict[str, int]
    adjacent: set[str]  # the glosses whose bracket has followed the name at once
    best: int  # the score of the example, which is the first of the surest
    example: Example

    def add(self, other: "Mentions") -> None:
        for ours, theirs in (self.forms, other.forms), (self.glosses, other.glosses):
            for key, count in theirs.items():
                ours[key] = ours.get(key, 0) + count
        self.adjacent |= other.adjacent
        self.types = list(map(int.__add__, self.types, other.types))
        self.logits += other.logits
        self.documents += other.documents
        if other.best > self.best:
            self.best, self.example = other.best, other.example

    def trusted_glosses(self) -> dict[str, int]:
        """Among a common name's many neighbours, one may have a bracket that sounds like it."""
        return {
            latin: count
            for latin, count in self.glosses.items()
            if count > 1 or latin in self.adjacent or self.documents < _COMMON
        }


def add_up(shards: Iterable[dict[str, Mentions]]) -> dict[str, Mentions]:
    table: dict[str, Mentions] = {}
    for found in shards:
        for key, mentions in found.items():
            if (known := table.setdefault(key, mentions)) is not mentions:
                known.add(mentions)
    return table


def find_mentions(
    tagger: LearnedTagger, glossed: Collection[str], excerpts: list[Excerpt]
) -> dict[str, Mentions]:
    """By folded name. The glosses of the names in `glossed` are not sought again."""
    texts = [excerpt.text for excerpt in excerpts]
    record, starts, sizes, kinds, scores, _ = tagger.tag_table(texts).T
    offsets = np.cumsum([0, *(len(text) + 1 for text in texts)])[record]
    text, firsts, lasts = "\n".join(texts) + "\n", offsets + starts, offsets + starts + sizes
    written = [
        text[first:last] for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
    ]
    numbers: dict[str, int] = {}
    forms = Counter(written)
    number_of = {form: numbers.setdefault(fold(form), len(numbers)) for form in forms}
    owner = np.fromiter(map(number_of.__getitem__, written), np.intp, len(written))

    size, probabilities = len(numbers), scores.clip(1, 999) / 1000
    types = np.bincount(owner * len(TYPES) + kinds, minlength=size * len(TYPES)).reshape(
        size, len(TYPES)
    )
    logits = np.bincount(owner, np.log(probabilities / (1 - probabilities))).round(3)
    documents = np.bincount(np.unique(record * size + owner) % max(size, 1))
    order = np.lexsort((-scores, owner))
    best = order[np.diff(owner[order], prepend=-1) > 0]
    found = []
    columns = (types, logits, documents, scores[best], record[best], firsts[best], lasts[best])
    for by_type, logit, count, score, n, first, last in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        since, until = text.rfind("\n", 0, first) + 1, text.find("\n", last)
        example = Example.around(text[since:until], first - since, last - since, excerpts[n])
        found.append(Mentions({}, by_type, logit, count, {}, set(), score, example))
    for form, count in forms.items():
        found[number_of[form]].forms[form] = count

    brackets, keys = (
        np.array([*(m.start() for m in _GLOSS.finditer(text)), len(text) + _BETWEEN]),
        list(numbers),
    )
    for n in np.flatnonzero(brackets[brackets.searchsorted(lasts)] - lasts <= _BETWEEN).tolist():
        if keys[owner[n]] not in glossed and (
            latin := gloss_at(text, int(firsts[n]), int(lasts[n]))
        ):
            own = found[owner[n]]
            own.glosses[latin] = own.glosses.get(latin, 0) + 1
            if words_at(text, int(lasts[n])):
                own.adjacent.add(latin)
    return dict(zip(keys, found, strict=True))
