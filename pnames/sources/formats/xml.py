"""MediaWiki dumps, and any other XML, such as feeds, by the text of its elements."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain, groupby
from operator import itemgetter

from pnames.sources.formats import ReadOptions, format_by_content, html, wikitext
from pnames.sources.formats.elements import Event, document_events
from pnames.sources.formats.grouping import groups, ready
from pnames.sources.records import Batch, Id, Notice, Parse, Record, Where

_Page = tuple[str, str, str]  # id, title, wikitext
_ROOT = re.compile(rb"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<![^>]*>)*+<(?:\w+:)?(xliff|tmx)[\s>]")


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    chunks = iter(chunks)
    head = next(chunks).lstrip()
    chunks = chain([head], chunks)
    if not head or format_by_content(head, decoded=True) == "html":
        yield from html.read(chunks, name, options)
        return
    if root := _ROOT.match(head):
        reader = import_module(f"pnames.sources.formats.{root[1].decode()}")
        yield from reader.read(chunks, name, options)
        return
    notices: list[Notice] = []
    # Many feeds are not valid XML, and their readers cannot mend them.
    is_feed = re.search(rb"<(rss|feed|rdf:RDF)[\s>]", head[:2048])
    stream = document_events(chunks, name, notices, recover=bool(is_feed))
    if next(stream, [""])[0] == "mediawiki":
        for pages in groups(_articles(stream), lambda page: 2 * len(page[2])):
            yield partial(_parse_articles, pages, notices.copy())
            notices.clear()
    else:
        numbered = enumerate(_texts(stream, name), 1)
        yield from ready((Record(number, text) for number, text in numbered), notices)


def _texts(stream: Iterable[Event], name: str) -> Iterator[str]:
    for _, _, text in stream:
        if "<" in text or "&" in text:  # feeds carry HTML as escaped text
            yield from (found.text for found in html.paragraphs(text, name, page=False))
        elif text := text.strip():
            yield text


def _articles(stream: Iterable[Event]) -> Iterator[_Page]:
    """The last revision of each page in the main namespace that is not a redirect."""
    page: dict[str, str] = {}
    for tag, attributes, text in stream:
        if attributes is not None:
            if tag == "page":
                page = {}
        elif tag == "page":
            if page.get("ns", "0") == "0" and "redirect" not in page:
                title = page.get("title", "")
                yield page.get("id", title), title, page.get("text", "")
        elif tag != "id" or "id" not in page:  # revisions and authors have ids too, further on
            page[tag] = text


def _parse_articles(pages: list[_Page], notices: list[Notice]) -> Batch:
    ids: list[Id] = []
    texts: list[str] = []
    wheres: list[Where] = []
    for key, title, source in pages:
        number = 0
        for section, found in groupby(wikitext.paragraphs(source), itemgetter(0)):
            own = [text for _, text in found]
            ids += [f"{key}:{n}" for n in range(number + 1, number + len(own) + 1)]
            texts += own
            where: Where = {"title": title, "section": section} if section else {"title": title}
            wheres += [where] * len(own)
            number += len(own)
    return Batch(ids, texts, wheres, notices=notices)
