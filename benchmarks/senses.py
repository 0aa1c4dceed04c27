"""Accuracy and speed of `pnames sense` on Senseval, beside a scikit-learn script.

python benchmarks/senses.py [accuracy] [speed]

Times are CPU seconds of whole commands, the lesser of two runs.
"""

import gzip
import json
import sys
from statistics import mean

from material import SHARED
from runner import PNAMES, ROOT, cost, folder_for_work, output, run_parts, show

WORDS = ("line", "hard", "serve", "interest")
METHODS = ("bayes", "flipflop")
PATHS = [SHARED / f"senseval/{word}.jsonl.gz" for word in WORDS]
SENSE = (*PNAMES, "sense")
PEER = (sys.executable, ROOT / "benchmarks/senses_sklearn.py")


def seconds(*command: object) -> float:
    return cost(*command, runs=2).cpu


def accuracy() -> None:
    rows = {"scikit-learn": [100 * float(output(*PEER, "eval", path)) for path in PATHS]}
    for method in METHODS:
        scores = [
            json.loads(output(*SENSE, "eval", p, "--method", method, "--json")) for p in PATHS
        ]
        rows["baseline"] = [100 * score["baseline"] for score in scores]
        rows[method] = [100 * score["accuracy"] for score in scores]
    print("accuracy, %  ", *(f"{word:>8}" for word in (*WORDS, "mean")))
    for name, row in rows.items():
        print(f"{name:13}", *(f"{figure:8.1f}" for figure in (*row, mean(row))))


def speed() -> None:
    words = [gzip.decompress(path.read_bytes()).splitlines() for path in PATHS]
    every = [line for lines in words for line in lines]
    with folder_for_work() as folder:
        path, model = folder / "examples.jsonl", folder / "model"
        for lines in (words[0][::40], words[0], every, every * 4):
            path.write_bytes(b"\n".join(lines) + b"\n")
            trainings = {"scikit-learn": (PEER, [path, model])}
            trainings |= {m: (SENSE, [path, "--method", m, "-o", model]) for m in METHODS}
            for name, (program, arguments) in trainings.items():
                train = seconds(*program, "train", *arguments)
                apply = seconds(*program, "apply", model, path)
                show(f"{name}, {len(lines)} examples", f"train {train:.2f} s, apply {apply:.2f} s")


if __name__ == "__main__":
    run_parts(__doc__, accuracy, speed)
