"""Which names `export` chooses, its lists and termbases, and where it writes them."""

import csv
import gzip
import io
import os

import pytest
from bootstrap_texts import PEOPLE, PLACES, contents
from hypothesis import given
from hypothesis import strategies as st
from translate.storage.tbx import tbxfile

from pnames.bootstrap.workspace.names import Example, Name
from pnames.output.exports import FORMATS, termbases
from pnames.output.spans.tagged import one_line


def names(result):
    return [record["name"] for record in result.records]


@pytest.fixture(scope="module")
def few(holding):
    example = {"text": '他说："<克林顿> & 同事"', "start": 5, "end": 8, "source": "a.txt"}
    return holding(
        {
            "name": "克林顿",
            "score": 0.99,
            "forms": {"克林頓": 3, "克林顿": 7},
            "latin": "Clinton",
            "examples": [example],
        },
        {"name": "莫斯科", "type": "LOC", "score": 0.95, "count": 2},
        {"name": "诺基亚", "type": "ORG", "score": 0.8},
        {"name": "佐尔格拉维茨卡娅", "score": 0.6, "count": 1},
    )


def test_a_run_is_listed_best_first_with_evidence_and_left_untouched(pnames, learned):
    before = contents(learned)
    records = pnames("export", "-w", learned).records
    assert {"克林顿", "莫斯科"} <= {record["name"] for record in records} <= {*PEOPLE, *PLACES}
    scores = [record["score"] for record in records]
    assert scores == sorted(scores, reverse=True)
    for record in records:
        example = record["examples"][0]
        assert example["text"][example["start"] : example["end"]] == record["name"]
        assert record["evidence"] and record["count"] == sum(record["forms"].values())
    assert contents(learned) == before


def test_without_a_workspace_the_bundled_names_are_listed(pnames):
    listed = names(pnames("export"))
    assert len(listed) > 10_000 and {"克林顿", "莫斯科"} <= set(listed)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--type loc,ORG", ["莫斯科", "诺基亚"]),
        ("--type LOC --type PER --min-count 2", ["克林顿", "莫斯科"]),
        ("--min-score 0.95", ["克林顿", "莫斯科"]),
        ("--new", ["佐尔格拉维茨卡娅"]),
        ("--sample 9 --type PER", ["克林顿", "佐尔格拉维茨卡娅"]),
    ],
)
def test_filters(pnames, few, options, expected):
    assert names(pnames("export", "-w", few, *options.split())) == expected


def test_a_sample_repeats_until_the_seed_changes(pnames, learned):
    def sample(*options):
        return names(pnames("export", "-w", learned, *options))

    drawn = sample("--sample", 8)
    assert len(drawn) == 8 and drawn == [name for name in sample() if name in drawn]
    assert sample("--sample", 8) == drawn != sample("--sample", 8, "--seed", 1)


def test_an_empty_result_says_why(pnames, few, holding):
    result = pnames("export", "-w", few, "--type", "MISC")
    assert result.out == "" and "none passes the filters" in result.err
    assert "has none yet" in pnames("export", "-w", holding(), "--format", "jieba").err


def test_blocked_names_go_at_once_in_either_script(pnames, holding, tmp_path):
    root = holding("克林顿", "莫斯科", "诺基亚")
    (root / "block.txt").write_text("克林頓\n", "utf-8")
    (tmp_path / "more.txt").write_text("# 品牌\r\n诺基亚\r\n", "utf-16")
    assert names(pnames("export", "-w", root, "--block", tmp_path / "more.txt")) == ["莫斯科"]


def test_csv_opens_in_excel(pnames, few):
    text = pnames("export", "-w", few, "--format", "csv").out
    assert text.startswith("\ufeffname,type,score,count,latin,forms,example,source\r\n")
    assert list(csv.reader(io.StringIO(text)))[1] == [
        *("克林顿", "PER", "0.99", "10", "Clinton", "克林顿|克林頓"),
        *('他说："<克林顿> & 同事"', "a.txt"),
    ]


@given(st.text(" \t\r\n\"',;=+-@＝克A1(") | st.text())
def test_no_csv_cell_is_a_formula_or_breaks_its_row(text):
    name = Name(text, "PER", 0.9, 1, latin=text, examples=[Example(text, 0, 0, text)])
    _, line = termbases.table([name]).decode("utf-8-sig").splitlines()
    (row,) = csv.reader([line])
    assert row[0] in (one_line(text), f"'{one_line(text)}") and len(row) == 8
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_tbx_loads_in_translate_toolkit(pnames, few):
    units = tbxfile.parsestring(pnames("export", "-w", few, "--format", "tbx").out.encode()).units
    assert [(unit.source, unit.target, unit.getnotes()) for unit in units[:2]] == [
        ("克林顿", "Clinton", "PER"),
        ("莫斯科", None, "LOC"),
    ]
    assert [term.text for term in units[0].xmlelement.iter("term")] == [
        *("克林顿", "克林頓", "Clinton")
    ]
    assert units[0].xmlelement.findtext(".//descrip") == '他说："<克林顿> & 同事"'


@given(st.text("<&]>\x00\x0b\ufffe\uffff😀克") | st.text())
def test_any_text_gives_well_formed_tbx(text):
    name = Name("克林顿", "PER", 0.9, 1, latin=text, examples=[Example(text, 0, 0, "")])
    assert [unit.source for unit in tbxfile.parsestring(termbases.tbx([name])).units] == ["克林顿"]


def test_output_takes_the_place_of_the_old_file(pnames, few, tmp_path):
    output = tmp_path / "names.jsonl.gz"
    output.write_bytes(b"old")
    os.link(output, tmp_path / "held by a reader")
    assert pnames("export", "-w", few, "-o", output).out == ""
    assert gzip.decompress(output.read_bytes()).decode() == pnames("export", "-w", few).out
    assert contents(tmp_path).keys() == {output.name, "held by a reader"}
    assert (tmp_path / "held by a reader").read_bytes() == b"old"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-w nowhere", "nowhere: no workspace here"),
        ("-w {} --type person", "'PER', 'LOC', 'ORG', 'MISC'"),
        ("-w {} --format word", FORMATS[1]),
        ("-w {} --block gone.txt", "gone.txt"),
        ("-w {} --block old", "old is also the input"),
        ("-w {} --min-score nan", "--min-score"),
        ("-w {} -o {}/names.jsonl", "the workspace's own files"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_lost(pnames, few, tmp_path, options, message):
    (tmp_path / "old").write_bytes(b"old")
    before = contents(few)
    arguments = [option.replace("{}", str(few)) for option in options.split()]
    assert message in pnames("export", "-o", "old", *arguments, code=2, cwd=tmp_path).err
    assert contents(tmp_path) == {"old": b"old"} and contents(few) == before
