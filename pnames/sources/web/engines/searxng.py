"""SearXNG, or the older searx: the user's own instance."""

import msgspec

from pnames.errors import InputError
from pnames.sources.web.api import Answer, Api, Hit
from pnames.sources.web.client import Reply
from pnames.sources.web.failures import TransientError
from pnames.sources.web.settings import Source

URL, PATH, PAUSE, PAGE_SIZE = "", "/search", 1.0, 10
IS_PAID, ADVICE = False, ""
read = None


class _SearxHit(msgspec.Struct):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _SearxReply(msgspec.Struct):
    results: list[_SearxHit]
    unresponsive_engines: list[tuple[str, object]] = []


def check(source: Source) -> None:
    if not source.url:
        raise InputError("searxng needs your own instance, as in --url http://localhost:8888")


def search(api: Api, query: str, page: int, size: int) -> Answer:
    def parse(reply: Reply) -> _SearxReply:
        if reply.status == 403:
            raise api.fault("HTTP 403; add json to search.formats in the instance's settings.yml")
        if reply.status == 429:
            raise TransientError("HTTP 429; if that is its limiter, turn server.limiter off")
        return api.decode(reply, _SearxReply)

    found = api.call({"q": query, "format": "json", "pageno": page + 1, "language": "zh"}, parse)
    hits = [
        Hit(result.url, f"{result.title or ''}<br>{result.content or ''}")
        for result in found.results
        if result.url
    ]
    # It tells neither the number of results nor whether there are more.
    return Answer(hits, True, frozenset(name for name, _ in found.unresponsive_engines))
