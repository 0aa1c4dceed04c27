"""From a record's text back to its file: positions, and changes that touch nothing else."""

import html
import io
import random
import re
import zipfile

import pytest
from documents import ASS_HEAD, docx, epub, members, po, texts, xliff
from drafts import DRAFTS, NAMES, lines_with_names, ods, workbook

from pnames.sources.editing.document import EditableFile
from pnames.sources.editing.positions import find_positions
from pnames.sources.editing.rewriting import Change, rewrite
from pnames.sources.formats import ReadOptions

ENCODINGS = ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-be"]
ARCHIVES = ("docx", "epub", "xlsx", "ods")


def mentions(records, names):
    pattern = re.compile("|".join(map(re.escape, names)))
    found = ((n, match) for n, text in enumerate(records) for match in pattern.finditer(text))
    return [Change(n, *match.span(), names[match[0]]) for n, match in found]


def rewritten(path, content, names, only=slice(None), **options):
    """The new file, and the reasons for what was refused."""
    records = texts(path, content, **options)
    changes = mentions(records, names)[only]
    assert changes
    document = EditableFile(path, ReadOptions(**options))
    result = rewrite(document, records, changes)
    return document.pack(result.parts, True), list(result.refused.values())


def draft(name, lines, seed):
    content = DRAFTS[name][0](lines, random.Random(seed))
    if isinstance(content, bytes):
        return content
    return content.replace("\n", ["\n", "\r\n"][seed % 2]).encode(ENCODINGS[seed % len(ENCODINGS)])


def chosen_changes(rng, records, names):
    return [change for change in mentions(records, names) if rng.random() < 0.7]


def applied(records, changes):
    records = list(records)
    for record, start, end, replacement in reversed(changes):
        records[record] = records[record][:start] + replacement + records[record][end:]
    return records


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", DRAFTS)
def test_the_result_is_the_file_as_it_should_have_been_written(tmp_path, name, seed):
    rng, path, options = random.Random(seed), tmp_path / name, DRAFTS[name][1]
    lines = lines_with_names(rng)
    records = texts(path, draft(name, lines, seed), **options)
    in_lines, in_records = mentions(lines, NAMES), mentions(records, NAMES)
    if name == "a.docx":  # its first line is a footnote
        in_lines.sort(key=lambda change: not change.record)
    pairs = [pair for pair in zip(in_lines, in_records, strict=True) if rng.random() < 0.7]
    document = EditableFile(path, ReadOptions(**options))
    result = rewrite(document, records, [change for _, change in pairs])
    assert not result.refused
    expected = draft(name, applied(lines, [change for change, _ in pairs]), seed)
    view = members if name.endswith(ARCHIVES) else bytes
    assert view(document.pack(result.parts, True)) == view(expected)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", DRAFTS)
def test_longer_and_shorter_names_leave_the_rest(tmp_path, name, seed):
    names = {"维洛纳": "维洛", "索洛霍夫": "阿索洛科维奇", "托马斯.温特": "汤姆·温特"}
    rng, path, options = random.Random(seed), tmp_path / name, DRAFTS[name][1]
    records = texts(path, old := draft(name, lines_with_names(rng), seed), **options)
    changes = chosen_changes(rng, records, names)
    document = EditableFile(path, ReadOptions(**options))
    result = rewrite(document, records, changes)
    assert not result.refused
    new = document.pack(result.parts, True)
    assert "".join(texts(path, new, **options)) == "".join(applied(records, changes))

    def rest(data):
        if name.endswith(ARCHIVES):
            data = b"".join(content for _, content in members(data))
        source = data.decode("utf-8" if name.endswith(ARCHIVES) else ENCODINGS[seed])
        source = re.sub(r"\\u(....)", r"&#x\1;", source)
        source = re.sub(r"&#\w+;", lambda found: html.unescape(found[0]), source)
        return re.sub(f"[{''.join(names)}{''.join(names.values())}]", "", source)

    assert rest(new) == rest(old)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", [name for name in DRAFTS if not name.endswith(ARCHIVES)])
def test_a_position_is_where_the_character_stands(tmp_path, name, seed):
    """There, and only there, the file differs from one with another character in its place."""
    rng, path, options = random.Random(seed), tmp_path / name, DRAFTS[name][1]
    lines = lines_with_names(rng)
    records = texts(path, content := draft(name, lines, seed), **options)
    in_lines, in_records = mentions(lines, NAMES), mentions(records, NAMES)
    offsets = [change[:2] for change in in_records]
    sources = [str(path)] * len(records)
    found = find_positions([path], ReadOptions(**options), sources, records, offsets)
    rows = content.decode(ENCODINGS[seed]).split("\n")
    for (line, start, _, _), offset in zip(in_lines, offsets, strict=True):
        other = draft(name, applied(lines, [Change(line, start, start + 1, "丁")]), seed)
        pairs = enumerate(zip(rows, other.decode(ENCODINGS[seed]).split("\n"), strict=True), 1)
        number, (row, changed) = [(n, pair) for n, pair in pairs if pair[0] != pair[1]][-1]
        column = next(n for n, (a, b) in enumerate(zip(row, changed, strict=True)) if a != b)
        escape = re.search(r"(&#x?|\\u)\w*$", row[:column])
        assert found[offset] == (number, (escape.start() if escape else column) + 1)


def test_positions_in_several_files_and_in_text_that_is_reordered(tmp_path):
    contents = {
        "a.md": "[^维洛纳]: 注：维洛纳\n\n他去了维洛纳[^维洛纳]。\n",
        "b.docx": docx("<w:p><w:r><w:t>维洛纳</w:t></w:r></w:p>"),
        "c.txt": "甲\r😀维洛纳\r",
    }
    read = [
        (str(tmp_path / name), text)
        for name, content in contents.items()
        for text in texts(tmp_path / name, content)
    ]
    sources, records = zip(*read, strict=True)
    offsets = [change[:2] for change in mentions(records, NAMES)]
    paths = [tmp_path / name for name in contents]
    found = find_positions(paths, ReadOptions(), sources, records, offsets)
    assert list(map(found.get, offsets)) == [(3, 4), (1, 11), None, (2, 2)]
    paths[2].write_text("乙\n丙维洛纳", "utf-8")
    assert offsets[3] not in find_positions(paths, ReadOptions(), sources, records, offsets)


@pytest.mark.parametrize(
    ("encoding", "odd"),
    [
        ("utf-8", b"\xff\xe5\x85"),
        ("gbk", b"\x80\xff"),
        ("gbk", b"\xb0 "),
        ("cp950", b"\xa2\xcc\x88\x62\x9d\xef\xff"),  # a second code for 十, and Hong Kong's
        ("utf-16-le", b"\x00\xd8"),
    ],
)
def test_damage_and_rare_codes_stay(tmp_path, encoding, odd):
    def content(name):
        prose = "大家都在等他回家，可是他一直不回信。\r\n".encode(encoding) * 30
        return prose + (odd + f"。{name}。".encode(encoding) + prose) * 3

    result = rewritten(tmp_path / "a.txt", content("索洛霍夫"), NAMES, encoding=encoding)
    assert result == (content("索洛科夫"), [])


@pytest.mark.parametrize(
    ("encoding", "label", "new"), [("gbk", "GBK", "𠮷田"), ("big5", "Big5", "苏菲")]
)
def test_what_the_encoding_cannot_hold_is_refused(tmp_path, encoding, label, new):
    content = "大家都在等索洛霍夫和古田回家，可是他一直不回信。"
    result = rewritten(tmp_path / "a.txt", content.encode(encoding), NAMES | {"古田": new})
    reason = f"{label} cannot hold {new}; save the file as UTF-8"
    assert result == (content.replace("霍", "科").encode(encoding), [reason])


DIALOGUE = ASS_HEAD + "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{}\n"


@pytest.mark.parametrize(
    ("name", "before", "old", "new", "after"),
    [
        ("a.txt", "见姆&middot;本", "姆&middot;本", "姆·本", "见姆·本"),
        ("a.html", "见姆&amp;middot;本", "姆&middot;本", "姆·本", "见姆·本"),
        ("a.html", "见姆&bull;本", "姆•本", "姆·本", "见姆·本"),
        ("a.html", "见姆\n <b> ·</b>&nbsp;本", "姆 · 本", "姆·本", None),
        ("a.html", "见姆\n  <b>·</b>&nbsp;本", "姆 · 本", "姆·本", "见姆<b>·</b>本"),
        ("a.html", "<P>见P. K.迪克", "P. K.迪克", "P·K·迪克", "<P>见P·K·迪克"),
        ("a.html", "见本和杰", "本和杰", "本&<杰>", "见本&amp;&lt;杰&gt;"),
        ("a.json", '["见本和杰"]', "本和杰", '"本"\\杰', r'["见\"本\"\\杰"]'),
        ("a.json", r'["\u7EF4\u6D1B"]', "维洛", "维𠮷", r'["\u7EF4\uD842\uDFB7"]'),
        ("a.json", r'["\u89c1Ben"]', "Ben", "本", r'["\u89c1\u672c"]'),
        ("a.md", "见维**洛**纳", "维洛纳", "维纳", "见维纳"),
        (
            "a.ass",
            DIALOGUE.format(r"丽\N沙白"),
            "丽\n沙白",
            "伊\n丽莎白",
            DIALOGUE.format(r"伊\N丽莎白"),
        ),
        ("a.csv", 'text\n本和杰\n"本和杰"\n', "本和杰", "本,杰", None),
        ("a.po", po([("Ben", "见\nBen")]), "Ben", "本", po([("Ben", "见\n本")])),
        (
            "a.xlf",
            xliff([("Tess", "见<g>Te</g>ss")], raw=True),
            "Tess",
            "泰西丝",
            xliff([("Tess", "见<g>泰西</g>丝")], raw=True),
        ),
    ],
)
def test_dots_spaces_letters_and_signs(tmp_path, name, before, old, new, after):
    """With no `after`, one of the changes cannot be made."""
    content, refused = rewritten(tmp_path / name, before, {old: new})
    if after:
        assert (content.decode(), refused) == (after, [])
    else:
        assert refused == ["the file would no longer read the same"]
        assert content.decode() == before.replace(f'"{old}"', f'"{new}"')


def test_a_links_label_is_refused_and_holds_up_no_other(tmp_path):
    content = "去[维洛纳]吧。\n\n维洛纳很远。\n\n[维洛纳]: /verona\n"
    new, refused = rewritten(tmp_path / "a.md", content, NAMES)
    assert (new.decode(), len(refused)) == (content.replace("维洛纳很", "维罗纳很"), 1)


def test_a_string_that_cells_share_changes_only_in_the_chosen_ones(tmp_path):
    strings = [f"<si><t>{text}</t></si>" for text in ("old", "text", "维洛纳", "去维洛纳")]
    rows = [[f' t="s"><v>{n}</v>' for n in row] for row in [(0, 1), (2, 2), (0, 3), (0, 3)]]
    rows.append(["><v>1</v>", ' t="str"><f>"维洛纳"</f><v>维洛纳</v>'])
    new, refused = rewritten(path := tmp_path / "a.xlsx", workbook(strings, rows), NAMES)
    assert texts(path, new) == ["维罗纳", "去维罗纳", "去维罗纳", "维洛纳"]
    assert texts(path, field="old") == ["维洛纳", "old", "old", "1"]
    assert refused == ["a formula gives it"]


def test_a_cell_that_is_repeated_changes_only_in_the_chosen_column(tmp_path):
    header = ["><text:p>old</text:p>", "><text:p>text</text:p>"]
    repeated = ' table:number-columns-repeated="2"><text:p>维洛纳</text:p>'
    new, refused = rewritten(path := tmp_path / "a.ods", ods([header, [repeated]]), NAMES)
    assert (texts(path, new), texts(path, field="old"), refused) == (["维罗纳"], ["维洛纳"], [])


def test_the_other_members_of_an_archive_keep_their_bytes(tmp_path):
    """Here with names in GBK, a stored member, sizes after the data, and a comment."""

    class Pipe(io.BytesIO):
        def seek(self, *_):
            raise OSError

    chapters = {"%E7%94%B2.xhtml": "<p>维洛纳</p>", "b.xhtml": "<p>维洛纳</p>" * 50}
    with zipfile.ZipFile(stream := Pipe(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = b"comment"
        for name, content in members(epub(chapters)):
            method = zipfile.ZIP_STORED if name == "mimetype" else None
            archive.writestr(name.replace("%E7%94%B2", "@@"), content, method)
    old = stream.getvalue().replace(b"OPS/@@", "OPS/甲".encode("gbk"))
    new, refused = rewritten(path := tmp_path / "a.epub", old, NAMES, only=slice(1))
    assert (texts(path, new), refused) == (["维罗纳", *["维洛纳"] * 50], [])
    before, after = (zipfile.ZipFile(io.BytesIO(data)) for data in (old, new))
    assert (after.namelist(), after.comment, after.testzip()) == (
        before.namelist(),
        b"comment",
        None,
    )
    start, last = before.infolist()[-2].header_offset, before.infolist()[-1].header_offset
    assert new[:start] == old[:start] and old[last : before.start_dir] in new
