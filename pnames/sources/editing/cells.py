"""The strings of a workbook's cells, each apart, though the file may keep one for many cells.

Formulas are left out, since a spreadsheet would compute their results again.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from pnames.sources.formats.archive import Archive

_BETWEEN = b"\0"  # which XML cannot hold

# Some programs give the elements a prefix.
_SHARED = re.compile(rb"(?s)<((?:\w+:)?)si(?:\s*/>|\s*>(.*?)</\1si>)")
_XLSX_CELL = re.compile(
    rb"""(?s)<((?:\w+:)?)c(\s[^<>]*?\bt=["'])(?:s(["'][^<>]*>)\s*<\1v>\s*(\d+)\s*</\1v>"""
    rb"""|inlineStr["'][^<>]*>\s*<\1is>(.*?)</\1is>)"""
)
_ODS_CELL = re.compile(rb"(?s)(<table:table-cell\b[^<>]*+(?<!/)>).*?</table:table-cell>")
_REPEATED = re.compile(rb' table:number-columns-repeated="(\d{1,4})"')


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        members = {
            member: b"".join(archive.chunks(member))
            for member in sorted(archive.members)
            if re.fullmatch(r"(?i)xl/(worksheets/[^/]+|sharedStrings)\.xml", member)
        }
        self._table = next((m for m in members if m.lower().endswith("sharedstrings.xml")), "")
        self._shared = list(_SHARED.finditer(members.pop(self._table, b"")))
        self._cells = [
            (member, cell)
            for member, sheet in members.items()
            for cell in _XLSX_CELL.finditer(sheet)
            if cell[4] is None or int(cell[4]) < len(self._shared)
        ]
        self._old = [
            (self._shared[int(cell[4])][2] if cell[4] else cell[5]) or b""
            for _, cell in self._cells
        ]
        self.strings = _BETWEEN.join(self._old)

    def members(self, strings: bytes) -> dict[str, bytes]:
        """Those that change. A shared string changes only if all of its cells change alike."""
        texts = strings.split(_BETWEEN)
        uses = defaultdict(set)
        for (_, cell), text in zip(self._cells, texts, strict=True):
            uses[cell[4]].add(text)
        edits: dict[str, dict[re.Match[bytes], tuple[int, bytes]]] = defaultdict(dict)
        for (member, cell), old, text in zip(self._cells, self._old, texts, strict=True):
            if text == old:
                continue
            if not cell[4]:
                edits[member][cell] = 5, text
            elif len(uses[cell[4]]) == 1:
                edits[self._table][self._shared[int(cell[4])]] = 2, text
            else:
                own = b"<%sc%sinlineStr%s<%sis>%s</%sis>" % (*cell.group(1, 2, 3, 1), text, cell[1])
                edits[member][cell] = 0, own
        return {member: b"".join(_replaced(found)) for member, found in edits.items()}


class Ods:
    def __init__(self, archive: Archive) -> None:
        self._cells = [
            cell
            for cell in _ODS_CELL.finditer(b"".join(archive.chunks("content.xml")))
            if b'value-type="string"' in cell[1] and b"table:formula=" not in cell[1]
        ]
        self._old = list(map(_copies, self._cells))
        self.strings = _BETWEEN.join(copy for copies in self._old for copy in copies)

    def members(self, strings: bytes) -> dict[str, bytes]:
        """A cell that is repeated along its row is written out if it changes."""
        texts = iter(strings.split(_BETWEEN))
        new = ([next(texts) for _ in copies] for copies in self._old)
        cells = zip(self._cells, self._old, new, strict=True)
        edits = {cell: (0, b"".join(copies)) for cell, old, copies in cells if copies != old}
        return {"content.xml": b"".join(_replaced(edits))} if edits else {}


def _copies(cell: re.Match[bytes]) -> list[bytes]:
    repeated = _REPEATED.search(cell[1])
    return [_REPEATED.sub(b"", cell[0], 1)] * int(repeated[1]) if repeated else [cell[0]]


def _replaced(edits: dict[re.Match[bytes], tuple[int, bytes]]) -> Iterator[bytes]:
    """The one member in which these matches are, with new content for a group of each."""
    at, member = 0, next(iter(edits)).string
    for match in sorted(edits, key=lambda match: match.start()):
        group, content = edits[match]
        yield member[at : match.start(group)] + content
        at = match.end(group)
    yield member[at:]
