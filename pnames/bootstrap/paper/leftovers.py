"""The runs of Chinese characters that are left of a segment file once its common words are gone.

Every iteration reads all the segments, so the runs of each file are found once and stored.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from ahocorasick_rs import AhoCorasick, MatchKind
from numpy.typing import NDArray

from pnames.bootstrap.workspace import damaged
from pnames.bootstrap.workspace.segments import read_excerpts
from pnames.tagger.training.alphabet import Ints
from pnames.text.script import HAN, folding

CODE_POINTS = 0x110000
SEPARATOR = ord("\n")

Codes = NDArray[np.uint32]
Marks = NDArray[np.bool_]


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def mask_of(characters: Collection[str]) -> Marks:
    """For each code point, whether it is one of the characters."""
    mask = np.zeros(CODE_POINTS, bool)
    mask[list(map(ord, characters))] = True
    return mask


def slices(text: str, starts: Ints, ends: Ints) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


class Dictionary:
    """Finds strings by longest forward match. It can be sent to a worker."""

    def __init__(self, strings: Sequence[str]) -> None:
        self.strings = strings

    def __reduce__(self) -> tuple[type["Dictionary"], tuple[Sequence[str]]]:
        return Dictionary, (self.strings,)

    def find(self, text: str) -> Ints:
        """Three rows: the number, start and end of each match."""
        found = self._automaton.find_matches_as_indexes(text)
        return np.fromiter(chain.from_iterable(found), np.int32, 3 * len(found)).reshape(-1, 3).T

    @cached_property
    def _automaton(self) -> AhoCorasick:
        return AhoCorasick(self.strings, matchkind=MatchKind.LeftmostLongest)


class SegmentText:
    """A segment file as one string, with a separator at each end and between its records."""

    def __init__(self, path: Path) -> None:
        self.excerpts = read_excerpts(path)
        self.written = "\n".join(["", *(excerpt.text for excerpt in self.excerpts), ""])
        # Folded, and with a separator for all that is not Chinese.
        self.codes: Codes = _chinese().take(codes_of(self.written))
        self.folded = self.codes.tobytes().decode("utf-32-le")

    def records_at(self, places: Ints) -> Ints:
        ends = np.cumsum([len(excerpt.text) + 1 for excerpt in self.excerpts])
        return ends.searchsorted(places)


def find_leftovers(words: Dictionary, text: SegmentText) -> Ints:
    """Four rows: each run's start, its end, and the numbers of the words to its left and right.

    Where the Chinese ends, the number is -1. A run of one character is left out.
    """
    numbers, starts, ends = words.find(text.folded)
    before, after = np.full((2, len(text.codes)), -1, np.int32)
    before[ends], after[starts] = numbers, numbers
    in_word = np.cumsum((after >= 0).astype(np.int8) - (before >= 0), dtype=np.int8)
    edges = np.flatnonzero(np.diff((in_word == 0) & (text.codes != SEPARATOR))) + 1
    runs = edges.reshape(-1, 2)
    starts, ends = runs[runs[:, 1] - runs[:, 0] > 1].T
    return np.array([starts, ends, before[starts], after[ends]], "<i4")


def leftovers_file(segments: Path) -> Path:
    return segments.with_name(segments.stem.replace("segments", "leftovers") + ".npy")


def read_leftovers(segments: Path) -> Ints:
    try:
        leftovers: Ints = np.load(leftovers_file(segments))
    except (ValueError, EOFError, FileNotFoundError) as error:
        raise damaged(leftovers_file(segments), error) from None
    return leftovers


@cache
def _chinese() -> Codes:
    every = np.arange(CODE_POINTS, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    chinese = codes_of("".join(re.findall(f"[{HAN}]+", every)))
    table = np.full(CODE_POINTS, SEPARATOR, "<u4")
    table[chinese] = chinese
    table[list(folding())] = table[list(folding().values())]
    return table
