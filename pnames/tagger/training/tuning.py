"""Tunes a model to a user's own labelled records, and leaves every other string as it was."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from ahocorasick_rs import AhoCorasick

from pnames.tagger.evaluate import Mistake, evaluate
from pnames.tagger.kernel import layout
from pnames.tagger.labelled import Labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.augment import phrase
from pnames.tagger.training.examples import example_of
from pnames.tagger.training.features import own_weights
from pnames.tagger.training.fit import Schedule, fit
from pnames.tagger.training.gate import open_gate
from pnames.tagger.training.senses import with_non_names, with_types
from pnames.text.dots import parts
from pnames.text.script import fold

_EPOCHS, _RATE = 20, 1.4
_TYPE_WEIGHT = 10  # enough for one label to outweigh an ordinary context
# Surroundings that say little.
_PLAIN = [("", ""), ("后来", "也是"), ("这个", "很好"), ("的", "了"), ("但", "不"), ("有", "等")]


def tune(tagger: LearnedTagger, records: Sequence[Labelled]) -> Model:
    """First the strings that it gets wrong learn; where that is not enough, their contexts."""
    missed, spurious = _always_wrong(records, _mistakes(tagger.model, records))
    names = {fold(record.text[s.start : s.end]) for record in records for s in record.spans}
    tables = with_non_names(tagger.model.tables, sorted(spurious - names), sorted(names))
    mistakes = _mistakes(Model(tables, tagger.model.scale), records)
    gated = [mistake.name for mistake in mistakes if mistake.kind == "missed"]
    tables |= open_gate(tables, Alphabet.in_tables(tables), gated)
    strings = [part for mistake in mistakes for part in parts(mistake.name)]
    # In other surroundings too, so that it learns the string and not the sentence.
    elsewhere = [phrase(frame, (name, "PER")) for name in sorted(missed) for frame in _PLAIN]
    model = Model(tables, tagger.model.scale)
    model = _fitted(model, strings, [layout.WHOLE], [*records, *elsewhere])
    with_neighbours = [
        mistake.text[max(start, 0) : end]
        for mistake in _mistakes(model, records)
        for start, end in ((mistake.start - 1, mistake.end), (mistake.start, mistake.end + 1))
    ]
    roles = [layout.CUT_BY_START, layout.CUT_BY_END, layout.INSIDE]
    model = _fitted(model, with_neighbours, roles, records)
    return Model(with_types(model.tables, _mistyped(tagger, records), _TYPE_WEIGHT), model.scale)


def _mistakes(model: Model, records: Sequence[Labelled]) -> list[Mistake]:
    spans = LearnedTagger(model).tag_many(record.text for record in records)
    return [mistake for mistake in evaluate(records, spans).mistakes if mistake.kind != "type"]


def _fitted(
    model: Model, strings: Sequence[str], roles: Collection[int], records: Sequence[Labelled]
) -> Model:
    if not strings:
        return model
    rates = [_RATE * (role in roles) for role in range(layout.ROLES)]
    schedule = Schedule({}, _EPOCHS, rate=0, own_rate=rates, least_pairs=math.inf)
    tables = fit(model.tables, [own_weights(strings)], list(map(example_of, records)), schedule)
    return Model(tables, model.scale)


def _mistyped(tagger: LearnedTagger, records: Sequence[Labelled]) -> dict[str, Counter[str]]:
    """A name that the records give several types is left to its context."""
    types: dict[str, Counter[str]] = defaultdict(Counter)
    mistyped = set()
    for record in records:
        for label in record.spans:
            if label.type:
                types[name := fold(record.text[label.start : label.end])][label.type] += 1
                if label.type != tagger.type_of(record.text, label.start, label.end):
                    mistyped.add(name)
    return {name: types[name] for name in sorted(mistyped) if len(types[name]) == 1}


def _always_wrong(
    records: Sequence[Labelled], mistakes: Sequence[Mistake]
) -> tuple[set[str], set[str]]:
    """The missed names that are marked wherever they stand, and the spurious ones that are not
    just wrongly cut. A string that is both a name and none is left to its context.
    """
    missed = {fold(mistake.name) for mistake in mistakes if mistake.kind == "missed"}
    spurious = {fold(mistake.name) for mistake in mistakes if mistake.kind == "spurious"}
    rest = []
    for record in records:
        characters = list(record.text)
        for label in record.spans:
            characters[label.start : label.end] = "\n" * (label.end - label.start)
        rest.append("".join(characters))
    unmarked = fold("\n".join(rest))
    return missed - _found_in(missed, unmarked), _found_in(spurious, unmarked)


def _found_in(strings: set[str], text: str) -> set[str]:
    matcher = AhoCorasick(sorted(strings))
    return set(matcher.find_matches_as_strings(text, overlapping=True))
