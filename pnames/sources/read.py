"""Files of any format to records."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import chain, groupby
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import replace

from pnames.errors import InputError, NotText
from pnames.sources.decoding import utf8_chunks
from pnames.sources.extras import missing_extra
from pnames.sources.files import STDIN, InFolder, PathLike, Stream, list_files, name_of, open_bytes
from pnames.sources.formats import (
    BINARY,
    FORMATS,
    ReadOptions,
    format_by_content,
    format_by_name,
    plain,
)
from pnames.sources.formats.fields import with_kept
from pnames.sources.limits import BLOCK
from pnames.sources.records import Batch, Notice, Parse, Record
from pnames.sources.shards import cores, map_in_threads, map_shards

__all__ = ["Notice", "ReadOptions", "list_files", "map_files", "read_records", "without_binary"]

T = TypeVar("T")
OnError = Callable[[InputError], None]
OnNotice = Callable[[Notice], None]

_DEFAULTS = ReadOptions()
# The extra that brings each heavy reader's library.
_EXTRAS = {"pyarrow": "parquet"}
_MOST_THREADS = 4  # parsing holds the lock for about a fifth of the time
_JOINED = "wrapped at one width, so a record is a paragraph; --input-format text keeps the lines"


class _Outcome(msgspec.Struct, Generic[T]):
    """What became of a shard, or of a whole file."""

    number: int  # the file's place in the input
    results: list[T]
    notices: list[Notice]
    fault: InputError | None


def log_notice(notice: Notice) -> None:
    import logging

    logging.getLogger(__name__).warning("%s", notice)


def read_records(
    paths: Iterable[PathLike],
    options: ReadOptions = _DEFAULTS,
    on_error: OnError | None = None,
    on_notice: OnNotice = log_notice,
) -> Iterator[tuple[str, Record]]:
    """Each record with its file's name. Bad files are treated as in `map_files`."""
    for batch in map_files(lambda batch: batch, paths, options, 1, None, on_error, on_notice):
        for record in batch.records():
            yield batch.source, record


def map_files(
    function: Callable[[Batch], T],
    paths: Iterable[PathLike],
    options: ReadOptions = _DEFAULTS,
    jobs: int = 1,
    scheduler: str | None = None,
    on_error: OnError | None = None,
    on_notice: OnNotice = log_notice,
    unlocks: bool = False,
) -> Iterator[T]:
    """The function's result for each batch of records, in order.

    A bad file is read up to its fault, and the other files in full. Its error goes to `on_error`
    or, without one, is raised after the last result. A file that is not text is such an error,
    a `NotText`, unless it was met in a folder: then it is a notice. Once a file is done, each of
    its notices goes to `on_notice`, once, and in this process.

    A cluster's workers open the files themselves. If the function `unlocks`, by spending its time
    outside Python's lock, a few jobs on quickly parsed files are threads, which copy nothing.
    """
    files = list_files(paths)
    outcomes: Iterator[_Outcome[T]]
    if scheduler:
        if STDIN in map(name_of, files):
            raise InputError("a cluster cannot read standard input; name files that it can see")
        tasks = [(n, path.absolute(), name_of(path)) for n, path in enumerate(files)]
        outcomes = map_shards(partial(_apply_to_file, function, options), tasks, jobs, scheduler)
    else:
        shards = (_shards(n, path, name_of(path), options) for n, path in enumerate(files))
        kinds = {options.format or format_by_name(name_of(path)) for path in files}
        in_threads = unlocks and kinds <= {"text", "jsonl"} and (jobs or cores()) <= _MOST_THREADS
        mapper = map_in_threads if in_threads else map_shards
        outcomes = mapper(partial(_apply, function), chain.from_iterable(shards), jobs)
    errors: list[InputError] = []
    for number, of_file in groupby(outcomes, lambda outcome: outcome.number):
        name, fault = name_of(files[number]), None
        notices: dict[str, Notice] = {}
        for outcome in of_file:
            yield from outcome.results
            for notice in outcome.notices:
                first = notices.setdefault(notice.what, replace(notice, count=0, source=name))
                first.count += notice.count
            if fault := outcome.fault:
                break
        for notice in notices.values():
            on_notice(notice)
        if isinstance(fault, NotText) and isinstance(files[number], InFolder):
            on_notice(_skipped(name))
        elif fault:
            (on_error or errors.append)(fault)
        if fault and number == len(files) - 1:
            break  # without waiting for the end of a pipe
    if errors:
        raise errors[0] if len(errors) == 1 else InputError("\n".join(map(str, errors)))


def without_binary(files: Iterable[Path], on_notice: OnNotice) -> list[Path]:
    """For those who read a folder's files by other means than `map_files`."""
    kept = []
    for path in files:
        name = name_of(path)
        try:
            with open_bytes(path, name) as stream:
                next(_read(stream, name, _DEFAULTS, is_file=False), None)
        except NotText:
            on_notice(_skipped(name))
            continue
        except InputError:
            pass  # the reader will say
        kept.append(path)
    return kept


def texts_in(data: bytes, name: str, options: ReadOptions) -> list[str]:
    """The texts of the records that a file with these bytes would give, up to any fault."""
    texts: list[str] = []
    with suppress(InputError):
        for parse in _read(io.BufferedReader(io.BytesIO(data), BLOCK), name, options, True):
            texts += (batch := parse()).texts
            if batch.fault:
                break
    return texts


def _skipped(name: str) -> Notice:
    return Notice("not text", name, "skipped, as it is not text", source=name)


def _shards(
    number: int, path: Path, name: str, options: ReadOptions
) -> Iterator[tuple[int, str, Parse]]:
    """A file's shards, with a last one to carry the error if the file cannot be cut further."""
    try:
        with open_bytes(path, name) as stream:
            is_file = isinstance(path, InFolder) or (name != STDIN and os.path.isfile(path))
            for parse in _read(stream, name, options, is_file):
                yield number, name, parse
    except InputError as error:
        yield number, name, partial(Batch, [], [], fault=error)


def choose_format(
    stream: Stream, name: str, options: ReadOptions, is_file: bool
) -> "tuple[str, Stream | Iterator[bytes]]":
    """With what that format's reader takes."""
    kind = options.format or format_by_name(name)
    otherwise = "text"
    if kind == "xls" and not options.format and not stream.peek().startswith((b"\xd0\xcf", b"PK")):
        kind, otherwise = None, "tsv"  # what many programs save "for Excel" is HTML or TSV
    if kind is None:
        kind = format_by_content(stream.peek()[:8192], decoded=False)
        if kind and kind not in FORMATS:
            raise NotText(f"{name}: binary ({kind}); extract its text first")
    data: Stream | Iterator[bytes] = stream
    if kind not in BINARY:
        chunks = utf8_chunks(stream, name, options.encoding)
        head = next(chunks)
        if kind is None:
            head += b"" if head.strip() else next(chunks, b"")
            kind = format_by_content(head, decoded=True) or otherwise
        # A pipe is answered line by line, which leaves no room to look ahead.
        if kind == "text" and is_file and not options.format and plain.is_wrapped(head):
            kind = "wrapped"
        data = chain([head], chunks)
    if kind is None or kind not in FORMATS:
        raise InputError(f"unknown input format {kind!r}; choose from {', '.join(FORMATS)}")
    return kind, data


def _read(stream: Stream, name: str, options: ReadOptions, is_file: bool) -> Iterator[Parse]:
    kind, data = choose_format(stream, name, options, is_file)
    if kind == "wrapped" and not options.format:
        yield partial(Batch, [], [], notices=[Notice("note", name, _JOINED)])
    try:
        reader = import_module(f"pnames.sources.formats.{FORMATS[kind][0]}")
    except ModuleNotFoundError as error:
        if (extra := _EXTRAS.get((error.name or "").partition(".")[0])) is None:
            raise
        raise missing_extra(f"{name}: reading {kind}", extra) from None
    parses = reader.read(data, name, replace(options, format=kind))
    if options.keep:
        parses = (partial(with_kept, parse, name, options.keep) for parse in parses)
    yield from parses


def _apply(function: Callable[[Batch], T], shard: tuple[int, str, Parse]) -> _Outcome[T]:
    number, name, parse = shard
    try:
        batch = parse()
    except InputError as error:
        return _Outcome(number, [], [], error)
    batch.source = name
    return _Outcome(number, [function(batch)] if batch.texts else [], [*batch.notices], batch.fault)


def _apply_to_file(
    function: Callable[[Batch], T], options: ReadOptions, task: tuple[int, Path, str]
) -> _Outcome[T]:
    whole: _Outcome[T] = _Outcome(task[0], [], [], None)
    for shard in _shards(*task, options):
        outcome = _apply(function, shard)
        whole.results += outcome.results
        whole.notices += outcome.notices
        if outcome.fault:
            return replace(whole, fault=outcome.fault)
    return whole
