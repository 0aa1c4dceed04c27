"""Builds a file of each format from paragraphs, for the tests and benchmarks of the readers."""

import csv
import io
import json
import os
import re
import unicodedata
import zipfile
from html import escape

import polib

from pnames.sources.read import ReadOptions, read_records

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(path, content=None, **options):
    """The records of a file, which is written first if its content is given."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [record for _, record in read_records([path], ReadOptions(**options))]


def texts(path, content=None, **options):
    return [record.text for record in read(path, content, **options)]


def notices(path, content=None, **options):
    """The texts of a file's records, and the messages about it, without the folder's name."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    found = []
    records = read_records([path], ReadOptions(**options), on_notice=found.append)
    read = [record.text for _, record in records]
    return read, [str(notice).replace(f"{path.parent}{os.sep}", "") for notice in found]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


def epub(chapters, extra=None, contents=None):
    """`chapters` maps each file's href to its body, in reading order."""
    items = [f'<item id="c{n}" href="{href}"/>' for n, href in enumerate(chapters)]
    if contents:
        items.append('<item id="nav" href="nav.xhtml" properties="nav"/>')
        extra = {"OPS/nav.xhtml": f"<nav>{contents}</nav>", **(extra or {})}
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    pages = {
        f"OPS/{href.replace('%20', ' ')}": '<?xml version="1.0"?><!DOCTYPE html>'
        f'<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{body}</body></html>'
        for href, body in sorted(chapters.items())
    }
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
            'container"><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
            "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
            f"{''.join(reversed(items))}</manifest><spine>{spine}</spine></package>",
            **pages,
            **(extra or {}),
        }
    )


def docx(body, **parts):
    members = {"[Content_Types].xml": "<Types/>"}
    for stem, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
        members[f"word/{stem}.xml"] = f"<w:{stem} {WORD}>{xml}</w:{stem}>"
    return zipped(members)


def xlsx(sheets):
    """`sheets` maps each title to its rows. A cell is a string, a number or None."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        cells = (cell(f"{chr(65 + at)}{number}", value) for at, value in enumerate(values))
        return f'<row r="{number}">{"".join(cells)}</row>'

    def sheet(rows):
        content = "".join(row(*numbered) for numbered in enumerate(rows, 1))
        return f"<worksheet><sheetData>{content}</sheetData></worksheet>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationship Id="{}" Type="' + office + '/{}" Target="{}"/>'
    numbered = list(enumerate(sheets, 1))
    titles = "".join(f'<sheet name="{title}" sheetId="{n}" r:id="r{n}"/>' for n, title in numbered)
    links = "".join(link.format(f"r{n}", "worksheet", f"worksheets/{n}.xml") for n, _ in numbered)
    root = link.format("r1", "officeDocument", "xl/workbook.xml")
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{titles}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/worksheets/{n}.xml": sheet(sheets[title]) for n, title in numbered},
        }
    )


def warc_record(kind, url, media_type, body):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n"
    head += f"Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body + b"\r\n\r\n"


def warc_response(url, body, headers="Content-Type: text/html", status="200 OK"):
    reply = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    return warc_record("response", url, "application/http; msgtype=response", reply)


def wiki_page(key, title, source, more="<ns>0</ns>"):
    revision = (
        f"<revision><id>999</id><comment>备注</comment><text>{escape(source)}</text></revision>"
    )
    return f"<page><title>{title}</title>{more}<id>{key}</id>{revision}</page>"


def wiki(pages):
    namespace = "http://www.mediawiki.org/xml/export-0.11/"
    return f'<mediawiki xmlns="{namespace}"><siteinfo/>{"".join(pages)}</mediawiki>'


def po(pairs):
    entries = (polib.POEntry(msgid=source, msgstr=target) for source, target in pairs)
    return "\n".join(map(str, entries))


def xliff(pairs, raw=False):
    """With `raw`, here and below, the texts are XML already."""
    unit = '<trans-unit id="{}">\n<source>{}</source>\n<target>{}</target>\n</trans-unit>\n'
    return (
        '<?xml version="1.0"?>\n<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        f'<file source-language="en"><body>\n{_units(unit, pairs, raw)}</body></file></xliff>'
    )


def xliff2(pairs, raw=False):
    unit = '<unit id="{}"><segment><source>{}</source><target>{}</target></segment></unit>\n'
    return (
        '<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" '
        f'trgLang="zh"><file id="f">\n{_units(unit, pairs, raw)}</file></xliff>'
    )


def tmx(pairs, raw=False):
    unit = '<tu tuid="{}"><tuv xml:lang="EN-US"><seg>{}</seg></tuv>\n'
    unit += '<tuv xml:lang="ZH-CN"><seg>{}</seg></tuv></tu>\n'
    return (
        f'<tmx version="1.4"><header srclang="EN-US"/><body>{_units(unit, pairs, raw)}</body></tmx>'
    )


def _units(unit, pairs, raw):
    escaped = (pair if raw else map(escape, pair) for pair in pairs)
    return "".join(unit.format(n, *pair) for n, pair in enumerate(escaped, 1))


def _translated(lines):
    return ((f"Message {n}.", line) for n, line in enumerate(lines, 1))


def _table(lines, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([("id", "text"), *enumerate(lines, 1)])
    return buffer.getvalue()


def _parquet(lines):
    import pyarrow
    from pyarrow import parquet

    buffer = io.BytesIO()
    parquet.write_table(pyarrow.table({"text": lines}), buffer)
    return buffer.getvalue()


def _html(lines):
    return "".join(f"<p>{escape(line)}</p>\n" for line in lines)


def _pages(lines):
    return enumerate((lines[start : start + 100] for start in range(0, len(lines), 100)), 1)


def _cues(lines, mark):
    cue = "{}\n00:00:01{mark}000 --> 00:00:02{mark}000\n{}\n\n"
    return "".join(cue.format(n, line, mark=mark) for n, line in enumerate(lines, 1))


def _objects(lines):
    return (json.dumps({"id": n, "text": s}, ensure_ascii=False) for n, s in enumerate(lines, 1))


ASS_HEAD = (
    "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
)
# By suffix. Each file reads back as the lines that it was given.
BUILDERS = {
    "txt": lambda lines: "".join(f"{line}\n" for line in lines),
    "jsonl": lambda lines: "".join(f"{item}\n" for item in _objects(lines)),
    "json": lambda lines: "[" + ",\n".join(_objects(lines)) + "]",
    "csv": lambda lines: _table(lines, ","),
    "tsv": lambda lines: _table(lines, "\t"),
    "md": "\n\n".join,
    "html": lambda lines: f"<!DOCTYPE html><body>{_html(lines)}",
    "srt": lambda lines: _cues(lines, ","),
    "vtt": lambda lines: "WEBVTT\n\n" + _cues(lines, "."),
    "ass": lambda lines: (
        ASS_HEAD
        + "".join(f"Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{line}\n" for line in lines)
    ),
    "po": lambda lines: po(_translated(lines)),
    "xlf": lambda lines: xliff(_translated(lines)),
    "xliff": lambda lines: xliff2(_translated(lines)),
    "tmx": lambda lines: tmx(_translated(lines)),
    "xml": lambda lines: wiki(wiki_page(n, "条目", "\n\n".join(page)) for n, page in _pages(lines)),
    "epub": lambda lines: epub({f"{n}.xhtml": _html(page) for n, page in _pages(lines)}),
    "docx": lambda lines: docx(
        "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in lines)
    ),
    "xlsx": lambda lines: xlsx({"表": [("id", "text"), *enumerate(lines, 1)]}),
    "parquet": _parquet,
    "warc": lambda lines: b"".join(
        warc_response(f"http://example.org/{n}", _html(page).encode()) for n, page in _pages(lines)
    ),
    "wet": lambda lines: b"".join(
        warc_record("conversion", f"http://example.org/{n}", "text/plain", "\n".join(page).encode())
        for n, page in _pages(lines)
    ),
}


def build(suffix, lines):
    content = BUILDERS[suffix](lines)
    return content.encode() if isinstance(content, str) else content


def _wide(character):
    return 1 if character.isascii() else 2


def _in_terminal(character):
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


# How each way of wrapping measures a character, in columns.
WRAPPERS = {
    "characters": lambda character: 2,
    "columns": _wide,
    "terminal": _in_terminal,
    "hanging": _wide,  # closing punctuation stays on its line, over the margin
    "pulling": _wide,  # it takes the character before it to the next line
}


def wrap(paragraph, width, way="characters"):
    """The lines of a paragraph, wrapped at the width of so many Chinese characters."""
    units = re.findall(".[，。！？”]{,2}" if way in ("hanging", "pulling") else ".", paragraph)
    lines, used = [""], 0
    for unit in units:
        sizes = list(map(WRAPPERS[way], unit))
        if used + (sizes[0] if way == "hanging" else sum(sizes)) > 2 * width:
            lines.append("")
            used = 0
        lines[-1] += unit
        used += sum(sizes)
    return lines
