"""The text and the labels that the model learns from. The labels are stored without their text."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from pnames.sources.lines import read_jsonl, read_lines
from pnames.tagger.labelled import Label, Labelled, read_labelled
from pnames.tagger.training.examples import fold_of
from pnames.text.damage import clean_name
from recipes.model.written import read_written

DATA = Path(__file__).parents[2]
_BLOCK = 250_000  # characters, about: a series of subtitles, or a few books


class Document(NamedTuple):
    id: str
    genre: str
    block: int  # consecutive documents share one, and with it a fold
    text: str

    @property
    def fold(self) -> int:
        return fold_of(self.block)

    @property
    def is_fiction(self) -> bool:
        return self.genre.startswith(("books", "subtitles"))


class Placed(NamedTuple):
    """A labelled stretch, with its document and its offset there."""

    record: Labelled
    document: Document
    offset: int


class Material(NamedTuple):
    documents: list[Document]
    labelled: list[Placed]


class _Row(msgspec.Struct):
    id: str
    text: str


def read_material(shared: Path) -> Material:
    documents = list(read_documents(shared))
    by_id = {document.id: document for document in documents}
    labelled = read_labels(DATA / "labels/sentences", by_id)
    alone = [*read_written(DATA / "written"), *read_labelled(shared / "gold/train.jsonl")]
    labelled += [Placed(r, Document("", r.source, n, r.text), 0) for n, r in enumerate(alone)]
    random.Random(0).shuffle(labelled)
    return Material(documents, labelled)


def read_documents(shared: Path) -> Iterator[Document]:
    block = 0
    for path in sorted([*shared.glob("corpus/*.jsonl.*"), *shared.glob("wide/*.jsonl.*")]):
        size = _BLOCK
        for _, row in read_jsonl(path, _Row):
            if size >= _BLOCK:
                block, size = block + 1, 0
            size += len(row.text)
            yield Document(row.id, path.name.partition(".")[0], block, row.text)


def works_of(documents: Sequence[Document]) -> list[list[Document]]:
    """The documents that a user might adapt to together: a block of books, or a whole genre."""
    works = defaultdict(list)
    for document in documents:
        works[document.genre, document.block if document.is_fiction else 0].append(document)
    return list(works.values())


def read_labels(folder: Path, documents: dict[str, Document]) -> list[Placed]:
    """A line has a document's id, a start, an end, and `start:end:type` for each name in there."""
    found = []
    for path in sorted(folder.glob("*.tsv*")):
        for _, line in read_lines(path):
            key, start, end, marks = line.split("\t")
            document = documents[key]
            record = Labelled(document.text[int(start) : int(end)], [], [], key, document.genre)
            for first, last, kind in (mark.split(":") for mark in marks.split()):
                place = int(first), int(last)
                # The tagger repairs damage before it reads, so a damaged name teaches nothing.
                if kind == "?" or clean_name(name := record.text[slice(*place)]) != name:
                    record.optional.append(place)
                else:
                    record.spans.append(Label(*place, kind, name))
            found.append(Placed(record, document, int(start)))
    return found
