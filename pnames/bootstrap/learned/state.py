"""What the learned method's steps hand on to each other."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import ADAPTATION, damaged, read_json
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.segments import FILE_SIZE, Excerpt, read_excerpts
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.adaptation.candidates import Candidates, Shards
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.adaptation.sample import Sample
from pnames.tagger.kernel import layout

T = TypeVar("T")

CANDIDATES = "candidates.jsonl"
TEXT_COUNTS = "text-counts.npy"  # of each character id, and then of each bucket of pairs
OCCURRENCES = "occurrences.npy"  # the sample, from `extract` until `score` has used it
RANKING = "ranking.json"  # from `score` until `expand` has used it


class Counted(msgspec.Struct, gc=False):
    """One line of `candidates.jsonl`."""

    text: str  # folded
    occurrences: int  # as a name or not


class Ranking(msgspec.Struct):
    """The text's characters and cue words, best first."""

    characters: list[Character]
    cue_words: list[CueWord]


def map_excerpts(
    step: Step[LearnedSettings], function: Callable[[list[Excerpt]], T], label: str
) -> Iterator[T]:
    """Small files go together, so that a string recurs however its text arrived."""
    groups: list[list[Path]] = []
    size = FILE_SIZE
    for path in step.segment_files(everything=True):
        if size >= FILE_SIZE:
            groups.append([])
            size = 0
        groups[-1].append(path)
        size += path.stat().st_size
    return step.map(partial(_with_excerpts, function), groups, label)


def shards_of(step: Step[LearnedSettings], label: str) -> Shards:
    return lambda function: map_excerpts(step, partial(_with_texts, function), label)


def _with_excerpts(function: Callable[[list[Excerpt]], T], paths: list[Path]) -> T:
    return function([excerpt for path in paths for excerpt in read_excerpts(path)])


def _with_texts(function: Callable[[list[str]], T], excerpts: list[Excerpt]) -> T:
    return function([excerpt.text for excerpt in excerpts])


def read_adaptation(step: Step[LearnedSettings]) -> Adaptation:
    return read_json(step.root, ADAPTATION, Adaptation)


def write_reading(step: Step[LearnedSettings], candidates: Candidates, sample: Sample) -> None:
    step.write_items(CANDIDATES, map(Counted, candidates.strings, sample.counts.tolist()))
    text_counts = np.append(candidates.characters, candidates.pairs)
    for name, array in (TEXT_COUNTS, text_counts), (OCCURRENCES, sample.occurrences):
        np.save(buffer := io.BytesIO(), array)  # to a file, numpy would not say that a disk is full
        step.write(name, buffer.getvalue())


def read_candidates(step: Step[LearnedSettings]) -> tuple[Candidates, list[int]]:
    """With their counts."""
    rows, counts = step.read_items(CANDIDATES, Counted), _array(step, TEXT_COUNTS)
    found = Candidates(
        [row.text for row in rows], counts[: layout.CHAR_IDS], counts[layout.CHAR_IDS :]
    )
    return found, [row.occurrences for row in rows]


def read_reading(step: Step[LearnedSettings]) -> tuple[Candidates, Sample]:
    candidates, counts = read_candidates(step)
    return candidates, Sample(np.array(counts, np.int64), _array(step, OCCURRENCES))


def _array(step: Step[LearnedSettings], name: str) -> NDArray[Any]:
    try:
        found: NDArray[Any] = np.load(step.root / name, allow_pickle=False)
    except (ValueError, EOFError, FileNotFoundError) as error:
        raise damaged(step.root / name, error) from None
    return found
