"""`pnames fix`, and the places that it shares with `variants`."""

import gzip
import os
import random

import pytest
from documents import build, epub, members, po, texts
from drafts import DRAFTS

GLOSSARY = "name,variants\n维罗纳,维洛纳\n马利,马里\n"
LINES = [
    "他们昨天离开了维洛纳，大家都很难过。",
    "罗密欧从马里去了索马里，又回到维罗纳。",
    "后来她也去了维洛纳，再也没有回来。",
] * 3
MENDED = [line.replace("维洛纳", "维罗纳").replace("从马里", "从马利") for line in LINES]


@pytest.fixture
def fix(pnames, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glossary.csv").write_text(GLOSSARY, "utf-8")
    (tmp_path / "book").mkdir()
    return lambda *args, **more: pnames("fix", "--glossary", "glossary.csv", *args, **more)


@pytest.fixture
def book(fix, tmp_path):
    return tmp_path / "book"


def contents(folder):
    files = sorted(filter(os.path.isfile, folder.rglob("*")))
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_without_write_it_only_shows_the_changes(fix, book):
    (book / "a.md").write_text("# 第一章\n\n他们\n**昨天**离开了维洛纳。\n", "utf-8")
    (book / "b.json").write_text('{"quest": {"b": "去维洛纳"}}', "utf-8")
    before = contents(book)
    done = fix("book")
    assert done.out.splitlines() == [
        "book/a.md:4:10: [chapter 第一章] 他们 昨天离开了【维洛纳 → 维罗纳】。",
        "book/b.json:1:19: [id quest.b] 去【维洛纳 → 维罗纳】",
    ]
    assert done.err == "pnames: would make 2 changes in 2 files; add --write to do so\n"
    record = fix("book", "-f", "jsonl").records[0]
    keys = ("file", "line", "column", "text", "replacement", "refused")
    assert list(map(record.get, keys)) == ["book/a.md", 4, 10, "维洛纳", "维罗纳", None]
    assert contents(book) == before


def test_variants_gives_the_same_places(pnames, fix, book):
    (book / "t.md").write_text(
        "# 第一章\n\n他住在维罗纳。\n\n天亮了。\n\n他离开了维洛纳。\n", "utf-8"
    )
    command = ("variants", "book", "--glossary", "glossary.csv")
    assert "    book/t.md:7:5: [chapter 第一章] 他离开了【维洛纳】。\n" in pnames(*command).out
    forms = pnames(*command, "-f", "jsonl").records[0]["forms"]
    places = [(p["id"], p["line"], p["column"]) for form in forms for p in form["places"]]
    assert places == [(2, 3, 4), (4, 7, 5)]


def test_after_it_every_format_passes_the_check(pnames, fix, book):
    chosen = {name: each for name, each in DRAFTS.items() if name != "wrapped.txt"}
    for name, (builder, _) in chosen.items():
        content = builder(LINES, random.Random(1))
        (book / name).write_bytes(content.encode() if isinstance(content, str) else content)
    before = contents(book)
    options = ("book", "--field", DRAFTS["a.csv"][1]["field"])
    check = ("variants", "--glossary", "glossary.csv", "--check", *options)
    pnames(*check, code=1)
    assert f"made {9 * len(chosen)} changes in {len(chosen)} files" in fix(*options, "--write").err
    pnames(*check)
    for name, (_, own) in chosen.items():
        assert sorted(map(str.strip, texts(book / name, **own))) == sorted(MENDED), name
    assert contents(book / ".pnames-originals/1") == before
    assert "calls for no change" in fix(*options, "--write").err


def test_wrapped_text_keeps_its_lines(pnames, fix, book):
    def wrapped(lines):
        return DRAFTS["wrapped.txt"][0](lines * 4, None).encode("gbk")

    (book / "a.txt").write_bytes(wrapped(LINES))
    assert "wrapped at one width" in fix("book", "--write").err
    assert (book / "a.txt").read_bytes() == wrapped(MENDED)


def test_a_traditional_text_gets_traditional_names(fix, book):
    text = "他們昨天離開了維洛納，大家都很難過，誰也沒有說話。\r\n"
    (book / "a.txt").write_bytes(text.encode("big5"))
    fix("book", "--write")
    assert (book / "a.txt").read_bytes() == text.replace("洛", "羅").encode("big5")


def test_only_the_translation_changes(fix, book, tmp_path):
    (tmp_path / "glossary.csv").write_text("name,latin\n泰西瓦尔,Tessival\n", "utf-8")
    pairs = [("Find Tessival!", "找到泰西瓦尔！"), ("Follow Tessival.", "跟上Tessival。")]
    (book / "zh.po").write_text(po(pairs), "utf-8")
    fix("book", "--write")
    assert (book / "zh.po").read_text("utf-8") == po(pairs).replace("跟上Tessival", "跟上泰西瓦尔")


def test_a_table_of_contents_follows_its_headings(fix, book):
    def content(name):
        entries = f'<a href="a.xhtml#维洛纳">一 初到{name}</a><a>附录 初到维洛纳之前</a>'
        return epub({"a.xhtml": f"<h1>一<br/>初到{name}</h1>"}, contents=entries)

    (book / "a.epub").write_bytes(content("维洛纳"))
    fix("book", "--write")
    assert members((book / "a.epub").read_bytes()) == members(content("维罗纳"))


def test_each_run_keeps_its_own_originals_and_no_command_reads_them(pnames, fix, book, tmp_path):
    (book / "a.txt").write_text("去维洛纳。", "utf-8")
    assert "kept the old text in book/.pnames-originals/1\n" in fix("book", "--write").err
    (tmp_path / "glossary.csv").write_text("name,variants\n威罗纳,维罗纳|维洛纳\n", "utf-8")
    fix("book", "--write", "-o", "book/changes.txt")
    (book / "copy.txt").write_bytes((book / "changes.txt").read_bytes())
    kept = [book / f".pnames-originals/{run}/a.txt" for run in (1, 2)]
    assert [path.read_text("utf-8") for path in kept] == ["去维洛纳。", "去维罗纳。"]
    for paths in ["book"], ["book/a.txt", *kept]:
        assert len(pnames("tag", *paths).records) == 1
    assert "NOT MENDED: the file is a kept original" in fix(kept[0], "--write", code=1).out
    assert kept[0].read_text("utf-8") == "去维洛纳。"


@pytest.mark.skipif(os.name != "posix", reason="modes and links")
def test_modes_links_and_compression_stay(fix, book, tmp_path):
    (real := tmp_path / "real.txt.gz").write_bytes(gzip.compress("去维洛纳。".encode()))
    real.chmod(0o640)
    (book / "a.txt.gz").symlink_to(real)
    (book / "b.txt.gz").write_text("去维洛纳。", "utf-8")
    assert "made 2 changes in 2 files" in fix("book", real, "--write").err
    assert (book / "a.txt.gz").is_symlink()
    assert gzip.decompress(real.read_bytes()) == (book / "b.txt.gz").read_bytes()
    assert (book / "b.txt.gz").read_text("utf-8") == "去维罗纳。"
    kept = tmp_path / ".pnames-originals/1/real.txt.gz"
    assert [path.stat().st_mode & 0o777 for path in (real, kept)] == [0o640] * 2


def test_the_glossary_is_never_mended(pnames, book):
    (book / "a.txt").write_text("去维洛纳。", "utf-8")
    (book / "g.md").write_text(table := "|译名|异译|\n|-|-|\n|维罗纳|维洛纳|\n", "utf-8")
    pnames("fix", "a.txt", "g.md", "--glossary", "g.md", "--write", cwd=book)
    assert [(book / name).read_text("utf-8") for name in ("a.txt", "g.md")] == ["去维罗纳。", table]


def test_a_baseline_keeps_what_it_accepts(fix, book, tmp_path):
    (book / "a.txt").write_text("\n".join(LINES), "utf-8")
    (tmp_path / "ok.jsonl").write_text('{"forms":[{"text":"维洛纳"},{"text":"维罗纳"}]}', "utf-8")
    done = fix("book", "--baseline", "ok.jsonl", "-f", "jsonl")
    assert {record["text"] for record in done.records} == {"马里"}


def test_what_cannot_be_mended_is_listed_and_holds_up_nothing(fix, book):
    (book / "a.warc").write_bytes(build("warc", LINES[:1]))
    (book / "b.po").write_text(po([(LINES[0], "They left.")]), "utf-8")
    (book / "c.txt").write_text(LINES[0], "utf-8")
    before = contents(book)
    assert "2 names cannot be mended" in fix("book").err
    done = fix("book", "--write", code=1)
    assert [line.partition("  NOT MENDED: ")[2] for line in done.out.splitlines()] == [
        "WARC cannot be rewritten",
        "a msgid must match the program's; mend it there",
        "",
    ]
    assert [name for name, data in before.items() if (book / name).read_bytes() != data] == [
        "c.txt"
    ]


def test_a_file_with_a_fault_is_left_alone(fix, book):
    content = build("jsonl", LINES[:1]) + b"{broken\n"
    (book / "a.jsonl").write_bytes(content)
    assert "could not be read in full" in fix("book", "--write", code=2).out
    assert contents(book) == {"a.jsonl": content}


def test_a_file_whose_original_cannot_be_kept_stays(fix, book):
    (book / "a.txt").write_text("去维洛纳。", "utf-8")
    (book / ".pnames-originals").touch()
    before = contents(book)
    assert "NOT MENDED: book/.pnames-originals: File exists" in fix("book", "--write", code=1).out
    assert contents(book) == before


@pytest.mark.skipif(os.name != "posix", reason="resource limits")
def test_a_full_disk_leaves_the_old_file_whole(fix, book, tmp_path):
    import resource

    (tmp_path / "glossary.csv").write_text("name,variants\n维罗纳小镇,维洛纳\n", "utf-8")
    (book / "a.txt").write_bytes(old := "去维洛纳。\n".encode() * 100)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(old), len(old)))

    assert "File too large" in fix("book", "--write", code=1, preexec_fn=limit).out
    assert set(contents(book).values()) == {old, b"*\n"}


def test_standard_input_can_only_be_shown(fix):
    assert "<stdin>:1: 去【维洛纳 → 维罗纳】" in fix("-", stdin="去维洛纳").out
    assert "cannot take standard input" in fix("-", "--write", stdin="去维洛纳", code=2).err


def test_a_chapters_title_follows_its_heading(fix, book):
    def content(name):
        page = (
            f"<html><head><title>初到{name}</title></head><body><h1>初到{name}</h1></body></html>"
        )
        return epub({"a.xhtml": ""}, {"OPS/a.xhtml": page})

    (book / "a.epub").write_bytes(content("维洛纳"))
    fix("book", "--write")
    assert members((book / "a.epub").read_bytes()) == members(content("维罗纳"))
