"""What an export adds to an earlier one, and what it removes."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from pnames.bootstrap.workspace import encode_lines
from pnames.errors import InputError
from pnames.output.spans.tagged import one_line
from pnames.sources.formats import ReadOptions, delimited, jsonl
from pnames.sources.formats.elements import events
from pnames.sources.lines import read_text

# What follows the word in jieba's `word [freq] [tag]` and HanLP's `word tag freq ...`.
_COLUMNS = re.compile(r"[ \t]+(?:\d+|[a-z]+)(?=[ \t]|$)")
_HEADER = re.compile(r'(?:^|[,;\t])[ "]*name[ "]*(?:[,;\t]|$)', re.IGNORECASE | re.MULTILINE)


def changes_since(earlier: Path | None, data: bytes, format_: str) -> bytes:
    """A line for each addition, then for each removal: `+ 克林顿`, or an object for `jsonl`."""
    old = _read_earlier(earlier, format_) if earlier else {}
    new = _entries(data.decode("utf-8-sig"), format_, "the new export")
    changes = [("added", entry) for entry in new if entry not in old]
    changes += [("removed", entry) for entry in old if entry not in new]
    if format_ == "jsonl":
        return encode_lines({"change": change, "name": entry} for change, entry in changes)
    signs = {"added": "+", "removed": "-"}
    return "".join(f"{signs[change]} {one_line(entry)}\n" for change, entry in changes).encode()


def _read_earlier(path: Path, format_: str) -> dict[str, None]:
    text = read_text(path)
    if (found := _format_of(text)) is None:
        return {}
    if (found, format_) == ("synonyms", "csv"):
        raise InputError(f"{path}: no header with a name column; --since needs a csv export")
    if _READERS[found] is not _READERS[format_]:
        kind = "a list of words" if found == "ik" else f"a {found} export"
        raise InputError(f"{path}: this is {kind}; --since needs an earlier {format_} export")
    return _entries(text, format_, str(path))


def _entries(text: str, format_: str, name: str) -> dict[str, None]:
    """The names, words or rules of an export, as a set that keeps their order."""
    return dict.fromkeys(filter(None, map(str.strip, _READERS[format_](text, name))))


def _format_of(text: str) -> str | None:
    """By its first lines; `ik` for any list of words, and None if it has no entries."""
    head = "\n".join(_lines(text.lstrip()[:4000])[:10])
    if head.startswith("{"):
        return "spacy" if '"pattern"' in head.partition("\n")[0] else "jsonl"
    if head.startswith("<"):
        return "tbx"
    if _HEADER.search(head):
        return "csv"
    return "synonyms" if re.search(r"(?<!\\),", head) else "ik" if _lines(text) else None


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


def _words(text: str, name: str) -> Iterator[str]:
    return (_COLUMNS.split(" ".join(line.split()), maxsplit=1)[0] for line in _lines(text))


def _rules(text: str, name: str) -> Iterator[str]:
    """Sorted, since the order of a rule's words means nothing."""
    return (", ".join(sorted(map(str.strip, re.split(r"(?<!\\),", r)))) for r in _lines(text))


def _column(format_: str, field: str, text: str, name: str) -> Iterator[str]:
    read = delimited.read if format_ == "csv" else jsonl.read
    for parse in read([text.encode()], name, ReadOptions(None, field, format_)):
        if (batch := parse()).fault:
            raise InputError(str(batch.fault).replace("; choose one with --field", ""))
        yield from batch.texts


def _terms(text: str, name: str) -> Iterator[str]:
    """The first term of each entry."""
    previous = ""
    for tag, attributes, content in events([text.strip().encode()], name, "utf-8"):
        if tag == "termEntry":
            previous = tag
        elif tag == "term" and attributes is None and previous == "termEntry":
            previous = tag
            yield content


_READERS: dict[str, Callable[[str, str], Iterator[str]]] = {
    "jieba": _words,
    "hanlp": _words,
    "ik": _words,
    "synonyms": _rules,
    "jsonl": partial(_column, "jsonl", "name"),
    "spacy": partial(_column, "jsonl", "pattern"),
    "csv": partial(_column, "csv", "name"),
    "tbx": _terms,
}
