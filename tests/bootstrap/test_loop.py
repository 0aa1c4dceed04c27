import json
import os
import shutil
import subprocess
import sys

import pytest
from bootstrap_texts import PEOPLE, PLACES, contents, counts, history, items

from pnames.bootstrap.workspace import encode_lines, read_characters, read_cue_words, read_names
from pnames.bootstrap.workspace.records import STEPS, Iteration
from pnames.bootstrap.workspace.store import locked


def test_a_run_learns_names_and_stops(finished, config):
    workspace = finished(config)
    names = read_names(workspace)
    assert (
        {"巴基斯坦", "塔科夫斯基", "莫斯科"} <= {name.name for name in names} <= {*PEOPLE, *PLACES}
    )
    assert [name.score for name in names] == sorted((name.score for name in names), reverse=True)
    for name in names:
        example = name.examples[0]
        assert example.text[example.start : example.end] == name.name
        assert example.source in ("a.jsonl", "more/b.jsonl")
    assert history(workspace)[-1]["stop"]
    assert "斯" in {item.character for item in read_characters(workspace)}
    assert "总统" in {cue.word for cue in read_cue_words(workspace)}
    assert not any(
        str(workspace).encode() in (data or b"") for data in contents(workspace).values()
    )


def test_single_steps_give_the_bytes_of_run(pnames, finished, config, corpus, ws):
    pnames("seed", "-w", ws, "--config", config, "--corpus", corpus)
    assert "query comes next" in pnames("score", "-w", ws, code=2).err
    for verb in STEPS:
        assert pnames(verb, "-w", ws).err == ""
    pnames("query", "-w", ws)
    assert "extract comes next" in pnames("score", "-w", ws, code=2).err
    pnames("run", "-w", ws, "--iterations", 1)  # finishing the second counts as one
    assert [row["step"] for row in history(ws)] == ["seed", "expand", "expand"]
    pnames("run", "-w", ws, "--jobs", 2)
    assert contents(ws) == contents(finished(config))


def test_repeating_a_command_is_quiet_and_changes_nothing(pnames, stopped, config, corpus):
    before = contents(stopped)
    done = pnames(
        "run", "-w", stopped, "--config", config, "--corpus", corpus.name, cwd=corpus.parent
    )
    assert (done.out, done.err, contents(stopped)) == ("", "", before)
    assert "nothing new" in pnames("query", "-w", stopped, "-v").err


def test_max_time_ends_between_steps_and_always_gets_further(pnames, corpus, ws):
    for step in ("query", "extract"):
        pnames("run", "-w", ws, "--config", "paper", "--corpus", corpus, "--max-time", 0)
        assert history(ws)[-1]["step"] == step


def test_seed_overwrites_only_when_forced_and_only_its_own_files(pnames, stopped):
    (stopped / "notes.txt").write_text("mine")
    before = contents(stopped)
    assert "--force" in pnames("seed", "-w", stopped, code=2).err
    assert contents(stopped) == before
    pnames("seed", "-w", stopped, "--config", "paper", "--force")
    assert counts(stopped) == {} and not (stopped / "iterations").exists()
    assert (stopped / "notes.txt").read_text() == "mine"


def test_seed_leaves_a_strangers_file_alone(pnames, ws):
    ws.mkdir()
    (ws / "names.jsonl").write_text("mine")
    assert "names.jsonl" in pnames("seed", "-w", ws, "--config", "paper", code=2).err
    assert (ws / "names.jsonl").read_text() == "mine"


@pytest.mark.parametrize("command", ["run", "extract", "status"])
def test_a_missing_workspace_is_not_created(pnames, ws, command):
    assert "no workspace here" in pnames(command, "-w", ws, code=2).err
    assert not ws.exists()


def test_a_busy_workspace_refuses_writers_and_serves_readers(pnames, stopped):
    with locked(stopped):
        for command in (["run"], ["expand"], ["seed", "--force", "--config", "paper"]):
            assert "try later" in pnames(*command, "-w", stopped, code=75).err
        status = pnames("status", "-w", stopped, "--json").records[0]
        assert status["names"] == len(read_names(stopped)) > 0


def test_readers_write_nothing_and_see_a_commit_that_is_not_yet_in_place(pnames, stopped):
    (stopped / ".lock").unlink()
    (stopped / ".commit").mkdir()
    first = (stopped / "names.jsonl").read_bytes().splitlines(keepends=True)[0]
    (stopped / ".commit/names.jsonl").write_bytes(first)
    before = contents(stopped)
    pnames("status", "-w", stopped)
    assert len(read_names(stopped)) == 1
    assert contents(stopped) == before


def test_status_shows_each_of_650_iterations(pnames, stopped):
    rows = [Iteration(n, "expand", queries=1000 + n, names=n) for n in range(651)]
    rows[-1].stop = "max_iterations reached"
    (stopped / "history.jsonl").write_bytes(encode_lines(rows))
    lines = pnames("status", "-w", stopped).out.splitlines()
    assert lines[0].split()[:4] == ["iteration", "queries", "files", "segments"]
    assert lines[651].split()[:2] == ["650", "1,650"] and lines[651].endswith("reached")
    status = pnames("status", "-w", stopped, "--json").records[0]
    assert (status["iterations"], status["next_step"], status["stop"]) == (
        650,
        "query",
        rows[-1].stop,
    )


def test_another_format_or_a_damaged_file_is_named(pnames, stopped):
    (stopped / "history.jsonl").write_text("{")
    assert "history.jsonl: damaged" in pnames("status", "-w", stopped, code=2).err
    (stopped / "workspace.json").write_text(json.dumps({"format": 99}))
    assert "format 99" in pnames("run", "-w", stopped, code=2).err


def test_the_lists_win_and_are_remembered(pnames, stopped, corpus, tmp_path):
    (allow := tmp_path / "allow.txt").write_text("王建國\n不曾出现\n", encoding="utf-8")
    (block := tmp_path / "block.txt").write_bytes("莫斯科\r\n".encode("utf-16"))
    pnames("run", "-w", stopped, "--allow", allow, "--block", block)
    allow.unlink()
    pnames("run", "-w", stopped)
    found = counts(stopped)
    assert "王建国" in found and "莫斯科" not in found and "不曾出现" not in found
    assert "巴基斯坦" in found
    (stopped / "allow.txt").write_text("")
    pnames("run", "-w", stopped)
    assert "王建国" not in counts(stopped)


def test_a_workspace_inside_its_corpus_does_not_read_itself(pnames, config, corpus, tmp_path):
    shutil.copytree(corpus, tmp_path, dirs_exist_ok=True)
    pnames("run", "-w", "ws", "--config", config, "--corpus", ".", "--iterations", 2, cwd=tmp_path)
    sources = [file["source"] for file in items(tmp_path / "ws/corpus.jsonl")]
    assert sources == ["a.jsonl", "more/b.jsonl"]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_progress(corpus, ws):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    command = ["run", "-w", ws, "--config", "paper", "--corpus", corpus, "--iterations", "1"]
    subprocess.run([sys.executable, "-m", "pnames", *command], stderr=theirs, check=True)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"1 extract:" in shown and b"iteration 1:" in shown


def test_a_cluster_gives_the_same_bytes(pnames, finished, config, corpus, ws):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        options = ("--config", config, "--corpus", corpus, "--scheduler", cluster.scheduler_address)
        pnames("run", "-w", ws, *options)
    assert contents(ws) == contents(finished(config))
