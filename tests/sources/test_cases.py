"""Small files that were once misread or refused, through the commands."""

import shutil
from pathlib import Path

import pytest
from documents import notices

CASES = Path(__file__).with_name("cases")
STORY = "伊丽莎白 曼彻斯特 弗雷德里克 安东尼奥 巴塞罗那 伊丽莎白 利物浦 玛格丽特 弗雷德里克"
NAMES = {
    **dict.fromkeys(["wrapped.txt", "badbyte.txt", "utf8-badbyte.txt", "bad-byte.srt"], STORY),
    **dict.fromkeys(["flat.json", "list.json", "sheet.xlsx"], STORY),
    **dict.fromkeys(["nav-unclosed-div.html", "script-in-prose.md"], "罗密欧 维罗纳"),
    **dict.fromkeys(["zh-zip.epub", "cdata.epub", "img.epub"], "克林顿 莫斯科"),
    **dict.fromkeys(["track.docx", "short-format.ass"], "克林顿 莫斯科"),
    **dict.fromkeys(["lines.xls", "lines.ods"], "克林顿 莫斯科 罗密欧 维罗纳"),
    "embed-hidden.html": "克林顿 罗密欧 维罗纳",
    "b5.txt": "克林頓 莫斯科",
}


def names(records):
    return [span["text"] for record in records for span in record["spans"]]


@pytest.fixture(scope="module")
def tagged(pnames):
    return pnames("tag", *NAMES, cwd=CASES)


@pytest.mark.parametrize("file", NAMES)
def test_the_names_are_those_that_a_reader_sees(tagged, file):
    found = names(record for record in tagged.records if record["file"] == file)
    assert [name for name in found if name != "葉利欽"] == NAMES[file].split()


def test_only_damage_and_joined_lines_are_mentioned(tagged):
    mentioned = [line.split(":")[1].strip() for line in tagged.err.splitlines()]
    assert mentioned == ["wrapped.txt", "badbyte.txt", "utf8-badbyte.txt", "bad-byte.srt"]


@pytest.mark.parametrize(
    ("file", "groups"), [("wrapped-variants.txt", []), ("dialogue.json", [["艾德温", "爱德温"]])]
)
def test_variants(pnames, file, groups):
    found = pnames("variants", CASES / file, "--format", "jsonl").records
    assert [[form["text"] for form in group["forms"]] for group in found] == groups


def test_a_cue_keeps_its_line_break():
    assert notices(CASES / "break.srt")[0][0].startswith("那年秋天，伊丽\n莎白带着")


def test_a_cut_character_costs_no_line():
    texts, [warning] = notices(CASES / "gbk-one-cut-char.txt")
    assert len(texts) == 41
    assert "1 damaged character" in warning


@pytest.mark.parametrize(
    ("file", "count"), [("gbk-cut-char.warc", 2), ("content-encodings.warc", 7)]
)
def test_every_page_of_a_crawl_is_read(pnames, file, count):
    records = pnames("tag", CASES / file).records
    assert len({record["where"]["url"] for record in records if record["spans"]}) == count


def test_a_list_too_short_to_detect_is_refused(pnames):
    result = pnames("tag", "--block", CASES / "block-gbk.txt", stdin="海森堡", code=2)
    assert "block-gbk.txt: not UTF-8, and too short to tell GBK from Big5" in result.err


def test_a_list_with_columns_and_commas_blocks_its_names(pnames):
    text = "克林顿访问了莫斯科，罗密欧住在维罗纳。"
    result = pnames("tag", "--block", CASES / "block-spaces.txt", stdin=text)
    assert names(result.records) == ["维罗纳"]


def test_a_workspace_reads_and_remembers_several_fields(pnames, tmp_path):
    shutil.copy(CASES / "two.csv", tmp_path)
    fields = "--field", "title", "--field", "content"
    pnames("run", "-w", "w", "--corpus", "two.csv", *fields, cwd=tmp_path)
    pnames("run", "-w", "w", cwd=tmp_path)
    found = {row["name"] for row in pnames("export", "-w", tmp_path / "w").records}
    assert {"克林顿", "罗密欧"} <= found
