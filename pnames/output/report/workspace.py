"""The page's content for a workspace."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from pnames.bootstrap.workspace import read_characters, read_cue_words, read_history
from pnames.bootstrap.workspace.names import Example, Name
from pnames.lexicon.forms import Place
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.names import group_names
from pnames.lexicon.normal import key_of
from pnames.output.exports.collection import Collection
from pnames.output.exports.harm import harmful
from pnames.output.exports.words import Word
from pnames.output.report.content import (
    SENTENCES,
    Card,
    CardForm,
    Content,
    Row,
    Sentence,
    add_variants,
    spellings_of,
)
from pnames.output.report.examples import add_examples
from pnames.output.spans.tagged import one_line
from pnames.sources.records import Id
from pnames.text.script import fold

_REACH = 45  # characters kept on each side of a name


class _Sources:
    """Numbers the files and URLs as the page's sections."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def cite(self, place: Place) -> Sentence:
        return self._cut(place.sentence, place.start, place.end, place.source, place.id)

    def quote(self, example: Example) -> Sentence:
        return self._cut(example.text, example.start, example.end, example.source, example.id)

    def _cut(self, text: str, start: int, end: int, source: str, id_: Id) -> Sentence:
        if len(text) > end + _REACH:
            text = f"{text[: end + _REACH]}…"
        if (cut := start - _REACH - 1) > 0:
            text, start, end = f"…{text[cut + 1 :]}", start - cut, end - cut
        section = self.numbers.setdefault(source, len(self.numbers))
        return Sentence.cut(text, start, end, section, {} if id_ is None else {"id": str(id_)})


def workspace_content(
    root: Path, glossary: Glossary, listed: Iterable[str], min_score: float
) -> Content:
    """`listed` are the allowed and blocked names."""
    collection = Collection.open(root)
    names, sources = collection.names, _Sources()
    met = {fold(name.name) for name in names}
    unmet = [Name(text, "", 0, 0) for text in dict.fromkeys(listed) if fold(text) not in met]
    add_examples(root, names + unmet)

    cards = [Card.of(group, sources.cite) for group in group_names(names, glossary, min_score)]
    for form in (form for card in cards for form in card.forms):
        del form.sentences[SENTENCES:]
    # The page knows that an allowed name is never left out, and that a tick can be withdrawn.
    collection.allow.clear()
    left_out = harmful(collection, [Word(n.name, n.type, n.count, n.name) for n in names])
    alike: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        alike[key_of(name.name)].append(name)
    rows = {key: _row(own, left_out, glossary, sources) for key, own in alike.items()}
    add_variants(rows, cards)

    shown = {form.listed for card in cards for form in card.forms}
    terms = dict.fromkeys(t for e in glossary.entries.values() for t in spellings_of(e))
    return Content(
        title=root.resolve().name,
        names=[
            *rows.values(),
            *(Row(n.name, None, [*map(sources.quote, n.examples)]) for n in unmet),
        ],
        groups=cards,
        terms=[_term(text, rows.get(key_of(text))) for text in terms if text not in shown],
        sections=list(map(one_line, sources.numbers)),
        history=read_history(root),
        characters=read_characters(root),
        cue_words=read_cue_words(root),
    )


def _row(names: list[Name], left_out: dict[str, str], glossary: Glossary, sources: _Sources) -> Row:
    """For the names that differ only in their dots. The commonest speaks for them."""
    main, *others = sorted(names, key=lambda name: -name.count) if len(names) > 1 else names
    forms, examples, count, latin = main.forms, main.examples, main.count, main.latin
    for other in others:
        forms = (forms or {main.name: main.count}) | (other.forms or {other.name: other.count})
        examples, count = examples + other.examples[:1], count + other.count
        latin = latin or other.latin
    return Row(
        main.name,
        forms if len(forms) > 1 else None,
        list(map(sources.quote, examples)),
        count,
        0,
        main.type,
        main.score,
        latin,
        main.iteration,
        None if main.name in glossary.entries else left_out.get(main.name),
    )


def _term(text: str, row: Row | None) -> CardForm:
    count = (row.forms or {row.name: row.count}).get(text, 0) if row else 0
    sentences = [each for each in row.sentences if each.name == text] if row else []
    return CardForm(text, text, key_of(text), count, sentences)
