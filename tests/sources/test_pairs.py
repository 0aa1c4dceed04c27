"""A translation is read beside its original: PO, XLIFF, TMX, tables and JSON."""

import io
import json

import pytest
from documents import po, read, texts, tmx, xliff, xliff2, xlsx
from translate.storage import factory

from pnames.errors import InputError

PAIRS = [
    ('Tessival said "no" & left.', "泰西瓦尔说“不”，就走了。"),
    ("We must find Velkanor. " * 5, "天黑以前我们必须找到维尔卡诺斯。" * 9),
    ("Two\nlines", "两\n行"),
]


def pairs(path, content=None, **options):
    return [(record.original, record.text) for record in read(path, content, **options)]


@pytest.mark.parametrize("suffix", ["po", "xlf", "tmx"])
@pytest.mark.parametrize("named", [True, False])
def test_what_another_program_wrote_is_read_by_name_or_content(tmp_path, suffix, named):
    store = factory.getclass(f"a.{suffix}")()
    for source, target in PAIRS:
        if suffix == "tmx":
            store.addtranslation(source, "en", target, "zh-CN")
        else:
            store.addsourceunit(source).target = target
    assert pairs(tmp_path / (f"a.{suffix}" if named else "a"), bytes(store)) == PAIRS


@pytest.mark.parametrize(
    ("suffix", "build"), [("po", po), ("xlf", xliff), ("xml", xliff2), ("tmx", tmx)]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_any_encoding_and_line_end(tmp_path, suffix, build, encoding):
    content = build(PAIRS).replace("\n", "\r\n").encode(encoding)
    assert pairs(tmp_path / f"a.{suffix}", content) == PAIRS


def test_po_plurals_contexts_and_states(tmp_path):
    content = """# 注释里的克林顿
msgid ""
msgstr "Last-Translator: 莫斯科\\n"

#tight comment
#:tight.c:1
msgctxt "维罗纳"
msgid "Find Velkanor."
msgstr ""
"找到维尔卡诺"
"斯。\u2028"

msgid "One elf"
msgid_plural "Many elves"
msgstr[0] "一个精灵"
msgstr[1] "许多精灵"

#, fuzzy
#| msgid "Harlod"
msgid "Halrud"
msgstr "哈罗德"

#,fuzzy
msgid "Halrod"
msgstr "哈罗德"

msgid "Tessival"
msgstr ""

#~ msgid "Gone"
#~ msgstr "特斯法"
"""
    assert [(r.id, r.original, r.text, r.where) for r in read(tmp_path / "a.po", content)] == [
        (1, "Find Velkanor.", "找到维尔卡诺斯。 ", {"context": "维罗纳"}),
        (2, "One elf", "一个精灵", {"form": 0}),
        (2, "Many elves", "许多精灵", {"form": 1}),
        (3, "Harlod", "哈罗德", {"state": "fuzzy"}),
        (4, None, "哈罗德", {"state": "fuzzy"}),
        (5, "Tessival", "", None),
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<b>维</b>罗<span color='克林顿'>纳</span>", "维罗纳"),
        ("[color=#f00]维[/color]罗{size=+2}纳{/size}", "维罗纳"),
        ("<color=red>维罗</color><i>纳", "维罗纳"),
        ("<li>维罗纳</li><li>莫斯科</li>", " 维罗纳  莫斯科 "),
        (
            "克林<player>顿{name}莫[item]斯%s科<br>马里",
            "克林<player>顿{name}莫[item]斯%s科<br>马里",
        ),
    ],
)
def test_tags_cut_no_name_and_placeholders_join_none(tmp_path, written, shown):
    assert texts(tmp_path / "a.po", po([("a", written)])) == [shown]
    assert texts(tmp_path / "a.xlf", xliff([("a", written)])) == [shown]


@pytest.mark.parametrize(
    ("build", "written"),
    [
        (xliff, '<g id="1">维</g><bx id="2"/>罗<mrk mtype="term">纳</mrk><x id="3"/>马里'),
        (xliff, '维<bpt id="1">克林<sub>顿</sub></bpt>罗<ept id="1">}</ept>纳<ph>%s</ph>马里'),
        (xliff, '维<mrk mtype="x-sdl-deleted">洛</mrk>罗纳 马里'),
        (xliff2, '<pc id="1">维</pc><sc id="2"/>罗<sm id="m"/>纳<ph id="3"/>马里'),
        (tmx, '<hi>维</hi><bpt i="1">&lt;b></bpt>罗<it pos="end">克</it>纳<ph>{0}</ph>马里'),
    ],
)
def test_inline_elements(tmp_path, build, written):
    assert texts(tmp_path / "a.xml", build([("a", written)], raw=True)) == ["维罗纳 马里"]


def test_xliff_suggestions_notes_and_other_languages_are_not_text(tmp_path):
    content = """<xliff version="1.2"><file target-language="zh"><body><group>
      <trans-unit id="1" resname="quest.a"><source>Verona</source><seg-source>Ve</seg-source>
        <target>维罗纳</target><note>克林顿</note>
        <alt-trans><source>Verina</source><target>维洛纳</target></alt-trans></trans-unit>
      <trans-unit id="2"><source>Romeo</source></trans-unit>
      <trans-unit id="3" translate="no"><source>Juliet</source><target>Juliet</target></trans-unit>
      <trans-unit id="4"><source>Halrud</source>
        <target state="needs-review-translation" state-qualifier="fuzzy-match">哈罗德</target>
      </trans-unit></group></body></file>
      <file target-language="ja"><body><trans-unit id="5"><source>Depths</source>
        <target>森の奥地</target></trans-unit></body></file></xliff>"""
    assert [(r.id, r.original, r.text) for r in read(tmp_path / "a.xlf", content)] == [
        ("quest.a", "Verona", "维罗纳"),
        ("2", "Romeo", ""),
        ("3", None, "Juliet"),
        ("4", None, "哈罗德"),
        ("5", "Depths", ""),
    ]


def test_xliff_2_has_a_record_for_each_segment(tmp_path):
    content = """<xliff version="2.1" xmlns:m="urn:oasis:names:tc:xliff:matches:2.0"><file>
      <unit id="u"><m:matches>
      <m:match><source>V</source><target>维洛纳</target></m:match></m:matches>
      <segment><source>Verona.</source><target>维罗纳。</target></segment>
      <ignorable><source> </source></ignorable>
      <segment><source>Romeo.</source></segment></unit></file></xliff>"""
    assert pairs(tmp_path / "a.xlf", content) == [("Verona.", "维罗纳。"), ("Romeo.", "")]


@pytest.mark.parametrize(("suffix", "build"), [("po", po), ("xlf", xliff)])
def test_the_chinese_side_is_the_text(tmp_path, suffix, build):
    path = tmp_path / f"a.{suffix}"
    assert pairs(path, build([("维罗纳", "Verona"), ("马里", "")])) == [
        ("Verona", "维罗纳"),
        (None, "马里"),
    ]
    assert texts(path, build([("Deep", "森の奥地"), ("Okay", "了解")])) == ["", ""]
    copied = [("森の奥地",) * 2, ("雪が降る",) * 2, ("ルフィ", "路飞")]
    assert pairs(path, build(copied)) == copied


def test_tmx_with_many_languages(tmp_path):
    languages = {"de": "Mailand", "zh-CN": "米兰", "en": "Milan", "zh-TW": "米蘭", "ja": "ミラノ"}
    variants = "".join(f'<tuv lang="{k}"><seg>{v}</seg></tuv>' for k, v in languages.items())
    content = (
        f'<tmx><header srclang="*all*"/><tu>{variants}</tu><tu srclang="ja">{variants}</tu></tmx>'
    )
    assert [(r.id, r.original, r.text, r.where) for r in read(tmp_path / "a.tmx", content)] == [
        (number, original, languages[code], {"language": code})
        for number, original in [(1, "Milan"), (2, "ミラノ")]
        for code in ("zh-CN", "zh-TW")
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.po", 'msgid "a"\nmsgstr "甲"\n乙\n', "a.po:3: not valid PO"),
        ("a.po", 'msgid "a"\nmsgstr "甲"乙"\n', "a.po:2: not valid PO: unescaped"),
        ("a.xlf", "<xliff>\n<file></xliff>", "a.xlf:2: not valid XML"),
        ("a.xlf", "<html/>", "not XLIFF"),
        ("a.tmx", "<xliff/>", "not TMX"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, content)


def parquet_of(columns):
    import pyarrow
    from pyarrow import parquet

    parquet.write_table(pyarrow.table(columns), buffer := io.BytesIO())
    return buffer.getvalue()


ROWS = [{"EN": "Verona", "zh": "维罗纳"}, {"EN": "", "zh": "马里"}]
TABLES = {
    "a.csv": "Lines\n\nEN;zh\nVerona;维罗纳\n;马里\n",
    "a.xlsx": xlsx({"甲": [("EN", "zh"), ("Verona", "维罗纳")], "乙": [("zh",), ("马里",)]}),
    "a.parquet": parquet_of({"EN": ["Verona", None], "zh": ["维罗纳", "马里"]}),
    "a.jsonl": "".join(json.dumps(row).lower() + "\n" for row in ROWS),
    "odd.jsonl": '{"EN": "Verona", "zh": "维罗纳"}\n\n{"zh": "马里"}',
    "list.json": json.dumps(ROWS),
    "by-key.json": json.dumps({"a": ROWS[0], "b": ROWS[1]}),
    "by-language.json": '{"en": {"a": ["Verona"]}, "zh": {"a": ["维罗纳", "马里"]}}',
}


@pytest.mark.parametrize("name", TABLES)
def test_the_source_field(tmp_path, name):
    expected = [("Verona", "维罗纳"), (None, "马里")]
    if name == "a.jsonl":
        expected[0] = "verona", "维罗纳"
    assert pairs(tmp_path / name, TABLES[name], field="zh", source_field="en") == expected
    if name.endswith(".json"):
        assert pairs(tmp_path / name, source_field="en") == expected
    if not name.endswith(".jsonl"):
        with pytest.raises(InputError, match=r'no "fr" field; choose one with --source-field'):
            read(tmp_path / name, field="zh", source_field="fr")


@pytest.mark.parametrize("header", ["id,Source,Target", "id,原文,译文"])
def test_a_translators_table_needs_no_options(tmp_path, header):
    assert pairs(tmp_path / "a.csv", f"{header}\n1,Verona,维罗纳\n") == [("Verona", "维罗纳")]


def test_a_source_column_beside_text_is_not_taken_for_the_original(tmp_path):
    assert pairs(tmp_path / "a.csv", "source,text\nReuters,维罗纳\n") == [(None, "维罗纳")]


def test_the_command_tags_only_the_chinese_side(tmp_path, pnames):
    (tmp_path / "a.csv").write_text("ja,zh\n莫斯科,克林顿\n", "utf-8")
    done = pnames("tag", tmp_path / "a.csv", "--field", "zh", "--source-field", "ja")
    assert [span["text"] for span in done.records[0]["spans"]] == ["克林顿"]
    done = pnames("tag", tmp_path / "a.csv", "--field", "zh", "--source-field", "zh", code=2)
    assert "must differ" in done.err
