"""A folder whose files change all together or not at all.

A writer stages files in `.staging`, renames that folder to `.commit`, and then moves each file
to its place. The rename is the commit: after a kill, the next writer drops a `.staging` and
finishes a `.commit`. Readers take no lock and write nothing.
"""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from pnames.errors import PnamesError, TryLater
from pnames.sources.permissions import keep_permissions

LOCK, STAGING, COMMIT = ".lock", ".staging", ".commit"
_REMOVALS = ".removals"


def read_committed(root: Path, name: str) -> bytes:
    """A file's bytes as of the last commit, even one that is not yet in place."""
    try:
        return (root / COMMIT / name).read_bytes()
    except FileNotFoundError:
        return (root / name).read_bytes()


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Be the folder's one writer, with whatever a killed one left put right."""
    from filelock import FileLock, Timeout  # it loads asyncio, which readers can do without

    lock = FileLock(root / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise TryLater(f"{root}: another pnames process is at work here; try later") from None
    try:
        _remove(root / STAGING)
        _roll_forward(root)
        yield
    finally:
        lock.release()


@contextmanager
def transaction(root: Path, removals: Iterable[str] = ()) -> Iterator[Path]:
    """A folder to write in. Unless the block raises, `removals` go and its files arrive."""
    staging = root / STAGING
    try:
        staging.mkdir()
        if names := sorted(removals):
            (staging / _REMOVALS).write_bytes(msgspec.json.encode(names))
        yield staging
        for path in _files(staging):
            with path.open("rb+") as file:
                keep_permissions(root / path.relative_to(staging), path)
                os.fsync(file.fileno())
        staging.rename(root / COMMIT)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        cure = "finished steps are kept, so make room and give the command again"
        raise PnamesError(f"{root}: {error.strerror}; {cure}") from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    _roll_forward(root)


def _roll_forward(root: Path) -> None:
    """Put a commit in place. Safe to repeat from any point."""
    commit = root / COMMIT
    if (removals := commit / _REMOVALS).exists():
        for name in msgspec.json.decode(removals.read_bytes(), type=list[str]):
            _remove(root / Path(name).name)
        removals.unlink()
    for path in _files(commit):
        target = root / path.relative_to(commit)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    _remove(commit)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
