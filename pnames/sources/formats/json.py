"""JSON: a list of records as in JSONL, or the strings of any other shape, each by its path."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any

from pnames.sources.decoding import whole
from pnames.sources.formats import ReadOptions, jsonl
from pnames.sources.formats.fields import lacking, no_field
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.jsonl import ABSENT, id_of, kept_in, loads, lookup, original_in
from pnames.sources.limits import RECORD_LIMIT, too_large
from pnames.sources.records import Kept, Notice, Parse, Record, Where

# Within one JSON value, no object follows another without a comma.
_OBJECTS_BY_LINE = re.compile(rb"\s*+\{[^\n]*\}[ \t\r]*+\n\s*+(?:\xef\xbb\xbf)?\{")
_PATHS_LIMIT = RECORD_LIMIT * 4  # each path repeats the keys above it


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    chunks = iter(chunks)
    head = bytearray()
    for chunk in chunks:  # until the second line has begun
        head += chunk
        if len(head) > RECORD_LIMIT or b"\n" in head[-len(chunk) - 1 :].rstrip():
            break
    chunks = chain([bytes(head)], chunks)
    if not head.strip() or _OBJECTS_BY_LINE.match(head):  # many .json files are JSONL
        yield from jsonl.read(chunks, name, options)
        return
    notices: list[Notice] = []
    value = loads(whole(chunks, name), name, 1, notices)
    yield from ready(_records(value, name, options, notices), notices)


def _records(
    value: Any, name: str, options: ReadOptions, notices: list[Notice]
) -> Iterator[Record]:
    fields, is_list = options.fields, isinstance(value, list)
    items = value if is_list else [value]
    met: set[str] = set()
    source, keep = options.source_field, options.keep
    originals = _originals(value, name, source) if source else {}
    room = [_PATHS_LIMIT]
    for number, item in enumerate(items, 1):
        if isinstance(item, dict) and (is_list or options.field or not _is_map(item)):
            if len(fields) == 1 and isinstance(text := item.get(fields[0]), str):  # the usual case
                met.add(fields[0])
                original = source and original_in(item, source)
                yield Record(id_of(item, number), text, None, original, kept_in(item, keep))
                continue
            texts = {field: text for field in fields if (text := lookup(item, field)) is not ABSENT}
            if texts and all(text is None or isinstance(text, str) for text in texts.values()):
                met.update(texts)
                original, kept = original_in(item, source), kept_in(item, keep)
                for field, text in texts.items():
                    where: Where | None = {"field": field} if len(fields) > 1 else None
                    yield Record(id_of(item, number), text or "", where, original, kept)
                continue
        strings = _limited(_strings(item, f"[{number - 1}]" if is_list else ""), name, room)
        around = _kept_around(item, keep) if keep else repeat(None)
        for (path, text), kept in zip(strings, around, strict=False):
            chosen = [field for field in fields if options.field and _is_on(path, field)]
            met.update(chosen)
            if chosen or not (options.field or (source and _is_on(path, source))):
                original = _original(path, chosen, originals) if source else None
                yield Record(path, text, None, original, kept)
    if options.field and items:
        if not met:
            raise no_field(name, fields, items[0] if isinstance(items[0], dict) else [])
        notices += [lacking(name, field) for field in fields if field not in met]


def _limited(
    strings: Iterable[tuple[str, str]], name: str, room: list[int]
) -> Iterator[tuple[str, str]]:
    for path, text in strings:
        room[0] -= len(path)
        if room[0] < 0:
            raise too_large(name, "the length of the keys' paths", _PATHS_LIMIT)
        yield path, text


def _originals(value: Any, name: str, source: str) -> dict[str, str]:
    """The strings on the source's path, each by the rest of its path."""
    strings = _limited(_strings(value, ""), name, [_PATHS_LIMIT])
    found = {_without(path, source): text for path, text in strings if _is_on(path, source)}
    if value and not found:
        first = value[0] if isinstance(value, list) else value
        raise no_field(name, [source], first if isinstance(first, dict) else [], "--source-field")
    return found


def _original(path: str, fields: list[str], originals: dict[str, str]) -> str | None:
    """That of `intro.zh` is `intro.en`, and that of `zh.intro` is `en.intro`."""
    keys = fields or reversed(_dotted(path).strip(".").split("."))
    return next(filter(None, (originals.get(_without(path, key)) for key in keys)), None)


def _is_map(value: dict[str, Any]) -> bool:
    """Whether a `text` key would be only one of a program's messages."""
    others = {key: inner for key, inner in value.items() if key.strip().casefold() != "text"}
    return "id" not in value and not all(text.isascii() for _, text in _strings(others, ""))


def _strings(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """In order, with paths as jq and JavaScript write them: `quest.lines[0]`."""
    stack: list[Iterator[tuple[str, Any]]] = [iter([(path, value)])]
    while stack:
        for path, value in stack[-1]:
            if isinstance(value, str):
                yield path, value
            elif isinstance(value, dict | list):
                stack.append(_children(value, path))
                break
        else:
            stack.pop()


def _kept_around(value: Any, keep: tuple[str, ...]) -> Iterator[Kept]:
    """For each of `_strings`, every kept field from the nearest object around it that has one."""
    stack: list[tuple[Any, Kept]] = [(value, {})]
    while stack:
        value, kept = stack.pop()
        if isinstance(value, dict):
            kept, value = kept | (kept_in(value, keep) or {}), list(value.values())
        if isinstance(value, list):
            stack += [(inner, kept) for inner in reversed(value)]
        elif isinstance(value, str):
            yield kept


def _children(value: dict[str, Any] | list[Any], path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        return ((f"{path}[{at}]", inner) for at, inner in enumerate(value))
    return ((f"{path}.{key}" if path else key, inner) for key, inner in value.items())


def _is_on(path: str, field: str) -> bool:
    """`zh` is on the paths `zh.intro`, `intro.zh` and `zh[0]`."""
    return f".{field}.".casefold() in _dotted(path)


def _without(path: str, field: str) -> str:
    return _dotted(path).replace(f".{field}.".casefold(), ".", 1)


def _dotted(path: str) -> str:
    return f".{path}.".casefold().replace("[", ".[")
