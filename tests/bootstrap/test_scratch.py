"""Runs that start from five characters."""

import random
import shutil
import subprocess
import sys
import time

import pytest
from bootstrap_texts import (
    LATER_PEOPLE,
    NATIVES,
    PEOPLE,
    PLACES,
    TOPICS,
    articles,
    contents,
    counts,
    history,
    items,
    write_corpus,
)

TRADITIONAL = """\
波蘭作曲家潘德列茨基昨天在台北舉行音樂會。
記者陳志明報導，瑪格麗特·柴契爾的回憶錄已經出版。
他從布達佩斯搭火車前往維也納。
教練表示，巴西隊今年的表現比去年好。
這位學者在加利福尼亞州住了十年。
挪威和瑞典的代表都出席了會議。
市長林文雄說，捷運工程將在明年完工。
畫家呼蘭木的作品在高雄展出。
總統與約翰·F·甘迺迪的家人見面。
今年的稻米產量比往年高出一成。
"""


def found(pnames, workspace, *sentences):
    records = pnames("tag", "-w", workspace, stdin="\n".join(sentences)).records
    return [{span["text"]: span["type"] for span in record["spans"]} for record in records]


def test_it_learns_whole_names_and_their_types_and_stops(finished):
    workspace = finished("scratch")
    types = {name["name"]: name["type"] for name in items(workspace / "names.jsonl")}
    right = dict.fromkeys(PEOPLE, "PER") | dict.fromkeys(PLACES, "LOC")
    assert set(types) <= set(right)
    assert len(types.items() & right.items()) >= 0.9 * len(right)
    rows = history(workspace)
    assert [bool(row["studied"]) for row in rows[:3]] == [False, True, False]
    assert rows[-1]["stop"] == "no new names"


def test_its_tagger_finds_names_that_it_never_met(pnames, finished):
    sentences = [
        "总统莱万多夫斯基表示，问题需要各方共同努力。",
        "外长昨天抵达斯特拉斯堡进行访问。",
        "記者張志強報導，外長安德烈·科瓦廖夫昨天抵達莫斯科。",
        "记者王建国报道，全省农业工作取得了新的进展。",
    ]
    assert found(pnames, finished("scratch"), *sentences) == [
        {"莱万多夫斯基": "PER"},
        {"斯特拉斯堡": "LOC"},
        {"安德烈·科瓦廖夫": "PER", "莫斯科": "LOC"},
        {},
    ]


def test_text_that_arrives_later_ends_with_the_names_of_one_batch(
    pnames, finished, corpus, ws, tmp_path
):
    shutil.copytree(finished("scratch"), ws)
    later = write_corpus(tmp_path / "monday.jsonl", articles(5, seed=3, people=LATER_PEOPLE[1:]))
    pnames("run", "-w", ws, "--corpus", later)
    pnames(
        "run",
        "-w",
        tmp_path / "batch",
        "--config",
        "scratch",
        "--corpus",
        corpus,
        "--corpus",
        later,
    )
    assert LATER_PEOPLE[1] in counts(ws) and counts(ws) == counts(tmp_path / "batch")
    assert (ws / "model.pnm").read_bytes() == (tmp_path / "batch/model.pnm").read_bytes()
    kept = "".join(path.read_text("utf-8") for path in ws.glob("iterations/*/segments-*"))
    assert counts(ws)["莫斯科"] == kept.count("莫斯科")  # though the text was read again


def test_a_few_traditional_sentences_with_seed_names_and_lists(pnames, ws, tmp_path):
    files = {"corpus": TRADITIONAL, "names": "呼兰木\n", "block": "瑞典\n", "allow": "林文雄\n"}
    options = []
    for option, text in files.items():
        (tmp_path / f"{option}.txt").write_text(text, "utf-8")
        options += [f"--{option}", tmp_path / f"{option}.txt"]
    pnames("run", "-w", ws, "--config", "scratch", *options)
    sure = {"呼蘭木", "林文雄", "布達佩斯", "維也納", "加利福尼亞", "瑪格麗特·柴契爾"}
    others = {"波蘭", "潘德列茨基", "巴西", "挪威", "約翰·F·甘迺迪"}
    assert sure <= set(counts(ws)) <= sure | others


def test_text_without_foreign_names_gives_none(pnames, ws, tmp_path):
    draw = random.Random(0).choice
    places = ["吉林", "桂林", "西安", "大连", "石家庄", "广东雷州", "日本东京", "美国"]
    people = [*NATIVES, "马德胜", "朱镕基", "罗克强"]
    lines = [
        f"记者{draw(people)}从{draw(places)}了解到，{draw(people)}十分重视{draw(TOPICS)}工作。"
        f"在{draw(places)}，增幅高达{draw(range(100))}％。"
        for _ in range(300)
    ]
    path = write_corpus(tmp_path / "home.jsonl", lines)
    pnames("run", "-w", ws, "--config", "scratch", "--corpus", path)
    assert counts(ws) == {} and history(ws)[-1]["stop"]


def test_a_run_killed_in_training_ends_with_the_same_bytes(pnames, finished, corpus, ws):
    command = ["run", "-w", ws, "--config", "scratch", "--corpus", corpus, "--jobs", "2"]
    with subprocess.Popen([sys.executable, "-m", "pnames", *command]) as process:
        log = ws / "history.jsonl"
        while process.poll() is None and not (log.exists() and b'"query"' in log.read_bytes()):
            time.sleep(0.05)
        time.sleep(0.5)
        process.kill()
    assert not history(ws)[-1]["stop"]
    pnames(*command)
    assert contents(ws) == contents(finished("scratch"))


def test_seed_characters_that_no_name_has_are_refused(pnames, ws):
    done = pnames("seed", "-w", ws, "--config", "scratch", "--characters", "嗯嘛", code=2)
    assert "choose others" in done.err


def test_the_smallest_reference_of_ones_own_will_do(pnames, corpus, ws, tmp_path):
    (reference := tmp_path / "tagged.txt").write_text("斯大林/nr 说/v\n", "utf-8")
    pnames("run", "-w", ws, "--config", "scratch", "--reference", reference, "--corpus", corpus)
    assert history(ws)[-1]["stop"]


@pytest.mark.stress
def test_the_demo_can_be_run_twice(request, tmp_path):
    command = [sys.executable, request.config.rootpath / "data/demo.py", tmp_path]
    first, second = (subprocess.check_output(command, encoding="utf-8") for _ in range(2))
    assert first == second and "克林顿" in first and "默克尔 PER" in first
