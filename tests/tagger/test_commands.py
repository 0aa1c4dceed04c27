"""`eval`, `explain` and `train`."""

import json
import math

import pytest

from pnames import load
from pnames.tagger.drift import sample_text
from pnames.tagger.modelfile import BUNDLED, read_model
from pnames.text.script import fold


def record(text, *names, **more):
    spans = [
        {"start": text.index(name), "end": text.index(name) + len(name), "type": kind}
        for name, kind in names
    ]
    return json.dumps({"text": text, "spans": spans, **more}, ensure_ascii=False) + "\n"


GOLD = (
    record("克林顿抵达莫斯科。", ("克林顿", "PER"), ("莫斯科", "ORG"), source="a", id="one")
    + record("张三访问了巴黎。", ("张三", "PER"), source="b")
    + record("他访问了伦敦。", source="b", optional=[[4, 5]])
    + record("李四来了。", ("李四", "PER"), source="b")
)


def test_eval_counts_exact_spans_and_ignores_optional_ones(pnames):
    (found,) = pnames("eval", "-", "--json", "--errors", stdin=GOLD).records
    rates = [found[key] for key in ("precision", "recall", "f1", "type_accuracy")]
    assert rates == [66.67, 50, 57.14, 50]
    assert {source: row["f1"] for source, row in found["by_source"].items()} == {"a": 100, "b": 0}
    assert [(error["kind"], error["name"]) for error in found["errors"]] == [
        ("type", "莫斯科"),
        ("spurious", "巴黎"),
        ("missed", "张三"),
        ("missed", "李四"),
    ]


def test_eval_prints_a_table_and_a_signature(pnames):
    lines = pnames("eval", "-", "--errors", stdin=GOLD).out.splitlines()
    assert lines[0].split() == ["type", "one", "克林顿抵达[莫斯科]。", "LOC", "for", "ORG"]
    assert lines[-2].split() == ["all", "4", "66.67", "50.00", "57.14", "50.00"]
    assert lines[-1].startswith("gold: ")


def test_the_signature_changes_with_every_setting(pnames, tmp_path):
    def signature(*options):
        (scores,) = pnames("eval", "-", "--json", *options, stdin=GOLD, cwd=tmp_path).records
        return tuple(scores["signature"].items())

    (tmp_path / "a").write_text("克林顿\n莫斯科\n", "utf-8")
    (tmp_path / "same").write_text("莫斯科\n克林頓\n", "utf-8")
    settings = [(), ("--min-score", 0.9), ("--allow", "a"), ("--block", "a")]
    signatures = [signature(*options) for options in settings]
    assert len(set(signatures)) == len(settings)
    assert signature("--block", "same") == signatures[-1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_labelled_files_are_read_as_people_save_them(pnames, tmp_path, encoding):
    (path := tmp_path / "gold.jsonl").write_text(GOLD.replace("\n", "\r\n\r\n"), encoding)
    assert pnames("eval", path).out == pnames("eval", "-", stdin=GOLD).out


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([{"start": 0, "end": 9}], "not a stretch"),
        ([{"start": 0, "end": 2, "text": "克林顿"}], "count code points"),
        ([{"start": 0, "end": 3}, {"start": 2, "end": 4}], "overlaps"),
        ([{"start": 0, "end": 3, "type": "人"}], "PER, LOC"),
        ("克林顿", "spans"),
    ],
)
def test_a_bad_label_is_named_with_its_line(pnames, tmp_path, spans, message):
    (path := tmp_path / "gold.jsonl").write_text(
        GOLD + json.dumps({"text": "克林顿说", "spans": spans}), "utf-8"
    )
    error = pnames("eval", path, code=2).err
    assert "gold.jsonl:5" in error and message in error


def test_explain_adds_up_to_the_score(pnames):
    (found,) = pnames("explain", "记者采访了托尔维。", "-s", "托尔维", "--json").records
    amounts = [amount for key in ("characters", "lexicon", "context") for _, amount in found[key]]
    scale = read_model(BUNDLED).scale
    odds = scale.slope * (sum(amounts) + found["size"]) + scale.bias
    assert found["taken"] and found["type"] == "PER"
    assert found["score"] == pytest.approx(1 / (1 + math.exp(-odds)), abs=0.05)
    assert sum(found["types"].values()) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("text", "string", "reason"),
    [
        ("物资运到索马里。", "马里", "overlaps 索马里"),
        ("我们今天开会。", "我们", "gate"),
        ("他克服了困难。", "克", "no name is of that form"),
    ],
)
def test_explain_says_why_a_string_was_not_taken(pnames, text, string, reason):
    shown = pnames("explain", text, "--string", string).out
    assert "not taken" in shown and reason in shown


def test_explain_names_the_list_that_decided(pnames, tmp_path):
    (path := tmp_path / "block.txt").write_text("克林頓\n", "utf-8")
    assert "on the block list" in pnames("explain", "克林顿说", "--block", path).out
    assert "does not hold" in pnames("explain", "克林顿说", "-s", "布什", code=2).err


def test_train_learns_names_non_names_and_types_and_forgets_nothing(pnames, tmp_path):
    (labelled := tmp_path / "mine.jsonl").write_text(
        record("魔法师夜岚推开了门。", ("夜岚", "PER"))
        + record("大家都在等夜岚回来。", ("夜岚", "PER"))
        + record("我们的产品叫莫斯克，很好用。")
        + record("新版莫斯克已经上线。")
        + record("他在日内瓦工作。", ("日内瓦", "ORG")),
        "utf-8",
    )
    model = tmp_path / "mine.pnm"
    assert "100.0 after" in pnames("train", labelled, "-o", model).err
    text = "后来夜岚买了莫斯克，又去了日内瓦。克林顿访问了莫斯科。"
    (found,) = pnames("tag", "--model", model, stdin=text).records
    assert [(span["text"], span["type"]) for span in found["spans"]] == [
        ("夜岚", "PER"),
        ("日内瓦", "ORG"),
        ("克林顿", "PER"),
        ("莫斯科", "LOC"),
    ]
    assert "also the input" in pnames("train", labelled, "-o", labelled, code=2).err


def test_train_leaves_other_strings_alone_and_says_what_changed(pnames, tmp_path):
    taught = [("夜岚", "PER"), ("风息堡", "LOC"), ("铁蛋", "PER")]
    labelled = "".join(record(f"后来{name}出现在门口。", (name, kind)) for name, kind in taught)
    labelled += record("他在伯克利读书。") + record("莫斯科下雪了。")
    model, other = tmp_path / "mine.pnm", tmp_path / "other.txt"
    other.write_text("大家都在等夜岚。\n他去过莫斯科和巴黎。\n", "utf-8")
    report = pnames("train", "-", "-o", model, "--compare", other, stdin=labelled).err
    assert "2 other records: 1 gained, 1 lost, 0 retyped" in report and "lost: 莫斯科 ×1" in report
    strings = [name for name, _ in taught] + ["伯克利", "莫斯科"]
    rest = [text for text in sample_text() if not any(string in fold(text) for string in strings)]
    assert load(model).tag_many(rest) == load().tag_many(rest)
    assert "sample sentences" in pnames("train", "-", "-o", model, stdin=labelled).err


@pytest.mark.parametrize("tool", ["doccano", "label-studio"])
def test_train_and_eval_read_what_tag_writes_for_annotation(pnames, tmp_path, tool):
    (allow := tmp_path / "allow.txt").write_text("夜岚\n", "utf-8")
    labelled = tmp_path / "labelled.json"
    pnames(
        "tag",
        "-f",
        tool,
        "--allow",
        allow,
        "-o",
        labelled,
        stdin="😀夜岚见到了克林顿。\n今天下雨。",
    )
    (scores,) = pnames("eval", labelled, "--json").records
    assert (scores["gold"], scores["correct"]) == (2, 1)
    assert "100.0 after" in pnames("train", labelled, "-o", tmp_path / "mine.pnm").err


def test_a_persons_annotation_wins_over_the_prediction(pnames):
    def result(end):
        return {"result": [{"value": {"start": 0, "end": end, "labels": ["PER"]}}]}

    task = {"data": {"text": "克林顿说"}, "predictions": [result(2)], "annotations": [result(3)]}
    assert pnames("eval", "-", "--json", stdin=json.dumps([task])).records[0]["f1"] == 100


def test_a_task_that_nobody_labelled_is_not_taken_for_one_without_names(pnames):
    data, region = {"text": "克林顿说"}, {"start": 0, "end": 3, "labels": ["PER"]}
    tasks = [
        {"data": data, "annotations": [{"result": [{"value": region}]}], "predictions": [7]},
        {"data": data, "annotations": [{"result": [], "was_cancelled": True}]},
        {"data": data, "annotations": [], "predictions": [{"result": []}]},
    ]
    result = pnames("eval", "-", "--json", stdin=json.dumps(tasks))
    assert result.records[0]["f1"] == 100 and "task 2: 2 skipped or unannotated" in result.err


@pytest.mark.parametrize(
    "labelled",
    [
        {
            "text": "克林顿说",
            "annotation_id": 1,
            "ner": [{"start": 0, "end": 3, "labels": ["LOC"]}],
        },
        {"data": "克林顿说", "label": [[0, 3, "LOC"]]},
        {"text": "克林顿说", "spans": [{"start": 0, "end": 3, "label": "LOC"}]},
    ],
)
def test_other_exports_keep_their_spans_and_types(pnames, labelled):
    nameless = {"text": "今天下雨", "annotation_id": 2}
    (scores,) = pnames("eval", "-", "--json", stdin=json.dumps([labelled, nameless])).records
    assert (scores["f1"], scores["type_accuracy"]) == (100, 0)


def test_no_piece_replaces_a_string_that_is_no_name_and_it_can_become_one_again(pnames, tmp_path):
    model, text = tmp_path / "mine.pnm", "代表团抵达布达佩斯，又飞往布达佩斯郊外。"
    pnames("train", "-", "-o", model, stdin=record("布达佩斯很好用。"))
    assert load(model).tag(text) == []
    again = record("布达佩斯很冷。", ("布达佩斯", "LOC"))
    pnames("train", "-", "--model", model, "-o", model, stdin=again)
    assert [span.text for span in load(model).tag(text)] == ["布达佩斯"] * 2


def test_a_mapping_is_no_list_of_texts():
    with pytest.raises(TypeError, match="not a mapping"):
        load().tag_many({"text": ["克林顿"]})
