"""CSV, TSV and Parquet."""

import io
import sys
import zipfile

import pyarrow
import pytest
from documents import build, notices, read, texts, xlsx, zipped
from pyarrow import parquet

from pnames.errors import InputError
from pnames.sources.records import Record


@pytest.mark.parametrize(
    "content",
    [
        'id,text\na,"甲,""乙"""\nb,丙\n',
        'ID; Text \r\na;"甲,""乙"""\r\n\r\n;\r\nb;丙',
        'sep=|\n"text"|id\n"甲,""乙"""|a\n丙|b\n',
        'Text\n导出的"表格,,\n\nid,text,\na,"甲,""乙""",\nb,丙,,\n',
        'id\ttext\na\t甲,"乙"\nb\t丙\n',
        'id, text\na, "甲,""乙"""\nb, 丙\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    found = [(record.id, record.text) for record in read(tmp_path / "a.csv", content)]
    assert found == [("a", '甲,"乙"'), ("b", "丙")]


def test_rows_are_numbered_as_in_a_spreadsheet(tmp_path):
    assert read(tmp_path / "a.csv", 'n,正文\n1,"甲\n乙"\n\n2,丙\n3\n', field="正文") == [
        Record(2, "甲\n乙", {"row": 2}),
        Record(4, "丙", {"row": 4}),
        Record(5, "", {"row": 5}),
    ]


def test_tsv_quotes_are_text_unless_they_all_fit(tmp_path):
    path = tmp_path / "a.tsv"
    assert texts(path, 'id\ttext\n1\t"好"他说\n2\t"甲\n3\t乙"\n') == ['"好"他说', '"甲', '乙"']
    assert texts(path, 'id\ttext\n1\t"""好""\n他说"\n') == ['"好"\n他说']


def test_a_table_without_a_header(tmp_path):
    assert texts(tmp_path / "a.csv", "甲\n乙\n") == ["甲", "乙"]
    assert texts(tmp_path / "a.tsv", "1\t甲\n2\t乙\n", field="2") == ["甲", "乙"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("标题;正文\n甲;乙\n", "--field.*'标题', '正文'"),
        ('id,text\n1,甲\n2,"乙\n3,丙\n', r"a\.csv:3: unexpected end"),
        ("id,text\n1,甲\n2,乙,丙\n", r"a\.csv:3: 3 cells under a header of 2"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.csv", content)


def test_parquet_columns_ids_and_nulls(tmp_path):
    path = tmp_path / "a.parquet"
    parquet.write_table(pyarrow.table({"ID": ["a", None], "body": ["甲", None], "n": [1, 2]}), path)
    assert read(path, field="body") == [Record("a", "甲", {"row": 1}), Record(2, "", {"row": 2})]
    with pytest.raises(InputError, match=r"--field.*'body'"):
        read(path)
    with pytest.raises(InputError, match='"n" is not text'):
        read(path, field="n")


def test_a_missing_extra_names_its_install_command(tmp_path, monkeypatch):
    content = build("parquet", ["甲"])
    monkeypatch.delitem(sys.modules, "pnames.sources.formats.parquet", raising=False)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r'a\.parquet: .*pip install "\.\[parquet\]"'):
        read(tmp_path / "a.parquet", content)


def test_every_sheet_has_its_own_header_and_rows_keep_their_numbers(tmp_path):
    sheets = {
        "一": [[], [None, "台词表"], [None, "ID", " Text"], [None, 7, "甲"], [], [None, None, 1.5]],
        "说明": [["作者", "日期"]],
        "空": [],
        "二": [[None, "乙"], [None, "丙"]],
    }
    path = tmp_path / "a.xlsx"
    assert read(path, xlsx(sheets)) == [
        Record("7", "甲", {"sheet": "一", "row": 4}),
        Record(6, "1.5", {"sheet": "一", "row": 6}),
        Record(1, "乙", {"sheet": "二", "row": 1}),
        Record(2, "丙", {"sheet": "二", "row": 2}),
    ]
    assert notices(path)[1] == ["a.xlsx: 说明: 1 sheet without a chosen column, unread"]
    assert texts(path, field="3") == ["", "Text", "甲", "1.5"]
    with pytest.raises(InputError, match=r"no \"正文\" field.*'ID'"):
        read(path, field="正文")


def test_a_far_cell_is_refused_and_does_not_fill_the_memory(tmp_path):
    with zipfile.ZipFile(io.BytesIO(xlsx({"表": [["text"], ["甲"]]}))) as book:
        members = {name: book.read(name).replace(b"A2", b"XFD1048576") for name in book.namelist()}
    with pytest.raises(InputError, match="limit"):
        read(tmp_path / "a.xlsx", zipped(members))


@pytest.mark.parametrize("content", ["id\ttext\n1\t甲\n", "<html><table><tr><td>甲"])
def test_an_xls_file_may_be_text(tmp_path, content):
    assert texts(tmp_path / "a.xls", content) == ["甲"]
