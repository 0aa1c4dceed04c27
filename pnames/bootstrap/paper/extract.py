"""extract: the strings that recur once the common words are gone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from pnames.bootstrap.paper.candidates import CANDIDATES, Candidate, gather
from pnames.bootstrap.paper.model import name_set
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, NAMES
from pnames.bootstrap.workspace.names import Example, Name
from pnames.bootstrap.workspace.records import Character
from pnames.bootstrap.workspace.segments import Excerpt, read_excerpts
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.text.matching import Matcher
from pnames.text.script import fold

# Recurrence is looked for in so many segment files at a time, which bounds the memory.
FILES_AT_A_TIME = 8


def extract(step: Step[PaperSettings]) -> None:
    finder = Finder(
        Matcher(step.reference.words),
        frozenset(item.character for item in step.read_items(CHARACTERS, Character)),
        frozenset(name_set(step, step.read_items(NAMES, Name))),
        step.settings.min_count,
        step.settings.longest_name,
    )
    paths = step.segment_files()
    groups = [paths[i : i + FILES_AT_A_TIME] for i in range(0, len(paths), FILES_AT_A_TIME)]
    table: dict[str, Candidate] = {}
    for found in step.map(finder.in_files, groups, "extract"):
        for candidate in found:
            gather(table, candidate)
    candidates = sorted(table.values(), key=lambda candidate: (-candidate.count, candidate.text))
    step.write_items(f"{step.folder}/{CANDIDATES}", candidates)
    step.row.candidates = len(candidates)


class _Leftover(msgspec.Struct, gc=False):
    text: str  # folded
    left: str
    right: str
    start: int
    segment: str
    excerpt: Excerpt

    def part(self, start: int, end: int) -> "_Leftover":
        left = self.text[start - 1] if start else self.left
        right = self.text[end] if end < len(self.text) else self.right
        text = self.text[start:end]
        return _Leftover(text, left, right, self.start + start, self.segment, self.excerpt)

    def candidate(self) -> Candidate:
        end = self.start + len(self.text)
        example = Example.around(self.segment, self.start, end, self.excerpt)
        forms = {self.segment[self.start : end]: 1}
        return Candidate(self.text, forms, {self.left: 1}, {self.right: 1}, example)


class Finder(msgspec.Struct):
    words: Matcher
    characters: frozenset[str]  # a candidate holds at least one
    known: frozenset[str]  # names, which need not recur again
    min_count: int
    longest: int

    def in_files(self, paths: list[Path]) -> list[Candidate]:
        return self.find(excerpt for path in paths for excerpt in read_excerpts(path))

    def find(self, excerpts: Iterable[Excerpt]) -> list[Candidate]:
        """Cut out the recurring strings, longest first, so that 塔科夫斯基 leaves no 科夫斯."""
        leftovers = [
            _Leftover(folded[start:end], left, right, start, segment, excerpt)
            for excerpt in excerpts
            for segment in excerpt.segments
            for folded in [fold(segment)]
            for start, end, left, right in self.words.leftovers(folded)
            if self._is_promising(folded[start:end])
        ]
        table: dict[str, Candidate] = {}
        for size in range(self.longest, 1, -1):
            texts = (leftover.text for leftover in leftovers)
            counts = Counter(
                text[i : i + size] for text in texts for i in range(len(text) - size + 1)
            )
            recurring = {
                text
                for text, count in counts.items()
                if self._recurs(text, count) and self._is_promising(text)
            }
            if recurring:
                leftovers = [
                    rest for old in leftovers for rest in self._cut(old, size, recurring, table)
                ]
        # Where two strings overlap, the first takes the place, and the other may no longer recur.
        return [found for found in table.values() if self._recurs(found.text, found.count)]

    def _cut(
        self, leftover: _Leftover, size: int, recurring: set[str], table: dict[str, Candidate]
    ) -> Iterator[_Leftover]:
        """Move the recurring strings to the table, and yield what is left around them."""
        text, done = leftover.text, 0
        for i in range(len(text) - size + 1):
            if i >= done and text[i : i + size] in recurring:
                gather(table, leftover.part(i, i + size).candidate())
                if self._is_promising(text[done:i]):
                    yield leftover.part(done, i)
                done = i + size
        if not done:
            yield leftover
        elif self._is_promising(text[done:]):
            yield leftover.part(done, len(text))

    def _recurs(self, text: str, count: int) -> bool:
        return count >= self.min_count or text in self.known

    def _is_promising(self, text: str) -> bool:
        return len(text) > 1 and not self.characters.isdisjoint(text)
