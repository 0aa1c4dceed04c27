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
    "name": "标准译名 统一译名 定译 译名 译文 中文译名 中文名 中文 简体中文 繁体中文 翻译 "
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
_NOTHING = {"", "-", "--", "—", "——", "－", "无", "暂无", "待定", "n/a", "none", "?", "？"}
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
    is_markdown = format_by_name(file) == "markdown"
    for found in (
        _markdown_tables(read_text(path)) if is_markdown else read_tables(path, _ALL_TITLES)
    ):
        rows = list(found.rows)
        place = f"{file}: {found.sheet}" if found.sheet else file
        columns = _columns(found.header, [row for *_, row in rows], f"{place}:{found.header_line}")
        tables.append(
            table := GlossaryTable(found.header, [], columns, [*found.above], found.sheet)
        )
        for number, line, row in rows:
            table.rows += [[] for _ in range(number - found.header_line - 1 - len(table.rows))]
            table.rows.append(row)
            if entry := entry_of(row, columns, f"{place}:{line}"):
                _add(entry, entries, meant, place, line)
    if not any(table.columns for table in tables):
        raise InputError(
            f"{file}:1: no header with a name column; start with name,variants,different,latin "
            "or 译名,异译,原文"
        )
    return Glossary(entries.values(), tables)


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
    titles = [fold(_NOTE.sub("", cell)).strip(" *").casefold() for cell in header]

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
    return "" if fold(cell).casefold() in _NOTHING or cell in _NOTHING else cell


def is_comment(row: list[str]) -> bool:
    return not row or row[0].lstrip().startswith("#")


def is_spelling(text: str) -> bool:
    """Whether a cell can hold it as a Chinese name."""
    is_legible = bool(parts(text)) and "".join(text.split()).isprintable()
    return is_legible and not (text.isascii() or _BETWEEN.search(text) or len(text) > LONGEST)


def entry_of(row: list[str], columns: dict[str, int], place: str = "") -> Entry | None:
    """None for a comment, and for a term that has no Chinese yet or is to have none."""
    if is_comment(row):
        return None
    name, variants, different = (
        [
            t
            for piece in _BETWEEN.split(_NOTE.sub("", cell_of(row, columns, c)))
            if (t := piece.strip())
        ]
        for c in ("name", "variants", "different")
    )
    latin = cell_of(row, columns, "latin")
    if not (variants or different) and (not name or (latin and "".join(name).isascii())):
        return None
    if len(name) != 1:
        raise InputError(f"{place}: the name column needs exactly one spelling, the approved one")
    for text in (*name, *variants, *different):
        if len(text) > LONGEST:
            raise InputError(f"{place}: a spelling is over the limit of {LONGEST} characters")
        if not is_spelling(text):
            raise InputError(f"{place}: {text!r} is no Chinese name; originals go under latin")
    variants = [text for text in variants if text != name[0]]
    return Entry(name[0], tuple(variants), tuple(different), latin or None)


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
