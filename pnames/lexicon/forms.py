"""One spelling of a name, and the places where it stands."""

from collections.abc import Iterable

import msgspec

from pnames.bootstrap.workspace.names import Name
from pnames.sources.records import Id, Where

# A tagger's score from which a span is taken for a name on the tagger's word alone.
SURE = 0.5


class Place(msgspec.Struct, gc=False, omit_defaults=True):
    """A mention at `start:end` of a record. It begins at `offset` of `sentence`."""

    source: str
    id: Id
    start: int
    end: int
    sentence: str
    offset: int
    where: Where | None = None
    # Characters of all the input before it, which orders places across records and files.
    position: int | None = None
    within: str | None = None  # the full name, if it stands as a part of one


class Form(msgspec.Struct, gc=False, omit_defaults=True):
    """A spelling exactly as written. `places` may stop short of `count`."""

    text: str
    count: int
    type: str | None = None  # the commonest
    latin: str | None = None  # from a gloss
    score: float = 1.0  # the tagger's best
    places: list[Place] = []
    positions: list[int] = []  # of every mention, as in `Place`
    bracket: str | None = None  # Latin words in a bracket after it, however they sound


def forms_of(names: Iterable[Name]) -> list[Form]:
    """The spellings of a workspace's names, with their example sentences as places."""
    forms: dict[str, Form] = {}
    for name in names:
        for text, count in (name.forms or {name.name: name.count}).items():
            places = [
                Place(e.source, None, e.start, e.end, e.text, e.start)
                for e in name.examples
                if e.text[e.start : e.end] == text
            ]
            forms.setdefault(text, Form(text, count, name.type, name.latin, places=places))
    return list(forms.values())
