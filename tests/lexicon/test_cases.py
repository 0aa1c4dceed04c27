"""Small books that went wrong in an editor's hands."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
READ = CASES.parents[1] / "sources/cases"


@pytest.fixture
def names(pnames):
    """Each group of `variants --all` on a case, as its spellings and their counts."""

    def run(number, *flags):
        [folder] = CASES.glob(f"{number:02}-*")
        if (folder / "glossary.csv").exists():
            flags = (*flags, "--glossary", "glossary.csv")
        [text] = (path.name for path in folder.iterdir() if path.name != "glossary.csv")
        run.records = pnames("variants", text, "--all", "-f", "jsonl", *flags, cwd=folder).records
        run.text = lambda: pnames("variants", text, *flags, cwd=folder).out
        return [{form["text"]: form["count"] for form in group["forms"]} for group in run.records]

    return run


@pytest.mark.parametrize(
    ("number", "groups"),
    [
        (1, [{"星光-守望者": 2}]),
        (2, [{"化石-收藏者": 1}, {"物种-记录者": 1}]),
        (4, [{"海塔": 5}, {"赛因": 5}]),
        (5, [{"维尔卡诺斯": 6}]),
        (9, [{"黑泽千岁": 4, "黒沢千歳": 1}]),
        (10, [{"索洛科夫": 24, "索洛霍夫": 9}]),
        (11, []),
    ],
)
def test_names_and_counts(names, number, groups):
    assert names(number) == groups


def test_a_source_column_decides(names):
    assert names(6, "--field", "target", "--source-field", "source") == [
        {"泰西瓦尔": 2, "特斯法": 1, "Tessival": 1},
        {"哈罗德": 3},
        {"哈尔罗德": 1},
    ]
    assert [group["latin"] for group in names.records] == ["Tessival", "Harlod", "Halrud"]
    assert names.records[0]["forms"][2]["places"][0]["id"] == "8"


def test_a_place_in_json_is_its_key(names):
    assert names(8) == [{"维罗纳": 2, "维洛纳": 1}]
    assert names.records[0]["forms"][1]["places"][0]["id"] == "quest.b"


@pytest.mark.parametrize(
    ("path", "groups"),
    [
        (READ / "wrapped-variants.txt", []),
        (READ / "dialogue.json", [["艾德温", "爱德温"]]),
        (CASES / "kangxi-variants.txt", [["米勒", "密勒"]]),
        (CASES / "variants-surname-in-full-name.srt", [["托托·罗伊", "托托·罗尔"]]),
        (CASES / "variants-false-from-absorbed-word.txt", []),
        (CASES / "variants-spaced-or-damaged-dot.txt", [["托马斯·温特伯格", "托马斯 · 温特伯格"]]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_findings(pnames, path, groups):
    found = pnames("variants", path, "-f", "jsonl").records
    assert [[form["text"] for form in group["forms"]] for group in found] == groups
