"""Tells a woman's form of a name from a man's, which sound alike and are two people."""

import re

from pnames.lexicon.syllables import final_of

# The last characters of a man's form and of a woman's: 伊万诺夫 and 伊万诺娃.
_ENDINGS = [
    (re.compile(f"(?:{his})$"), re.compile(f"(?:{hers})$"))
    for his, hers in (
        ("[夫甫弗]", "[娃瓦]|[夫芙][娜纳]"),
        ("[斯茨次][基奇]", "[斯茨次丝][卡嘉][娅亚雅]?"),
        ("[维韦伊耶]奇|维[茨支]", "[夫芙][娜纳]"),
        ("[宁林金京钦欣辛申琴明平宾丁廷津恩因安]", "[娜纳]"),
        ("[奥欧诺罗洛多托科]", "[娅亚雅娜拉达塔卡]"),
        ("[乌厄][斯司]", "[娅亚雅]"),
        ("易", "易丝"),
        ("[尔大]", "[德埃艾妮]拉"),
    )
]
_FEMININE_ENDING = "娜娅娃莎"
FEMININE = "娜娅娃莎丝妮莉丽黛琳芙玛姬薇茜蕾珊娥婷莲萝"


def looks_feminine(name: str) -> bool:
    """Whether it has a character that translators keep for women, as 丹妮尔 does.

    玛 is one only at an end: 托玛斯 is a man.
    """
    return any(char in FEMININE for char in name[0] + name[1:-1].replace("玛", "") + name[-1])


def differ_in_gender(one: str, other: str) -> bool:
    """For folded names: 卡列宁 and 卡列尼娜, 马里奥 and 玛丽亚, 路易 and 路易莎."""
    return one[-1] != other[-1] and (_his_and_hers(one, other) or _his_and_hers(other, one))


def _his_and_hers(his: str, hers: str) -> bool:
    if any(man.search(his) and woman.search(hers) for man, woman in _ENDINGS):
        return True
    ends_in_a = final_of(his[-1]).endswith("a")
    return hers[-1] in _FEMININE_ENDING and not ends_in_a and len(hers) > len(his)
