"""Users' small side files: word lists, glossaries, labelled examples.

They are decoded and decompressed like any other input, and `-` is standard input. Damage is
an error here, since it would change what the user decided.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

import msgspec

from pnames.errors import InputError
from pnames.sources.decoding import decode, line_blocks, utf8_chunks, whole
from pnames.sources.files import PathLike, name_of, open_bytes
from pnames.sources.formats import SHEETS, format_by_name
from pnames.sources.formats.jsonl import filled_lines, loads

if TYPE_CHECKING:
    from pnames.sources.formats.table import Table

T = TypeVar("T")


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """A whole file, with LF for every line end."""
    name = name_of(path)
    with open_bytes(path, name) as stream:
        return decode(whole(utf8_chunks(stream, name, encoding), name), name).replace("\r\n", "\n")


def _numbered(path: PathLike, encoding: str | None) -> Iterator[tuple[int, bytes]]:
    name = name_of(path)
    with open_bytes(path, name) as stream:
        for line, block in line_blocks(utf8_chunks(stream, name, encoding), name):
            yield from filled_lines(block, line)


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered from 1, without their line ends."""
    name = name_of(path)
    for number, data in _numbered(path, encoding):
        if (line := decode(data, name, number).removesuffix("\r")).strip():
            yield number, line


def read_jsonl(
    path: PathLike, kind: type[T], encoding: str | None = None
) -> Iterator[tuple[int, T]]:
    """Each line's number and its object, checked against a msgspec type."""
    name = name_of(path)
    decoder = msgspec.json.Decoder(kind)
    for number, data in _numbered(path, encoding):
        try:
            value = decoder.decode(data)
        except (ValueError, RecursionError):
            try:
                value = msgspec.convert(loads(data, name, number), kind)
            except msgspec.ValidationError as error:
                raise InputError(f"{name}:{number}: {error}") from None
        yield number, value


def read_tables(path: PathLike, names: Sequence[str]) -> Iterator["Table"]:
    """The table of a CSV or TSV file, or the sheets of a workbook. `names` mark the header."""
    name = name_of(path)
    if format_by_name(name) in SHEETS:
        from pnames.sources.formats import sheets

        with open_bytes(path, name) as stream:
            yield from sheets.tables(stream, name, names)
    else:
        from pnames.sources.formats import delimited

        yield from delimited.tables([read_text(path)], name, names, comments=True)
