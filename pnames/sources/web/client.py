"""One GET, in its host's turn and within the caps on time and size. It follows no redirect."""

import os
import string
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from email.message import Message
from importlib.metadata import version
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urljoin

import requests
import tenacity
import urllib3

from pnames.errors import InputError
from pnames.sources.web.connection import Adapter, watched
from pnames.sources.web.failures import Refused, TransientError, Unavailable
from pnames.sources.web.rate_limiter import LONGEST_HOLD, RateLimiter
from pnames.sources.web.settings import WebSettings
from pnames.sources.web.urls import canonical, host_of

PRODUCT = "pnames"  # the token that robots.txt knows us by

T = TypeVar("T")

_CHUNK = 1 << 16
_RETRY_AFTER = urllib3.Retry(retry_after_max=LONGEST_HOLD)


class Reply(NamedTuple):
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes
    is_whole: bool  # false if the body goes on past the limit
    seconds: float = 0  # that the server took

    def check_available(self) -> None:
        if self.status in (408, 429) or self.status >= 500:
            raise TransientError(f"HTTP {self.status}")

    def redirect(self) -> str | None:
        """Where it sends us, if anywhere."""
        if self.status not in (301, 302, 303, 307, 308) or "Location" not in self.headers:
            return None
        # Headers are read as Latin-1, and some servers put UTF-8 or GBK in them unescaped.
        location = quote(self.headers["Location"], string.punctuation, "latin-1")
        with suppress(ValueError):
            if target := canonical(urljoin(self.url, location)):
                return target
        raise Refused("redirect to a bad URL")


def content_type(headers: Mapping[str, str]) -> Message:
    message = Message()
    message["Content-Type"] = headers.get("Content-Type", "text/html")
    return message


class Client:
    """Safe to share between threads. It keeps no cookies, and sends no password unasked."""

    def __init__(
        self, settings: WebSettings, limiter: RateLimiter, contact: str, *, public_only: bool
    ) -> None:
        self.settings, self.limiter, self._public_only = settings, limiter, public_only
        self._adapter = Adapter(public_only)
        comment = f" ({quote(contact, string.punctuation + ' ')})" if contact else ""
        self._headers = {
            "User-Agent": f"{PRODUCT}/{version('pnames')}{comment} requests/{requests.__version__}",
            "Accept": "text/html, application/xhtml+xml, text/plain, */*;q=0.1",
            "Accept-Encoding": "gzip, deflate",
            "Accept-Language": "zh",
        }

    def get(
        self,
        url: str,
        pause: float,
        *,
        limit: int | None = None,
        types: Collection[str] | None = None,
        headers: Mapping[str, str] = {},
        **fields: Any,
    ) -> Reply:
        """`limit` is in bytes after decompression. `types` are the media types worth reading."""
        request = requests.Request("GET", url, {**self._headers, **headers}, **fields).prepare()
        with self.limiter.turn(host_of(url), pause):
            seconds = min(self.settings.page_seconds, self.limiter.time_left())
            started = time.monotonic()
            with watched(seconds) as watch:
                try:
                    with self._send(request, seconds) as response:
                        self._obey_retry_after(url, response)
                        reply = _read(response, limit or int(self.settings.page_mb * 1e6), types)
                except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                    if not watch.expired and not isinstance(error, requests.Timeout):
                        raise _failure(error) from None
                else:
                    if not watch.expired:  # being cut off can look like the end of the body
                        return reply._replace(seconds=time.monotonic() - started)
            self.limiter.time_left()  # the run's deadline is no fault of the host's
            raise Unavailable("too slow")

    def retrying(self, pause: float, attempt: Callable[[], T]) -> T:
        """Retry a `TransientError` after twice the host's pause, then four times, and so on."""
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=tenacity.stop_after_attempt(1 + self.settings.retries),
            wait=tenacity.wait_exponential(2 * pause, self.settings.longest_wait),
            sleep=self.limiter.sleep,
            reraise=True,
        )(attempt)

    def close(self) -> None:
        self._adapter.close()

    def _send(self, request: requests.PreparedRequest, seconds: float) -> requests.Response:
        """Not by a `Session`, which reads the body of a redirect whole, however long it is."""
        url = request.url or ""
        proxies = requests.utils.get_environ_proxies(url)
        if self._public_only and requests.utils.select_proxy(url, proxies):
            raise InputError(
                "a proxy is set, and pnames cannot see whether it connects to a private address; "
                "give --allow-private to leave that to the proxy, or unset HTTP_PROXY, "
                "HTTPS_PROXY and ALL_PROXY"
            )
        verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        return self._adapter.send(request, True, seconds, verify, proxies=proxies)

    def _obey_retry_after(self, url: str, response: requests.Response) -> None:
        if after := response.headers.get("Retry-After"):
            with suppress(urllib3.exceptions.InvalidHeader, ValueError):
                self.limiter.hold(host_of(url), _RETRY_AFTER.parse_retry_after(after))


def _read(response: requests.Response, limit: int, types: Collection[str] | None) -> Reply:
    status, body = response.status_code, bytearray()
    if types and status == 200 and content_type(response.headers).get_content_type() not in types:
        raise Refused("not text")
    if types and status != 200:
        limit = _CHUNK  # read only so that the connection can be used again
    for chunk in response.iter_content(_CHUNK):
        body += chunk
        if len(body) > limit:
            break
    return Reply(response.url, status, response.headers, bytes(body[:limit]), len(body) <= limit)


def _failure(error: Exception) -> Exception:
    """In our own words, since the library's quote the request."""
    if isinstance(error, requests.exceptions.SSLError):
        return Unavailable("TLS failed, or the certificate is not trusted")
    if isinstance(error, requests.exceptions.ProxyError):
        return TransientError("the proxy failed")
    if isinstance(error, requests.exceptions.ContentDecodingError):
        return Refused("damaged compression")
    if isinstance(error, ValueError):
        return Refused("bad URL or header")
    return TransientError("connection failed")
