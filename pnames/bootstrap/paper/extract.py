"""extract: the strings that recur once the common words are gone."""

from collections import Counter
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from pnames.bootstrap.paper.boundaries import Boundaries, find_affixes
from pnames.bootstrap.paper.candidates import AFFIXES, CANDIDATES, Candidate, has_news
from pnames.bootstrap.paper.leftovers import (
    Dictionary,
    SegmentText,
    find_leftovers,
    leftovers_file,
    mask_of,
    read_leftovers,
    slices,
)
from pnames.bootstrap.paper.model import common_words
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.training.alphabet import Ints

LONGEST_LEFTOVER = 60  # characters; a longer one is no running text


def extract(step: Step[PaperSettings]) -> None:
    if not has_news(step):
        return
    settings, paths = step.settings, step.segment_files(everything=True)
    characters = frozenset(item.character for item in step.read_items(CHARACTERS, Character))
    count = partial(_count, Dictionary(common_words(step)), characters)
    counts: Counter[str] = Counter()
    for path, (texts, new) in zip(paths, step.map(count, paths, "extract"), strict=True):
        counts.update(texts.split())
        if new is not None:
            np.save(step.stage(leftovers_file(path).relative_to(step.root).as_posix()), new)
    affixes = find_affixes(counts, step.reference.words, characters)
    for cue in step.read_items(CUE_WORDS, CueWord):
        if not cue.iteration and len(cue.word) == 1 and cue.word not in characters:
            getattr(affixes, cue.side)[cue.word] = 1.0
    candidates = [
        Candidate(text, count)
        for text, count in Boundaries(counts, affixes, characters).settled().items()
        if count >= settings.min_count
        and 1 < len(text) <= settings.longest_name
        and not characters.isdisjoint(text)
    ]
    candidates.sort(key=lambda candidate: (-candidate.count, candidate.text))
    step.write_items(CANDIDATES, candidates)
    step.write(AFFIXES, msgspec.json.encode(affixes))
    step.row.candidates = len(candidates)


def _count(words: Dictionary, characters: frozenset[str], path: Path) -> tuple[str, Ints | None]:
    """A file's leftovers that hold one of the characters, and all of them if none are stored."""
    text = SegmentText(path)
    new = None if leftovers_file(path).exists() else find_leftovers(words, text)
    starts, ends = (read_leftovers(path) if new is None else new)[:2]
    held = np.cumsum(mask_of(characters).take(text.codes), dtype=np.int32)
    wanted = (held[ends - 1] > held[starts - 1]) & (ends - starts <= LONGEST_LEFTOVER)
    return " ".join(slices(text.folded, starts[wanted], ends[wanted])), new
