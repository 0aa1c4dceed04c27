"""JSON as localisation uses it, and several fields."""

import json

import msgspec
import pyarrow
import pytest
from documents import notices, read, xlsx
from pyarrow import parquet

from pnames.errors import InputError
from pnames.sources.read import ReadOptions
from pnames.sources.records import Record


def placed(path, value, indent=None, **options):
    content = json.dumps(value, indent=indent, ensure_ascii=False)
    return {record.id: record.text for record in read(path, content, **options)}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (
            {"a": "甲", "q": {"b": "乙", "n": 1, "c": ["丙"]}},
            {"a": "甲", "q.b": "乙", "q.c[0]": "丙"},
        ),
        (["甲", ["乙"], None], {"[0]": "甲", "[1][0]": "乙"}),
        ([{"name": "甲", "message": "乙"}], {"[0].name": "甲", "[0].message": "乙"}),
        ([{"text": "甲", "note": "乙"}, {"choice": "丙"}], {1: "甲", "[1].choice": "丙"}),
        ([{"text": ["甲", "乙"]}], {"[0].text[0]": "甲", "[0].text[1]": "乙"}),
        ({"text": "甲", "title": "乙"}, {"text": "甲", "title": "乙"}),
        ({"id": "x", "text": "甲", "title": "乙"}, {"x": "甲"}),
        ({}, {}),
    ],
)
def test_strings_are_placed_by_their_path(tmp_path, value, expected, indent):
    assert placed(tmp_path / "a.json", value, indent) == expected


def test_a_field_chooses_among_the_paths(tmp_path):
    path = tmp_path / "a.json"
    value = {"a": {"zh": "甲", "en": "A", "zhx": "乙"}, "ZH": {"b": ["丙"]}}
    assert placed(path, value, field="zh") == {"a.zh": "甲", "ZH.b[0]": "丙"}
    with pytest.raises(InputError, match=r"no \"ja\" field.*'a', 'ZH'"):
        placed(path, value, field="ja")


def test_indented_json_is_known_without_its_suffix(tmp_path):
    assert read(tmp_path / "a", '{\n  "a": "甲"\n}') == [Record("a", "甲")]


def test_a_json_file_of_long_lines_is_still_jsonl(tmp_path):
    line = json.dumps({"text": "甲" * 100_000}) + "\n"
    assert [record.id for record in read(tmp_path / "a.json", line * 2)] == [1, 2]


def test_a_long_key_cannot_fill_the_memory(tmp_path):
    with pytest.raises(InputError, match="paths is over the limit"):
        placed(tmp_path / "a.json", {"k" * 1_000_000: [""] * 1_000_000}, field="zh")


ROWS = [{"id": "x", "title": "甲", "body": "乙"}, {"id": "y", "title": "丙", "body": "丁"}]
TABLE = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]
WRITERS = {
    "jsonl": lambda path: path.write_text("\n".join(map(json.dumps, ROWS))),
    "json": lambda path: path.write_text(json.dumps(ROWS)),
    "csv": lambda path: path.write_text("\n".join(map(",".join, TABLE)), "utf-8"),
    "xlsx": lambda path: path.write_bytes(xlsx({"表": TABLE})),
    "parquet": lambda path: parquet.write_table(pyarrow.Table.from_pylist(ROWS), path),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_field_is_read_and_an_absent_one_is_mentioned(tmp_path, suffix):
    WRITERS[suffix](path := tmp_path / f"a.{suffix}")
    assert [(r.id, r.where["field"], r.text) for r in read(path, field=("title", "body"))] == [
        (row["id"], field, row[field]) for row in ROWS for field in ("title", "body")
    ]
    found, [note] = notices(path, field=("titel", "body"))
    assert found == ["乙", "丁"]
    assert 'no "titel" field' in note


def test_options_have_one_stored_form():
    assert ReadOptions(field=("a", "a")) == ReadOptions(field="a")
    assert ReadOptions(field=()) == ReadOptions()
    assert msgspec.to_builtins(ReadOptions(field=("a",)))["field"] == "a"
    assert ReadOptions(field=["a", "b"]).fields == ("a", "b")
