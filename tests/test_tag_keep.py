"""`pnames tag --keep`: fields of the input, carried to the output."""

import csv
import io
import json
from datetime import date
from decimal import Decimal

import openpyxl
import pyarrow
import pytest
from documents import build
from pyarrow import parquet
from warcio.warcwriter import WARCWriter

ROWS = [
    {"text": "他到了莫斯科", "url": "http://a.example/1", "date": "2024-05-01"},
    {"text": "今天天气很好", "url": "http://a.example/二", "date": "2024-05-02"},
]
TABLE = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]


def write_jsonl(path, rows=ROWS):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def write_table(path):
    mark = "\t" if path.suffix == ".tsv" else ","
    lines = ["五月的新闻", "", *(mark.join(row) for row in [["Text", "URL", "Date"], *TABLE[1:]])]
    path.write_bytes("\r\n".join(lines).encode("gbk"))


def write_workbook(path):
    book = openpyxl.Workbook()
    for row in TABLE:
        book.active.append(row)
    book.save(path)


def write_warc(path):
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for row in ROWS:
            page, headers = io.BytesIO(row["text"].encode()), {"WARC-Date": row["date"]}
            writer.write_record(
                writer.create_warc_record(
                    row["url"],
                    "conversion",
                    page,
                    warc_content_type="text/plain",
                    warc_headers_dict=headers,
                )
            )


WRITERS = {
    "jsonl": write_jsonl,
    "json": lambda path: path.write_text(json.dumps(ROWS)),
    "csv": write_table,
    "tsv": write_table,
    "xlsx": write_workbook,
    "parquet": lambda path: parquet.write_table(pyarrow.Table.from_pylist(ROWS), path),
    "wet": write_warc,
}


@pytest.mark.parametrize("options", [[], ["--jobs", 2], ["--adapt"]], ids=str)
def test_every_format_with_fields_carries_them(pnames, tmp_path, options):
    for suffix, write in WRITERS.items():
        write(tmp_path / f"news.{suffix}")
    result = pnames("tag", tmp_path, "--keep", "url, id", "--keep", "date", "--with-text", *options)
    assert [{key: r[key] for key in ROWS[0]} for r in result.records] == ROWS * len(WRITERS)
    assert [len(record["spans"]) for record in result.records] == [1, 0] * len(WRITERS)


def test_values_stay_as_they_are_and_missing_ones_are_counted(pnames, tmp_path):
    values = [10**30, -1.5, True, None, ["a", {"b": []}], "\u2028"]
    rows = [{"text": "莫斯科", "meta": {"n": value}} for value in values]
    write_jsonl(tmp_path / "a.jsonl", [*rows, {"id": "x", "text": None}, {"text": ""}])
    result = pnames("tag", "a.jsonl", "--keep", "meta.n", cwd=tmp_path)
    assert [record["meta.n"] for record in result.records] == [*values, None, None]
    assert len(result.out.splitlines()) == 8
    assert 'a.jsonl: id x: 2 records with no "meta.n" field to keep' in result.err


def test_nested_text_takes_the_nearest_field(pnames, tmp_path):
    posts = [{"text": "莫斯科", "url": "b"}, {"n": 1, "text": "伦敦"}]
    (tmp_path / "a.json").write_text(json.dumps({"posts": posts, "url": "a"}))
    records = pnames("tag", tmp_path / "a.json", "--field", "text", "--keep", "url").records
    assert [(r["id"], r["url"]) for r in records] == [
        ("posts[0].text", "b"),
        ("posts[1].text", "a"),
    ]


def test_parquet_types_become_json(pnames, tmp_path):
    seen = pyarrow.array([1_714_521_600_000_000_001], pyarrow.timestamp("ns", "Asia/Taipei"))
    columns = {"seen": seen, "day": [date(2024, 5, 1)], "price": [Decimal("1.50")], "tags": [["a"]]}
    parquet.write_table(pyarrow.table({"text": ["莫斯科"], **columns}), tmp_path / "a.parquet")
    [record] = pnames("tag", tmp_path / "a.parquet", "--keep", ",".join(columns)).records
    assert [record[key] for key in columns] == ["2024-05-01T00:00:00Z", "2024-05-01", "1.50", ["a"]]


def test_a_format_without_fields_offers_its_places(pnames, tmp_path):
    (tmp_path / "a.srt").write_bytes(build("srt", ["他到了莫斯科"]))
    assert pnames("tag", tmp_path / "a.srt", "--keep", "time").records[0]["time"] == "00:00:01.000"


def test_each_output_keeps_its_own_keys(pnames):
    row = {"text": "他到了莫斯科", "type": "=1+1\t", "label": -2, "spans": None, "file": ["a"]}

    def tag(format_):
        return pnames("tag", "--keep", ",".join(row), "-f", format_, stdin=json.dumps(row))

    [line] = tag("jsonl").records
    assert (line["text"], line["record_spans"], len(line["spans"])) == (row["text"], None, 1)
    [cells] = csv.DictReader(io.StringIO(tag("tsv").out), delimiter="\t")
    assert (cells["text"], cells["type"], cells["record_type"]) == ("莫斯科", "LOC", "'=1+1\\t")
    assert (cells["label"], cells["spans"], cells["record_file"]) == ("-2", "", '["a"]')
    [line] = tag("doccano").records
    assert (line["label"], line["record_label"]) == ([[3, 6, "LOC"]], -2)
    assert json.loads(tag("label-studio").out)[0]["data"]["type"] == row["type"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_a_missing_column_is_refused_before_any_row(pnames, tmp_path, suffix):
    WRITERS[suffix](path := tmp_path / f"a.{suffix}")
    result = pnames("tag", path, "--keep", "url,day", code=2)
    assert 'no "day" field; choose one with --keep (found' in result.err
    assert result.out == ""


def test_where_nothing_can_be_kept_is_said(pnames):
    assert "no fields to --keep" in pnames("tag", "--keep", "url", stdin="莫斯科", code=2).err
    assert "jsonl, tsv" in pnames("tag", "--keep", "url", "-f", "conll", code=2).err
    assert "needs the names" in pnames("tag", "--keep", ",", code=2).err


@pytest.mark.parametrize("name", ["spans.tsv", "spans.jsonl"])
def test_the_result_is_known_as_ours_wherever_it_is_copied(pnames, tmp_path, name):
    write_jsonl(tmp_path / "news.jsonl")
    first = pnames("tag", tmp_path, "--keep", "url,text", "-f", name[6:]).out
    (tmp_path / name).write_text(first, "utf-8")
    assert pnames("tag", tmp_path, "--keep", "url,text", "-f", name[6:]).out == first
