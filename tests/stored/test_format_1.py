"""Workspaces and models of format 1, as release 0.1.0 wrote them, open and go on.

To keep the archive small, they were made with a tiny --reference, and `default` holds the model
of `scratch`, as if a user had trained one into it. `midway` was left after `extract`.
"""

import json
import tarfile
from pathlib import Path

import pytest
from bootstrap_texts import LATER_PEOPLE, articles, contents, counts, history, write_corpus

FINISHED = ["default", "scratch", "paper"]


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.mark.parametrize("name", FINISHED)
def test_a_workspace_is_read_whole_and_left_as_it_is(pnames, stored, name):
    workspace, before = stored / name, contents(stored / name)
    written = json.loads((stored / f"{name}.spans.jsonl").read_bytes())
    assert pnames("tag", "-w", workspace, "--with-text", stdin=written["text"]).records == [written]
    exported = pnames("export", "-w", workspace).records
    assert {each["name"]: each["count"] for each in exported} == counts(workspace) != {}
    (status,) = pnames("status", "-w", workspace, "--json").records
    assert (status["format"], status["names"]) == (1, len(exported))
    assert contents(workspace) == before


@pytest.mark.parametrize("name", FINISHED)
def test_a_workspace_goes_on_and_counts_nothing_twice(pnames, stored, name):
    workspace = stored / name
    before, rows = counts(workspace), history(workspace)
    pnames("run", "-w", workspace)
    assert counts(workspace)["俄罗斯"] == before["俄罗斯"]
    write_corpus(workspace / "text/b.jsonl", articles(30, seed=5, people=LATER_PEOPLE))
    pnames("run", "-w", workspace)
    assert counts(workspace)["俄罗斯"] > before["俄罗斯"]
    assert all(
        old.items() <= new.items() for old, new in zip(rows, history(workspace), strict=False)
    )
    assert pnames("status", "-w", workspace, "--json").records[0]["format"] == 2


def test_a_model_that_was_trained_into_a_workspace_becomes_its_start(pnames, stored):
    pnames("run", "-w", stored / "default")
    assert (stored / "default/start.pnm").read_bytes() == (
        stored / "scratch/model.pnm"
    ).read_bytes()
    assert (stored / "default/model.pnm").stat().st_size < 10_000_000


def test_an_interrupted_iteration_is_finished(pnames, stored):
    pnames("run", "-w", stored / "midway")
    assert counts(stored / "midway")["莫斯科"] == counts(stored / "scratch")["莫斯科"]


@pytest.mark.parametrize("step", ["extract", "score"])
def test_an_interrupted_iteration_of_the_paper_is_finished(pnames, stored, step):
    workspace = stored / "paper"
    *rows, last = history(workspace)
    rows.append(last | {"step": step, "stop": None})
    (workspace / "history.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    pnames("run", "-w", workspace, "--iterations", 1)
    assert history(workspace)[-1]["step"] == "expand" and "俄罗斯" in counts(workspace)


def test_a_tagger_model_can_be_tuned_and_adapted(pnames, stored):
    model, tuned = stored / "scratch/model.pnm", stored / "tuned.pnm"
    labelled = json.dumps({"text": "夜岚来了", "spans": [{"start": 0, "end": 2}]})
    pnames("train", "-", "--model", model, "-o", tuned, stdin=labelled)
    (found,) = pnames("tag", "--adapt", "--model", tuned, stdin="夜岚来了，总统斯大林表示").records
    assert [span["text"] for span in found["spans"]] == ["夜岚", "斯大林"]


@pytest.mark.parametrize("method", ["bayes", "flipflop"])
def test_a_sense_model_decides_as_it_did(pnames, stored, method):
    decided = pnames("sense", "apply", stored / f"{method}.json", stored / "ex.jsonl").records
    assert [record["sense"] for record in decided] == ["queue", "phone"] * 3
