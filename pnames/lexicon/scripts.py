"""Approved names in the script of the text around them: 维罗纳 is 維羅納 in traditional text."""

import re
from collections import Counter, defaultdict
from functools import cache
from os.path import basename
from typing import NamedTuple

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import CODES, Floats, Ints, distinct, ranges
from pnames.lexicon.book import Book
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.mentions import Mentions
from pnames.text.damage import clean_name
from pnames.text.dots import parts
from pnames.text.script import fold, name_key, traditional

SIMPLIFIED, EITHER, TRADITIONAL = -1, 0, 1

_LABEL = re.compile(
    r"(?i)(?<![a-z])(?:(tw|hk|hant|cht)|cn|hans|chs)(?![a-z])|(繁[体體中])|[简簡][体體中]"
)


@cache
def script_of(char: str) -> int:
    """A character is of one script if the other's standard set lacks it."""
    return (
        bool(char.encode("big5", "ignore")) - bool(char.encode("gb2312", "ignore"))
        if char.isalpha()
        else EITHER
    )


def in_script(name: str, script: int) -> str:
    """Only the characters of the other script change."""
    convert = traditional if script == TRADITIONAL else fold
    return "".join(convert(char) if script * script_of(char) < 0 else char for char in name)


class Scripts:
    """The script of each record of a book, by the characters that stand outside names."""

    def __init__(self, book: Book, mentions: Mentions, glossary: Glossary) -> None:
        self._glossary = glossary
        self._written: dict[str, Counter[str]] = defaultdict(Counter)
        self.of_records: Ints = np.zeros(len(book.records), np.int64)
        self.of_book = EITHER
        self._elsewhere: set[str] = set()  # what stands in the records of the other script
        if not (glossary.entries and book.records):
            return
        for text, count in Counter(mentions["text"].tolist()).items():
            for piece in {clean_name(text), *parts(clean_name(text))}:
                self._written[name_key(piece)][piece] += count
        table, met = np.zeros(CODES, np.int8), distinct(book.codes)
        table[met] = [script_of(chr(code)) for code in met.tolist()]
        signs = table[book.codes]
        with_names = np.add.reduceat(signs, book.starts[:-1], dtype=np.int32)
        signs[ranges(mentions["start"], mentions["end"] - mentions["start"])[0]] = EITHER
        sums = np.add.reduceat(signs, book.starts[:-1], dtype=np.int32)
        self.of_book = int(np.sign(sums.sum() or with_names.sum()))
        for track, rows in _tracks(book).items():
            # A column of nothing but names has only their own script to go by.
            own = np.sign(with_names[rows].sum()) if track.column else EITHER
            usual = track.declared or own or self.of_book
            around = _around(sums[rows])
            self.of_records[rows] = np.sign(sums[rows] + np.where(around, around, usual / 2))
        is_other = self.of_records[book.records_at(mentions["start"])] != self.of_book
        for text in set(map(clean_name, mentions["text"][is_other].tolist())):
            self._elsewhere.update((text, *parts(text)))

    def wanted(self, approved: str, script: int) -> str:
        """How to write an approved name. Where 托 may be 托 or 託, the book's habit decides."""
        converted = in_script(approved, script)
        written = self._written.get(name_key(approved), Counter())
        if converted != approved and converted not in written:
            fitting = (
                t
                for t, _ in written.most_common()
                if t == in_script(t, script) and _joints(t) == _joints(approved)
            )
            converted = next(fitting, converted)
        return approved if self._glossary.rejects(converted) else converted

    def lead(self, approved: str) -> str:
        """The form under which an approved name is reported."""
        wanted = self.wanted(approved, self.of_book)
        return approved if wanted in self._elsewhere else wanted

    def counted_as(self, text: str, script: int) -> str:
        """A name or a part of it that is right where it stands is counted under its lead."""
        if name := self._glossary.approved(text):
            return self.lead(name) if text in (name, self.wanted(name, script)) else text
        for part in pieces if len(pieces := parts(text)) > 1 else ():
            text = text.replace(part, self.counted_as(part, script))
        return text


class _Track(NamedTuple):
    """What the records of one file share if they are in one column, field or language."""

    source: str
    sheet: object
    column: object
    declared: int  # the script that a name such as zh-TW gives


def _tracks(book: Book) -> dict[_Track, list[int]]:
    tracks = defaultdict(list)
    of_files = {source: _declared(basename(source)) for source in set(book.sources)}
    for index, (source, record) in enumerate(zip(book.sources, book.records, strict=True)):
        where = record.where or {}
        column = where.get("field") or where.get("language")
        declared = _declared(column or record.id) or of_files[source]
        tracks[source, where.get("sheet"), column, declared].append(index)
    return {_Track(*track): rows for track, rows in tracks.items()}


def _declared(label: object) -> int:
    if not (found := isinstance(label, str) and _LABEL.search(label)):
        return EITHER
    return TRADITIONAL if found.lastindex else SIMPLIFIED


def _around(sums: Ints) -> Floats:
    """What the nearby records of a track say of each one's script, or else the whole track."""
    at, before, reach = np.arange(len(sums)), np.append(0, sums.cumsum()), parameters.RECORDS_AROUND
    near = before[(at + reach + 1).clip(max=len(sums))] - before[(at - reach).clip(min=0)]
    most = parameters.AROUND_WEIGHT
    around: Floats = np.where(near, near, before[-1]).clip(-most, most)
    return around


def _joints(name: str) -> str:
    return "".join(char for char in name if not char.isalpha())
