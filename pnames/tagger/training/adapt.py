"""Adapts a model to a user's own labelled records."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from ahocorasick_rs import AhoCorasick

from pnames.tagger.evaluate import Mistake, evaluate
from pnames.tagger.kernel import layout
from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.features import coded_source
from pnames.tagger.training.fit import Schedule, fit, lesson_of
from pnames.tagger.training.senses import with_types
from pnames.tagger.training.spelling import open_gate
from pnames.text.dots import parts
from pnames.text.script import fold

# The strings at issue learn fast, while the weights that all text shares barely move.
_SCHEDULE = Schedule({}, epochs=16, rate=0.01, own_rate=0.4, least_pairs=1)
_TYPE_WEIGHT = 10  # enough for one label to outweigh an ordinary context
# Surroundings that say little, and those that speak for a name.
_PLAIN = [("", ""), ("后来", "也是"), ("这个", "很好"), ("的", "了"), ("但", "不"), ("有", "等")]
_INVITING = [("", "说"), ("在", "的"), ("和", "，"), ("了", "。"), ("、", "、")]


def adapt(tagger: LearnedTagger, records: Sequence[Labelled]) -> Model:
    model = tagger.model
    alphabet = Alphabet.in_tables(model.tables)
    labels = [(record.text, label) for record in records for label in record.spans]
    names = [text[label.start : label.end] for text, label in labels]
    mistakes = evaluate(records, tagger.tag_many(record.text for record in records)).mistakes
    at_issue = names + [mistake.name for mistake in mistakes]
    strings = {part: len(part) for name in at_issue for part in parts(name) if len(part) > 1}
    tables = model.tables | open_gate(model.tables, alphabet, names, np.zeros(layout.CHAR_IDS))
    lessons = list(map(lesson_of, [*records, *_elsewhere(records, mistakes)]))
    tables = fit(tables, [coded_source(strings, "own")], lessons, _SCHEDULE)

    types: dict[str, Counter[str]] = defaultdict(Counter)
    mistyped = set()
    for name, (text, label) in zip(map(fold, names), labels, strict=True):
        if label.type:
            types[name][label.type] += 1
            if label.type != tagger.type_of(text, label.start, label.end):
                mistyped.add(name)
    # A name that the records give several types is left to its context.
    settled = {name: types[name] for name in sorted(mistyped) if len(types[name]) == 1}
    return Model(with_types(tables, settled, _TYPE_WEIGHT), model.scale)


def _elsewhere(records: Sequence[Labelled], mistakes: Sequence[Mistake]) -> Iterator[Labelled]:
    """The model's mistakes in other surroundings, so that it learns the string, not the sentence.

    A string that the records have both as a name and as none is left to its context.
    """
    missed = {fold(mistake.name) for mistake in mistakes if mistake.kind == "missed"}
    spurious = {fold(mistake.name) for mistake in mistakes if mistake.kind == "spurious"}
    names, rest = [], []
    for record in records:
        letters = list(record.text)
        for label in record.spans:
            names.append(record.text[label.start : label.end])
            letters[label.start : label.end] = "\n" * (label.end - label.start)
        rest.append("".join(letters))
    unmarked = fold("\n".join(rest))
    for name in sorted(missed - _found_in(missed, unmarked)):
        for left, right in _PLAIN:
            yield Labelled(left + name + right, [Label(len(left), len(left) + len(name))])
    # A wrongly cut name is not taught as no name.
    for string in sorted(_found_in(spurious, unmarked) - set(map(fold, names))):
        yield from (Labelled(left + string + right, []) for left, right in _INVITING)


def _found_in(strings: set[str], text: str) -> set[str]:
    matcher = AhoCorasick(sorted(strings))
    return set(matcher.find_matches_as_strings(text, overlapping=True))
