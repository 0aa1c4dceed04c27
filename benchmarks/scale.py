"""Every command at 1 and 10 times a corpus. Needs a few GB of disk.

python benchmarks/scale.py [--only WORD]... [--keep DIR]
"""

import argparse
import gzip
from pathlib import Path

from material import SHARED
from runner import PNAMES, cost, folder_for_work, show

# Characters that hardly stand outside names. Each copy swaps them around, to get new names.
SOUNDS = "兹茨姆娅妮莉弗逊韦奎"
CONFIGS = ("default", "scratch", "paper")


def vary(text: str, copy: int) -> str:
    """No sentence or phrase of one copy is in another, so none is skipped as seen before."""
    if not copy:
        return text
    ends = {end: f"{copy}{end}" for end in "，。！？；"}
    swaps = dict(zip(SOUNDS, SOUNDS[copy:] + SOUNDS[:copy], strict=True))
    return text.translate(str.maketrans(ends | swaps))


def prepare(folder: Path, copies: int) -> None:
    (folder / "corpus").mkdir(parents=True)
    for path in sorted((SHARED / "corpus").glob("*.jsonl.gz")):
        text = gzip.decompress(path.read_bytes()).decode()
        for copy in range(copies):
            (folder / f"corpus/{copy}-{path.stem}").write_text(vary(text, copy), "utf-8")
    (folder / "gold.jsonl").write_bytes((SHARED / "gold/train.jsonl").read_bytes() * copies)
    senses = gzip.decompress(next((SHARED / "senseval").glob("line*.gz")).read_bytes())
    (folder / "senses.jsonl").write_bytes(senses * copies)


def commands(folder: Path) -> dict[str, list[str | Path]]:
    corpus, names, gold = folder / "corpus", folder / "default", folder / "gold.jsonl"
    senses, model = folder / "senses.jsonl", folder / "senses.json"
    return {
        "tag": ["tag", corpus],
        **{
            f"run {c}": ["run", "-w", folder / c, "--config", c, "--corpus", corpus]
            for c in CONFIGS
        },
        "status": ["status", "-w", names],
        "export jsonl": ["export", "-w", names, "--format", "jsonl"],
        "export jieba": ["export", "-w", names, "--format", "jieba"],
        "report": ["report", "-w", names, "-o", folder / "report.html"],
        "variants": ["variants", corpus, "--format", "jsonl"],
        "eval": ["eval", gold],
        "train": ["train", gold, "-o", folder / "adapted.pnm"],
        "sense train": ["sense", "train", senses, "-o", model],
        "sense apply": ["sense", "apply", model, senses],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", help="commands with this word in their name")
    parser.add_argument("--keep", type=Path, help="keep the inputs and workspaces here")
    arguments = parser.parse_args()
    with folder_for_work(arguments.keep) as top:
        sizes = {copies: top / f"x{copies}" for copies in (1, 10)}
        for copies, folder in sizes.items():
            if not folder.exists():
                prepare(folder, copies)
        for name in commands(sizes[1]):
            if any(word in name for word in arguments.only or [""]):
                one, ten = (cost(*PNAMES, *commands(folder)[name]) for folder in sizes.values())
                times = f"{one.cpu:.1f} s, {ten.cpu:.1f} s: {ten.cpu / one.cpu:.1f} times"
                figure = f"{times}; {one.megabytes:.0f} MB, {ten.megabytes:.0f} MB"
                show(name, figure)


if __name__ == "__main__":
    main()
