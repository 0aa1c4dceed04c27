"""From records to the spellings in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pnames.lexicon.forms import SURE, Form, Place
from pnames.lexicon.glossary import Entry
from pnames.lexicon.sightings import Sightings
from pnames.sources.records import Record
from pnames.tagger.lists import ListedTagger
from pnames.tagger.protocol import Tagger
from pnames.tagger.spans import Span
from pnames.text.dots import parts
from pnames.text.gloss import gloss_at, words_at
from pnames.text.script import fold

# The `min_score` to load a tagger with. A misspelt name is strange to it, so even a span that it
# doubts is worth comparing with the others.
LEAST_SCORE = 0.02
MOST_PLACES = 1000  # kept for one spelling; its count goes on

_VOLUME = 5_000_000  # characters held at a time for a second look
_MOST_GLOSSES = 25
_REACH = 60  # characters of a sentence kept on each side of a name
_BEFORE = re.compile(r"(?s:.*)(?:[。！？!?][”’」』]?|\n)\s*|\s*")
_AFTER = re.compile(r"[^。！？!?\n]*(?:[。！？!?][”’」』]?)?")

Sourced = tuple[str, Record]


class _Tally:
    def __init__(self) -> None:
        self.types: Counter[str] = Counter()
        self.glosses: list[str] = []
        self.bracket: str | None = None
        self.places: list[Place] = []
        self.positions: list[int] = []
        self.score = 0.0


def gather(
    records: Iterable[Sourced],
    tagger: Tagger,
    glossary: Sequence[Entry] = (),
    most_places: int = MOST_PLACES,
) -> list[Form]:
    """The spellings in records as `read_records` gives them, commonest first.

    Those with a score below `SURE` are likely no names, unless they are grouped with one.
    """
    tallies: dict[tuple[str, bool], _Tally] = defaultdict(_Tally)
    position = 0
    for (source, record), spans in _tagged(records, tagger, glossary):
        for span in spans:
            # Where it doubts two characters that are a name elsewhere, it is right: 仓库里.
            tally = tallies[span.text, span.score >= SURE or len(span.text) > 2]
            tally.types[span.type] += 1
            tally.score = max(tally.score, span.score)
            tally.positions.append(position + span.start)
            if len(tally.places) < most_places:
                tally.places.append(_place(source, record, span, position))
            if len(tally.glosses) < _MOST_GLOSSES:
                tally.glosses += filter(None, [gloss_at(record.text, span.start, span.end)])
                tally.bracket = tally.bracket or words_at(record.text, span.end)
        position += len(record.text) + 1
    forms = [
        _form(text, tally)
        for (text, trusted), tally in tallies.items()
        if trusted or (text, True) not in tallies
    ]
    return sorted(forms, key=lambda form: -form.count)


def _tagged(
    records: Iterable[Sourced], tagger: Tagger, glossary: Sequence[Entry]
) -> Iterator[tuple[Sourced, list[Span]]]:
    met = Counter({part: 2 for entry in glossary for part in parts(fold(entry.name))})
    declared = {fold(text) for entry in glossary for text in entry.variants}

    def blocked(name: str) -> bool:
        return isinstance(tagger, ListedTagger) and tagger.list_of(name) == "block"

    for volume in _volumes(records):
        texts = [record.text for _, record in volume]
        spans = tagger.tag_many(texts)
        sure = Counter(span.text for each in spans for span in each if span.score >= SURE)
        for name, count in sure.items():
            met.update(dict.fromkeys([fold(name), *parts(fold(name))], count))
        Sightings(met, declared, blocked).mend(texts, spans, tagger.type_of)
        yield from zip(volume, spans, strict=True)


def _volumes(records: Iterable[Sourced]) -> Iterator[list[Sourced]]:
    volume, size = [], 0
    for sourced in records:
        volume.append(sourced)
        if (size := size + len(sourced[1].text) + 1) >= _VOLUME:
            yield volume
            volume, size = [], 0
    yield volume


def _place(source: str, record: Record, span: Span, position: int) -> Place:
    text = record.text
    before = _BEFORE.match(text, max(0, span.start - _REACH), span.start)
    after = _AFTER.match(text, span.end, span.end + _REACH)
    assert before and after  # both match the empty string
    sentence, offset = text[before.end() : after.end()], span.start - before.end()
    position += span.start
    return Place(source, record.id, span.start, span.end, sentence, offset, record.where, position)


def _form(text: str, tally: _Tally) -> Form:
    latin = max(tally.glosses, key=tally.glosses.count, default=None)
    type_ = tally.types.most_common(1)[0][0]
    count = tally.types.total()
    return Form(
        text, count, type_, latin, tally.score, tally.places, tally.positions, tally.bracket
    )
