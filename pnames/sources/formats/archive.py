"""The zip files that EPUB, DOCX and workbooks are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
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
    """Unpacks members, up to the record limit in all."""

    def __init__(self, stream: "Stream | io.BytesIO", name: str, kind: str) -> None:
        self._name, self._kind, self._unpacked = name, kind, 0
        try:
            self._zip = zipfile.ZipFile(seekable(stream, name))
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
        if self._unpacked > RECORD_LIMIT:
            raise too_large(self._name, "the unpacked text")
        try:
            with self._zip.open(info) as stream:
                yield from iter(partial(stream.read, BLOCK), b"")
        except _ZIP_ERRORS as error:
            raise self.damaged(error) from None
