"""Reads a glossary as teams keep it: in CSV, a workbook or Markdown, under headers of their own."""

import re
from collections.abc import Iterator
from itertools import groupby

from pnames.errors import InputError
from pnames.lexicon.glossary import Entry, Glossary, GlossaryTable
from pnames.sources.files import PathLike, name_of
from pnames.sources.formats import format_by_name
from pnames.sources.formats.table import Table
from pnames.sources.lines import read_tables, read_text
from pnames.text.dots import parts
from pnames.text.formulas import unguarded
from pnames.text.script import HAN, fold, traditional

LONGEST = 100  # characters in one spelling

_EITHER = "name term 术语 名称 名字"  # the original's column, if another has the Chinese
# What each column may be called, the best title first.
TITLES = {
    "name": "标准译名 统一译名 规范译名 正式译名 最终译名 定名 定译 译名 译文 中文译名 中译名 中译 "
    "中文名 中文名称 中文 简体中文 繁体中文 翻译 "
    f"approved translation target chinese zh {_EITHER}",
    "variants": "variants forbidden rejected 异译 别译 误译 错译 旧译 禁用 禁用译名 其他译名",
    "different": "different 不同 区分",
    "latin": "latin original 原文 原名 外文 外文名 英文 英文名 日文 日文名 "
    f"english en source {_EITHER}",
    "type": "type 类型 类别",
    "count": "count 次数 出现次数",
    "first": "first 首次出现",
}
_ALL_TITLES = sorted({t for ts in TITLES.values() for w in ts.split() for t in (w, traditional(w))})
_BETWEEN = re.compile(r"[|｜、,，;；/／\n]")
_NOTE = re.compile(r"(?<=\S)\s*[（(][^（()）]*[)）]")
_NOTHING = re.compile(
    r"(?i)[-—－?？]*|n/a|none|tbd|暂?无|[待未](?:定|译|翻译|查|确认)|不翻?译|(?:保留|同)原文|同上"
)
_SPACE = re.compile(rf"(?<=[{HAN}])\s+(?=[{HAN}])")
_MARKED = re.compile(r"[《“「『]([^《》“”「」『』]+)[》”」』]")
_TYPES = {
    "PER": "per person character 人 人名 人物 人物名 角色 角色名 姓名",
    "LOC": "loc location place 地名 地点 地理 地区 国家 国名 城市",
    "ORG": "org organisation organization 机构 机构名 组织 组织名 组织机构 团体 公司 势力",
    "MISC": "misc 其他",
}
_CHINESE = re.compile(f"[{HAN}]")
_RULE = re.compile(r"[\s|]*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?\s*")


def read_glossary(path: PathLike | None) -> Glossary:
    """One entry for each approved name. Rows that contradict each other raise `InputError`."""
    if path is None:
        return Glossary()
    file = name_of(path)
    entries: dict[str, Entry] = {}
    meant: dict[str, tuple[str, int]] = {}  # each spelling's approved name, and the line
    tables = []
    for found in _tables(path):
        rows = list(found.rows)
        place = f"{file}: {found.sheet}" if found.sheet else file
        columns = _columns(found.header, [row for *_, row in rows], f"{place}:{found.header_line}")
        tables.append(
            table := GlossaryTable(found.header, [], columns, [*found.above], found.sheet)
        )
        for number, line, row in rows:
            table.rows += [[] for _ in range(number - found.header_line - 1 - len(table.rows))]
            table.rows.append(row)
            if entry := entry_of(row, table, f"{place}:{line}"):
                _add(entry, entries, meant, place, line)
    if not any(table.columns for table in tables):
        raise InputError(
            f"{file}:1: no header with a name column; start with name,variants,different,latin "
            "or 译名,异译,原文"
        )
    return Glossary(entries.values(), tables)


def _tables(path: PathLike) -> Iterator[Table]:
    is_markdown = format_by_name(name_of(path)) == "markdown"
    return _markdown_tables(read_text(path)) if is_markdown else read_tables(path, _ALL_TITLES)


def is_glossary(path: PathLike) -> bool:
    """Whether it has a glossary's header, whatever faults its rows may have."""
    names = set(TITLES["name"].split())
    try:
        return any(names.intersection(map(_title, table.header)) for table in _tables(path))
    except InputError:
        return False


def _title(cell: str) -> str:
    return fold(_NOTE.sub("", cell)).strip(" *").casefold()


def _add(
    entry: Entry, entries: dict[str, Entry], meant: dict[str, tuple[str, int]], file: str, line: int
) -> None:
    for text in (entry.name, *entry.variants):
        name, earlier = meant.setdefault(text, (entry.name, line))
        if name != entry.name:
            role = "an approved name" if name == text else f"a variant of {name}"
            raise InputError(f"{file}:{line}: {text} is already {role}, on line {earlier}")
    old = entries.get(entry.name, Entry(entry.name))
    entries[entry.name] = entry = Entry(
        entry.name,
        tuple(dict.fromkeys(old.variants + entry.variants)),
        tuple(dict.fromkeys(old.different + entry.different)),
        old.latin or entry.latin,
    )
    if both := {entry.name, *entry.variants}.intersection(entry.different):
        raise InputError(f"{file}:{line}: {min(both)} is both this name and a different one")


def _columns(header: list[str], rows: list[list[str]], place: str) -> dict[str, int]:
    """None at all for a table that has no names, such as a workbook's sheet of instructions."""
    titles = list(map(_title, header))

    def chinese(at: int) -> int:
        return sum(bool(_CHINESE.search(row[at])) for row in rows if at < len(row))

    columns: dict[str, int] = {}
    for column, wanted in TITLES.items():
        found = [titles.index(title) for title in wanted.split() if title in titles]
        found = [at for at in found if at not in columns.values()]
        if column == "name" and "name" in titles and 2 * chinese(titles.index("name")) > len(rows):
            found = [titles.index("name")]
        if found:
            columns[column] = found[0]
    for cell, title in zip(header, titles, strict=True) if "name" in columns else ():
        # Other columns are the user's own notes, but a slip here would lose decisions unseen.
        for column in ("variants", "different", "latin"):
            if title.startswith(column[:4]) and column not in columns:
                raise InputError(f"{place}: unknown column {cell.strip()!r}; call it {column}")
    return columns if "name" in columns else {}


def cell_of(row: list[str], columns: dict[str, int], column: str) -> str:
    """What a cell says, without emphasis or a word that stands for nothing."""
    cell = row[columns[column]] if columns.get(column, len(row)) < len(row) else ""
    cell = unguarded(cell.strip()).strip("*`")
    return "" if _is_nothing(cell) else cell


def _is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(text)) or _NOTHING.fullmatch(text))


def type_of(row: list[str], columns: dict[str, int]) -> str | None:
    """What the type's cell says, if it is in words that we know."""
    cell = fold(_NOTE.sub("", cell_of(row, columns, "type"))).casefold()
    return next((type_ for type_, words in _TYPES.items() if cell in words.split()), None)


def is_comment(row: list[str]) -> bool:
    return not row or row[0].lstrip().startswith("#")


def is_spelling(text: str) -> bool:
    """Whether a cell can hold it as a Chinese name."""
    is_legible = bool(parts(text)) and "".join(text.split()).isprintable()
    return is_legible and not (text.isascii() or _BETWEEN.search(text) or len(text) > LONGEST)


def entry_of(row: list[str], table: GlossaryTable, place: str = "") -> Entry | None:
    """None for a comment, a repeated header, and a term that has no Chinese or none yet."""
    columns = table.columns
    if is_comment(row) or all(
        cell_of(row, columns, c) in ("", cell_of(table.header, columns, c)) for c in columns
    ):
        return None
    name, variants, different = (
        _spellings(cell_of(row, columns, c)) for c in ("name", "variants", "different")
    )
    latin = cell_of(row, columns, "latin")
    if not (variants or different) and (not name or (latin and "".join(name).isascii())):
        return None
    if len(name) != 1:
        raise InputError(f"{place}: the name column needs exactly one spelling, the approved one")
    variants, different = (
        [piece for text in texts for piece in _at_spaces(text, name[0])]
        for texts in (variants, different)
    )
    for text in (*name, *variants, *different):
        if len(text) > LONGEST:
            raise InputError(f"{place}: a spelling is over the limit of {LONGEST} characters")
        if not is_spelling(text):
            raise InputError(f"{place}: {text!r} is no Chinese name; originals go under latin")
    variants = [text for text in variants if text != name[0]]
    return Entry(name[0], tuple(variants), tuple(different), latin or None)


def _spellings(cell: str) -> list[str]:
    """Without notes, a question mark of doubt, and the marks around a title."""
    pieces = (piece.strip().rstrip("?？ ") for piece in _BETWEEN.split(_NOTE.sub("", cell)))
    return [m[1] if (m := _MARKED.fullmatch(t)) else t for t in pieces if not _is_nothing(t)]


def _at_spaces(text: str, name: str) -> list[str]:
    """A space parts two spellings or one full name, whichever gives lengths nearer the name's."""
    pieces = _SPACE.split(text)
    size, wanted = len("".join(parts(text))), len("".join(parts(name)))
    return pieces if abs(size / len(pieces) - wanted) < abs(size - wanted) else [text]


def _markdown_tables(text: str) -> Iterator[Table]:
    """Each has the lines of prose before it, and a last one with no header has the rest."""
    prose: list[list[str]] = []
    for has_bars, run in groupby(enumerate(text.splitlines(), 1), lambda line: "|" in line[1]):
        lines = list(run)
        if has_bars and len(lines) > 1 and _RULE.fullmatch(lines[1][1]):
            rows = [(n - 1, n, _cells(line)) for n, line in lines[2:]]
            yield Table(iter(rows), _cells(lines[0][1]), lines[0][0], [], "", prose)
            prose = []
        else:
            prose += [[line] for _, line in lines]
    if prose:
        yield Table(iter([]), [], 0, [], "", prose)


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    return [re.sub(r"<br ?/?>", "\n", cell.strip()).replace("\\|", "|") for cell in cells]
