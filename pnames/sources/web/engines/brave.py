"""The Brave Search API. Only its results' URLs are used, since its replies may not be kept."""

import os
import re
from urllib.parse import urlsplit

import msgspec

from pnames.errors import InputError
from pnames.sources.web.api import Answer, Api, Hit
from pnames.sources.web.client import Reply
from pnames.sources.web.settings import Source

PATH, PAUSE, PAGE_SIZE = "/res/v1/web/search", 1.0, 20
URL = f"https://api.search.brave.com{PATH}"
ADVICE = "Brave bills each request."
KEY = "BRAVE_API_KEY"
read = None

_LAST_PAGE = 9


class _BraveHit(msgspec.Struct):
    url: str


class _Web(msgspec.Struct):
    results: list[_BraveHit] = []


class _Paging(msgspec.Struct):
    more_results_available: bool = False


class _BraveReply(msgspec.Struct):
    query: _Paging = msgspec.field(default_factory=_Paging)
    web: _Web | None = None  # absent when nothing was found


def check(source: Source) -> None:
    if not re.fullmatch(r"[!-~]+", _key()):
        raise InputError(f"brave needs your API key, and nothing else, in the variable {KEY}")
    if source.snippets:
        raise InputError("Brave's replies may not be stored without a licence; give --no-snippets")
    url = urlsplit(source.url)
    if url.scheme != "https" and not re.fullmatch(r"localhost|127\.[\d.]+|::1", url.hostname or ""):
        raise InputError(f"{source.url}: the key would travel in clear; give an https --url")


def search(api: Api, query: str, page: int, size: int) -> Answer:
    def parse(reply: Reply) -> _BraveReply:
        _obey_rate_limits(api, reply)
        # The body is looked at but never quoted, in case it repeats the key.
        if reply.status in (401, 403) or (reply.status == 422 and b"TOKEN" in reply.body):
            raise api.fault(f"the key was refused (HTTP {reply.status}); check {KEY}")
        if reply.status == 422 or (reply.status == 400 and b"NOT_IN_PLAN" in reply.body):
            raise api.fault(f"HTTP {reply.status}; check that {KEY} is a key of the Search plan")
        return api.decode(reply, _BraveReply)

    parameters: dict[str, str | int] = {
        "q": query,
        "count": min(size, PAGE_SIZE),
        "offset": page,
        "search_lang": "zh-hans",
        "country": "ALL",
        "spellcheck": "false",
        "text_decorations": "false",
    }
    found = api.call(parameters, parse, {"X-Subscription-Token": _key()})
    hits = [Hit(result.url) for result in found.web.results] if found.web else []
    return Answer(hits, found.query.more_results_available and page < _LAST_PAGE)


def _key() -> str:
    return os.environ.get(KEY, "").strip()


def _obey_rate_limits(api: Api, reply: Reply) -> None:
    """Each header has a figure for the second and one for the month. A limit of 0 is none."""
    columns = (
        re.findall(r"\d{1,12}", reply.headers.get(f"X-RateLimit-{name}", ""))
        for name in ("Limit", "Remaining", "Reset")
    )
    for limit, remaining, reset in zip(*columns, strict=False):
        if int(limit) and not int(remaining):
            api.hold(int(reset))
