"""Against Debian's searx and MediaWiki, which .ci/install-packages installs."""

import os
import secrets
import subprocess
from pathlib import Path

import pytest
import yaml
from bootstrap_texts import articles, counts, history, items
from web_servers import free_port, running, serving

pytestmark = pytest.mark.web

MEDIAWIKI = Path("/usr/share/mediawiki")
SEARX_EXAMPLE = Path("/usr/share/doc/searx/examples/settings.yml")
ONCE = ("--iterations", 1)


@pytest.fixture
def searx(web, tmp_path):
    """An instance whose only engine is the made-up web's."""
    port, values = free_port(), yaml.safe_load(SEARX_EXAMPLE.read_text("utf-8"))
    values.pop("checker", None)
    values["server"] |= {"port": port, "secret_key": secrets.token_hex()}
    values["search"]["ban_time_on_fail"] = 0
    values["enabled_plugins"] = []
    values["engines"] = [
        {
            "name": "loopback",
            "shortcut": "lo",
            "engine": "json_engine",
            "categories": "general",
            "paging": True,
            "enable_http": True,
            "timeout": 20,
            "search_url": web.engine.url + "/search?q={query}&pageno={pageno}",
            "results_query": "results",
            **{f"{field}_query": field for field in ("url", "title", "content")},
        }
    ]
    (path := tmp_path / "searx.yml").write_text(yaml.safe_dump(values))
    with running(["searx-run"], port, tmp_path, SEARX_SETTINGS_PATH=str(path)) as url:
        yield url


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("wiki"), free_port()
    config = folder / "LocalSettings.php"

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        variables = os.environ | {"MW_CONFIG_FILE": str(config), "LC_ALL": "C.UTF-8"}
        subprocess.run(command, env=variables, check=True, capture_output=True)

    maintain(
        "install.php",
        *("--dbtype", "sqlite", "--dbpath", folder / "data", "--dbname", "w", "--lang", "zh"),
        *("--confpath", folder, "--server", f"http://127.0.0.1:{port}", "--scriptpath", ""),
        *("--skins", "Vector", "--extensions", "TextExtracts", "--pass", secrets.token_hex()),
        *("Wiki", "Admin"),
    )
    with config.open("a") as file:
        file.write(f"$wgJobRunRate = 0; $wgCacheDirectory = '{folder}/cache';\n")
    pages = {f"新闻 {n}": text for n, text in enumerate(articles(15, seed=1))}
    pages["電影 & 導演"] = "== 生平 ==\n導演'''[[安德烈·塔可夫斯基]]'''的電影在威尼斯獲獎。"
    for title, text in pages.items():
        (folder / f"{title}.txt").write_text(text, "utf-8")
    maintain("importTextFiles.php", *folder.glob("*.txt"))
    command = ["php", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with running(command, port, folder, MW_CONFIG_FILE=str(config)) as url:
        yield url


def test_searx_gives_pages_and_survives_an_outage_behind_it(pnames, web, searx, settings, ws):
    given = ("--source", "searxng", "--url", searx, "--allow-private", "--config", settings())
    web.fault, web.fails_from = serving(status=500), 3
    pnames("run", "-w", ws, *given, *ONCE, code=75)
    web.fault = None
    pnames("run", "-w", ws, "--iterations", 2)
    asked = items(ws / "iterations/0001/web-queries.jsonl")
    assert [row["results"] for row in asked] == [min(20, len(web.find(r["query"]))) for r in asked]
    assert len(asked) == 10 and {"柴可夫斯基", "莫斯科"} <= set(counts(ws))
    assert len(set(web.site.paths())) == len(web.site.paths())


def test_searx_gives_snippets(pnames, web, searx, settings, ws):
    given = ("--source", "searxng", "--url", searx, "--snippets", "--config", settings())
    pnames("run", "-w", ws, *given, *ONCE)
    assert "莫斯科" in counts(ws) and web.site.log == []


def test_mediawiki_gives_whole_articles_in_their_own_script(pnames, wiki, settings, ws):
    given = ("--source", "mediawiki", "--url", f"{wiki}/api.php", "--contact", "me@example.org")
    pnames("run", "-w", ws, *given, "--config", settings())
    names = {name["name"]: name for name in items(ws / "names.jsonl")}
    example = names["安德烈·塔可夫斯基"]["examples"][0]
    assert example["text"] == "導演安德烈·塔可夫斯基的電影在威尼斯獲獎。"
    assert example["source"].startswith(f"{wiki}/index.php?title=%E9%9B%BB%E5%BD%B1_%26_")
    assert sum(row["pages"] for row in history(ws)) > 12  # of 16, by a few dozen queries
    assert history(ws)[-1]["stop"] == "no new names"


def test_mediawiki_gives_snippets(pnames, wiki, settings, ws):
    given = ("--source", "mediawiki", "--url", wiki, "--snippets", "--config", settings())
    pnames("run", "-w", ws, *given, *ONCE)
    assert counts(ws) and history(ws)[-1]["pages"] == 0
