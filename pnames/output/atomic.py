"""Where results go: standard output, or a file that is replaced whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from pnames.errors import InputError
from pnames.sources.permissions import keep_permissions
from pnames.sources.provenance import mark

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")

_drafts: set[Path] = set()


@contextmanager
def open_output(path: Path | None, *, is_ours: bool = True) -> Iterator[BinaryIO]:
    """A binary stream. A file takes the old one's place only when the block ends without error.

    It is compressed if its name ends in one of `COMPRESSIONS`. Unless `is_ours` is false, as for
    the user's own text, it is marked so that no command reads it from a folder.
    """
    path = path or Path("-")
    opened: AbstractContextManager[BinaryIO]
    if (descriptor := descriptor_of(path)) is not None:
        opened = _continuing(descriptor, is_ours)
    elif path.exists() and not path.is_file():  # a named pipe, or a device such as /dev/null
        opened = _create(path, path, "wb")
    else:
        opened = replacing(path, is_ours)
    with opened as file:
        if path.suffix in COMPRESSIONS:
            xopen = import_module("xopen").xopen
            with xopen(file, "wb", format=path.suffix[1:], threads=0) as packed:
                yield packed
        else:
            yield file


def descriptor_of(path: Path) -> int | None:
    """The open stream that a name stands for, as -, /dev/stdout and /dev/fd/3 do."""
    if str(path) == "-":
        return 1
    if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
        return int(path.name)
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samefile(path, descriptor):
                return descriptor
    return None


def remove_drafts() -> None:
    """Remove the temporary files of outputs under way, for a process that is about to die."""
    for draft in _drafts:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _continuing(descriptor: int, is_ours: bool) -> Iterator[BinaryIO]:
    """Writes where the stream stands, so that `>> log` keeps the log."""
    sys.stdout.flush()
    is_new_file = os.path.isfile(descriptor) and not os.path.getsize(descriptor)
    # Under PYTHONUNBUFFERED, a write to `sys.stdout.buffer` may silently stop part-way.
    with open(descriptor, "wb", closefd=False) as stream:
        yield stream
    # Only Linux tells which file a stream was redirected to.
    if is_ours and is_new_file and (link := Path(f"/proc/self/fd/{descriptor}")).exists():
        mark(link.resolve(), link.resolve())


@contextmanager
def replacing(path: Path, is_ours: bool, like: Path | None = None) -> Iterator[BinaryIO]:
    """A regular file, written as it is. It has the permissions of `like`, or else the old one's."""
    target = Path(os.path.realpath(path))  # so that a link stays a link
    _drafts.add(draft := target.with_name(f".pnames-{os.urandom(6).hex()}.tmp"))
    try:
        with _create(draft, path, "xb") as stream:
            keep_permissions(like or target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if is_ours:
            mark(draft, target)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
        _drafts.remove(draft)


def _create(path: Path, shown: Path, mode: str) -> BinaryIO:
    try:
        return open(path, mode)  # type: ignore[return-value]
    except OSError as error:
        raise InputError(f"cannot write {shown}: {error.strerror}") from None
