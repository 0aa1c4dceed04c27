"""One spelling of a name as it is written, and the places where it stands."""

from collections.abc import Iterable

import msgspec

from pnames.bootstrap.workspace.names import Name
from pnames.sources.records import Id, Where
from pnames.text.damage import clean_name


class Place(msgspec.Struct, gc=False):
    """A mention at `start:end` of a record. It begins at `offset` of `sentence`."""

    source: str
    id: Id
    start: int
    end: int
    sentence: str
    offset: int
    where: Where | None = None
    record: int | None = None  # its index in the book
    within: str | None = None  # the full name, if it stands as a part of one
    # In a text file, from 1, once `Book.add_positions` has found them.
    line: int | None = None
    column: int | None = None

    @property
    def text(self) -> str:
        """As it stands, with any damage."""
        return self.sentence[self.offset : self.offset + self.end - self.start]


class Form(msgspec.Struct, gc=False):
    """A spelling exactly as written, but for damage that is not to its dots."""

    text: str
    count: int
    type: str | None = None  # the commonest
    latin: str | None = None  # the original, from a gloss or the source text
    score: float = 1.0  # the tagger's mean, with 0 for a mention that it missed
    bracket: str | None = None  # Latin words in a bracket after it, however they sound
    within: dict[str, int] = {}  # of `count`, the mentions inside each full name
    places: list[Place] = []  # in reading order; they may stop short of `count`

    @property
    def alone(self) -> int:
        """The mentions that are not inside a full name."""
        return self.count - sum(self.within.values())


def forms_of(names: Iterable[Name]) -> list[Form]:
    """The spellings of a workspace's names."""
    return [
        Form(clean_name(text), count, name.type, name.latin)
        for name in names
        for text, count in (name.forms or {name.name: name.count}).items()
    ]
