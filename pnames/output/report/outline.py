"""A book's files and chapters, and each paragraph's number within its chapter."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from pnames.lexicon.book import Book
from pnames.lexicon.forms import Form, Place
from pnames.output.report.content import Sentence
from pnames.output.spans.tagged import one_line
from pnames.sources.records import Record, Where
from pnames.text.script import fold

_HEADINGS = ("url", "title", "sheet", "chapter", "section")  # the keys of `where` that are such

# Headings in plain text, once folded. The units go from the largest to the smallest.
_UNITS = ("部", "卷篇幕", "章回集", "节场")
_NUMBER = r"\s*[\d〇○oｏ零一二两三四五六七八九十百千廿卅]+\s*"
_TITLE = r"(?:(?:\s|[：:、·—(（【《-]).*(?<!。)(?<!。[”」]))?"
_NUMBERED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"第{_NUMBER}(?P<unit>[{''.join(_UNITS)}])(?:(?<=部)分)?{_TITLE}",
        rf"(?P<unit>卷|chapter){_NUMBER}{_TITLE}",
        # 第一章夜车 has nothing before its title, but neither has 第二回他就输了.
        rf"第{_NUMBER}(?P<unit>[卷章回幕])(?![合程节])(?P<glued>[^，,。；！!？?…”」]+)",
    )
]
_UNNUMBERED = re.compile(rf"(?:序|序[章言幕]|前言|楔子|引子|尾声|终章|后记|番外|附录){_TITLE}")
_LONGEST = 60  # characters in a heading


class Outline:
    """Two chapters of one title are two sections."""

    def __init__(self, book: Book, files: Sequence[str]) -> None:
        """The files' names lose the folders that they share, and a lone file needs none."""
        shared = os.path.commonprefix(files).rfind(os.sep) + 1  # noqa: RUF071 (cut back to a folder)
        self.sections: list[str] = []
        self._places: list[tuple[int, int | None]] = []  # each record's section and paragraph
        for source, run in groupby(zip(book.sources, book.records, strict=True), lambda p: p[0]):
            records, last, paragraph = [record for _, record in run], None, 0
            for record, (headings, is_heading) in zip(records, _headings(records), strict=True):
                if is_heading or headings != last:
                    file = "" if len(files) == 1 and headings else source[shared:]
                    self.sections.append(one_line(" › ".join(filter(None, (file, *headings)))))
                    last, paragraph = headings, 0
                paragraph += not is_heading and bool(record.text.strip())
                is_counted = headings and (not record.where or "chapter" in record.where)
                self._places.append((len(self.sections) - 1, paragraph if is_counted else None))

    def section_of(self, place: Place) -> int:
        return self._places[place.record or 0][0]

    def sentences_of(self, form: Form) -> list[Sentence]:
        return list(map(self._cite, form.places))

    def _cite(self, place: Place) -> Sentence:
        """A heading is paragraph 0."""
        section, paragraph = self._places[place.record or 0]
        at: Where = {} if paragraph is None else {"paragraph": paragraph}
        if place.where:
            at |= {key: value for key, value in place.where.items() if key not in _HEADINGS}
        if place.line and place.column:
            at["line"], at["column"] = place.line, place.column
        if place.id is not None and (isinstance(place.id, str) or not at):
            at["id"] = one_line(str(place.id))
        end = place.offset + place.end - place.start
        return Sentence.cut(place.sentence, place.offset, end, section, at)


def _headings(records: list[Record]) -> Iterator[tuple[list[str], bool]]:
    """For each record of a file, the headings that it stands under, and whether it is the last."""
    levels = _heading_levels(records)
    above: dict[int, str] = {}
    titles: list[str] = []
    for index, record in enumerate(records):
        if where := record.where:
            own = [str(where[key]) for key in _HEADINGS if key in where]
            yield own, record.text[:100] == where.get("chapter")
            continue
        if index in levels:
            level = levels[index]
            above = {n: title for n, title in above.items() if level is not None and n < level}
            above[len(_UNITS) if level is None else level] = " ".join(record.text.split())
            titles = list(above.values())
        yield titles, index in levels


def _heading_levels(records: list[Record]) -> dict[int, int | None]:
    """The headings among lines of plain text. One such as 尾声 is under no other, and has None."""
    levels: dict[int, int | None] = {}
    glued: dict[int, int] = {}
    for index, record in enumerate(records):
        is_prose = not (record.where or record.original or isinstance(record.id, str))
        if is_prose and 0 < len(line := record.text.strip()) <= _LONGEST:
            line = fold(line)
            if found := next(filter(None, (p.fullmatch(line) for p in _NUMBERED)), None):
                level = next((n for n, units in enumerate(_UNITS) if found["unit"] in units), 2)
                if found.lastgroup == "glued":
                    glued[index] = level
                else:
                    levels[index] = level
            elif _UNNUMBERED.fullmatch(line):
                levels[index] = None
    # Those with a glued title count if they are the file's habit, or open it.
    clear, doubtful = Counter(levels.values()), Counter(glued.values())
    return levels | {
        index: level
        for index, level in glued.items()
        if index == 0 or doubtful[level] > max(1, clear[level])
    }
