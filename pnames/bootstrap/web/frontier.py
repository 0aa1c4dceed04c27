"""The results whose pages are still to be fetched."""

from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from pnames.bootstrap.web.crawl_log import PAGES, read_all
from pnames.bootstrap.web.journal import Journal
from pnames.errors import TryLater
from pnames.sources.web.api import Api
from pnames.sources.web.client import Client
from pnames.sources.web.engines import engine_of
from pnames.sources.web.failures import PRIVATE, Refused, Unavailable
from pnames.sources.web.pages import Fetcher, Page
from pnames.sources.web.robots import Robots
from pnames.sources.web.search import Search
from pnames.sources.web.urls import host_of

_FAILURES_OF_AN_OUTAGE = 3  # so many pages that cannot be had now, with none that can


class Frontier:
    """Each URL waits in the journal until it has been fetched, or given up."""

    def __init__(
        self, root: Path, journal: Journal, api: Api, client: Client, robots: Robots
    ) -> None:
        self._journal, self._api = journal, api
        pages = {page.url: page for page in read_all(root, PAGES, Page)} | journal.pages
        known = [*pages, *(page.moved_to for page in pages.values())]
        self._fetcher = Fetcher(client, robots, known)
        self._new: list[str] = []  # the URLs that this harvest's searches brought
        self._wanted: list[str] = []  # those, and the older ones that it has gone for
        self._untried: list[str] = []
        self._failed = [url for url, page in journal.pages.items() if page.tries]
        for url, page in pages.items():
            if page.failure == PRIVATE and api.source.allow_private:
                journal.add(page := Page.waiting(url))
            if not page.tries:
                self._untried.append(url)
        for search in journal.searches.values():
            self.add(search)  # in case a kill came between a search and its results

    def add(self, search: Search) -> None:
        for hit in search.hits:
            if not self._api.source.snippets and self._fetcher.claim(hit.url):
                self._journal.add(Page.waiting(hit.url))
                self._new.append(hit.url)
                self._untried.append(hit.url)

    def fetch_new(self) -> None:
        """Raises `TryLater` if nothing can be fetched, as more queries would then be wasted."""
        urls, self._untried = self._untried, []
        self._fetch(urls)
        self._check(self._new)

    def fetch_again(self, tried: set[str]) -> None:
        """The pages that failed before, unless they are in `tried`: those of this same run."""
        self._fetch([url for url in self._failed if url not in tried])
        tried.update(filter(self._journal.is_waiting, self._journal.pages))
        self._check(self._wanted)

    def _check(self, urls: list[str]) -> None:
        if len(urls) >= _FAILURES_OF_AN_OUTAGE and all(map(self._journal.is_waiting, urls)):
            failure = self._journal.pages[urls[0]].failure
            raise self._api.outage(f"none of {len(urls)} results could be fetched ({failure})")

    def _fetch(self, urls: list[str]) -> None:
        urls = [] if self._api.source.snippets else list(filter(self._journal.is_waiting, urls))
        self._wanted += urls
        for page in tqdm(self._pages(urls), "fetch", len(urls), leave=False, disable=None):
            page.tries = self._journal.pages[page.url].tries + 1
            self._journal.add(page)

    def _pages(self, urls: list[str]) -> Iterator[Page]:
        source, others, failures = self._api.source, [], 0
        read = engine_of(source.name).read
        for url in urls:
            if read and host_of(url) == host_of(source.url):
                try:
                    yield Page(url, read(self._api, url))
                    failures = 0
                except Refused as error:
                    yield Page.failed(url, error)
                except TryLater:
                    # Counted as a try, or one article that always fails would block all the others.
                    yield Page.failed(url, Unavailable("the engine failed"))
                    if (failures := failures + 1) == _FAILURES_OF_AN_OUTAGE:
                        raise
            else:
                others.append(url)
        yield from self._fetcher.fetch_all(others)
