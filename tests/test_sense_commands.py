"""`pnames sense`, as its users run it."""

import gzip
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pnames.sense import model as models
from pnames.sense import modelfile
from pnames.sense.examples import context_of

METHODS = pytest.mark.parametrize("method", ["bayes", "flipflop"])


def tokens(sentence, sense=None):
    words = sentence.split()
    return labelled({"tokens": words, "position": words.index("line")}, sense)


def text(sentence, sense=None):
    start = sentence.index("[")
    span = {"start": start, "end": sentence.index("]") - 1}
    return labelled({"text": sentence.replace("[", "").replace("]", ""), **span}, sense)


def labelled(record, sense):
    return record if sense is None else {**record, "sense": sense}


def jsonl(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


LINES = [
    tokens(f"{owner} {kind} line {ending}", sense)
    for sense, kinds in {"queue": "long ticket lunch", "phone": "phone fax", "cord": "wash"}.items()
    for kind in kinds.split()
    for owner, ending in [("the", "was there"), ("a", "is here"), ("our", "came first")]
]
PLACES = [
    text(f"{before}[华盛顿]{after}", sense)
    for sense, afters in {"LOC": ["市下雪", "州多雨", "机场关闭"], "PER": ["说不", "将军"]}.items()
    for after in afters
    for before in ["", "当时", "后来"]
]


@pytest.fixture
def train(pnames, tmp_path):
    def run(records, *options, code=0):
        (tmp_path / "in.jsonl").write_text(jsonl(records), "utf-8")
        done = pnames(
            "sense", "train", "in.jsonl", "-o", "model.json", *options, code=code, cwd=tmp_path
        )
        return done.err if code else tmp_path / "model.json"

    return run


@pytest.fixture
def senses(pnames):
    def run(model, *records):
        return [r["sense"] for r in pnames("sense", "apply", model, stdin=jsonl(records)).records]

    return run


@METHODS
def test_tokens_are_told_apart_in_any_letter_case(train, senses, method):
    asked = [tokens("that FAX line broke"), tokens("my wash line"), tokens("one ticket line")]
    assert senses(train(LINES, "--method", method), *asked) == ["phone", "cord", "queue"]


@METHODS
def test_raw_chinese_is_told_apart_in_either_script(train, senses, method):
    asked = [text("😀于是[華盛頓]將軍下令"), text("[华盛顿] 说好"), text("飞往[华盛顿]州")]
    assert senses(train(PLACES, "--method", method), *asked) == ["PER", "PER", "LOC"]


@METHODS
def test_unseen_words_and_empty_contexts_get_the_commonest_sense(train, senses, method):
    # Short contexts give a sense larger likelihoods, which must not leak in through the word.
    model = train([*LINES, *[tokens("hot line", "phone")] * 2], "--method", method)
    assert senses(model, tokens("zig line zag"), tokens("line")) == ["queue", "queue"]


@METHODS
def test_one_sense_and_ties(pnames, train, senses, method):
    model = train([tokens("a line", 7)], "--method", method)
    assert senses(model, tokens("b line")) == ["7"]
    assert "0.000 bits" in pnames("sense", "show", model).out
    model = train([tokens("a line", "second"), tokens("a line", "first")], "--method", method)
    assert senses(model, tokens("a line")) == ["first"]


def test_labels_that_look_alike_are_pointed_out(pnames):
    labels = ["PER", " PER ", "ｐｅｒ.", "café", "cafe\u0301"]
    examples = jsonl(tokens("a line", label) for label in labels)
    done = pnames("sense", "train", "-", "-o", "-", stdin=examples)
    assert json.loads(done.out)["examples"] == {"PER": 2, "café": 2, "ｐｅｒ.": 1}
    assert "'PER' and 'ｐｅｒ.' count as different senses" in done.err


def test_apply_keeps_every_other_field(pnames, train):
    record = {"id": 10**30, "note": {"语": [1.5, None]}, **tokens("fax line", "stale")}
    model = train(LINES, "--method", "flipflop")
    done = pnames("sense", "apply", model, "-", stdin=jsonl([record]))
    assert done.records == [{**record, "sense": "phone"}]
    assert "语" in done.out
    done = pnames("sense", "apply", model, "--probability", stdin=jsonl([tokens("new line")]))
    assert done.records[0]["probability"] == 0.5


def test_apply_answers_before_its_input_ends(train):
    command = [sys.executable, "-m", "pnames", "sense", "apply", train(LINES)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(jsonl([tokens("fax line")]).encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["sense"] == "phone"


FAR = [tokens("rope x x x line", "cord")] * 3 + [tokens("wait x x x line", "queue")] * 4


@METHODS
def test_the_window_bounds_what_is_seen(train, senses, method):
    assert senses(train(FAR, "--method", method, "--window", 4), FAR[0]) == ["cord"]
    assert senses(train(FAR, "--method", method, "--window", 3), FAR[0]) == ["queue"]


def test_settings_change_the_model(train, senses):
    assert senses(train(FAR, "--method", "flipflop", "--indicator", "left4"), FAR[0]) == ["cord"]
    assert senses(train(FAR, "--smoothing", 1000), FAR[0]) == ["queue"]
    assert json.loads(train(FAR, "--min-count", 4).read_bytes())["counts"] == {
        "queue": {"wait": 4},
        "cord": {},
    }
    model = train(LINES, "--method", "flipflop", "--min-gain", 0.9)
    assert len(json.loads(model.read_bytes())["groups"]) == 2


def test_show_lists_telling_words(pnames, train):
    model = train(LINES)
    gist = json.loads(pnames("sense", "show", model, "--json").out)
    assert [row["feature"] for row in gist["senses"]["phone"]["words"]] == ["fax", "phone"]
    assert gist["senses"]["cord"]["words"] == [{"feature": "wash", "count": 3, "elsewhere": 0}]
    assert "        3         0  left1=wash\n" in pnames("sense", "show", model).out


def test_show_gives_the_indicator_its_partition_and_its_bits(pnames, train):
    out = pnames("sense", "show", train(PLACES, "--method", "flipflop"), "--top", 2).out
    # The indicator is perfect, so it tells the whole entropy of 9 against 6.
    assert "indicator  right1\nmutual information 0.971 bits" in out
    assert "LOC  (LOC 9)\n  州 | 市  and 1 more\n" in out
    assert "PER  (PER 6)\n  将 | 说\n" in out


def test_show_keeps_control_characters_off_the_terminal(pnames, train):
    out = pnames("sense", "show", train([tokens("\x1b[2j line", "a\nb"), *LINES])).out
    assert "\x1b" not in out and "\\x1b[2j" in out and "a\\nb" in out


def test_eval_scores_a_model(pnames, train):
    asked = [("fax", "phone"), ("long", "queue"), ("long", "phone"), ("wash", "poem")]
    test = jsonl(tokens(f"{kind} line", sense) for kind, sense in asked)
    model = train(LINES)
    scores = json.loads(pnames("sense", "eval", model, "-", "--json", stdin=test).out)
    assert (scores["examples"], scores["accuracy"], scores["baseline"]) == (4, 0.5, 0.25)
    assert scores["senses"]["phone"] == {
        "examples": 2,
        "precision": 1,
        "recall": 0.5,
        "f1": approx(2 / 3),
        "decided": {"phone": 1, "queue": 1},
    }
    assert "accuracy  50.0% of 4" in pnames("sense", "eval", model, "-", stdin=test).out


@METHODS
def test_cross_validation_never_tests_on_what_it_trained_on(pnames, method):
    def accuracy(records):
        options = ("--method", method, "--folds", 4, "--seed", 3, "--json")
        return json.loads(pnames("sense", "eval", "-", *options, stdin=jsonl(records)).out)

    assert accuracy(tokens(f"w{n} line", "ab"[n // 20]) for n in range(40))["accuracy"] == 0.5
    assert accuracy(tokens(f"w{n // 20} line", "ab"[n // 20]) for n in range(40))["accuracy"] == 1


@METHODS
def test_the_same_examples_give_the_same_bytes_however_they_are_saved(pnames, tmp_path, method):
    as_floats = [{**r, "start": float(r["start"]), "end": str(r["end"])} for r in PLACES]
    saved = [
        jsonl(PLACES).encode(),
        jsonl(reversed(PLACES)).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        jsonl(as_floats).encode("utf-16"),
        gzip.compress(jsonl(PLACES).encode("gbk")),
    ]
    written = set()
    for seed, data in enumerate(saved):
        (path := tmp_path / "in.jsonl").write_bytes(data)
        env = {**os.environ, "PYTHONHASHSEED": str(seed)}
        written.add(pnames("sense", "train", path, "--method", method, "-o", "-", env=env).out)
    assert len(written) == 1
    assert json.loads(written.pop())["examples"] == {"LOC": 9, "PER": 6}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"tokens": ["a"], "position": 1, "sense": "x"}, "position 1 is outside the 1 tokens"),
        ({"tokens": ["a"], "position": -1, "sense": "x"}, "position -1 is outside"),
        ({"tokens": "a line", "position": 1, "sense": "x"}, "Expected `array"),
        ({"text": "华盛顿", "start": 0, "end": 9, "sense": "x"}, "start 0 and end 9 mark nothing"),
        ({"text": "华盛顿", "sense": "x"}, 'needs "tokens" and "position", or "text"'),
        (tokens("a line"), "an example needs a label"),
        (["line"], "Expected `object`"),
    ],
)
def test_a_bad_example_is_named_and_the_old_model_is_kept(train, tmp_path, record, message):
    (tmp_path / "model.json").write_text("old")
    assert f"in.jsonl:2: {message}" in train([LINES[0], record], code=2)
    assert (tmp_path / "model.json").read_text() == "old"


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([], [], "in.jsonl: no examples"),
        ([tokens("a line", n) for n in range(201)], [], ":201: over the limit of 200 senses"),
        (LINES, ["--smoothing", "nan"], "smoothing must be"),
        (LINES, ["--indicator", "left1"], "--indicator cannot be used with --method bayes"),
        (LINES, ["--method", "flipflop", "--indicator", "noun"], "unknown indicator 'noun'"),
        (LINES, ["-o", "./in.jsonl"], "also the input"),
    ],
)
def test_bad_training_is_refused(train, records, options, message):
    assert message in train(records, *options, code=2)


def test_misuse_of_a_model_is_refused(pnames, train):
    model, chinese = train(LINES), jsonl(PLACES[:3])
    done = pnames("sense", "apply", model, stdin=chinese, code=2)
    assert '<stdin>:1: needs "tokens" and "position", like the examples' in done.err
    assert "--window cannot" in pnames("sense", "eval", model, "-", "--window", 1, code=2).err
    assert "5 folds of 3 examples" in pnames("sense", "eval", "-", stdin=chinese, code=2).err
    assert "not a sense model" in pnames("sense", "show", model.with_name("in.jsonl"), code=2).err


@pytest.mark.parametrize(
    ("method", "change", "message"),
    [
        ("bayes", {"version": 2}, "format version 2"),
        ("bayes", {"format": "other"}, "not a sense model"),
        ("bayes", {"counts": {"queue": {"a": 1}}}, "different senses"),
        ("bayes", {"examples": {"queue": 0}}, "damaged"),
        ("flipflop", {"indicator": "left9"}, "outside the window"),
        ("flipflop", {"groups": [{"senses": {"poem": 1}, "values": []}]}, "a group has a sense"),
    ],
)
def test_a_model_is_checked_on_load(pnames, train, method, change, message):
    model = train(LINES, "--method", method)
    model.write_text(json.dumps({**json.loads(model.read_bytes()), **change}))
    assert message in pnames("sense", "apply", model, code=2).err


def test_raw_text_is_cut_into_characters_and_latin_words():
    context = context_of(text("遠方的 NBA 2024年[華盛頓]隊， Cafe\u0301😀來了"), {"text": 4})
    assert context == (["的", "nba", "2024", "年", "华盛顿", "队", "，", "café", "😀"], 4, "text")


@given(
    st.lists(
        st.tuples(
            st.text("说市 a=İ\0\u3000", max_size=5), st.text(max_size=3), st.sampled_from("xyz")
        ),
        min_size=1,
    ),
    st.sampled_from([models.BayesSettings(0), models.BayesSettings(), models.FlipFlopSettings()]),
)
def test_a_saved_model_decides_as_it_did_even_with_its_keys_sorted(
    tmp_path_factory, rows, settings
):
    records = [{"text": f"{a}某{b}", "start": len(a), "end": len(a) + 1} for a, b, _ in rows]
    contexts = [context_of(record, settings.windows) for record in records]
    model = models.train(zip(contexts, [sense for *_, sense in rows], strict=True), settings)
    path = tmp_path_factory.getbasetemp() / "sense-model.json"
    path.write_text(json.dumps(json.loads(modelfile.dumps(model)), sort_keys=True))
    assert list(map(modelfile.load(path).apply, records)) == list(map(model.decide, contexts))
