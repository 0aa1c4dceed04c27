"""What an unattended run meets: odd files, corrected options, and nights with nothing new."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bootstrap_texts import LATER_PEOPLE, articles, contents, counts, history, write_corpus

from pnames.bootstrap.workspace.records import STEPS

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8
MAKEFILE = Path(__file__).parents[2] / "Makefile"


def status(pnames, workspace):
    return pnames("status", "-w", workspace, "--json").records[0]


def test_a_corrected_field_or_encoding_reads_the_file_again(pnames, ws, tmp_path):
    (table := tmp_path / "two.csv").write_text(
        "title,content\n克林顿访问莫斯科,罗密欧住在维罗纳。\n", "utf-8"
    )
    pnames("run", "-w", ws, "--corpus", table, "--field", "title")
    assert counts(ws) == {"克林顿": 1, "莫斯科": 1}
    pnames("run", "-w", ws, "--field", "content")
    assert counts(ws) == {"克林顿": 1, "莫斯科": 1, "罗密欧": 1, "维罗纳": 1}
    (text := tmp_path / "b5.txt").write_text("美國總統歐巴馬昨天訪問了華盛頓。\n", "big5")
    pnames("run", "-w", ws, "--corpus", text, "--encoding", "gbk")
    pnames("run", "-w", ws, "--corpus", text, "--encoding", "big5")
    assert counts(ws)["歐巴馬"] == 1


def test_odd_files_hold_up_no_others_and_are_named_once(pnames, config, ws, tmp_path):
    inbox = write_corpus(tmp_path / "inbox/b.jsonl", articles(100, seed=1)).parent
    (inbox / "a.png").write_bytes(PICTURE)
    (inbox / "a.jsonl").write_text('{"text": "克林顿来了"}\n{"text": 克林顿}\n', "utf-8")
    (inbox / "a.txt.gz").write_bytes(gzip.compress("莫斯科很冷。\n".encode() * 9)[:-12])
    logged = pnames("run", "-w", ws, "--config", config, "--corpus", inbox).err
    assert [logged.count(name) for name in ("a.png", "a.jsonl:2", "a.txt.gz")] == [1, 1, 1]
    assert "巴基斯坦" in counts(ws)
    troubles = {found["source"]: found["kind"] for found in status(pnames, ws)["file_troubles"]}
    assert troubles == {"a.png": "not text", "a.jsonl": "cut short", "a.txt.gz": "unreadable"}
    shown = pnames("status", "-w", ws).out
    assert "a.jsonl:2" in shown and "a.png" in shown

    before = contents(ws)
    assert pnames("run", "-w", ws).err == "" and contents(ws) == before
    write_corpus(inbox / "a.jsonl", articles(5, seed=2))
    (inbox / "a.txt.gz").unlink()
    assert pnames("run", "-w", ws).err == ""
    assert [found["source"] for found in status(pnames, ws)["file_troubles"]] == ["a.png"]


def test_the_nightly_target_runs_every_night(ws, tmp_path):
    inbox = write_corpus(tmp_path / "inbox/1.jsonl", articles(20)).parent
    variables = [f"WORKSPACE={ws}", f"CORPUS={inbox}", f"BIN={Path(sys.executable).parent}"]

    def night():
        command = ["make", "-sf", MAKEFILE, "--assume-old=install", "nightly", *variables]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

    for _ in range(3):
        night()
    assert history(ws)[-1]["stop"] and len(history(ws)) == 3
    write_corpus(inbox / "2.jsonl", articles(5, seed=1, people=LATER_PEOPLE))
    night()
    assert set(LATER_PEOPLE) <= set(counts(ws))


def test_the_steps_go_on_after_a_night_that_was_cut_short(pnames, finished, corpus, ws):
    pnames("seed", "-w", ws, "--corpus", corpus)
    for step in (*STEPS[:2], *STEPS, *STEPS):
        pnames(step, "-w", ws)
    assert contents(ws) == contents(finished("default"))


def test_a_name_is_weighed_against_all_the_text_of_earlier_nights(pnames, tmp_path):
    earlier = [f"第{n}批货还堆在仓库里没有发出。" for n in range(60)]
    later = ["这次库里来了。", *articles(10)]
    inbox = write_corpus(tmp_path / "inbox/1.jsonl", earlier).parent
    pnames("run", "-w", tmp_path / "nightly", "--corpus", inbox)
    write_corpus(inbox / "2.jsonl", later)
    pnames("run", "-w", tmp_path / "nightly")
    pnames("run", "-w", tmp_path / "batch", "--corpus", inbox)
    assert counts(tmp_path / "nightly") == counts(tmp_path / "batch")
    assert '{"text":"库里","occurrences":61}' in (tmp_path / "nightly/candidates.jsonl").read_text(
        "utf-8"
    )


@pytest.fixture(scope="module")
def own_model(pnames, tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "mine.pnm"
    labelled = '{"text": "魔法师夜岚推开了门。", "spans": [{"start": 3, "end": 5, "type": "PER"}]}'
    pnames("train", "-", "-o", path, stdin=labelled)
    return path


def finds_own_name(pnames, workspace):
    (found,) = pnames("tag", "-w", workspace, stdin="后来夜岚也是").records
    return [span["text"] for span in found["spans"]] == ["夜岚"]


def test_a_run_starts_from_the_users_model_and_remembers_it(
    pnames, own_model, corpus, ws, tmp_path
):
    pnames("run", "-w", ws, "--corpus", corpus, "--model", own_model)
    before = contents(ws)
    pnames("run", "-w", ws, "--model", own_model)
    assert finds_own_name(pnames, ws) and contents(ws) == before
    pnames("run", "-w", ws, "--corpus", write_corpus(tmp_path / "more.jsonl", articles(9, seed=7)))
    assert finds_own_name(pnames, ws)


@pytest.mark.parametrize("way", ["option", "copy"])
def test_a_model_that_comes_later_is_not_lost(pnames, own_model, finished, ws, way):
    shutil.copytree(finished("default"), ws)
    assert not finds_own_name(pnames, ws)
    if way == "copy":
        shutil.copy(own_model, ws / "model.pnm")
        assert "was replaced" in pnames("run", "-w", ws).err
    else:
        pnames("run", "-w", ws, "--model", own_model)
    assert finds_own_name(pnames, ws) and counts(ws) == counts(finished("default"))
    assert pnames("run", "-w", ws).err == "" and finds_own_name(pnames, ws)


def test_the_other_configs_refuse_a_model_rather_than_lose_it(pnames, own_model, finished, ws):
    assert (
        "default config"
        in pnames("seed", "-w", ws, "--config", "scratch", "--model", own_model, code=2).err
    )
    shutil.copytree(finished("paper"), ws)
    shutil.copy(own_model, ws / "model.pnm")
    assert "would lose it" in pnames("run", "-w", ws, code=2).err
    assert (ws / "model.pnm").read_bytes() == own_model.read_bytes()


def test_a_workspaces_files_keep_their_mode(pnames, finished, ws, tmp_path):
    shutil.copytree(finished("default"), ws)
    (ws / "names.jsonl").chmod(0o640)
    pnames("run", "-w", ws, "--corpus", write_corpus(tmp_path / "new.jsonl", ["巴尔扎克来了。"]))
    assert "巴尔扎克" in counts(ws) and (ws / "names.jsonl").stat().st_mode & 0o777 == 0o640


def test_a_workspace_gets_clean_names_with_their_documents(pnames, ws, tmp_path):
    texts = [
        "影片由理查德?霍尔曼执导，他住在⻢德⾥。",
        "导演理查德·霍尔曼说，马德\u200b里很热。马德里的夏天很长。",
    ]
    pnames("run", "-w", ws, "--corpus", write_corpus(tmp_path / "a.jsonl", texts))
    names = {each["name"]: each for each in pnames("export", "-w", ws).records}
    assert {name: (each["forms"], each["documents"]) for name, each in names.items()} == {
        "理查德·霍尔曼": ({"理查德·霍尔曼": 2}, 2),
        "马德里": ({"马德里": 3}, 2),
    }
    example = names["马德里"]["examples"][0]
    assert example["id"] == (0 if "影片" in example["text"] else 1)
