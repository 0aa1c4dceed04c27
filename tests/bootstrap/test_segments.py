import numpy as np
from bootstrap_texts import history, write_corpus
from hypothesis import given
from hypothesis import strategies as st

from pnames.bootstrap.workspace import segments as store_module
from pnames.bootstrap.workspace.segments import Excerpt, Found, Seen, SegmentStore, read_excerpts
from pnames.text.matching import Matcher
from pnames.text.pinyin import similar_sound, syllable
from pnames.text.segments import LONGEST_SENTENCE, phrases, segments, sentences


def test_sentences_end_after_their_quotes_and_never_at_a_name_dot():
    text = " 约翰.史密斯说：“好！”他走了。。\r\n\n维吉尼亚．吴尔芙（英语：Woolf；1882年）呢"
    assert sentences(text) == ["约翰.史密斯说：“好！”", "他走了。。", text.split("\n")[-1]]


def test_a_long_sentence_is_cut_outside_its_names():
    for joint in "，、 ":
        pieces = sentences(f"约翰 · F · 肯尼迪{joint}" * 200)
        assert len(pieces) > 1
        assert sum(piece.count("约翰 · F · 肯尼迪") for piece in pieces) == 200


@given(st.text("斯基a·，。” \n", max_size=30), st.integers(1, 200))
def test_sentences_are_short_and_lose_no_letters(text, times):
    found = sentences(text * times)
    assert all(0 < len(piece) <= LONGEST_SENTENCE and "\n" not in piece for piece in found)
    assert "".join(segments("".join(found))) == "".join(segments(text * times))


def test_the_papers_segments_end_at_anything_but_letters_and_digits():
    assert segments("1998年，比尔·盖茨在IBM_x") == ["1998年", "比尔", "盖茨在IBM", "x"]
    assert phrases("1998年，比尔·盖茨说·") == ["1998年", "比尔·盖茨说"]


def test_longest_forward_match():
    matcher = Matcher(["研究", "研究生", "生命", "起源", "的"])
    assert matcher.split("研究生命的起源") == ["研究生", "命", "的", "起源"]
    assert list(matcher.leftovers("研究斯基起源ab的")) == [(2, 4, "研究", "起源"), (8, 9, "", "")]


@given(st.lists(st.text("甲乙丙", max_size=4)), st.text("甲乙丙丁"))
def test_each_piece_is_the_longest_word_that_starts_there(words, text):
    for piece in Matcher(words).split(text):
        assert piece == max([text[0], *filter(text.startswith, words)], key=len)
        text = text[len(piece) :]
    assert text == ""


def test_sounds():
    assert [syllable(char) for char in "斯爾a，"] == ["si", "er", "", ""]
    keys = [similar_sound(syllable(char)) for char in "斯什林宁罗诺巴帕"]
    assert keys[2] == keys[3] and keys[4] == keys[5] and keys[6] != keys[7]
    assert similar_sound("shi") == keys[0]


@given(st.lists(st.lists(st.integers(0, 30) | st.integers(2**64 - 5, 2**64 - 1)), min_size=1))
def test_seen_is_a_set(batches):
    earlier, *later = (np.array(batch, "<u8") for batch in batches)
    seen, plain, added = Seen([earlier]), set(batches[0]), []
    for batch in later:
        for value, is_new in zip(batch.tolist(), seen.add(batch), strict=True):
            assert is_new == (value not in plain)
            added += [value] * int(is_new)
            plain.add(value)
    assert seen.added().tolist() == sorted(added)


def test_the_store_fills_one_file_after_another(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "FILE_SIZE", 100)
    store = SegmentStore(tmp_path, tmp_path.joinpath)
    store.add("a", Found.of(range(9), [[f"第{n}句", "重复"] for n in range(9)]))
    store.close()
    paths = sorted(tmp_path.glob("segments-*"))
    texts = [excerpt.text for path in paths for excerpt in read_excerpts(path)]
    assert len(paths) == 3 and texts == ["第0句\n重复", *(f"第{n}句" for n in range(1, 9))]
    assert (store.kept, store.repeated) == (10, 8)


def test_query_keeps_each_chinese_sentence_once(pnames, ws, tmp_path):
    texts = ["克林頓訪問莫斯科。我们很好。Hello!", "我们很好。", "克林頓訪問莫斯科。叶利钦笑了！"]
    corpus = write_corpus(tmp_path / "in/a.jsonl", texts).parent
    pnames("run", "-w", ws, "--corpus", corpus, "--iterations", 1)
    assert read_excerpts(ws / "iterations/0001/segments-0000.jsonl") == [
        Excerpt("a.jsonl", 0, "克林頓訪問莫斯科。\n我们很好。"),
        Excerpt("a.jsonl", 2, "叶利钦笑了！"),
    ]
    assert history(ws)[1]["dropped"]["segment seen before"] == 2
