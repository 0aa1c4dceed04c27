"""The kernel's face to Python: strings in, spans out."""

from collections.abc import Iterable, Mapping
from typing import Any

import cython
from cython.cimports.pnames.tagger.kernel.decoder import Decoder
from cython.cimports.pnames.tagger.kernel.grams import Grams
from cython.cimports.pnames.tagger.kernel.layout import (
    KNOWN,
    MARGIN,
    ROLES,
    TYPE_COUNT,
    UNIT,
    Candidate,
    Source,
)
from cython.cimports.pnames.tagger.kernel.senses import open_mention
from cython.cimports.pnames.tagger.kernel.text import grown, source_of

from pnames.tagger.spans import TYPES, Span

SCORES = cython.declare(tuple, tuple([n / 1000 for n in range(1001)]))
SPAN = cython.declare(object, Span)
TYPE_NAMES = cython.declare(tuple, TYPES)
# For fewer characters than this, handing Python's lock over costs more than it frees.
WORTH_UNLOCKING = cython.declare(cython.int, 1000)


def checked(text: object) -> str:
    if isinstance(text, str):
        return str(text)  # the same object, unless it is of a subclass such as numpy's
    if text is None:
        return ""
    raise TypeError(f"a text is a string or None, not {type(text).__name__}")


def checked_many(texts: Iterable[object]) -> list[str]:
    if isinstance(texts, str):
        raise TypeError("this takes a list of texts, not one string; to tag one text, use tag")
    if isinstance(texts, Mapping):
        raise TypeError("this takes a list of texts, not a mapping; pass its column of texts")
    return [checked(text) for text in texts]


def span_of(name: cython.pointer[Candidate], text: str) -> Span:
    end = name.start + name.size
    return SPAN(name.start, end, text[name.start : end], TYPE_NAMES[name.type], SCORES[name.score])


class CompiledTagger:
    """Raises ValueError for tables that do not fit together.

    Each call takes an idle decoder, so any number of threads may share one tagger.
    """

    def __init__(self, model: Any, min_score: float) -> None:
        tables = model.tables
        self.model, self.min_score = model, min_score
        self.grams = Grams(tables["slots"], len(tables["weights"]) // ROLES)
        self.sense_grams = Grams(tables["sense_slots"], len(tables["sense_weights"]) // ROLES)
        self.idle: list[Decoder] = []

    def take(self) -> Decoder:
        return self.idle.pop() if self.idle else Decoder(self.model, self.grams, self.sense_grams)

    def repaired(self, text: str, spans: list[Span]) -> list[Span]:
        """The spans of a text that may be damaged, given those that it has as it stands."""
        return spans

    @cython.locals(record=str, n=cython.Py_ssize_t, repairs=cython.bint)
    def tag(self, text: str | None, repairs: bool = True) -> list[Span]:
        source = cython.declare(Source)
        record, decoder = checked(text), self.take()
        source_of(record, cython.address(source))
        if source.size < WORTH_UNLOCKING:
            decoder.decode(cython.address(source), 1, self.min_score)
        else:
            with cython.nogil:
                decoder.decode(cython.address(source), 1, self.min_score)
        spans = [span_of(decoder.names + n, record) for n in range(decoder.name_count)]
        self.idle.append(decoder)
        return self.repaired(record, spans) if repairs and source.damage_end else spans

    def decode(self, decoder: Decoder, records: list[str]) -> int:
        """Leave the records' sources and names in the decoder."""
        count, size = len(records), cython.sizeof(Source)
        decoder.sources = cython.cast(
            cython.pointer[Source],
            grown(decoder.sources, cython.address(decoder.source_room), count, size),
        )
        for n in range(count):
            source_of(records[n], decoder.sources + n)
        with cython.nogil:
            decoder.decode(decoder.sources, count, self.min_score)
        return 0

    @cython.locals(n=cython.Py_ssize_t, found=list)
    def tag_many(self, texts: Iterable[str | None]) -> list[list[Span]]:
        records, decoder = checked_many(texts), self.take()
        self.decode(decoder, records)
        damaged = [n for n in range(len(records)) if decoder.sources[n].damage_end]
        found: list[list[Span]] = [[] for n in range(len(records))]
        for n in range(decoder.name_count):
            name = decoder.names + n
            span = span_of(name, cython.cast(str, records[name.record]))
            cython.cast(list, found[name.record]).append(span)
        self.idle.append(decoder)
        for n in damaged:
            found[n] = self.repaired(records[n], found[n])
        return found

    @cython.locals(n=cython.Py_ssize_t, lines="long long[:, ::1]")
    def tag_table(self, texts: list[str]) -> Any:
        """The names of texts that need no repair, with no object for each.

        A line has a name's record, start, size, type, score in thousandths, and digest.
        """
        import numpy

        decoder = self.take()
        self.decode(decoder, checked_many(texts))
        lines = table = numpy.empty((decoder.name_count, 6), numpy.longlong)
        for n in range(decoder.name_count):
            name = decoder.names + n
            lines[n, 0], lines[n, 1], lines[n, 2] = name.record, name.start, name.size
            lines[n, 3], lines[n, 4], lines[n, 5] = name.type, name.score, name.digest
        self.idle.append(decoder)
        return table

    def may_be_damaged(self, text: str) -> range:
        """A quick look: the stretch that has all the text's damage, and mostly an empty one."""
        source = cython.declare(Source)
        decoder = self.take()
        source_of(checked(text), cython.address(source))
        decoder.window.text.clear()
        decoder.window.text.append(cython.address(source))
        self.idle.append(decoder)
        return range(source.damage_start, source.damage_end)

    @cython.locals(n=cython.Py_ssize_t)
    def candidates_of(self, text: str) -> list[tuple[int, int, float, bool]]:
        """Every candidate's start, end and log-odds, and whether the record speaks for it."""
        source = cython.declare(Source)
        decoder = self.take()
        source_of(checked(text), cython.address(source))
        decoder.decode(cython.address(source), 1, 2)
        found = []
        for n in range(decoder.count):
            each = decoder.candidates + n
            start = each.start - MARGIN
            found.append((start, start + each.size, each.logit, each.is_echoed))
        self.idle.append(decoder)
        return found

    @cython.locals(sense=cython.int)
    def senses_of(self, text: str, start: int, end: int) -> list[float]:
        """The log-odds of each type for any stretch of a text, then of "not a name here"."""
        mention = cython.declare(Candidate)
        decoder = self.take()
        open_mention(decoder.window.text, checked(text), start, end, cython.address(mention))
        decoder.senses.look_up(decoder.window.text.ids, cython.address(mention), 1)
        decoder.senses.weigh(decoder.window.text.ids, cython.address(mention), 0)
        odds = [decoder.senses.totals[sense] * (1.0 / UNIT) for sense in range(TYPE_COUNT + 1)]
        self.idle.append(decoder)
        return odds

    def knows(self, names: Iterable[str]) -> list[bool]:
        """Whether the model met each name, in either script, when it was trained."""
        mention = cython.declare(Candidate)
        is_known = cython.declare(cython.bint)
        decoder, found = self.take(), []
        for name in names:
            open_mention(decoder.window.text, checked(name), 0, len(name), cython.address(mention))
            decoder.senses.flags(cython.address(mention), 1, KNOWN, cython.address(is_known))
            found.append(is_known)
        self.idle.append(decoder)
        return found
