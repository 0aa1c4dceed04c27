"""The dictionaries: what they hold, what they leave out, and what the real tools make of them."""

import io

import jieba
import jieba.posseg
import pytest
import spacy

from pnames.output.exports import dictionaries


@pytest.fixture(scope="module")
def root(holding):
    return holding(
        {"name": "基利安·姆巴佩", "count": 3},
        {"name": "姆巴佩", "count": 5},
        {"name": "约翰·F·肯尼迪", "count": 3, "forms": {"约翰·F·肯尼迪": 2, "約翰·F·甘迺迪": 1}},
        {"name": "让-雅克·卢梭", "count": 2},
        {"name": "扎波罗热", "type": "LOC", "forms": {"扎波羅熱": 4, "扎波罗热": 6}},
        {"name": "诺基亚", "type": "ORG"},
        {"name": "斯瓦希里", "type": "MISC"},
    )


def words(pnames, root, *options):
    return pnames("export", "-w", root, "--format", "ik", *options).out.split()


def test_a_dictionary_has_each_spelling_and_the_parts_of_dotted_names(pnames, root):
    assert words(pnames, root) == [
        *("基利安·姆巴佩", "基利安", "姆巴佩"),
        *("约翰·F·肯尼迪", "约翰", "肯尼迪", "約翰·F·甘迺迪", "約翰", "甘迺迪"),
        *("让-雅克·卢梭", "雅克", "卢梭"),
        *("扎波罗热", "扎波羅熱", "诺基亚", "斯瓦希里"),
    ]


def test_jieba_keeps_the_names_whole(pnames, root):
    text = "基利安·姆巴佩没有去过扎波羅熱"
    tokenizer = jieba.Tokenizer()
    assert {"基利安", "姆巴佩"}.isdisjoint(tokenizer.cut(text))
    tokenizer.load_userdict(io.StringIO(pnames("export", "-w", root, "--format", "jieba").out))
    tagged = [tuple(pair) for pair in jieba.posseg.POSTokenizer(tokenizer).cut(text)]
    assert {("基利安", "nrt"), ("姆巴佩", "nrt"), ("扎波羅熱", "ns")} <= set(tagged)


def test_hanlp_has_the_tag_and_then_the_count_with_that_in_full_names(pnames, root):
    lines = pnames("export", "-w", root, "--format", "hanlp").out.splitlines()
    assert {"姆巴佩 nrf 8", "扎波羅熱 nsf 4", "诺基亚 nt 10", "斯瓦希里 nz 10"} <= set(lines)


def test_a_dictionary_has_the_clean_name(pnames, holding):
    root = holding("基利安 · 姆巴佩", "基利安?姆巴佩", "⻢德⾥")
    words = pnames("export", "-w", root, "--format", "ik").out.split("\n")
    assert words == ["基利安·姆巴佩", "基利安", "姆巴佩", "马德里", ""]


def test_spacy_patterns_load_in_the_entity_ruler(pnames, root, tmp_path):
    pnames("export", "-w", root, "--format", "spacy", "-o", tmp_path / "patterns.jsonl")
    nlp = spacy.blank("zh")
    nlp.add_pipe("entity_ruler").from_disk(tmp_path / "patterns.jsonl")
    found = nlp("基利安·姆巴佩和肯尼迪都没有去过扎波羅熱").ents
    assert [(entity.text, entity.label_, entity.id_) for entity in found] == [
        ("基利安·姆巴佩", "PER", "基利安·姆巴佩"),
        ("肯尼迪", "PER", "肯尼迪"),
        ("扎波羅熱", "LOC", "扎波罗热"),
    ]


def rules_of(export):
    """Each rule's words, with the reason above it."""
    lines = export.out.splitlines()
    assert all(line.startswith("# ") for line in lines[::2])
    return {
        frozenset(rule.split(", ")): why for why, rule in zip(lines[::2], lines[1::2], strict=True)
    }


def rule_with(word, rules):
    [rule] = [rule for rule in rules if word in rule]
    return rule


def test_synonyms_join_scripts_regions_and_originals_with_a_reason(pnames, holding):
    names = "唐纳德·特朗普", "阿森纳", "索马里", "瓦尔兹克罗姆", "威尔·史密斯"
    rules = rules_of(pnames("export", "-w", holding(*names), "--format", "synonyms"))
    assert {"川普", "Trump"} <= rule_with("特朗普", rules)
    arsenal = rule_with("阿森纳", rules)
    assert {"阿森納", "阿仙奴", "Arsenal"} <= arsenal and "兵工廠" not in arsenal
    assert "阿仙奴 by Wikipedia (hk)" in rules[arsenal]
    assert "both scripts" in rules[frozenset(["瓦尔兹克罗姆", "瓦爾茲克羅姆"])]
    words = [word for rule in rules for word in rule]
    assert len(words) == len(set(words))
    assert not [word for word in words if "·" in word or word == "Will"]


def test_synonyms_hold_no_strangers_or_fragments_and_mark_what_is_doubtful(pnames, holding):
    names = "罗伯特", "荷兰", "巴伐利亚", "加拉帕戈斯", "弗吉尼亚", "西弗吉尼亚"
    rules = rules_of(pnames("export", "-w", holding(*names), "--format", "synonyms"))
    assert not {"阿修罗", "贺兰", "科隆群", "加拉帕戈斯群"} & {w for rule in rules for w in rule}
    assert "西弗吉尼亚" not in rule_with("弗吉尼亚", rules)
    assert "芭芭莉亚 by Wikipedia (tw hk mo unsure)" in rules[rule_with("巴伐利亚", rules)]


def test_synonyms_follow_the_glossary_and_the_block_list(pnames, holding, tmp_path):
    glossary, block = tmp_path / "glossary.csv", tmp_path / "block.txt"
    glossary.write_text("name,variants,different\n特朗普,特朗浦,川普\n", "utf-8")
    block.write_text("卓林普\n", "utf-8")
    options = "--format", "synonyms", "--glossary", glossary, "--block", block
    rules = rules_of(pnames("export", "-w", holding("特朗普", "川普"), *options))
    trump = rule_with("特朗普", rules)
    assert "特朗浦" in trump and trump.isdisjoint(["川普", "卓林普"])
    assert "特朗浦 by the glossary" in rules[trump]


def test_a_word_cannot_become_synonym_syntax():
    written = dictionaries.synonyms([("why\n甲, 乙", ["#甲,乙", "丙=>丁\\"])]).decode()
    assert written == "# why\\n甲, 乙\n\\#甲\\,乙, 丙\\=>丁\\\\\n"


def test_a_string_that_is_mostly_no_name_in_the_corpus_is_left_out(pnames, learn):
    stores = [f"{city}的仓库里堆满了{goods}。" for city in "东西南北" for goods in "米面油"]
    games = [f"球星斯蒂芬·库里得到{points}分，教练科尔称赞了他。" for points in (30, 41)]
    root = learn([f"来自莫斯科{text}" for text in stores] + games)
    result = pnames("export", "-w", root, "--format", "ik", "-v")
    assert {"斯蒂芬·库里", "斯蒂芬"} <= set(result.out.split()) and "库里" not in result.out.split()
    assert "left out 库里: mostly not a name in this corpus" in result.err


def test_a_few_mentions_do_not_outweigh_ordinary_text(pnames, holding, tmp_path):
    root = holding({"name": "丹尼·本来", "count": 2}, {"name": "保罗·金", "count": 2})
    safe = ["丹尼·本来", "丹尼", "保罗·金", "保罗"]
    assert words(pnames, root) == safe
    assert set(words(pnames, root, "--all")) == {*safe, "本来", "金"}
    (tmp_path / "allow.txt").write_text("本來\n", "utf-8")
    (tmp_path / "block.txt").write_text("保罗\n", "utf-8")
    listed = words(
        pnames, root, "--allow", tmp_path / "allow.txt", "--block", tmp_path / "block.txt"
    )
    assert listed == ["丹尼·本来", "丹尼", "本来", "保罗·金"]


def test_the_bundled_dictionary_leaves_ordinary_sentences_alone(pnames):
    texts = ["仓库里的货物都卖完了。", "他在家里加了一张桌子，本来是要给孩子用的。"]
    tokenizer = jieba.Tokenizer()
    before = list(map(tokenizer.lcut, texts))
    tokenizer.load_userdict(io.StringIO(pnames("export", "--format", "jieba").out))
    assert list(map(tokenizer.lcut, texts)) == before
    assert tokenizer.user_word_tag_tab["克林顿"] == "nrt"
