"""Bootstrap from a corpus with each config: the names, their accuracy, time and memory.

python benchmarks/bootstrap.py scratch default paper [--corpus PATH...] [--keep DIR]
"""

import argparse
import sys
import time
from pathlib import Path

import rjieba
from material import CORPUS, DEV, gold_scores
from runner import PNAMES, cost, folder_for_work, show

from pnames.bootstrap.workspace import HISTORY, MANIFEST, encode_lines
from pnames.bootstrap.workspace.records import Iteration
from pnames.bootstrap.workspace.status import read_status
from pnames.sources.read import read_records


def rjieba_pass(corpus: list[Path]) -> float:
    """The CPU seconds that bare `rjieba.tag` takes over the corpus, without the reading."""
    rjieba.tag("预热")
    seconds = 0.0
    for _, record in read_records(corpus):
        start = time.thread_time()
        rjieba.tag(record.text)
        seconds += time.thread_time() - start
    return seconds


def status_seconds(workspace: Path) -> float:
    """How long `status` takes on a history of 650 iterations, which is all that it reads."""
    with folder_for_work() as folder:
        (folder / MANIFEST).write_bytes((workspace / MANIFEST).read_bytes())
        rows = (Iteration(n, "expand", names=150 * n) for n in range(651))
        (folder / HISTORY).write_bytes(encode_lines(rows))
        return cost(*PNAMES, "status", "-w", folder).wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=["scratch", "default", "paper"])
    parser.add_argument("--corpus", type=Path, nargs="+", default=[CORPUS])
    parser.add_argument("--gold", type=Path, default=DEV)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="leave the workspaces in this folder")
    options = parser.parse_args()
    one_pass = rjieba_pass(options.corpus)
    print(f"one pass of bare rjieba.tag: {one_pass:.1f} s")
    for config in options.configs:
        with folder_for_work(options.keep) as folder:
            workspace = folder / f"ws-{Path(config).stem}"
            if workspace.exists():
                sys.exit(f"{workspace} exists, and a run that resumes would measure nothing")
            given = ["--config", config, "--jobs", options.jobs]
            given += [part for path in options.corpus for part in ("--corpus", path)]
            wall, cpu, memory = cost(*PNAMES, "run", "-w", workspace, *given, with_workers=True)
            status = read_status(workspace)
            scores = gold_scores(options.gold, workspace)
            waited = status_seconds(workspace)
        print(f"\n{config}: {status.iterations} iterations, stopped: {status.stop}")
        show("distinct names", f"{status.names:,}")
        show("cue words", f"{status.cue_words:,}")
        show("wall time, s", f"{wall:.0f}")
        show("CPU time, s", f"{cpu:.0f}")
        show("wall time, rjieba passes", f"{wall / one_pass:.1f}")
        show("CPU time, rjieba passes", f"{cpu / one_pass:.1f}")
        show("peak memory, MB", f"{memory:,.0f}")
        show("dev precision", f"{scores.precision:.1f}")
        show("dev recall", f"{scores.recall:.1f}")
        show("dev F1", f"{scores.f1:.1f}")
        show("dev type accuracy", f"{scores.type_accuracy:.1f}")
        show("status of 650 iterations, s", f"{waited:.2f}")


if __name__ == "__main__":
    main()
