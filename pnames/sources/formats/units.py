"""Translation units, as PO, XLIFF and TMX hold them: a text beside its original."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pnames.sources.formats.elements import Event
from pnames.sources.formats.languages import is_chinese
from pnames.sources.formats.nesting import INLINE
from pnames.sources.records import Record

# HTML, Pango and Unity's tags; BBCode; Ren'Py's.
_TAG = re.compile(
    r"</?([a-zA-Z][\w:-]*+)(?:[\s=][^<>]*+)?>"
    r"|\[/?([a-zA-Z_]++)(?:[\s=][^\[\]]*+)?\]|\{/?([a-zA-Z]++)(?:=[^{}]*+)?\}"
)
_BLOCKS = {"div", "dd", "dt", "li", "p", "td", "th", "tr", "option", *(f"h{n}" for n in range(7))}
# XLIFF's and TMX's elements for the source file's own codes. The first kind stand for a picture
# or a variable, and the second for one end of some formatting.
_PLACEHOLDERS = {"x", "ph", "ut"}
_CODES = {*_PLACEHOLDERS, "bpt", "ept", "it"}


def without_tags(text: str) -> str:
    """A tag that never closes, such as `<player>` or `{name}`, is a placeholder and stays."""
    if not (tags := list(_TAG.finditer(text))):
        return text
    closed = {_name(tag) for tag in tags if tag[0][1] == "/"}

    def replacement(tag: re.Match[str]) -> str:
        name = _name(tag)
        if name in closed or (name in INLINE and tag[0][0] == "<"):
            return " " * (name in _BLOCKS)
        return tag[0]

    return _TAG.sub(replacement, text)


def _name(tag: re.Match[str]) -> str:
    return tag[tag.lastindex or 0].lower()


def content(stream: Iterator[Event]) -> str:
    """The text of the element that has just opened. The stream is left at its end."""
    pieces = []
    depth = hidden_from = 0
    for tag, attributes, text in stream:
        if not hidden_from:
            pieces.append(text)
        if attributes is None:
            hidden_from *= depth > hidden_from
            if (depth := depth - 1) < 0:
                break
        else:
            depth += 1
            if not hidden_from and (tag in _CODES or attributes.get("mtype") == "x-sdl-deleted"):
                hidden_from = depth
                pieces.append(_stand_in(attributes) * (tag in _PLACEHOLDERS))
    return without_tags("".join(pieces))


def _stand_in(attributes: Mapping[str, str]) -> str:
    return " " if {"lb", "xlf:lb"}.isdisjoint(attributes.values()) else "\n"


def chinese_side(units: Iterable[tuple[Record, str]], source: str) -> list[Record]:
    """Takes each unit's translation as a record, with its source text.

    A file's language code is often left at some default, so its text decides. If only the source
    is Chinese, that is read, and `source` names it in `where`. A Japanese translation is not read.
    """
    units = list(units)
    # Many tools fill an untranslated unit with a copy of its source.
    if is_chinese([record.text for record, text in units if record.text not in ("", text)]):
        return [record for record, _ in units]
    if is_chinese([text for _, text in units]):
        return [
            Record(
                r.id, text, {**(r.where or {}), "field": source}, (r.original and r.text) or None
            )
            for r, text in units
        ]
    return [Record(r.id, "", r.where, r.original) for r, _ in units]
