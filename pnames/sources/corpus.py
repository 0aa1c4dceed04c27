"""A local corpus that changes between passes, and even during one."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import msgspec

from pnames.errors import InputError
from pnames.sources.files import digest_of, name_of
from pnames.sources.provenance import is_own_output
from pnames.sources.read import ReadOptions, list_files, map_files
from pnames.sources.records import Batch, Notice

T = TypeVar("T")

log = logging.getLogger(__name__)


class CorpusFile(msgspec.Struct, frozen=True):
    """One file as it was when the corpus was scanned."""

    path: Path
    source: str  # its name within its corpus folder, which does not change when that moves
    options: ReadOptions
    size: int
    sha256: str
    stamp: str  # differs after any write, so that an unchanged file need not be opened

    @property
    def version(self) -> str:
        """The same bytes give other text under other input options."""
        return f"{self.sha256} {msgspec.json.encode(self.options).decode()}"

    def is_unchanged(self) -> bool:
        return _stamp(self.path) == self.stamp


def scan(
    places: Iterable[tuple[Path, ReadOptions]],
    digests: dict[str, str],
    choose: Callable[[list[Path]], list[Path]],
) -> list[CorpusFile]:
    """The files at these places, in order, less those that `choose` drops and pnames' own output.

    `digests` holds the hashes of stamps seen before.
    """
    files = []
    for place, options in places:
        if not place.exists():
            log.warning("%s: not there now; what it gave before is kept", place)
            continue
        for path in choose(list_files([place])):
            if not (stamp := _stamp(path)):
                continue
            if path != place and stamp not in digests and is_own_output(path):
                continue
            try:
                size = path.stat().st_size
                digest = digests.get(stamp) or digest_of(path)
            except FileNotFoundError:
                continue
            except OSError:
                size, digest = 0, f"unreadable {stamp}"  # reading it will say why
            source = name_of(path.name if path == place else path.relative_to(place).as_posix())
            files.append(CorpusFile(path, source, options, size, digest, stamp))
    return files


def distinct(files: Iterable[CorpusFile], known: Iterable[str] = ()) -> list[CorpusFile]:
    """The files whose versions are not known, without second copies."""
    seen = set(known)
    kept = []
    for file in files:
        if file.version not in seen:
            seen.add(file.version)
            kept.append(file)
    return kept


def map_corpus(
    function: Callable[[Batch], T],
    files: list[CorpusFile],
    jobs: int,
    scheduler: str | None,
    on_trouble: Callable[[CorpusFile, Notice | InputError], None],
) -> Iterator[tuple[CorpusFile, T]]:
    """The function's result for each batch of records, in order, with its file.

    A bad file is read up to its fault. That is no trouble if the file has changed since the scan:
    then it is being written or has gone, and the next pass will see what became of it.
    """
    for options, group in groupby(files, lambda file: file.options):
        named = {name_of(file.path): file for file in group if file.path.exists()}
        paths = [file.path for file in named.values()]
        work, report = partial(_with_source, function), partial(_report, named, on_trouble)
        for name, result in map_files(work, paths, options, jobs, scheduler, report, report):
            yield named[name], result


def _with_source(function: Callable[[Batch], T], batch: Batch) -> tuple[str, T]:
    return batch.source, function(batch)


def _report(
    named: dict[str, CorpusFile],
    on_trouble: Callable[[CorpusFile, Notice | InputError], None],
    trouble: Notice | InputError,
) -> None:
    """Every message starts with its file's name."""
    name = str(trouble)
    while name and name not in named:
        name = name.rpartition(":")[0]
    if not name and isinstance(trouble, InputError):
        raise trouble
    if name and named[name].is_unchanged():
        on_trouble(named[name], trouble)


def _stamp(path: Path) -> str | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    # The change time gives away a replacement that keeps the size and modification time.
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
