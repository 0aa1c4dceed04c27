"""Approved names in the script of the text around them: 维罗纳 is 維羅納 in traditional text."""

from collections import Counter, defaultdict
from functools import cache
from itertools import groupby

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
        signs[ranges(mentions["start"], mentions["end"] - mentions["start"])[0]] = EITHER
        sums = np.add.reduceat(signs, book.starts[:-1], dtype=np.int32)
        self.of_book = int(np.sign(sums.sum()))
        around = _around(sums, [len(list(run)) for _, run in groupby(book.sources)])
        self.of_records = np.sign(sums + np.where(around, around, self.of_book / 2)).astype(
            np.int64
        )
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


def _around(sums: Ints, sizes: list[int]) -> Floats:
    """What the nearby records of its file say of each record's script, or else the whole file."""
    ends = np.cumsum(sizes).repeat(sizes)
    starts, at = ends - np.repeat(sizes, sizes), np.arange(len(sums))
    before, reach = np.append(0, sums.cumsum()), parameters.RECORDS_AROUND
    near = before[(at + reach + 1).clip(max=ends)] - before[(at - reach).clip(min=starts)]
    most = parameters.AROUND_WEIGHT
    around: Floats = np.where(near, near, before[ends] - before[starts]).clip(-most, most)
    return around


def _joints(name: str) -> str:
    return "".join(char for char in name if not char.isalpha())
