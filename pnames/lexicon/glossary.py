"""The user's decisions: approved spellings, and which others are the same name or another."""

import re
from collections.abc import Iterator

import msgspec

from pnames.errors import InputError
from pnames.sources.files import PathLike, name_of
from pnames.sources.formats.fields import column_of
from pnames.sources.lines import read_tables
from pnames.text.dots import parts
from pnames.text.formulas import unguarded

COLUMNS = ("name", "variants", "different", "latin")
LONGEST = 100  # characters in one spelling

_BETWEEN = re.compile(r"[|｜、,，;；/／\n]")


class Entry(msgspec.Struct, frozen=True):
    """A row of the CSV `name,variants,different,latin`. Within a cell, `|` parts the spellings."""

    name: str  # approved
    variants: tuple[str, ...] = ()  # the same name, spelled in ways that are not approved
    different: tuple[str, ...] = ()  # other names, however alike they sound
    latin: str | None = None


def read_glossary(path: PathLike) -> list[Entry]:
    """One entry for each approved name. Rows that contradict each other raise `InputError`."""
    file = name_of(path)
    entries: dict[str, Entry] = {}
    meant: dict[str, tuple[str, int]] = {}  # each spelling's approved name, and the line
    for line, row in _rows(path, file):
        entry = _entry(row, f"{file}:{line}")
        for text in (entry.name, *entry.variants):
            name, earlier = meant.setdefault(text, (entry.name, line))
            if name != entry.name:
                role = "an approved name" if name == text else f"a variant of {name}"
                raise InputError(f"{file}:{line}: {text} is already {role}, on line {earlier}")
        old = entries.get(entry.name, Entry(entry.name))
        entries[entry.name] = entry = Entry(
            entry.name,
            tuple(dict.fromkeys(old.variants + entry.variants)),
            tuple(dict.fromkeys(old.different + entry.different)),
            old.latin or entry.latin,
        )
        if both := {entry.name, *entry.variants}.intersection(entry.different):
            raise InputError(f"{file}:{line}: {min(both)} is both this name and a different one")
    return list(entries.values())


def _entry(row: dict[str, str], place: str) -> Entry:
    name, variants, different = (
        [text for piece in _BETWEEN.split(row.get(column, "")) if (text := piece.strip())]
        for column in COLUMNS[:3]
    )
    if len(name) != 1:
        raise InputError(f"{place}: the name column needs exactly one spelling, the approved one")
    for text in (*name, *variants, *different):
        if len(text) > LONGEST:
            raise InputError(f"{place}: a spelling is over the limit of {LONGEST} characters")
        if text.isascii() or not parts(text) or not "".join(text.split()).isprintable():
            raise InputError(f"{place}: {text!r} is no Chinese name; originals go under latin")
    variants = [text for text in variants if text != name[0]]
    return Entry(name[0], tuple(variants), tuple(different), row.get("latin") or None)


def _rows(path: PathLike, file: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header that are neither blank nor comments, each with its line."""
    has_header = False
    for table in read_tables(path, COLUMNS):
        columns = {
            name: at for name in COLUMNS if (at := column_of(table.header, name)) is not None
        }
        if "name" not in columns:
            continue
        has_header = True
        for cell in map(str.strip, table.header):
            # Other columns are the user's own notes, but a slip here would lose decisions unseen.
            for name in COLUMNS[1:]:
                if cell.casefold().startswith(name[:4]) and name not in columns:
                    raise InputError(
                        f"{file}:{table.header_line}: unknown column {cell!r}; call it {name}"
                    )
        for _, line, row in table.rows:
            if not row[0].lstrip().startswith("#"):
                cells = {name: row[at].strip() for name, at in columns.items() if at < len(row)}
                yield line, {name: unguarded(cell) for name, cell in cells.items()}
    if not has_header:
        raise InputError(f"{file}:1: no header with a name column; start with {','.join(COLUMNS)}")
