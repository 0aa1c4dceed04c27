"""What finished iterations asked and fetched, so that nothing is asked or fetched again."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec

from pnames.bootstrap.workspace import read_items
from pnames.sources.web.settings import Source

QUERIES, PAGES = "web-queries.jsonl", "pages.jsonl"

T = TypeVar("T")


class QueryRecord(msgspec.Struct, gc=False):
    """One line of an iteration's `web-queries.jsonl`."""

    query: str
    engine: str
    results: int


def engine_key(source: Source) -> str:
    """An engine that has moved to another port, scheme or path is the same engine."""
    return f"{source.name} {urlsplit(source.url).hostname}"


def read_asked(root: Path, source: Source) -> list[QueryRecord]:
    engine = engine_key(source)
    return [row for row in read_all(root, QUERIES, QueryRecord) if row.engine == engine]


def read_all(root: Path, name: str, shape: type[T]) -> Iterator[T]:
    """The lines of each iteration's file of this name, oldest first."""
    for number in sorted((path.parent.name for path in root.glob(f"iterations/*/{name}")), key=int):
        yield from read_items(root, f"iterations/{number}/{name}", shape)
