"""How quickly the report is written, and how quickly a large one answers in Chromium.

python benchmarks/report.py [novel] [workspace]

The workspace is made from the corpus, unless $WORKSPACE names one.
"""

import gzip
import os
import sys
from pathlib import Path

from material import CORPUS, SHARED
from runner import PNAMES, ROOT, cost, folder_for_work, output, run_parts, show

from pnames.bootstrap.workspace import read_names

sys.path.insert(0, str(ROOT / "tests"))
from report_page import start_browser

NOVELS = ("fiction-monte-cristo", "fiction-salammbo")  # which make up a million characters
SEARCH = "const box = byId('search'); box.value = '{}'; box.oninput()"
CLICK = "document.querySelector('{}').click()"
KEY = "document.body.dispatchEvent(new KeyboardEvent('keydown', {{key: '{}', bubbles: true}}))"
ACTIONS = {
    "sort by count": CLICK.format(".count-column button"),
    "sort by name": CLICK.format(".name-column button"),
    "turn a page": CLICK.format("[aria-label^=Next]"),
    "go to the next name": KEY.format("j"),
    "block a name": KEY.format("b"),
    "first search": SEARCH.format("斯"),
    "later search": SEARCH.format("斯基"),
    "go to the variants": CLICK.format("#tab-variants"),
    "approve a spelling": KEY.format("a"),
    "save the glossary": CLICK.format("#save-glossary"),
}
# The second frame begins once the first has been laid out and painted.
DRAWN = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


def write(page: Path, label: str, *arguments: object) -> None:
    wall, cpu, _ = cost(*PNAMES, "report", *arguments, "-o", page, runs=3)
    show(label, f"{wall:.1f} s, {cpu:.1f} CPU s, a page of {page.stat().st_size / 1e6:.1f} MB")


def novel() -> None:
    texts = (gzip.decompress((SHARED / f"works/{name}.txt.gz").read_bytes()) for name in NOVELS)
    text = b"".join(texts).decode()[:1_000_000]
    with folder_for_work() as folder:
        (book := folder / "novel.txt").write_text(text, "utf-8")
        write(folder / "report.html", f"report on {len(text):,} characters", book)
        show("variants on the same", f"{cost(*PNAMES, 'variants', book, runs=3).cpu:.1f} CPU s")


def busy(browser) -> float:
    """The CPU milliseconds that the page's thread has used, once it has drawn."""
    browser.execute_async_script(DRAWN)
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def workspace() -> None:
    with folder_for_work() as folder:
        root, page = Path(os.environ.get("WORKSPACE") or folder / "names"), folder / "report.html"
        if not root.exists():
            output(*PNAMES, "run", "-w", root, "--corpus", CORPUS)
        write(page, f"report -w on {len(read_names(root)):,} names", "-w", root)
        with start_browser("chromium", folder) as browser:
            browser.execute_cdp_cmd("Performance.enable", {})
            browser.get(page.as_uri())
            show("open", f"{busy(browser):.0f} CPU ms")
            for label, script in ACTIONS.items():
                before = busy(browser)
                browser.execute_script(script)
                show(label, f"{busy(browser) - before:.0f} CPU ms")


if __name__ == "__main__":
    run_parts(__doc__, novel, workspace)
