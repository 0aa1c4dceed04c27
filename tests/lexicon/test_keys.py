"""`tag --link`, `lookup` and the library's `Linker`."""

import json
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnames import Linker, PnamesError, load
from pnames.lexicon.keys.entries import GUEST, UNSURE, KeyEntry, Rendering
from pnames.lexicon.keys.table import FORMAT, KeyTable, encode_table
from pnames.text.script import traditional

UNKNOWN = "瓦尔兹克罗姆"  # made up, as is its original
GLOSSED = f"作家{UNKNOWN}（Varzkrom）访问了巴黎（Parry），见到了伊戈尔·图兹内克（Igor Tuznek）。\n"


@pytest.fixture(scope="module")
def linker():
    return Linker()


def keys(linker, *names):
    return [linker.lookup(name).keys for name in names]


@pytest.mark.parametrize(
    "names",
    [
        "特朗普|川普|Trump|TRUMP|trump|ｔｒｕｍｐ| 川普 |「川普」",
        "意大利|義大利|义大利|Italy",
        "阿森纳|阿森納|阿仙奴|Arsenal",
        "悉尼|雪梨|Sydney",
        "新西兰|紐西蘭|New Zealand|new  zealand",
        "泽连斯基|澤倫斯基|Zelensky|Zelenskyy|Zelenskiy",
        "基辅|Kyiv|Kiev",
        "冯德莱恩|范德賴恩|von der Leyen",
        "埃尔多安|艾爾段|Erdoğan|Erdogan",
        "唐纳德·特朗普|唐納‧川普|唐纳德特朗普|唐纳德 特朗普|唐纳德?特朗普|Donald Trump",
        "汤姆·克鲁斯|湯姆克魯斯|Tom Cruise",
        "约翰·F·肯尼迪|約翰．Ｆ．甘迺迪|John F. Kennedy",
        "哥伦比亚|Colombia|Columbia",
        "奥克兰|Auckland|Oakland",
        "孟加拉|孟加拉国|Bangladesh",
        "卢卡申科|魯卡申柯|Lukashenko",
        "叔本华|Schopenhauer",
        "尼采|Nietzsche",
        "摩根|Morgan|JPMorgan",
        "佐科威|佐科·维多多|Joko Widodo",
        "马可·波罗|马可波罗|Marco Polo",
        "洛克希德·马丁|洛克希德马丁|Lockheed Martin",
        "冯·德莱恩|冯德莱恩",
        "本·拉登|賓拉登|bin Laden",
        "约翰斯·霍普金斯|約翰霍普金斯|Johns Hopkins",
        "沙特|沙烏地|沙特阿拉伯|Saudi Arabia",
    ],
)
def test_the_spellings_of_a_name_have_the_same_keys(linker, names):
    found = set(keys(linker, *names.split("|")))
    assert len(found) == 1 and found != {()}


@pytest.mark.parametrize(
    "names",
    [
        "阿森纳|阿桑娜",
        "Bowers|Balls",
        "马里|索马里",
        "奥地利|澳大利亚",
        "约旦|乔丹",
        "荷兰|贺兰",
        "罗伯特|阿修罗",
        "约翰逊|约翰斯顿",
        "喀麦隆|卡梅伦",
        "里昂|Leon",
        "马里奥|玛丽亚",
        "英格兰|新英格兰",
    ],
)
def test_look_alikes_stay_apart(linker, names):
    one, other = keys(linker, *names.split("|"))
    assert one != other


@pytest.mark.parametrize(
    "queries",
    [
        "北爱尔兰|Northern Ireland",
        "南苏丹|South Sudan",
        "西弗吉尼亚|West Virginia",
        "南达科他|South Dakota",
        "北马其顿|North Macedonia",
        "哈佛大学|Harvard University",
        "多米尼加共和国|Dominican Republic",
        "纽约市|New York City",
        "加利福尼亚州|California",
        "小布什",
        "伊丽莎白二世",
        "唐纳德·特朗普总统",
    ],
)
def test_a_phrase_has_the_keys_that_tagging_it_gives(linker, queries):
    own = queries.split("|")
    [span] = linker.link(load().tag(f"他昨天谈到了{own[0]}的情况。"))
    assert set(keys(linker, *own)) == {span.keys}


def test_a_phrase_keeps_its_own_original_and_forms(linker):
    answer = linker.lookup("北愛爾蘭")
    assert answer.latin == "Northern Ireland"
    assert "北爱尔兰" in {form.text for form in answer.forms}


def test_a_full_name_holds_the_keys_of_its_parts(linker):
    answer = linker.lookup("唐纳德·特朗普")
    assert [(key,) for key in answer.keys] == keys(linker, "唐纳德", "川普")
    assert answer.latin == "Donald Trump"
    assert [part.query for part in answer.parts] == ["唐纳德", "特朗普"]
    half_known = linker.lookup(f"唐纳德·{UNKNOWN}")
    assert half_known.keys[0] == answer.keys[0] and half_known.latin is None


def test_a_known_full_name_settles_its_given_name_but_never_its_surname(tmp_path):
    entries = [
        KeyEntry("Mike", "Mike", [Rendering("麦克", flags=UNSURE)]),
        KeyEntry("Bowers", "Bowers", [Rendering("鲍尔斯", flags=UNSURE)]),
        KeyEntry("Michaelballs", "Michael Balls", [Rendering("麦克·鲍尔斯")]),
    ]
    (tmp_path / "t").write_bytes(encode_table(entries))
    own = Linker(table=KeyTable(tmp_path / "t"))
    assert keys(own, "麦克·鲍尔斯", "Michael Balls") == [("Michael", "Bowers")] * 2
    assert own.lookup("麦克·鲍尔斯").latin == "Michael Balls"


def test_each_regions_usual_spelling_comes_first_in_its_own_script(linker):
    usual = {form.region: form.text for form in reversed(linker.lookup("Beckham").forms)}
    assert [usual[region] for region in ("cn", "tw", "hk")] == ["贝克汉姆", "貝克漢", "碧咸"]


def test_a_form_that_mostly_stands_for_another_name_says_so(linker):
    [other] = {form.keys for form in linker.lookup("Balls").forms if form.text == "鲍尔斯"}
    assert [other] == keys(linker, "鲍尔斯")


@pytest.mark.parametrize(
    ("slip", "known"), [("特郎普", "特朗普"), ("斯德哥摩尔", "斯德哥尔摩"), ("Trmup", "Trump")]
)
def test_a_slip_is_offered_and_not_linked(linker, slip, known):
    answer = linker.lookup(slip)
    assert (answer.latin, answer.forms) == (None, [])
    assert answer.similar[0].text == known
    assert [answer.similar[0].keys] == keys(linker, known) != [answer.keys]


@given(st.text("阿尔贝兰罗马诺维亚泽·", min_size=1, max_size=9))
def test_the_script_and_the_dot_never_change_a_key(linker, name):
    other = traditional(name).replace("·", "‧")
    assert linker.keys_of(other) == linker.keys_of(name)
    assert linker.lookup(other).keys == linker.lookup(name).keys


@given(st.text(max_size=30) | st.text("川普约翰 ·-.?'Fa1van\ud800", max_size=12))
def test_any_query_gets_an_answer(linker, query):
    answer = linker.lookup(query)
    assert answer.query == query
    assert all(key.split() == [key] for key in answer.keys)


def test_link_gives_the_keys_of_lookup_and_leaves_the_spans_alone(pnames, linker):
    lines = [
        "美国总统唐纳德·特朗普在莫斯科会见了普京。",
        "",
        f"作家{UNKNOWN}说，理查德?霍尔曼到了義大利。",
        "约翰·F·肯尼迪和克林顿",
        "川普抵達雪梨。",
    ]
    text = "\n".join(lines) + "\n"
    linked, plain = pnames("tag", "--link", stdin=text), pnames("tag", stdin=text)
    expected = [[span.to_dict() for span in linker.link(load().tag(line))] for line in lines]
    assert [record["spans"] for record in linked.records] == expected
    with_text = pnames("tag", "--link", "--with-text", stdin=text).records
    assert [record["spans"] for record in with_text] == expected
    spans = [span for own in expected for span in own]
    answers = pnames("lookup", "-f", "jsonl", *(span["text"] for span in spans)).records
    for span, answer in zip(spans, answers, strict=True):
        assert (span.pop("keys"), span.pop("latin", None)) == (answer["keys"], answer.get("latin"))
    assert expected == [record["spans"] for record in plain.records]


def test_link_in_workers_and_as_a_table(pnames, tmp_path):
    (tmp_path / "a.txt").write_text("唐纳德·特朗普访问莫斯科\n", "utf-8")
    alone = pnames("tag", "--link", tmp_path / "a.txt").out
    assert pnames("tag", "--link", tmp_path / "a.txt", "--jobs", 2).out == alone
    head, row, _ = pnames("tag", "--link", tmp_path / "a.txt", "-f", "tsv").out.splitlines()
    cells = dict(zip(head.split("\t"), row.split("\t"), strict=True))
    assert cells["keys"].split() == json.loads(alone)["spans"][0]["keys"]
    assert cells["latin"] == "Donald Trump"


def test_options_that_link_cannot_serve_are_refused(pnames, tmp_path):
    assert "jsonl or tsv" in pnames("tag", "--link", "-f", "conll", code=2).err
    assert "needs --link" in pnames("tag", "--glossary", tmp_path / "g.csv", code=2).err
    assert "none.csv" in pnames("lookup", "川普", "--glossary", tmp_path / "none.csv", code=2).err
    assert str(tmp_path) in pnames("lookup", "川普", "-w", tmp_path, code=2).err


def test_each_line_of_standard_input_gets_a_line(pnames):
    records = pnames("lookup", "-f", "jsonl", stdin="\ufeff川普\r\n\r\nbiden").records
    assert [(r["query"], len(r["keys"])) for r in records] == [("川普", 1), ("", 0), ("biden", 1)]


def test_a_line_that_is_too_long_gets_an_error_and_the_next_an_answer(pnames):
    result = pnames("lookup", "-f", "jsonl", stdin="川" * 201 + "\n川普", code=2)
    assert [(r["keys"], "error" in r) for r in result.records] == [([], True), (["Trump"], False)]
    assert ":1: a name has 200 characters" in result.err


def test_standard_input_may_have_another_encoding(pnames):
    assert "Trump" in pnames("lookup", "--encoding", "gbk", stdin="特朗普".encode("gbk")).out


def test_the_library_takes_none_and_explains_other_types(linker):
    assert linker.lookup(None) == linker.lookup("")
    with pytest.raises(TypeError, match="string or None, not int"):
        linker.lookup(5)
    with pytest.raises(TypeError, match="after tag_many"):
        linker.link(load().tag_many(["普京到了莫斯科"]))


def test_a_query_cannot_steer_the_terminal(pnames):
    assert "\x1b" not in pnames("lookup", "\x1b[2J川普").out


def test_neither_command_imports_numpy():
    for command in ["lookup", "特郎普", "Trump"], ["tag", "--link"]:
        run = [sys.executable, "-X", "importtime", "-m", "pnames", *command]
        done = subprocess.run(run, input="川普".encode(), capture_output=True, check=True)
        assert b"keys.linker" in done.stderr and b"numpy" not in done.stderr


@pytest.fixture(scope="module")
def workspace(pnames, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    (folder / "a.txt").write_text(GLOSSED, "utf-8")
    pnames("run", "-w", folder / "w", "--corpus", folder / "a.txt")
    return folder / "w"


def test_a_workspace_adds_its_glosses(pnames, linker, workspace):
    assert keys(linker, UNKNOWN) != keys(linker, "Varzkrom")
    queries = UNKNOWN, "varzkrom", traditional(UNKNOWN)
    answers = pnames("lookup", "-w", workspace, "-f", "jsonl", *queries).records
    assert {(*answer["keys"], answer["latin"]) for answer in answers} == {("Varzkrom", "Varzkrom")}
    assert answers[1]["forms"] == [{"text": UNKNOWN, "region": None}]
    [record] = pnames("tag", "--link", "-w", workspace, stdin=f"作家{UNKNOWN}说").records
    assert record["spans"][0]["keys"] == answers[0]["keys"]
    assert Linker(workspace).lookup("图兹内克").latin == "Tuznek"


def test_a_stray_gloss_gives_a_common_name_no_original(pnames, tmp_path):
    lines = [f"第{n}天，记者从莫斯科前往马德里，见到了萨哈罗夫。" for n in range(30)]
    lines += ["他去了莫斯科餐厅（Mosko Grill）。", "物理学家萨哈罗夫（Sakharov）说。"]
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    pnames("run", "-w", tmp_path / "w", "--corpus", tmp_path / "a.txt")
    names = pnames("export", "-w", tmp_path / "w", "-f", "jsonl").records
    assert [(n["latin"], n["glosses"]) for n in names if "latin" in n] == [("Sakharov", 1)]


def test_a_gloss_does_not_move_a_well_known_name(linker, workspace):
    assert '"latin":"Parry"' in (workspace / "names.jsonl").read_text("utf-8")
    assert keys(Linker(workspace), "巴黎") == keys(linker, "Paris")


@pytest.mark.parametrize(("times", "moves"), [(1, False), (3, True)])
def test_a_known_spelling_moves_only_when_glosses_agree(pnames, linker, tmp_path, times, moves):
    line = "前艇長奧德林（Hugues Eudeline）會見了議員龔薩雷斯（Tony Gonzales）。\n"
    (tmp_path / "a.txt").write_text("".join(f"第{n}天，{line}" for n in range(times)), "utf-8")
    pnames("run", "-w", tmp_path / "w", "--corpus", tmp_path / "a.txt")
    own = Linker(tmp_path / "w")
    assert (keys(own, "奧德林") != keys(linker, "奧德林")) == moves
    assert keys(own, "Eudeline") == keys(own, "奧德林")
    assert moves or keys(own, "龔薩雷斯") == keys(linker, "冈萨雷斯")


def with_glossary(tmp_path, rows, workspace=None):
    (tmp_path / "g.csv").write_text(f"name,variants,different,latin\n{rows}\n", "utf-16")
    return Linker(workspace, glossary=tmp_path / "g.csv")


def test_a_glossary_overrules_the_table_and_the_workspace(tmp_path, workspace):
    rows = f"{UNKNOWN},瓦兹克隆,,Warschkrohm\n鲍尔斯,,,Balls\n特朗普,懂王,,Donald Trump"
    own = with_glossary(tmp_path, rows, workspace)
    assert len(set(keys(own, UNKNOWN, "瓦茲克隆", "Warschkrohm"))) == 1
    assert keys(own, "鮑爾斯") == keys(own, "Balls")
    assert len(set(keys(own, "特朗普", "懂王", "川普", "Trump"))) == 1
    assert own.lookup("懂王").latin == "Donald Trump"
    assert own.lookup("Warschkrohm").forms[0].text == UNKNOWN
    copy = pickle.loads(pickle.dumps(own))
    assert copy.lookup("瓦茲克隆") == own.lookup("瓦茲克隆")


def test_approved_names_share_a_key_only_if_they_have_one_original(tmp_path):
    originals = {
        "黑石要塞": "Blackstone Keep",
        "寒霜堡": "Frost Keep",
        "暗影之刃": "Shadow Blade",
        "维尔玛": "Lord Velmar",
        "薇尔玛": "Lady Velmar",
        "基辅": "Kyiv",
        "基夫": "Kiev",
    }
    rows = [f"{name},,,{latin}" for name, latin in [*originals.items(), ("霜堡", "Frost Keep")]]
    own = with_glossary(tmp_path, "\n".join(rows))
    found = keys(own, *originals)
    assert found == keys(own, *originals.values())
    assert len({*found, *keys(own, "Keep", "Blade")}) == len(originals) + 2
    assert keys(own, "霜堡") == keys(own, "寒霜堡")


def test_a_glossary_that_agrees_with_the_table_splits_nothing(tmp_path, linker):
    own = with_glossary(tmp_path, "賓拉登,,,bin Laden\n碧咸,,,David Beckham\n佐科威,,,")
    names = "賓拉登", "碧咸", "佐科威"
    assert keys(own, *names) == keys(linker, *names)


def test_a_glossarys_full_name_links_its_parts(tmp_path):
    own = with_glossary(tmp_path, "伊戈尔·图兹内克,伊果·土茲涅,,Igor Tuznek")
    assert len(set(keys(own, "图兹内克", "土茲涅", "Tuznek"))) == 1
    assert len(set(keys(own, "伊果·土茲涅", "伊戈尔图兹内克", "Igor Tuznek"))) == 1


@pytest.mark.parametrize("rows", ["悉尼,,雪梨,", "悉尼,,,\n雪梨,,,"])
def test_a_glossary_keeps_two_names_apart(tmp_path, linker, rows):
    own = with_glossary(tmp_path, rows)
    assert keys(own, "悉尼") == keys(linker, "悉尼") != keys(own, "雪梨")
    assert keys(own, "雪梨·坦普尔")[0][:1] == keys(own, "雪梨")[0]
    assert "雪梨" not in {form.text for form in own.lookup("悉尼").forms}


def test_a_glossary_can_set_the_other_script_apart(tmp_path):
    one, other = keys(with_glossary(tmp_path, "范·戴克,,範·戴克,"), "范·戴克", "範·戴克")
    assert one != other


ENTRIES = [
    KeyEntry("Verona", "Verona", [Rendering("维罗纳"), Rendering("维洛纳")], {"Bern": "Bern"}),
    KeyEntry("Varona", "Varona", [Rendering("维罗纳", flags=GUEST)]),
    *(KeyEntry(f"K{n}", "", [Rendering(chr(0x4E00 + n) * 2)]) for n in range(3000)),
]


def test_a_table_finds_a_spelling_that_is_also_another_entrys_key(tmp_path):
    entries = [ENTRIES[0], KeyEntry("维罗纳", "", [Rendering("维罗那")])]
    (tmp_path / "t").write_bytes(encode_table(entries))
    table = KeyTable(tmp_path / "t")
    assert [table.spelled("维罗纳")[0], table.keyed("维罗纳")] == entries


def test_a_table_finds_what_was_put_in_and_nothing_else(tmp_path):
    (tmp_path / "t").write_bytes(encode_table(ENTRIES))
    table = KeyTable(tmp_path / "t")
    assert [table.keyed(entry.key) for entry in ENTRIES] == ENTRIES
    assert [table.spelled(e.renderings[0].text)[0] for e in ENTRIES[2:]] == ENTRIES[2:]
    assert table.spelled("维罗纳")[0] == table.keyed("Bern") == ENTRIES[0]
    assert not any(table.spelled(chr(0x4E00 + n) * 3) or table.keyed(f"L{n}") for n in range(3000))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-1], "wrong size"),
        (lambda data: b"", "no table"),
        (lambda data: data[:8] + bytes([FORMAT + 1]) + data[9:], f"format {FORMAT + 1}"),
    ],
)
def test_a_damaged_table_is_refused(tmp_path, damage, message):
    (tmp_path / "t").write_bytes(damage(encode_table(ENTRIES)))
    with pytest.raises(PnamesError, match=message):
        KeyTable(tmp_path / "t")
