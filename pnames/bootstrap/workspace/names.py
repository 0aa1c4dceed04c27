"""What a workspace knows of one name."""

from typing import TYPE_CHECKING

import msgspec

from pnames.sources.records import Id

if TYPE_CHECKING:
    from pnames.bootstrap.workspace.segments import Excerpt


class Example(msgspec.Struct, gc=False, omit_defaults=True):
    """A sentence that holds the name at `start:end`, its file or URL, and its record's id."""

    text: str
    start: int
    end: int
    source: str
    id: Id = None

    @classmethod
    def around(cls, text: str, start: int, end: int, excerpt: "Excerpt") -> "Example":
        """With no more than 100 characters kept on each side of the name."""
        cut = max(0, start - 100)
        return cls(text[cut : end + 100], start - cut, end - cut, excerpt.source, excerpt.id)


class Name(msgspec.Struct, omit_defaults=True):
    """One line of `names.jsonl` and of `export --format jsonl`."""

    name: str  # the commonest of its forms
    type: str
    score: float
    count: int
    documents: int = 0  # the records that hold it
    forms: dict[str, int] = {}  # each spelling that folds to this name, as written, and its count
    share: float | None = None  # of the string's occurrences, the part that were this name
    latin: str | None = None  # the original spelling, from a gloss
    glosses: int = 0  # the brackets that give that spelling
    iteration: int = 0  # when it was first accepted
    evidence: dict[str, float] = {}
    examples: list[Example] = []


def add_forms(name: Name, forms: dict[str, int], documents: int = 0) -> None:
    """Count more mentions of a name, by their spelling."""
    name.documents += documents
    for form, count in forms.items():
        name.forms[form] = name.forms.get(form, 0) + count
        name.count += count
    name.name = max(name.forms, key=name.forms.__getitem__)
