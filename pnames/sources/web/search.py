"""Asking an engine queries, such that an outage is never taken for a lack of hits."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from pnames.errors import InputError
from pnames.sources.formats.html import paragraphs
from pnames.sources.web.api import Answer, Api, Hit
from pnames.sources.web.engines import Engine
from pnames.sources.web.settings import WebSettings
from pnames.sources.web.urls import canonical
from pnames.text.dots import DOTS, HYPHENS

_EMPTY_IN_A_ROW = 5  # so many empty answers call for a check on the engine
_LONGEST_SNIPPET = 5000
_ELLIPSIS = re.compile(r"\s*(?:\.{3,}|…+)\s*")
_PHRASE = re.compile(f"[\\w{re.escape(DOTS + HYPHENS)}]*")


class Search(msgspec.Struct, omit_defaults=True):
    """A query, and its results so far."""

    query: str
    hits: list[Hit] = []
    pages: int = 0
    is_done: bool = False


class Searcher:
    """`last_hit` is a query that has had results from this engine before."""

    def __init__(self, engine: Engine, api: Api, settings: WebSettings, last_hit: str = "") -> None:
        self._engine, self._api, self._settings = engine, api, settings
        self._last_hit = last_hit
        self._always_failing: frozenset[str] = frozenset()

    def search_all(self, searches: Iterable[Search]) -> Iterator[Search]:
        """Each search after each request; after an empty one, once the engine is seen to work.

        It ends where the budget does. Checks on the engine come out of that too.
        """
        empty: list[Search] = []
        for search in searches:
            while not search.is_done and self._api.budget > 0:
                before, search = search, self._next_page(search)
                if len(search.hits) > len(before.hits):
                    yield from empty
                    empty.clear()
                    yield search
                else:
                    empty.append(search)
            if len(empty) >= _EMPTY_IN_A_ROW:
                self._check_engine()
                yield from empty
                empty.clear()
        if not all(search.hits for search in empty):
            self._check_engine()
        yield from empty

    def _next_page(self, search: Search) -> Search:
        size = self._settings.results_per_query
        answer = self._ask(search.query, search.pages, size)
        # Most metasearch instances always have some engine down, so that alone is no outage.
        if not answer.hits and answer.failing - self._always_failing:
            self._check_engine()
            if answer.failing - self._always_failing:
                raise self._api.outage("no results, as the engines behind it failed")
        hits = {hit.url: hit for hit in search.hits}
        for hit in answer.hits:
            if len(hits) < size and (url := canonical(hit.url)):
                snippet = hit.snippet[:_LONGEST_SNIPPET] if self._api.source.snippets else ""
                hits.setdefault(url, Hit(url, snippet))
        is_done = len(hits) in (size, len(search.hits)) or not answer.has_more
        return Search(search.query, list(hits.values()), search.pages + 1, is_done)

    def _check_engine(self) -> None:
        known = self._settings.known_queries
        for query in filter(None, dict.fromkeys([self._last_hit, *known])):
            if self._api.budget <= 0 or self._ask(query, 0, 1).hits:
                return
        raise self._api.outage(
            f"no results even for {' or '.join(known)} (web.known_queries), so it seems to be down"
        )

    def _ask(self, query: str, page: int, size: int) -> Answer:
        answer = self._engine.search(self._api, query, page, size)
        if answer.hits and not page:
            self._last_hit, self._always_failing = query, answer.failing
        return answer


def snippet_text(snippet: str) -> str:
    """Without the phrases that touch an ellipsis, since it may have cut a name in two."""
    try:
        found = paragraphs(snippet, "snippet", page=False)
    except InputError:  # past a limit of the HTML reader
        return ""
    lines = []
    for paragraph in found:
        pieces = _ELLIPSIS.split(paragraph.text)
        for n, piece in enumerate(pieces):
            if n:
                piece = _PHRASE.sub("", piece, count=1)
            if n < len(pieces) - 1:
                piece = _PHRASE.sub("", piece[::-1], count=1)[::-1]
            lines.append(piece)
    return "\n".join(filter(None, lines))
