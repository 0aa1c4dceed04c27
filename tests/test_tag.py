"""`pnames tag`: records in, spans out, in each format."""

import csv
import gzip
import json
import os
import random

import pytest
from bootstrap_texts import PEOPLE, PLACES
from documents import BUILDERS, build
from lxml import html
from xopen import xopen

SENTENCE = "美国总统克林顿昨天抵达莫斯科。"
NAMES = [(4, 7, "克林顿", "PER"), (11, 14, "莫斯科", "LOC")]


def spans(record):
    return [(span["start"], span["end"], span["text"], span["type"]) for span in record["spans"]]


def jsonl(*objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def test_each_line_gets_a_line_blank_ones_too(pnames):
    result = pnames("tag", stdin=f"\ufeff{SENTENCE}\r\n\r\n今天天气很好")
    assert spans(result.records[0]) == NAMES
    assert list(result.records[0]) == ["id", "spans"]
    assert result.records[1:] == [{"id": 2, "spans": []}, {"id": 3, "spans": []}]
    assert "克林顿" in result.out
    assert result.err == ""


def test_odd_characters_shift_neither_lines_nor_offsets(pnames):
    odd = "😀𠮷\0\u2028\ud800\n"
    result = pnames("tag", "-", stdin=jsonl({"id": "a\u2028\x85", "text": odd + SENTENCE}))
    assert len(result.out.splitlines()) == 1
    assert result.records[0]["id"] == "a\u2028\x85"
    assert spans(result.records[0]) == [(s + 6, e + 6, name, kind) for s, e, name, kind in NAMES]


def test_the_compiled_writer_gives_the_bytes_of_the_general_one(pnames, tmp_path):
    """A list of blocked names takes `tag` off its fastest path."""
    pieces = [*PEOPLE, *PLACES, *'·．-?，说的在 \n\\"😀\u2028', "F", "⻢德⾥", "库里", "和"]
    rng = random.Random(0)
    keys = [None, 7, 2.5, 'a"\u2028', "中"]
    texts = ("".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(3000))
    records = jsonl(*({"id": rng.choice(keys), "text": text} for text in texts))
    for name in "甲 b.jsonl", "c.jsonl":
        (tmp_path / name).write_text(records)
    (block := tmp_path / "block.txt").write_text("abc")
    for paths in [tmp_path / "c.jsonl"], sorted(tmp_path.glob("*.jsonl")):
        command = ("tag", *paths, "--min-score", 0)
        assert pnames(*command).out == pnames(*command, "--block", block).out


def test_a_folder_of_every_format_with_one_bad_file(pnames, tmp_path):
    for suffix in BUILDERS:
        (tmp_path / f"a.{suffix}").write_bytes(build(suffix, [SENTENCE]))
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    (tmp_path / "b.jsonl").write_text("{cut short")
    result = pnames("tag", ".", "--with-text", "-j", 2, code=2, cwd=tmp_path)
    assert [record["file"] for record in result.records] == sorted(f"a.{s}" for s in BUILDERS)
    assert all(spans(record) == NAMES and record["text"] == SENTENCE for record in result.records)
    assert {"time": "00:00:01.000"} in [record.get("where") for record in result.records]
    assert "a.png: skipped" in result.err
    assert f"1 of {len(BUILDERS) + 2} files" in result.err


def test_dead_links_in_a_folder_hold_up_nothing(pnames, tmp_path):
    (tmp_path / "a.txt").symlink_to("gone")
    (tmp_path / "b.txt").symlink_to("b.txt")
    (tmp_path / "c.txt").write_text(SENTENCE, "utf-8")
    result = pnames("tag", tmp_path, code=2)
    assert [spans(record) for record in result.records] == [NAMES]
    assert "2 of 3 files" in result.err


def test_standard_input_is_utf8_unless_said_otherwise(pnames):
    assert "--encoding" in pnames("tag", stdin=SENTENCE.encode("gbk"), code=2).err
    packed = gzip.compress(f"正文\n{SENTENCE}".encode("gbk"))
    options = "--encoding", "GBK", "--input-format", "csv", "--field", "正文"
    assert spans(pnames("tag", *options, stdin=packed).records[0]) == NAMES


def test_records_before_a_broken_line_are_tagged(pnames):
    result = pnames("tag", stdin=jsonl({"text": SENTENCE}) + '{"text\n{"text": ""}', code=2)
    assert [spans(record) for record in result.records] == [NAMES]
    assert "<stdin>:2: not valid JSON" in result.err


@pytest.mark.parametrize(("stdin", "message"), [("", "is empty"), ("héllo\n", "no Chinese")])
def test_nothing_to_tag_is_said(pnames, stdin, message):
    assert message in pnames("tag", stdin=stdin).err


def test_bad_paths_are_named_before_any_output(pnames, tmp_path):
    result = pnames("tag", "-", "gone.txt", stdin=SENTENCE, code=2)
    assert "gone.txt: no such file" in result.err
    assert result.out == ""
    assert "pnames run" in pnames("tag", "-w", tmp_path, code=2).err
    assert "cannot write" in pnames("tag", "-o", tmp_path / "no/such.jsonl", code=2).err


def test_lists_win_over_the_model(pnames, tmp_path):
    (tmp_path / "allow").write_text("昨天\n", "utf-16")
    (tmp_path / "block").write_text("克林顿,PER\n", "utf-8")
    result = pnames("tag", "--allow", "allow", "--block", "block", stdin=SENTENCE, cwd=tmp_path)
    assert [span["text"] for span in result.records[0]["spans"]] == ["昨天", "莫斯科"]


def test_output_is_replaced_whole_or_not_at_all(pnames, tmp_path):
    source, output = tmp_path / "a.txt", tmp_path / "out.jsonl"
    source.write_text(SENTENCE, "utf-8")
    for _ in range(2):  # the second run does not read the first one's results
        assert pnames("tag", tmp_path, "-o", output).out == ""
    first = output.read_text("utf-8")
    assert spans(json.loads(first)) == NAMES
    pnames("tag", "-o", output, stdin='{"text": ""}\n{', code=2)
    assert "also the input" in pnames("tag", output, "-o", output, code=2).err
    assert output.read_text("utf-8") == first
    assert sorted(os.listdir(tmp_path)) == ["a.txt", "out.jsonl"]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_output_is_compressed_by_its_name(pnames, tmp_path, suffix):
    pnames("tag", "-o", path := tmp_path / f"out.jsonl.{suffix}", stdin=SENTENCE)
    with xopen(path, threads=0) as file:
        assert spans(json.load(file)) == NAMES


def test_tsv_has_a_row_for_each_name_and_no_formula(pnames):
    result = pnames("tag", "-f", "tsv", stdin=jsonl({"id": "=1\t2\n", "text": SENTENCE}))
    rows = list(csv.DictReader(result.out.splitlines(), delimiter="\t"))
    assert [(int(r["start"]), int(r["end"]), r["text"], r["type"]) for r in rows] == NAMES
    assert rows[0]["id"] == "'=1\\t2\\n"


def test_inline_keeps_a_record_on_one_line(pnames):
    result = pnames("tag", "-f", "inline", stdin=jsonl({"text": SENTENCE + "\n\x1b"}, {"text": ""}))
    assert result.out == "美国总统[克林顿/PER]昨天抵达[莫斯科/LOC]。\\n\\u001b\n\n"


def test_conll_has_two_columns_and_blank_lines_between_records(pnames):
    tags = ["O"] * 4 + ["B-PER", "I-PER", "I-PER"] + ["O"] * 4 + ["B-LOC", "I-LOC", "I-LOC", "O"]
    block = "".join(f"{char}\t{tag}\n" for char, tag in zip(SENTENCE, tags, strict=True))
    assert pnames("tag", "-f", "conll", stdin=f"{SENTENCE}\t \n\n好").out == block + "\n好\tO\n\n"


def test_doccano(pnames):
    assert pnames("tag", "-f", "doccano", stdin=SENTENCE).records == [
        {"text": SENTENCE, "label": [[4, 7, "PER"], [11, 14, "LOC"]], "record": 1, "where": ""}
    ]


def test_doccano_records_have_the_same_keys_whatever_their_file(pnames, tmp_path):
    for kind in ("txt", "srt", "csv", "epub"):
        (tmp_path / f"a.{kind}").write_bytes(build(kind, [SENTENCE]))
    records = pnames("tag", tmp_path, "-f", "doccano").records
    assert [list(record) for record in records] == [
        ["text", "label", "record", "file", "where"]
    ] * 4
    assert records[2]["where"].startswith("time 0")


@pytest.mark.parametrize("sign", "=+-@＝＋－＠")
def test_tsv_guards_every_sign_of_a_formula(pnames, sign):
    result = pnames("tag", "-f", "tsv", stdin=jsonl({"id": f" {sign}1", "text": SENTENCE}))
    assert result.out.split("\n")[1].startswith(f"' {sign}1\t")


def test_label_studio_is_one_array_however_many_shards(pnames):
    assert json.loads(pnames("tag", "-f", "label-studio").out) == []
    tasks = json.loads(pnames("tag", "-f", "label-studio", stdin=f"{SENTENCE}\n" * 7000).out)
    assert [task["data"] for task in tasks] == [
        {"text": SENTENCE, "record": number} for number in range(1, 7001)
    ]
    region = tasks[-1]["predictions"][0]["result"][0]
    assert region["value"] == {"start": 4, "end": 7, "text": "克林顿", "labels": ["PER"]}


def test_html_highlights_names_and_keeps_text_as_text(pnames):
    text = f'</p><script>alert("&")</script>{SENTENCE}'
    page = html.fromstring(pnames("tag", "-f", "html", stdin=text).out)
    assert [paragraph.text_content() for paragraph in page.iter("p")] == [text]
    assert [(mark.text, mark.get("class")) for mark in page.iter("mark")] == [n[2:] for n in NAMES]
