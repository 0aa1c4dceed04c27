"""The glossary that the report saves: the user's own file, with the page's decisions in it."""

import csv
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from prose import entries_in
from report_page import in_both

from pnames.lexicon.book import Book
from pnames.lexicon.glossary import Entry
from pnames.lexicon.glossary_file import read_glossary
from pnames.lexicon.review import Review
from pnames.sources.read import read_records

BOOK = Path(__file__).with_name("book.txt")
TEAM = [
    ["《夜车》译名表", "", "", ""],
    ["原文", "译名", "异译", "备注"],
    ["# 地名", "", "", ""],
    ["Verona", "维罗纳", "维洛纳（初稿）、维若纳", '编辑已确认，见"附录"\n第二行'],
    ["Munich", "慕尼黑", "无", "沿用旧译"],
    ["", "敖德萨", "", ""],
    ["Bologna", "", "", "待查"],
]


def rows_in(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, **dialect))


def findings(book, glossary):
    book = Book(read_records([book]))
    review = Review(book, book.tagger(), read_glossary(glossary))
    return {tuple(form.text for form in group.forms) for group in review.findings}


def libreoffice(path, to, folder, *options):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice; see .ci/install-packages")
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", to, "--outdir", folder]
    subprocess.run([*command, path], check=True, capture_output=True)
    return folder / f"{path.stem}.{to.partition(':')[0]}"


def revise(page):
    """One decision of each kind, on the team's glossary."""
    page.choose("彼得洛夫斯基", "Another name")
    page.view("glossary")
    page.choose("维若纳", "Approved")
    page.choose("慕尼黑", "Withdraw")
    page.choose("敖德萨", "Withdraw")


REVISED = [
    Entry("维若纳", ("维洛纳", "维罗纳"), (), "Verona"),
    Entry("彼得罗夫斯基", (), ("彼得洛夫斯基",), "Petrovsky"),
]


@in_both
def test_decisions_are_obeyed_shown_again_and_withdrawn(pnames, show, tmp_path):
    book = shutil.copy(BOOK, tmp_path)
    page = show(book)
    page.choose("维洛纳", "Approved")
    page.choose("彼得洛夫斯基", "Another name")
    page.choose("卡塔琳娜·霍夫曼", "Approved")
    glossary = page.save("glossary")
    assert entries_in(glossary) == [
        Entry("维洛纳", ("维罗纳",), (), "Verona"),
        Entry("彼得罗夫斯基", (), ("彼得洛夫斯基",), "Petrovsky"),
        Entry("卡塔琳娜·霍夫曼", ("卡塔琳娜•霍夫曼",), (), "Katharina Hofmann"),
    ]
    assert len(pnames("fix", book, "--glossary", glossary, "--write").out.splitlines()) == 6
    assert findings(Path(book), glossary) == set()

    page = show(book, "--glossary", glossary)
    assert page.texts("#cards h3") == []
    page.view("glossary")
    assert page.texts("#cards .tag") == ["In your glossary"] * 3
    assert page.standings["彼得洛夫斯基"] == "different"
    page.choose("彼得洛夫斯基", "Withdraw")
    assert page.texts(".mend mark") == ["彼得洛夫斯基"] * 2
    assert findings(Path(book), page.save("glossary")) == {("彼得罗夫斯基", "彼得洛夫斯基")}


def test_other_names_in_a_larger_group_stay_apart(show, tmp_path):
    counts = {"彼得罗夫斯基": 6, "彼得洛夫斯基": 3, "彼德罗夫斯基": 1, "彼德羅夫斯基": 1}
    book = tmp_path / "book.txt"
    book.write_text("".join(f"老先生{name}点了点头。\n" * n for name, n in counts.items()), "utf-8")
    page = show(book)
    assert sorted(page.texts(".spelling b")) == sorted(counts) and len(page.texts("h3")) == 1
    page.choose("彼得罗夫斯基", "Approved")
    page.choose("彼德羅夫斯基", "Another name")
    assert page.standings["彼德罗夫斯基"] == "different"  # which is the same, in the other script
    lead, other, *twins = counts
    found = {frozenset(group) for group in findings(book, page.save("glossary"))}
    assert found == {frozenset([lead, other]), frozenset(twins)}
    page.choose(other, "Another name")
    found = {frozenset(group) for group in findings(book, page.save("glossary"))}
    assert found == {frozenset(twins)}


def test_columns_comments_and_order_survive_and_so_does_libreoffice(show, tmp_path):
    with (given := tmp_path / "译名.csv").open("w", encoding="gbk", newline="") as stream:
        csv.writer(stream).writerows(TEAM)
    page = show(BOOK, "--glossary", given)
    assert rows_in(page.save("glossary", given.name)) == TEAM
    revise(page)
    saved = page.save("glossary", given.name)
    assert rows_in(saved) == [
        TEAM[0],
        [*TEAM[1], "不同"],
        TEAM[2],
        ["Verona", "维若纳", "维洛纳（初稿）、维罗纳", TEAM[3][3], ""],
        ["# Munich", *TEAM[4][1:]],
        [*TEAM[6], ""],
        ["Petrovsky", "彼得罗夫斯基", "", "", "彼得洛夫斯基"],
    ]
    dialect = "Text - txt - csv (StarCalc):44,34,76"  # commas, quotes and UTF-8
    sheet = libreoffice(saved, "ods", tmp_path / "opened", f"--infilter={dialect}")
    back = libreoffice(sheet, f"csv:{dialect}", tmp_path / "saved")
    assert entries_in(sheet) == entries_in(back) == REVISED
    assert [row[3] for row in rows_in(back)] == [row[3] for row in rows_in(saved)]

    page = show(BOOK, "--glossary", sheet)
    page.choose("维罗纳", "Approved")
    workbook = page.save("glossary", "译名.xlsx")
    assert entries_in(workbook)[0] == Entry("维罗纳", ("维洛纳", "维若纳"), (), "Verona")


@in_both
def test_a_workbook_keeps_its_sheets_styles_and_formulas(show, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.title = "说明"
    workbook.active["A1"] = "=1+1"
    terms = workbook.create_sheet("人名 & 地名")
    terms.append([])
    for number, row in enumerate(TEAM):
        terms.append(["序号" if number == 1 else number or None, *(cell or None for cell in row)])
    terms["C5"].font = openpyxl.styles.Font(bold=True)
    workbook.save(given := tmp_path / "team.xlsx")
    page = show(BOOK, "--glossary", given)
    revise(page)
    saved = page.save("glossary", given.name)
    assert entries_in(saved) == REVISED
    about, terms = openpyxl.load_workbook(saved)
    assert about["A1"].value == "=1+1" and terms["C5"].font.bold
    assert [cell.value for cell in terms[6]] == [4, "Munich", None, None, "沿用旧译", None]
    if page.browser.name == "firefox":
        assert entries_in(libreoffice(saved, "xlsx", tmp_path / "saved")) == REVISED


def test_a_markdown_glossary_keeps_its_prose_and_tables(show, tmp_path):
    before = "# 译名\n\n| 译名 | 备注 |\n| --- | --- |\n| 洛伦佐 | 甲\\|乙 |\n"
    after = "\n## 地名\n\n| name | variants |\n| --- | --- |\n| {} | {} |\n\n完。\n"
    (given := tmp_path / "names.md").write_text(before + after.format("维罗纳", ""), "utf-8")
    page = show(BOOK, "--glossary", given)
    page.choose("维洛纳", "Approved")
    assert page.save("glossary", given.name).read_text("utf-8") == before + after.format(
        "维洛纳", "维罗纳"
    )


# Presses the page's own controls at random, and notes what the cards and the file then say.
_WALK = """
let seed = 7;
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
return Array.from({ length: 120 }, () => {
  document.getElementById(pick(["tab-variants", "tab-variants", "tab-glossary"])).click();
  const controls = document.querySelectorAll(".verdict :enabled:not(:checked)");
  if (!controls.length) return null;
  const control = pick(controls);
  const line = control.closest(".verdict");
  const [card, spelling] = [line.closest("article"), line.ariaLabel];
  const at = [...card.parentNode.children].indexOf(card);
  control.click();
  const boxes = [...document.querySelectorAll("article")[at].querySelectorAll(":checked")];
  const standings = boxes.map((box) => [box.closest(".verdict").ariaLabel, box.value]);
  return [spelling, control.value || null, Object.fromEntries(standings), glossaryFile().join("")];
}).filter(Boolean);
"""


def test_whatever_is_pressed_the_file_says_what_the_card_does(show, holding, tmp_path):
    (given := tmp_path / "given.csv").write_text(
        "name,variants,different,notes\n彼得洛夫斯基,彼特洛夫斯基,彼得罗芙斯基,甲\n维罗纳,,维洛纳,乙\n",
        "utf-8",
    )
    counts = {
        "彼得罗夫斯基": 90,
        "彼得洛夫斯基": 9,
        "彼德罗夫斯基": 2,
        "克林斯曼": 50,
        "克林思曼": 2,
        "科林斯曼": 1,
    }
    root = holding(
        *({"name": name, "count": n} for name, n in counts.items()),
        {"name": "维罗纳", "forms": {"维罗纳": 9, "維羅納": 1}},
    )
    steps = show("-w", root, "--glossary", given).run(_WALK)
    assert {chosen for _, chosen, _, _ in steps} == {"approved", "variant", "different", None}
    for spelling, chosen, standings, text in steps:
        given.write_text(text, "utf-8", newline="")
        glossary = read_glossary(given)
        assert "甲" in text and "乙" in text
        assert chosen is None or standings[spelling] == chosen
        same = [spelling for spelling, standing in standings.items() if standing != "different"]
        for other, standing in standings.items() if same else ():
            assert (glossary.approved(other) == other) or standing != "approved"
            assert glossary.rejects(other) or standing != "variant"
            assert glossary.apart(same[0], other) == (standing == "different")


def test_a_decision_in_the_other_script_is_shown(show, tmp_path):
    (glossary := tmp_path / "g.csv").write_text("name,variants\n維羅納,維洛納\n", "utf-8")
    page = show(BOOK, "--glossary", glossary)
    assert page.standings["维洛纳"] == "variant"
