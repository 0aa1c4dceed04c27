import gzip
import socket
import ssl
import struct
import threading
import time
from itertools import pairwise

import msgspec
import pytest
import trustme
from hypothesis import given
from hypothesis import strategies as st
from web_servers import page, redirecting, serving

from pnames.bootstrap.workspace.settings import load_settings
from pnames.sources.web import connection
from pnames.sources.web.client import Client
from pnames.sources.web.pages import Fetcher
from pnames.sources.web.rate_limiter import RateLimiter
from pnames.sources.web.robots import Robots
from pnames.sources.web.urls import canonical

TEXT = "俄國作曲家彼得‧柴可夫斯基的歌劇昨天在莫斯科上演，觀眾都說非常好看。"
ARTICLE = serving(page(TEXT))


def fetch(*urls, public_only=False, **keys):
    settings = msgspec.structs.replace(load_settings(None).web, **{"host_pace": 0} | keys)
    client = Client(settings, RateLimiter(settings.longest_wait), "", public_only=public_only)
    found = {page.url: page for page in Fetcher(client, Robots(), urls).fetch_all(urls)}
    client.close()
    return [found[url].failure or found[url].text if url in found else None for url in urls]


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("User-agent: *\nDisallow: /a\nAllow: /a/b", "/a/b /c.pdf /c.pdf?x /%E4%BA%BA"),
        ("User-agent: *\nDisallow: /*.pdf$\nDisallow: /人", "/a /a/b /c.pdf?x"),
        ("User-agent: *\nDisallow: /\nDisallow: /a\nAllow: /a", "/a /a/b"),
        ("\ufeffUser-agent: *\r\nDisallow: /", ""),
        (
            "User-agent: *\nDisallow: /\nUser-agent: PNames\nDisallow: /a\n"
            "User-agent: other\nDisallow: /%\nUser-agent: pnames\nDisallow: /c",
            "/%E4%BA%BA",
        ),
        ("User-agent: names\nAllow: /\nUser-agent: p\nAllow: /\nUser-agent: *\nDisallow: /", ""),
    ],
)
def test_robots_txt_is_read_as_rfc_9309_says(serve, rules, allowed):
    site = serve({"/robots.txt": redirecting("/rules"), "/rules": serving(rules), "*": ARTICLE})
    fetch(*(site.url + path for path in ["/a", "/a/b", "/c.pdf", "/c.pdf?x", "/%E4%BA%BA"]))
    assert site.paths() == ["/rules", *allowed.split()]


@pytest.mark.parametrize(("status", "result"), [(403, TEXT), (500, "robots.txt unreachable")])
def test_a_site_without_rules_is_open_and_a_broken_one_is_closed(serve, status, result):
    site = serve({"/robots.txt": serving(status=status), "*": ARTICLE})
    assert fetch(f"{site.url}/a") == [result]


def test_a_redirect_obeys_the_rules_of_its_target(serve):
    closed = serve({"/robots.txt": serving("User-agent: *\nDisallow: /"), "*": ARTICLE})
    site = serve({"/a": redirecting(f"{closed.url}/b")})
    assert (fetch(f"{site.url}/a"), closed.paths()) == (["forbidden by robots.txt"], [])


def test_hosts_are_fetched_together_and_each_at_its_pace(serve):
    meeting = threading.Barrier(2, timeout=10)

    def meet(request):
        meeting.wait()
        ARTICLE(request)

    sites = [serve({"/a": meet, "/b": meet}) for _ in range(2)]
    urls = [site.url + path for site in sites for path in ("/a", "/b")]
    assert fetch(*urls, host_pace=0.2) == [TEXT] * 4
    assert all(b.time - a.time >= 0.2 for site in sites for a, b in pairwise(site.log))


def test_a_host_that_wants_a_long_pause_is_left_alone(serve):
    site = serve({"/a": serving(status=429, Retry_After=600), "/b": ARTICLE})
    assert (fetch(f"{site.url}/a", f"{site.url}/b"), site.paths()) == ([None, None], ["/a"])


def dripping(head):
    def drip(request):
        request.wfile.write(head)
        while True:
            request.wfile.write(b"x")
            time.sleep(0.02)

    return drip


def endless(request):
    request.begin(Connection="close")
    while True:
        request.wfile.write(b"x" * 65536)


def reset(request):
    request.begin(Content_Length=1000)
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.connection.close()
    request.close_connection = True


def bomb(request):
    body = gzip.compress(gzip.compress(bytes(10**7)) * 1000)  # 10 GB
    request.reply(body, Content_Encoding="gzip, gzip")


@pytest.mark.parametrize(
    ("fault", "failure", "requests"),
    [
        (dripping(b"HTTP/1.1 200 OK\r\n\r\n"), "too slow", 1),
        (dripping(b"HTTP/1.1 200 OK\r\nServer: "), "too slow", 1),
        (endless, "too large", 1),
        (bomb, "too large", 1),
        (reset, "connection failed", 3),
        (serving(status=500), "HTTP 500", 3),
        (serving(status=404), "HTTP 404", 1),
        (serving("not gzip", Content_Encoding="gzip"), "damaged compression", 1),
        (serving("%PDF", kind="application/pdf"), "not text", 1),
        (redirecting("/bad"), "too many redirects", 6),
        (redirecting("file:///page.html"), "redirect to a bad URL", 1),
    ],
)
def test_a_bad_page_costs_little_and_spares_the_next(serve, fault, failure, requests):
    site = serve({"/bad": fault, "/good": ARTICLE})
    found = fetch(f"{site.url}/bad", f"{site.url}/good", page_seconds=1.5, page_mb=0.2)
    assert (found, site.paths().count("/bad")) == ([failure, TEXT], requests)


@pytest.mark.parametrize("encoding", ["gb18030", "cp950", "utf-8"])
@pytest.mark.parametrize("label", ["", "utf-8", "gb2312", "big5", "iso-8859-1", "no-such"])
def test_a_page_reads_right_whatever_it_declares(serve, encoding, label):
    body = f'<meta charset="{label}"><p>{TEXT}'.encode(encoding)
    site = serve({"/a": serving(body, kind=f"text/html; charset={label}")})
    assert fetch(f"{site.url}/a") == [TEXT]


def test_a_feed_is_read_up_to_its_fault(serve):
    feed = f'<?xml version="1.0" encoding="big5"?><rss><a>&lt;p>{TEXT}</a><a>&#;</a></rss>'
    site = serve({"/a": serving(feed.encode("cp950"), kind="text/xml")})
    assert fetch(f"{site.url}/a") == [TEXT]


def test_tls_is_verified(serve, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    site = serve({"/a": ARTICLE}, tls=context)
    assert (fetch(f"{site.url}/a"), site.log) == (["robots.txt unreachable"], [])
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    assert fetch(f"{site.url}/a") == [TEXT]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_host_is_sent_nothing(serve, host):
    site = serve({"*": ARTICLE})
    found = fetch(f"http://{host}:{site.server_port}/a", public_only=True)
    assert (found, site.log) == (["private address"], [])


def test_a_redirect_to_a_private_host_is_not_followed(serve, monkeypatch):
    """Both servers are on loopback, so the first passes for public until it has redirected."""
    inner = serve({"*": ARTICLE})
    outer = serve({"/a": redirecting(f"{inner.url}/b")})
    monkeypatch.setattr(connection, "is_public", lambda _: not outer.paths())
    assert (fetch(f"{outer.url}/a", public_only=True), inner.log) == (["private address"], [])


def test_a_name_that_resolves_otherwise_the_second_time_is_sent_nothing(serve, monkeypatch):
    site, verdicts = serve({"*": ARTICLE}), iter([True])
    monkeypatch.setattr(connection, "is_public", lambda _: next(verdicts, False))
    assert (fetch(f"{site.url}/a", public_only=True), site.log) == (["private address"], [])


def test_addresses_are_classified():
    private = """127.0.0.2 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1
        :: ::1 fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"""
    assert not any(map(connection.is_public, private.split()))
    assert all(map(connection.is_public, ["8.8.8.8", "2606:4700::1", "64:ff9b::808:808"]))


def test_one_page_has_one_url():
    assert canonical("HTTP://Example.org:80/人?utm_source=x&a=1#top") == (
        "http://example.org/%E4%BA%BA?a=1"
    )


@given(
    st.sampled_from(["http://", "https://a.org", ""]), st.text("a/:?#%&[].@ 人\n41", max_size=12)
)
def test_any_result_gives_a_stable_url_or_none(start, rest):
    url = canonical(start + rest)
    assert url is None or canonical(url) == url
