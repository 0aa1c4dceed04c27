"""The cast list: a glossary's own tables, brought up to date with the names of a book."""

from collections.abc import Callable, Iterable
from copy import deepcopy

from pnames.lexicon.forms import Place
from pnames.lexicon.glossary import Glossary, GlossaryTable
from pnames.lexicon.glossary_file import TITLES, cell_of, entry_of, is_comment, is_spelling
from pnames.lexicon.groups import Group
from pnames.text.damage import clean_name

Cells = dict[str, str]

_CHINESE_TITLES = dict(
    zip(TITLES, ("译名", "异译", "不同", "原文", "类型", "次数", "首次出现"), strict=True)
)


def cast_list(
    groups: Iterable[Group], glossary: Glossary, location: Callable[[Place], str]
) -> list[GlossaryTable]:
    """The user's rows keep their order and cells, but for the count and the first place.

    New variants follow the old, and new names follow the first table's, commonest first.
    """
    tables = deepcopy(list(glossary.tables)) or [GlossaryTable([], [], {})]
    ours = [table for table in tables if table.columns] or tables
    names = _names(groups, glossary, location)
    for table in ours:
        _add_columns(table)
        for row in table.rows:
            if (entry := entry_of(row, table)) and entry.name in names:
                _fill(row, table, names.pop(entry.name))
    for name, cells in names.items():
        if name not in glossary.entries:
            ours[0].rows.append(row := [])
            _fill(row, ours[0], cells | {"name": name})
    return tables


def _names(
    groups: Iterable[Group], glossary: Glossary, location: Callable[[Place], str]
) -> dict[str, Cells]:
    """A spelling is in one row only, or the glossary would contradict itself."""
    ordered = sorted(groups, key=lambda group: (-group.count, group.suggested))
    leads = {group.suggested for group in ordered}
    members: dict[str, list[Group]] = {}
    for group in ordered:
        if is_spelling(name := group.approved or group.suggested):
            members.setdefault(name, []).append(group)
    names = {}
    taken = leads | set(glossary.approved_names)
    for name, own in members.items():
        forms = list({form.text: form for group in own for form in group.forms}.values())
        written = (form.text for form in forms if form.text == clean_name(form.text))
        variants = [
            t for t in written if is_spelling(t) and t not in taken and not glossary.rejects(t)
        ]
        taken.update(variants)
        places = [form.places[0] for form in forms if form.places]
        first = min(places, key=lambda place: (place.record, place.start), default=None)
        names[name] = {
            "variants": "|".join(variants),
            "latin": own[0].latin or "",
            "type": next(filter(None, (form.type for form in forms)), ""),
            "count": str(sum(form.count for form in forms)),
            "first": location(first) if first else "",
        }
    return names


def title_of(column: str, table: GlossaryTable) -> str:
    """For a column that the table lacks, in the language of those that it has."""
    is_english = "".join(table.header[at] for at in table.columns.values()).isascii()
    return column if is_english else _CHINESE_TITLES[column]


def _add_columns(table: GlossaryTable) -> None:
    widths = (len(row) for row in table.rows if not is_comment(row))
    table.header += [""] * (max(widths, default=0) - len(table.header))
    for column in TITLES:
        if column not in table.columns:
            table.header.append(title_of(column, table))
            table.columns[column] = len(table.header) - 1


def _fill(row: list[str], table: GlossaryTable, cells: Cells) -> None:
    row += [""] * (len(table.header) - len(row))
    for column, value in cells.items():
        at, has_old = table.columns[column], bool(cell_of(row, table.columns, column))
        if column == "variants" and has_old and value:
            row[at] += f"|{value}"
        elif column in ("count", "first") or (value and not has_old):
            row[at] = value
