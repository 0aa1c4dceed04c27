"""What is grouped, and what is kept apart."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prose import people, places

from pnames.bootstrap.workspace.names import Name
from pnames.lexicon.book import Book
from pnames.lexicon.gender import differ_in_gender
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.names import group_names
from pnames.lexicon.phonetic import phonetic_odds
from pnames.lexicon.review import Review
from pnames.sources.records import Record
from pnames.tagger.load import load
from pnames.tagger.spans import Span
from pnames.text.dots import parts


def grouped(text, tagger=None):
    book = Book(("book", Record(n, line)) for n, line in enumerate(text.split("\n"), 1))
    groups = Review(book, tagger or book.tagger()).findings
    return [[form.text for form in group.forms] for group in groups]


def cases(write, pairs):
    return [pytest.param(write, *pair.split("/"), id=pair) for pair in pairs.split()]


@pytest.mark.parametrize(
    ("write", "usual", "stray"),
    cases(people, "奥巴马/歐巴馬 特朗普/川普 朱丽叶/茱丽叶 福尔摩斯/福尔莫斯 邓布利多/邓不利多")
    + cases(people, "渥倫斯基/沃倫斯基 哈利·波特/哈里·波特 哈利·波特/哈里波特 约翰·蓝侬/約翰‧藍儂")
    + cases(places, "维罗纳/维洛纳 新西兰/纽西兰 彼得堡/彼德堡 義大利/意大利 莫斯科/莫思科"),
)
def test_a_stray_spelling_joins_the_usual_one(write, usual, stray):
    assert grouped(write(usual, usual, stray, usual, usual)) == [[usual, stray]]


@pytest.mark.parametrize(
    ("write", "one", "other"),
    cases(people, "安娜/汉娜 伊万诺夫/伊万诺娃 卡列宁/卡列尼娜 奥勃朗斯基/奥勃朗斯卡娅 约翰/约翰逊")
    + cases(
        people,
        "丹尼尔/丹尼斯 卡特/凯特 玛丽/玛丽亚 凯瑟琳/卡罗琳 迈克尔·乔丹/麦克尔·欧文 路易/路易丝",
    )
    + cases(places, "索马里/马里 伊朗/伊拉克 奥地利/澳大利亚 摩纳哥/摩洛哥 布鲁塞尔/布鲁日")
    + cases(places, "西伯利亚/新西伯利亚 斯洛伐克/斯洛文尼亚 瑞士/瑞典 波恩/伯恩 維羅納/維也納"),
)
def test_similar_names_stay_apart_whichever_is_commoner(write, one, other):
    for names in ([one] * 4 + [other], [other] * 4 + [one], [one, other] * 3):
        assert grouped(write(*names)) == []


def test_names_joined_in_one_sentence_are_two():
    text = people("卡特琳", "卡特琳", "卡特琳")
    assert grouped(text + "卡特林笑了起来。") == [["卡特琳", "卡特林"]]
    assert grouped(text + "卡特林和卡特琳笑了起来。") == []


def test_a_mans_and_a_womans_spelling_that_both_recur_are_two():
    assert grouped(people(*["丹尼尔", "丹妮尔"] * 3)) == []


def test_a_womans_character_inside_a_name_marks_no_gender():
    text = people(*["托马斯"] * 12, *["托玛斯"] * 8)
    assert grouped(text) == [["托马斯", "托玛斯"]]


def test_a_change_of_translator_is_found():
    assert grouped(people(*["朱丽叶"] * 9, *["茱丽叶"] * 6)) == [["朱丽叶", "茱丽叶"]]


def test_spellings_that_alternate_through_a_whole_novel_are_found():
    assert grouped(people(*["罗密欧", "罗密欧", "罗蜜欧"] * 400)) == [["罗密欧", "罗蜜欧"]]


def test_in_a_long_text_only_a_close_likeness_counts_from_afar():
    near, far = people(*["斯图亚特", "罗密欧"] * 6), people("司徒特", "罗蜜欧")
    filler = "那天的天气很好，大家都出去了。\n" * 30_000
    assert grouped(near + filler + far, Knows("斯图亚特", "司徒特", "罗密欧", "罗蜜欧")) == [
        ["罗密欧", "罗蜜欧"]
    ]


def test_one_slip_among_thousands_of_mentions_is_found():
    assert grouped(people(*["达西"] * 1500, "达希", *["达西"] * 500)) == [["达西", "达希"]]


def test_a_surname_is_no_variant_of_its_full_name():
    assert grouped(people("约翰·史密斯", "史密斯", "史密斯", "约翰", "史密斯")) == []


def test_a_slip_in_a_full_name_is_reported_once():
    assert grouped(people("约翰·史密斯", "史密斯", "约翰·史密司", "史密斯")) == [
        ["约翰·史密斯", "约翰·史密司"]
    ]


def test_a_full_name_follows_the_usual_spelling_of_its_surname():
    text = people("约翰·史密司", "约翰·史密司", "约翰·史密斯", *["史密斯"] * 5)
    assert grouped(text) == [["约翰·史密斯", "约翰·史密司"]]


def test_a_surname_is_compared_with_the_one_in_a_full_name():
    text = people("约翰·史密斯", "约翰·史密斯", "史密司", "约翰·史密斯")
    assert grouped(text) == [["史密斯", "史密司"]]


def test_a_shared_gloss_joins_what_sound_does_not():
    text = "球星贝克汉姆（Beckham）来了。\n贝克汉姆说他很高兴。\n球星碧咸（Beckham）说他要走了。"
    assert grouped(text, load(allow=["碧咸"])) == [["贝克汉姆", "碧咸"]]


def test_one_gloss_does_not_join_the_parts_that_it_glosses():
    assert grouped("安德烈（Andrei Sakharov）来了。\n萨哈罗夫（Andrei Sakharov）走了。") == []


class Knows:
    """A tagger that finds only these strings."""

    def __init__(self, *names):
        self.names = names

    def tag_many(self, texts):
        return [
            [Span(at, at + len(n), n, "PER", 1) for n in self.names if (at := text.find(n)) >= 0][
                :1
            ]
            for text in texts
        ]

    def type_of(self, text, start, end):
        return "PER"


@pytest.mark.parametrize("tagged", [["罗密欧"], ["罗密欧", "罗蜜"]], ids=["missed", "cut short"])
def test_a_misspelling_is_found_whatever_the_tagger_made_of_it(tagged):
    text = people("罗密欧", "罗密欧", "罗蜜欧", "罗密欧", "罗密欧")
    assert grouped(text, Knows(*tagged)) == [["罗密欧", "罗蜜欧"]]


def test_a_slip_that_cuts_a_full_name_short_is_found_whole():
    text = people(*["弗雷德里克·肖邦"] * 4, "夫雷德里克·肖邦")
    tagger = Knows("弗雷德里克·肖邦", "雷德里克·肖邦")
    assert grouped(text, tagger) == [["弗雷德里克·肖邦", "夫雷德里克·肖邦"]]


def test_a_slip_is_found_though_it_begins_with_a_commoner_name():
    text = people(*["哈利"] * 6, *["哈利波特"] * 3, "哈利玻特")
    assert grouped(text, Knows("哈利波特", "哈利")) == [["哈利波特", "哈利玻特"]]


@pytest.mark.parametrize("pause", ["\n", "……", " "])
@pytest.mark.parametrize("halves", [("斯巴达克", "斯"), ("斯", "巴达克斯")], ids="/".join)
def test_a_name_with_a_pause_in_it_is_no_misspelling(halves, pause):
    text, piece = people(*["斯巴达克斯"] * 8), max(halves, key=len)
    tagger = Knows("斯巴达克斯", piece)
    assert grouped(text + people(piece), tagger) == [["斯巴达克斯", piece]]
    assert grouped(text + people(pause.join(halves)), tagger) == []


def test_a_word_that_overlaps_by_chance_does_not_hide_a_misspelling():
    text = places("意大利", "意大利", "意大利") + "他在意达利住了三年。"
    assert grouped(text, Knows("意大利")) == [["意大利", "意达利"]]


def test_ordinary_words_are_not_taken_for_misspellings():
    text = people("玛丽", "玛丽", "玛丽") + "这台机器的马力很大。\n骏马利用了风力。"
    assert grouped(text, Knows("玛丽")) == []


@pytest.mark.parametrize(
    "pair",
    [
        "罗斯托夫/罗斯托娃",
        "普希金/普希金娜",
        "科瓦尔斯基/科瓦尔斯卡",
        "亚历山大/亚历山德拉",
        "图利乌斯/图利雅",
    ],
)
def test_gendered_endings(pair):
    his, hers = pair.split("/")
    assert differ_in_gender(his, hers) and differ_in_gender(hers, his)
    assert not differ_in_gender(hers, hers)


def test_spellings_of_one_ending_have_one_gender():
    assert not differ_in_gender("卡列尼娜", "卡列宁娜")
    assert not differ_in_gender("维罗纳", "维洛那")


WORDS = st.text("维罗洛纳約约翰史密斯司·‧-F𠮷", min_size=1, max_size=7)


@given(WORDS, WORDS)
def test_the_sound_distance_is_symmetric(one, other):
    there, back = phonetic_odds([(one, other), (other, one)])
    assert there == pytest.approx(back, abs=0.05)


@given(st.dictionaries(WORDS, st.integers(1, 9), max_size=12))
def test_a_form_is_in_one_group_and_the_commonest_leads(counts):
    groups = group_names([Name(text, "PER", 1, n) for text, n in counts.items()], Glossary())
    texts = [form.text for group in groups for form in group.forms]
    assert len(texts) == len(set(texts))
    for group in groups:
        assert len(group.forms) > 1 and group.reasons and 0.5 <= group.score <= 1
        if all(len(parts(form.text)) == 1 for form in group.forms):
            assert group.suggested == max(group.forms, key=lambda form: form.count).text
