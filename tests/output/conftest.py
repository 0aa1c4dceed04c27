import json
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from bootstrap_texts import articles, write_corpus
from report_page import PROGRAMS, Page, programs_of, start_browser


@pytest.fixture(scope="session")
def learn(pnames, tmp_path_factory):
    """Runs over some texts, and gives the workspace."""

    def run(texts):
        folder = tmp_path_factory.mktemp("run")
        corpus = write_corpus(folder / "news.jsonl", texts)
        pnames("run", "-w", folder / "names", "--corpus", corpus)
        return folder / "names"

    return run


@pytest.fixture(scope="session")
def learned(learn):
    """A real run's workspace. Not to be changed."""
    return learn(articles(30))


@pytest.fixture(scope="session")
def holding(learned, tmp_path_factory):
    """Gives a workspace with exactly these names, so that no test rests on the model's scores.

    Each is a string, or the fields that differ from those of a sure person's name.
    """

    def make(*names):
        root = shutil.copytree(learned, tmp_path_factory.mktemp("holding") / "names")
        usual = {"type": "PER", "score": 0.9, "count": 10, "share": 1.0}
        rows = (usual | ({"name": name} if isinstance(name, str) else name) for name in names)
        (root / "names.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        return root

    return make


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    """Gives a browser by its name, and starts it when it is first wanted."""
    with ExitStack() as stack:

        @cache
        def browser(name):
            if not all(programs_of(name)):
                pytest.skip(f"needs {name} and {PROGRAMS[name][1]}; see .ci/install-packages")
            return stack.enter_context(start_browser(name, tmp_path_factory.mktemp("downloads")))

        yield browser


@pytest.fixture
def browser(request, browsers):
    """Chromium, unless the test is marked `in_both`. Its script errors fail the test."""
    opened = browsers(getattr(request, "param", "chromium"))
    yield opened
    if opened.name == "chrome":
        assert opened.get_log("browser") == []


@pytest.fixture
def show(pnames, browser, tmp_path):
    """Writes a report and opens it. No test sees the ticks or the position of another."""
    page = tmp_path / "report.html"

    def open_report(*arguments, **options):
        pnames("report", *arguments, "-o", page, **options)
        return Page(browser, page)

    yield open_report
    if browser.name == "chrome":  # where all local files share one storage
        page.write_text("<p>")
        browser.get(page.as_uri())
        browser.execute_script("localStorage.clear()")
