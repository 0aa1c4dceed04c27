"""The manual's examples, run as they are written. docs/architecture.md gives the rules."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from opensearch import call, opensearch
from web_servers import Server, Web

TOP = Path(__file__).parents[1]
PAGES = [*sorted(TOP.glob("README*.md")), *sorted(TOP.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# A command, with its here-document if it has one, and the lines up to the next command.
STEP = re.compile(r"^\$ (.*<<'?EOF'?\n(?:.*\n)*?EOF|.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SERVER = "$OPENSEARCH"  # a block with this runs only under `make test-search`
# What the search server of docs/web.md knows.
WEB_PAGES = ["作家阿尔贝·加缪生于阿尔及利亚。"]


def examples(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.fixture
def environment():
    with Server() as site, Server() as engine:
        Web(site, engine, WEB_PAGES)
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        yield os.environ | {"PATH": path, "PYTHONUTF8": "1", "ENGINE": engine.url, "no_proxy": "*"}


def check_console(block, environment):
    assert block.startswith("$ "), block
    for command, shown in STEP.findall(block):
        done = subprocess.run(
            command, shell=True, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, f"$ {command}\n{done.stderr}"
        pattern = ".*".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, done.stdout), f"$ {command}\n{done.stdout}{done.stderr}"


def check_python(block, variables):
    test = doctest.DocTestParser().get_doctest(block, variables, "example", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    assert result.attempted and not result.failed
    variables.update(test.globs)


def check(blocks, environment):
    variables = {}
    for language, block in blocks:
        if language == "console":
            check_console(block, environment)
        else:
            check_python(block, variables)


@pytest.mark.skipif(sys.platform == "win32", reason="the pages use a POSIX shell")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_each_example_prints_what_the_page_shows(tmp_path, monkeypatch, environment, page):
    monkeypatch.chdir(tmp_path)
    check([each for each in examples(page) if SERVER not in each[1]], environment)


@pytest.fixture(scope="module")
def server():
    with opensearch() as variables:
        yield variables


@pytest.mark.search
@pytest.mark.parametrize(
    "page", [page for page in PAGES if SERVER in str(examples(page))], ids=lambda page: page.name
)
def test_a_walk_through_with_opensearch(tmp_path, monkeypatch, environment, server, page):
    monkeypatch.chdir(tmp_path)
    call("DELETE", f"{server['OPENSEARCH']}/news?ignore_unavailable=true")
    check(examples(page), environment | server)
