"""What every benchmark does: choose its parts, run and time commands, and print figures.

Needs Linux or macOS.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]
PNAMES = (sys.executable, "-m", "pnames")
# A child's peak memory starts from that of its parent, so a small process does the starting.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, with those of the command's workers
    megabytes: float  # peak memory


def run_parts(description: str, *parts: Callable[[], object]) -> None:
    """Call the parts that the command line names, or all of them."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(named)}; by default all")
    chosen = parser.parse_args().parts or list(named)
    if unknown := set(chosen) - named.keys():
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    for name in chosen:
        named[name]()


@contextmanager
def folder_for_work(keep: Path | None = None) -> Iterator[Path]:
    """A temporary folder, or `keep`, which stays."""
    with tempfile.TemporaryDirectory() as temporary:
        (folder := keep or Path(temporary)).mkdir(parents=True, exist_ok=True)
        yield folder


def output(*command: object) -> bytes:
    """What a command prints. Its log is shown only if it fails, which ends the benchmark."""
    done = subprocess.run(list(map(str, command)), capture_output=True)
    if done.returncode:
        sys.exit(f"{command} failed: {done.stderr.decode()}")
    return done.stdout


def cost(
    *command: object, feed: Iterable[bytes] = (), runs: int = 1, with_workers: bool = False
) -> Cost:
    """The least that a command takes in some runs, with `feed` as its standard input.

    Memory is that of the largest process, or `with_workers`, of all of them together.
    """
    costs = [_cost(list(map(str, command)), feed, with_workers) for _ in range(runs)]
    return Cost(*map(min, zip(*costs, strict=True)))


def _cost(command: list[str], feed: Iterable[bytes], with_workers: bool) -> Cost:
    launch, together = [sys.executable, "-c", _LAUNCHER, *command], 0
    with psutil.Popen(launch, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        with process.stdin:
            process.stdin.writelines(feed)
        while with_workers and process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                together = max(together, sum(map(_memory, process.children(recursive=True))))
            time.sleep(0.1)
        report = process.stdout.read()
    if process.returncode:
        sys.exit(f"{command} failed")
    wall, cpu, peak = map(float, report.split())
    return Cost(wall, cpu, max(together, peak * (1 if sys.platform == "darwin" else 1024)) / 1e6)


def _memory(process: psutil.Process) -> int:
    """Forked workers share their parent's pages, which only Linux's `pss` counts once."""
    # On macOS, `memory_full_info` has no `pss`, and needs root.
    return process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss


def cpu_seconds(function: Callable[[], object], runs: int = 3) -> float:
    """The least CPU time of some calls in this process."""
    return min(timeit.repeat(function, timer=time.process_time, repeat=runs, number=1))


def show(measure: str, figure: object) -> None:
    print(f"{measure:50} {figure}", flush=True)
