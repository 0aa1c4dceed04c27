"""Plain text: every line is a record, blank ones too, and its id is its number."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse, islice

from pnames.sources.decoding import decode, line_blocks
from pnames.sources.formats import ReadOptions
from pnames.sources.records import Batch, Notice, Parse

SENTENCE_END = tuple("。．！？!?…”」』")

_SAMPLE = 48 * 1024  # bytes
_INNER_STOP = r"[。！？][”’」』）]?[“‘「『（]?\w"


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


def is_wrapped(head: bytes) -> bool:
    """Whether the first chunk of a file, as UTF-8, is plainly prose that was wrapped."""
    if head.rfind("。".encode(), -_SAMPLE // 4) < 0:  # as in most subtitles
        return False
    longest = longest_lines(last_lines(head, _SAMPLE // 4))
    # Few files get past this: the longest lines stop in mid-sentence, and hold sentences' ends.
    if 2 * sum(text.rstrip().endswith(SENTENCE_END) for text in longest) >= len(longest):
        return False
    if 10 * sum(bool(re.search(_INNER_STOP, text)) for text in longest) < len(longest):
        return False
    from pnames.sources.formats.wrapped import has_margin

    return has_margin(head)


def last_lines(head: bytes, size: int = _SAMPLE) -> list[str]:
    """The last lines of the chunk, which are past any licence or table of contents."""
    texts = head[-size:].decode(errors="replace").split("\n")
    return texts[1:-1] if len(head) > size else texts


def longest_lines(texts: list[str]) -> list[str]:
    """Some of the Chinese lines that are about as long as any, leaving aside a few odd ones."""
    chinese = list(filterfalse(str.isascii, texts))
    lengths = sorted(map(len, chinese), reverse=True) or [0]
    least = 0.75 * lengths[len(lengths) // 50]
    return list(islice((text for text in chinese if len(text) >= least), 200))
