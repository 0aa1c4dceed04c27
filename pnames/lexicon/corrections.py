"""The changes that a glossary calls for."""

import msgspec

from pnames.lexicon import parameters
from pnames.lexicon.baseline import beyond_baseline
from pnames.lexicon.book import Book
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.review import Review
from pnames.sources.files import PathLike
from pnames.sources.records import Record
from pnames.tagger.protocol import Tagger


class Correction(msgspec.Struct, frozen=True):
    """Write `replacement` for the `text` at `start:end` of a record's text."""

    source: str
    record: Record
    index: int  # the record's, among those of the book
    start: int
    end: int
    text: str
    replacement: str
    score: float  # 1 for a declared variant, a script or a dot; less for a near miss


def find_corrections(
    book: Book,
    tagger: Tagger,
    glossary: Glossary,
    min_score: float = parameters.LIKELY,
    baseline: PathLike | None = None,
) -> list[Correction]:
    """Every place of `variants` at which an approved name is wanted, in reading order.

    They are whole names, or whole parts of a full name, and never overlap. Each replacement is
    in the script of the text around it.
    """
    review = Review(book, tagger, glossary, min_score)
    found = []
    for group in beyond_baseline(review.findings, baseline) if baseline else review.findings:
        for form, score in zip(group.forms[1:], group.scores[1:], strict=True):
            for place in form.places if group.approved else ():
                assert place.record is not None and group.approved
                record, script = book.records[place.record], review.scripts.of_records[place.record]
                text = record.text[place.start : place.end]
                wanted = _with_line_break(review.scripts.wanted(group.approved, script), text)
                at = place.record, place.start, place.end
                found.append(Correction(place.source, record, *at, text, wanted, score))
    kept: list[Correction] = []
    for each in sorted(found, key=lambda c: (c.index, c.start, -c.end, -c.score)):
        if not kept or (kept[-1].index, kept[-1].end) <= (each.index, each.start):
            kept.append(each)
    return [each for each in kept if each.text != each.replacement]


def _with_line_break(replacement: str, text: str) -> str:
    """A cue that breaks its line inside a name keeps its two lines."""
    at = text.find("\n")
    return replacement if at < 0 else f"{replacement[:at]}\n{replacement[at:]}"
