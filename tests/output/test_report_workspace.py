"""The report on a workspace."""

import itertools
import json
import re

from bootstrap_texts import history, items
from prose import entries_in
from report_page import Page

from pnames.lexicon.glossary import Entry, Glossary
from pnames.output.report import workspace
from pnames.output.report.content import Card, CardForm, Content, Row, Sentence
from pnames.output.report.decisions import Decisions, NameList, glossary_file
from pnames.output.report.page import render_page
from pnames.sources.wordlists import read_word_list


def test_growth_characters_and_cue_words_are_those_of_the_run(show, learned):
    page = show("-w", learned)
    assert page.names == [name["name"] for name in items(learned / "names.jsonl")]
    page.view("learning")
    assert page.texts("h2") == ["Growth", "Characters", "Cue words"]
    assert page.texts("figure:first-child circle") == [
        f"Iteration {row['iteration']}: {row['names']}" for row in history(learned)
    ]
    characters = items(learned / "characters.jsonl")
    assert page.texts("#characters li") == [row["character"] for row in characters]
    assert "总统" in page.texts("#cues li")


def test_a_name_has_its_forms_in_one_row_and_sentences_with_their_records(pnames, show, tmp_path):
    texts = [
        *(
            f"美国总统比尔·克林顿在第{n}天发表讲话。记者随后采访了比尔·克林顿{n}次。"
            for n in range(4)
        ),
        "美國總統比爾·克林頓抵達機場。",
        "美国总统比尔-克林顿会见了客人。",
        "勇士队球星库里得到三十分。",
        *(f"第{n}批货还放在仓库里。" for n in range(9)),
        "他飞到了莫斯科。",
    ]
    lines = (json.dumps({"id": f"r{n}", "text": text}) for n, text in enumerate(texts))
    (corpus := tmp_path / "news.jsonl").write_text("\n".join(lines))
    pnames("seed", "-w", root := tmp_path / "names", "--corpus", corpus)
    (root / "block.txt").write_text("# 不要\n莫斯科\n", "utf-8")
    pnames("run", "-w", root)
    page = show("-w", root)
    page.search("克林顿")
    page.type("m")
    assert page.texts("#rows b, #rows .count-column") == ["比尔·克林顿", "10"]
    assert page.texts(".forms span") == ["比尔·克林顿 ×8", "比爾·克林頓 ×1", "比尔-克林顿 ×1"]
    records = [int(re.fullmatch(r"news.jsonl · #r(\d)", cite)[1]) for cite in page.texts("cite")]
    assert len(set(records)) == 5
    assert all(s in texts[n] for s, n in zip(page.texts(".sentence"), records, strict=True))
    page.type("b")
    page.search("莫斯科")
    assert page.texts(".unmet") == ["Only in your lists"]
    page.type("u")
    assert page.save("block").read_text("utf-8").split("\n") == [
        "# 不要",
        "比尔·克林顿",
        "比尔-克林顿",
        "",
    ]


def test_the_names_that_dictionaries_leave_out_are_marked(pnames, show, holding):
    root = holding("克林顿", {"name": "库里", "share": 0.1}, "乔", {"name": "比较", "count": 1})
    page = show("-w", root)
    page.select("filter", "Left out")
    exported = pnames("export", "-w", root, "--format", "ik").out.split()
    assert exported == ["克林顿"] and page.names == ["库里", "乔", "比较"]
    assert page.texts(".left-out")[:2] == [
        "Left out of dictionaries: mostly not a name in this corpus",
        "Left out of dictionaries: one character",
    ]
    page.type("a")
    assert len(page.texts(".left-out")) == 2


def test_a_workspace_that_was_only_seeded(pnames, show, tmp_path):
    (tmp_path / "a.txt").write_text("总统克林顿表示同意。", "utf-8")
    pnames("seed", "-w", tmp_path / "names", "--config", "paper", "--corpus", tmp_path / "a.txt")
    page = show("-w", tmp_path / "names")
    page.view("learning")
    assert page.texts("#growth p") == ["0 iterations; not yet stopped."]
    assert set(page.texts(".seed")) == set("阿尔巴斯基")


def test_the_table_is_searched_filtered_and_sorted(show, holding):
    root = holding(
        {"name": "莫斯科", "type": "LOC", "count": 30},
        {"name": "德沃夏克", "count": 4, "latin": "Dvořák"},
        {"name": "约翰·蓝侬", "count": 100, "forms": {"约翰·蓝侬": 99, "約翰‧藍儂": 1}},
        {"name": "克林顿", "count": 7, "latin": "Clinton"},
    )
    page = show("-w", root)
    for query, found in {"dvorak": "德沃夏克", "约翰蓝": "约翰·蓝侬", "林頓": "克林顿"}.items():
        page.search(query)
        assert page.names == [found]
    page.search("")
    for column, order in [
        ("Count", "约莫克德"),
        ("Count", "德克莫约"),
        ("Name", "德克莫约"),
        ("Name", "约莫克德"),
        ("Original", "克德莫约"),
        ("Original", "德克莫约"),
    ]:
        page.press(column, "#columns")
        assert "".join(name[0] for name in page.names) == order
    page.select("filter", "Places")
    assert page.names == ["莫斯科"]
    page.select("filter", "With variants")
    assert page.names == ["约翰·蓝侬"]


def test_hostile_text_stays_text_in_the_page_and_in_what_it_saves(show, holding):
    markup = "</script><img/src=x/onerror=alert(1)>"
    formula = '=HYPERLINK("x","y")'
    example = {"text": f"😀{markup}克林顿", "start": 38, "end": 41, "source": "javascript:alert(1)"}
    forms = {"克林顿": 6, "克林頓": 4}
    root = holding(
        {"name": "克林顿", "forms": forms, "latin": formula, "examples": [example]},
        {"name": markup, "type": '"><b>', "latin": markup},
        *("__proto__", "甲,乙#丙"),
    )
    page = show("-w", root)
    assert page.names == ["克林顿", markup, "__proto__", "甲,乙#丙"]
    assert page.texts("#rows .sentence, #rows mark")[:2] == [example["text"], "克林顿"]
    assert page.texts("img, .type b, a") == []
    for row in (2, 3, 4):
        page.click(f"#rows tr:nth-child({row}) .block")
    assert read_word_list(page.save("block")) == page.names[1:]
    page.view("variants")
    page.type("a")
    assert "\"'=HYPERLINK" in (saved := page.save("glossary")).read_text("utf-8")
    assert entries_in(saved) == [Entry("克林顿", ("克林頓",), (), formula)]


def test_two_processes_give_the_same_content_as_one(learned, monkeypatch):
    arguments = learned, Glossary([Entry("克林顿", ("柯林顿",))]), ["巴黎"], 0.5
    alone = workspace.workspace_content(*arguments)
    monkeypatch.setattr(workspace, "_LARGE", 0)
    assert alone.names and workspace.workspace_content(*arguments) == alone


def test_with_fifty_thousand_names_only_a_page_of_them_is_drawn(browser, tmp_path):
    letters = itertools.product("阿巴德费格哈加卡拉马娜帕萨塔瓦", repeat=4)
    names = list(map("".join, itertools.islice(letters, 50_000)))
    rows = [
        Row(name, None, [Sentence("总统", name, "表示同意。", 0, {})], n, type="PER")
        for n, name in enumerate(names, 1)
    ]
    cards = [
        Card([CardForm(text, text, text, 1, []) for text in (name, f"{name}尔")], [], None, [])
        for name in names[:5000]
    ]
    content = Content(title="many", names=rows, groups=cards, sections=["a.txt"])
    decisions = Decisions("many", NameList(), NameList(), glossary_file(Glossary(), None))
    (tmp_path / "many.html").write_bytes(render_page(content, decisions))
    page = Page(browser, tmp_path / "many.html")
    elements = "return document.querySelectorAll('*').length"
    assert page.texts("output") == ["1–20 of 5,000"] and page.run(elements) < 3000
    page.view("names")
    assert page.texts("output") == ["1–50 of 50,000"] and page.run(elements) < 3000
    page.press("»")
    assert page.names == names[-50:]
    page.press("Count", "#columns")
    page.press("›")
    assert page.names == names[::-1][50:100]
    page.search(names[43_210])
    assert page.names == [names[43_210]]
