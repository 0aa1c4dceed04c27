"""A MediaWiki's API: its search, and the plain text that the TextExtracts extension gives."""

import re
from urllib.parse import parse_qs, quote, urljoin, urlsplit

import msgspec

from pnames.errors import InputError
from pnames.sources.web.api import Answer, Api, Hit
from pnames.sources.web.client import Reply
from pnames.sources.web.failures import Refused, TransientError
from pnames.sources.web.settings import Source

# Wikimedia allows 200 requests a minute to a client that names its operator.
URL, PATH, PAUSE, PAGE_SIZE = "https://zh.wikipedia.org/w/api.php", "/api.php", 0.35, 500
IS_PAID = False
ADVICE = (
    "For a large harvest, give --corpus the wiki's dump instead; Chinese Wikipedia's is under "
    "https://dumps.wikimedia.org/other/mediawiki_content_current/zhwiki/"
)

# Wikimedia's robot policy: after a reply that took over a second, wait five.
_SLOW, _REST = 1, 5
# The forms that its User-Agent policy names: an e-mail address, a URL, a wiki and a user there.
_CONTACT = r"[^\s@]@[^\s@]+\.\w|https?://[^\s/]+\.\w|\w; *User:\S"
_LASTING_ERRORS = {
    "readapidenied": "the wiki can be read only after a login; give --corpus its dump instead",
    "search-text-disabled": "the wiki's search is turned off; give --corpus its dump instead",
}


class _Article(msgspec.Struct):
    title: str = ""
    snippet: str = ""
    extract: str | None = None


class _Found(msgspec.Struct):
    search: list[_Article] = []
    pages: list[_Article] | dict[str, _Article] = []  # by the format version that the wiki speaks


class _WikiError(msgspec.Struct):
    code: str


class _WikiReply(msgspec.Struct):
    query: _Found | None = None
    error: _WikiError | None = None
    warnings: dict[str, object] = {}
    more: object = msgspec.field(default=None, name="continue")


def check(source: Source) -> None:
    # Wikimedia's policy. A wiki of the user's own does not need to be told who they are.
    host = urlsplit(source.url).hostname or ""
    is_wikimedias = re.search(r"(^|\.)(wik[a-z]+|mediawiki)\.org$", host)
    if is_wikimedias and not re.search(_CONTACT, source.contact):
        raise InputError(
            f"{host} wants to know who runs a client; give --contact your e-mail address, a URL, "
            "or your user page in the form 'wikipedia:zh; User:Name'"
        )


def search(api: Api, query: str, page: int, size: int) -> Answer:
    size = min(size, PAGE_SIZE)
    # Without `srwhat`, a wiki that lacks CirrusSearch looks only at titles.
    wanted = {"list": "search", "srsearch": query, "srwhat": "text", "srprop": "snippet"}
    found, response = _call(api, **wanted, srlimit=size, sroffset=page * size)
    index = urljoin(api.source.url, "index.php")
    hits = [
        Hit(
            f"{index}?title={quote(hit.title.replace(' ', '_'))}", f"{hit.title}<br>…{hit.snippet}…"
        )
        for hit in found.search
    ]
    return Answer(hits, response.more is not None)


def read(api: Api, url: str) -> str:
    title = parse_qs(urlsplit(url).query).get("title", [""])[0].replace("_", " ")
    found, response = _call(
        api, prop="extracts", titles=title, explaintext=1, exsectionformat="plain"
    )
    for page in found.pages.values() if isinstance(found.pages, dict) else found.pages:
        if page.extract is not None:
            return f"{title}\n{page.extract}"
    if any("extracts" in str(response.warnings.get(module)) for module in ("main", "query")):
        raise api.fault("the wiki lacks the TextExtracts extension; enable it, or give --snippets")
    raise Refused("no longer on the wiki")


def _call(api: Api, **parameters: str | int) -> tuple[_Found, _WikiReply]:
    def parse(reply: Reply) -> tuple[_Found, _WikiReply]:
        if reply.seconds > _SLOW:
            api.hold(_REST)
        response = api.decode(reply, _WikiReply)
        if response.query and not response.error:
            return response.query, response
        # Errors come with HTTP 200. Most pass, such as maxlag, ratelimited and a busy search.
        code = re.sub(r"[^\w-]", "", response.error.code)[:60] if response.error else "none given"
        if code in _LASTING_ERRORS:
            raise api.fault(_LASTING_ERRORS[code])
        raise TransientError(f"no answer (error: {code})")

    common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
    return api.call({**common, **parameters}, parse)  # type: ignore[dict-item]
