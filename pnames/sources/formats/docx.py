"""DOCX: the paragraphs of the body, tables, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from pnames.sources.files import Stream
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.archive import Archive
from pnames.sources.formats.elements import Event, attribute, events
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.html import Paragraph, by_chapter
from pnames.sources.records import Parse, Record

# Word Online saves the body as document2.xml.
_BODIES, _NOTES = ("document", "document2"), ("footnotes", "endnotes")
MEMBERS = [f"word/{stem}.xml" for stem in (*_BODIES, *_NOTES)]
# A second copy of a text box, moved-away or deleted text, ruby, tab stops, and former formatting.
_NOT_TEXT = {"Fallback", "moveFrom", "del", "rt", "tabs", "pPrChange"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


class _Open(msgspec.Struct, gc=False):
    """A paragraph that is being read."""

    pieces: list[str]
    heading: int = 0
    runs_on: bool = False  # into the next, since its mark was deleted


def read(stream: Stream, name: str, options: ReadOptions) -> Iterator[Parse]:
    yield from ready(_records(Archive(stream, name, "DOCX"), name))


def _records(document: Archive, name: str) -> Iterator[Record]:
    def part(stem: str) -> Iterator[Event]:
        member = f"word/{stem}.xml"
        if member in document.members:
            yield from events(document.chunks(member), f"{name}: {member}")

    body = next((s for s in _BODIES if f"word/{s}.xml" in document.members), None)
    if body is None:
        raise document.damaged("word/document.xml is missing")
    levels = _heading_levels(part("styles"))
    count = 0
    for stem, where in (body, {}), *((n, {"chapter": n}) for n in _NOTES):
        for record in by_chapter(_paragraphs(part(stem), levels), count + 1, **where):
            count += 1
            yield record


def _heading_levels(styles: Iterable[Event]) -> dict[str, int]:
    """By style id, which Chinese Word makes `1` where English Word has `Heading1`."""
    levels = {f"Heading{level}": level for level in range(1, 10)}
    style = ""
    for tag, attributes, _ in styles:
        if attributes and tag == "style":
            style = attribute(attributes, "styleId")
        elif attributes and tag == "name":
            found = re.fullmatch(r"[Hh]eading (\d)", attribute(attributes, "val"))
            levels[style] = int(found[1]) if found else 0
    return levels


def _paragraphs(stream: Iterable[Event], levels: dict[str, int]) -> Iterator[Paragraph]:
    opened: list[_Open] = []  # a text box puts paragraphs within a paragraph
    carried: list[str] = []  # the text before a paragraph mark that was deleted
    skipping = 0
    in_properties = False
    for tag, attributes, text in stream:
        if tag in _NOT_TEXT:
            if in_properties and not skipping and opened and tag in ("del", "moveFrom"):
                opened[-1].runs_on = True
            skipping += -1 if attributes is None else 1
        elif skipping:
            continue
        elif tag == "p" and attributes is not None:
            opened.append(_Open(carried))
            carried = []
        elif tag == "tc" and carried:  # nothing runs on into another cell
            yield Paragraph("".join(carried))
            carried = []
        elif not opened:
            continue
        elif tag == "t":
            if attributes is None:
                opened[-1].pieces.append(text)
        elif tag == "p":
            done = opened.pop()
            if done.runs_on and not opened:
                carried = done.pieces
            elif (text := "".join(done.pieces)).strip():
                yield Paragraph(text, done.heading)
        elif tag == "pPr":
            in_properties = attributes is not None
        elif attributes is not None:
            if tag == "pStyle":
                opened[-1].heading = levels.get(attribute(attributes, "val"), 0)
            elif tag in _CHARACTERS:
                opened[-1].pieces.append(_CHARACTERS[tag])
    if carried:
        yield Paragraph("".join(carried))
