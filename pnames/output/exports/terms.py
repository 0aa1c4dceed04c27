"""Names as a glossary wants them: approved, with their originals and what is forbidden."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from pnames.bootstrap.workspace.names import Name
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.glossary_file import cell_of, entry_of, type_of


class Term(Name):
    """An approved name. Its `forms` are all that were met, the rejected ones too."""

    forbidden: tuple[str, ...] = ()


def with_glossary(names: Iterable[Name], glossary: Glossary) -> list[Name]:
    """An approved name takes the place of its first spelling. Those never met come last."""
    terms = {term.name: term for term in terms_of(glossary)}
    found: dict[str, Name] = {}
    for name in names:
        if (term := terms.get(glossary.approved(name.name) or "")) is None:
            found[name.name] = name
            continue
        met = name.forms or {name.name: name.count}
        old = found.get(term.name) or replace(Term(**asdict(name)), count=0, forms={})
        found[term.name] = replace(
            old,
            name=term.name,
            count=old.count + name.count,
            forms=old.forms | (met if name.count else {}),
            latin=term.latin or old.latin,
            forbidden=term.forbidden,
        )
    return [*found.values(), *(term for name, term in terms.items() if name not in found)]


def terms_of(glossary: Glossary) -> list[Term]:
    """In the glossary's order, with the types and counts that a cast list gives."""
    terms = {
        entry.name: Term(entry.name, "MISC", 1.0, 0, latin=entry.latin, forbidden=entry.variants)
        for entry in glossary.entries.values()
    }
    for table in glossary.tables:
        for row in table.rows:
            if entry := entry_of(row, table):
                count = cell_of(row, table.columns, "count")
                term = terms[entry.name]
                term.type = type_of(row, table.columns) or term.type
                term.count = int(count) if count.isdecimal() else term.count
    return list(terms.values())


def forbidden(name: Name) -> tuple[str, ...]:
    return name.forbidden if isinstance(name, Term) else ()
