"""The strings that the tagger proposed, with the evidence that the corpus gives for each."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import msgspec

from pnames.bootstrap.workspace.names import Example
from pnames.bootstrap.workspace.segments import read_excerpts
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.load import load_learned
from pnames.text.gloss import gloss_at
from pnames.text.script import fold

CANDIDATES = "candidates.jsonl"
FAINTEST = 0.1  # the least score that makes a string a candidate
LIKELY = 0.5  # the least that makes a mention count

_NEIGHBOURS = 6  # distinct ones kept on each side; more would prove no more
_BRACKET = re.compile(r"[^，。、\n]{0,4}[(（]")


class Candidate(msgspec.Struct, omit_defaults=True, gc=False):
    """One line of `candidates.jsonl`."""

    text: str  # folded
    example: Example  # the first of its surest mentions
    best: float = 0  # that mention's score
    proposed: int = 0  # how often it scored FAINTEST or more
    total: float = 0  # the sum of those scores
    forms: dict[str, int] = {}  # its likely mentions, as written
    types: dict[str, int] = {}
    left: str = ""  # distinct characters met beside it
    right: str = ""
    listed: int = 0  # mentions joined by 、 to a likely name
    glosses: dict[str, int] = {}
    occurrences: int = 0  # of the string, as a name or not
    inside: int = 0  # those of them that lie inside a longer name

    def add(self, other: "Candidate") -> None:
        if other.best > self.best:
            self.best, self.example = other.best, other.example
        self.proposed += other.proposed
        self.total = round(self.total + other.total, 3)
        self.listed += other.listed
        self.left = "".join(dict.fromkeys(self.left + other.left))[:_NEIGHBOURS]
        self.right = "".join(dict.fromkeys(self.right + other.right))[:_NEIGHBOURS]
        for ours, theirs in (
            (self.forms, other.forms),
            (self.types, other.types),
            (self.glosses, other.glosses),
        ):
            for key, count in theirs.items():
                ours[key] = ours.get(key, 0) + count


def merge(table: dict[str, Candidate], candidates: Iterable[Candidate]) -> None:
    for candidate in candidates:
        if (known := table.setdefault(candidate.text, candidate)) is not candidate:
            known.add(candidate)


class Gatherer:
    """Tags one segment file, and returns a candidate for each spelling."""

    def __init__(self, model: Path) -> None:
        self._model = model

    @cached_property
    def _tagger(self) -> LearnedTagger:
        return load_learned(self._model, FAINTEST)

    def __call__(self, path: Path) -> list[Candidate]:
        table: dict[str, Candidate] = {}
        for excerpt in read_excerpts(path):
            text = f"\n{excerpt.text}\n"
            spans = self._tagger.tag(text)
            for n, span in enumerate(spans):
                start, end, score = span.start, span.end, span.score
                found = table.get(span.text)
                if found is None or score > found.best:
                    first, last = text.rfind("\n", 0, start) + 1, text.find("\n", end)
                    sentence = text[first:last]
                    example = Example.around(sentence, start - first, end - first, excerpt.source)
                    if found is None:
                        found = table[span.text] = Candidate(fold(span.text), example)
                    found.best, found.example = score, example
                found.proposed += 1
                found.total = round(found.total + score, 3)
                found.types[span.type] = found.types.get(span.type, 0) + 1
                if score >= LIKELY:
                    found.forms[span.text] = found.forms.get(span.text, 0) + 1
                left, right = text[start - 1], text[end]
                if len(found.left) < _NEIGHBOURS and left not in found.left:
                    found.left += left
                if len(found.right) < _NEIGHBOURS and right not in found.right:
                    found.right += right
                if "、" in (left, right):
                    found.listed += any(
                        other.score >= LIKELY and start - 1 <= other.end and other.start <= end + 1
                        for other in spans[max(n - 1, 0) : n] + spans[n + 1 : n + 2]
                    )
                if _BRACKET.match(text, end) and (latin := gloss_at(text, start, end)):
                    found.glosses[latin] = found.glosses.get(latin, 0) + 1
        return list(table.values())
