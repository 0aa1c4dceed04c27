"""Servers on loopback that stand in for sites and search engines, and the starting of real ones."""

import json
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from pnames.text.script import fold


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        self.route, self.query = url.path, dict(parse_qsl(url.query))
        server = self.server
        server.log.append(Seen(self))
        try:
            (server.routes.get(self.route) or server.routes.get("*") or missing)(self)
        except OSError:  # the client has had enough
            self.close_connection = True

    def begin(self, status=200, kind="text/html; charset=utf-8", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def reply(self, body="", status=200, kind="text/html; charset=utf-8", **headers):
        body = body.encode() if isinstance(body, str) else body
        self.begin(status, kind, Content_Length=len(body), **headers)
        self.wfile.write(body)

    def json(self, value, status=200, **headers):
        self.reply(json.dumps(value), status, "application/json", **headers)

    def log_message(self, *_):
        pass


class Seen:
    def __init__(self, request):
        self.time, self.path, self.headers = time.monotonic(), request.path, request.headers
        self.route, self.query = request.route, request.query


class Server(ThreadingHTTPServer):
    """`routes` gives a function of a `Request` for each path, or for "*"."""

    def __init__(self, routes=(), tls=None):
        super().__init__(("127.0.0.1", 0), Request)
        self.routes, self.log = dict(routes), []
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass

    def paths(self):
        return [seen.path for seen in self.log if seen.route != "/robots.txt"]


def missing(request):
    request.reply(status=404)


def serving(*arguments, **options):
    return lambda request: request.reply(*arguments, **options)


def redirecting(target):
    return serving(status=302, Location=target)


def page(text):
    """An article, among a menu and a script that hold names of their own."""
    return (
        "<html><head><script>var who = '总统齐奥尔科夫斯基表示';</script></head><body>"
        '<nav>总统卡钦斯基表示</nav><ul><li><a href="/">斯特拉文斯基</a></li></ul>'
        f"<p>{text}</p></body></html>"
    )


class Web:
    """A site with a page for each text, and an engine that finds them under three APIs."""

    def __init__(self, site, engine, texts):
        self.site, self.engine, self.texts = site, engine, list(texts)
        self.fault, self.fails_from = None, 0  # what the engine does instead, from which request
        self.answered = []  # the query and page of each request that was not failed
        site.routes["*"] = self.article
        for path, function in [
            ("/search", self.searxng),
            ("/res/v1/web/search", self.brave),
            ("/api.php", self.mediawiki),
        ]:
            engine.routes[path] = self._unless_failing(function)

    def find(self, query):
        return [n for n, text in enumerate(self.texts) if all(t in text for t in query.split())]

    def article(self, request):
        number = request.route[1:]
        request.reply(page(self.texts[int(number)])) if number.isdigit() else missing(request)

    def results(self, query, start, size):
        self.answered.append((query, start))
        return [
            {"url": f"{self.site.url}/{n}", "title": "新闻", "content": self.texts[n]}
            for n in self.find(query)[start : start + size]
        ]

    def searxng(self, request):
        results = self.results(request.query["q"], 10 * (int(request.query["pageno"]) - 1), 10)
        request.json({"results": results, "unresponsive_engines": []})

    def brave(self, request):
        query, size = fold(request.query["q"]), int(request.query["count"])
        start = size * int(request.query["offset"])
        found = [r | {"description": "摘要不得保存"} for r in self.results(query, start, size)]
        more = {"more_results_available": len(self.find(query)) > start + size}
        request.json({"query": more} | ({"web": {"results": found}} if found else {}))

    def mediawiki(self, request):
        if title := request.query.get("titles"):
            return request.json({"query": {"pages": [{"extract": self.texts[int(title)]}]}})
        found = self.results(request.query["srsearch"], 0, int(request.query["srlimit"]))
        hits = [{"title": r["url"].rpartition("/")[2], "snippet": r["content"]} for r in found]
        return request.json({"query": {"search": hits}})

    def _unless_failing(self, function):
        def answer(request):
            is_failing = self.fault and len(self.engine.log) > self.fails_from
            (self.fault if is_failing else function)(request)

        return answer


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as sock:
        return sock.getsockname()[1]


@contextmanager
def running(command, port, folder, user=None, **variables):
    with (
        (folder / "server.log").open("wb") as log,
        subprocess.Popen(
            command, env=os.environ | variables, stdout=log, stderr=log, user=user
        ) as process,
    ):
        try:
            for _ in range(3600):
                assert process.poll() is None, (folder / "server.log").read_text()
                with socket.socket() as sock:
                    if sock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
