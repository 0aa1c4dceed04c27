"""Text as it comes from PDFs, web pages, subtitles and speech recognition."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnames
from pnames.text.damage import Repair, clean_name

TAGGER = pnames.load()

# A text, its names as written, and the clean names.
DAMAGED = [
    (
        "项⽬由⽶歇尔·⻉克牵头，合作⽅来⾃⻢德⾥和⽐利时。",
        "⽶歇尔·⻉克|⻢德⾥|⽐利时",
        "米歇尔·贝克|马德里|比利时",
    ),
    ("下 周 安 德 森 要 去 布 鲁 塞 尔 开 会", "安 德 森|布 鲁 塞 尔", "安德森|布鲁塞尔"),
    ("他 说 ， 约 翰 · 史 密 斯 2 月 去 了 巴 黎 。", "约 翰 · 史 密 斯|巴 黎", "约翰·史密斯|巴黎"),
    (
        "清晨，玛格\u200b丽特坐火车去了爱丁\u200b堡。",
        "玛格\u200b丽特|爱丁\u200b堡",
        "玛格丽特|爱丁堡",
    ),
    ("\u200b克\u200b林\u200b顿\u200b来\u200b了", "克\u200b林\u200b顿", "克林顿"),
    ("这本书的作者是托马斯 · 温特伯格，译者不详。", "托马斯 · 温特伯格", "托马斯·温特伯格"),
    (
        "作者是托马斯· 温特伯格和安娜 ·施密特。",
        "托马斯· 温特伯格|安娜 ·施密特",
        "托马斯·温特伯格|安娜·施密特",
    ),
    ("报告由经济学家罗伯特·J. 哈里森执笔。", "罗伯特·J. 哈里森", "罗伯特·J.哈里森"),
    (
        "影片由理查德?霍尔曼执导，艾玛?布莱克主演。",
        "理查德?霍尔曼|艾玛?布莱克",
        "理查德·霍尔曼|艾玛·布莱克",
    ),
    (
        "发言人凯文&middot;莫里斯说，&ldquo;谈判仍在继续&rdquo;。",
        "凯文&middot;莫里斯",
        "凯文·莫里斯",
    ),
    ("发言人凯文&#8226;莫里斯说。", "凯文&#8226;莫里斯", "凯文·莫里斯"),
    ("湖人队中锋姆'本加替补出场。", "姆'本加", "姆本加"),
    ("那年秋天，伊丽\n莎白离开了曼彻斯特", "伊丽\n莎白|曼彻斯特", "伊丽莎白|曼彻斯特"),
    ("她才想起弗雷\n德里克写给她的那封信", "弗雷\n德里克", "弗雷德里克"),
]
APART = [
    ("克林顿 莫斯科 叶利钦", "克林顿|莫斯科|叶利钦"),
    ("我去找安德森\n玛格丽特留在这里", "安德森|玛格丽特"),
    ("快走 汤姆\n森林里有人", "汤姆"),
    ("你见过安德森?玛格丽特在找他。", "安德森|玛格丽特"),
    ("安德森?玛格丽特在哪", "安德森|玛格丽特"),
    ("他去了莫斯科?克林顿不信，又问了一遍。", "莫斯科|克林顿"),
    ("'安德森'玛格丽特喊道", "安德森|玛格丽特"),
    ("1. 克林顿 2. 叶利钦", "克林顿|叶利钦"),
]


@pytest.mark.parametrize(("text", "written", "clean"), DAMAGED)
def test_a_span_covers_the_text_as_given(text, written, clean):
    spans = TAGGER.tag(text)
    assert [text[span.start : span.end] for span in spans] == written.split("|")
    assert [clean_name(span.text) for span in spans] == clean.split("|")
    assert TAGGER.tag_many(["克林顿", text])[1] == spans


@pytest.mark.parametrize(("text", "names"), APART)
def test_spaces_breaks_and_punctuation_keep_names_apart(text, names):
    assert [span.text for span in TAGGER.tag(text)] == names.split("|")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("亜米利加と露西亜の間で、克林顿は話した。", []),
        ("安娜は巴黎へ行きました\n安娜去了巴黎", ["安娜", "巴黎"]),
        ("克林顿看过《となりのトトロ》，也喝过奈雪の茶。", ["克林顿"]),
        ("安娜の日记", ["安娜"]),
    ],
)
def test_a_japanese_sentence_holds_no_names(text, names):
    assert [span.text for span in TAGGER.tag(text)] == names


def test_the_lists_see_through_damage():
    tagger = pnames.load(allow=["铁蛋"], block=["马德里"])
    assert [span.text for span in tagger.tag("铁\u200b蛋去了⻢德⾥")] == ["铁\u200b蛋"]


@given(st.lists(st.sampled_from([*"克林顿⻢ \u200b·?'\nJ.", "&middot;"]), max_size=30).map("".join))
def test_each_repaired_character_leads_back_to_its_own(text):
    repair = Repair(text, lambda *_: True)
    places = [repair.restore(i, i + 1) for i in range(len(repair.text))]
    assert places == sorted(set(places))
    for char, (start, end) in zip(repair.text, places, strict=True):
        assert char in (text[start:end], clean_name(text[start:end]), "·")
