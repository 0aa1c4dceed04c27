import itertools
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from bootstrap_texts import contents

from pnames.bootstrap.workspace.store import locked, read_committed, transaction

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture
def start(config, corpus, ws):
    command = [sys.executable, "-m", "pnames", "run", "-w", ws, "--config", config]
    return lambda *more: subprocess.Popen(
        [*command, "--corpus", corpus, *more], stderr=subprocess.PIPE, encoding="utf-8"
    )


def finish(process):
    errors = process.communicate()[1]
    assert "Traceback" not in errors, errors
    return process.returncode


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.stress)])
def test_killed_runs_resume_to_the_same_bytes(start, finished, config, ws, kills):
    expected = contents(finished(config))
    began = time.monotonic()
    assert finish(start()) == 0
    duration = time.monotonic() - began
    shutil.rmtree(ws)
    draw = random.Random(kills)
    while kills:
        process = start("--jobs", draw.choice("12"))
        try:
            process.wait(draw.uniform(0.05, 0.6) * duration)
        except subprocess.TimeoutExpired:
            process.kill()
            kills -= 1
        if (code := finish(process)) == 0:
            assert contents(ws) == expected
            shutil.rmtree(ws)
        assert code in (0, 1 if os.name == "nt" else -9)
    assert finish(start()) == 0
    assert contents(ws) == expected


@posix_only
def test_sigterm_stops_cleanly(start, finished, config, ws):
    process = start()
    while not (ws / "iterations").exists():
        assert process.poll() is None
        time.sleep(0.005)
    process.terminate()
    assert "SIGTERM" in process.communicate()[1] and process.returncode == 0
    assert not (ws / ".staging").exists()
    assert finish(start()) == 0
    assert contents(ws) == contents(finished(config))


@posix_only
def test_a_full_disk_loses_nothing(pnames, finished, config, corpus, ws):
    import resource

    def run_out_of_room(size):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        # Python itself would leave cut-off bytecode files behind.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        assert "make room" in pnames(*command, code=1, preexec_fn=limit, env=environment).err
        assert not (ws / ".staging").exists()

    command = ("run", "-w", ws, "--config", config, "--corpus", corpus)
    run_out_of_room(100)  # in seed
    pnames(*command, "--iterations", 0)
    for size in (100, 5000, 200_000):
        run_out_of_room(size)
    pnames(*command)
    assert contents(ws) == contents(finished(config))


def test_two_jobs_at_once_give_one_result(start, finished, config, ws):
    assert sorted(map(finish, [start(), start()])) in ([0, 75], [0, 0])
    assert contents(ws) == contents(finished(config))


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_workspace_can_be_read_but_not_run(pnames, stopped):
    paths = [stopped, *stopped.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    try:
        assert "stopped" in pnames("status", "-w", stopped).out
        assert str(stopped) in pnames("run", "-w", stopped, code=1).err
    finally:
        for path in paths:
            path.chmod(0o755)


class Crash(BaseException):
    pass


def test_a_crash_at_any_point_of_a_commit_leaves_all_of_it_or_none(tmp_path, monkeypatch):
    """Random kills seldom land inside a commit, so this visits each of its operations."""
    old = {"a": b"old", "folder/b": b"old", "folder/gone": b"old"}
    new = {"a": b"new", "folder/b": b"new", "c/d": b"new"}

    def commit(root, files, removals=()):
        with locked(root), transaction(root, removals) as staging:
            for name, data in files.items():
                (staging / name).parent.mkdir(exist_ok=True)
                (staging / name).write_bytes(data)

    def failing(operation, calls, point):
        def call(*arguments, **options):
            if next(calls) >= point:
                raise Crash
            return operation(*arguments, **options)

        return call

    outcomes = []
    for point in itertools.count():
        (root := Path(tmp_path, str(point))).mkdir()
        commit(root, old)
        calls = itertools.count()
        try:
            with monkeypatch.context() as patch:
                for name in ("rename", "replace", "unlink", "rmdir", "mkdir", "fsync"):
                    patch.setattr(os, name, failing(getattr(os, name), calls, point))
                commit(root, new, removals=["folder"])
            break
        except Crash:
            seen = {read_committed(root, name) for name in ("a", "folder/b")}
        with locked(root):
            files = {name: data for name, data in contents(root).items() if data}
        assert files in (old, new) and seen == {files["a"]}
        outcomes.append(files["a"])
    assert outcomes == sorted(outcomes, reverse=True) and len(set(outcomes)) == 2
