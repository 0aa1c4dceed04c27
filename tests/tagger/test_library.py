"""The library's promises, for any text."""

import doctest
import multiprocessing
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise

import pytest
from bootstrap_texts import articles
from hypothesis import given
from hypothesis import strategies as st

import pnames
from pnames.text.script import fold

PIECES = [
    *"阿尔巴斯基爾維夫·．-、，的说在F \n?\u200b⻢'\0😀𠮷\ud800",
    "克林顿",
    "莫斯科",
    "大学",
    "库里",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=150).map("".join)
SURE, ALL = pnames.load(), pnames.load(min_score=0)
LISTED = pnames.load(allow=["阿尔", "尔巴斯", "的说"], block=["克林顿"])


@pytest.mark.parametrize("tagger", [SURE, ALL, LISTED])
@given(TEXTS)
def test_spans_are_ordered_disjoint_and_equal_their_slice(tagger, text):
    spans = tagger.tag(text)
    assert all(span.text == text[span.start : span.end] != "" for span in spans)
    assert all(0 <= span.score <= 1 for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


@given(st.lists(TEXTS, max_size=5))
def test_no_context_crosses_texts(texts):
    assert ALL.tag_many(texts) == [ALL.tag(text) for text in reversed(texts)][::-1]


@given(TEXTS, st.floats(0, 1))
def test_a_higher_least_score_only_takes_names_away(text, least):
    kept = [span for span in ALL.tag(text) if span.score >= least]
    assert pnames.load(min_score=least).tag(text) == kept


@given(TEXTS)
def test_the_script_changes_nothing(text):
    ours, theirs = ([(s.start, s.end, s.score) for s in ALL.tag(t)] for t in (text, fold(text)))
    assert ours == theirs


@given(TEXTS)
def test_a_blocked_name_is_never_a_span(text):
    assert "克林顿" not in [span.text for span in LISTED.tag(text)]


def test_an_allowed_name_does_not_break_a_longer_one():
    tagger = pnames.load(allow=["马里", "火箭"])
    assert [span.text for span in tagger.tag("索马里的火箭")] == ["索马里", "火箭"]


def test_threads_share_a_tagger():
    texts = [f"{'克林顿访问莫斯科。' * n}库里说" for n in range(200)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(SURE.tag, texts)) == SURE.tag_many(texts)


def test_a_million_name_characters_in_a_row_give_short_spans():
    spans = ALL.tag("阿尔巴斯基" * 200_000)
    assert spans and max(len(span.text) for span in spans) <= 48


@pytest.mark.parametrize("wrong", [b"abc", 3, ["克林顿"]])
def test_only_strings_are_tagged(wrong):
    with pytest.raises(TypeError):
        SURE.tag(wrong)


@pytest.mark.parametrize("tagger", [SURE, LISTED])
def test_none_is_empty_text_and_one_string_is_no_list(tagger):
    assert tagger.tag(None) == []
    assert tagger.tag_many([None, "莫斯科"]) == [[], tagger.tag("莫斯科")]
    with pytest.raises(TypeError, match="use tag"):
        tagger.tag_many("莫斯科")


@pytest.mark.parametrize("tagger", [SURE, ALL, LISTED])
def test_a_tagger_crosses_to_another_process(tagger):
    texts = ["克林顿的说法", "莫斯科的库里"]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(tagger.tag, texts)) == tagger.tag_many(texts)
    assert len(pickle.dumps(tagger)) < 1000


@pytest.mark.parametrize("config", ["default", "paper"])
def test_a_workspaces_tagger_travels_without_its_files(request, tmp_path, config):
    texts = articles(40)
    (corpus := tmp_path / "news.txt").write_text("\n".join(texts), "utf-8")
    options = "--config", config, "--corpus", corpus, "--iterations", 1
    request.getfixturevalue("pnames")("run", "-w", tmp_path / "w", *options)
    tagger = pnames.load(tmp_path / "w")
    sent, spans = pickle.dumps(tagger), tagger.tag_many(texts)
    shutil.rmtree(tmp_path / "w")
    assert any(spans)
    assert pickle.loads(sent).tag_many(texts) == spans == pickle.loads(pickle.dumps(spans))


def test_a_span_as_a_dict_is_what_the_command_writes(pnames):
    written = pnames("tag", stdin="克林顿访问莫斯科").records[0]["spans"]
    assert [span.to_dict() for span in SURE.tag("克林顿访问莫斯科")] == written != []


def test_wrong_arguments_are_refused(tmp_path):
    with pytest.raises(pnames.InputError, match="from 0 to 1"):
        pnames.load(min_score=50)
    with pytest.raises(TypeError, match="lists of names"):
        pnames.load(allow="克林顿")
    with pytest.raises(pnames.InputError, match="no such model"):
        pnames.load(tmp_path)


def test_the_packages_own_example():
    assert doctest.testmod(pnames) == (0, 2)
