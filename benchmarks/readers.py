"""How fast each reader turns a file into records, with no tagging, at two sizes.

python benchmarks/readers.py
"""

import sys
from functools import partial
from pathlib import Path

from material import articles, sentences
from runner import ROOT, cpu_seconds, folder_for_work
from xopen import xopen

from pnames.sources.read import map_files

sys.path.append(str(ROOT / "tests"))
from documents import BUILDERS, build, wiki, wiki_page

# A link, a template and a reference in each sentence, which is dense even for Wikipedia.
MARKED_UP = (
    "[[条目|链接]]{}（{{{{lang-en|Name}}}}）<ref>{{{{cite web|url=http://a.b|title=题}}}}</ref>"
)


def write(folder: Path, kind: str, lines: list[str]) -> Path:
    path = folder / f"input.{kind.split()[0]}"
    if kind in BUILDERS:
        path.write_bytes(build(kind, lines))
    elif kind == "txt in GB18030":
        path.write_text("\n".join(lines), "gb18030")
    elif kind == "xml with markup":
        pages = (map(MARKED_UP.format, lines[at : at + 50]) for at in range(0, len(lines), 50))
        path.write_text(wiki(wiki_page(1, "条目", "\n".join(page)) for page in pages), "utf-8")
    else:
        with xopen(path, "wb", threads=0, compresslevel=1) as file:
            file.write(build("jsonl", lines))
    return path


def read(path: Path) -> None:
    if not sum(map_files(lambda batch: len(batch.texts), [path])):
        sys.exit(f"{path} gave no records")


def main() -> None:
    large = [line for line in sentences(articles(4000)) if line]
    small = large[::10]
    size = len("".join(large).encode()) / 1e6
    print(f"{len(large):,} sentences, {size:.1f} MB of text as UTF-8; CPU time, best of 3")
    print(f"{'format':18}{'text MB/s':>10}{'file MB/s':>11}{'time for 10 times the input':>30}")
    packed = [f"jsonl.{suffix}" for suffix in ("gz", "zst", "xz", "bz2")]
    with folder_for_work() as folder:
        for kind in [*BUILDERS, "xml with markup", "txt in GB18030", *packed]:
            times = []
            for lines in small, large:
                path = write(folder, kind, lines)
                times.append(cpu_seconds(partial(read, path)))
            rates = f"{size / times[1]:10.1f}{path.stat().st_size / 1e6 / times[1]:11.1f}"
            print(f"{kind:18}{rates}{times[1] / times[0]:29.1f}x", flush=True)


if __name__ == "__main__":
    main()
