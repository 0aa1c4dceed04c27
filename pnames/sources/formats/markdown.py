"""Markdown, by way of HTML."""

import re
from collections.abc import Iterable, Iterator

import cmarkgfm

from pnames.sources.formats import ReadOptions
from pnames.sources.formats.grouping import document
from pnames.sources.formats.html import NOT_TEXT, by_chapter, paragraphs
from pnames.sources.records import Parse, Record

# A tag that would hide the rest of the file, as it does not close before the next block begins.
_MENTIONED = re.compile(
    rf"<({'|'.join(sorted({*NOT_TEXT, 'title', 'xmp', 'plaintext'}))})(?=[\s/>])"
    r"(?!(?:[^<]++|<(?!/?\1\b|\w+ data-sourcepos))*+</\1)",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\r?\n[\w-]+ ?[:=].*?\n\1\r?\n", re.DOTALL)
# UNSAFE passes embedded HTML on, to be read and not shown.
_OPTIONS = (
    cmarkgfm.Options.CMARK_OPT_SOURCEPOS
    | cmarkgfm.Options.CMARK_OPT_UNSAFE
    | cmarkgfm.Options.CMARK_OPT_FOOTNOTES
)


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    yield document(_records, chunks, name)


def _records(source: str, name: str) -> Iterator[Record]:
    source = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    html = cmarkgfm.markdown_to_html_with_extensions(source, _OPTIONS, ["table", "strikethrough"])
    # CommonMark leaves the stars in **克林顿（Clinton）**说, for want of a space after them.
    html = _MENTIONED.sub("<span", html).replace("**", "")
    return by_chapter(paragraphs(html, name, page=False))
