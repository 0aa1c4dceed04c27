"""A file as the source text of its records."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from pnames.errors import InputError
from pnames.sources.charsets import codec_of, detect
from pnames.sources.decoding import whole
from pnames.sources.editing.parts import Part
from pnames.sources.files import STDIN, name_of, open_bytes
from pnames.sources.formats import BINARY, ReadOptions
from pnames.sources.limits import EDITING_LIMIT
from pnames.sources.read import choose_format, texts_in

# From each part's bytes to the file's. With False, the result is only to be read, and soon.
Pack = Callable[[Sequence[bytes], bool], bytes]

ARCHIVES = {"epub", "docx", "xlsx", "ods"}


class NotEditable(InputError):
    """The message gives the cause, without the file's name."""


class EditableFile:
    """A text file has one part. An archive has those of its members that hold its text."""

    def __init__(self, path: Path, options: ReadOptions, archives: bool = True) -> None:
        self.name, self._options = name_of(path), options
        if self.name == STDIN or not path.is_file():
            raise NotEditable("it is a pipe, not a file")
        with open_bytes(path, self.name) as stream:
            self.format = choose_format(stream, self.name, options, is_file=True)[0]
        if self.format in (BINARY - ARCHIVES if archives else BINARY):
            cure = "; save it as XLSX" if self.format == "xls" else ""
            raise NotEditable(f"{self.format.upper()} cannot be rewritten{cure}")
        with open_bytes(path, self.name) as stream:
            self.data = whole(iter(stream.read1, b""), self.name, EDITING_LIMIT)
        self.parts: list[Part]
        self.pack: Pack
        if self.format in ARCHIVES:
            from pnames.sources.editing.archives import unpack

            self.parts, self.pack = unpack(self.data, self.name, self.format)
        else:
            codec = codec_of(options.encoding) if options.encoding else detect(self.data, self.name)
            self.parts, self.pack = [Part(self.data, codec)], lambda parts, _: parts[0]

    def read(self, parts: Sequence[bytes]) -> list[str]:
        """The texts of the records, as any command would read a file with these parts."""
        return texts_in(self.pack(parts, False), self.name, self._options)

    def read_texts(self, parts: Sequence[str]) -> list[str]:
        """The same for parts as text, which the file's encoding need not hold."""
        data = self.pack([part.encode(errors="surrogateescape") for part in parts], False)
        options = replace(self._options, encoding="utf-8", format=self.format)
        return texts_in(data, self.name, options)
