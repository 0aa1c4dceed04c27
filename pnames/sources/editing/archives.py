"""The parts of an EPUB, a DOCX or a workbook, and how to put them back."""

import io
from collections.abc import Sequence
from contextlib import suppress

from pnames.errors import InputError
from pnames.sources.editing import cells
from pnames.sources.editing.document import Pack
from pnames.sources.editing.parts import Part
from pnames.sources.formats import docx, epub
from pnames.sources.formats.archive import Archive
from pnames.sources.formats.html import page_codec
from pnames.sources.limits import RECORD_LIMIT, WORKBOOK_LIMIT


def unpack(data: bytes, name: str, kind: str) -> tuple[list[Part], Pack]:
    is_workbook = kind in ("xlsx", "ods")
    limit = WORKBOOK_LIMIT if is_workbook else RECORD_LIMIT
    archive = Archive(io.BytesIO(data), name, kind.upper(), limit)
    if is_workbook:
        sheets = (cells.Xlsx if kind == "xlsx" else cells.Ods)(archive)
        return [Part(sheets.strings, "utf-8")], lambda parts, is_final: archive.replaced(
            sheets.members(parts[0]), is_final
        )
    members: dict[str, Part] = {}
    texts, contents = epub.members(archive, name) if kind == "epub" else (docx.MEMBERS, [])
    for path in *texts, *contents:
        if member := archive.find(path):
            content = b"".join(archive.chunks(member))
            with suppress(InputError):  # a chapter that the reader leaves out too
                members[member] = Part(content, page_codec(content, None, name), path in contents)

    def pack(parts: Sequence[bytes], is_final: bool) -> bytes:
        pairs = zip(members.items(), parts, strict=True)
        return archive.replaced({m: new for (m, old), new in pairs if new != old.data}, is_final)

    return list(members.values()), pack
