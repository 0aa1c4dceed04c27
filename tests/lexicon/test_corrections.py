"""The changes that a glossary calls for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prose import people, places

from pnames.lexicon.book import Book
from pnames.lexicon.corrections import find_corrections
from pnames.lexicon.glossary import Entry, Glossary
from pnames.lexicon.review import Review
from pnames.sources.records import Record

VERONA = Entry("维罗纳", ("维洛纳",))


def book_of(files):
    lines = ((name, line) for name, text in files.items() for line in text.split("|"))
    return Book((name, Record(n, line)) for n, (name, line) in enumerate(lines))


def mended(text, *entries):
    """Records are parted by |. Nothing that the glossary decides is left to find afterwards."""
    files = text if isinstance(text, dict) else {"t": text}
    book, glossary = book_of(files), Glossary(entries)
    texts = list(book.texts)
    for each in reversed(find_corrections(book, book.tagger(), glossary)):
        assert each.record.text[each.start : each.end] == each.text
        old = texts[each.index]
        texts[each.index] = old[: each.start] + each.replacement + old[each.end :]
    after = Book((name, Record(None, new)) for name, new in zip(book.sources, texts, strict=True))
    assert not [g for g in Review(after, after.tagger(), glossary).findings if g.approved]
    return "|".join(texts)


@pytest.mark.parametrize(
    ("entry", "before", "after"),
    [
        (Entry("马利", ("马里",)), "他从索马里飞到了马里。", "他从索马里飞到了马利。"),
        (Entry("柯瑞", ("库里",)), "他在仓库里等着。|库里来了。", "他在仓库里等着。|柯瑞来了。"),
        (Entry("史密斯", ("史密司",)), "约翰·史密司来了。", "约翰·史密斯来了。"),
        (Entry("约翰·史密斯"), "约翰•史密斯和約翰·史密斯来了。", "约翰·史密斯和约翰·史密斯来了。"),
        (Entry("约翰·史密斯"), "约翰 · 史密斯来了。", "约翰·史密斯来了。"),
        (
            VERONA,
            "他们抵达维\u200b洛纳。|他们抵达维\u200b罗纳。",
            "他们抵达维罗纳。|他们抵达维\u200b罗纳。",
        ),
        (Entry("意大利", ("意达利",)), "他在意达利住了三年。", "他在意大利住了三年。"),
        (Entry("风暴要塞"), "他们攻下了风暴要赛。", "他们攻下了风暴要塞。"),
        (Entry("黑泽千岁"), "黒沢千歳看着黑泽千穗。", "黑泽千岁看着黑泽千穗。"),
        (Entry("精灵弓手"), "精灵射手和精灵弓手都到了。", "精灵射手和精灵弓手都到了。"),
    ],
)
def test_whole_names_only(entry, before, after):
    assert mended(before, entry) == after


def test_a_near_miss_is_mended_and_scored_as_a_guess():
    book = book_of({"t": "|".join(places("维罗纳", "维洛纳", "威罗纳").split())})
    found = find_corrections(book, book.tagger(), Glossary([VERONA]))
    assert [(each.text, each.score == 1) for each in found] == [("维洛纳", True), ("威罗纳", False)]
    assert len(find_corrections(book, book.tagger(), Glossary([VERONA]), min_score=1)) == 1


def test_a_variant_inside_another_approved_name_is_left():
    entries = Entry("迈克尔", ("麦克尔",)), Entry("麦克尔·欧文")
    text = "麦克尔·欧文进球了。|麦克尔·乔丹得分了。"
    assert mended(text, *entries) == "麦克尔·欧文进球了。|迈克尔·乔丹得分了。"


def test_each_file_keeps_its_own_script():
    files = {"cn": "他们离开了维洛纳。|维罗纳|維羅納", "tw": "他們離開了維洛納。|維羅納|維洛納"}
    wanted = "他们离开了维罗纳。|维罗纳|维罗纳|他們離開了維羅納。|維羅納|維羅納"
    assert mended(files, VERONA) == wanted
    assert mended("他们离开了维洛纳。", Entry("維羅納", ("維洛納",))) == "他们离开了维罗纳。"


@pytest.mark.parametrize("wrong", ["约翰?史密司", "约翰 · 史密司", "约翰史密司"])
def test_a_name_with_two_faults_is_mended_at_once(wrong):
    entries = Entry("约翰·史密斯"), Entry("史密斯", ("史密司",)), Entry("维罗纳", ("维洛那镇",))
    text = "约翰·史密斯笑了。|{0}到了{1}，但{0}没有进城。|约翰·史密斯走了。"
    assert mended(text.format(wrong, "维洛那镇"), *entries) == text.format("约翰·史密斯", "维罗纳")


def test_a_cue_keeps_its_line_break():
    text = "我们明天去找弗雷德\n里科商量"
    assert mended(text, Entry("弗雷德里克", ("弗雷德里科",))) == "我们明天去找弗雷德\n里克商量"


NAMES = [
    "约翰·史密斯",
    "约翰·史密司",
    "約翰‧史密斯",
    "史密司",
    "玛丽·史密司",
    "维洛纳",
    "威罗纳",
    "索马里",
]


@given(st.lists(st.sampled_from(NAMES), max_size=8))
def test_mending_leaves_no_rejected_spelling_and_changes_nothing_else(names):
    text = mended(
        people(*names).replace("\n", "|"),
        VERONA,
        Entry("约翰·史密斯"),
        Entry("史密斯", ("史密司",)),
    )
    right = {"史密司": "史密斯", "約翰‧": "约翰·", "维洛纳": "维罗纳", "威罗纳": "维罗纳"}
    wanted = people(*names).replace("\n", "|")
    for wrong, spelling in right.items():
        wanted = wanted.replace(wrong, spelling)
    assert text == wanted
