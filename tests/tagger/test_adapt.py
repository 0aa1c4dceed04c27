"""Learning from the whole input: `tag --adapt`, `pnames.adapt`, and what shares their loop."""

import math
import random
from collections import Counter

import pytest
from bootstrap_texts import NATIVES, articles, items, write_corpus
from hypothesis import given, settings
from hypothesis import strategies as st

from pnames import adapt, load

SCENES = """\
“我叫{0}。”那个年轻人说。
{0}答道，轻轻点了点头。
对{0}来说这理所当然。
她瞪了{0}一眼。
不是{0}，至少不是他亲手做的。
这事儿{0}老提，但谁也不信。
{0}推开窗户，让风吹进来。
管家问{0}要不要用早餐。
第二天早上，{0}还没有回来。
“{0}，你在哪儿？”
他把信交给{0}，转身下了楼。
{0}的脸一下子红了。""".splitlines()
CAST = ["玛格丽特", "弗雷德里克", "安东尼奥"]


def story(*names):
    lines = [scene.format(name) for name in names for scene in SCENES]
    random.Random(0).shuffle(lines)
    return lines


def mentions(tagger, lines):
    return Counter(span.text for spans in tagger.tag_many(lines) for span in spans)


@pytest.mark.parametrize("hero", ["丘洛", "海塔", "温妲", "葛温德"])
def test_a_recurring_name_is_found_wherever_it_stands(hero):
    lines = story(hero, *CAST)
    found = mentions(adapt(lines), lines)
    assert found.pop(hero) >= len(SCENES) - 1
    assert found == dict.fromkeys(CAST, len(SCENES))


def test_a_few_lines_with_one_hero_gain_from_adapting():
    lines = [scene.format("丘洛") for scene in SCENES[:6]]
    assert mentions(load(), lines).total() < 6
    assert mentions(adapt(lines), lines) == {"丘洛": 6}


def test_a_word_is_not_glued_onto_a_recurring_name():
    glued = ["瓦莱里安顿了一下。", "他从莉莉安那几句话里听出了不安。", "玛蒂尔达拿起了杯子。"]
    lines = story("瓦莱里安", "莉莉安", "玛蒂尔达") + glued
    found = adapt(lines).tag_many(glued)
    assert [span.text for (span,) in found] == ["瓦莱里安", "莉莉安", "玛蒂尔达"]


def test_a_story_of_native_names_yields_none():
    lines = story(*NATIVES, "令狐冲", "林黛玉", "小翠", "山田太郎")
    assert mentions(adapt(lines), lines) == {}


def test_native_names_stay_out_among_foreign_ones():
    lines = story(*NATIVES[:2], *CAST)
    assert set(mentions(adapt(lines), lines)) == set(CAST)


def test_all_of_a_names_mentions_decide_its_type():
    places = [
        "我们明天去{0}。",
        "他出生在{0}。",
        "{0}王国的军队来了。",
        "从{0}到这里要三天。",
        "她离开了{0}。",
    ]
    places += ["{0}的街道很窄。", "船终于抵达{0}。", "他们住在{0}附近。", "{0}境内没有高山。"]
    doubtful = ["{0}需要我们。", "我永远忘不了{0}。"]
    lines = story(*CAST) + [line.format("维斯诺") for line in places + doubtful]
    assert [span.type for (span,) in adapt(lines).tag_many(lines[-2:])] == ["LOC", "LOC"]


def test_a_name_keeps_two_senses():
    people = [
        "华盛顿说，他不想再当总统。",
        "华盛顿将军骑上了马。",
        "乔治·华盛顿生于弗吉尼亚。",
        "华盛顿先生笑了。",
    ]
    places = [
        f"{who}昨晚{verb}华盛顿。"
        for who in ("代表团", "他们", "外长")
        for verb in ("抵达", "飞往", "离开")
    ]
    tagger = adapt(people + places)
    assert [spans[0].type for spans in tagger.tag_many([people[0], places[0]])] == ["PER", "LOC"]


@settings(max_examples=10)
@given(st.lists(st.none() | st.text("克林顿库里的·，\n😀𠮷?A", max_size=40), max_size=6))
def test_any_texts_can_be_learned_from(texts):
    tagger = adapt(texts)
    for text, spans in zip(texts, tagger.tag_many(texts), strict=True):
        assert all(span.text == text[span.start : span.end] for span in spans)


def test_the_lists_and_the_least_score_stay():
    lines = story("丘洛", *CAST)
    tagger = adapt(lines, load(allow=["管家"], block=["安东尼奥"], min_score=0.3))
    assert set(mentions(tagger, lines)) == {"丘洛", "管家", *CAST[:2]}


def test_the_command_agrees_with_the_library_and_with_variants(pnames, tmp_path):
    lines = story("丘洛", *CAST) + articles(30)
    (book := tmp_path / "book.txt").write_text("\n".join(lines), "utf-8")
    tagged = pnames("tag", "--adapt", book)
    counts = Counter(span["text"] for record in tagged.records for span in record["spans"])
    assert counts == mentions(adapt(lines), lines)
    assert pnames("tag", "--adapt", "--jobs", 2, stdin=book.read_bytes()).out == tagged.out
    groups = pnames("variants", book, "--all", "--format", "jsonl").records
    assert {form["text"]: form["count"] for group in groups for form in group["forms"]} == counts


def test_a_workspace_keeps_and_explains_what_it_learned(pnames, tmp_path):
    corpus, workspace = write_corpus(tmp_path / "a.jsonl", story("丘洛", *CAST)), tmp_path / "ws"
    pnames("run", "-w", workspace, "--corpus", corpus)
    (name,) = (name for name in items(workspace / "names.jsonl") if name["name"] == "丘洛")
    assert name["count"] == mentions(load(workspace), story("丘洛"))["丘洛"] >= len(SCENES) - 1
    assert {"cue words", "characters"} <= set(name["evidence"])
    assert name["score"] == pytest.approx(
        1 / (1 + math.exp(-sum(name["evidence"].values()))), abs=0.01
    )
    (found,) = pnames("explain", "后来丘洛走了", "-s", "丘洛", "-w", workspace, "--json").records
    assert (
        found["taken"]
        and dict(found["learned"])["丘洛"] > 0
        and found["evidence"] == name["evidence"]
    )
