"""Tables, whether CSV, TSV or sheets: finding the header, and making records of the rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from pnames.errors import InputError
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.fields import check_kept, column_of, kept_columns, lacking, no_field
from pnames.sources.records import Notice, Record, Where

T = TypeVar("T")

HEADER_ROWS = 20  # how far down the header may stand, under a title or notes
# A table with no `text` column may have a translation's, which its original's then goes with.
_PAIRS = {"target": "source", "translation": "original", "译文": "原文", "譯文": "原文"}


class Table(NamedTuple):
    # Those below the header that are not blank: the row's number, its line, and its cells.
    rows: Iterator[tuple[int, int, list[str]]]
    header: list[str]  # empty if none was found
    header_line: int
    widest: list[str]  # of the first rows
    sheet: str = ""
    above: Sequence[list[str]] = ()  # the rows above the header, blank ones too


def find_header(
    rows: Iterable[tuple[T, list[str]]], names: Sequence[str]
) -> tuple[T, list[str]] | None:
    """The row that has most of the names. A title can be one of them, so the widest wins a tie."""
    best, found = (0, 0), None
    for key, cells in rows:
        count = sum(column_of(cells, name) is not None for name in names)
        if count and (rank := (count, sum(map(bool, cells)))) > best:
            best, found = rank, (key, cells)
    return found


def header_names(options: ReadOptions) -> list[str]:
    """What marks the header: the fields that are not columns' numbers."""
    fields = [*options.fields, *(() if options.field else _PAIRS), options.source_field]
    return [field for field in (*fields, *options.keep) if field and not field.isdecimal()]


def records(
    tables: Iterable[Table], name: str, options: ReadOptions, notices: list[Notice]
) -> Iterator[Record]:
    """A record for each chosen cell. Of several sheets, one at least must have a chosen column."""
    fields, missed = options.fields, []
    is_read, has_several = False, len(fields) > 1
    unpaired: list[tuple[str, list[str]]] = []
    is_paired = False
    if options.keep:
        tables = list(tables)
        if header := [cell for t in tables if _text_columns(t, options) for cell in t.header]:
            check_kept(name, header, options.keep)
    for table in tables:
        place = f"{name}: {table.sheet}" if table.sheet else name
        if not (columns := _text_columns(table, options)):
            missed.append((place, table.widest))
            continue
        is_read = True
        notices += [lacking(place, f) for f in fields if has_several and f not in columns]
        source = _column(table, options.source_field or _PAIRS.get(next(iter(columns)), ""))
        is_paired = is_paired or source is not None
        if options.source_field and source is None:
            unpaired.append((place, table.widest))
        key = column_of(table.header, "id")
        sheet: Where = {"sheet": table.sheet} if table.sheet else {}
        chosen, keep = list(columns.items()), kept_columns(table.header, options.keep).items()
        for number, _, row in table.rows:
            named = key is not None and key < len(row) and row[key].strip()
            original = (source is not None and source < len(row) and row[source]) or None
            kept = {f: row[at] if at < len(row) else "" for f, at in keep} if options.keep else None
            for field, at in chosen:
                where: Where = {**sheet, "row": number} if sheet else {"row": number}
                if has_several:
                    where["field"] = field
                text = row[at] if at < len(row) else ""
                yield Record(named or number, text, where, original, kept)
    if missed and not is_read:
        error = no_field(missed[0][0], fields, filter(None, missed[0][1]))
        raise InputError(f"{error}, or give a column's number")
    for place, widest in unpaired:
        if not is_paired:
            wanted = [options.source_field or ""]
            raise no_field(place, wanted, filter(None, widest), "--source-field")
        notices.append(lacking(place, options.source_field or ""))
    notices += [
        Notice("note", at, "sheet(s) without a chosen column, unread", 1) for at, _ in missed
    ]


def _text_columns(table: Table, options: ReadOptions) -> dict[str, int]:
    columns = {f: at for f in options.fields if (at := _column(table, f)) is not None}
    if columns or options.field:
        return columns
    for field, source in _PAIRS.items():
        at = column_of(table.header, field)
        if at is not None and _column(table, options.source_field or source) is not None:
            return {field: at}
    filled = [at for at, cell in enumerate(table.widest) if cell]
    return {"text": filled[0]} if len(filled) == 1 else {}


def _column(table: Table, field: str) -> int | None:
    if field.isdecimal() and 0 < int(field) <= len(table.widest):
        return int(field) - 1
    return column_of(table.header, field) if field else None
