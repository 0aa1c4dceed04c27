"""Chooses the text that the census reads: passages with rare names first, and some of the rest."""

import heapq
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pnames.bootstrap.learned.candidates import LIKELY
from pnames.bootstrap.workspace.segments import read_excerpts
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.load import load_learned

_PASSAGE = 600  # characters, about
_PLAIN = 0.15  # what a passage without names is worth, against 1 for a name met nowhere else


class Passage(NamedTuple):
    luck: float  # the higher, the sooner it is chosen
    text: str


class Sampler:
    """Cuts one segment file into passages. Their luck depends on their text, not their order."""

    def __init__(self, model: Path, common: Mapping[str, int]) -> None:
        """`common` has the count of each spelling that was met more than once."""
        self._model, self._common = model, common

    @cached_property
    def _tagger(self) -> LearnedTagger:
        return load_learned(self._model, LIKELY)

    def __call__(self, path: Path) -> list[Passage]:
        found = []
        for text in _passages(path):
            worth = sum(1 / self._common.get(span.text, 1) for span in self._tagger.tag(text))
            found.append(Passage((_PLAIN + worth) / (1 + zlib.crc32(text.encode())), text))
        return found


def choose(passages: Iterable[Passage], characters: int) -> list[str]:
    """The luckiest passages that fit in so many characters, in their order."""
    kept: list[tuple[float, int, str]] = []
    size = 0
    for number, (luck, text) in enumerate(passages):
        heapq.heappush(kept, (luck, number, text))
        size += len(text)
        while size > characters:
            size -= len(heapq.heappop(kept)[2])
    return [text for _, _, text in sorted(kept, key=lambda item: item[1])]


def _passages(path: Path) -> Iterator[str]:
    lines, size = [], 0
    for excerpt in read_excerpts(path):
        for segment in excerpt.segments:
            lines.append(segment)
            if (size := size + len(segment)) >= _PASSAGE:
                yield "\n".join(lines)
                lines, size = [], 0
    if lines:
        yield "\n".join(lines)
