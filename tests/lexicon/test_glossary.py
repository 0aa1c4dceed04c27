"""The glossary: reading it, and obeying it."""

import re

import pytest
from documents import xlsx
from prose import entries_in, people, places

from pnames.errors import InputError
from pnames.lexicon.glossary import Entry

VERONA = places("维罗纳", "维罗纳", "维洛纳", "维罗纳")
ROWS = "name,variants,different,latin\n维罗纳,维洛纳|威罗纳,维也纳,Verona\n朱丽叶,茱丽叶,,\n"
ENTRIES = [
    Entry("维罗纳", ("维洛纳", "威罗纳"), ("维也纳",), "Verona"),
    Entry("朱丽叶", ("茱丽叶",)),
]


def test_the_approved_spelling_is_suggested_though_rarer(groups):
    assert groups(VERONA, glossary="维洛纳,,,Verona") == [["维洛纳", "维罗纳"]]
    assert groups.records[0]["latin"] == "Verona"


def test_a_text_that_never_has_the_approved_spelling_is_reported(groups):
    text = places("维洛纳", "维洛纳") + people("克林頓")
    assert groups(text, glossary="维罗纳\n克林顿\n莫斯科") == [
        ["克林顿", "克林頓"],
        ["维罗纳", "维洛纳"],
    ]
    assert [group["forms"][0]["count"] for group in groups.records] == [0, 0]


def test_a_declared_variant_is_found_however_it_sounds_and_only_whole(groups):
    text = "小红走进了房间。\n他们昨天抵达索马里。\n他们在仓库里等着。\n"
    assert groups(text, glossary="斯佳丽,小红\n马利,马里\n柯瑞,库里") == [["斯佳丽", "小红"]]


@pytest.mark.parametrize("rows", ["维罗纳,,维洛纳", "维洛纳,,維羅納", "维罗纳\n维洛纳"])
def test_names_declared_different_or_both_approved_stay_apart(groups, rows):
    assert groups(VERONA, glossary=rows) == []


def test_even_two_scripts_can_be_declared_different(groups):
    assert groups(people("克林顿", "克林顿", "克林頓"), glossary="克林顿,,克林頓") == []
    assert groups(people("柯林顿", "柯林顿", "克林頓"), glossary="柯林顿,克林顿,克林頓") == []


def test_approving_a_full_name_approves_its_parts(groups):
    text = people("史密司", "史密司", "史密斯")
    assert groups(text, glossary="约翰·史密斯") == [["史密斯", "史密司"]]


def test_a_declared_variant_of_a_full_name_is_reported_once(groups):
    text = people("约翰·史密斯", "强尼·史密夫")
    assert groups(text, glossary="约翰·史密斯,强尼·史密夫") == [["约翰·史密斯", "强尼·史密夫"]]


def test_a_glossary_in_the_books_folder_is_not_read_as_text(pnames, tmp_path):
    (tmp_path / "1.txt").write_text(places("维罗纳"), "utf-8")
    (tmp_path / "g.csv").write_text(ROWS, "utf-8")
    assert pnames("variants", ".", "--glossary", "g.csv", "--check", cwd=tmp_path).out == ""


@pytest.mark.parametrize(
    "data",
    [
        ROWS.replace("\n", "\r\n").encode("utf-8-sig"),  # as the report saves it
        ROWS.replace(",", "\t").encode("utf-16"),
        ROWS.replace(",", ";").replace("|", "、").encode("gbk"),
        ("译名表,,,\n\n" + ROWS.replace("name", " Name ").replace("\n", "\n,,,\n")).encode(),
        ROWS.replace("维洛纳|威罗纳", '"维洛纳, 威罗纳"').encode(),
        "note,latin,name,variants,different\n,Verona,维罗纳,维洛纳,维也纳\n# 人\n"
        "?,,朱丽叶,茱丽叶\n,,维罗纳,威罗纳".encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "g.csv").write_bytes(data)
    assert entries_in(tmp_path / "g.csv") == ENTRIES


def test_a_workbook_is_read_like_a_csv(tmp_path):
    rows = [["译名表"], *(line.split(",") for line in ROWS.splitlines())]
    (tmp_path / "g.xlsx").write_bytes(xlsx({"说明": [["无"]], "译名": rows}))
    assert entries_in(tmp_path / "g.xlsx") == ENTRIES


def test_the_reports_guard_against_formulas_is_taken_off(tmp_path):
    (tmp_path / "g.csv").write_text("name,latin\n'-保罗,'=Paul\n", "utf-8")
    assert entries_in(tmp_path / "g.csv") == [Entry("-保罗", latin="=Paul")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: no header"),
        ("维罗纳,维洛纳\n", ":1: no header"),
        ("name,variant\n维罗纳,维洛纳\n", ":1: unknown column 'variant'"),
        ("name,variants\n维罗纳,维洛纳,威罗纳\n", ":2: 3 cells"),
        ('name,variants\n"维罗纳,维洛纳\n', ":2: unexpected end"),
        ("name,variants\n,维洛纳\n", ":2: the name column"),
        ("name,variants\n维罗纳,Verona\n", ":2: 'Verona' is no Chinese name"),
        ("name\n" + "维" * 101, ":2: a spelling is over the limit"),
        (ROWS + "维洛纳\n", ":4: 维洛纳 is already a variant of 维罗纳, on line 2"),
        (ROWS + "朱丽叶,,茱丽叶\n", ":4: 茱丽叶 is both"),
    ],
)
def test_a_fault_gives_its_line(tmp_path, text, message):
    (tmp_path / "g.csv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=re.escape(f"g.csv{message}")):
        entries_in(tmp_path / "g.csv")


def test_cells_as_teams_write_them(pnames, tmp_path):
    rows = [
        "原文,定名,异译,类型",
        "Jasper,贾斯珀？,加斯珀 贾斯伯,人名",
        "Leeds,利兹,,地點",
        "原文,定名,异译,类型",
        "HP,不譯,,",
        "Leeds City,同上,,",
        "Oswin,待定（等作者回信）,,",
        "Ann Lee,安妮·李,安尼 李,角色",
        "The Times,《泰晤士报》,,機構",
    ]
    (tmp_path / "g.csv").write_text("\n".join(rows), "utf-8")
    terms = pnames("export", "--glossary", "g.csv", cwd=tmp_path).records
    assert [(term["name"], term["type"], term.get("forbidden", [])) for term in terms] == [
        ("贾斯珀", "PER", ["加斯珀", "贾斯伯"]),
        ("利兹", "LOC", []),
        ("安妮·李", "PER", ["安尼 李"]),
        ("泰晤士报", "ORG", []),
    ]
