"""How quickly the report is written, and how it answers in Chromium with 50,000 names.

python benchmarks/report.py [WORKSPACE]

With no workspace, it makes one from the corpus. Its rows are repeated to make up the 50,000.
"""

import sys
from itertools import cycle, islice
from pathlib import Path

from material import CORPUS
from runner import PNAMES, ROOT, cost, folder_for_work, output, show

from pnames.output.report.content import Decisions
from pnames.output.report.page import render_page
from pnames.output.report.subjects import workspace_content

sys.path.insert(0, str(ROOT / "tests"))
from report_page import start_browser

SEARCH = "const box = byId('names-search'); box.value = '{}'; box.oninput()"
SORT = "[...document.querySelectorAll('th button')].find(b => b.textContent == '{}').click()"
ACTIONS = {
    "sort by count": SORT.format("Count"),
    "sort by name": SORT.format("Name"),
    "turn a page": "document.querySelector('#names-pager [aria-label^=Next]').click()",
    "tick a name": "document.querySelector('#rows .block').click()",
    "first search": SEARCH.format("斯"),
    "later search": SEARCH.format("斯基"),
}
# The second frame begins once the first has been laid out and painted.
DRAWN = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


def busy(browser) -> float:
    """The CPU milliseconds that the page's thread has used, once it has drawn."""
    browser.execute_async_script(DRAWN)
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def main() -> None:
    with folder_for_work() as folder:
        page = folder / "report.html"
        workspace = Path(sys.argv[1]) if sys.argv[1:] else folder / "names"
        if not sys.argv[1:]:
            output(*PNAMES, "run", "-w", workspace, "--corpus", CORPUS)
        seconds = cost(*PNAMES, "report", "-w", workspace, "-o", page).cpu
        content = workspace_content(workspace, Decisions([], [], []))
        print(f"report -w on {len(content.names):,} names: {seconds:.1f} CPU seconds")
        content.names = list(islice(cycle(content.names), 50_000))
        page.write_bytes(render_page(content))
        print(f"a page of 50,000 names: {page.stat().st_size / 1e6:.1f} MB")
        with start_browser() as browser:
            browser.execute_cdp_cmd("Performance.enable", {})
            browser.get(page.as_uri())
            show("open", f"{busy(browser):.0f} CPU ms")
            for label, script in ACTIONS.items():
                before = busy(browser)
                browser.execute_script(script)
                show(label, f"{busy(browser) - before:.0f} CPU ms")


if __name__ == "__main__":
    main()
