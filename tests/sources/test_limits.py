"""Input that is huge, deep or built to explode is refused with the limit, or simply read."""

import gzip
import tarfile
import zipfile

import pytest
from documents import docx, read, texts, wiki, wiki_page

from pnames.errors import InputError

MIB = 1 << 20


@pytest.mark.parametrize(
    ("suffix", "head"),
    [
        ("txt", ""),
        ("jsonl", ""),
        ("csv", "text\n"),
        ("html", ""),
        ("xml", "<a>"),
        ("xml", "<a b='"),
    ],
)
def test_a_gigabyte_line_is_refused(tmp_path, suffix, head):
    bomb = gzip.compress(head.encode()) + gzip.compress(b"a" * MIB) * 1024
    with pytest.raises(InputError, match="over the limit of 128 MiB"):
        read(tmp_path / f"a.{suffix}.gz", bomb)


def test_a_record_of_70_mb_is_read(tmp_path):
    [text] = texts(tmp_path / "a.gz", gzip.compress("克林顿。".encode() * 100_000) * 60)
    assert len(text) == 24_000_000


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb,
        bomb.open("word/document.xml", "w") as member,
    ):
        member.writelines([bytes(MIB)] * 129)
    with pytest.raises(InputError, match="over the limit of 128 MiB"):
        read(tmp_path / "a.docx")


DEEP = {
    "jsonl": '{"text": "甲", "x": ' + "[" * 200_000 + "]" * 200_000 + "}",
    "json": "[" * 200_000,
    "html": "<div>" * 200_000,
    "md": ">" * 200_000 + "甲",
    "xml": "<a>" * 200_000,
    "docx": docx("<w:p>" * 200_000),
}


@pytest.mark.parametrize("suffix", DEEP)
def test_deep_nesting_is_refused(tmp_path, suffix):
    with pytest.raises(InputError, match="nested over the limit"):
        read(tmp_path / f"a.{suffix}", DEEP[suffix])


@pytest.mark.parametrize("level", ["<p><div>", "<span><div></span>", "<b><td>", "<div/>"])
def test_nesting_is_counted_as_a_browser_would(tmp_path, level):
    with pytest.raises(InputError, match="nested over the limit"):
        read(tmp_path / "a.html", level * 10_000)


def test_an_old_page_with_unclosed_tags_is_read(tmp_path):
    assert texts(tmp_path / "a.html", "<font>甲<br>" * 1500) == ["甲"] * 1500


@pytest.mark.parametrize(
    "row",
    [
        "<p><font size=N>甲",
        "<tr><td><div><b>甲",
        "<li>甲<br><script>a<b</script>",
        "<ruby>甲<rt>a</ruby><br><select><option>a<option>b</select>",
    ],
)
def test_a_long_page_that_closes_nothing_is_not_deep(tmp_path, row):
    rows = "".join(row.replace("N", str(n)) for n in range(5000))
    assert texts(tmp_path / "a.html", f"<table>{rows}") == ["甲"] * 5000


def test_entities_neither_explode_nor_open_files(tmp_path):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="amplification"):
        read(tmp_path / "a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><a>&e10;</a>')
    (other := tmp_path / "other.txt").write_text("private")
    with pytest.raises(InputError, match="not valid XML"):
        read(tmp_path / "a.xml", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>&e;</a>')


@pytest.mark.parametrize(
    "unclosed", ["{{a|", "[[", "-{", "<ref>", "<ref ", "[//a ", "{{[[}}", "=;"]
)
def test_unclosed_wikitext_leaves_the_text(tmp_path, unclosed):
    dump = wiki([wiki_page(1, "甲", "克林顿\n-{" + unclosed * 50_000 + "}-")])
    assert texts(tmp_path / "a.xml", dump)[0] == "克林顿"


@pytest.mark.parametrize("head", [b"\x7fELF\x02\x01\x01", b"\x89PNG\r\n\x1a\n", b"%PDF-1.7\n", b""])
def test_a_binary_file_is_named(tmp_path, head):
    with pytest.raises(InputError, match=r"a\.txt: binary"):
        read(tmp_path / "a.txt", head + bytes(4000))


def test_a_tar_of_text_does_not_pass_for_text(tmp_path):
    (tmp_path / "a.txt").write_text("克林顿\n" * 50_000, "utf-8")
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "a.txt")
    with pytest.raises(InputError, match=r"binary \(tar\)"):
        read(tmp_path / "a.tar.gz")


def test_an_endless_warc_header_is_refused(tmp_path):
    with pytest.raises(InputError, match="header is over the limit"):
        read(tmp_path / "a.warc", b"WARC/1.0\r\nWARC-Type: " + b"a" * 2 * MIB)
