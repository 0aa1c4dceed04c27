"""The Brave Search API. Only its results' URLs are used, since its replies may not be kept."""

import os
import re
import zlib
from urllib.parse import urlsplit

import msgspec

from pnames.errors import InputError
from pnames.sources.web.api import Answer, Api, Hit
from pnames.sources.web.client import Reply
from pnames.sources.web.settings import Source
from pnames.text.script import traditional

PATH, PAUSE, PAGE_SIZE = "/res/v1/web/search", 1.0, 20
URL = f"https://api.search.brave.com{PATH}"
IS_PAID = True
ADVICE = "Brave bills each request. A run asks for one iteration, unless --iterations says more."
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
        if reply.status in (400, 422) and b"NOT_IN_PLAN" in reply.body:
            raise api.fault(f"HTTP {reply.status}; check that {KEY} is a key of the Search plan")
        if reply.status in (401, 403) or (reply.status == 422 and b"TOKEN" in reply.body):
            raise api.fault(f"the key was refused (HTTP {reply.status}); check {KEY}")
        if reply.status == 422:  # the request failed validation
            places = re.findall(r'"query", *"(\w+)"', reply.body.decode(errors="replace"))
            if (refused := [name for name in parameters if name in places]) == ["q"]:
                return _BraveReply()  # the other queries may do
            what = f"the parameter {', '.join(refused)}" if refused else "a parameter"
            raise api.fault(f"it refused {what} (HTTP 422); its API may have changed")
        return api.decode(reply, _BraveReply)

    is_traditional = _is_for_traditional(query, api.settings.script)
    parameters: dict[str, str | int] = {
        "q": traditional(query) if is_traditional else query,
        "count": min(size, PAGE_SIZE),
        "offset": page,
        "search_lang": "zh-hant" if is_traditional else "zh-hans",
        "country": "ALL",
        "spellcheck": "false",
        "text_decorations": "false",
    }
    found = api.call(parameters, parse, {"X-Subscription-Token": _key()})
    hits = [Hit(result.url) for result in found.web.results] if found.web else []
    # A page often falls a result or two short, which is not worth the price of another.
    is_last = page == _LAST_PAGE or (page + 1) * PAGE_SIZE >= size
    return Answer(hits, found.query.more_results_available and not is_last)


def _is_for_traditional(query: str, script: str) -> bool:
    """A request searches only one script, so for `both` each gets half of the queries."""
    return bool(zlib.crc32(query.encode()) % 2) if script == "both" else script == "traditional"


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
