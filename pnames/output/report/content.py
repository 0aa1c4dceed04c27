"""What the page shows. It is embedded as JSON, and the page's scripts draw it."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import msgspec

from pnames.bootstrap.workspace.records import Character, CueWord, Iteration
from pnames.lexicon import parameters
from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Entry, Glossary
from pnames.lexicon.glossary_file import is_spelling
from pnames.lexicon.groups import Group
from pnames.lexicon.normal import key_of
from pnames.output.spans.tagged import one_line
from pnames.sources.records import Where
from pnames.text.damage import clean_name

SENTENCES = 3  # for a name in the table
_FULL_NAMES = 3  # named on a card


class Sentence(msgspec.Struct, array_like=True, gc=False):
    """Cut around the name here, since a browser's offsets do not count code points."""

    before: str
    name: str
    after: str
    section: int  # among `Content.sections`
    at: Where  # the paragraph, line, row or time within it

    @classmethod
    def cut(cls, text: str, start: int, end: int, section: int, at: Where) -> "Sentence":
        before, name, after = text[:start], text[start:end], text[end:]
        if not text.isprintable():
            before, name, after = (one_line(t.replace("\n", " ")) for t in (before, name, after))
        return cls(before, name, after, section, at)


class Row(msgspec.Struct, array_like=True, gc=False):
    """A line of the table: one name, in all its scripts and with all its dots."""

    name: str
    forms: dict[str, int] | None  # with their counts, if there are several
    sentences: list[Sentence]
    count: int = 0  # 0 for a name that is only in the user's lists
    in_full_names: int = 0  # further mentions
    type: str | None = None
    score: float = 0
    latin: str | None = None
    iteration: int = 0
    left_out: str | None = None  # why dictionaries leave it out
    variants: list[str] = []  # that sound alike, or are linked in another way


class CardForm(msgspec.Struct, gc=False, omit_defaults=True):
    text: str
    listed: str | None  # how a glossary writes it; None if it cannot, as for Latin letters
    key: str  # a glossary cannot tell the forms of one key apart, unless it approves one of them
    count: int
    sentences: list[Sentence]
    in_full_names: int = 0  # of `count`
    is_unsure: bool = False

    @classmethod
    def of(cls, form: Form, sentences: list[Sentence], listed: str | None = None) -> "CardForm":
        text = form.text
        listed = listed or (text if is_spelling(text) and text == clean_name(text) else None)
        return cls(text, listed, key_of(text), form.count, sentences, form.count - form.alone)


class Card(msgspec.Struct, gc=False):
    """A finding. The suggested form comes first."""

    forms: list[CardForm]
    reasons: list[str]
    latin: str | None
    full_names: list[str]

    @classmethod
    def of(
        cls, group: Group, sentences_of: Callable[[Form], list[Sentence]], glossary: Glossary
    ) -> "Card":
        forms = [CardForm.of(group.forms[0], sentences_of(group.forms[0]), group.approved)]
        for form, score in zip(group.forms[1:], group.scores[1:], strict=True):
            forms.append(other := CardForm.of(form, sentences_of(form), glossary.listed(form.text)))
            other.is_unsure = score < parameters.SURE
            if other.listed == group.approved:  # right elsewhere, but not in this script
                other.listed = None
        return cls(forms, group.reasons, group.latin, group.full_names[:_FULL_NAMES])


class Content(msgspec.Struct, kw_only=True):
    title: str
    names: list[Row]
    groups: list[Card]
    sections: list[str]  # the files and chapters; a book's are in reading order
    terms: list[CardForm] = []  # the glossary's spellings that no card has
    faults: list[str] = []  # files that could not be read in full
    history: list[Iteration] = []  # of a workspace, as are the next two
    characters: list[Character] = []
    cue_words: list[CueWord] = []


def spellings_of(entry: Entry) -> tuple[str, ...]:
    return entry.name, *entry.variants, *entry.different


def add_variants(rows: dict[str, Row], cards: Iterable[Card]) -> None:
    """Give each row, by its key, the other spellings of the cards that it is on."""
    others: dict[str, dict[str, None]] = defaultdict(dict)
    for card in cards:
        for form in card.forms:
            others[form.key] |= {f.text: None for f in card.forms if f.count and f.key != form.key}
    for key in others.keys() & rows.keys():
        rows[key].variants = list(others[key])
