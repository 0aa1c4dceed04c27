"""The user's earlier decisions. What the page saves replaces their files, so holds them whole."""

import io
import os
import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from pnames.lexicon.cast import title_of
from pnames.lexicon.glossary import Entry, Glossary, GlossaryTable
from pnames.lexicon.glossary_file import entry_of
from pnames.output.glossaries import encode_tables
from pnames.sources.files import name_of, open_bytes
from pnames.sources.formats import SHEETS, format_by_name
from pnames.sources.formats.archive import Archive
from pnames.sources.limits import WORKBOOK_LIMIT
from pnames.sources.lines import read_text
from pnames.sources.wordlists import WORDS, kind_of_list, names_in, read_word_list
from pnames.text.script import name_key

_COLUMNS = ("name", "variants", "different", "latin")  # those that the page writes
_SUFFIXES = {"tsv": ".tsv", "markdown": ".md"} | dict.fromkeys(SHEETS, ".xlsx")


class NameList(msgspec.Struct):
    names: dict[str, str] = {}  # by their keys
    lines: list[tuple[str, list[str]]] = []  # of a plain list, each with the keys of its names
    modified: float = 0  # a tick that was saved before this time gives way to the files


class SavedTable(msgspec.Struct):
    table: GlossaryTable
    entries: list[Entry | None]  # what each row says
    titles: dict[str, str]  # for the columns that it may need


class GlossaryFile(msgspec.Struct):
    name: str
    tables: list[SavedTable]
    workbook: dict[str, bytes] | None  # the members of an XLSX, in which the page changes cells
    modified: float


class Decisions(msgspec.Struct):
    subject: str  # a path; the browser keeps ticks by it, so they outlast a change of the text
    allow: NameList
    block: NameList
    glossary: GlossaryFile


def name_list(paths: Sequence[Path]) -> NameList:
    found = NameList(modified=_modified(paths))
    for path in paths:
        names = {name_key(name): name for name in read_word_list(path)}
        found.names = names | found.names
        is_text = path.is_file() and format_by_name(str(path)) not in SHEETS
        if is_text and kind_of_list(text := read_text(path)) in (WORDS, None):
            for line in text.removesuffix("\n").split("\n") if text else ():
                keys = map(name_key, names_in(line, str(path), with_forms=True))
                found.lines.append((line, [key for key in keys if key in names]))
    return found


def glossary_file(glossary: Glossary, path: Path | None) -> GlossaryFile:
    """It is saved in the format in which it came, but XLS and ODS as XLSX."""
    tables = glossary.tables or [
        GlossaryTable(list(_COLUMNS), [], {column: at for at, column in enumerate(_COLUMNS)})
    ]
    saved = [
        SavedTable(
            table,
            [entry_of(row, table) for row in table.rows],
            {column: title_of(column, table) for column in _COLUMNS},
        )
        for table in tables
    ]
    kind = format_by_name(str(path)) or ""
    stem = Path(name_of(path)).stem if path and path.is_file() else "glossary"
    workbook = _members(tables, path) if path and kind in SHEETS else None
    name = stem.removesuffix(suffix := _SUFFIXES.get(kind, ".csv")) + suffix
    return GlossaryFile(name, saved, workbook, _modified([path] if path else []))


def _members(tables: Sequence[GlossaryTable], path: Path) -> dict[str, bytes]:
    with open_bytes(path, name := name_of(path)) as stream:
        data = stream.read()
    if not (data.startswith(b"PK") and b"xl/workbook.xml" in data):
        data = encode_tables(tables, "xlsx", [], None)
    archive = Archive(io.BytesIO(data), name, "workbook", WORKBOOK_LIMIT)
    members = {member: b"".join(archive.chunks(member)) for member in sorted(archive.members)}
    # Excel calls a workbook damaged if this list of formulas names a cell that no longer has one.
    if members.pop("xl/calcChain.xml", None):
        for index in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
            members[index] = re.sub(rb"<[^<>]*calcChain\.xml[^<>]*/>", b"", members.get(index, b""))
    return members


def _modified(paths: Sequence[Path]) -> float:
    """In a browser's milliseconds."""
    return max((1000 * os.path.getmtime(path) for path in paths if path.is_file()), default=0)
