"""Subtitles in two languages."""

import pytest
from documents import ASS_HEAD, read


def ass(*events):
    line = "Dialogue: 0,0:00:{:05.2f},0:00:{:05.2f},{},,0,0,0,,{}\n"
    return ASS_HEAD + "".join(line.format(*event) for event in events)


def srt(*cues):
    cue = "{}\n00:00:{:02},000 --> 00:00:{:02},900\n{}\n\n"
    return "".join(cue.format(n, at, at, text) for n, (at, text) in enumerate(cues, 1))


def pairs(path, content):
    return [(record.original, record.text) for record in read(path, content)]


ENGLISH = [("Come on, Rick.", "撑着点，瑞克"), ("Morty!", "Morty!"), ("Run.", "快跑"), ("No", "不")]
JAPANESE = [
    ("森の奥地でしか採れない", "只有森林深处才采得到"),
    ("奥地", "深处"),
    ("ルフィ", "路飞"),
    ("了解", "了解"),
    ("雪は本格的に降り始めた", "雪の季节真正开始了"),
]


@pytest.mark.parametrize("lines", [ENGLISH, JAPANESE])
@pytest.mark.parametrize("order", [1, -1])
def test_both_languages_in_one_cue(tmp_path, lines, order):
    cues = list(enumerate("\n".join(pair[::order]) for pair in lines))
    assert pairs(tmp_path / "a.srt", srt(*cues)) == lines
    events = ((at, at + 1, "Default", text.replace("\n", r"\N{\rsmall}")) for at, text in cues)
    assert pairs(tmp_path / "a.ass", ass(*events)) == lines


@pytest.mark.parametrize("lines", [ENGLISH, JAPANESE])
def test_a_style_for_each_language(tmp_path, lines):
    """The tracks were timed apart, and one follows the other."""
    lines = [*lines, *lines[:1] * 3]
    events = [(at + 0.1, at + 1.2, "甲", pair[0]) for at, pair in enumerate(lines)]
    events += [(at, at + 1, "乙", pair[1]) for at, pair in enumerate(lines)]
    assert pairs(tmp_path / "a.ass", ass(*events)) == [(None, "")] * len(lines) + lines


@pytest.mark.parametrize("lines", [ENGLISH, JAPANESE])
def test_two_cues_at_each_time(tmp_path, lines):
    content = srt(*((at, text) for at, pair in enumerate(lines) for text in pair))
    assert pairs(tmp_path / "a.srt", content) == [p for pair in lines for p in [(None, ""), pair]]


def test_a_japanese_file_has_no_text(tmp_path):
    content = srt(*enumerate(original for original, _ in JAPANESE))
    assert pairs(tmp_path / "a.srt", content) == [(original, "") for original, _ in JAPANESE]


def test_a_chinese_note_among_pairs_stays_whole(tmp_path):
    note = "注：ルフィ是这部作品的主人公路飞\n他来自东海"
    cues = [*("\n".join(pair[::-1]) for pair in JAPANESE), note]
    assert pairs(tmp_path / "a.srt", srt(*enumerate(cues)))[-1] == (None, note)


def test_a_song_in_japanese_costs_a_chinese_file_nothing(tmp_path):
    cues = ["森の奥で", *["山本来了", "OK\n山本", "走吧", "伊丽\n莎白"] * 3]
    found = pairs(tmp_path / "a.srt", srt(*enumerate(cues)))
    assert found == [("森の奥で", ""), *((None, text) for text in cues[1:])]


def test_a_japanese_track_holds_no_names(tmp_path, pnames):
    events = [(1, 2, "JP", "森の奥地でしか採れない"), (1, 2, "CH", "只有森林深处才采得到")]
    events += [(3, 4, "JP", "雪は本格的に降り始めた"), (5, 6, "JP", "克林頓")]
    (tmp_path / "t.ass").write_text(ass(*events), "utf-8")
    assert [record["spans"] for record in pnames("tag", tmp_path / "t.ass").records] == [[]] * 4
