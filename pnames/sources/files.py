"""Finding input files, and opening them whether or not they are compressed."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

from pnames.errors import InputError
from pnames.sources.limits import BLOCK
from pnames.sources.order import reading_order

PathLike = str | os.PathLike[str]
Stream: TypeAlias = "io.BufferedReader[Any]"

STDIN = "<stdin>"
COMPRESSED_SUFFIXES = {".gz", ".bz2", ".xz", ".zst", ".zstd"}
# The group names are xopen's. Going by content also reads a .gz that a browser has unpacked.
_COMPRESSED = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh[1-9](1AY&|\x17rE8))|(?P<xz>\xfd7zXZ)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18)"
)
_PIECE = 4096  # bytes unpacked at a time, since a decompressor drops those of a call that fails
# Dot files, Word's lock files, and what Windows, macOS and Spark leave in folders.
_HIDDEN = re.compile(r"\.|~\$|(Thumbs\.db|desktop\.ini|__MACOSX|_SUCCESS)$")


class InFolder(type(Path())):  # type: ignore[misc]  # Path itself takes no subclass before 3.12
    """A file that was met in a folder. Nobody named it, so it need not be text."""


def list_files(paths: Iterable[PathLike]) -> list[Path]:
    """The paths in the order given, each folder replaced by its visible files, sorted."""
    files: list[Path] = []
    for path in (path if isinstance(path, Path) else Path(path) for path in paths):
        if isinstance(path, InFolder) or str(path) == "-":
            files.append(path)
        elif not path.exists():
            raise InputError(f"{path}: no such file or folder")
        else:
            files += _walk(str(path), set()) if path.is_dir() else [path]
    return files


def _walk(folder: str, seen: set[str]) -> Iterator[Path]:
    """A dead link and a folder that cannot be listed are kept, to be reported like any bad file."""
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    try:
        entries = [entry for entry in os.scandir(folder) if not _HIDDEN.match(entry.name)]
    except OSError:
        yield InFolder(folder)
        return
    for entry in sorted(entries, key=lambda entry: reading_order(entry.name)):
        if (
            entry.is_file(follow_symlinks=False)
            or os.path.isfile(entry)
            or not os.path.exists(entry)
        ):
            yield InFolder(entry.path)
        elif os.path.isdir(entry):  # and not a named pipe, which would wait for ever
            yield from _walk(entry.path, seen)


def name_of(path: PathLike) -> str:
    """What results and messages call a file. Bytes that are not UTF-8 are spelled out."""
    name = os.fsencode(path).decode("utf-8", "backslashreplace")
    return STDIN if name == "-" else name


def compression_of(head: bytes) -> str | None:
    match = _COMPRESSED.match(head)
    return match and match.lastgroup


@contextmanager
def open_bytes(path: PathLike, name: str) -> Iterator[Stream]:
    """The decompressed bytes of a file, or of standard input for `-`."""
    try:
        # Not `sys.stdin`: Python aborts at exit if another thread is waiting on that.
        raw = io.FileIO(0 if name == STDIN else path, closefd=name != STDIN)
        # The buffer holds the first chunk, from which the encoding and the format are detected.
        with io.BufferedReader(raw, BLOCK) as file:
            if kind := compression_of(file.peek(8)):
                opened = import_module("xopen").xopen(file, "rb", format=kind, threads=0)
                with opened, io.BufferedReader(_Unpacked(opened, name), BLOCK) as unpacked:
                    yield unpacked
            else:
                yield file
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None


class _Unpacked(io.RawIOBase):
    """Gives the decompressors' assorted errors one type, which no parser takes for the end."""

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self._stream, self._name = stream, name
        self._fault: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """The whole lines before a fault come first, and the fault with the next call."""
        data = bytearray()
        try:
            while not self._fault and (
                piece := self._stream.read1(min(_PIECE, len(buffer) - len(data)))
            ):
                data += piece
        except Exception as error:
            self._fault = InputError(f"{self._name}: damaged or cut short ({error})")
            del data[data.rfind(b"\n") + 1 :]
        if self._fault and not data:
            raise self._fault
        buffer[: len(data)] = data
        return len(data)


def digest_of(path: Path) -> str:
    """A file's SHA-256."""
    from hashlib import file_digest

    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
