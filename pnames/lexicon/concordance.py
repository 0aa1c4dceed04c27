"""Where each form stands in a book, alone or as a part of a full name."""

from collections.abc import Iterator

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import Ints, codes_of, ranges
from pnames.lexicon.book import Book
from pnames.lexicon.forms import Form, Place
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.mentions import Mentions
from pnames.lexicon.normal import is_comparable_part
from pnames.lexicon.scripts import Scripts
from pnames.tagger.spans import TYPES
from pnames.text.damage import clean_name, has_damaged_dot, part_spans
from pnames.text.dots import parts
from pnames.text.gloss import BRACKETS, MOST_BETWEEN, gloss_at, words_at
from pnames.text.script import name_key

ALONE = -1


class Concordance:
    """A row is one occurrence of a form. The rows are ordered by form, and then by position."""

    def __init__(
        self, book: Book, mentions: Mentions, glossary: Glossary, scripts: Scripts
    ) -> None:
        self.book = book
        self.numbers: dict[str, int] = {}  # of the forms' texts
        # A kind of mention is one text as it stands, in records of one script.
        local = scripts.of_records[book.records_at(mentions["start"])].tolist()
        kinds: dict[tuple[str, int], int] = {}
        pairs = zip(mentions["text"].tolist(), local, strict=True)
        kind = np.array([kinds.setdefault(pair, len(kinds)) for pair in pairs], np.int64)
        clean = {name_key(text) for text, _ in kinds if not has_damaged_dot(text)}
        pieces, sizes = [], []
        for text, script in kinds:
            label = clean_name(text)
            if has_damaged_dot(text) and (name_key(text) in clean or glossary.approved(text)):
                label = text
            own = list(self._pieces(text, scripts.counted_as(label, script) if glossary else label))
            pieces += own
            sizes.append(len(own))
        counts = np.array(sizes, np.int64)
        piece, mention = ranges((np.cumsum(counts) - counts)[kind], counts[kind])
        table = np.array(pieces, np.int64).reshape(-1, 4)[piece]
        table[:, 2:] += mentions["start"][mention, None]
        order = np.argsort(table[:, 0] << 40 | table[:, 2])
        self.form, self.within, self.starts, self.ends = table[order].T.copy()
        self.texts = list(self.numbers)
        self._bounds = np.searchsorted(self.form, np.arange(len(self.texts) + 1)).tolist()
        self._types, self._scores = (mentions[field][mention[order]] for field in ("type", "score"))

    def _pieces(self, text: str, label: str) -> Iterator[tuple[int, int, int, int]]:
        """The whole and its parts, each as its form, the form that holds it, and its offsets."""
        whole = self.numbers.setdefault(label, len(self.numbers))
        yield whole, ALONE, 0, len(text)
        if not label.isalpha() and len(own := parts(clean_name(label))) > 1:
            for part, (start, end) in zip(own, part_spans(text), strict=False):
                if is_comparable_part(part):
                    yield self.numbers.setdefault(part, len(self.numbers)), whole, start, end

    def forms(self) -> list[Form]:
        """Those that stand alone, with the mentions where they do, in the order of their first."""
        rows = np.flatnonzero(self.within == ALONE)
        size, form = len(self.texts), self.form[rows]
        types = np.bincount(form * len(TYPES) + self._types[rows], minlength=size * len(TYPES))
        types = types.reshape(size, len(TYPES))
        counts, commonest = types.sum(axis=1), types.argmax(axis=1).tolist()
        scores = (
            (np.bincount(form, self._scores[rows], size) / counts.clip(min=1)).round(3).tolist()
        )
        forms = {
            number: Form(self.texts[number], count, TYPES[commonest[number]], score=scores[number])
            for number, count in enumerate(counts.tolist())
            if count
        }
        for number, before_brackets in self._before_brackets(rows):
            self._read_glosses(forms[number], before_brackets)
        return list(forms.values())

    def _before_brackets(self, rows: Ints) -> Iterator[tuple[int, Ints]]:
        opens = np.zeros(1 << 16, bool)
        opens[codes_of(BRACKETS)] = True
        brackets = np.append(np.flatnonzero(opens[self.book.codes]), 1 << 60)
        ends = self.ends[rows]
        rows = rows[brackets[np.searchsorted(brackets, ends)] - ends <= MOST_BETWEEN]
        for run in np.split(rows, np.flatnonzero(np.diff(self.form[rows])) + 1):
            if len(run):
                yield int(self.form[run[0]]), run

    def _read_glosses(self, form: Form, rows: Ints) -> None:
        glosses: list[str] = []
        for index, start, end in self.book.locate(self.starts[rows], self.ends[rows]):
            glosses += filter(None, [gloss_at(self.book.texts[index], start, end)])
            form.bracket = form.bracket or words_at(self.book.texts[index], end)
            if len(glosses) == parameters.MOST_GLOSSES:
                break
        form.latin = max(glosses, key=glosses.count, default=None)

    def rows(self, form: Form) -> Ints:
        """Where it stands alone, or inside one of the full names in its `within`."""
        if (number := self.numbers.get(form.text)) is None:
            return np.zeros(0, np.int64)
        rows = np.arange(self._bounds[number], self._bounds[number + 1])
        if len(rows) == form.count:
            return rows
        return rows[np.isin(self.within[rows], [ALONE, *(self.numbers[w] for w in form.within)])]

    def places(self, rows: Ints) -> list[Place]:
        stretches = self.book.locate(self.starts[rows], self.ends[rows])
        holders = (None if n == ALONE else self.texts[n] for n in self.within[rows].tolist())
        return [self.book.place(*at, within) for at, within in zip(stretches, holders, strict=True)]
