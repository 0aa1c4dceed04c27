"""Result pages to text: several hosts at once, and each host's pages one after another."""

import queue
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

import msgspec

from pnames.errors import InputError
from pnames.sources.formats import ReadOptions, xml
from pnames.sources.formats.html import decode_page, page_text
from pnames.sources.read import Notice, log_notice
from pnames.sources.web.client import Client, Reply, content_type
from pnames.sources.web.failures import (
    TOO_LARGE,
    UNREADABLE,
    OutOfTime,
    RateLimited,
    Refused,
    Unavailable,
)
from pnames.sources.web.robots import Robots
from pnames.sources.web.urls import host_of

_HTML = {"text/html", "application/xhtml+xml"}
_XML = {"text/xml", "application/xml", "application/rss+xml", "application/atom+xml"}
_TYPES = {"text/plain", *_HTML, *_XML}
_FAILURES_IN_A_ROW = 8  # after so many, a host's other pages are left for another day


class Page(msgspec.Struct, omit_defaults=True, gc=False):
    """What came of asking for one URL."""

    url: str
    text: str = ""  # a paragraph a line
    moved_to: str = ""  # where redirects led
    failure: str = ""
    may_recover: bool = False
    tries: int = 0  # counted by the caller

    @classmethod
    def waiting(cls, url: str) -> "Page":
        return cls(url, failure="not asked for yet", may_recover=True)

    @classmethod
    def failed(cls, url: str, error: Refused | Unavailable) -> "Page":
        return cls(url, failure=str(error), may_recover=isinstance(error, Unavailable))


class Fetcher:
    """`known` holds the URLs that have been or will be fetched; no redirect refetches one."""

    def __init__(self, client: Client, robots: Robots, known: Iterable[str] = ()) -> None:
        self._client, self._robots = client, robots
        self._owners = {url: url for url in known}  # the result that each URL is fetched for

    def claim(self, url: str) -> bool:
        """Add a URL to the known ones; false if it was among them."""
        is_new = url not in self._owners
        self._owners.setdefault(url, url)
        return is_new

    def fetch_all(self, urls: Iterable[str]) -> Iterator[Page]:
        """Pages as they arrive. Those of a host that is down, or wants a long pause, do not."""
        by_host = defaultdict(list)
        for url in urls:
            by_host[host_of(url)].append(url)
        waiting = sorted(by_host.values(), key=len)  # the longest is taken first
        done: queue.SimpleQueue[Page | Exception | None] = queue.SimpleQueue()
        self._robots.trim()
        # Daemons, unlike a pool's threads, let the process end while a server dawdles.
        working = min(self._client.settings.parallel_hosts, len(waiting))
        for _ in range(working):
            threading.Thread(target=self._work, args=(waiting, done), daemon=True).start()
        errors = []
        while working:
            try:
                item = done.get(timeout=0.2)
            except queue.Empty:
                self._client.limiter.time_left()
                continue
            if isinstance(item, Page):
                yield item
            else:
                working -= 1
                errors += [item] if item else []
        if errors:
            raise errors[0]

    def fetch(self, url: str) -> Page:
        """Each redirect is a request like any other: paced, guarded and checked by robots.txt."""
        at = url
        try:
            for _ in range(1 + self._client.settings.redirects):
                pause = self._robots.pause_for(self._client, at)
                reply = self._client.retrying(pause, partial(self._get, at, pause))
                if not (target := reply.redirect()):
                    return Page(url, _text(reply, at), at if at != url else "")
                if self._owners.setdefault(at := target, url) != url:
                    raise Refused("redirect to a known page")
            raise Refused("too many redirects")
        except (RateLimited, OutOfTime, InputError):
            raise
        except (Refused, Unavailable) as error:
            return Page.failed(url, error)
        except Exception:  # whatever a stranger's bytes do to a parser, the other pages go on
            return Page.failed(url, Refused(UNREADABLE))

    def _work(
        self, waiting: list[list[str]], done: "queue.SimpleQueue[Page | Exception | None]"
    ) -> None:
        try:
            while urls := _take(waiting):
                failures = 0
                for url in urls:
                    with suppress(RateLimited):
                        done.put(page := self.fetch(url))
                        failures = failures + 1 if page.may_recover else 0
                    if failures == _FAILURES_IN_A_ROW:
                        break
        except Exception as error:
            done.put(error)
        else:
            done.put(None)

    def _get(self, url: str, pause: float) -> Reply:
        reply = self._client.get(url, pause, types=_TYPES)
        reply.check_available()
        return reply


def _take(waiting: list[list[str]]) -> list[str]:
    try:
        return waiting.pop()
    except IndexError:
        return []


def _text(reply: Reply, url: str) -> str:
    if reply.status != 200:
        raise Refused(f"HTTP {reply.status}")
    if not reply.is_whole:
        raise Refused(TOO_LARGE)
    header = content_type(reply.headers)
    kind, charset = header.get_content_type(), header.get_content_charset()
    to_text = page_text if kind in _HTML else decode_page
    notices: list[Notice] = []
    try:
        text = to_text(reply.body, charset, url, notices)
    except InputError:
        raise Refused(UNREADABLE) from None
    for notice in notices:
        log_notice(notice)
    return _feed_text(text) if kind in _XML else text


def _feed_text(text: str) -> str:
    """Many feeds are not valid XML, and nobody here can mend one. It is read up to the fault."""
    lines: list[str] = []
    with suppress(InputError):
        for parse in xml.read([text.encode()], "page", ReadOptions()):
            lines += parse().texts
    return "\n".join(lines)
