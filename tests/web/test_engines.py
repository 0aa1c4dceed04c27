import json
import time

import pytest
from bootstrap_texts import LATER_PEOPLE, articles, contents, counts, history, items, write_corpus
from web_servers import redirecting, serving

from pnames.errors import InputError
from pnames.sources.web.engines import brave, mediawiki
from pnames.sources.web.settings import Source
from pnames.text.script import fold, traditional

ONCE = ("--iterations", 1)
KEY = "BSA-very-secret"


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("BRAVE_API_KEY", KEY)


def written(ws):
    return b"".join(filter(None, contents(ws).values())).decode(errors="replace")


def test_braves_key_and_replies_stay_out_of_everything(pnames, web, options, ws):
    web.fault, web.fails_from = serving(f"{KEY} is tired", 500), 4
    errors = pnames("run", "-w", ws, *options("brave"), "-v", code=75).err
    assert KEY not in errors + written(ws) and "摘要" not in written(ws)
    web.fault = None
    errors = pnames("run", "-w", ws, "-v", *ONCE).err
    assert KEY not in errors + written(ws) and "摘要" not in written(ws)
    assert "柴可夫斯基" in counts(ws)
    first = web.engine.log[0]
    assert first.headers["X-Subscription-Token"] == KEY
    assert not any(KEY in f"{seen.path}{seen.headers}" for seen in web.site.log)


def full_pages(web, size):
    """Brave with endless results, a few of which are missing from each page."""

    def answer(request):
        first = len(web.engine.log) * size
        found = [{"url": f"{web.site.url}/{(first + n) % len(web.texts)}"} for n in range(size)]
        request.json({"query": {"more_results_available": True}, "web": {"results": found}})

    return answer


@pytest.mark.parametrize(
    ("given", "results", "requests"), [((), 20, 3), (("--iterations", 2), 20, 6), ((), 40, 6)]
)
def test_brave_is_paid_one_iterations_budget_unless_told_more(
    pnames, web, options, ws, given, results, requests
):
    web.fault = full_pages(web, 19)
    budget = options("brave", queries_per_iteration=3, results_per_query=results)
    errors = pnames("run", "-w", ws, *budget, *given).err
    assert f"an iteration makes up to {results // 20 * 3} requests" in errors
    assert (
        len(web.engine.log) == requests == sum(r["web_queries"] for r in history(ws)) * results / 20
    )
    pnames("run", "-w", ws, *given)
    assert len(web.engine.log) == 2 * requests


@pytest.mark.parametrize("junk", [False, True])
def test_checks_and_retries_come_out_of_braves_budget(pnames, web, options, ws, junk):
    web.texts = ["这里的文章没有外国人名。中国"]
    web.fault, web.fails_from = serving("<html>") if junk else None, 7
    budget = options("brave", queries_per_iteration=8, script="simplified")
    pnames("run", "-w", ws, *budget, code=75 * junk)
    assert len(web.engine.log) == 8 and "中国" in [seen.query["q"] for seen in web.engine.log]


def test_a_corpus_is_read_to_its_end_once_the_budget_is_spent(pnames, web, options, ws, tmp_path):
    for number, person in enumerate(LATER_PEOPLE[:2]):
        texts = [*articles(30, seed=3, people=[person]), " " * 10**6]
        write_corpus(tmp_path / f"own/{number}.jsonl", texts)
    given = options("brave", queries_per_iteration=3)
    with open(given[given.index("--config") + 1], "a") as settings:
        settings.write("corpus_mb_per_iteration: 1\n")
    pnames("run", "-w", ws, *given, "--corpus", tmp_path / "own")
    assert set(LATER_PEOPLE[:2]) <= set(counts(ws))
    assert len(web.engine.log) == 3 and history(ws)[-1]["stop"] is None


@pytest.mark.parametrize(
    ("script", "languages"),
    [("both", {"zh-hans", "zh-hant"}), ("simplified", {"zh-hans"}), ("traditional", {"zh-hant"})],
)
def test_brave_is_asked_in_either_script(pnames, web, options, ws, script, languages):
    web.fault = full_pages(web, 1)
    pnames("run", "-w", ws, *options("brave", script=script))
    asked = [(seen.query["search_lang"], seen.query["q"]) for seen in web.engine.log]
    assert {language for language, _ in asked} == languages
    assert all({"zh-hans": "爾", "zh-hant": "尔"}[language] not in q for language, q in asked)


@pytest.mark.parametrize(
    "name", ["克里斯托弗", "萬斯", "蘇珊", "維羅納", "瑪麗亞", "卡特琳娜", "阿 爾"]
)
def test_a_folded_name_gets_its_usual_traditional_form(name):
    assert traditional(fold(name)) == name


def invalid(parameter):
    errors = [{"type": "enum", "loc": ["query", parameter], "input": KEY}]
    return serving(json.dumps({"error": {"code": "VALIDATION", "meta": {"errors": errors}}}), 422)


def test_a_query_that_brave_refuses_holds_up_no_others(pnames, web, options, ws):
    web.fault = lambda request: (invalid("q") if len(web.engine.log) == 1 else web.brave)(request)
    pnames("run", "-w", ws, *options("brave"))
    assert "柴可夫斯基" in counts(ws)


def test_braves_key_follows_no_redirect(pnames, web, options, ws):
    web.fault = redirecting(f"{web.site.url}/0")
    pnames("run", "-w", ws, *options("brave"), code=75)
    assert web.site.log == []


def test_a_spent_quota_ends_the_asking(pnames, web, options, ws):
    limits = {"X_RateLimit_Limit": "1, 2000", "X_RateLimit_Remaining": "0, 0"}
    found = {"web": {"results": [{"url": f"{web.site.url}/0"}]}}
    web.fault = lambda request: request.json(found, X_RateLimit_Reset="1, 86000", **limits)
    pnames("run", "-w", ws, *options("brave"), code=75)
    assert (len(web.engine.log), web.site.paths()) == (1, ["/0"])


@pytest.mark.parametrize(
    ("source", "fault", "cure"),
    [
        ("brave", serving(KEY, 401), "check BRAVE_API_KEY"),
        ("brave", serving(f"SUBSCRIPTION_TOKEN_INVALID {KEY}", 422), "check BRAVE_API_KEY"),
        ("brave", serving("OPTION_NOT_IN_PLAN", 422), "Search plan"),
        ("brave", invalid("search_lang"), "refused the parameter search_lang"),
        ("searxng", serving(status=403), "add json to search.formats"),
        ("searxng", serving(status=404), "check --url"),
        ("mediawiki", lambda r: r.json({"error": {"code": "readapidenied"}}), "dump"),
    ],
)
def test_a_lasting_fault_says_what_to_change(pnames, web, options, ws, source, fault, cure):
    web.fault = fault
    errors = pnames("run", "-w", ws, *options(source), code=2).err
    assert cure in errors and KEY not in errors + written(ws)
    assert len(web.engine.log) == 1


def test_a_wiki_gets_the_contact_and_its_lag_is_waited_out(pnames, web, options, ws):
    def lagging(request):
        web.fault = None
        request.json({"error": {"code": "maxlag"}}, Retry_After=1)

    web.fault = lagging
    given = (*options("mediawiki", private=False, engine_pace=0.001), "--contact", "me@example.org")
    errors = pnames("run", "-w", ws, *given, *ONCE).err
    assert "up to 252 requests" in errors and "other/mediawiki_content_current" in errors
    first, second = web.engine.log[:2]
    assert first.query == second.query and second.time - first.time >= 1
    assert "(me@example.org)" in first.headers["User-Agent"] and first.query["maxlag"] == "5"
    source = items(ws / "names.jsonl")[0]["examples"][0]["source"]
    assert source.startswith(f"{web.engine.url}/index.php?title=")


def test_a_wiki_gets_five_seconds_rest_after_a_slow_reply(pnames, web, options, ws):
    def slow(request):
        web.fault = None
        time.sleep(1.1)
        web.mediawiki(request)

    web.fault = slow
    pnames("run", "-w", ws, *options("mediawiki", queries_per_iteration=2), *ONCE)
    assert web.engine.log[1].time - web.engine.log[0].time >= 6


def test_wikimedia_gets_a_contact_in_a_form_that_it_knows():
    for contact in ("a@example.org", "https://example.org/me", "wikipedia:zh; User:某人"):
        mediawiki.check(Source("mediawiki", mediawiki.URL, contact))
    for contact in ("me", "User:Me", "@me", "example.org"):
        with pytest.raises(InputError, match="wikipedia:zh; User:"):
            mediawiki.check(Source("mediawiki", mediawiki.URL, contact))
        mediawiki.check(Source("mediawiki", "http://127.0.0.1:1/api.php", contact))


def test_options_are_checked_before_anything_is_sent():
    with pytest.raises(InputError, match="--contact"):
        mediawiki.check(Source("mediawiki", mediawiki.URL))
    with pytest.raises(InputError, match="in clear"):
        brave.check(Source("brave", "http://search.example/res/v1/web/search"))
    with pytest.raises(InputError, match="may not be stored"):
        brave.check(Source("brave", brave.URL, snippets=True))
