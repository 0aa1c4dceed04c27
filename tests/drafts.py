"""Files as editors have them: names cut by markup, escaped, and repeated where they are not text.

Each builder takes lines, and a random generator that decides how each character is written. The
same seed makes the same choices for lines of the same lengths.
"""

import json
import re

from documents import ASS_HEAD, docx, epub, tmx, xliff, xliff2, zipped

NAMES = {"维洛纳": "维罗纳", "索洛霍夫": "索洛科夫", "托马斯.温特": "托马斯·温特"}
DECOY = "，".join(NAMES)
_WORDS = ["他说", "来了。", "大家都在等，", "的朋友", "不在这里。", "后来", "一起回家，", "去找"]


def lines_with_names(rng, count=12):
    """No name begins a line, or follows another."""
    pairs = (
        [(rng.choice(_WORDS), rng.choice([*NAMES, ""])) for _ in range(3)] for _ in range(count)
    )
    return ["".join(map("".join, line)) + "。" for line in pairs]


def _cut(line, rng, joints, spell=str):
    """With a joint after some of its Chinese characters, but not at its end."""
    pieces = [
        (spell(character), rng.choice([*joints, *[""] * 5 * len(joints)])) for character in line
    ]
    is_inner = [
        a != "." != b and b != "·" != a and b.isalpha()
        for a, b in zip(line, f"{line[1:]}.", strict=True)
    ]
    return "".join(
        text + joint * inner for (text, joint), inner in zip(pieces, is_inner, strict=True)
    )


def _entities(rng):
    """A file writes all of a line's characters in one way."""
    form = rng.choice([None, None, "&#{};", "&#x{:x};"])
    return lambda character: form.format(ord(character)) if form and character != "." else character


def _marked_up(line, rng):
    joints = ["<b></b>", f'<span title="{DECOY}"></span>', f"<!--{DECOY}-->", f"<rt>{DECOY}</rt>"]
    return _cut(line, rng, joints, _entities(rng))


def _html(lines, rng):
    return "".join(f'<p><img alt="{DECOY}"/>{_marked_up(line, rng)}</p>\n' for line in lines)


def _markdown(lines, rng):
    leads = ["# ", "- ", "> ", ""]
    joints = ["<b></b>", f"<!--{DECOY}-->"]
    blocks = (f"{rng.choice(leads)}[{_cut(line, rng, joints)}](/{DECOY})\n\n" for line in lines)
    return f"---\ntitle: {DECOY}\n---\n{''.join(blocks)}"


def _wrapped(lines, rng):
    paragraphs = ("　　" + "".join(lines[at : at + 6]) for at in range(0, len(lines), 6))
    return "".join(f"{row}\n" for text in paragraphs for row in re.findall(".{1,20}", text))


def _srt(lines, rng, mark=","):
    cue = "{0}\n00:00:{0:02}{1}000 --> 00:00:{0:02}{1}900\n{2}\nSome words.\n\n"
    joints = ["<i></i>", f'<font face="{DECOY}"></font>']
    return "".join(cue.format(n, mark, _cut(line, rng, joints)) for n, line in enumerate(lines, 1))


def _ass(lines, rng):
    event = "{}: 0,0:00:{:02}.00,0:00:{:02}.90,维洛纳,{},0,0,0,,{}\\NSome words.\n"
    joints = [r"{\k20}", f"{{{DECOY}}}"]
    return ASS_HEAD + "".join(
        event.format(kind, n, n, DECOY, text)
        for n, line in enumerate(lines, 1)
        for kind, text in [("Comment", DECOY), ("Dialogue", _cut(line, rng, joints))]
    )


def _po(lines, rng):
    entry = '# {0}\nmsgctxt "{0}"\nmsgid "{0} {1}"\nmsgstr ""\n"{2}"\n\n'
    entry += '#~ msgid "a"\n#~ msgstr "{0}"\n\n'
    joints = ['"\n"', "<b></b>"]
    return "".join(entry.format(DECOY, n, _cut(line, rng, joints)) for n, line in enumerate(lines))


def _units(build, joints):
    return lambda lines, rng: build(
        [(DECOY, _cut(line, rng, joints, _entities(rng))) for line in lines], raw=True
    )


def _objects(lines, rng):
    is_ascii = rng.random() < 0.5
    rows = ({"note": DECOY, "维洛纳译文": line, DECOY: [line[:2]]} for line in lines)
    return [json.dumps(row, ensure_ascii=is_ascii) for row in rows]


def _csv(lines, rng):
    quotes = [rng.choice(['"', ""]) for _ in lines]
    rows = (f'"{DECOY}\n""",{q}{line}{q},{DECOY}\n' for q, line in zip(quotes, lines, strict=True))
    return f"{DECOY}\n\nbefore,维洛纳译文,after\n{''.join(rows)}"


def _docx(lines, rng):
    deleted = f"<w:del><w:r><w:delText>{DECOY}</w:delText></w:r></w:del>"
    joints = [f"</w:t></w:r>{between}<w:r><w:t>" for between in ("", deleted)]
    paragraphs = [f"<w:p><w:r><w:t>{_cut(line, rng, joints)}</w:t></w:r></w:p>" for line in lines]
    return docx("".join(paragraphs[1:]), footnotes=paragraphs[0], comments=f"<w:t>{DECOY}</w:t>")


def _epub(lines, rng):
    pages = {"b.xhtml": _html(lines[:5], rng), "a.xhtml": _html(lines[5:], rng)}
    return epub(pages, {"OPS/unused.xhtml": DECOY, "OPS/cover.png": b"PNG\0"})


def _xlsx(lines, rng):
    strings = [
        f"<si><r><t>{_cut(line, rng, ['</t></r><r><t>'], _entities(rng))}</t></r>"
        f"<rPh><t>{DECOY}</t></rPh></si>"
        for line in lines
    ]
    strings += f"<si><t>{DECOY}</t></si>", "<si><t>维洛纳译文</t></si>"
    rows = [(len(lines), len(lines) + 1), *((len(lines), n) for n in range(len(lines)))]
    return workbook(strings, [[f' t="s"><v>{n}</v>' for n in row] for row in rows])


def workbook(strings, rows):
    """With shared strings. A cell is its XML from the end of its address."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    link = '<Relationship Id="{0}" Type="' + office + '/{0}" Target="{1}"/>'
    links = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'

    def row(number, cells):
        own = (f'<c r="{chr(65 + at)}{number}"{cell}</c>' for at, cell in enumerate(cells))
        return f'<row r="{number}">{"".join(own)}</row>'

    cells = (row(*numbered) for numbered in enumerate(rows, 1))
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": links
            + link.format("officeDocument", "xl/workbook.xml")
            + "</Relationships>",
            "xl/workbook.xml": f'<workbook {main} xmlns:r="{office}"><sheets>'
            '<sheet name="维洛纳" sheetId="1" r:id="worksheet"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links
            + link.format("worksheet", "worksheets/sheet1.xml")
            + link.format("sharedStrings", "sharedStrings.xml")
            + "</Relationships>",
            "xl/sharedStrings.xml": f"<sst {main}>{''.join(strings)}</sst>",
            "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{''.join(cells)}"
            "</sheetData></worksheet>",
        }
    )


def ods(rows):
    """A cell is its XML from the end of its type."""
    cell = '<table:table-cell office:value-type="string"{}</table:table-cell>'
    table = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet><table:table "
            f'table:name="表">{table}</table:table></office:spreadsheet></office:body>'
            "</office:document-content>",
        }
    )


def _ods(lines, rng):
    texts = ["维洛纳译文", *(_cut(line, rng, ["</text:span><text:span>"]) for line in lines)]
    cell = "><text:p><text:span>{}</text:span></text:p>"
    return ods([[cell.format(DECOY), cell.format(text)] for text in texts])


_FIELD = {"field": "维洛纳译文"}
# By file name: the builder, and the options with which it is read.
DRAFTS = {
    "a.txt": (lambda lines, rng: "".join(f"{line}\n" for line in lines), {"format": "text"}),
    "wrapped.txt": (_wrapped, {"format": "wrapped"}),
    "a.md": (_markdown, {}),
    "a.html": (lambda lines, rng: f"<script>{DECOY}</script>{_html(lines, rng)}", {}),
    "a.xml": (lambda lines, rng: f"<a b='{DECOY}'><c>{'</c><c>'.join(lines)}</c></a>", {}),
    "a.srt": (_srt, {}),
    "a.vtt": (lambda lines, rng: f"WEBVTT\n\nNOTE {DECOY}\n\n{_srt(lines, rng, '.')}", {}),
    "a.ass": (_ass, {}),
    "a.po": (_po, {}),
    "a.xlf": (_units(xliff, ['<bx id="1"/>', f"<bpt>{DECOY}</bpt>"]), {}),
    "a.xliff": (_units(xliff2, ['<pc id="1"></pc>', "&lt;b>&lt;/b>"]), {}),
    "a.tmx": (_units(tmx, ["<hi></hi>", f"<bpt>{DECOY}</bpt>"]), {}),
    "a.csv": (_csv, _FIELD),
    "a.jsonl": (lambda lines, rng: "\n".join(_objects(lines, rng)), _FIELD),
    "a.json": (lambda lines, rng: "[" + ",\n ".join(_objects(lines, rng)) + "]", _FIELD),
    "a.docx": (_docx, {}),
    "a.epub": (_epub, {}),
    "a.xlsx": (_xlsx, _FIELD),
    "a.ods": (_ods, _FIELD),
}
