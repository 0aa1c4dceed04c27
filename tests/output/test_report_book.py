"""What the report on a book shows."""

import json
import re
import shutil
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from documents import epub
from report_page import in_both

from pnames.lexicon.book import Book
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.review import Review
from pnames.output.report import book as report_book
from pnames.output.report.outline import Outline
from pnames.sources.formats import ReadOptions
from pnames.sources.read import read_records
from pnames.sources.records import Record

BOOK = Path(__file__).with_name("book.txt")


@in_both
def test_the_places_to_mend_are_by_chapter_and_follow_the_approval(show):
    page = show(BOOK)
    assert set(page.texts("#cards h3")) == {
        "卡塔琳娜·霍夫曼 / 卡塔琳娜•霍夫曼",
        "彼得罗夫斯基 / 彼得洛夫斯基",
        "维罗纳 / 维洛纳",
    }
    page.select("chapter", "第三章 七分钟 (1 place)")
    assert page.texts(".mend .place > *") == [
        "第三章 七分钟 · ¶ 3 · line 16:6",
        "那天夜里，彼得洛夫斯基给敖德萨写了一封长信。",
    ]
    page.select("chapter", "All chapters")
    page.search("verona")
    assert page.texts(".mend mark") == ["维洛纳"]
    page.choose("维洛纳", "Approved")
    page.press("1 more", ".mend")
    assert page.texts(".mend mark") == ["维罗纳"] * 5
    assert page.texts(".mend .remarks") == ["→ 维洛纳"]
    assert page.texts("#chapter option")[1:] == [
        "第一章 夜车 (1 place)",
        "第二章 旧城 (4 places)",
        "第三章 七分钟 (3 places)",
    ]
    page.choose("维罗纳", "Another name")
    assert page.texts(".mend") == []


def test_the_counts_are_those_of_tag_and_of_variants(pnames, show):
    page = show(BOOK)
    groups = pnames("variants", BOOK, "--all", "--format", "jsonl").records
    counts = {form["text"]: form["count"] for group in groups for form in group["forms"]}
    on_cards = zip(page.texts(".spelling b"), page.texts(".spelling b + span"), strict=True)
    assert {text: int(n[2:]) for text, n in on_cards}.items() <= counts.items()
    page.view("names")
    tagged = pnames("tag", BOOK, "--adapt").records
    alone = Counter(span["text"].replace("•", "·") for r in tagged for span in r["spans"])
    cells = dict(zip(page.names, page.texts("#rows .count-column"), strict=True))
    assert {name: int(cell.partition("+")[0]) for name, cell in cells.items()} == alone
    assert cells["卡塔琳娜"] == "2+3" and counts["卡塔琳娜"] == 5
    assert page.texts(".forms span") == ["卡塔琳娜·霍夫曼 ×2", "卡塔琳娜•霍夫曼 ×1"]


def long_book(folder):
    lines = []
    for chapter in range(1, 7):
        lines += [f"第{chapter}章 旅途", *["商人又回到了维罗纳。"] * 60, *["他住在维洛纳。"] * 50]
    (folder / "long.txt").write_text("\n".join(lines), "utf-8")
    (folder / "glossary.csv").write_text("name,variants\n维罗纳,维洛纳\n", "utf-8")
    return folder / "long.txt"


def test_every_chapter_of_a_spelling_is_offered_however_many_its_places(show, tmp_path):
    page = show(long_book(tmp_path), "--glossary", tmp_path / "glossary.csv")
    assert page.texts("#chapter option")[1:] == [f"第{n}章 旅途 (50 places)" for n in range(1, 7)]
    page.select("chapter", "第6章 旅途 (50 places)")
    page.type("m")
    assert page.texts(".mend cite")[-1] == "第6章 旅途 · ¶ 110 · line 666:4"


def test_past_the_limit_on_places_each_chapter_keeps_one(monkeypatch, tmp_path):
    monkeypatch.setattr(report_book, "PLACES", 140)
    book = Book(read_records(paths := [long_book(tmp_path)]))
    review = Review(book, book.tagger())
    content = report_book.book_content("", book, review, Glossary(), [], paths, ReadOptions())
    _, rarer = content.groups[0].forms
    assert rarer.count == 300
    assert Counter(each.section for each in rarer.sentences) == {0: 50, 1: 20} | dict.fromkeys(
        range(2, 6), 1
    )


@pytest.mark.parametrize(
    ("lines", "sections"),
    [
        (
            "第一章 擂台|第二回合，他被打倒了！|第三回合|第二回，他赢了|第二节课开始了",
            "第一章 擂台",
        ),
        ("他说：|第一章写得不好|第三部电影|第二章 是他写的。", "a.txt"),
        ("第一章 甲|第二回他就输了|第三回他赢了|第二章 你是谁？", "第一章 甲|第二章 你是谁？"),
        ("书名|第一章夜车|第二章旧城", "a.txt|第一章夜车|第二章旧城"),
        ("第一○二章 伦敦。王宫|第一〇三章 他说：“完了。”", "第一○二章 伦敦。王宫"),
        ("第十回歸來|正文", "第十回歸來"),
        ("楔子|Chapter 1|卷二：远行|尾聲", "楔子|Chapter 1|卷二：远行|尾聲"),
        (
            "第一部|第一章|第二部|\u3000第一章\u3000雨，雪|后记",
            "第一部|第一部 › 第一章|第二部|第二部 › 第一章 雨，雪|后记",
        ),
    ],
)
def test_headings_in_plain_text_are_told_from_prose(lines, sections):
    book = Book(("a.txt", Record(n, line)) for n, line in enumerate(lines.split("|"), 1))
    assert Outline(book, ["a.txt"]).sections == sections.split("|")


def test_a_translated_message_is_no_heading():
    records = [Record(1, "尾声", original="Epilogue"), Record("menu.end", "尾声")]
    assert Outline(Book(("a", record) for record in records), ["a"]).sections == ["a"]


def test_a_folder_with_a_bad_file_its_glossary_and_an_old_page(pnames, show, tmp_path):
    chapters = "<h1>序</h1><p>话说从前。</p><h1>出发</h1><p>😀他住在莫斯科。</p>"
    (tmp_path / "上.epub").write_bytes(epub({"a.xhtml": chapters}))
    (tmp_path / "下.txt").write_text("第二回 歸來\r\n\r\n他回到了莫斯科。\r\n", "utf-16")
    (tmp_path / "坏.docx").write_bytes(b"PK not a document")
    (tmp_path / "glossary.csv").write_text("name\n克林顿\n", "utf-8")
    pnames("report", "-", "-o", tmp_path / "report.html", stdin="总统克林顿表示同意。")
    page = show(tmp_path, "--glossary", tmp_path / "glossary.csv", code=2)
    assert "坏.docx" in page.find("#faults").text
    page.view("names")
    page.press("1 more", "#rows")
    assert page.texts("#rows mark") == ["莫斯科", "莫斯科"]
    assert page.texts("#rows cite") == [
        "上.epub › 出发 · ¶ 1",
        "下.txt › 第二回 歸來 · ¶ 1 · line 3:5",
    ]


def test_a_name_left_in_latin_letters_is_shown_but_never_listed(pnames, show, tmp_path):
    (table := tmp_path / "game.csv").write_text(
        "source,target\nFind Tessival!,找到泰西瓦尔！\nTessival is back.,泰西瓦尔回来了。\n"
        "Tessival has fled.,特斯法逃走了。\nFollow Tessival.,跟上Tessival。\n",
        "utf-8",
    )
    page = show(table)
    assert page.texts(".mend cite") == [
        "game.csv · row 4 · line 4:20",
        "game.csv · row 5 · line 5:20",
    ]
    page.type("2")
    assert page.texts(".mend mark") == ["泰西瓦尔", "泰西瓦尔", "Tessival"]
    changes = pnames("fix", table, "--glossary", page.save("glossary"), "-f", "jsonl").records
    assert [(c["text"], c["replacement"]) for c in changes] == [
        (text, "特斯法") for text in page.texts(".mend mark")
    ]


def test_markup_in_the_text_and_the_file_name_stays_text(show, tmp_path):
    before = "</script><!--<script>document.title=1</script>$data<img src=x onerror=alert(1)>"
    path = tmp_path / "<b>&amp;$script{n}.txt"
    path.write_text(f"第一章 <i>\n{before[:55]}总统克林顿{before[-28:]}\u202e\n", "utf-8")
    page = show(path)
    page.view("names")
    assert page.browser.title == f"Names in {path.name}"
    assert page.texts("#rows .sentence") == [
        f"{before[:55]}总统克林顿{before[-28:]}\\u202e".split("!")[1]
    ]
    assert page.texts("#rows cite") == ["第一章 <i> · ¶ 1 · line 2:58"]
    assert page.texts("img, i, header b") == [] and len(page.texts("script")) == 2


def test_a_text_without_names_gives_a_page_that_says_so(show):
    page = show("-", stdin="今天天气很好。\n")
    for view in ("variants", "names", "glossary"):
        page.view(view)
        page.type("jabum")
        assert page.texts("output") == ["None found"]


def test_the_page_speaks_the_language_of_the_browser_or_of_the_switch(show):
    page = show(BOOK)
    agent = {"userAgent": page.run("return navigator.userAgent")}
    try:
        for wanted, tab in {
            "fr,zh-HK,en": "異譯",
            "fr": "Variants",
            "zh": "异译",
            "zh-TW": "異譯",
        }.items():
            page.browser.execute_cdp_cmd(
                "Emulation.setUserAgentOverride", agent | {"acceptLanguage": wanted}
            )
            page.browser.refresh()
            assert page.texts("#tab-variants") == [tab]
    finally:
        page.browser.execute_cdp_cmd(
            "Emulation.setUserAgentOverride", agent | {"acceptLanguage": "en"}
        )
    page.select("language", "简体中文")
    page.browser.refresh()
    assert page.find("html").get_attribute("lang") == "zh-Hans"
    page.view("names")
    assert page.texts("dt")[:6] == ["收录", "排除", "人名", "地名", "机构", "其他"]
    assert page.texts("#rows cite")[0] == "第一章 夜车 · 第 3 段 · 第 4 行第 5 字"
    for view in ("variants", "names", "glossary"):
        page.view(view)
        words = re.findall(
            "[A-Za-z]{2,}", " ".join(page.texts("#help p, dd, #toolbar, thead, .verdict"))
        )
        commands = "PER LOC ORG MISC pnames fix glossary csv allow block txt write"
        assert [word for word in words if word not in commands] == []


def test_every_message_is_in_each_language_and_script():
    messages = json.loads((files("pnames.output.report") / "assets/messages.json").read_bytes())
    for english, simplified, traditional in messages.values():
        fields = [set(re.findall(r"{\w+}", text)) for text in (english, simplified, traditional)]
        assert fields[0] == fields[1] == fields[2]
        for text, codec in (simplified, "gb2312"), (traditional, "big5"):
            assert [c for c in text if c.isalpha() and not c.encode(codec, "ignore")] == []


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
