"""query: ask every unused pair of characters, and answer them all in one pass over the corpus."""

from collections.abc import Sequence
from functools import partial

import msgspec
import numpy as np
from numpy.typing import NDArray

from pnames.bootstrap.corpus import Corpus
from pnames.bootstrap.method import Cut
from pnames.bootstrap.paper.leftovers import CODE_POINTS, Marks, codes_of
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS
from pnames.bootstrap.workspace.records import Character
from pnames.bootstrap.workspace.segments import Found, SegmentStore
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.errors import TryLater
from pnames.sources.corpus import CorpusFile
from pnames.sources.records import Batch, Id
from pnames.text.matching import Matcher
from pnames.text.script import fold, folding
from pnames.text.segments import phrases, segments


class Query(msgspec.Struct):
    """One line of `queries.jsonl`."""

    pair: str
    results: int


def query(step: Step[PaperSettings], corpus: Corpus, store: SegmentStore) -> list[CorpusFile]:
    """Store the answers' segments, and return the new files that have been dealt with."""
    known = step.read_items(CHARACTERS, Character)
    characters = "".join(item.character for item in known)
    # Characters are only ever appended, and each iteration asks all the pairs that are left.
    asked = sum(item.iteration < step.iteration - 1 for item in known)
    pairs = PairQueries(len(characters), asked, step.settings.results_per_query)
    is_first = step.iteration == 1
    if pairs.room.any() and not corpus.files and not is_first:
        raise TryLater("the corpus has no files now, and its silence would use up the queries")
    # Used pairs would never reach a file that came later, so such a file is read in full.
    new = corpus.new if is_first else corpus.share(step.settings.corpus_mb_per_iteration)
    in_full = set() if is_first else set(new)
    index = Index(characters)
    files = corpus.files if pairs.room.any() else new
    for file, (ids, texts, holds) in corpus.map(step, index, files):
        wanted = pairs.answer(holds)
        if file in in_full:
            wanted = holds
        rows = np.flatnonzero(wanted.any(axis=1)).tolist()
        kept = [index.segments(texts[row], wanted[row]) for row in rows]
        store.add(file.source, Found.of((ids[row] for row in rows), kept))
    queries = [Query(characters[i] + characters[j], n) for i, j, n in pairs.results()]
    step.row.queries = len(queries)
    if queries:
        step.write_items(f"{step.folder}/queries.jsonl", queries)
    if step.allow:  # pairs of characters may miss an allowed name
        files = corpus.files if "allow" in step.row.changed else new
        for file, found in corpus.map(step, partial(_with_allowed, Matcher(step.allow)), files):
            store.add(file.source, found)
    return new


def cut(step: Step[PaperSettings]) -> Cut:
    return partial(_holding, Matcher(step.allow) if step.allow else None)


def _holding(allow: Matcher | None, text: str, characters: set[str]) -> list[str]:
    """The paper keeps the segments of a page that hold a character of its query."""
    kept = [piece for piece in segments(text) if not characters.isdisjoint(fold(piece))]
    return kept + _allowed(allow, phrases(text)) if allow else kept


def _with_allowed(allow: Matcher, batch: Batch) -> Found:
    return Found.of(batch.ids, [_allowed(allow, phrases(text)) for text in batch.texts])


def _allowed(allow: Matcher, pieces: list[str]) -> list[str]:
    return [piece for piece in pieces if any(word in allow for word in allow.split(fold(piece)))]


class PairQueries:
    """The unused pairs of characters, by rank, and how many more results each may have."""

    def __init__(self, size: int, asked: int, cap: int) -> None:
        self._asked, self._cap = asked, cap
        # Row j is the pairs of the character of rank `asked + j` with those before it.
        self.room = np.tri(size - asked, size, asked - 1, dtype=np.int64) * cap

    def answer(self, holds: Marks) -> Marks:
        """Given the characters that each record holds, those of the queries that it answers."""
        wanted = np.zeros_like(holds)
        for later, room in enumerate(self.room, self._asked):
            rows, columns = np.flatnonzero(holds[:, later]), np.flatnonzero(room)
            hits = holds[np.ix_(rows, columns)]
            hits &= hits.cumsum(axis=0) <= room[columns]
            room[columns] -= hits.sum(axis=0)
            wanted[np.ix_(rows, columns)] |= hits
            wanted[rows, later] |= hits.any(axis=1)
        return wanted

    def results(self) -> list[tuple[int, int, int]]:
        """Each pair's ranks and its number of results, in order of rank."""
        return sorted(
            (earlier, later, self._cap - left)
            for later, room in enumerate(self.room.tolist(), self._asked)
            for earlier, left in enumerate(room[:later])
        )


class Index:
    """Finds which of the characters each record holds, in either script."""

    def __init__(self, characters: str) -> None:
        self._size = len(characters)
        # Each code point's rank; one past the last for all the others.
        self._ranks = np.full(CODE_POINTS, self._size, np.uint16)
        self._ranks[list(map(ord, characters))] = np.arange(self._size)
        self._ranks[list(folding())] = self._ranks[list(folding().values())]

    def __call__(self, batch: Batch) -> tuple[Sequence[Id], list[str], Marks]:
        holds = np.zeros((len(batch.texts), self._size + 1), bool)
        rows = np.repeat(np.arange(len(batch.texts)), list(map(len, batch.texts)))
        holds[rows, self._ranks_of("".join(batch.texts))] = True
        return batch.ids, batch.texts, holds[:, :-1]

    def segments(self, text: str, wanted: Marks) -> list[str]:
        """The record's segments that hold a wanted character."""
        pieces = segments(text)
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        marks = np.append(wanted, False)[self._ranks_of("".join(pieces))]
        kept = np.logical_or.reduceat(marks, starts).tolist()
        return [piece for piece, is_kept in zip(pieces, kept, strict=True) if is_kept]

    def _ranks_of(self, text: str) -> NDArray[np.uint16]:
        return self._ranks.take(codes_of(text))
