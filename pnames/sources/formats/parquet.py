"""Parquet: a record is one row's value in the text column."""

from collections.abc import Iterator
from typing import Any

import msgspec
import pyarrow
from pyarrow import parquet

from pnames.errors import InputError
from pnames.sources.decoding import decode
from pnames.sources.files import Stream
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.archive import seekable
from pnames.sources.formats.fields import check_kept, column_of, kept_columns, lacking, no_field
from pnames.sources.formats.grouping import ready
from pnames.sources.limits import BLOCK, RECORD_LIMIT, too_large
from pnames.sources.records import Notice, Parse, Record, Where


def read(stream: Stream, name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    yield from ready(_records(stream, name, options, notices), notices)


def _records(
    stream: Stream, name: str, options: ReadOptions, notices: list[Notice]
) -> Iterator[Record]:
    fields, source = options.fields, options.source_field
    try:
        # Without a buffer size, a whole row group is read at once.
        file = parquet.ParquetFile(seekable(stream, name), buffer_size=BLOCK, pre_buffer=False)
        header = file.schema_arrow.names
        columns = {f: header[at] for f in fields if (at := column_of(header, f)) is not None}
        if not columns:
            raise no_field(name, fields, header)
        notices += [lacking(name, field) for field in fields if field not in columns]
        key = [header[at] for at in [column_of(header, "id")] if at is not None]
        paired = [
            header[at] for at in [source and column_of(header, source)] if isinstance(at, int)
        ]
        if source and not paired:
            raise no_field(name, [source], header, "--source-field")
        check_kept(name, header, options.keep)
        keep = {field: header[at] for field, at in kept_columns(header, options.keep).items()}
        size = min(_batch_size(file, column, name) for column in columns.values())
        number = 0
        wanted = list(dict.fromkeys([*columns.values(), *key, *paired, *keep.values()]))
        for rows in file.iter_batches(size, columns=wanted, use_threads=False):
            texts = [(field, rows.column(column).to_pylist()) for field, column in columns.items()]
            originals = rows.column(paired[0]).to_pylist() if paired else [None] * len(rows)
            others = [(field, _values(rows.column(column))) for field, column in keep.items()]
            for at, named in enumerate(
                rows.column(key[0]).to_pylist() if key else [None] * len(rows)
            ):
                number += 1
                if named is None or not isinstance(named, str | int | float):
                    named = number if named is None else str(named)
                kept = {field: values[at] for field, values in others} if keep else None
                for field, values in texts:
                    if not isinstance(text := values[at], str):
                        text = _text(text, f"{name}: row {number}", field, notices)
                    where: Where = {"row": number}
                    where |= {"field": field} if fields[1:] else {}
                    original = originals[at] if isinstance(originals[at], str) else None
                    yield Record(named, text, where, original or None, kept)
    except (pyarrow.ArrowException, OSError, OverflowError, ValueError) as error:
        raise InputError(f"{name}: not a readable Parquet file ({error})") from None


def _values(column: pyarrow.Array) -> Any:
    """As JSON can hold them. pandas writes times in nanoseconds, which Python's own lack."""
    if pyarrow.types.is_timestamp(column.type):
        column = column.cast(pyarrow.timestamp("us", column.type.tz and "+00:00"), safe=False)
    return msgspec.to_builtins(column.to_pylist(), enc_hook=str)


def _text(value: object, place: str, field: str, notices: list[Notice]) -> str:
    if not isinstance(value, bytes | None):
        raise InputError(f'{place}: "{field}" is not text; choose another with --field')
    return decode(value or b"", place, 1, notices)


def _batch_size(file: parquet.ParquetFile, column: str, name: str) -> int:
    """Rows to read at a time, going by the sizes that the file states."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    chunks = (group.column(at) for group in groups for at in range(group.num_columns))
    sizes = (
        c.total_uncompressed_size // (c.num_values or 1)
        for c in chunks
        if c.path_in_schema == column
    )
    if (size := max(sizes, default=0)) > RECORD_LIMIT:
        raise too_large(name, "a row")
    return max(1, min(256, 16 * BLOCK // (size or 1)))
