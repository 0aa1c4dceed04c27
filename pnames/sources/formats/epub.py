"""EPUB: the paragraphs of the book's chapters, in reading order."""

import posixpath
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from pnames.errors import InputError
from pnames.sources.files import Stream
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.archive import Archive
from pnames.sources.formats.elements import events
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.html import by_chapter, decode_page, left_out, paragraphs
from pnames.sources.records import Notice, Parse, Record


def read(stream: Stream, name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    yield from ready(_records(Archive(stream, name, "EPUB"), name, notices), notices)


def _records(book: Archive, name: str, notices: list[Notice]) -> Iterator[Record]:
    count = 0
    for member in members(book, name)[0]:
        place = f"{name}: {member}"
        if book.find(member) is None:
            notices.append(Notice("left out", place, "chapter(s) missing from the book", 1))
            continue
        data = b"".join(book.chunks(member))
        try:
            page = decode_page(data, None, place, notices)
            found = paragraphs(page, place, page=False, xhtml=True)
        except InputError as error:
            notices.append(left_out("chapter", place, error))
            continue
        # Until a heading comes, the chapter goes by its file's name.
        yield from by_chapter(found, count + 1, chapter=posixpath.basename(member))
        count += len(found)
    if notices and not count:
        raise book.damaged("none of its chapters could be read")


def members(book: Archive, name: str) -> tuple[list[str], list[str]]:
    """The paths of the chapters, in reading order, and those of the tables of contents."""

    def opened(member: str) -> Iterator[tuple[str, Mapping[str, str]]]:
        found = events(book.chunks(member), f"{name}: {member}")
        return ((tag, attributes) for tag, attributes, _ in found if attributes)

    roots = [
        at.get("full-path") for tag, at in opened("META-INF/container.xml") if tag == "rootfile"
    ]
    if not roots or not (package := roots[0]):
        raise book.damaged("it names no package file")
    items, spine, contents = {}, [], []
    for tag, at in opened(package):
        kind = at.get("media-type", "")
        if tag == "item" and not kind.startswith(("image/", "audio/", "video/")):
            href = unquote(at.get("href", "").partition("#")[0])
            path = posixpath.join(posixpath.dirname(package), href)
            if "nav" in at.get("properties", "").split() or kind == "application/x-dtbncx+xml":
                contents.append(posixpath.normpath(path))
            else:
                items[at.get("id")] = posixpath.normpath(path)
        elif tag == "itemref":
            spine.append(at.get("idref"))
    chapters = [items[key] for key in dict.fromkeys(spine) if key in items]
    if "META-INF/encryption.xml" in book.members:  # which may also list only fonts
        locked = {unquote(at.get("URI", "")) for _, at in opened("META-INF/encryption.xml")}
        if locked.intersection(chapters):
            raise book.damaged("its text is encrypted")
    return chapters, contents
