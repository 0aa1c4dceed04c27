"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from pnames.errors import InputError
from pnames.sources.decoding import decode, line_blocks
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.table import HEADER_ROWS, Table, find_header, header_names, records
from pnames.sources.limits import BLOCK, RECORD_LIMIT
from pnames.sources.records import Notice, Parse


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    texts = (decode(block, name, line, notices) for line, block in line_blocks(chunks, name))
    found = tables(texts, name, header_names(options), options.format == "tsv")
    yield from ready(records(found, name, options, notices), notices)


def tables(
    texts: Iterable[str],
    name: str,
    names: Sequence[str],
    tabs: bool = False,
    comments: bool = False,
) -> Iterator[Table]:
    """The one table in blocks of whole lines, unless they are blank. `names` mark its header.

    With `comments`, a row that starts with # may have any number of cells.
    """
    csv.field_size_limit(RECORD_LIMIT)
    lines = chain.from_iterable(io.StringIO(text, "\n") for text in texts)
    sample, size = [], 0
    while size < BLOCK and (line := next(lines, "")):
        sample.append(line)
        size += len(line)
    if size < BLOCK and not any(map(str.strip, sample)):
        return
    marks = "\t,;|" if tabs else ",;\t|"
    filled = list(islice(((n, s) for n, s in enumerate(sample, 1) if s.strip()), HEADER_ROWS))
    commonest = max(marks, key=lambda mark: sum(mark in line for _, line in filled))
    ways = (((mark, n), _cells(line, mark)) for n, line in filled for mark in marks)
    (separator, above), header = find_header(ways, names) or ((commonest, 0), [])
    rows = csv.reader(
        chain(sample[above:], lines),
        delimiter=separator,
        # Few programs quote TSV, so there a quotation mark is text unless every use of it fits.
        quoting=csv.QUOTE_NONE
        if separator == "\t" and not _is_quoted("".join(sample), cut=size >= BLOCK)
        else csv.QUOTE_MINIMAL,
        skipinitialspace=bool(above) and f"{separator} " in sample[above - 1],
        strict=True,
    )
    widest = max((_cells(line, separator) for _, line in filled), key=len, default=[])
    width = len(header) or int(len(widest) == 1)
    titles = [_cells(line, separator) for line in sample[: max(0, above - 1)]]
    yield Table(_rows(rows, name, above, width, comments), header, above, widest, above=titles)


def _rows(
    reader: Any, name: str, above: int, width: int, comments: bool
) -> Iterator[tuple[int, int, list[str]]]:
    line = above + 1
    try:
        for number, row in enumerate(reader, above + 1):
            is_wide = 0 < width < len(row) and any(map(str.strip, row[width:]))
            if is_wide and not (comments and row[0].lstrip().startswith("#")):
                raise csv.Error(f"{len(row)} cells under a header of {width}")
            if row and (row[0].strip() or any(map(str.strip, row))):
                yield number, line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}:{line}: {str(error).partition(' - ')[0]}; a cell that holds "
            f"{reader.dialect.delimiter!r} or a line break needs quotes, "
            "and a quote within it is doubled"
        ) from None


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [line]


def _is_quoted(text: str, cut: bool) -> bool:
    """Whether some cell opens with a quotation mark, and all such cells close properly."""
    if '"' not in text:
        return False
    rest = re.sub(r'(?<![^\t\n])"(?:[^"]++|"")*+"(?=[\t\r\n]|\Z)', "", text)
    if cut:
        rest = re.sub(r'(?<![^\t\n])"(?:[^"\t]++|"")*+\Z', "", rest)  # a cell that the sample cuts
    return rest != text and not re.search(r'(?<![^\t\n])"', rest)
