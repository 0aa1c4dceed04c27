"""Lists of names, as people type them and as `pnames export` writes them."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from pnames.errors import InputError
from pnames.sources.files import PathLike, name_of
from pnames.sources.formats import SHEETS, format_by_name
from pnames.sources.formats.fields import column_of
from pnames.sources.formats.jsonl import filled_lines, loads
from pnames.sources.formats.table import HEADER_ROWS, Table
from pnames.sources.lines import read_tables, read_text
from pnames.text.formulas import unguarded

_FIRST_CELL = re.compile(r'\s*(?:"([^"]*)"|([^,;\t，；#]*))')
# jieba's `word [freq] [tag]`, HanLP's `word tag freq`, or an original. An initial stays.
_COLUMNS = re.compile(r"(?<!\s)\s++(?![A-Z]\b)[\x00-\x7f]++\Z")
_NAME_COLUMN = re.compile(r'(?:^|[,;\t|])[ "]*name[ "]*(?:[,;\t|]|$)', re.IGNORECASE)
_SYNONYM = r"(?:[^\\,]|\\.)++"


class _Exported(msgspec.Struct):
    """A line of the `jsonl` or the `spacy` format."""

    name: str = ""
    forms: dict[str, int] | list[str] = []
    pattern: str = ""


def read_word_list(path: PathLike) -> list[str]:
    """The distinct names in a list, in order."""
    name = name_of(path)
    is_workbook = format_by_name(name) in SHEETS
    found = (
        _in_tables(read_tables(path, ["name"])) if is_workbook else _in_text(read_text(path), name)
    )
    words = list(dict.fromkeys(filter(None, map(str.strip, found))))
    # Two or three characters of GBK can happen to be Greek or Hebrew in UTF-8.
    if words and re.fullmatch("[\x80-\u07ff]+", "".join(words)):
        raise InputError(f"{name}: no Chinese names; if it is GBK, save it as UTF-8")
    return words


def _in_text(text: str, name: str) -> Iterable[str]:
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]
    if not lines:
        return []
    if lines[0].startswith("{"):
        return _in_jsonl(text, name)
    if lines[0].startswith(("<?xml", "<martif", "<tbx")):
        return _in_termbase(text, name)
    if any(map(_NAME_COLUMN.search, lines[:HEADER_ROWS])):
        from pnames.sources.formats.delimited import tables

        return _in_tables(tables([text], name, ["name"]))
    if all(map(_is_synonym_rule, lines)):
        return (
            re.sub(r"\\(.)", r"\1", word) for line in lines for word in re.findall(_SYNONYM, line)
        )
    cells = (cell[1] or cell[2] or "" for cell in map(_FIRST_CELL.match, lines) if cell)
    words = (
        word.strip() for cell in cells if not cell.startswith("#") for word in cell.split("、")
    )
    return (word if word.isascii() else _COLUMNS.sub("", word) for word in words)


def _is_synonym_rule(line: str) -> bool:
    """As in `克林顿, 克林頓`. A table has no space after its commas, or not only Chinese."""
    others = re.findall(_SYNONYM, line)[1:]
    return bool(others) and all(word[0] == " " and not word.isascii() for word in others)


def _in_tables(tables: Iterable[Table]) -> Iterator[str]:
    """The `name` and `forms` columns or, with no header, the first."""
    for table in tables:
        columns = [column_of(table.header, "name"), column_of(table.header, "forms")]
        if not table.header:
            columns = [next(at for at, cell in enumerate(table.widest) if cell)]
        for _, _, row in table.rows:
            for at in columns:
                if at is not None and at < len(row) and not row[0].lstrip().startswith("#"):
                    yield from re.split("[|、]", unguarded(row[at].strip()))


def _in_jsonl(text: str, name: str) -> Iterator[str]:
    for number, line in filled_lines(text.encode(), 1):
        if not line.lstrip().startswith(b"#"):
            try:
                entry = msgspec.convert(loads(line, name, number), _Exported)
            except msgspec.ValidationError as error:
                raise InputError(f"{name}:{number}: {error}") from None
            if not (entry.name or entry.pattern):
                raise InputError(f'{name}:{number}: no "name" or "pattern" field')
            yield from (entry.name, *entry.forms, entry.pattern)


def _in_termbase(text: str, name: str) -> Iterator[str]:
    """The terms that are not marked as in another language than Chinese."""
    from pnames.sources.formats.elements import attribute, events

    language = ""
    for tag, attributes, content in events([text.strip().encode()], name, "utf-8"):
        if tag in ("langSet", "langSec"):
            language = attribute(attributes or {}, "lang").lower()
        elif tag == "term" and attributes is None and language[:2] in ("zh", ""):
            yield content
