"""Damaged text is read and reported once; what is not text is refused, or skipped in a folder."""

import gzip
import random
import subprocess
import sys

import pytest
from documents import build, epub, notices, read, texts, warc_response
from hypothesis import given
from hypothesis import strategies as st

from pnames.errors import InputError, NotText
from pnames.sources.charsets import detect
from pnames.sources.read import read_records

LINE = "柯林頓昨天訪問了莫斯科，並且在那裡發表了演說。"
CODECS = {"utf-8": "utf-8", "gbk": "gb18030", "cp950": "cp950"}
PICTURE = b"\xff\xd8\xff\xe0" + random.Random(0).randbytes(3000)


@pytest.mark.parametrize("codec", CODECS)
def test_one_warning_gives_the_first_line_and_the_count(tmp_path, codec):
    good = f"{LINE}\n".encode(codec)
    found, warnings = notices(tmp_path / "a.txt", good + (b"\xff" + good * 10_000) * 3)
    assert found == [LINE, *(["\ufffd" + LINE] + [LINE] * 9_999) * 3]
    assert warnings == ["a.txt:2: 3 damaged characters read as U+FFFD, the first here"]


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize(
    "suffix", ["jsonl", "json", "csv", "md", "html", "srt", "vtt", "ass", "xml"]
)
def test_every_text_format_is_read_past_damage(tmp_path, suffix, codec):
    content = build(suffix, [LINE, f"{LINE}@", LINE]).decode().encode(codec, "ignore")
    line = content[: content.index(b"@")].count(b"\n") + 1
    assert notices(tmp_path / f"a.{suffix}", content.replace(b"@", b"\xff")) == (
        [LINE, LINE + "\ufffd", LINE],
        [f"a.{suffix}:{line}: 1 damaged character read as U+FFFD"],
    )


@given(st.sampled_from(list(CODECS)), st.integers(0, 400), st.sampled_from([b"", b"\xff", b"\x81"]))
def test_no_one_byte_changes_the_detected_encoding(codec, at, byte):
    data = f"{LINE}\n".encode(codec) * 9
    assert detect(data[:at] + byte + data[at + 1 :], "a") == CODECS[codec]


@pytest.mark.parametrize("codec", [*CODECS, "utf-16"])
def test_a_file_cut_in_mid_character_is_read(tmp_path, codec):
    found, [warning] = notices(tmp_path / "a.txt", f"{LINE}\n{LINE}".encode(codec)[:-1])
    assert found == [LINE, LINE[:-1] + "\ufffd"]
    assert warning.startswith("a.txt:2: 1 damaged")


def test_a_replacement_character_in_the_file_is_no_damage(tmp_path):
    assert notices(tmp_path / "a.txt", f"{LINE}\ufffd") == ([f"{LINE}\ufffd"], [])


def test_a_stray_byte_in_english_is_damage(tmp_path):
    found, [_] = notices(tmp_path / "a.txt", b"A na\xefve caf\xe9.")
    assert found == ["A na\ufffdve caf\ufffd."]


def test_characters_that_chunks_of_xml_cut_are_no_damage(tmp_path):
    text = "克林顿😀" * 100_000
    assert notices(tmp_path / "a.xml", f"<a>{text}</a>") == ([text], [])


def test_a_few_characters_wait_for_the_rest_of_the_file(tmp_path):
    lines = ["海森堡", *["plain ASCII"] * 100_000, LINE]
    assert texts(tmp_path / "a.txt", "\n".join(lines).encode("gbk")) == lines
    with pytest.raises(InputError, match="too short to tell"):
        read(tmp_path / "a.txt", "海森堡".encode("gbk"))
    assert texts(tmp_path / "a.txt", encoding="gbk") == ["海森堡"]


@pytest.mark.parametrize(("codec", "named"), [("gbk", "utf-8"), ("gbk", "big5"), ("utf-8", "big5")])
def test_a_wrong_encoding_is_an_error_and_not_damage(tmp_path, codec, named):
    with pytest.raises(InputError, match=r"a\.txt: not .* --encoding"):
        read(tmp_path / "a.txt", LINE.encode(codec) * 5, encoding=named)


@pytest.mark.parametrize("encoding", [None, "gbk"])
def test_a_picture_is_an_error_only_when_it_is_named(tmp_path, encoding):
    with pytest.raises(NotText, match=r"a\.jpg: binary"):
        read(tmp_path / "a.jpg", PICTURE, encoding=encoding)
    (tmp_path / "b.txt").write_text(LINE, "gbk")
    found, [notice] = notices(tmp_path, encoding=encoding)
    assert found == [LINE]
    assert notice.endswith("a.jpg: skipped, as it is not text")


def test_notices_tell_their_kind_and_file_and_a_broken_file_stays_an_error(tmp_path):
    (tmp_path / "a.pdf").write_text("%PDF-1.7 and only ASCII")
    (tmp_path / "b.txt").write_bytes(LINE.encode() + b"\xff")
    (tmp_path / "c.txt.gz").write_bytes(gzip.compress(LINE.encode())[:-9])
    found, errors = [], []
    list(read_records([tmp_path], on_error=errors.append, on_notice=found.append))
    assert [(notice.kind, notice.source) for notice in found] == [
        ("not text", str(tmp_path / "a.pdf")),
        ("damaged", str(tmp_path / "b.txt")),
    ]
    assert [type(error) for error in errors] == [InputError]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/1.txt").write_bytes((f"{LINE}\n".encode() * 5000 + b"\xff") * 2)
    (tmp_path / "book/cover.jpg").write_bytes(PICTURE)
    return tmp_path


SAID = [
    "pnames: book/1.txt:5001: 2 damaged characters read as U+FFFD, the first here",
    "pnames: book/cover.jpg: skipped, as it is not text",
]


@pytest.mark.parametrize("command", ["tag", "tag --jobs 2", "variants", "report -o a.html"])
def test_commands_say_each_thing_once_and_succeed(pnames, folder, command):
    said = pnames(*command.split(), "book", cwd=folder).err.splitlines()
    assert [line for line in said if "book" in line] == SAID


def test_a_cluster_says_each_thing_once(pnames, folder):
    from distributed import LocalCluster

    settings = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", protocol="tcp", **settings) as cluster:
        result = pnames("tag", "book", "--scheduler", cluster.scheduler_address, cwd=folder)
    assert result.err.splitlines() == SAID


def test_a_folder_of_labelled_text_may_hold_a_picture(pnames, folder):
    (folder / "book/1.txt").write_text('{"text": "克林顿来了", "spans": []}', "utf-8")
    assert pnames("train", "book", "-o", "m", cwd=folder).err.count("cover.jpg: skipped") == 1


def test_a_pipe_is_answered_past_damage():
    command = [sys.executable, "-m", "pnames", "tag"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1) as process:
        for line in b"stray \xff", LINE.encode()[1:], LINE.encode():
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            answer = process.stdout.readline().decode()
        assert "莫斯科" in answer
        assert b"<stdin>:1: 3 damaged characters" in process.communicate()[1]
    assert process.returncode == 0


def test_the_odd_pages_of_a_crawl_are_counted_and_hold_up_no_other(tmp_path):
    page = f"<p>{LINE}".encode("cp950")
    bodies = [PICTURE, b"<div>" * 10_000, page + b"\xff", PICTURE, page]
    crawl = [warc_response(f"http://a.test/{n}", body) for n, body in enumerate(bodies, 1)]
    crawl += [
        warc_response("http://a.test/6", page, status="404 Not Found"),
        warc_response("http://a.test/7", page, "Content-Encoding: gzip"),  # unpacked by the crawler
    ]
    found, said = notices(tmp_path / "a.warc", b"".join(crawl))
    assert found == [LINE + "\ufffd", LINE, LINE]
    assert [notice.removeprefix("a.warc: http://a.test/") for notice in said] == [
        "1: 2 pages left out (binary, not text), the first here",
        "2: 1 page left out (markup is nested over the limit of 2000 levels)",
        "3:1: 1 damaged character read as U+FFFD",
        "6: 1 picture, redirect or other response passed over",
    ]


def test_an_odd_chapter_holds_up_no_other(tmp_path):
    chapters = {"a.xhtml": "<div>" * 10_000, "b.xhtml#start": "", "c.xhtml": LINE}
    found, said = notices(tmp_path / "a.epub", epub(chapters))
    assert found == [LINE]
    assert [notice.split(": ")[1] for notice in said] == ["OPS/a.xhtml", "OPS/b.xhtml"]
