"""Hard-wrapped text is read by paragraph, and a file of one record a line never is."""

import os
import random
import re
from pathlib import Path

import pytest
from documents import WRAPPERS, notices, read, texts, wrap
from hypothesis import given
from hypothesis import strategies as st

CASE = Path(__file__).with_name("cases") / "wrapped.txt"
SENTENCES = re.findall(r"\w[^。]+。", CASE.read_text("utf-8").replace("\n", ""))
NOTE = (
    "a.txt: wrapped at one width, so a record is a paragraph; --input-format text keeps the lines"
)


def story(seed, indent="　　"):
    rng = random.Random(seed)
    pool = [*SENTENCES, "他在1999年说：“走吧……”"]
    return [indent + "".join(rng.choices(pool, k=rng.randint(1, 8))) for _ in range(30)]


@given(st.integers(0, 99), st.integers(16, 60), st.sampled_from(list(WRAPPERS)))
def test_paragraphs_come_back_at_any_width(tmp_path_factory, seed, width, way):
    path, paragraphs = tmp_path_factory.mktemp("wrapped") / "a.txt", story(seed)
    lines = [wrap(paragraph, width, way) for paragraph in paragraphs]
    assert notices(path, "\r\n".join(map("\r\n".join, lines))) == (paragraphs, [NOTE])
    firsts = [1 + sum(map(len, lines[:at])) for at in range(len(lines))]
    assert [record.id for record in read(path)] == firsts


@pytest.mark.parametrize(
    ("within", "between"), [("\n", "\n\n"), ("\n\n", "\n\n\n"), ("\n  ", "\n\n  ")]
)
def test_blank_lines_and_margins(tmp_path, within, between):
    paragraphs = story(0, indent="")
    content = between.join(within.join(wrap(paragraph, 30)) for paragraph in paragraphs)
    assert [text.strip() for text in texts(tmp_path / "a.txt", between + content)] == paragraphs


def test_a_latin_name_keeps_its_space(tmp_path):
    lines = [line for paragraph in story(0) for line in wrap(paragraph, 30, "columns")]
    lines += ["　　" + "甲" * 24 + "（Bill", "Clinton）。"]
    assert texts(tmp_path / "a.txt", "\n".join(lines))[-1].endswith("（Bill Clinton）。")


def cut_short(seed):
    return [paragraph[:40] for paragraph in story(seed, indent="")]


@pytest.mark.parametrize(
    "lines",
    [
        *map(cut_short, range(5)),
        ["白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"] * 30,
        ["伊丽莎白、曼彻斯特、巴塞罗那、玛格丽特"] * 30,
        [sentence[:18].replace("，", " ") for sentence in SENTENCES * 5],
        story(0),
    ],
)
def test_one_record_a_line_is_not_joined(tmp_path, lines):
    assert notices(tmp_path / "a.txt", "\n".join(lines)) == (lines, [])


def test_the_format_can_be_chosen_either_way(tmp_path):
    assert len(texts(CASE, format="text")) == 7
    assert texts(tmp_path / "a.txt", "甲" * 19 + "克\n林顿\n乙", format="wrapped") == [
        "甲" * 19 + "克林顿",
        "乙",
    ]


@pytest.mark.parametrize("name", ["-", "/dev/stdin"] if os.name == "posix" else ["-"])
def test_a_pipe_keeps_its_lines(pnames, name):
    result = pnames("tag", name, stdin=CASE.read_bytes())
    assert (len(result.records), result.err) == (7, "")
