"""Speed and memory of `pnames tag`, beside rjieba in the same run.

python benchmarks/tagging.py [--megabytes N] [--gigabytes N]
"""

import argparse
import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import rjieba
from material import articles, sentences
from runner import PNAMES, cost, cpu_seconds, folder_for_work, show

from pnames.tagger.load import load

TAG = (*PNAMES, "tag")
SENTENCE = "美国总统克林顿昨天抵达莫斯科，开始对俄罗斯进行为期三天的访问。"


def seconds(tag: Callable[[str], object], texts: list[str]) -> float:
    """CPU time of one call for each text."""
    return cpu_seconds(lambda: deque(map(tag, texts), 0))


def throughput(name: str, texts: list[str], folder: Path, megabytes: int) -> None:
    sample = texts[::4]
    peer = len("".join(sample).encode()) / 1e6 / seconds(rjieba.tag, sample)
    objects = [{"id": f"a{number}", "text": text} for number, text in enumerate(texts)]
    for suffix, data in {
        "txt": "".join(f"{text}\n" for text in texts).encode(),
        "jsonl": msgspec.json.Encoder().encode_lines(objects),
    }.items():
        path = folder / f"input.{suffix}"
        size = path.write_bytes(data * -(-megabytes * 10**6 // len(data))) / 1e6
        one, two = cost(*TAG, path, runs=3), cost(*TAG, path, "--jobs", 2, runs=3)
        rate = size / one.cpu
        figure = f"{rate:.1f} MB/s, {rate / peer:.1f} times rjieba.tag ({peer:.1f} MB/s)"
        show(f"{name}, {suffix}, one core", figure)
        # What the machine allows: two cores may share their caches, or be busy.
        with ThreadPoolExecutor(2) as threads:
            both = [threads.submit(cost, *TAG, path) for _ in range(2)]
        ceiling = 2 * one.wall / max(run.result().wall for run in both)
        figure = f"{one.wall / two.wall:.2f} times one core (two separate runs: {ceiling:.2f})"
        show(f"{name}, {suffix}, --jobs 2", figure)


def first_answer(folder: Path) -> None:
    line = f"{SENTENCE}\n".encode()
    (path := folder / "line.txt").write_bytes(line)
    commands = {
        "rjieba": (sys.executable, "-c", "import rjieba; print(rjieba.tag(input()))"),
        "pipe": TAG,
        "file": (*TAG, path),
    }
    for name, command in commands.items():
        show(f"first answer, {name}", f"{cost(*command, feed=[line], runs=11).wall:.3f} s")


def library_call(name: str, texts: list[str]) -> None:
    ours, peer = (seconds(tag, texts) / len(texts) * 1e6 for tag in (load().tag, rjieba.tag))
    figure = f"{ours:.1f} µs, {peer / ours:.1f} times rjieba.tag ({peer:.1f} µs)"
    show(f"library call, {name}", figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=200, help="of each timed input")
    parser.add_argument("--gigabytes", type=float, default=2, help="of the input for memory")
    arguments = parser.parse_args()
    long = articles(9000)
    short = sentences(long)
    print(f"Load average at the start: {os.getloadavg()[0]:.1f}; wall times need idle cores.")
    with folder_for_work() as folder:
        first_answer(folder)
        library_call("a corpus sentence", short[::4])
        library_call("one sentence with three names", [SENTENCE] * 20_000)
        throughput("long articles", long, folder, arguments.megabytes)
        throughput("short lines", short, folder, arguments.megabytes)
    data = "\n".join([*short, ""]).encode()
    peak = cost(*TAG, feed=[data] * int(arguments.gigabytes * 1e9 // len(data) + 1)).megabytes
    show(f"peak memory on {arguments.gigabytes:g} GB", f"{peak:.0f} MB")


if __name__ == "__main__":
    main()
