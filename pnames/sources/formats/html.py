"""HTML to paragraphs, by the HTML5 rules. Markup, scripts and menus are not text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape

import msgspec

# Lexbor, the better known parser, takes gigabytes for a page that never closes its <font> tags.
from turbohtml.saxparse import SaxHandler, sax_parse

from pnames.errors import InputError
from pnames.sources.charsets import MARK, codec_of, detect
from pnames.sources.decoding import decode
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.grouping import document
from pnames.sources.formats.nesting import INLINE, check_depth
from pnames.sources.records import Notice, Parse, Record, Where

NOT_TEXT = {
    *("button", "datalist", "iframe", "math", "menu", "nav", "noembed", "noframes", "noscript"),
    *("rp", "rt", "script", "select", "style", "svg", "template", "textarea"),
}
_MENU_ROLES = frozenset(["navigation", "menu", "menubar", "search", "contentinfo", "doc-toc"])
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
# A block with more of its text inside links than this is a menu or a list of other pages.
_LINK_SHARE = 0.9
_LINE = re.compile(r"\d{1,9}")
_NOT_LETTERS = re.compile(r"\W+")
# A long source line that stops between two Chinese characters was wrapped, perhaps within a name.
_WRAP = re.compile(r"\n(?<=[^\n]{20}[·‧\u3400-\u9fff]\n)[ \t]*(?=[·‧\u3400-\u9fff])")
_DECLARED = re.compile(rb"""(?i)(?:charset|encoding)\s*=\s*["']?([\w-]+)""")
_XHTML = re.compile(r"<\?xml\s|xmlns=.http://www\.w3\.org/1999/xhtml")
# What XML has and HTML lacks. HTML takes `<title/>` for the start of a title that never ends.
_XML_ONLY = re.compile(
    r"""<(?:!\[CDATA\[(.*?)(?:\]\]>|\Z)|(?![bh]r\b)([a-zA-Z][\w:-]*+)(?:\s[^<>]*+(?<=["'\s]/)|/)>)""",
    re.DOTALL,
)


class Paragraph(msgspec.Struct, gc=False):
    text: str
    heading: int = 0  # its level, if it is one
    line: int = 0  # in the source, if the HTML was made from Markdown


def page_text(
    data: bytes, charset: str | None = None, name: str = "page", notices: list[Notice] | None = None
) -> str:
    """A fetched page's text, one paragraph a line. `charset` is the one in its HTTP header."""
    found = paragraphs(decode_page(data, charset, name, notices), name)
    return "\n".join(paragraph.text for paragraph in found)


def decode_page(
    data: bytes, charset: str | None, name: str, notices: list[Notice] | None = None
) -> str:
    if (codec := page_codec(data, charset, name)) != "utf-8":
        data = data.decode(codec, MARK).encode(errors="surrogateescape")
    return decode(data, name, 1, [] if notices is None else notices).removeprefix("\ufeff")


def page_codec(data: bytes, charset: str | None, name: str) -> str:
    return detect(data, name, _declared(data, charset))


def _declared(data: bytes, charset: str | None) -> Iterator[str]:
    """Lazy, since most pages are plainly UTF-8."""
    own = _DECLARED.search(data, 0, 4096)
    for label in filter(None, [charset, own and own[1].decode()]):
        with suppress(InputError):
            yield codec_of(label)


def left_out(unit: str, place: str, error: InputError) -> Notice:
    """For a page of a crawl or a book that cannot be read, which must not hold up the others."""
    cause = str(error).removeprefix(f"{place}: ").partition(";")[0]
    return Notice("left out", place, f"{unit}(s) left out ({cause})", 1)


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    yield document(_records, chunks, name)


def _records(source: str, name: str) -> Iterator[Record]:
    return by_chapter(paragraphs(source, name))


def by_chapter(found: Iterable[Paragraph], first: int = 1, **where: str) -> Iterator[Record]:
    """Numbered paragraphs, each placed under the last heading of the top three levels."""
    place: Where = {**where}
    for number, paragraph in enumerate(found, first):
        if 0 < paragraph.heading <= 3:
            place = {**where, "chapter": paragraph.text[:100]}
        at = {**place, "line": paragraph.line} if paragraph.line else place
        yield Record(number, paragraph.text, at or None)


def paragraphs(
    source: str, name: str, *, page: bool = True, xhtml: bool = False
) -> list[Paragraph]:
    """The blocks of text in HTML. A `page` has a title, and links that are not its text."""
    if xhtml or _XHTML.search(source, 0, 1024):
        source = _XML_ONLY.sub(_as_html, source)
    check_depth(source, name)
    sax_parse(source, collector := _Collector(page))
    return collector.found


def _as_html(found: re.Match[str]) -> str:
    return f"{found[0][:-2]}></{found[2]}>" if found[2] else escape(found[1], quote=False)


class _Collector(SaxHandler):
    """Takes the parser's events, so no Python tree is built."""

    def __init__(self, page: bool) -> None:
        self.found: list[Paragraph] = []
        self._page = page
        self._skipped = NOT_TEXT | ({"footer"} if page else {"title"})
        self._pieces: list[str] = []
        self._depth = self._links = self._linked = self._heading = self._line = self._pre = 0
        self._skip_from = 0  # the depth of the open element that is not text

    def start_element(self, tag: str, attrs: tuple[tuple[str, str | None], ...]) -> None:
        self._depth += 1
        if self._skip_from:
            return
        attributes = dict(attrs) if attrs else {}
        if tag in self._skipped or (attributes and _is_hidden_or_menu(attributes)):
            self._skip_from = self._depth
        elif tag == "a":
            self._links += bool(self._links) or "href" in attributes
            if self._pieces and not self._pieces[-1]:
                self._pieces.append(" ")  # a style sheet keeps a row of links apart
        elif tag == "img":
            self._pieces.append(" ")
        elif tag not in INLINE:
            self.close()
            self._heading = _HEADINGS.get(tag, self._heading)
            self._pre += tag == "pre"
            if attributes and (position := attributes.get("data-sourcepos")):
                self._line = int(found[0]) if (found := _LINE.match(position)) else self._line

    def end_element(self, tag: str) -> None:
        self._depth -= 1
        if self._skip_from:
            if self._depth < self._skip_from:
                self._skip_from = 0
        elif tag == "a":
            if self._links:
                self._links -= 1
                self._pieces.append("")  # marks the end of a link
        elif tag not in INLINE and tag != "img":
            self.close()
            self._heading *= tag not in _HEADINGS
            self._pre -= tag == "pre"

    def characters(self, data: str) -> None:
        if not self._skip_from:
            self._pieces.append(data)
            if self._links:
                self._linked += _letters(data)

    def close(self) -> None:
        """End the paragraph."""
        if not self._pieces:
            return
        source = "".join(self._pieces)
        if source.isspace():
            lines = []
        elif self._pre or "\n" not in source:
            lines = source.split("\n")
        else:
            lines = [_WRAP.sub("", source)]
        for line in lines:
            text = " ".join(line.split())
            if text and not (self._linked and self._is_menu(text)):
                self.found.append(Paragraph(text, self._heading, self._line))
        self._pieces, self._linked = [], 0

    def _is_menu(self, text: str) -> bool:
        is_prose = not self._page or self._heading or "。" in text
        return not is_prose and self._linked > _LINK_SHARE * _letters(text)


def _letters(text: str) -> int:
    return len(_NOT_LETTERS.sub("", text))


def _is_hidden_or_menu(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or attributes.get("role") in _MENU_ROLES
