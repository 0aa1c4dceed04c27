"""Plain text and JSONL: encodings, compression, odd characters, folders."""

import codecs
import gzip
import json
import os
import zlib

import pytest
from documents import read, texts
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from pnames.errors import InputError
from pnames.sources.decoding import line_blocks
from pnames.sources.formats import plain
from pnames.sources.read import list_files, read_records
from pnames.sources.records import Record

LINES = ["約翰‧藍儂在利物浦出生，後來搬到紐約～", "", "柯林頓昨天訪問了莫斯科，門票要5€。"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030", "cp950"]
)
def test_encodings_and_line_ends_need_no_flag(tmp_path, codec, end):
    assert texts(tmp_path / "a.txt", (end.join(LINES) + end).encode(codec)) == LINES


def test_a_label_means_its_widest_codec(tmp_path):
    assert texts(tmp_path / "a", "朱镕基·".encode("gbk") + b"\x80", encoding="gb2312") == [
        "朱镕基·€"
    ]
    hong_kong = "約翰‧".encode("cp950") + "嘅".encode("big5hkscs")
    assert texts(tmp_path / "a", hong_kong, encoding="big5") == ["約翰‧嘅"]


@pytest.mark.parametrize("label", ["klingon", "base64"])
def test_unknown_encoding_is_refused(tmp_path, label):
    with pytest.raises(InputError, match="unknown encoding"):
        texts(tmp_path / "a.txt", "克林顿", encoding=label)


def test_encoding_is_decided_after_a_long_ascii_head(tmp_path):
    lines = ["licence text"] * 50_000 + ["克林顿昨天访问了莫斯科。"] * 20_000
    assert texts(tmp_path / "a.txt", "\n".join(lines).encode("gbk")) == lines


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compression_goes_by_content_and_damage_is_named(tmp_path, suffix):
    path = tmp_path / f"a.txt.{suffix}"
    with xopen(path, "wt", threads=0) as file:
        file.write("\n".join(LINES) + "\n")
    packed = path.read_bytes()
    assert texts(path) == LINES
    assert texts(tmp_path / "joined", packed * 2) == LINES * 2
    with pytest.raises(InputError, match=f"{suffix}: damaged or cut short"):
        texts(path, packed[:-6])


@pytest.mark.parametrize("lines", [2000, 30_000])
def test_a_cut_gz_gives_its_lines_up_to_the_last_piece(tmp_path, lines):
    packed = gzip.compress("".join(f"第{n}行，克林顿来了\n" for n in range(lines)).encode())
    (path := tmp_path / "a.txt.gz").write_bytes(cut := packed[: len(packed) * 2 // 3])
    whole = zlib.decompressobj(31).decompress(cut)
    faults = []
    found = "".join(f"{r.text}\n" for _, r in read_records([path], on_error=faults.append)).encode()
    assert whole.startswith(found) and len(whole) - len(found) < 4200
    assert "cut short" in str(faults[0])


def test_a_record_with_nothing_to_read_does_not_end_its_file(pnames):
    result = pnames("tag", stdin='{"text": "甲"}\n{"image": "a.png"}\n{"text": "克林顿来了"}\n')
    assert [len(record["spans"]) for record in result.records] == [0, 0, 1]
    assert ":2: 1 record with no text" in result.err


def test_a_gz_that_was_already_unpacked_is_read(tmp_path):
    assert texts(tmp_path / "a.txt.gz", "克林顿") == ["克林顿"]


def test_only_line_feeds_end_lines(tmp_path):
    odd = "甲\u2028乙\x85丙\x0b丁\x0c戊\x00己\x1c庚\r辛\ufeff😀𠮷"
    assert read(tmp_path / "a.txt", f"{odd}\n\n末") == [
        Record(1, odd),
        Record(2, ""),
        Record(3, "末"),
    ]


@given(st.lists(st.text("克林a😀\u2028\0 ", max_size=5)), st.integers(1, 9))
def test_chunk_size_changes_no_record(lines, size):
    data = "".join(line + "\r\n" for line in lines).encode()
    blocks = line_blocks((data[at : at + size] for at in range(0, len(data), size)), "a")
    records = [r for line, block in blocks for r in plain.parse(block, "a", line).records()]
    assert records == [Record(number, line) for number, line in enumerate(lines, 1)]


def test_jsonl_ids_are_kept_or_are_line_numbers(tmp_path):
    content = (
        '{"id":"a","text":"甲"}\n\n{"text":"乙"}\n{"id":0,"text":""}\n{"id":{"k":1},"text":"丙"}'
    )
    assert [record.id for record in read(tmp_path / "a.jsonl", content)] == ["a", 3, 0, '{"k":1}']


def test_jsonl_as_scripts_write_it(tmp_path):
    rows = [{"text": "\ud83d克林顿😀", "x": float("nan")}, {"Text": "乙"}, {"text": None}]
    content = "\n\ufeff".join(map(json.dumps, rows))
    assert texts(tmp_path / "a.jsonl", content) == ["\ufffd克林顿😀", "乙", ""]


def test_another_field_can_be_chosen(tmp_path):
    content = '{"id": "甲", "body": "乙", "data": {"text": "丙"}}'
    for field, text in {"id": "甲", "body": "乙", "data.text": "丙"}.items():
        assert texts(tmp_path / "a.jsonl", content, field=field) == [text]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "乙', "not valid JSON"),
        ('{"body": "乙"}', "no \"text\" field.*--field.*'body'"),
        ('{"text": 5}', '"text" is not a string'),
        ('{"text": "乙"}{"text": "丁"}\n\n', "not valid JSON"),
        ('["乙"]', "expected an object"),
    ],
)
def test_a_broken_line_is_placed(tmp_path, line, message):
    with pytest.raises(InputError, match=rf"a\.jsonl:3: {message}"):
        texts(tmp_path / "a.jsonl", f'{{"text": "甲"}}\n\n{line}\n{{"text": "丙"}}\n')


@pytest.mark.parametrize("content", ['[{"text": "甲"}]', '{\n "text": "甲"\n}', '{"text": "甲"}\n'])
def test_json_files_hold_a_list_an_object_or_lines(tmp_path, content):
    assert read(tmp_path / "a.json", content) == [Record(1, "甲")]


def test_the_name_outranks_the_content_and_the_option_outranks_both(tmp_path):
    line = '{"text": "甲"}'
    assert texts(tmp_path / "a.dat", codecs.BOM_UTF8 + line.encode()) == ["甲"]
    assert texts(tmp_path / "A.TXT", line) == [line]
    assert texts(tmp_path / "A.TXT", format="jsonl") == ["甲"]


def test_folders_are_sorted_without_hidden_files_or_loops(tmp_path):
    for name in ["b.txt", "a/z.txt", "a.txt", ".git/x", ".DS_Store", "~$lock.docx"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    if os.name == "posix":
        (tmp_path / "a/loop").symlink_to(tmp_path)
        os.mkfifo(tmp_path / "pipe")
    assert list_files([tmp_path]) == [tmp_path / name for name in ["a/z.txt", "a.txt", "b.txt"]]


def test_bad_files_are_raised_after_the_good_ones_are_read(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"abc")[:-5])
    (tmp_path / "b.txt").write_text("乙", "utf-8")
    records = read_records([tmp_path])
    assert next(records) == (str(tmp_path / "b.txt"), Record(1, "乙"))
    with pytest.raises(InputError, match=r"a\.gz: damaged"):
        next(records)
