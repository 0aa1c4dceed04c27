"""Making a book's corrections in its files, and telling what became of each."""

import os
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from pnames.errors import InputError, described
from pnames.lexicon import parameters
from pnames.lexicon.book import Book
from pnames.lexicon.corrections import Correction
from pnames.lexicon.forms import Place
from pnames.output.groups import place_fields, quoted
from pnames.output.originals import Originals
from pnames.output.spans.tagged import one_line
from pnames.sources.editing.document import EditableFile
from pnames.sources.editing.positions import files_of
from pnames.sources.editing.rewriting import Change, rewrite
from pnames.sources.formats import ReadOptions, po


class Outcome(msgspec.Struct):
    place: Place  # before any change
    replacement: str
    score: float
    refused: str | None = None  # the reason

    def as_text(self) -> str:
        notes = "  (unsure)" * (self.score < parameters.SURE)
        notes += f"  NOT MENDED: {self.refused}" if self.refused else ""
        shown = quoted(self.place, f"{self.place.text} → {self.replacement}")
        return f"{one_line(shown + notes)}\n"

    def as_jsonl(self) -> str:
        own = {"text": self.place.text, "replacement": self.replacement, "score": self.score}
        fields = place_fields(self.place) | own | {"refused": self.refused}
        return f"{msgspec.json.encode(fields).decode()}\n"


def mend(
    book: Book,
    corrections: Sequence[Correction],
    paths: Sequence[Path],
    options: ReadOptions,
    originals: Originals | None,
    left_alone: Mapping[str, str],
) -> Iterator[list[Outcome]]:
    """The outcomes in each file that has corrections. Without `originals`, nothing is written.

    `left_alone` gives the reason for each file, by name, that must not change.
    """
    indexes = [correction.index for correction in corrections]
    for path, records in files_of(paths, book.sources):
        own = corrections[bisect_left(indexes, records.start) : bisect_left(indexes, records.stop)]
        outcomes = {
            Change(c.index - records.start, c.start, c.end, c.replacement): Outcome(
                book.place(c.index, c.start, c.end), c.replacement, c.score
            )
            for c in own
        }
        if outcomes:
            reason = left_alone.get(own[0].source)
            try:
                _mend_file(path, options, book.texts[records], outcomes, originals, reason)
            except (InputError, OSError) as error:
                reason = described(error) if isinstance(error, OSError) else str(error)
                for outcome in outcomes.values():
                    outcome.refused = outcome.refused or reason.removeprefix(f"{own[0].source}: ")
            yield list(outcomes.values())


def _mend_file(
    path: Path,
    options: ReadOptions,
    texts: list[str],
    outcomes: dict[Change, Outcome],
    originals: Originals | None,
    reason: str | None,
) -> None:
    written = path.is_file() and path.stat().st_mtime_ns
    document = EditableFile(path, options)
    result = rewrite(document, texts, list(outcomes))
    for change, outcome in outcomes.items():
        outcome.refused = result.refused.get(change)
        outcome.place.line, outcome.place.column = result.positions.get(change[:2], (None, None))
        if document.format == "po" and (outcome.place.where or {}).get("field") == po.KEY:
            reason = "a msgid must match the program's; mend it there"
    if not os.access(path, os.W_OK):
        reason = "the file is read-only"
    if reason:
        raise InputError(reason)
    if originals and len(result.refused) < len(outcomes):
        data = document.pack(result.parts, True)
        if path.stat().st_mtime_ns != written:
            raise InputError("the file changed meanwhile")
        originals.replace(path, data)
