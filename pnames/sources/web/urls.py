"""One spelling for each URL, so that no page is fetched twice."""

import re
from urllib.parse import urlsplit, urlunsplit

import requests

LONGEST_URL = 4096

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_TRACKING = re.compile(r"(utm_\w+|fbclid|gclid)=")


def canonical(url: str) -> str | None:
    """The URL as it is sent, less tracking. None unless it is http or https, with no password."""
    prepared = requests.PreparedRequest()
    try:
        prepared.prepare_url(url, None)
        scheme, host, path, query, _ = urlsplit(prepared.url or "")
    except ValueError:
        return None
    if scheme not in _DEFAULT_PORTS or re.search("[@%]", host) or len(url) > LONGEST_URL:
        return None
    query = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
    return urlunsplit((scheme, host.removesuffix(_DEFAULT_PORTS[scheme]), path, query, ""))


def host_of(url: str) -> str:
    """With its port, unless that is the scheme's own."""
    return urlsplit(url).netloc
