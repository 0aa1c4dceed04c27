"""Changing stretches of records in their file, and nothing else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from pnames.sources.editing.document import EditableFile
from pnames.sources.editing.escapes import ESCAPE, escaped, first_escape, unescaped
from pnames.sources.editing.parts import Edit, Part
from pnames.sources.editing.positions import Position, positions_of
from pnames.sources.editing.search import passing
from pnames.sources.editing.tracing import Offset, Stretch, squeezed, trace

# In these, a line's length decides whether it runs on, and any white space is one space.
_FLOWING = {"wrapped", "html", "markdown", "epub"}
_REACH = 5000  # characters of markup between two of a name
_TOKEN = re.compile(rf"(?s)(?P<markup><[^<>]*>|\{{[^{{}}]*\}})|{ESCAPE.pattern}|.")
_TITLE = re.compile(r"(?i)<title\b[^<>]*>[^<>]*</title>(?=(?s:.*?)</head>)")
_CODECS = {"gb18030": "GBK", "cp950": "Big5"}


class Change(NamedTuple):
    """Write `replacement` at `start:end` of the text of the record with this index."""

    record: int
    start: int
    end: int
    replacement: str


class Rewritten(NamedTuple):
    parts: list[bytes]  # for the document's `pack`
    refused: dict[Change, str]  # with the reason
    positions: dict[Offset, Position]  # of each change's start, before any was made


def rewrite(document: EditableFile, texts: Sequence[str], changes: Sequence[Change]) -> Rewritten:
    """`texts` are those of the document's records. The changes do not overlap.

    A change is made only if the file then reads as it should, in every record.
    """
    traced = trace(document, texts, (at for change in changes for at in _anchors(texts, change)))
    usual = [first_escape(part.text) for part in document.parts]
    edits: dict[Change, tuple[int, list[Edit]]] = {}
    refused = {}
    for change in changes:
        if not (found := _edits(document, texts[change.record], change, traced, usual)):
            is_sheet = document.format in ("xlsx", "ods")
            refused[change] = "a formula gives it" if is_sheet else "it was not found in the source"
        elif (part := document.parts[found[0]]).can_hold("".join(e.text for e in found[1])):
            edits[change] = found
        else:
            codec = _CODECS.get(part.codec, part.codec.upper())
            refused[change] = f"{codec} cannot hold {change.replacement}; save the file as UTF-8"
    parts = [part.data for part in document.parts]

    def passes(chosen: list[Change]) -> bool:
        by_part = defaultdict(set)  # a repeated row of a sheet gives several records
        for change in chosen:
            by_part[edits[change][0]].update(edits[change][1])
        expected = _changed(texts, chosen)
        for n, part in enumerate(document.parts):
            if part.is_contents:
                by_part[n] = set(_repeats(part, texts, expected, 0, len(part.text)))
            elif document.format == "epub" and by_part[n] and (title := _TITLE.search(part.text)):
                by_part[n].update(_repeats(part, texts, expected, *title.span()))
        edited = [part.edited(sorted(by_part[n])) for n, part in enumerate(document.parts)]
        if is_right := _reads_as(document, edited, expected, chosen):
            parts[:] = edited
        return is_right

    if edits:
        made = passing(list(edits), passes, lambda c: c.replacement, len(document.data))
        reason = "the file would no longer read the same"
        refused |= dict.fromkeys(edits.keys() - made, reason)
    starts = {(c.record, c.start) for c in changes}
    return Rewritten(
        parts, refused, positions_of(document, {s: traced[s] for s in starts & traced.keys()})
    )


def _anchors(texts: Sequence[str], change: Change) -> Iterator[Offset]:
    for offset in range(change.start, change.end):
        if offset == change.start or not texts[change.record][offset].isascii():
            yield change.record, offset


def _edits(
    document: EditableFile,
    text: str,
    change: Change,
    traced: Mapping[Offset, Stretch],
    usual: Sequence[str],
) -> tuple[int, list[Edit]] | None:
    """The part, and the least that must change in it. Markup within the name stays in its place."""
    stretches = [traced.get((change.record, at)) for at in range(change.start, change.end)]
    if not (first := stretches[0]):
        return None
    old, source = text[change.start : change.end], document.parts[first.part].text
    cursor = first.end
    for at, character in enumerate(old[1:], 1):
        if not (stretch := stretches[at]):
            limit = next((s.start for s in stretches[at:] if s), cursor + _REACH)
            found = _find(source, character, cursor, limit, document.format in _FLOWING)
            stretch = stretches[at] = found and Stretch(first.part, *found)
        cursor = stretch.end if stretch else cursor
    like = usual[first.part] or source[first.start : cursor]
    edits: list[Edit] = []
    for at, new in enumerate(_shares(old, change.replacement)):
        if new != old[at]:
            if not (stretch := stretches[at]) or stretch.part != first.part:
                return None
            start, new = stretch.start, escaped(new, document.format, like)
            if edits and edits[-1].end == start:
                start, new = edits[-1].start, edits.pop().text + new
            edits.append(Edit(start, stretch.end, new))
    if document.format == "markdown":
        edits = [_with_empty_emphasis(source, edit) for edit in edits]
    return first.part, edits


def _find(
    source: str, character: str, start: int, end: int, is_flowing: bool
) -> tuple[int, int] | None:
    """An ASCII character or a space, which cannot be traced as they are markup too."""
    for token in _TOKEN.finditer(source, start, end):
        if token.lastgroup:
            continue
        if is_flowing and character == " " and unescaped(token[0]).isspace():
            rest = source[token.end() : end]
            return token.start(), token.end() + len(rest) - len(rest.lstrip())
        if unescaped(token[0]) == character:
            return token.span()
        if token[0][0] == character:  # an `&middot;` that is the text itself
            return token.start(), token.start() + 1
    return None


@cache
def _shares(old: str, new: str) -> list[str]:
    """What each old character becomes: itself, nothing, or one or more new characters."""
    if "\n" in old[1:] and "\n" in new:  # a line break stays where it is
        (head, _, tail), (new_head, _, new_tail) = old.partition("\n"), new.partition("\n")
        if tail:
            return [*_shares(head, new_head), "\n", *_shares(tail, new_tail)]
    shares = [""] * len(old)
    pending = ""  # what comes before the first
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        piece = new[new_start:new_end]
        shares[start : start + min(end - start, len(piece))] = piece[: end - start]
        if end:
            shares[end - 1] += piece[end - start :]
        else:
            pending = piece
    return [pending + shares[0], *shares[1:]]


def _with_empty_emphasis(source: str, edit: Edit) -> Edit:
    """Markdown would show the stars that are left around nothing."""
    start, end, text = edit
    while not text and source[start - 1 : start] == source[end : end + 1] in ("*", "_", "~"):
        start, end = start - 1, end + 1
    return Edit(start, end, text)


def _changed(texts: Sequence[str], changes: Sequence[Change]) -> list[str]:
    pieces: dict[int, list[str]] = defaultdict(list)
    ends: dict[int, int] = {}
    for record, start, end, replacement in sorted(changes):
        pieces[record] += texts[record][ends.get(record, 0) : start], replacement
        ends[record] = end
    changed = list(texts)
    for record, end in ends.items():
        changed[record] = "".join([*pieces[record], texts[record][end:]])
    return changed


def _repeats(
    part: Part, texts: Sequence[str], changed: Sequence[str], start: int, end: int
) -> Iterator[Edit]:
    """A title, or an entry in the contents, follows the heading that it repeats whole."""
    pairs, source = zip(texts, changed, strict=True), part.text[start:end]
    headings = {old: new for old, new in pairs if old != new and old in source}
    if headings:
        olds = "|".join(map(re.escape, sorted(headings, key=len, reverse=True)))
        for found in re.finditer(rf"(?<![^>\s])(?:{olds})(?![^<\s])(?=[^<>]*<)", source):
            if part.can_hold(new := headings[found[0]]):
                yield Edit(start + found.start(), start + found.end(), escaped(new, "epub", ""))


def _reads_as(
    document: EditableFile, parts: Sequence[bytes], expected: list[str], changes: Sequence[Change]
) -> bool:
    if (texts := document.read(parts)) == expected:
        return True
    if document.format not in _FLOWING or squeezed(texts) != squeezed(expected):
        return False
    found, wanted = "".join(texts), "".join(expected)
    return all(found.count(new) >= wanted.count(new) for new in {c.replacement for c in changes})
