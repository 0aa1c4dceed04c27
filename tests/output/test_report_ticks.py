"""Reviewing in the report: ticks, keys and the position, and what they outlast."""

import os
import shutil
import time
from pathlib import Path

import pytest
from prose import entries_in
from report_page import Page, in_both, wait_for

from pnames.lexicon.glossary import Entry

VERONA = Entry("维罗纳", ("维洛纳",), (), "Verona")


@pytest.fixture
def book(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("book.txt"), tmp_path))


@in_both
def test_ticks_outlast_a_second_tab_and_a_mended_text(show, book):
    page = show(book)
    assert page.standings == page.unsaved == {}
    page.browser.switch_to.new_window("tab")
    second = Page(page.browser, page.path)
    first_tab, second_tab = page.browser.window_handles
    second.choose("维罗纳", "Approved")
    page.browser.switch_to.window(first_tab)
    wait_for(lambda: page.standings == {"维罗纳": "approved", "维洛纳": "variant"})
    page.view("names")
    page.click("[aria-label='Block 慕尼黑']")
    page.browser.switch_to.window(second_tab)
    wait_for(lambda: second.unsaved == {"glossary": 1, "block": 1})
    page.browser.close()
    page.browser.switch_to.window(first_tab)

    # Both names are now gone from the findings, and their ticks still count.
    text = book.read_text("utf-8").replace("维洛纳", "维罗纳").replace("慕尼黑", "城里")
    book.write_text(text, "utf-8")
    page = show(book)
    assert page.unsaved == {"glossary": 1, "block": 1} and page.browser.title.startswith("●")
    page.view("names")
    page.select("filter", "Unsaved")
    assert page.names == ["慕尼黑"]
    page.view("glossary")
    assert page.texts("#cards h3, #cards .tag") == ["维罗纳 / 维洛纳", "Unsaved"]
    assert entries_in(page.save("glossary")) == [VERONA]
    assert page.save("block").read_text("utf-8") == "慕尼黑\n"
    page.browser.refresh()
    assert page.unsaved == {} and page.texts("#cards .tag") == ["Saved"]
    page.choose("维罗纳", "Withdraw")
    assert page.unsaved == {"glossary": 1}
    assert entries_in(page.save("glossary")) == []


def test_a_saved_tick_gives_way_to_a_later_edit_of_the_file(show, book):
    page = show(book)
    page.choose("维罗纳", "Approved")
    glossary = page.save("glossary")
    page.choose("彼得洛夫斯基", "Approved")
    glossary.write_text("name,variants\n维洛纳,维罗纳\n", "utf-8")
    os.utime(glossary, (time.time() + 5,) * 2)
    page = show(book, "--glossary", glossary)
    assert page.unsaved == {"glossary": 1}
    assert [entry.name for entry in entries_in(page.save("glossary"))] == ["维洛纳", "彼得洛夫斯基"]
    assert page.unsaved == {} and page.standings["彼得洛夫斯基"] == "approved"


def test_ticks_on_another_text_are_offered_and_not_imposed(show, book):
    show(book).choose("维罗纳", "Approved")
    page = show(shutil.copy(book, book.with_name("second-draft.txt")))
    assert page.standings == {} and "book.txt" in page.find("#left-behind").text
    page.press("Use them here")
    page.browser.refresh()
    assert page.texts("#left-behind") == [] and entries_in(page.save("glossary")) == [VERONA]


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(show, book):
    page = show(book)
    page.run("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    page.choose("维罗纳", "Approved")
    assert "does not keep your ticks" in page.find("#no-storage").text
    assert entries_in(page.save("glossary")) == [VERONA]


def test_earlier_lists_are_shown_and_saved_with_their_comments(pnames, show, book, tmp_path):
    (block := tmp_path / "old.txt").write_text(
        "# 不查的\n博洛尼亞\n因斯布鲁克、纽约\n巴黎 # 已定\n", "utf-8"
    )
    page = show(book, "--block", block)
    page.view("names")
    page.select("filter", "Blocked")
    assert page.names == ["博洛尼亞", "因斯布鲁克", "纽约", "巴黎"]
    assert page.texts("#rows mark") == ["博洛尼亚", "因斯布鲁克"]
    page.click("[aria-label='Block 因斯布鲁克']")
    page.select("filter", "All")
    for label in ("Allow 慕尼黑", "Allow 敖德萨", "Block 慕尼黑", "Block 卡塔琳娜·霍夫曼"):
        page.click(f"[aria-label='{label}']")
    assert page.unsaved == {"allow": 1, "block": 3}
    assert page.save("allow").read_text("utf-8") == "敖德萨\n"
    lines = (saved := page.save("block")).read_text("utf-8").splitlines()
    assert lines == ["# 不查的", "博洛尼亞", "巴黎 # 已定", "纽约", "慕尼黑", "卡塔琳娜·霍夫曼"]
    text = "他去过慕尼黑、博洛尼亚和因斯布鲁克。"
    (record,) = pnames("tag", "--block", saved, stdin=text).records
    assert [span["text"] for span in record["spans"]] == ["因斯布鲁克"]


def test_keys_decide_one_finding_after_another(show, book):
    page = show(book)
    first, second, third = (heading.split(" / ") for heading in page.texts("#cards h3"))
    page.type("a2d")
    decided = {
        first[0]: "approved",
        first[1]: "variant",
        second[0]: "variant",
        second[1]: "approved",
    }
    assert page.standings == decided | {third[0]: "approved", third[1]: "different"}
    page.type("u/a")  # what is typed into the search is no command
    assert page.find("#search").get_attribute("value") == "a"
    page.search("")
    assert page.standings == decided
    page.select("filter", "Undecided")
    assert page.texts("#cards h3") == [" / ".join(third)]


_IN_VIEW = """
const node = document.querySelector(arguments[0]);
const box = node.getBoundingClientRect();
const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
return box.left >= 0 && box.right <= innerWidth && node.contains(hit)
"""


@in_both
def test_hundreds_of_names_are_reviewed_by_keys_from_a_position_that_lasts(show, holding):
    names = [f"{a}{b}斯基" for a in "阿巴德费格哈加卡" for b in "拉马娜帕萨塔瓦"]
    page = show("-w", holding(*({"name": name, "count": n} for n, name in enumerate(names, 1))))
    page.press("Count", "#columns")
    page.type("abbkb" + "j" * 49)
    assert page.texts("output, [aria-current] b") == ["51–56 of 56", names[::-1][51]]
    page.type("kkkkk")
    for _ in range(2):
        assert (
            page.texts("[aria-current] b") == [names[::-1][46]] and page.run("return scrollY") > 500
        )
        for part in ("[aria-current] b", "th.block-column", "#search", "#save-block"):
            assert page.run(_IN_VIEW, part), part
        page.browser.refresh()
    assert page.save("allow").read_text("utf-8").split() == [names[-1]]
    assert page.save("block").read_text("utf-8").split() == [names[-2]]


def test_in_a_narrow_window_sentences_and_headings_are_on_screen(show, book):
    page = show(book)
    try:
        for width in (700, 420):
            size = {"width": width, "height": 500, "deviceScaleFactor": 1, "mobile": False}
            page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
            for view, heading in ("variants", "[aria-current] h3"), ("names", "th.block-column"):
                page.view(view)
                page.type("j" * 12)
                for part in ("[aria-current] mark", "[aria-current] input", heading):
                    assert page.run(_IN_VIEW, part), (width, part)
                assert page.run("return document.documentElement.scrollWidth <= innerWidth")
    finally:
        page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
