"""`pnames fix` on a novel in each format, and on real works: is all well afterwards?

python benchmarks/fix.py [formats] [works]
"""

import csv
import io
import random
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

from material import SHARED, novel
from runner import PNAMES, ROOT, cost, folder_for_work, output, run_parts, show

from pnames import adapt
from pnames.sources.lines import read_lines

sys.path.append(str(ROOT / "tests"))
from documents import build, members

SUFFIXES = "txt md html srt ass po xlf tmx csv json jsonl epub docx xlsx"
SLIP = "鲁"


def findings_left(path: Path, glossary: Path) -> int:
    check = [*PNAMES, "variants", path, "--glossary", glossary, "--check", "--format", "jsonl"]
    done = subprocess.run(check, capture_output=True)
    if done.returncode != bool(done.stdout):
        sys.exit(f"{check} failed: {done.stderr.decode()}")
    return len(done.stdout.splitlines())


def mend_by_cast_list(path: Path, cast: Path) -> int:
    """Takes every suggestion, and returns the number of changes."""
    own = ("--glossary", cast) if cast.exists() else ()
    output(*PNAMES, "variants", path, "--all", *own, "-o", cast)
    return len(output(*PNAMES, "fix", path, "--glossary", cast, "--write").splitlines())


def planted(lines: list[str], cast: Path) -> list[str]:
    """One mention in ten of the 100 commonest names gains a character, which the cast list has."""
    rng, tagged = random.Random(0), adapt(lines).tag_many(lines)
    counts = Counter(span.text for spans in tagged for span in spans if span.text.isalpha())
    wrong = {name: f"{name[0]}{SLIP}{name[1:]}" for name, _ in counts.most_common(100)}
    with cast.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(wrong.items())
    lines = list(lines)
    for at, spans in enumerate(tagged):
        for span in reversed(spans):
            if span.text in wrong and rng.random() < 0.1:
                lines[at] = lines[at][: span.start] + wrong[span.text] + lines[at][span.end :]
    return lines


def content(data: bytes) -> str:
    """Of a text file, or of all the members of an archive."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        return "".join(name + own.decode() for name, own in members(data))
    return data.decode()


def formats() -> None:
    """A consistent novel is spoiled, and `fix --write` must undo that and change nothing else."""
    with folder_for_work() as folder:
        (path := folder / "clean.txt").write_text(novel(), "utf-8")
        while mend_by_cast_list(path, cast := folder / "cast.csv"):
            pass
        clean = [" ".join(line.split()) for _, line in read_lines(path)]
        spoiled = planted(clean, cast)
        show("Misspellings", sum(map(len, spoiled)) - sum(map(len, clean)))
        for suffix in SUFFIXES.split():
            (path := folder / f"novel.{suffix}").write_bytes(old := build(suffix, spoiled))
            taken = cost(*PNAMES, "fix", path, "--glossary", cast, "--write")
            mended, wanted = content(path.read_bytes()), content(build(suffix, clean))
            is_intact = mended.replace(SLIP, "") == content(old).replace(SLIP, "")
            missed = mended.count(SLIP) - wanted.count(SLIP)
            figures = f"{missed} missed, {findings_left(path, cast)} findings left"
            show(suffix, f"{taken.cpu:.1f} CPU s, {figures}, other bytes intact: {is_intact}")


def works() -> None:
    """Each work is mended once by its own cast list, unread, and then checked against that."""
    with folder_for_work() as folder:
        for work in sorted((SHARED / "works").iterdir()):
            if work.name.startswith(("fiction", "subtitles", "games")):
                path, cast = folder / work.stem, folder / f"{work.stem}.csv"
                path.write_text("\n".join(line for _, line in read_lines(work)), "utf-8")
                changes = mend_by_cast_list(path, cast)
                show(work.stem, f"{changes} changes, {findings_left(path, cast)} findings left")


if __name__ == "__main__":
    run_parts(__doc__, formats, works)
