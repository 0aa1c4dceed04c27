"""What the bundled model must get right."""

import json
import re
from pathlib import Path

import opencc
import pytest

import pnames

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]


@pytest.fixture(scope="module")
def tagger():
    return pnames.load()


def places(spans):
    return [(span.start, span.end) for span in spans]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
@pytest.mark.parametrize("script", ["as written", "s2t", "t2s"])
def test_hard_cases_in_either_script(tagger, case, script):
    text = case["text"] if script == "as written" else opencc.OpenCC(script).convert(case["text"])
    assert places(tagger.tag(text)) == [(span["start"], span["end"]) for span in case["spans"]]


@pytest.mark.parametrize("dot", "·‧•．・･.∙-－")
def test_every_dot_joins_a_name_which_comes_out_as_written(tagger, dot):
    name = f"约翰{dot}史密斯"
    assert [span.text for span in tagger.tag(f"记者{name}昨天说。")] == [name]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("华盛顿说，他不想再当总统。", "华盛顿", "PER"),
        ("代表团昨晚抵达华盛顿。", "华盛顿", "LOC"),
        ("他去年在巴西住了半年。", "巴西", "LOC"),
        ("巴西队昨晚输了球。", "巴西", "ORG"),
        ("她在伯克利大学教书。", "伯克利", "ORG"),
        ("他会说阿拉伯语。", "阿拉伯", "MISC"),
    ],
)
def test_context_decides_the_type(tagger, text, name, kind):
    assert [(span.text, span.type) for span in tagger.tag(text)] == [(name, kind)]


@pytest.mark.parametrize(
    ("name", "as_name", "as_words"),
    [
        ("库里", "勇士队的库里全场命中八记三分。", "这批货还堆在仓库里没有发出。"),
        ("马里", "马里总统会见了来访的客人。", "这几匹马里数它跑得最快。"),
        ("川普", "美国总统川普发表了讲话。", "他操着一口浓重的川普跟大家打招呼。"),
    ],
)
def test_context_decides_whether_a_string_is_a_name(tagger, name, as_name, as_words):
    assert [span.text for span in tagger.tag(as_name)] == [name]
    assert tagger.tag(as_words) == []


@pytest.mark.parametrize(
    "text",
    [
        "张建国和李晓梅昨天从广东雷州回到了北京。",
        "金大中在东京会见了小泉纯一郎。",
        "他坐在沙发上吃巧克力，喝咖啡。",
        "美国和欧盟都派人去了冰岛。",
    ],
)
def test_text_without_foreign_names_yields_none(tagger, text):
    assert tagger.tag(text) == []


def test_a_full_name_speaks_for_its_part_in_the_same_record_only():
    tagger = pnames.load(min_score=0.01)
    full, later = "美国球员泰伦·高文昨天签约。", "大家都看好高文。"

    def score(spans):
        return next((span.score for span in spans if span.text == "高文"), 0)

    alone = score(tagger.tag(later))
    assert score(tagger.tag(full + later)) > alone
    assert score(tagger.tag_many([full, later])[1]) == alone


@pytest.mark.parametrize(
    "marked",
    [
        "先用[柯西-黎曼]方程验证解析性。",
        "由[费马]小定理可知逆元存在，再做一次[莫比乌斯]反演即可。",
        "替补席上坐着[格拉利什][阿尔瓦雷斯][科瓦契奇]，这阵容太豪华了",
        "亚由美把便当递给了沙也加，然后和[克拉拉]一起走出教室。",
        "“真由美，你看见莉奈和麻里奈了吗？”[安娜]问。",
        "[瓦莱里安]顿了一下，才把信递过去。",
        "她从[莉莉安]那几句话里听出了不安。",
        "那几天里[蕾贝卡]一直没有出门。",
        "[艾尔莎]酱今天也很可爱，[莉娜]桑也这么说。",
        "[阿伽门农]走进了帐篷，[阿辽沙]没有回答。",
        "服用奥司他韦、布洛芬后症状缓解，可改用头孢克洛或氯雷他定。",
        "他穿着一双安踏，手里拿着蒙牛牛奶，去了美特斯邦威。",
    ],
)
def test_eponyms_neighbours_suffixes_and_look_alikes(tagger, marked):
    found = tagger.tag(re.sub(r"[\[\]]", "", marked))
    assert [span.text for span in found] == re.findall(r"\[(.*?)\]", marked)
