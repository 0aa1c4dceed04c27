"""`fix` leaves correct text alone, and still mends the slip beside it."""

import json

import pytest


@pytest.fixture
def changes(pnames, tmp_path):
    """Gives what `fix` would change. `variants --check` passes if that is nothing."""

    def run(rows, text, name="a.txt", *flags):
        (tmp_path / "g.csv").write_text(f"name,variants,different,latin\n{rows}\n", "utf-8")
        (tmp_path / name).write_text(text, "utf-8")
        arguments = name, "--glossary", "g.csv", *flags
        found = pnames("fix", *arguments, "-f", "jsonl", cwd=tmp_path).records
        if not found:
            pnames("variants", *arguments, "--check", cwd=tmp_path)
        return [f"{each['text']}>{each['replacement']}" for each in found]

    return run


@pytest.mark.parametrize(
    ("rows", "text", "wanted"),
    [
        ("艾伦·威尔逊,,阿伦·威尔逊", "艾伦·威尔逊到了。\n阿伦·威尔逊是他的弟弟。\n阿伦笑了。", []),
        ("玛丽·汤普森,,玛丽·汤普孙", "玛丽·汤普森来了。\n玛丽·汤普孙没有来。", []),
        (
            "玛丽·汤普森,,玛丽·汤普孙\n汤普森,汤普孙",
            "玛丽·汤普孙没有来。\n乔治·汤普孙来了。",
            ["汤普孙>汤普森"],
        ),
        ("墨岩,黑岩,黑岩堡", "黑岩来了。\n他们住在黑岩堡。", ["黑岩>墨岩"]),
    ],
)
def test_a_different_name_keeps_its_parts(changes, rows, text, wanted):
    assert changes(rows, text) == wanted


@pytest.mark.parametrize(
    ("rows", "text", "wanted"),
    [
        ("柯瑞,库里", "车库里停着一辆车。\n资料库里没有他。", []),
        ("马利,马里", "斑马里也有白的。\n他躲在木马里。", []),
        ("凯特,卡特", "卡特笑了。\n卡特走了。\n这张信用卡特别好用。", ["卡特>凯特"] * 2),
        ("法力\n罗丝", "她突然发力，把螺丝拔了出来。", []),
        ("光明之刃\n冰箭术", "他是光明之人。\n冰箭树长在山上。", []),
        ("风暴要塞", "大军围住了风暴要赛。", ["风暴要赛>风暴要塞"]),
    ],
)
def test_ordinary_words_are_no_terms(changes, rows, text, wanted):
    assert changes(rows, text) == wanted


def test_the_source_text_says_whether_a_term_is_meant(changes):
    rows = "source,target\n" + "Cast Fireball.,施放火球术。\n" * 40
    rows += "The fire tree is tall.,火球树很高。\nLearn Fireball.,学习火球数。\n"
    assert changes("火球术,,,Fireball", rows, "a.csv") == ["火球数>火球术"]


def tmx(*units):
    body = "".join(
        "<tu>"
        + "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in unit.items())
        + "</tu>"
        for unit in units
    )
    return f'<tmx version="1.4"><header srclang="en"/><body>{body}</body></tmx>'


SENTENCE = "这时候他们还没有离开维罗纳。"


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("a.csv", f"a,b\n{SENTENCE},這時他還在維羅納。\n维罗纳,維羅納\n", "--field a --field b"),
        ("a.csv", f"a,b\n{SENTENCE},維羅納\n", "--field a --field b"),
        ("a.csv", "a,b\n维罗纳,維羅納\n", "--field b"),
        ("a.json", json.dumps({"a": {"zh-CN": SENTENCE}, "b": {"zh-TW": "維羅納"}}), ""),
        ("a.tmx", tmx({"zh-CN": SENTENCE, "zh-TW": "維羅納"}), ""),
        ("a.tmx", tmx({"zh-CN": SENTENCE}, {"zh-TW": "維羅納"}), ""),
    ],
)
def test_each_column_and_language_has_its_own_script(changes, name, text, flags):
    assert changes("维罗纳", text, name, *flags.split()) == []


def test_a_variant_is_mended_in_the_script_that_its_columns_title_gives(changes):
    table = f"cn,tw\n{SENTENCE},维洛纳\n"
    found = changes("维罗纳,维洛纳", table, "a.csv", "--field", "cn", "--field", "tw")
    assert found == ["维洛纳>維羅納"]


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("莱因哈待走进大厅。", "莱因哈待>莱因哈特"),
        ("莱因哈走进大厅。", "莱因哈>莱因哈特"),
        ("莱因哈等待着消息。", "莱因哈>莱因哈特"),
    ],
)
def test_a_wrong_last_character_is_replaced_and_a_missing_one_added(changes, sentence, wanted):
    text = "莱因哈特点了点头。\n皇帝召见了莱因哈特。\n" * 5 + sentence
    assert changes("莱因哈特", text, "a.txt", "--min-score", "0.05") == [wanted]
