"""The cast list, which is a glossary, and the baseline."""

import csv

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from prose import entries_in, people, places

from pnames.lexicon.glossary import Entry

TEXT = (
    "罗密欧·蒙太古（Romeo Montague）来了。\n"
    + places("维罗纳", "维罗纳", "维洛纳", "维罗纳")
    + people("罗密欧", "黑泽千岁")
)
OWN = [
    ["译名表"],
    ["备注", "译名", "类型", "异译"],
    ["=1+1", "黑泽千岁", "人物", "无"],
    ["# 地名", "待核对", "见", "第", "二", "章"],
    [],
    ["编辑已确认", "维罗纳", "", "威罗纳"],
]


@pytest.fixture
def run(pnames, tmp_path):
    (tmp_path / "b.txt").write_text(TEXT, "utf-8")
    return lambda line, **more: pnames("variants", "b.txt", *line.split(), cwd=tmp_path, **more)


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_the_cast_list_has_each_name_once(run, tmp_path):
    run("--all -o cast.csv")
    assert rows_of(tmp_path / "cast.csv") == [
        ["name", "variants", "different", "latin", "type", "count", "first"],
        ["维罗纳", "维洛纳", "", "", "LOC", "4", "b.txt:2:7"],
        ["罗密欧", "", "", "Romeo", "PER", "2", "b.txt:1:1"],
        ["罗密欧·蒙太古", "", "", "Romeo Montague", "PER", "1", "b.txt:1:1"],
    ]


@pytest.mark.parametrize("name", ["cast.csv", "cast.tsv", "cast.md", "cast.xlsx"])
def test_it_is_a_glossary_that_a_second_run_leaves_as_it_is(run, tmp_path, name):
    run(f"--all -o {name}")
    first = entries_in(tmp_path / name)
    assert first[0] == Entry("维罗纳", ("维洛纳",))
    run(f"--all --glossary {name} -o {name}")
    assert entries_in(tmp_path / name) == first
    (tmp_path / "b.txt").write_text(TEXT.replace("维洛纳", "维罗纳"), "utf-8")
    run(f"--glossary {name} --check")


def test_the_users_columns_comments_and_order_survive(run, tmp_path):
    with (tmp_path / "g.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(OWN)
    run("--all --glossary g.csv -o g.csv")
    rows, once = rows_of(tmp_path / "g.csv"), (tmp_path / "g.csv").read_bytes()
    assert rows[:7] == [
        OWN[0],
        [*OWN[1], "不同", "原文", "次数", "首次出现"],
        [*OWN[2], "", "", "1", "b.txt:7:1"],
        OWN[3],
        [],
        ["编辑已确认", "维罗纳", "LOC", "威罗纳|维洛纳", "", "", "4", "b.txt:2:7"],
        ["", "罗密欧", "PER", "", "", "Romeo", "2", "b.txt:1:1"],
    ]
    run("--all --glossary g.csv -o g.csv")
    assert (tmp_path / "g.csv").read_bytes() == once


def test_a_workbook_keeps_its_sheets_styles_formulas_and_notes(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["请先阅读说明"])
    sheet = book.create_sheet("人名")
    for row in OWN[:3]:
        sheet.append(row)
    sheet["B3"].font, sheet["B3"].comment = Font(bold=True), Comment("日本人", "编辑")
    book.create_sheet("地名").append(["原文", "譯文"])
    book["地名"].append(["Verona", "维罗纳"])
    book.save(tmp_path / "g.xlsx")
    run("--all --glossary g.xlsx -o g.xlsx")
    book = openpyxl.load_workbook(tmp_path / "g.xlsx")
    sheet = book["人名"]
    assert book.sheetnames == ["Sheet", "人名", "地名"]
    assert (sheet["A3"].value, sheet["B3"].font.b, sheet["B3"].comment.text) == (
        "=1+1",
        True,
        "日本人",
    )
    assert (sheet["G3"].value, sheet["B4"].value, book["地名"]["C2"].value) == (
        1,
        "罗密欧",
        "维洛纳",
    )
    run("--all --glossary g.xlsx -o flat.csv")
    assert entries_in(tmp_path / "flat.csv") == entries_in(tmp_path / "g.xlsx")


def test_markdown_keeps_its_prose(run, tmp_path):
    table = "| 原文 | 译文 | 备注 |\n|:--|--|--|\n| Verona | **维罗纳** | a \\| b |\n"
    text = f"# 译名\n\n{table}\n请勿改动。\n"
    (tmp_path / "g.md").write_text(text, "utf-8")
    run("--all --glossary g.md -o g.md")
    lines = (tmp_path / "g.md").read_text("utf-8").splitlines()
    assert lines[:2] == ["# 译名", ""] and lines[-2:] == ["", "请勿改动。"]
    assert lines[4] == "| Verona | **维罗纳** | a \\| b | 维洛纳 |  | LOC | 4 | b.txt:2:7 |"


def test_an_edited_cast_list_is_not_replaced(run, tmp_path):
    run("--all -o cast.csv")
    run("--all -o cast.csv")
    with (tmp_path / "cast.csv").open("a", encoding="utf-8") as file:
        file.write("黑泽千岁\n")
    assert "--glossary" in run("--all -o cast.csv", code=2).err
    assert entries_in(tmp_path / "cast.csv")[-1] == Entry("黑泽千岁")


def test_a_files_name_stays_text_in_a_spreadsheet(pnames, tmp_path):
    (tmp_path / "=b.txt").write_text(TEXT, "utf-8")
    assert ",'=b.txt:2:7" in pnames("variants", "=b.txt", "-f", "csv", cwd=tmp_path).out
    pnames("variants", "=b.txt", "-o", "c.xlsx", cwd=tmp_path)
    assert openpyxl.load_workbook(tmp_path / "c.xlsx").active["G2"].data_type == "s"


def test_a_baseline_lets_only_new_findings_fail(run, tmp_path):
    assert "base.jsonl" in run("--check --baseline base.jsonl", code=2).err
    run("--check --baseline base.jsonl --update-baseline")
    (tmp_path / "b.txt").write_text("前言\n" + TEXT + places("维洛纳"), "utf-8")
    done = run("--check --baseline base.jsonl")
    assert done.out == "" and "the baseline accepts 1" in done.err
    (tmp_path / "b.txt").write_text(TEXT + places("維羅納"), "utf-8")
    out = run("--check --baseline base.jsonl", code=1).out
    assert "維羅納 → 维罗纳" in out and "维洛纳" not in out


def test_updating_a_baseline_replaces_no_other_file(run, tmp_path):
    run("--baseline b.txt --update-baseline", code=2)
    assert (tmp_path / "b.txt").read_text("utf-8") == TEXT
