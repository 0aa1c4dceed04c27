"""Gathering rows and pages into shards, for the formats that cannot be cut at any line end."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from pnames.errors import InputError
from pnames.sources.decoding import decode, whole
from pnames.sources.limits import BLOCK
from pnames.sources.records import Batch, Notice, Parse, Record

T = TypeVar("T")
_ParseText = Callable[[str, str], Iterable[Record]]  # takes the text and the file's name


def groups(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Lists of about a block each. What comes before an `InputError` is yielded before it."""
    group: list[T] = []
    total = 0
    try:
        for item in items:
            group.append(item)
            # The constant bounds a group of empty items.
            if (total := total + size(item) + 32) >= BLOCK:
                yield group
                group, total = [], 0
    except InputError:
        yield group
        raise
    yield group


def ready(records: Iterable[Record], notices: list[Notice] | None = None) -> Iterator[Parse]:
    """Shards of records that need no more work. They take the notices that arise meanwhile."""
    notices = [] if notices is None else notices
    for group in groups(records, lambda record: 3 * len(record.text)):
        yield partial(Batch.of, group, notices.copy())
        notices.clear()


def document(parse: _ParseText, chunks: Iterable[bytes], name: str) -> Parse:
    """One shard for a whole file."""
    return partial(_parse_document, parse, whole(chunks, name), name)


def _parse_document(parse: _ParseText, data: bytes, name: str) -> Batch:
    notices: list[Notice] = []
    return Batch.of(parse(decode(data, name, 1, notices), name), notices)
