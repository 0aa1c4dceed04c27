"""The text that `query` keeps: each segment once, in files that workers can share out."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from pnames.errors import InputError
from pnames.sources.records import Id

FILE_SIZE = 4 << 20  # bytes; a file ends with the record that takes it past this
SEEN = "seen.u64"  # an iteration's new hashes: sorted, unsigned, little-endian

Hashes = NDArray[np.uint64]


class Excerpt(msgspec.Struct, gc=False):
    """One line of a segment file: what was kept of one record, as it was written."""

    source: str  # a file's name within its corpus folder, or a URL
    id: Id
    text: str  # its segments, with newlines between

    @property
    def segments(self) -> list[str]:
        return self.text.split("\n")


class Found(msgspec.Struct):
    """Segments on their way from a worker to the store."""

    ids: list[Id]
    segments: list[list[str]]  # for each record
    hashes: Hashes  # of all the segments, in order

    @classmethod
    def of(cls, ids: Iterable[Id], segments: list[list[str]]) -> "Found":
        digests = b"".join(
            hashlib.blake2b(segment.encode(), digest_size=8).digest()
            for group in segments
            for segment in group
        )
        return cls(list(ids), segments, np.frombuffer(digests, "<u8"))


def segment_files(root: Path, folder: str = "iterations/*") -> list[Path]:
    """In the order in which they were written."""
    paths = root.glob(f"{folder}/segments-*.jsonl")
    return sorted(paths, key=lambda path: (int(path.parent.name), len(path.name), path.name))


def read_excerpts(path: Path) -> list[Excerpt]:
    try:
        return msgspec.json.Decoder(Excerpt).decode_lines(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path}: damaged ({error}); restore it") from None


class Seen:
    """A set of 64-bit hashes, as a few sorted arrays of falling size: 8 bytes a segment."""

    def __init__(self, arrays: Iterable[Hashes] = ()) -> None:
        self._runs = [_merged(arrays)]

    def add(self, hashes: Hashes) -> NDArray[np.bool_]:
        """Add hashes, and mark the first place of each one that is new."""
        values, places = np.unique(hashes, return_index=True)
        for run in filter(len, self._runs):
            new = run.take(run.searchsorted(values), mode="clip") != values
            values, places = values[new], places[new]
        self._runs.append(values)
        # The first array, from earlier iterations, is left alone.
        while len(self._runs) > 2 and len(self._runs[-2]) <= 2 * len(self._runs[-1]):
            self._runs[-2:] = [_merged(self._runs[-2:])]
        marks = np.zeros(len(hashes), bool)
        marks[places] = True
        return marks

    def added(self) -> Hashes:
        return _merged(self._runs[1:])


def load_seen(root: Path, name: str) -> Seen:
    """The hashes in every iteration's file of this name."""
    return Seen(np.fromfile(path, "<u8") for path in root.glob(f"iterations/*/{name}"))


class SegmentStore:
    """Writes one iteration's segment files, leaving out what the workspace has seen before."""

    def __init__(self, root: Path, stage: Callable[[str], Path]) -> None:
        self.kept = self.repeated = 0
        self._stage = stage
        self._seen = load_seen(root, SEEN)
        self._buffer = bytearray()
        self._files = 0

    def add(self, source: str, found: Found) -> None:
        new = iter(self._seen.add(found.hashes).tolist())
        encode = msgspec.json.Encoder().encode_into
        for record, group in zip(found.ids, found.segments, strict=True):
            kept = [segment for segment in group if next(new)]
            self.kept += len(kept)
            self.repeated += len(group) - len(kept)
            if kept:
                encode(Excerpt(source, record, "\n".join(kept)), self._buffer, -1)
                self._buffer += b"\n"
                if len(self._buffer) >= FILE_SIZE:
                    self._flush()

    def close(self) -> None:
        if self._buffer:
            self._flush()
        if self.kept:
            self._stage(SEEN).write_bytes(self._seen.added().tobytes())

    def _flush(self) -> None:
        self._stage(f"segments-{self._files:04}.jsonl").write_bytes(self._buffer)
        self._files += 1
        self._buffer = bytearray()


def _merged(arrays: Iterable[Hashes]) -> Hashes:
    merged = np.concatenate([np.empty(0, "<u8"), *arrays])
    merged.sort()
    return merged
