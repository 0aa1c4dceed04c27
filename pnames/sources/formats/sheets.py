"""XLSX, XLS and ODS: every sheet is a table."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from pnames.errors import InputError
from pnames.sources.decoding import whole
from pnames.sources.files import Stream
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.archive import Archive
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.table import HEADER_ROWS, Table, find_header, header_names, records
from pnames.sources.limits import WORKBOOK_LIMIT, too_large
from pnames.sources.records import Notice, Parse


def read(stream: Stream, name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    found = tables(stream, name, header_names(options))
    yield from ready(records(found, name, options, notices), notices)


def tables(stream: Stream, name: str, names: Sequence[str]) -> Iterator[Table]:
    """The sheets that are not blank. `names` mark their headers."""
    data = whole(iter(stream.read1, b""), name)
    if data.startswith(b"PK") and Archive(io.BytesIO(data), name, "workbook").size > WORKBOOK_LIMIT:
        raise too_large(name, "the unpacked workbook", WORKBOOK_LIMIT)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in book.sheet_names:
            rows = _rows(book.get_sheet_by_name(title, load_merged_cells=False))
            if top := list(islice(rows, HEADER_ROWS)):
                above, header = find_header(((n, row) for n, _, row in top), names) or (0, [])
                below = chain([row for row in top if row[0] > above], rows)
                widest = max((row for _, _, row in top), key=lambda row: sum(map(bool, row)))
                filled = {n: row for n, _, row in top}
                titles = [filled.get(n, []) for n in range(1, above)]
                yield Table(below, header, above, widest, title, titles)
    except PasswordError:
        raise InputError(f"{name}: the workbook has a password; save it without one") from None
    except CalamineError as error:
        raise InputError(
            f"{name}: not a readable workbook ({error}); save it as CSV or XLSX"
        ) from None


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, int, list[str]]]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [cell if isinstance(cell, str) else str(cell).removesuffix(".0") for cell in row]
        if any(map(str.strip, cells)):
            yield number, number, margin + cells
