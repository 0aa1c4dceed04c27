"""What an engine's module works with: its API to call, and the shape of an answer."""

import math
from collections.abc import Callable, Mapping
from typing import TypeVar

import msgspec
from requests.utils import get_netrc_auth

from pnames.errors import InputError, TryLater
from pnames.sources.web.client import Client, Reply
from pnames.sources.web.failures import Refused, TransientError, Unavailable
from pnames.sources.web.settings import Source
from pnames.sources.web.urls import host_of

T = TypeVar("T")


class Hit(msgspec.Struct, omit_defaults=True, gc=False):
    url: str
    snippet: str = ""  # HTML, with an ellipsis wherever it was cut


class Answer(msgspec.Struct):
    """One page of results."""

    hits: list[Hit]
    has_more: bool
    failing: frozenset[str] = frozenset()  # the upstream engines that did not answer


class Api:
    """The engine's own URL, which may be private. Nothing is ever sent anywhere else.

    `budget` is the number of replies that may still be bought. A failed request costs nothing.
    """

    def __init__(
        self, source: Source, client: Client, pause: float, budget: float = math.inf
    ) -> None:
        self.source, self.settings, self.pause, self.budget = source, client.settings, pause, budget
        self._client = client
        self._place = f"{source.name} at {source.url}"

    def call(
        self,
        parameters: Mapping[str, str | int],
        read: Callable[[Reply], T],
        headers: Mapping[str, str] = {},
    ) -> T:
        """`read` may raise `TransientError` to have the request sent again."""

        def attempt() -> T:
            if self.budget <= 0:
                raise Unavailable("its last replies were of no use, and the budget is spent")
            url, sent = self.source.url, {"Accept": "application/json", **headers}
            auth = get_netrc_auth(url)
            reply = self._client.get(url, self.pause, headers=sent, params=parameters, auth=auth)
            self.budget -= reply.status == 200
            return read(reply)

        try:
            return self._client.retrying(self.pause, attempt)
        except (Unavailable, Refused) as error:
            raise self.outage(str(error)) from None

    def decode(self, reply: Reply, shape: type[T]) -> T:
        """The JSON of a good reply; an error for any other."""
        reply.check_available()
        if target := reply.redirect():
            if reply.status in (301, 308):
                raise self.fault(f"it has moved to {target.partition('?')[0]}; give that as --url")
            raise Unavailable("it redirects, as to a CAPTCHA or a login page")
        if reply.status == 401:
            raise self.fault("HTTP 401; put the login for this host in ~/.netrc")
        if reply.status in (400, 404, 405, 410):
            raise self.fault(f"HTTP {reply.status}; check --url")
        if reply.status != 200:
            raise Unavailable(f"HTTP {reply.status}")
        if not reply.is_whole:
            raise Unavailable("its reply is larger than web.page_mb")
        try:
            return msgspec.json.decode(reply.body, type=shape)
        except (ValueError, RecursionError):
            raise TransientError(
                "not the JSON of its API, but perhaps a CAPTCHA or a wrong --url"
            ) from None

    def hold(self, seconds: float) -> None:
        self._client.limiter.hold(host_of(self.source.url), seconds)

    def fault(self, problem: str) -> InputError:
        return InputError(f"{self._place}: {problem}")

    def outage(self, problem: str) -> TryLater:
        return TryLater(f"{self._place}: {problem}; what was fetched is kept, so try later")
