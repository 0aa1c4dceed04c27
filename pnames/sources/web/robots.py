"""robots.txt, by RFC 9309."""

import codecs
import re
import threading
import time
from functools import partial
from urllib.parse import urljoin

from protego import Protego

from pnames.sources.web.client import PRODUCT, Client, Reply
from pnames.sources.web.failures import PRIVATE, RateLimited, Refused, Unavailable

# The RFC's figures: bytes that must be parsed, redirects that should be followed, and seconds
# for which a copy may be used.
LIMIT, REDIRECTS, LIFETIME = 500 * 1024, 5, 24 * 3600
_UNREACHABLE_FOR = 600  # seconds
_KEPT = 5000  # sites
_AGENT = re.compile(r"user-agent[ \t]*:[ \t]*([a-z_-]+)[^\r\n]*", re.IGNORECASE)


class Robots:
    """The rules of the sites met in one run. Safe to share between threads."""

    def __init__(self) -> None:
        self._sites: dict[str, tuple[float, Protego | None]] = {}  # each with its expiry
        self._locks: dict[str, threading.Lock] = {}

    def pause_for(self, client: Client, url: str) -> float:
        """The pause to leave after fetching the URL. Raises if it may not be fetched."""
        rules = self._rules(client, urljoin(url, "/robots.txt"))
        if rules is None:
            raise Unavailable("robots.txt unreachable")
        if not rules.can_fetch(url, PRODUCT):
            raise Refused("forbidden by robots.txt")
        return max(client.settings.host_pace, rules.crawl_delay(PRODUCT) or 0)

    def trim(self) -> None:
        """Bound the memory of a long run. Call it while no thread is at work."""
        if len(self._sites) > _KEPT:
            self._sites.clear()
            self._locks.clear()

    def _rules(self, client: Client, url: str) -> Protego | None:
        with self._locks.setdefault(url, threading.Lock()):
            if url not in self._sites or self._sites[url][0] < time.monotonic():
                text = _fetch(client, url)
                expiry = time.monotonic() + (_UNREACHABLE_FOR if text is None else LIFETIME)
                self._sites[url] = expiry, None if text is None else Protego.parse(text)
            return self._sites[url][1]


def _fetch(client: Client, url: str) -> str | None:
    """Empty if the site has no rules; None if they cannot be had, which forbids everything."""
    try:
        for _ in range(1 + REDIRECTS):
            reply = client.retrying(client.settings.host_pace, partial(_get, client, url))
            if not (target := reply.redirect()):
                return _text(reply) if 200 <= reply.status < 300 else ""
            url = target
    except (Unavailable, Refused) as error:
        if isinstance(error, RateLimited) or str(error) == PRIVATE:
            raise
        return None
    return ""


def _get(client: Client, url: str) -> Reply:
    reply = client.get(url, client.settings.host_pace, limit=LIMIT)
    reply.check_available()
    return reply


def _text(reply: Reply) -> str:
    # Half a rule would match more than the whole one.
    body = reply.body if reply.is_whole else reply.body.rpartition(b"\n")[0]
    text = body.removeprefix(codecs.BOM_UTF8).decode(errors="replace")
    # Protego takes a group for ours if its token merely begins ours; the RFC wants it whole.
    return _AGENT.sub(lambda m: f"user-agent: {PRODUCT if m[1].lower() == PRODUCT else '-'}", text)
