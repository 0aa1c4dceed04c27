import json
import os
import subprocess
import sys
import threading

import pytest
from bootstrap_texts import LATER_PEOPLE, articles, contents, counts, history, write_corpus
from web_servers import redirecting, serving

from pnames.bootstrap.loop import run, run_step
from pnames.bootstrap.web.source import SourceOptions
from pnames.bootstrap.workspace.options import Options
from pnames.bootstrap.workspace.status import read_status, table
from pnames.errors import TryLater
from pnames.sources.web import pages

ONCE = ("--iterations", 1)


def hang_up(request):
    request.close_connection = True


FAULTS = {
    "503": serving(status=503),
    "429": serving(status=429),
    "reset": hang_up,
    "captcha": serving("<html>请输入验证码</html>"),
    "redirect": redirecting("/"),
    "bad JSON": serving('{"results": [', kind="application/json"),
    "other JSON": lambda request: request.json({"error": "busy"}),
    "failing": lambda r: r.json({"results": [], "unresponsive_engines": [["a", "CAPTCHA"]]}),
    "silent": lambda request: request.json({"results": [], "unresponsive_engines": []}),
}


@pytest.fixture
def given(web, settings):
    source = SourceOptions("searxng", web.engine.url, allow_private=True)
    return Options(config=settings(), source=source)


@pytest.fixture
def undisturbed(web, given, tmp_path):
    """The results of the first query step, and the requests that it took."""
    run(tmp_path / "undisturbed", given, 0)
    run_step(tmp_path / "undisturbed", Options(), "query")
    found = results(tmp_path / "undisturbed"), sorted(web.site.paths()), set(web.answered)
    for log in (web.site.log, web.engine.log, web.answered):
        log.clear()
    return found


def results(ws):
    return {k: v for k, v in contents(ws).items() if k not in (".web.json", "workspace.json")}


@pytest.mark.parametrize("fault", FAULTS)
def test_an_outage_uses_up_nothing(web, given, undisturbed, ws, fault):
    web.fault, web.fails_from = FAULTS[fault], 5
    with pytest.raises(TryLater):
        run(ws, given, 1)
    status = read_status(ws)
    assert (status.iterations, status.stop, status.trouble.runs) == (0, None, 1)
    assert web.site.paths() and len(web.engine.log) < 15
    web.fault = None
    run_step(ws, Options(), "query")
    assert (results(ws), sorted(web.site.paths()), set(web.answered)) == undisturbed
    assert len(web.answered) <= len(undisturbed[2]) + 1  # a known query may be asked again
    assert read_status(ws).trouble is None


def test_a_lasting_outage_holds_back_neither_pages_nor_files(pnames, web, options, ws, tmp_path):
    web.fault, web.fails_from = FAULTS["503"], 5
    assert "503" in pnames("run", "-w", ws, *options(), *ONCE, code=75).err
    pnames("query", "-w", ws, code=75)
    pnames("run", "-w", ws, code=75)
    assert counts(ws)
    write_corpus(tmp_path / "a.jsonl", articles(30, seed=3, people=LATER_PEOPLE[:1]))
    pnames("run", "-w", ws, "--corpus", tmp_path / "a.jsonl", code=75)
    assert LATER_PEOPLE[0] in counts(ws)
    pnames("run", "-w", ws, code=75)
    status = json.loads(pnames("status", "-w", ws, "--json").out)
    assert (status["iterations"], status["stop"], status["trouble"]["runs"]) == (2, None, 5)
    assert "503" in pnames("status", "-w", ws).out


def test_no_hits_from_a_working_engine_are_no_outage(web, given, ws):
    web.texts = ["这里的文章没有外国人名。"]
    run(ws, given)
    assert (history(ws)[-1]["stop"], history(ws)[1]["web_queries"]) == ("no new names", 10)


def test_a_long_retry_after_outlives_the_run(web, given, ws):
    web.fault = serving(status=429, Retry_After=3600)
    for _ in range(2):
        with pytest.raises(TryLater, match="pause"):
            run(ws, given)
    assert len(web.engine.log) == 1


def test_a_site_that_is_down_is_not_taken_for_a_lack_of_names(web, given, undisturbed, ws):
    web.site.routes["/robots.txt"] = FAULTS["503"]
    for _ in range(3):
        with pytest.raises(TryLater, match=r"robots\.txt"):
            run(ws, given)
        assert read_status(ws).stop is None
    del web.site.routes["/robots.txt"]
    run(ws, given, 1)
    assert "柴可夫斯基" in counts(ws) and set(web.site.paths()) >= set(undisturbed[1])


def test_a_failing_page_is_tried_in_five_runs_even_after_the_stop(web, given, ws):
    web.texts = ["作曲家柴可夫斯基去世了。", "导演塔科夫斯基去世了。", "斯 基"]
    web.site.routes |= {"/1": FAULTS["503"], "/2": FAULTS["503"]}
    run(ws, given)
    assert (read_status(ws).stop, read_status(ws).pages_left) == ("no new names", 2)
    del web.site.routes["/1"]
    for _ in range(5):
        run(ws, given)
    assert set(counts(ws)) == {"柴可夫斯基", "塔科夫斯基"}
    assert (web.site.paths().count("/2"), read_status(ws).pages_left) == (15, 0)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("signal", "code"), [("terminate", 0), ("kill", -9)])
def test_a_signal_in_mid_fetch_loses_nothing(web, given, options, undisturbed, ws, signal, code):
    reached, released = threading.Event(), threading.Event()

    def stalling(request):
        if len(web.site.paths()) == 9:
            reached.set()
            released.wait(60)
        web.article(request)

    web.site.routes["*"] = stalling
    with subprocess.Popen([sys.executable, "-m", "pnames", "run", "-w", ws, *options()]) as process:
        assert reached.wait(60)
        getattr(process, signal)()
        assert process.wait(15) == code
    released.set()
    with (ws / "web-journal.jsonl").open("ab") as journal:
        journal.write(b'{"page":{"url":"ht')
    run_step(ws, Options(), "query")
    assert results(ws) == undisturbed[0]
    assert len(web.site.paths()) <= len(undisturbed[1]) + 2  # those that were on their way


def test_max_time_leaves_the_rest_to_the_next_run(pnames, web, options, ws):
    pnames("seed", "-w", ws, *options(host_pace=0.3))
    pnames("run", "-w", ws, "--max-time", 3)
    row = history(ws)[-1]
    assert (row["iteration"], row["is_cut_short"], row["stop"]) == (1, True, None)
    assert row["pages_left"]
    pnames("run", "-w", ws, *options())
    assert history(ws)[-1]["pages_left"] == 0 and "克林顿" in counts(ws)


def test_one_query_that_always_fails_blocks_no_others(web, given, ws):
    web.fault = lambda r: (FAULTS["503"] if r.query["q"] == "阿 尔" else web.searxng)(r)
    for _ in range(3):
        with pytest.raises(TryLater):
            run(ws, given, 1)
    assert "柴可夫斯基" in counts(ws)


@pytest.mark.parametrize("fault", ["503", "bad JSON"])
def test_one_article_that_fails_holds_up_no_others(web, settings, ws, fault):
    web.fault = lambda r: (FAULTS[fault] if r.query.get("titles") == "0" else web.mediawiki)(r)
    run(ws, Options(config=settings(), source=SourceOptions("mediawiki", web.engine.url)), 1)
    assert "柴可夫斯基" in counts(ws) and read_status(ws).pages_left == 1


def test_a_page_that_breaks_its_parser_is_counted_and_reported(web, given, ws, monkeypatch, caplog):
    def page_text(body, *rest, parse=pages.page_text):
        if b"odd" in body:
            raise RecursionError
        return parse(body, *rest)

    monkeypatch.setattr(pages, "page_text", page_text)
    web.texts = ["斯 基 odd", "斯 基", "作曲家柴可夫斯基去世了。"]
    web.site.routes["/1"] = serving(status=404)
    run(ws, given, 1)
    assert "柴可夫斯基" in counts(ws)
    assert read_status(ws).pages_left_out == {"unreadable": 1, "HTTP 404": 1}
    report = "2 of 3 pages left out: unreadable (1), HTTP 404 (1)"
    assert report in caplog.text and report in table(read_status(ws))
