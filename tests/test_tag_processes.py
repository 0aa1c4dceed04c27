"""`pnames tag` as a process: pipes, terminals, workers and a cluster."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest

SENTENCE = "美国总统克林顿昨天抵达莫斯科。"
LINE = f"{SENTENCE}\n".encode()


@contextmanager
def started(*args, **options):
    """A running `pnames tag`, killed if it hangs."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-m", "pnames", "tag", *map(str, args)]
    with subprocess.Popen(command, bufsize=0, **pipes | options) as process:
        watchdog = threading.Timer(90, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def ask(process, line=LINE):
    process.stdin.write(line)
    return json.loads(process.stdout.readline())


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for number in range(12):
        lines = (f"{'好' * (n % 7)}{SENTENCE}第{number}卷\n" for n in range(1 + number % 3 * 3000))
        (folder / f"{number:02}.txt").write_text("".join(lines), "gbk" if number % 2 else "utf-8")
    (folder / "05.jsonl").write_text('{"text": "克林顿"}\n' * 20_000 + "{\n" * 200_000, "utf-8")
    return folder


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_line_of_a_pipe_is_answered_as_it_arrives(jobs):
    with started("--jobs", jobs) as process:
        assert [ask(process, line)["id"] for line in (LINE, b"\n", b"a\n", LINE)] == [1, 2, 3, 4]
        assert process.communicate() == (b"", b"")
        assert process.returncode == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(corpus, jobs):
    with started(corpus / "02.txt", "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_jobs_change_no_byte(pnames, corpus):
    one, three = (pnames("tag", corpus, "--jobs", jobs, code=2) for jobs in (1, 3))
    assert (one.out, one.err) == (three.out, three.err)
    assert one.out.count("\n") == 56_012
    assert "05.jsonl:20001:" in one.err


def test_killed_workers_fail_the_command():
    with started("--jobs", 2) as process:
        ask(process)
        for worker in psutil.Process(process.pid).children(recursive=True):
            worker.kill()
        assert b"worker process died" in process.communicate(LINE)[1]
        assert process.returncode == 1


def test_workers_end_with_a_killed_command():
    with started("--jobs", 2) as process:
        ask(process)
        process.kill()
        assert process.stdout.read() == b""  # which waits for every holder of the pipe


def test_a_short_run_imports_nothing_heavy(tmp_path):
    (tmp_path / "a.txt").write_bytes(LINE)
    with started(tmp_path / "a.txt", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        log = process.communicate()[1].decode()
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "yaml", "tqdm", "lxml", "chardet", "xopen", "multiprocessing"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("args", "no_color", "name"),
    [
        ([], "", "\x1b[1;31m克林顿\x1b[0m"),
        ([], "1", "[克林顿/PER]"),
        (["-f", "jsonl", "--with-text"], "", '"克林顿"'),
    ],
)
def test_a_terminal_gets_colour_and_none_of_the_texts_controls(args, no_color, name):
    screen, terminal = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    with started(*args, stdout=terminal, env=environment) as process:
        os.close(terminal)
        process.communicate(f"\x1b[2J\x9b\x07{SENTENCE}".encode())
    shown = b""
    with open(screen, "rb", 0) as stream, suppress(OSError):  # Linux ends a terminal with EIO
        while more := stream.read(4096):
            shown += more
    assert name in shown.decode()
    assert "\\u001b[2J\\u009b\\u0007" in shown.decode()


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(pnames, corpus):
    from distributed import Client, LocalCluster

    local = pnames("tag", ".", code=2, cwd=corpus)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
        started(".", "--scheduler", cluster.scheduler_address, cwd=corpus) as process,
    ):
        # The command is held up by its full pipe, with files done and files still to do.
        first = process.stdout.read(4096)
        holder = next(worker for worker, keys in client.has_what().items() if keys)
        psutil.Process(client.run(os.getpid, workers=[holder])[holder]).kill()
        rest, errors = process.communicate()
    assert (first + rest).decode() == local.out
    assert local.err.splitlines()[0] in errors.decode()  # Dask may add a warning of its own
    assert process.returncode == 2


def test_a_scheduler_that_is_down_or_cannot_serve_says_why(pnames, corpus):
    environment = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.2s"}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert (
            address in pnames("tag", corpus, "--scheduler", address, code=75, env=environment).err
        )
        assert "HOST:PORT" in pnames("tag", corpus, "--scheduler", "x" + address, code=2).err
        assert "standard input" in pnames("tag", "--scheduler", address, code=2).err


CLUSTER_WITHOUT_PNAMES = """
import sys
from distributed import Client, LocalCluster

def uninstall():
    sys.modules["pnames"] = None

if __name__ == "__main__":
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        getattr(Client(cluster), sys.argv[1])(uninstall)
        print(cluster.scheduler_address, flush=True)
        sys.stdin.read()
"""


@pytest.mark.parametrize("where", ["run_on_scheduler", "run"])
def test_a_scheduler_or_worker_without_pnames_is_named(pnames, corpus, where):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER_WITHOUT_PNAMES, where], **pipes
    ) as cluster:
        address = cluster.stdout.readline().decode().strip()
        errors = pnames("tag", corpus / "00.txt", "--scheduler", address, code=2, timeout=60).err
    assert "the scheduler as well as for every worker" in errors
