"""What a workspace knows of one name."""

import msgspec


class Example(msgspec.Struct, gc=False):
    """A sentence that holds the name at `start:end`, and its file or URL."""

    text: str
    start: int
    end: int
    source: str

    @classmethod
    def around(cls, text: str, start: int, end: int, source: str) -> "Example":
        """With no more than 100 characters kept on each side of the name."""
        cut = max(0, start - 100)
        return cls(text[cut : end + 100], start - cut, end - cut, source)


class Name(msgspec.Struct, omit_defaults=True):
    """One line of `names.jsonl` and of `export --format jsonl`."""

    name: str  # the commonest of its forms
    type: str
    score: float
    count: int
    forms: dict[str, int] = {}  # each spelling that folds to this name, as written, and its count
    share: float | None = None  # of the string's occurrences, the part that were this name
    latin: str | None = None  # the original spelling, from a gloss
    iteration: int = 0  # when it was first accepted
    evidence: dict[str, float] = {}
    examples: list[Example] = []


def add_forms(name: Name, forms: dict[str, int]) -> None:
    """Count more mentions of a name, by their spelling."""
    for form, count in forms.items():
        name.forms[form] = name.forms.get(form, 0) + count
        name.count += count
    name.name = max(name.forms, key=name.forms.__getitem__)
