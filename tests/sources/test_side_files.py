"""Word lists and other small files."""

import gzip

import msgspec
import pytest
from documents import xlsx

from pnames.errors import InputError
from pnames.output.exports import FORMATS
from pnames.sources.lines import read_jsonl, read_lines, read_text
from pnames.sources.wordlists import read_word_list


class Row(msgspec.Struct):
    name: str


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "gbk"])
def test_side_files_are_decoded_like_any_input(tmp_path, codec):
    path = tmp_path / "a.gz"
    path.write_bytes(gzip.compress("克林顿访问\r\n\u3000\r\n莫斯科大学\r\n".encode(codec)))
    assert read_text(path) == "克林顿访问\n\u3000\n莫斯科大学\n"
    assert list(read_lines(path)) == [(1, "克林顿访问"), (3, "莫斯科大学")]


def test_a_word_list_takes_the_first_column(tmp_path):
    path = tmp_path / "a.csv"
    lines = ["# 名单", " 克林顿 # 总统", '"约翰·史密斯",PER', "库里\t9", ",,", "马里;地名", "库里"]
    path.write_text("\n".join(lines), "utf-8")
    assert read_word_list(path) == ["克林顿", "约翰·史密斯", "库里", "马里"]


def test_typed_jsonl_errors_give_file_and_line(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('\n{"name": "甲"}\n{"name": 5}\n', "utf-8")
    rows = read_jsonl(path, Row)
    assert next(rows) == (2, Row("甲"))
    with pytest.raises(InputError, match=r"a\.jsonl:3: Expected `str`.*name"):
        next(rows)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: No such file"):
        read_text(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("克林顿、 莫斯科 、\n库里", "克林顿|莫斯科|库里"),
        (
            "克林顿 3 nr\n维罗纳 Verona\n马尔科姆 X\n约翰·F nrt\n乔治 布什",
            "克林顿|维罗纳|马尔科姆 X|约翰·F|乔治 布什",
        ),
        ("名单\ntype;Name\nPER;克林顿\n# 注;库里\n;'-保罗", "克林顿|-保罗"),
        ("克林顿, PER\n马里, 地名", "克林顿|马里"),
        ("克林顿, 克林頓\n甲\\,乙, 丙", "克林顿|克林頓|甲,乙|丙"),
    ],
)
def test_lists_as_people_type_them(tmp_path, content, expected):
    (tmp_path / "a").write_text(content, "utf-8")
    assert read_word_list(tmp_path / "a") == expected.split("|")


def test_a_list_may_be_a_workbook(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(
        xlsx({"人": [["克林顿", "总统"]], "地": [[1, "name"], [2, "马里"]]})
    )
    assert read_word_list(tmp_path / "a.xlsx") == ["克林顿", "马里"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("谢沙".encode("gbk"), "a: no Chinese names; if it is GBK"),
        ("克林顿\n莫斯科\n罗密欧".encode() + b"\xff", "a:3: a damaged character"),
        (b'{"name": "a"}\n{"text": "b"}', 'a:2: no "name"'),
    ],
)
def test_a_list_is_never_read_as_other_words(tmp_path, content, message):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_word_list(tmp_path / "a")


TEXT = "克林顿访问了莫斯科。\n克林頓訪問了莫斯科。\n罗密欧（Romeo）住在维罗纳。\n"


@pytest.fixture(scope="module")
def workspace(pnames, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "a.txt").write_text(TEXT, "utf-8")
    pnames("run", "-w", folder / "w", "--corpus", folder / "a.txt")
    return folder / "w"


@pytest.mark.parametrize("format_", FORMATS)
def test_every_export_is_a_word_list(pnames, workspace, tmp_path, format_):
    pnames("export", "-w", workspace, "--format", format_, "-o", tmp_path / "list")
    met, read = (
        {"克林顿", "克林頓", "莫斯科", "罗密欧", "维罗纳"},
        set(read_word_list(tmp_path / "list")),
    )
    if format_ == "synonyms":  # which has the other regions' spellings too
        assert met < read and not any(map(str.isascii, read))
    else:
        assert read == met
