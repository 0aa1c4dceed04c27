"""The report on a book, in Chromium."""

import shutil
from pathlib import Path

import pytest
from documents import epub
from prose import entries_in

from pnames.lexicon.glossary import Entry

BOOK = Path(__file__).with_name("book.txt")


def test_variants_come_first_by_chapter_and_sentence(show):
    page = show(BOOK)
    assert page.texts("h2") == ["Variants", "Names"]
    assert set(page.texts("#cards h3")) == {
        "卡塔琳娜·霍夫曼 / 卡塔琳娜•霍夫曼",
        "彼得罗夫斯基 / 彼得洛夫斯基",
        "维罗纳 / 维洛纳",
    }
    page.select("#variants-section", "第三章 七分钟 (1 place)")
    assert page.texts(".form:last-child .place > *") == [
        "第三章 七分钟 #16",
        "那天夜里，彼得洛夫斯基给敖德萨写了一封长信。",
    ]
    page.select("#variants-section", "All chapters")
    page.search("variants", "verona")
    assert page.texts("#cards mark") == ["维罗纳", "维洛纳"]
    page.search("names", "慕尼黑")
    page.press("1 more", "#rows")
    assert page.texts("#rows cite") == ["第一章 夜车 #2", "第三章 七分钟 #17"]


def test_ticked_groups_are_saved_as_a_glossary_that_variants_obeys(pnames, show):
    page = show(BOOK)
    page.search("variants", "维罗纳")
    page.press("Approved", "#cards", 1)
    page.search("variants", "彼得")
    page.press("Another name", "#cards", 1)
    page.browser.refresh()  # the ticks outlast it
    glossary = page.save("glossary.csv")
    first = [
        Entry("维洛纳", ("维罗纳",), (), "Verona"),
        Entry("彼得罗夫斯基", (), ("彼得洛夫斯基",), "Petrovsky"),
    ]
    assert entries_in(glossary) == first
    groups = pnames("variants", BOOK, "--glossary", glossary, "--format", "jsonl").records
    assert {group["suggested"] for group in groups} == {"维洛纳", "卡塔琳娜·霍夫曼"}

    # A second round keeps the earlier decisions, except where it changes them.
    page = show(BOOK, "--glossary", glossary)
    page.search("variants", "维罗纳")
    page.press("Approved", "#cards", 1)
    assert entries_in(page.save("glossary.csv")) == [
        first[1],
        Entry("维罗纳", ("维洛纳",), (), "Verona"),
    ]


def test_ticked_names_are_saved_as_lists_with_the_earlier_ones(pnames, show, tmp_path):
    (tmp_path / "old.txt").write_text("博洛尼亚\n", "utf-8")
    page = show(BOOK, "--block", tmp_path / "old.txt")
    assert "博洛尼亚" not in page.names
    for label in ("allow 慕尼黑", "allow 敖德萨", "block 慕尼黑"):
        page.click(f"[aria-label='{label}']")
    page.select("#names-filter", "Ticked")
    assert set(page.names) == {"慕尼黑", "敖德萨"}
    assert page.save("allow.txt").read_text("utf-8") == "敖德萨\n"
    (record,) = pnames(
        "tag", "--block", page.save("block.txt"), stdin="他去过慕尼黑、博洛尼亚和莫斯科。"
    ).records
    assert [span["text"] for span in record["spans"]] == ["莫斯科"]


def test_a_folder_with_a_bad_file_its_glossary_and_an_old_page(pnames, show, tmp_path):
    (tmp_path / "上.epub").write_bytes(epub({"a.xhtml": "<h1>出发</h1><p>😀他住在莫斯科。</p>"}))
    (tmp_path / "下.txt").write_text("第二回 歸來\r\n他回到了莫斯科。\r\n", "utf-16")
    (tmp_path / "坏.docx").write_bytes(b"PK not a document")
    (tmp_path / "glossary.csv").write_text("name\n克林顿\n", "utf-8")
    pnames("report", "-", "-o", tmp_path / "report.html", stdin="总统克林顿表示同意。")
    page = show(tmp_path, "--glossary", tmp_path / "glossary.csv", code=2)
    assert "坏.docx" in page.find("#faults").text
    page.press("1 more", "#rows")
    assert page.texts("#rows mark") == ["莫斯科", "莫斯科"]
    assert page.texts("#rows cite") == ["上.epub › 出发 #2", "下.txt › 第二回 歸來 #2"]


def test_markup_in_the_text_and_the_file_name_stays_text(show, tmp_path):
    before = "</script><!--<script>document.title=1</script>$data<img src=x onerror=alert(1)>"
    path = tmp_path / "<b>&amp;$script.txt"
    path.write_text(f"第一章 <i>\n{before[:55]}总统克林顿{before[-28:]}\u202e\n", "utf-8")
    page = show(path)
    assert page.browser.title == f"Names in {path.name}"
    assert page.texts("#rows .sentence") == [f"--{before[13:55]}总统克林顿{before[-28:]}\\u202e"]
    assert page.texts("#rows cite") == ["第一章 <i> #2"]
    assert page.texts("img, i, header b") == [] and len(page.texts("script")) == 2


def test_a_text_without_names_gives_a_page_that_says_so(show):
    page = show("-", stdin="今天天气很好。\n")
    assert page.texts("output") == ["None found", "None found"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "give either -w DIR or the files"),
        ("-w names book.txt", "give either -w DIR or the files"),
        ("-w names --encoding gbk", "apply to files"),
        ("-w names", "no workspace here"),
        ("gone.txt", "gone.txt: no such file"),
        ("book.txt --input-format epub", "book.txt"),
        ("book.txt --glossary book.txt", "book.txt:1"),
        ("book.txt --block old.html", "old.html is also the input"),
    ],
)
def test_a_mistake_is_named_and_the_old_page_stays(pnames, tmp_path, options, message):
    shutil.copy(BOOK, tmp_path)
    (tmp_path / "old.html").write_bytes(b"old")
    assert message in pnames("report", *options.split(), "-o", "old.html", cwd=tmp_path, code=2).err
    assert (tmp_path / "old.html").read_bytes() == b"old"
