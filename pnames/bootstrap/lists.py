"""The user's allow and block lists, which win over any method."""

from collections.abc import Collection, Iterable
from pathlib import Path

from pnames.bootstrap.workspace.names import Example, Name, add_forms
from pnames.bootstrap.workspace.segments import read_excerpts
from pnames.text.matching import Matcher
from pnames.text.script import fold

MET = "allowed.jsonl"  # the allowed names that the sources hold
ALLOWED = "allowed"  # the evidence of a name that only the list accepts


def settle(
    names: Iterable[Name], earlier: list[Name], met: list[Name], block: Collection[str], now: int
) -> list[Name]:
    """A method's names with the lists applied, best first, each with its first iteration."""
    table = {fold(name.name): name for name in met}
    table |= {fold(name.name): name for name in names if ALLOWED not in name.evidence}
    first = {fold(name.name): name.iteration for name in earlier}
    for key, name in table.items():
        name.iteration = first.get(key, now)
    kept = (name for key, name in table.items() if key not in block)
    return sorted(kept, key=lambda name: (-name.score, -name.count, name.name))


def find_allowed(allow: Matcher, path: Path) -> list[Name]:
    """Each mention of an allowed name in a segment file, as a name met once."""
    found = []
    for excerpt in read_excerpts(path):
        seen = set()
        for segment in excerpt.segments:
            end = 0
            for piece in allow.split(fold(segment)):
                start, end = end, end + len(piece)
                if piece in allow:
                    form = segment[start:end]
                    example = Example.around(segment, start, end, excerpt)
                    found.append(
                        Name(
                            form,
                            "MISC",
                            1.0,
                            1,
                            int(piece not in seen),
                            {form: 1},
                            examples=[example],
                        )
                    )
                    seen.add(piece)
    return found


def add_up(names: Iterable[Name]) -> list[Name]:
    """One allowed name for each folded spelling, with its first example."""
    table: dict[str, Name] = {}
    for name in names:
        if (total := table.setdefault(fold(name.name), name)) is not name:
            add_forms(total, name.forms, name.documents)
        total.evidence = {ALLOWED: 1.0}
    return list(table.values())
