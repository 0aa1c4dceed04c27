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
from pnames.text.script import has_chinese

WORDS = "words"  # a list with no other form, or a segmenter's dictionary

_FIRST_CELL = re.compile(r'\s*(?:"([^"]*)"|([^,;\t，；#]*))')
# Up to the columns of jieba's `word [freq] [tag]` or HanLP's `word tag freq`. An initial stays.
_NAME = re.compile(r".*[^\s\x00-\x7f]\S*(?: [A-Z]\b\.?)*")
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
    if format_by_name(name) in SHEETS:
        words = _distinct(_in_tables(read_tables(path, ["name"]), with_forms=True))
    else:
        words = names_in(read_text(path), name, with_forms=True)
    # Two or three characters of GBK can happen to be Greek or Hebrew in UTF-8.
    if words and re.fullmatch("[\x80-\u07ff]+", "".join(words)):
        raise InputError(f"{name}: no Chinese names; if it is GBK, save it as UTF-8")
    return words


def filled(text: str) -> list[str]:
    """The lines that are neither blank nor comments."""
    return [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]


def kind_of_list(text: str) -> str | None:
    """The name of an export's format, or `WORDS`; None if the list is empty."""
    if not (lines := filled(text)):
        return None
    if lines[0].startswith("{"):
        return "spacy" if '"pattern"' in lines[0] else "jsonl"
    if lines[0].startswith(("<?xml", "<martif", "<tbx")):
        return "tbx"
    if any(map(_NAME_COLUMN.search, lines[:HEADER_ROWS])):
        return "csv"
    return "synonyms" if all(map(_is_synonym_rule, lines)) else WORDS


def names_in(text: str, name: str, *, with_forms: bool) -> list[str]:
    """The distinct names of a list's text and, `with_forms`, their other spellings."""
    kind, lines = kind_of_list(text), filled(text)
    if kind in ("jsonl", "spacy"):
        return _distinct(_in_jsonl(text, name, with_forms))
    if kind == "tbx":
        return _distinct(_in_termbase(text, name, with_forms))
    if kind == "csv":
        from pnames.sources.formats.delimited import tables

        return _distinct(_in_tables(tables([text], name, ["name"]), with_forms))
    if kind == "synonyms":
        escaped = (word for line in lines for word in re.findall(_SYNONYM, line))
        return _distinct(re.sub(r"\\(.)", r"\1", word) for word in escaped if has_chinese()(word))
    cells = (cell[1] or cell[2] or "" for cell in map(_FIRST_CELL.match, lines) if cell)
    words = (
        word.strip() for cell in cells if not cell.startswith("#") for word in cell.split("、")
    )
    return _distinct(found[0] if (found := _NAME.match(word)) else word for word in words)


def _distinct(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, words))))


def _is_synonym_rule(line: str) -> bool:
    """As in `克林顿, 克林頓, Clinton`. A table has no space after its commas, or has numbers
    or types.
    """
    others = re.findall(_SYNONYM, line)[1:]
    is_latin = [not has_chinese()(word) for word in others]
    return (
        bool(others)
        and all(word[0] == " " and any(map(str.isalpha, word)) for word in others)
        and not any(re.fullmatch(" (PER|LOC|ORG|MISC|n[rstz]\\w?)", word) for word in others)
        and is_latin == sorted(is_latin)
    )


def _in_tables(tables: Iterable[Table], with_forms: bool) -> Iterator[str]:
    """The `name` and `forms` columns or, with no header, the first."""
    for table in tables:
        columns = [column_of(table.header, "name")]
        columns += [column_of(table.header, "forms")] if with_forms else []
        if not table.header:
            columns = [next(at for at, cell in enumerate(table.widest) if cell)]
        for _, _, row in table.rows:
            for at in columns:
                if at is not None and at < len(row) and not row[0].lstrip().startswith("#"):
                    yield from re.split("[|、]", unguarded(row[at].strip()))


def _in_jsonl(text: str, name: str, with_forms: bool) -> Iterator[str]:
    for number, line in filled_lines(text.encode(), 1):
        if not line.lstrip().startswith(b"#"):
            try:
                entry = msgspec.convert(loads(line, name, number), _Exported)
            except msgspec.ValidationError as error:
                raise InputError(f"{name}:{number}: {error}") from None
            if not (entry.name or entry.pattern):
                raise InputError(f'{name}:{number}: no "name" or "pattern" field')
            yield from (entry.name, *(entry.forms if with_forms else ()), entry.pattern)


def _in_termbase(text: str, name: str, with_forms: bool) -> Iterator[str]:
    """The terms that are not marked as in another language than Chinese."""
    from pnames.sources.formats.elements import attribute, events

    language = ""
    for tag, attributes, content in events([text.strip().encode()], name, "utf-8"):
        if tag in ("langSet", "langSec"):
            language = attribute(attributes or {}, "lang").lower()
        elif tag == "term" and attributes is None and language[:2] in ("zh", ""):
            yield content
            language = language if with_forms else "done"
