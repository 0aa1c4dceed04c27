"""The zip files that EPUB, DOCX and workbooks are."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from typing import BinaryIO

from pnames.errors import InputError
from pnames.sources.charsets import ASCII_BASED
from pnames.sources.decoding import whole
from pnames.sources.files import Stream
from pnames.sources.limits import BLOCK, RECORD_LIMIT, too_large

# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def seekable(stream: "Stream | io.BytesIO", name: str) -> BinaryIO:
    """A format with its index at the end has to be held in memory if it comes down a pipe."""
    return stream if stream.seekable() else io.BytesIO(whole(iter(stream.read1, b""), name))


class Archive:
    """Unpacks members, up to the limit in all."""

    def __init__(
        self, stream: "Stream | io.BytesIO", name: str, kind: str, limit: int = RECORD_LIMIT
    ) -> None:
        self._name, self._kind, self._limit, self._unpacked = name, kind, limit, 0
        self._file = seekable(stream, name)
        try:
            self._zip = zipfile.ZipFile(self._file)
        except _ZIP_ERRORS as error:
            raise self.damaged(error) from None
        self.members = set(self._zip.namelist())
        self.size = sum(info.file_size for info in self._zip.infolist())

    def find(self, path: str) -> str | None:
        """A member's name. Most zip programs do not say how they encode a Chinese one."""
        spellings = (path.encode(codec, "replace").decode("cp437") for codec in ASCII_BASED)
        return next((name for name in chain([path], spellings) if name in self.members), None)

    def damaged(self, cause: object) -> InputError:
        return InputError(f"{self._name}: not a readable {self._kind} file ({cause})")

    def chunks(self, path: str) -> Iterator[bytes]:
        if (member := self.find(path)) is None:
            raise self.damaged(f"{path} is missing")
        # zipfile stops at the stated size, but only deflate is unpacked a piece at a time.
        info = self._zip.getinfo(member)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged(f"{path} has a compression that the format forbids")
        self._unpacked += info.file_size
        if self._unpacked > self._limit:
            raise too_large(self._name, "the unpacked text", self._limit)
        try:
            with self._zip.open(info) as stream:
                yield from iter(partial(stream.read, BLOCK), b"")
        except _ZIP_ERRORS as error:
            raise self.damaged(error) from None

    def replaced(self, members: Mapping[str, bytes], compress: bool) -> bytes:
        """The archive with new content for these members. The others keep their very bytes."""
        old = sorted(self._zip.infolist(), key=lambda info: info.header_offset)
        ends = [*(info.header_offset for info in old[1:]), self._zip.start_dir]
        with zipfile.ZipFile(result := io.BytesIO(), "w") as new:
            new.comment = self._zip.comment
            for info, end in zip(old, ends, strict=True):
                own = _SameName.of(info)
                if info.filename in members:
                    method = None if compress else zipfile.ZIP_STORED
                    new.writestr(own, members[info.filename], method)
                else:  # zipfile has no way to copy a member without unpacking it
                    self._file.seek(info.header_offset)
                    own.header_offset = result.tell()
                    result.write(self._file.read(end - info.header_offset))
                    new.filelist.append(own)
                    new.start_dir = result.tell()
        return result.getvalue()


class _SameName(zipfile.ZipInfo):
    """zipfile reads a name of unstated encoding as CP437, and would write that as UTF-8."""

    name: bytes
    name_flag: int

    @classmethod
    def of(cls, info: zipfile.ZipInfo) -> "_SameName":
        own = cls()
        for slot in zipfile.ZipInfo.__slots__:
            setattr(own, slot, getattr(info, slot, None))
        own.name_flag = info.flag_bits & 0x800
        own.name = info.orig_filename.encode("utf-8" if own.name_flag else "cp437")
        return own

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.name, self.flag_bits | self.name_flag
