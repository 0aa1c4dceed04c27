"""Wiki dumps, feeds and crawls."""

import gzip

import pytest
from documents import notices, read, texts, warc_record, warc_response, wiki, wiki_page

from pnames.errors import InputError
from pnames.sources.formats import wikitext
from pnames.sources.records import Record


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("'''克林顿'''（{{lang-en|Bill Clinton}}）", ["克林顿（Bill Clinton）"]),
        ("{{Lang|ru|2=Москва|italic=no}}{{citation needed|date=一月}}", ["Москва"]),
        ("-{zh-cn:奥巴马; zh-tw:歐巴馬; zh-hk:奥巴马;}-说", ["奥巴马/歐巴馬说"]),
        ("-{里}-根-{H|zh-cn:甲;zh-tw:乙}--{A|zh-hans:丙}--{}-", ["里根丙"]),
        ("{{lang|en|-{Smith}-}}-{{lang|en|Jones}}-", ["Smith-Jones-"]),
        ("{{地区用词|cn=悉尼|tw=雪梨|as=译}}", ["悉尼/雪梨"]),
        ("{{link-en|安娜|Anna}}和{{tsl|en|Hanna|汉娜}}", ["安娜（Anna）和汉娜（Hanna）"]),
        ("[[莫斯科 (城市)|莫斯科]]的[[约翰{{·}}史密斯]]", ["莫斯科的约翰·史密斯"]),
        ("[[File:甲.jpg|thumb|[[乙]]]][[分类:丙]][[en:D]]丁", ["丁"]),
        ("{{Infobox\n|name={{lang|en|A}}\n|b=[[甲]]\n}}乙", ["乙"]),
        ('甲<ref name="a"/>乙<ref>{{cite|丙}}<i>丁</i></ref><!-- 戊 -->&amp;', ["甲乙&"]),
        ("甲<ref>乙\n\n丙{{丁[[戊}}己", ["甲乙", "丙己"]),
        ("* [http://example.org/伦敦 巴黎]<br>罗马__NOTOC__", ["巴黎 罗马"]),
        (
            '{| class="甲"\n! 乙 !! 丙\n|-\n| style="丁" | [[戊|己]] || 庚\n|}',
            ["乙", "丙", "己", "庚"],
        ),
    ],
)
def test_wikitext_keeps_what_a_reader_sees(source, expected):
    assert [text for _, text in wikitext.paragraphs(source)] == expected


def test_a_dump_gives_only_articles(tmp_path):
    pages = [
        wiki_page(1, "柯林頓", "#REDIRECT [[克林顿]]", '<ns>0</ns><redirect title="克林顿"/>'),
        wiki_page(2, "Talk:克林顿", "讨论", "<ns>1</ns>"),
        wiki_page(3, "克林顿", "甲\n== 生平 ==\n乙"),
    ]
    assert read(tmp_path / "zhwiki.xml-p1p9", wiki(pages)) == [
        Record("3:1", "甲", {"title": "克林顿"}),
        Record("3:2", "生平", {"title": "克林顿", "section": "生平"}),
        Record("3:3", "乙", {"title": "克林顿", "section": "生平"}),
    ]
    with pytest.raises(InputError, match=r"a\.xml:\d+: not valid XML"):
        read(tmp_path / "a.xml", wiki(pages)[:-20])


def test_a_feed_loses_its_escaped_html(tmp_path):
    feed = """<?xml version="1.0" encoding="gb2312"?><rss><title>朱镕基见到了克林顿</title>
    <description><![CDATA[<p title="伦敦">莫<b>斯</b>科</p>]]></description></rss>"""
    assert texts(tmp_path / "a.xml", feed.encode("gbk")) == ["朱镕基见到了克林顿", "莫斯科"]


CRAWL = [
    warc_record("warcinfo", "", "application/warc-fields", "说明".encode()),
    warc_response("http://example.org/gone", "找不到".encode(), status="404 Not Found"),
    warc_response("http://example.org/a.png", b"\x89PNG", "Content-Type: image/png"),
    warc_response(
        "http://example.org/a",
        gzip.compress("<p>克林顿访问了莫斯科<script>脚本</script>".encode("gbk")),
        "Content-Type: text/html; charset=GB2312\r\nContent-Encoding: gzip",
    ),
    warc_record("conversion", "http://example.org/b", "text/plain", "甲\n\nWARC/1.0".encode()),
]


def test_a_crawl_gives_the_pages_with_their_urls(tmp_path):
    assert read(tmp_path / "a.warc.gz", b"".join(map(gzip.compress, CRAWL))) == [
        Record("1:1", "克林顿访问了莫斯科", {"url": "http://example.org/a"}),
        Record("2:1", "甲", {"url": "http://example.org/b"}),
        Record("2:2", "WARC/1.0", {"url": "http://example.org/b"}),
    ]


@pytest.mark.parametrize("lost", [8, 40, len(CRAWL[-1]) + 80])
def test_a_crawl_cut_short_is_an_error(tmp_path, lost):
    with pytest.raises(InputError, match="after page"):
        read(tmp_path / "a.warc", b"".join(CRAWL)[:-lost])


def test_a_feed_is_read_past_faults_in_its_markup(tmp_path):
    feed = "<rss><a>甲</a>\n<a>乙&#200...</a><a>丙&nbsp;</a><a>丁</a></rss>"
    found, [warning] = notices(tmp_path / "a.xml", feed)
    assert [text[0] for text in found] == list("甲乙丙丁")
    assert warning.startswith("a.xml:2: ")
    assert "faults in the XML passed over" in warning


def test_a_malformed_crawl_is_reported_in_our_words_alone(tmp_path, pnames):
    short = warc_response("http://a.test/a b", "<p>克林顿来了".encode()).removesuffix(b"\r\n\r\n")
    (tmp_path / "a.warc").write_bytes((short + b" and more\r\n\r\n") * 2)
    done = pnames("tag", "a.warc", cwd=tmp_path)
    assert len(done.records) == 2
    said = "pnames: a.warc: http://a.test/a%20b: 2 records cut at a wrong length, the first here\n"
    assert done.err == said
