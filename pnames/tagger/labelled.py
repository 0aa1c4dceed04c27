"""Labelled records, as `eval` and `train` read them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from pnames.errors import InputError
from pnames.sources.files import name_of
from pnames.sources.formats.jsonl import filled_lines, loads
from pnames.sources.lines import read_text
from pnames.sources.read import Notice, OnNotice, log_notice
from pnames.tagger.annotations import in_our_form
from pnames.tagger.spans import TYPES


class Label(msgspec.Struct, gc=False):
    start: int
    end: int
    type: str | None = None
    text: str | None = None


class Labelled(msgspec.Struct):
    """A text with all of its names; whatever is neither a span nor optional is not a name."""

    text: str
    spans: list[Label]
    optional: list[tuple[int, int]] = []
    id: str | int | None = None
    source: str = ""

    def is_optional(self, start: int, end: int) -> bool:
        """Whether a stretch overlaps an optional range and no name."""
        return any(start < to and since < end for since, to in self.optional) and not any(
            start < label.end and label.start < end for label in self.spans
        )


def read_labelled(path: Path, on_notice: OnNotice = log_notice) -> list[Labelled]:
    """JSONL of our own form or doccano's, or Label Studio's JSON."""
    records, unlabelled = [], []
    for place, value in _values(path):
        try:
            if (value := in_our_form(value)) is None:
                unlabelled.append(place)
                continue
            record = msgspec.convert(value, Labelled)
        except msgspec.ValidationError as error:
            raise InputError(f"{place}: {error}") from None
        _check(record, place)
        records.append(record)
    if unlabelled:
        what = "skipped or unannotated task(s) left out"
        on_notice(Notice("note", unlabelled[0], what, len(unlabelled)))
    if not records:
        raise InputError(f'{path}: no records; each line needs "text" and "spans"')
    return records


def _values(path: Path) -> Iterator[tuple[str, object]]:
    name, text = name_of(path), read_text(path)
    if text.lstrip().startswith("["):
        yield from (
            (f"{name}: task {n}", task) for n, task in enumerate(loads(text.encode(), name, 1), 1)
        )
    else:
        lines = filled_lines(text.encode(), 1)
        yield from ((f"{name}:{n}", loads(line, name, n)) for n, line in lines)


def _check(record: Labelled, place: str) -> None:
    record.spans.sort(key=lambda label: label.start)
    for start, end in [*record.optional, *((label.start, label.end) for label in record.spans)]:
        if not 0 <= start < end <= len(record.text):
            raise InputError(f"{place}: {start}:{end} is not a stretch of the text")
    reached = 0
    for label in record.spans:
        found = record.text[label.start : label.end]
        if label.text not in (None, found):
            raise InputError(
                f"{place}: {label.start}:{label.end} is {found!r}, not {label.text!r}; "
                "offsets count code points, end exclusive"
            )
        if label.start < reached:
            raise InputError(f"{place}: {found!r} overlaps the span before it")
        reached = label.end
        label.type = label.type.upper() if label.type else None
        if label.type not in (None, *TYPES):
            raise InputError(f"{place}: the type {label.type!r} is none of {', '.join(TYPES)}")
