"""What an exported dictionary does to jieba's cuts, and how fast exports are written.

python benchmarks/dictionary.py [segmentation] [speed]
"""

import json
import logging
from bisect import bisect
from itertools import accumulate, compress
from pathlib import Path
from statistics import mean

import jieba
from material import DEV
from runner import PNAMES, cost, cpu_seconds, folder_for_work, output, run_parts, show

from pnames.output.exports import FORMATS
from pnames.text.dots import parts
from pnames.text.script import fold


def cuts(records: list[dict], dictionary: Path | None) -> list[set[int]]:
    """For each sentence, the offsets at which jieba ends a word."""
    tokenizer = jieba.Tokenizer()
    if dictionary:
        tokenizer.load_userdict(str(dictionary))
    return [set(accumulate(map(len, tokenizer.cut(record["text"])))) for record in records]


def split_names(records: list[dict], found: list[set[int]]) -> int:
    """The mentions of undotted names that have a cut inside them."""
    return sum(
        not ends.isdisjoint(range(span["start"] + 1, span["end"]))
        for record, ends in zip(records, found, strict=True)
        for span in record["spans"]
        if len(parts(span["text"])) == 1
    )


def changes(record: dict, before: set[int], after: set[int]) -> tuple[bool, bool]:
    """Whether the cuts changed apart from any name, and whether any cut outside a name did.

    A change is the stretch between two cuts that both versions make. One that touches a name
    follows from it, as when 湯姆離/開 becomes 湯姆/離開. Optional names count as names.
    """
    names = [(span["start"], span["end"]) for span in record["spans"]] + record.get("optional", [])
    shared = sorted(before & after | {0})
    apart = outside = False
    for cut in before ^ after:
        left, right = shared[bisect(shared, cut) - 1 : bisect(shared, cut) + 1]
        apart |= not any(start <= right and left <= end for start, end in names)
        outside |= not any(start <= cut <= end for start, end in names)
    return apart, outside


def compare_cuts(folder: Path) -> None:
    records = [json.loads(line) for line in DEV.read_bytes().splitlines()]
    text, workspace, words = folder / "text.jsonl", folder / "run", folder / "words.txt"
    text.write_text("".join(json.dumps({"text": r["text"]}) + "\n" for r in records), "utf-8")
    output(*PNAMES, "run", "-w", workspace, "--corpus", text)
    plain = cuts(records, None)
    split = split_names(records, plain)
    print(f"jieba alone splits {split} mentions of undotted names in {len(records):,} sentences")
    print(f"{'':46}sentences changed:")
    print(f"{'':24}  words  names split  apart from names  or beside them  simplified ones")
    simplified = [fold(record["text"]) == record["text"] for record in records]

    def row(label: str) -> None:
        found = cuts(records, words)
        left = split_names(records, found)
        apart, outside = zip(*map(changes, records, plain, found), strict=True)
        print(
            f"{label:24}{len(words.read_bytes().splitlines()):7,}{left:6} ({left / split:4.0%})"
            f"{mean(apart):18.2%}{mean(outside):16.2%}{mean(compress(outside, simplified)):17.2%}"
        )

    for label, options in {
        "a run over this text": ["-w", workspace],
        "the same with --all": ["-w", workspace, "--all"],
        "the bundled names": [],
        "those with --all": ["--all"],
    }.items():
        output(*PNAMES, "export", *options, "--format", "jieba", "-o", words)
        row(label)
    right = {part for r in records for span in r["spans"] for part in parts(span["text"])}
    words.write_text("".join(f"{part}\n" for part in sorted(right) if len(part) > 1), "utf-8")
    row("the gold names alone")


def segmentation() -> None:
    with folder_for_work() as folder:
        compare_cuts(folder)


def speed() -> None:
    print("CPU time for the bundled names")
    with folder_for_work() as folder:
        for name in FORMATS:
            seconds = cost(*PNAMES, "export", "--format", name, "-o", folder / name).cpu
            lines = len((folder / name).read_bytes().splitlines())
            show(f"export --format {name}", f"{seconds:.2f} s, {lines:,} lines")
        seconds = cpu_seconds(lambda: jieba.Tokenizer().load_userdict(str(folder / "jieba")), 1)
        show("jieba loading its export", f"{seconds:.2f} s")


if __name__ == "__main__":
    jieba.setLogLevel(logging.ERROR)
    run_parts(__doc__, segmentation, speed)
