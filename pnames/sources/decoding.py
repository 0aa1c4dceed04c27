"""A stream to UTF-8, and UTF-8 to blocks of whole lines and to text.

Whatever the file's encoding, damage travels as bytes that are not UTF-8, until `decode` meets it.
"""

import codecs
import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from pnames.errors import InputError
from pnames.sources.charsets import ASCII_BASED, MARK, SAMPLE, TooShort, check, codec_of, detect
from pnames.sources.files import STDIN, Stream
from pnames.sources.limits import BLOCK, RECORD_LIMIT, too_large
from pnames.sources.records import Notice


def utf8_chunks(stream: Stream, name: str, encoding: str | None) -> Iterator[bytes]:
    """The stream as UTF-8 without a byte-order mark, as it arrives.

    What is UTF-8 already passes unchecked, since whoever decodes it checks it for free.
    """
    chunks: Iterator[bytes] = filter(None, _recoded(stream, name, encoding))
    first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    chunks = chain([first], chunks)
    # Excel for Mac ends lines with CR alone. Elsewhere a CR within a line is only a character.
    if name != STDIN and b"\n" not in first and b"\r" in first[:-1]:
        return (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return chunks


def _recoded(stream: Stream, name: str, encoding: str | None) -> Iterator[bytes]:
    chunks: Iterator[bytes] = iter(partial(stream.read1, BLOCK), b"")
    codec = codec_of(encoding) if encoding else "utf-8" if name == STDIN else None
    if codec is None or codec in ASCII_BASED:
        for head in chunks:
            # The first bytes beyond ASCII decide, with the rest of their line.
            head += b"" if head.endswith(b"\n") else stream.readline(SAMPLE)
            if not head.isascii() or b"\0" in head:
                break
            yield head
        else:
            return
        if codec:
            check(head, codec, name)
        while not codec:
            try:
                codec = detect(head, name)
            except TooShort:
                if len(head) > RECORD_LIMIT or not (more := stream.read(len(head) + BLOCK)):
                    raise
                head += more
        chunks = chain([head], chunks)
    if codec == "utf-8":
        yield from chunks
        return
    try:
        for text in codecs.iterdecode(chunks, codec, MARK):
            yield text.encode(errors="surrogateescape")
    except UnicodeError as error:
        raise InputError(f"{name}: not {codec.upper()} text ({error})") from None


def line_ends(data: bytes) -> int:
    # `replace` seeks with memchr, and is 3 to 12 times as fast as `count` on real lines.
    return len(data) - len(data.replace(b"\n", b""))


def line_blocks(chunks: Iterable[bytes], name: str) -> Iterator[tuple[int, bytes]]:
    """Runs of whole lines, each with the number of its first line. Only LF ends a line."""
    line = 1
    pending: list[bytes | memoryview] = []
    size = 0
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if size + (chunk.find(b"\n") if end else len(chunk)) > RECORD_LIMIT:
            raise too_large(f"{name}:{line}", "the line")
        if end:
            yield line, b"".join([*pending, memoryview(chunk)[:end]])
            line, pending, size = line + line_ends(chunk), [], 0
        pending.append(chunk[end:])
        size += len(chunk) - end
    if size:
        yield line, b"".join(pending)


def decode(block: bytes, name: str, line: int = 1, notices: list[Notice] | None = None) -> str:
    """A block of UTF-8 that starts at the given line.

    Damage is read as U+FFFD and added to `notices`. Without that list, it is an error.
    """
    try:
        return block.decode()
    except UnicodeDecodeError as error:
        place = f"{name}:{line + line_ends(block[: error.start])}"
    if notices is None:
        raise InputError(f"{place}: a damaged character, or not the encoding of the other lines")
    text = block.decode(errors="replace")
    count = text.count("\ufffd") - block.count("\ufffd".encode())
    notices.append(Notice("damaged", place, "damaged character(s) read as U+FFFD", count))
    return text


def whole(chunks: Iterable[bytes], name: str, limit: int = RECORD_LIMIT) -> bytes:
    """A document that has to be parsed in one piece."""
    kept = io.BytesIO()
    for chunk in chunks:
        if kept.tell() + kept.write(chunk) > limit:
            raise too_large(name, "the document", limit)
    return kept.getvalue()
