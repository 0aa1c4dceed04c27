"""JSONL: a record is an object's text, or one of its texts if several fields are chosen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from itertools import chain
from typing import Any

import msgspec

from pnames.errors import InputError
from pnames.sources.decoding import decode, line_blocks, line_ends
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.fields import column_of, lacking, no_field
from pnames.sources.records import Batch, Id, Kept, Notice, Parse, Record, Where
from pnames.text.script import has_chinese

ABSENT = object()


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    chunks = iter(chunks)
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if re.match(rb"\s*\[\s*\{", head):  # some .jsonl files are lists
        yield from import_module("pnames.sources.formats.json").read(chunks, name, options)
        return
    for line, block in line_blocks(chunks, name):
        yield partial(parse, block, name, line, options)


def loads(data: bytes, name: str, line: int, notices: list[Notice] | None = None) -> Any:
    """One JSON value, in the looser dialect that scripts write: NaN, raw tabs, lone surrogates."""
    try:
        return msgspec.json.decode(data)
    except (ValueError, RecursionError):
        import json
    try:
        # Joining files with `cat` leaves their byte-order marks at the starts of lines.
        value = json.loads(decode(data, name, line, notices).removeprefix("\ufeff"), strict=False)
        if re.search(rb"\\u[dD][89a-fA-F]", data):
            # UTF-8 cannot hold half an emoji. One mark for each half keeps the offsets.
            marked = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False))
            return json.loads(marked)
        return value
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        is_line = b"\n" not in data and not data.startswith(b"[")
        hint = "; JSONL has one whole object on each line" * is_line
        place = f"{name}:{line + error.lineno - 1}"
        raise InputError(f"{place}: not valid JSON ({cause}){hint}") from None
    except RecursionError:
        raise InputError(f"{name}:{line}: JSON is nested over the limit of 900 levels") from None
    except ValueError:
        raise InputError(f"{name}:{line}: a number is over the limit of 4300 digits") from None


def filled_lines(block: bytes, line: int) -> Iterator[tuple[int, bytes]]:
    """The numbered lines of a block, without the blank ones."""
    return (pair for pair in enumerate(block.split(b"\n"), line) if pair[1].strip())


@cache
def _decoder(fields: tuple[str, ...], source: str | None) -> "msgspec.json.Decoder[Any]":
    names = {f"text{n or ''}": field for n, field in enumerate(fields)}
    names |= {"original": source} if source else {}
    shape: list[Any] = [*((name, str) for name in names), ("id", Id, None)]
    return msgspec.json.Decoder(msgspec.defstruct("Row", shape, rename=names, gc=False))


def parse(block: bytes, name: str, line: int, options: ReadOptions) -> Batch:
    fields, source = options.fields, options.source_field
    try:
        rows = [] if options.keep else _decoder(fields, source).decode_lines(block)
    except (ValueError, RecursionError):
        rows = []
    # The counts also differ for blank lines, and for objects that share or span lines.
    if len(rows) != line_ends(block) + (not block.endswith(b"\n")):
        notices: list[Notice] = []
        return Batch.of(_records(block, name, line, options, notices), notices)
    ids = [row.id for row in rows]
    if None in ids:
        ids = [number if key is None else key for number, key in enumerate(ids, line)]
    originals = [row.original or None for row in rows for _ in fields] if source else None
    if len(fields) == 1:
        return Batch(ids, [row.text for row in rows], originals=originals)
    texts = [text for row in rows for text in msgspec.structs.astuple(row)[: len(fields)]]
    wheres: list[Where] = [{"field": field} for field in fields]
    ids = [key for key in ids for _ in fields]
    return Batch(ids, texts, wheres * len(rows), originals=originals)


def _records(
    block: bytes,
    name: str,
    line: int,
    options: ReadOptions,
    notices: list[Notice],
) -> Iterator[Record]:
    """The slow way, a line at a time, which takes odd lines and can say where a fault is."""
    fields, source = options.fields, options.source_field
    for number, data in filled_lines(block, line):
        value, place = loads(data, name, number, notices), f"{name}:{number}"
        if not isinstance(value, dict):
            raise InputError(f'{place}: expected an object such as {{"{fields[0]}": "…"}}')
        texts = {field: text for field in fields if (text := lookup(value, field)) is not ABSENT}
        if not texts:
            if number == 1 or has_chinese()(str(value)):
                raise no_field(place, fields, value)
            # It has no text to lose, as a picture's record has none.
            notices.append(Notice("note", place, "record(s) with no text, read as empty", 1))
            texts = dict.fromkeys(fields)
        if source and lookup(value, source) is ABSENT:
            notices.append(lacking(place, source))
        original, kept = original_in(value, source), kept_in(value, options.keep)
        for field in fields:
            if field not in texts:
                notices.append(lacking(place, field))
            elif isinstance(text := texts[field], str | None):
                where: Where | None = {"field": field} if len(fields) > 1 else None
                yield Record(id_of(value, number), text or "", where, original, kept)
            else:
                raise InputError(f'{place}: "{field}" is not a string; choose another with --field')


def id_of(value: dict[str, Any], number: int) -> Id:
    key: Id = value.get("id")
    if type(key) in (bool, list, dict):
        return msgspec.json.encode(key).decode()
    return number if key is None else key


def original_in(value: dict[str, Any], source: str | None) -> str | None:
    text = source and lookup(value, source)
    return text if text and isinstance(text, str) else None


def kept_in(value: dict[str, Any], keep: Sequence[str]) -> Kept | None:
    if not keep:
        return None
    return {field: found for field in keep if (found := lookup(value, field)) is not ABSENT}


def lookup(value: dict[str, Any], field: str) -> Any:
    """The value of a key in any letter case, or of a path such as `data.text`, or `ABSENT`."""
    if field in value:
        return value[field]
    if (at := column_of(keys := list(value), field)) is not None:
        return value[keys[at]]
    outer, _, inner = field.partition(".")
    return lookup(value[outer], inner) if inner and isinstance(value.get(outer), dict) else ABSENT
