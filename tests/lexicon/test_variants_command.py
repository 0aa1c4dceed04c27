"""`pnames variants`: its output, options and exit status."""

import pytest
from documents import build
from prose import people, places

CLEAN = places("维罗纳", "维罗纳", "维罗纳")
STRAY = "第二章\n😀天亮了。𠮷他们离开了维洛纳。后来下雨了。\n"


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/1.txt").write_text(CLEAN, "utf-8")
    (tmp_path / "book/2.txt").write_text(STRAY, "gb18030")
    return tmp_path


def test_jsonl_gives_counts_and_exact_places_across_files(pnames, book):
    [group] = pnames("variants", "book", "--format", "jsonl", cwd=book).records
    assert [(f["text"], f["count"]) for f in group["forms"]] == [("维罗纳", 3), ("维洛纳", 1)]
    assert (group["suggested"], group["reasons"]) == ("维罗纳", ["sound"])
    [place] = group["forms"][1]["places"]
    assert (place["file"][-5:], place["id"], place["start"], place["end"]) == ("2.txt", 2, 11, 14)
    assert (place["sentence"], place["offset"]) == ("𠮷他们离开了维洛纳。", 6)


def test_text_leads_each_place_with_its_file_and_line(pnames, book):
    heading, *rest = pnames("variants", "1.txt", "2.txt", cwd=book / "book").out.splitlines()
    assert heading == "维罗纳 ×3 / 维洛纳 ×1  (sound)"
    assert rest == ["  维洛纳 → 维罗纳", "    2.txt:2:12: 𠮷他们离开了【维洛纳】。", ""]


def test_check_fails_only_on_findings_and_nothing_is_rewritten(pnames, book):
    assert "1 name has" in pnames("variants", "book", "--check", cwd=book, code=1).err
    assert pnames("variants", "book/1.txt", "--check", "--all", cwd=book).out == "维罗纳 ×3\n"
    assert (book / "book/2.txt").read_text("gb18030") == STRAY


def test_standard_input(pnames):
    assert "<stdin>:5:" in pnames("variants", stdin=CLEAN + STRAY).out
    assert "no names were found" in pnames("variants", "--check", stdin="").err


def test_an_epub_gives_the_chapter(pnames, tmp_path):
    (tmp_path / "b.epub").write_bytes(build("epub", (CLEAN + STRAY).splitlines()))
    [group] = pnames("variants", tmp_path / "b.epub", "-f", "jsonl").records
    assert "chapter" in group["forms"][1]["places"][0]["where"]


def test_all_lists_every_name_with_its_original_and_full_names(groups):
    text = "物理学家安德烈·萨哈罗夫（Andrei Sakharov）来了。\n" + people("萨哈罗夫", "萨哈罗夫")
    assert groups(text, flags=["--all"]) == [["安德烈·萨哈罗夫"], ["萨哈罗夫"]]
    surname = groups.records[0]
    assert (surname["latin"], surname["full_names"]) == ("Sakharov", ["安德烈·萨哈罗夫"])


def test_mixed_scripts_and_dots_are_named_as_such(groups):
    groups(people("约翰·史密斯", "约翰·史密斯", "约翰•史密斯", "克林顿", "克林顿", "克林頓"))
    reasons = {group["suggested"]: group["reasons"] for group in groups.records}
    assert reasons == {"约翰·史密斯": ["dots"], "克林顿": ["script"]}


def test_places_can_be_limited_without_changing_the_count(pnames):
    text = places(*["维罗纳"] * 9, *["維羅納"] * 5)
    out = pnames("variants", "--places", 2, stdin=text).out
    assert out.count("【維羅納】") == 2 and "維羅納 ×5" in out and "and 3 more" in out


def test_a_blocked_spelling_is_not_reported(pnames, book):
    (book / "block.txt").write_text("维洛纳\n", "utf-8")
    assert pnames("variants", "book", "--block", "block.txt", "--check", cwd=book).out == ""


def test_a_bad_file_is_named_and_outranks_findings(pnames, book):
    (book / "book/3.txt.gz").write_bytes(b"\x1f\x8b\x08broken")
    done = pnames("variants", "book", "--check", cwd=book, code=2)
    assert "3.txt.gz" in done.err and "维洛纳" in done.out


def test_output_never_replaces_an_input_nor_is_read_as_one(pnames, book):
    assert (
        "also the input"
        in pnames("variants", "book/1.txt", "-o", "book/1.txt", cwd=book, code=2).err
    )
    for _ in range(2):
        pnames("variants", "book", "-o", "book/out.txt", cwd=book)
        assert "维洛纳 ×1" in (book / "book/out.txt").read_text("utf-8")


def test_control_characters_stay_text(pnames):
    text = CLEAN + "\x1b[2J他们离开了维洛纳\u202e。\n"
    out = pnames("variants", stdin=text).out
    assert "\\u001b[2J" in out and "\x1b" not in out and "\u202e" not in out
    [group] = pnames("variants", "-f", "jsonl", stdin=text).records
    assert group["forms"][1]["places"][0]["sentence"] == "\x1b[2J他们离开了维洛纳\u202e。"


def test_a_blocked_part_of_a_full_name_is_not_suggested(groups, tmp_path):
    text = "乔治·哈灵顿来了。\n乔治·哈灵顿笑了。\n哈灵顿坐下了。\n哈林顿走了。\n"
    (tmp_path / "block.txt").write_text("哈灵顿\n", "utf-8")
    assert groups(text) == [["哈灵顿", "哈林顿"]]
    assert groups(text, flags=("--block", "block.txt")) == []


def test_updating_a_baseline_says_what_changed(pnames, tmp_path):
    command = "variants", "--baseline", tmp_path / "b.jsonl", "--update-baseline"
    assert "added 1, dropped 0" in pnames(*command, stdin="他到了维罗纳。他到了維羅納。").err
    assert "added 0, dropped 1" in pnames(*command, stdin="他到了维罗纳。").err
