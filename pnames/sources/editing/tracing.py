"""Where in a file the characters of its records come from.

Wherever a wanted character stands in the source, a numbered marker is put before it, and that copy
goes through the file's own reader. The marker comes out beside the character, or is dropped with
it. So no format needs code here, and a name in a comment, an attribute or another column is never
taken for the one in the text.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from pnames.sources.editing.document import EditableFile
from pnames.sources.editing.escapes import AFTER_AMPERSAND, AFTER_BACKSLASH, unescaped
from pnames.sources.editing.search import passing

Offset = tuple[int, int]  # a record's index, and an offset in its text

# Two private-use characters, which no reader takes for markup, a space or a letter.
_HIGH, _LOW, _BASE = 0xF0000, 0x100000, 0xFFFE
_MARKER = re.compile("([\U000f0000-\U000ffffd][\U00100000-\U0010fffd])")
_WORD = re.compile("[A-Za-z0-9]+")
_BATCH = 1 << 22  # characters


class Stretch(NamedTuple):
    """Of the text of one of a document's parts."""

    part: int
    start: int
    end: int


def squeezed(texts: Iterable[str]) -> str:
    """Without white space or records' ends, which a marker can move in wrapped text."""
    return "".join("".join(texts).split())


def trace(
    document: EditableFile, texts: Sequence[str], offsets: Iterable[Offset]
) -> dict[Offset, Stretch]:
    """`texts` are those of the document's records. Of ASCII, only a word's start can be traced."""
    offsets = sorted(set(offsets))
    sources = [part.text for part in document.parts]
    candidates = list(_candidates(sources, texts, offsets))
    expected = squeezed(texts)
    found: dict[int, Stretch] = {}

    def passes(marked: list[Stretch]) -> bool:
        """It fails if the reader acts on one of them, as on a column's name or a link's label."""
        marked = sorted(marked)
        pieces = _MARKER.split(squeezed(document.read_texts(_marked(sources, marked))))
        if "".join(pieces[::2]) != expected:
            return False
        numbers = ((ord(pair[0]) - _HIGH) * _BASE + ord(pair[1]) - _LOW for pair in pieces[1::2])
        ends = accumulate(map(len, pieces[::2]))
        found.update(zip(ends, map(marked.__getitem__, numbers), strict=False))
        return True

    def context(each: Stretch) -> str:
        return sources[each.part][max(0, each.start - 1) : each.end + 1]

    if candidates and not passes(candidates) and passes([]):  # else the file has changed
        passing(candidates, passes, context, sum(map(len, sources)))
    indexes = zip(offsets, _squeezed_indexes(texts, offsets), strict=True)
    return {
        (record, offset): found[index]
        for (record, offset), index in indexes
        if index in found and not texts[record][offset].isspace()
    }


def _candidates(
    sources: Sequence[str], texts: Sequence[str], offsets: Sequence[Offset]
) -> Iterator[Stretch]:
    characters: set[str] = set()
    pairs: set[str] = set()
    prefixes: set[str] = set()  # of the Latin words, which markup may cut
    for record, offset in offsets:
        text = texts[record]
        if word := _WORD.match(text, offset):
            prefixes.update(accumulate(word[0]))
        elif not (text[offset].isascii() or text[offset].isspace()):
            characters.add(text[offset])
            pairs.update((text[max(0, offset - 1) : offset + 1], text[offset : offset + 2]))

    initials = "".join({prefix[0] for prefix in prefixes})
    pattern = re.compile(
        rf"[\\&{initials}](?:(?<=\\)(?:{AFTER_BACKSLASH})"
        rf"|(?<=&)(?:{AFTER_AMPERSAND})|(?<=[A-Za-z0-9])[A-Za-z0-9]*|)"
    )
    for part, source in enumerate(sources):
        yield from (Stretch(part, at, at + 1) for at in _written_plainly(source, characters, pairs))
        for match in pattern.finditer(source):
            written, start = match[0], match.start()
            if written in prefixes:
                yield Stretch(part, start, start + 1)
            elif written[0] in "\\&" and unescaped(written) in characters:
                yield Stretch(part, start, match.end())


def _written_plainly(source: str, characters: set[str], pairs: set[str]) -> Iterator[int]:
    """Two Chinese characters that are neighbours in the source are so in the text too."""
    is_wanted = np.zeros(sys.maxunicode + 1, bool)
    is_wanted[list(map(ord, characters))] = True
    known = [ord(pair[0]) << 21 | ord(pair[1]) for pair in pairs if len(pair) == 2]
    for start in range(0, len(source), _BATCH):
        piece = source[max(0, start - 1) : start + _BATCH + 1]
        piece = " " * (not start) + piece + " " * (start + _BATCH >= len(source))
        points = np.frombuffer(piece.encode("utf-32-le", "surrogatepass"), np.uint32)
        at = np.flatnonzero(is_wanted[points[1:-1]])
        for side in (0, 1):
            two = points[at + side + np.array([[0], [1]])].astype(np.int64)
            are_chinese = ((two >= ord("一")) & (two <= ord("鿿"))).all(axis=0)
            at = at[~are_chinese | np.isin(two[0] << 21 | two[1], known)]
        yield from (at + start).tolist()


def _marked(sources: Sequence[str], stretches: Sequence[Stretch]) -> list[str]:
    marked = list(sources)
    for part, numbered in groupby(enumerate(stretches), lambda pair: pair[1].part):
        source, at = sources[part], 0
        pieces: list[str] = []
        for number, (_, start, _) in numbered:
            pieces += source[at:start], chr(_HIGH + number // _BASE), chr(_LOW + number % _BASE)
            at = start
        marked[part] = "".join([*pieces, source[at:]])
    return marked


def _squeezed_indexes(texts: Sequence[str], offsets: Iterable[Offset]) -> Iterator[int]:
    joined, starts = "".join(texts), [0, *accumulate(map(len, texts))]
    at = index = 0
    for record, offset in offsets:
        index += sum(map(len, joined[at : (at := starts[record] + offset)].split()))
        yield index
