"""The changes that a glossary calls for."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from pnames.lexicon import parameters
from pnames.lexicon.baseline import beyond_baseline
from pnames.lexicon.book import Book
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.review import Review
from pnames.lexicon.slips import whole_slip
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

    One change can bring up another: 约翰?史密司 lacks its dot only once it is 约翰?史密斯. So the
    mended text is checked again.
    """
    made: dict[int, list[Correction]] = defaultdict(list)  # by record
    mended = book
    for _ in range(parameters.MENDING_ROUNDS):
        found = _wanted(mended, tagger, glossary, min_score, baseline)
        if not found:
            break
        records = list(mended.records)
        for each in reversed(found):
            record, text = book.records[each.index], records[each.index].text
            made[each.index] = _on_top(made[each.index], replace(each, record=record), text)
            text = text[: each.start] + each.replacement + text[each.end :]
            records[each.index] = replace(record, text=text)
        mended = Book(zip(book.sources, records, strict=True))
    return [c for index in sorted(made) for c in made[index] if c.text != c.replacement]


def _on_top(earlier: list[Correction], later: Correction, mended: str) -> list[Correction]:
    """A record's corrections, with one whose offsets are in the text that they gave.

    It becomes one with those that it overlaps.
    """
    before, after, score = [], [], later.score
    start, end = later.start, later.end
    shift = start_shift = end_shift = 0  # how much longer the mended text is, up to a place
    for each in earlier:
        first = each.start + shift
        last = first + len(each.replacement)
        shift = last - each.end
        if last <= later.start:
            before.append(each)
            start_shift = end_shift = shift
        elif first < later.end:
            start, end, end_shift = min(start, first), max(end, last), shift
            score = min(score, each.score)
        else:
            after.append(each)
    replacement = mended[start : later.start] + later.replacement + mended[later.end : end]
    start, end = start - start_shift, end - end_shift
    text = later.record.text[start:end]
    joined = replace(later, start=start, end=end, text=text, replacement=replacement, score=score)
    return [*before, joined, *after]


def _wanted(
    book: Book, tagger: Tagger, glossary: Glossary, min_score: float, baseline: PathLike | None
) -> list[Correction]:
    review = Review(book, tagger, glossary, min_score)
    found = []
    for group in beyond_baseline(review.findings, baseline) if baseline else review.findings:
        for form, score in zip(group.forms[1:], group.scores[1:], strict=True):
            for place in form.places if group.approved else ():
                assert place.record is not None and group.approved
                record, script = book.records[place.record], review.scripts.of_records[place.record]
                start, end = place.start, place.end
                if score < 1:
                    start, end = whole_slip(record.text, start, end, group.approved)
                text = record.text[start:end]
                wanted = _with_line_break(review.scripts.wanted(group.approved, script), text)
                at = place.record, start, end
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
