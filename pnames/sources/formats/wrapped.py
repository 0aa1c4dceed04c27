"""Text that was hard-wrapped at one width: a record is a paragraph, and its id is its first line.

A file of one record a line can have lines of one length too: verse, or titles that were cut short.
So the lengths only propose a width, and the text on both sides of the breaks decides.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import add

import msgspec

from pnames.sources.decoding import line_blocks
from pnames.sources.formats import ReadOptions, plain
from pnames.sources.formats.grouping import ready
from pnames.sources.records import Notice, Parse, Record

# Widths are in columns, of which a Chinese character takes two.
_WIDTHS = range(30, 261)
_SLACK = 4  # how far punctuation may hang over the margin, or pull characters down from it
_LONGEST = 10_000  # lines in a paragraph
_SURE = 7.0  # log odds: about a thousand to one

_CLOSING = tuple("，。、；：！？”’」』）》")
_LATIN_WORD = re.compile(r"[!-~\xc0-\u024f]+")
_NARROW = "[\xa0-\u10ff\u1e00-\u2e7f]"  # of ambiguous width, such as “ and …


def _characters(line: str) -> int:
    return 2 * len(line)


def _columns(line: str) -> int:
    """As in GBK and Big5, where all but ASCII takes two bytes."""
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _terminal_columns(line: str) -> int:
    return _columns(line) - len(re.findall(_NARROW, line))


class _FilledLine(msgspec.Struct, gc=False):
    number: int
    indent: str
    text: str  # without white space around it


class _Wrapping(msgspec.Struct):
    measure: Callable[[str], int]
    width: int
    # The step in line number and the indent of a line that carries on: some files are
    # double-spaced, or have a left margin.
    layout: tuple[int, str] = (1, "")

    def is_full(self, line: _FilledLine, following: _FilledLine) -> bool:
        """Whether the line reaches the margin, or stops short for what did not fit."""
        room = self.width - self.measure(line.indent + line.text)
        if room <= 1:
            return room >= -_SLACK
        word = _LATIN_WORD.match(following.text)
        is_pulled = following.text.startswith(_CLOSING, 1)
        slack = _SLACK if is_pulled or not line.text.endswith(plain.SENTENCE_END) else 0
        return room <= slack + (self.measure(word[0] + " ") if word else 0)

    def runs_on(self, line: _FilledLine, following: _FilledLine) -> bool:
        return _layout(line, following) == self.layout and self.is_full(line, following)


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    chunks = iter(chunks)
    head = next(chunks, b"")
    notices: list[Notice] = []

    def numbered() -> Iterator[tuple[int, str]]:
        for number, block in line_blocks(chain([head], chunks), name):
            batch = plain.parse(block, name, number)
            notices.extend(batch.notices)
            yield from enumerate(batch.texts, number)

    wrapping = _wrapping(plain.last_lines(head)) or _Wrapping(_columns, -_SLACK)
    yield from ready(_paragraphs(_lines(numbered()), wrapping), notices)


def has_margin(head: bytes) -> bool:
    """Whether the long lines of a file's first chunk have one width, and carry on in the next."""
    if not (wrapping := _wrapping(texts := plain.last_lines(head))):
        return False
    lines = list(_lines(enumerate(texts)))
    chinese = [line for line in lines if not line.text.isascii()]
    breaks = [pair for pair in pairwise(chinese) if wrapping.runs_on(*pair)]
    widths = (wrapping.measure(line.indent + line.text) for line in chinese)
    too_long = sum(width > wrapping.width + _SLACK for width in widths)
    return (
        len(breaks) >= max(3, len(chinese) / 25, 20 * too_long)
        and 2 * sum(line.text.endswith(_CLOSING) for line, _ in breaks) <= len(breaks)
        and _log_odds(breaks, lines, wrapping) >= _SURE
    )


def _lines(numbered: Iterable[tuple[int, str]]) -> Iterator[_FilledLine]:
    for number, text in numbered:
        if bare := text.strip():
            yield _FilledLine(number, text[: text.index(bare[0])], bare)


def _layout(line: _FilledLine, following: _FilledLine) -> tuple[int, str]:
    # One space is no indent: the break fell before it.
    return following.number - line.number, "" if following.indent == " " else following.indent


def _wrapping(texts: list[str]) -> _Wrapping | None:
    """The width that most lines have, by the measure that fits best."""
    longest = [text.rstrip() for text in plain.longest_lines(texts)]
    best, found = 0, None
    for measure in _characters, _columns, _terminal_columns:
        counts = Counter(map(measure, longest))
        for width in sorted(counts.keys() & _WIDTHS):
            # A Chinese character cannot fill the last column.
            if (count := counts[width] + counts[width - 1]) > best:
                best, found = count, _Wrapping(measure, width)
    if found:
        pairs = pairwise(_lines(enumerate(texts)))
        layouts = Counter(_layout(*pair) for pair in pairs if found.is_full(*pair))
        found.layout = max(layouts, key=layouts.__getitem__, default=found.layout)
    return found


def _log_odds(
    breaks: Sequence[tuple[_FilledLine, _FilledLine]], lines: list[_FilledLine], wrapping: _Wrapping
) -> float:
    """How much likelier the breaks are in running text than between records.

    In running text, the two characters around a break occur elsewhere in the sample about as often
    as any two neighbours. Between records, they do only as often as those of unrelated lines.
    """
    bigrams = Counter(chain.from_iterable(map(add, line.text, line.text[1:]) for line in lines))
    ends, starts = [line.text[-1] for line, _ in breaks], [line.text[0] for _, line in breaks]

    def known(shift: int) -> int:
        return sum(pair in bigrams for pair in map(add, ends, starts[shift:] + starts[:shift]))

    # Many programs never break before closing punctuation, or within a Latin word.
    counts = [n for pair, n in bigrams.items() if not (pair.isascii() or pair.endswith(_CLOSING))]
    running = (sum(counts) - counts.count(1) + 1) / (sum(counts) + 2)
    shifts = range(1, min(len(breaks), 9))
    unrelated = (sum(map(known, shifts)) + 1) / (len(breaks) * len(shifts) + 2)
    odds = 0.0
    if running > unrelated:
        odds += known(0) * math.log(running / unrelated)
        odds += (len(breaks) - known(0)) * math.log((1 - running) / (1 - unrelated))
    # No record begins with a comma.
    odds += _SURE * sum(start in "，。、；" for start in starts)
    # Nor would an indent or a blank line mark just those records that follow a short one.
    step, margin = wrapping.layout
    marked = [True] * (len(lines[0].indent) > len(margin))
    marked += [
        second.number - first.number > step or len(second.indent) > len(margin)
        for first, second in pairwise(lines)
        if not (first.text.isascii() or wrapping.runs_on(first, second))
    ]
    return odds + 2 * _SURE * (2 * sum(marked) > len(marked))


def _paragraphs(lines: Iterable[_FilledLine], wrapping: _Wrapping) -> Iterator[Record]:
    first, last = 0, None
    pieces: list[str] = []
    for line in lines:
        if last and len(pieces) < _LONGEST and wrapping.runs_on(last, line):
            # Two Latin words were parted at a space, unless the margin cut one of them in two.
            is_spaced = (last.text[-1] + line.text[0]).isascii() and (
                line.indent == " " or wrapping.measure(last.indent + last.text) < wrapping.width
            )
            pieces.append(" " + line.text if is_spaced else line.text)
        else:
            if pieces:
                yield Record(first, "".join(pieces))
            first, pieces = line.number, [line.indent + line.text]
        last = line
    if pieces:
        yield Record(first, "".join(pieces))
