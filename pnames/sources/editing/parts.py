"""Encoded text that can be changed in places, while every other byte stays."""

import codecs
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from pnames.sources.charsets import MARK


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Part:
    """A text file, or a member of an archive. Its text begins with any byte-order mark."""

    def __init__(self, data: bytes, codec: str, is_contents: bool = False) -> None:
        if codec in ("utf-16", "utf-32"):  # which would write a byte-order mark for each piece
            codec += "-be" if data.lstrip(b"\0").startswith(codecs.BOM_BE) else "-le"
        self.data, self.codec = data, codec
        self.is_contents = is_contents  # a table of contents, which repeats some records
        self.text = data.decode(codec, "surrogateescape" if codec == "utf-8" else MARK)

    def can_hold(self, text: str) -> bool:
        """GBK is read as GB18030, but a program that expects GBK fails on its four-byte codes."""
        try:
            text.encode(self.codec)
        except UnicodeEncodeError:
            return False
        return self.codec != "gb18030" or _is_gbk(text) or self._is_beyond_gbk

    @cached_property
    def _is_beyond_gbk(self) -> bool:
        return not _is_gbk(self.text)

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The edits are in order, and do not overlap."""
        pieces: list[bytes] = []
        offset = at = 0
        for start, end, text in edits:
            cut = self._after(at, self.text[offset:start])
            pieces += self.data[at:cut], text.encode(self.codec)
            offset, at = end, self._after(cut, self.text[start:end])
        return b"".join([*pieces, self.data[at:]])

    def _after(self, at: int, piece: str) -> int:
        """Where the bytes end that begin at `at` and were read as `piece`."""
        if self.codec == "utf-8":
            return at + len(piece.encode(errors="surrogateescape"))
        if self.data.startswith(encoded := piece.encode(self.codec, "replace"), at):
            return at + len(encoded)
        # It has damage, or a character with two codes. Each character takes a byte at least.
        decoder = codecs.getincrementaldecoder(self.codec)(MARK)
        left = len(piece)
        while left > 0 and at < len(self.data):
            at, left = at + left, left - len(decoder.decode(self.data[at : at + left]))
        return at - len(decoder.getstate()[0])


def _is_gbk(text: str) -> bool:
    """Whether no character takes four bytes."""
    text = text.replace("\udcff", "").replace("€", "")
    return len(text.encode("gb18030")) == 2 * len(text) - len(text.encode("ascii", "ignore"))
