"""HTML, Markdown, EPUB, DOCX and subtitles."""

import gzip
import io
import random
import zipfile

import pytest
from documents import ASS_HEAD, BUILDERS, build, docx, epub, read, texts, zipped

from pnames.errors import InputError
from pnames.sources.formats.html import page_text
from pnames.sources.records import Record

LINES = ["😀克林顿访问了莫斯科, 然后回国。", "𠮷田见到了约翰·史密斯。"]


@pytest.mark.parametrize("suffix", BUILDERS)
def test_every_format_gives_its_text_back(tmp_path, suffix):
    content = build(suffix, LINES * 150)
    assert texts(tmp_path / f"a.{suffix}", content) == LINES * 150
    assert texts(tmp_path / f"a.{suffix}.gz", gzip.compress(content)) == LINES * 150
    if suffix not in ("csv", "tsv", "md"):
        assert texts(tmp_path / "unnamed", content) == LINES * 150


@pytest.mark.parametrize("suffix", BUILDERS)
def test_damage_is_an_input_error_that_names_the_file(tmp_path, suffix):
    rng = random.Random(0)
    content, path = build(suffix, LINES), tmp_path / f"a.{suffix}"
    with pytest.raises(InputError, match=path.name):
        read(path, rng.randbytes(3000))
    for _ in range(60):
        at = rng.randrange(len(content))
        try:
            read(path, content[:at] + rng.choice([b"", rng.randbytes(1) + content[at + 1 :]]))
        except InputError as error:
            assert str(error).startswith(f"{path}:")


def test_html_markup_scripts_and_menus_are_not_text():
    page = """<title>标题</title><style>p{font:宋体}</style><script>x="<p>脚本"</script>
    <nav>导航</nav><div role="navigation">目录</div><!-- 注释 --><p hidden>隐藏</p>
    <div><a href="/1">伊朗</a> | <a href="/2">伊拉克</a></div>
    <p title="属性"><a href="/k">克<b>林</b>顿</a>访问<ruby>莫<rt>mo</rt></ruby>斯科&amp;&#x1F600;
    <p>甲<br>乙<table><tr><td>约翰<td>史密斯</table>
    相关人物<a href="/a">安娜</a><a href="/b">汉娜</a>
    <footer>页脚</footer>"""
    assert page_text(page.encode()).split("\n") == [
        *("标题", "克林顿访问莫斯科&😀", "甲", "乙", "约翰", "史密斯", "相关人物安娜 汉娜")
    ]


def test_a_wrapped_line_is_joined_but_a_list_is_not():
    long = "这是一段很长很长而且被排版程序折了行的文字，提到克林"
    assert page_text(f"<p>{long}\n  顿</p><p>安娜\n汉娜</p>".encode()) == f"{long}顿\n安娜 汉娜"


@pytest.mark.parametrize("declared", [None, "utf-8", "gb2312", "big5", "iso-8859-1", "nonsense"])
@pytest.mark.parametrize("codec", ["utf-8", "gbk", "cp950"])
def test_a_page_reads_right_whatever_it_declares(codec, declared):
    text = "柯林頓昨天訪問了莫斯科，並且發表演說。"
    page = f'<meta charset="{declared}"><script>{"x;" * 150_000}</script><p>{text}'
    assert page_text(page.encode(codec), declared) == text


def test_a_page_in_another_language_is_not_taken_for_chinese():
    text = "これは日本語の文章です。クリントン大統領が来日しました。"
    assert page_text(text.encode("shift_jis"), "Shift_JIS") == text


def test_markdown_gives_lines_and_chapters(tmp_path):
    source = "---\ntitle: 书\n---\n# 第一章\n\n"
    source += "**克林顿（Bill）**到[莫斯科](/伦敦 '巴黎')<!-- 罗马 -->\n\n- 甲"
    assert read(tmp_path / "a.md", source) == [
        Record(1, "第一章", {"chapter": "第一章", "line": 4}),
        Record(2, "克林顿（Bill）到莫斯科", {"chapter": "第一章", "line": 6}),
        Record(3, "甲", {"chapter": "第一章", "line": 8}),
    ]


def test_epub_follows_the_spine(tmp_path):
    chapters = {
        "z.xhtml": "<p>序</p>",
        "a%20b.xhtml": '<h2>第一章</h2><script/><p><a id="x"/>甲</p>',
    }
    assert read(tmp_path / "a.epub", epub(chapters)) == [
        Record(1, "序", {"chapter": "z.xhtml"}),
        Record(2, "第一章", {"chapter": "第一章"}),
        Record(3, "甲", {"chapter": "第一章"}),
    ]


def test_an_encrypted_epub_says_so(tmp_path):
    locks = {"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.xhtml"/></e>'}
    with pytest.raises(InputError, match="encrypted"):
        read(tmp_path / "a.epub", epub({"a.xhtml": "甲"}, locks))


def test_docx_joins_runs_and_accepts_changes(tmp_path):
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:p>{run('框')}</w:p>"
    content = docx(
        f'<w:p><w:pPr><w:pStyle w:val="1"/><w:tabs><w:tab/></w:tabs></w:pPr>{run("第一章")}</w:p>'
        f"<w:p>{run('克')}<w:del><w:r><w:delText>零</w:delText></w:r></w:del>"
        f"<w:ins>{run('林顿')}</w:ins><w:r><w:tab/><w:instrText>域</w:instrText></w:r></w:p><w:p/>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('表')}</w:p></w:tc></w:tr></w:tbl>"
        f"<w:p><Choice>{box}</Choice><Fallback>{box}</Fallback></w:p>",
        styles='<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>',
        footnotes=f"<w:footnote><w:p>{run('注')}</w:p></w:footnote>",
    )
    records = read(tmp_path / "a.docx", content)
    assert [record.text for record in records] == ["第一章", "克林顿\t", "表", "框", "注"]
    assert records[1].where == {"chapter": "第一章"}
    assert records[4] == Record(5, "注", {"chapter": "footnotes"})


SUBTITLES = {
    "srt": "1\r\n01:02:03,450 --> 01:02:05,000\r\n"
    '{\\an8}<font color="red">克林顿</font>\r\n来了\r\n',
    "vtt": "WEBVTT\n\n开场\n01:02:03.450 --> 01:02:05.000 line:0\n"
    "<v 约翰>克林&#39039;\n<01:02:04.000>来了\n\nNOTE 莫斯科\n",
    "ass": ASS_HEAD + "Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,莫斯科\n"
    "Dialogue: 0,1:02:03.45,1:02:05.00,Default,约翰,0,0,0,,"
    "{\\p1}m 0 0{\\p0\\fn黑体}克林顿\\N来了\n",
}


@pytest.mark.parametrize("suffix", SUBTITLES)
def test_cues_have_times_and_no_markup(tmp_path, suffix):
    expected = [Record(1, "克林顿\n来了", {"time": "01:02:03.450"})]
    assert read(tmp_path / f"a.{suffix}", SUBTITLES[suffix].encode("utf-16")) == expected
    with pytest.raises(InputError, match="cues"):
        read(tmp_path / f"a.{suffix}", "克林顿来了\n")


@pytest.mark.parametrize(
    "start",
    [
        "<embed hidden>",
        "<nav><div><a href=x>首页</a></nav>",
        "<select><option>北京</select><bgsound hidden>",
        "<p hidden>隐藏",
        '<?xml version="1.0"?><title/><script src="a"/><a href="b"/>',
    ],
)
def test_an_element_ends_where_a_browser_ends_it(start):
    assert page_text(f"{start}<p>克林顿".encode()) == "克林顿"


@pytest.mark.parametrize("tag", ["script", "TITLE", "textarea", "select", "svg", "plaintext"])
def test_a_tag_that_markdown_only_mentions_hides_nothing(tmp_path, tag):
    source = f"甲<{tag}>乙\n\n<style>p {{}}</style>\n\n丙\n\n丁</{tag}>"
    assert texts(tmp_path / "a.md", source) == ["甲乙", "丙", "丁"]


@pytest.mark.parametrize("codec", ["utf-8", "gbk", "cp950"])
def test_epub_members_with_chinese_names(tmp_path, codec):
    stored = "第一章".encode(codec)
    stand_in = "x" * len(stored)
    with zipfile.ZipFile(io.BytesIO(epub({stand_in: "甲"}))) as book:
        members = {n: book.read(n).decode().replace(stand_in, "第一章") for n in book.namelist()}
    content = zipped(members).replace(stand_in.encode(), stored)
    assert read(tmp_path / "a.epub", content) == [Record(1, "甲", {"chapter": "第一章"})]


def test_a_deleted_paragraph_mark_joins_paragraphs_but_not_cells(tmp_path):
    def paragraph(text, mark="<w:del/>"):
        return f"<w:p><w:pPr><w:rPr>{mark}</w:rPr></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"

    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in "甲乙")
    body = paragraph("克") + paragraph("林") + paragraph("顿", "<w:ins/>") + cells + paragraph("丙")
    assert texts(tmp_path / "a.docx", docx(body)) == ["克林顿", "甲", "乙", "丙"]


def test_ass_follows_its_format_line_and_ignores_its_styles(tmp_path):
    source = "[V4 Styles]\nFormat: Name, Fontsize\nStyle: a,b,大\n[Events]\nFormat: Start, Text\n"
    assert read(tmp_path / "a.ssa", source + "Dialogue: 0:00:01.50,甲,乙") == [
        Record(1, "甲,乙", {"time": "00:00:01.500"})
    ]
