"""The line and column in its file at which a record's character stands."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pnames.errors import InputError
from pnames.sources.editing.document import ARCHIVES, EditableFile
from pnames.sources.editing.tracing import Offset, Stretch, trace
from pnames.sources.files import name_of
from pnames.sources.formats import ReadOptions


class Position(NamedTuple):
    """Both count from 1. A column counts code points."""

    line: int
    column: int


def find_positions(
    paths: Iterable[Path],
    options: ReadOptions,
    sources: Sequence[str],
    texts: Sequence[str],
    offsets: Iterable[Offset],
) -> dict[Offset, Position]:
    """`sources` and `texts` hold the file's name and the text of every record read from `paths`.

    What is in a pipe or in a file that is not text, such as an EPUB, has no position.
    """
    offsets, found = sorted(set(offsets)), {}
    for path, records in files_of(paths, sources):
        own = offsets[
            bisect_left(offsets, (records.start,)) : bisect_left(offsets, (records.stop,))
        ]
        if own:
            with suppress(InputError):
                document = EditableFile(path, options, archives=False)
                within = ((record - records.start, offset) for record, offset in own)
                traced = trace(document, texts[records], within)
                for (record, offset), position in positions_of(document, traced).items():
                    found[record + records.start, offset] = position
    return found


def files_of(paths: Iterable[Path], sources: Sequence[str]) -> Iterator[tuple[Path, slice]]:
    """Each file that gave records, and which they are."""
    named, start = {name_of(path): path for path in paths}, 0
    for source, own in groupby(sources):
        yield named[source], slice(start, start := start + len(list(own)))


def positions_of(
    document: EditableFile, traced: Mapping[Offset, Stretch]
) -> dict[Offset, Position]:
    if document.format in ARCHIVES:
        return {}
    source = document.parts[0].text
    line_end = "\n" if "\n" in source else "\r"
    found, line, at, line_start = {}, 1, 0, int(source.startswith("\ufeff"))
    for offset, (_, start, _) in sorted(traced.items(), key=lambda pair: pair[1]):
        if count := source.count(line_end, at, start):
            line, line_start = line + count, source.rfind(line_end, at, start) + 1
        found[offset], at = Position(line, start - line_start + 1), start
    return found
