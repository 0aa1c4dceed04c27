"""Plain text: every line is a record, blank ones too, and its id is its number."""

from collections.abc import Iterable, Iterator
from functools import partial

from pnames.sources.decoding import decode, line_blocks
from pnames.sources.formats import ReadOptions
from pnames.sources.records import Batch, Notice, Parse


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    for line, block in line_blocks(chunks, name):
        yield partial(parse, block, name, line)


def parse(block: bytes, name: str, line: int) -> Batch:
    notices: list[Notice] = []
    text = decode(block, name, line, notices)
    # Not `splitlines`, which also breaks at U+2028, form feeds and more.
    texts = (text.replace("\r\n", "\n") if b"\r" in block else text).split("\n")
    if not texts[-1]:
        texts.pop()
    return Batch(range(line, line + len(texts)), texts, notices=notices)
