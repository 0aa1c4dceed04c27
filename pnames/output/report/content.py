"""What the page shows. It is embedded as JSON, and the page's scripts draw it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from pnames.bootstrap.workspace.records import Character, CueWord, Iteration
from pnames.lexicon.forms import Form, Place
from pnames.lexicon.glossary import Entry
from pnames.lexicon.groups import Group
from pnames.output.spans.tagged import one_line
from pnames.sources.records import Where
from pnames.text.script import fold

SENTENCES = 3  # shown for a name, and for a group's suggested spelling
PLACES = 200  # shown for each of its other spellings, which are the ones to mend

_HEADINGS = ("title", "chapter", "section")


class Sentence(msgspec.Struct, array_like=True, gc=False):
    """Cut around the name here, since a browser's offsets do not count code points."""

    before: str
    name: str
    after: str
    section: str  # the file and chapter
    at: str  # the line, row or time within it

    @classmethod
    def cut(cls, text: str, start: int, end: int, section: str, at: str = "") -> "Sentence":
        return cls(*map(one_line, (text[:start], text[start:end], text[end:], section, at)))

    @classmethod
    def of(cls, place: Place) -> "Sentence":
        where = place.where or {}
        at = ", ".join(f"{key} {value}" for key, value in where.items() if key not in _HEADINGS)
        if not at and place.id is not None:
            at = place.id if isinstance(place.id, str) else f"#{place.id}"
        end = place.offset + place.end - place.start
        return cls.cut(place.sentence, place.offset, end, section_of(place.source, where), at)


def section_of(source: str, where: Where | None) -> str:
    headings = [str(where[key]) for key in _HEADINGS if key in where] if where else []
    return one_line(" › ".join(filter(None, [source, *headings])))


class Row(msgspec.Struct, array_like=True, gc=False):
    """A line of the table of names."""

    name: str
    type: str
    count: int
    score: float
    latin: str | None
    variants: list[str]
    sentences: list[Sentence]
    iteration: int | None = None


class CardForm(msgspec.Struct, gc=False):
    text: str
    count: int
    sentences: list[Sentence]


class Card(msgspec.Struct, gc=False):
    """A group of variants, the suggested one first."""

    forms: list[CardForm]
    reasons: list[str]
    latin: str | None
    full_names: list[str]


class Decisions(msgspec.Struct):
    """The user's earlier ones. The files that the page saves replace theirs, so must hold them."""

    allow: list[str]
    block: list[str]
    glossary: Sequence[Entry]


class Content(msgspec.Struct, kw_only=True):
    title: str
    names: list[Row]
    groups: list[Card]
    decisions: Decisions
    faults: list[str] = []  # files that could not be read in full
    sections: list[str] = []  # of a book, in reading order
    history: list[Iteration] = []  # of a workspace, as are the next two
    characters: list[Character] = []
    cue_words: list[CueWord] = []


def cards_of(groups: Iterable[Group]) -> list[Card]:
    return [
        Card(_spellings(group), group.reasons, group.latin, group.full_names[:SENTENCES])
        for group in groups
    ]


def _spellings(group: Group) -> list[CardForm]:
    def spelled(form: Form, most: int) -> CardForm:
        return CardForm(form.text, form.count, list(map(Sentence.of, form.places[:most])))

    first, *others = group.forms
    return [spelled(first, SENTENCES), *(spelled(form, PLACES) for form in others)]


def add_variants(rows: list[Row], cards: Iterable[Card]) -> list[Row]:
    """Give each row the other spellings of the groups that it is in."""
    grouped: dict[str, list[str]] = defaultdict(list)
    for card in cards:
        texts = [form.text for form in card.forms]
        for key in set(map(fold, texts)):
            grouped[key] += texts
    for row in rows:
        texts = row.variants + grouped.get(fold(row.name), [])
        row.variants = [text for text in dict.fromkeys(texts) if text != row.name]
    return rows
