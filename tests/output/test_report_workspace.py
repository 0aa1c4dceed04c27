"""The report on a workspace, in Chromium."""

import itertools

from bootstrap_texts import history, items
from prose import entries_in
from report_page import Page

from pnames.lexicon.glossary import Entry
from pnames.output.report.content import Card, CardForm, Content, Decisions, Row, Sentence
from pnames.output.report.page import render_page
from pnames.sources.wordlists import read_word_list


def test_growth_characters_and_cue_words_are_those_of_the_run(show, learned):
    page = show("-w", learned)
    assert page.texts("h2") == ["Growth", "Names", "Variants", "Characters", "Cue words"]
    assert page.texts("figure:first-child circle") == [
        f"Iteration {row['iteration']}: {row['names']}" for row in history(learned)
    ]
    assert page.names == [name["name"] for name in items(learned / "names.jsonl")]
    assert page.texts("#rows mark") == page.names
    characters = items(learned / "characters.jsonl")
    assert page.texts("#character-list li") == [row["character"] for row in characters]
    assert "总统" in page.texts("#cue-rows li")


def test_a_workspace_that_was_only_seeded(pnames, show, tmp_path):
    (tmp_path / "a.txt").write_text("总统克林顿表示同意。", "utf-8")
    pnames("seed", "-w", tmp_path / "names", "--config", "paper", "--corpus", tmp_path / "a.txt")
    page = show("-w", tmp_path / "names")
    assert page.texts("#growth-summary") == ["0 iterations; not yet stopped."]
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
        page.search("names", query)
        assert page.names == [found]
    page.search("names", "")
    for column, order in [
        ("Count", "约莫克德"),
        ("Count", "德克莫约"),
        ("Name", "德克莫约"),
        ("Name", "约莫克德"),
        ("Latin", "克德莫约"),
        ("Latin", "德克莫约"),
    ]:
        page.press(column, "#columns")
        assert "".join(name[0] for name in page.names) == order
    page.select("#names-filter", "Places")
    assert page.names == ["莫斯科"]
    page.select("#names-filter", "With variants")
    assert page.texts("#rows .others") == ["約翰‧藍儂"]


def test_hostile_text_stays_text_in_the_page_and_in_what_it_saves(show, holding):
    markup = "</script><img src=x onerror=alert(1)>"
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
    assert page.texts("#rows .sentence, #rows mark") == [example["text"], "克林顿"]
    assert page.texts("img, #rows b, a:not([href^='#'])") == []
    for row in (2, 3, 4):
        page.click(f"#rows tr:nth-child({row}) .block")
    assert read_word_list(page.save("block.txt")) == page.names[1:]
    page.press("In the glossary")
    assert "\"'=HYPERLINK" in (saved := page.save("glossary.csv")).read_text("utf-8")
    assert entries_in(saved) == [Entry("克林顿", ("克林頓",), (), formula)]


def test_with_fifty_thousand_names_only_a_page_of_them_is_drawn(browser, tmp_path):
    letters = itertools.product("阿巴德费格哈加卡拉马娜帕萨塔瓦", repeat=4)
    names = list(map("".join, itertools.islice(letters, 50_000)))
    rows = [
        Row(name, "PER", n, 0.9, None, [], [Sentence("总统", name, "表示同意。", "a.txt", "")])
        for n, name in enumerate(names)
    ]
    cards = [
        Card([CardForm(name, 2, []), CardForm(f"{name}尔", 1, [])], ["sound"], None, [])
        for name in names[:5000]
    ]
    content = Content(title="many", names=rows, groups=cards, decisions=Decisions([], [], []))
    (tmp_path / "many.html").write_bytes(render_page(content))
    page = Page(browser, tmp_path / "many.html", tmp_path)
    assert page.texts("output") == ["1–20 of 5,000", "1–50 of 50,000"]
    assert len(page.texts("*")) < 3000
    page.press("»", "#names-pager")
    assert page.names == names[-50:]
    page.press("Count", "#columns")
    page.press("›", "#names-pager")
    assert page.names == names[::-1][50:100]
    page.search("names", names[43_210])
    assert page.names == [names[43_210]]
