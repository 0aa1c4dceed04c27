"""A glossary's tables, written as CSV, TSV, Markdown or a workbook."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from pnames.lexicon.glossary import GlossaryTable
from pnames.lexicon.glossary_file import is_comment
from pnames.output.spans.tagged import visible
from pnames.sources.files import open_bytes
from pnames.sources.formats import format_by_name
from pnames.text.formulas import guarded


def encode_tables(
    tables: Sequence[GlossaryTable], format_: str, old: Sequence[GlossaryTable], path: Path | None
) -> bytes:
    """`old` are the tables as they were read from `path`. A file of the same kind keeps its cells
    as they were, and a workbook its styles, formulas and notes too.
    """
    kind = format_by_name(str(path))
    if format_ == "xlsx":
        return _workbook(tables, old if kind == "xlsx" else [], path)
    if format_ == "md":
        return "".join(f"{line}\n" for table in tables for line in _markdown(table, kind)).encode()
    is_delimited = kind in ("csv", "tsv", "text", None)
    own = {cell for table in old if is_delimited for row in _all_rows(table) for cell in row}
    stream = io.StringIO()
    csv.writer(stream, delimiter="\t" if format_ == "tsv" else ",").writerows(
        [cell if cell in own else guarded(visible(cell)) for cell in row] for row in _as_one(tables)
    )
    return stream.getvalue().encode("utf-8-sig")  # by which Excel knows UTF-8


def _all_rows(table: GlossaryTable) -> list[list[str]]:
    return [*table.above, *[table.header] * bool(table.header), *table.rows]


def _as_one(tables: Sequence[GlossaryTable]) -> list[list[str]]:
    """The later tables go under the first one's header, and what is no table becomes comments."""
    first = next(table for table in tables if table.columns)
    header, rows = list(first.header), list(first.rows)
    for table in (table for table in tables if table is not first):
        notes = [[table.sheet], *(table.above if table.columns else _all_rows(table))]
        rows += [["# " + " ".join(filter(None, row))] for row in notes if any(row)]
        if table.columns:
            known = {at: first.columns[column] for column, at in table.columns.items()}
            header += [
                t for at, t in enumerate(table.header) if at not in known and t not in header
            ]
            places = [
                known.get(at) if at in known else header.index(t)
                for at, t in enumerate(table.header)
            ]
            for row in table.rows:
                cells = dict(zip(places, row, strict=False))
                rows.append(
                    row if is_comment(row) else [cells.get(at, "") for at in range(len(header))]
                )
    return [*first.above, header, *rows]


def _markdown(table: GlossaryTable, kind: str | None) -> Iterator[str]:
    yield from (" ".join(filter(None, row)) for row in table.above)
    if kind != "markdown":
        yield from ["", f"## {table.sheet}", ""] if table.sheet else [""] * bool(table.above)
    rule = ["---"] * len(table.header)
    for row in [table.header, rule, *filter(any, table.rows)] if table.header else ():
        cells = (visible(cell).replace("|", "\\|").replace("\n", "<br>") for cell in row)
        yield f"| {' | '.join(cells)} |"


def _workbook(
    tables: Sequence[GlossaryTable], old: Sequence[GlossaryTable], path: Path | None
) -> bytes:
    import openpyxl

    if old and path:
        with open_bytes(path, str(path)) as stream:
            book = openpyxl.load_workbook(io.BytesIO(stream.read()), rich_text=True)
    else:
        book = openpyxl.Workbook()
        book.remove(book.worksheets[0])
    for table, before in zip_longest(tables, old):
        sheet = book[table.sheet] if before else book.create_sheet(table.sheet or None)
        rows = zip_longest(_all_rows(table), _all_rows(before) if before else [], fillvalue=())
        for number, (row, was) in enumerate(rows, 1):
            for at, (text, earlier) in enumerate(zip_longest(row, was, fillvalue="")):
                if text != earlier:
                    is_count = at == table.columns.get("count") and text.isdecimal()
                    cell = sheet.cell(number, at + 1)
                    cell.value = int(text) if is_count else visible(text)
                    cell.data_type = "n" if is_count else "s"  # and so never a formula
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
