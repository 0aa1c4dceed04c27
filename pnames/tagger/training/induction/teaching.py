"""Trains a tagger on lessons, with the lexicon as its features."""

from collections.abc import Sequence

import numpy as np

from pnames.tagger.training import features, spelling
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.fit import Lesson, Schedule, Source, Tables, fit
from pnames.tagger.training.induction.lexicon import Lexicon
from pnames.tagger.training.induction.spelling import (
    FOREIGN_OTHER,
    LONG_PERSON,
    OTHER,
    PERSON,
    WORD,
    Floats,
)

_SURE = 0.8
# The lessons were labelled by the lexicon, so only without it does the tagger learn anything new.
_DROPOUT = {"own": 0.4, "names": 0.12, "letters": 0.3, "spelling": 0.1, "words": 0.05}
_SCHEDULE = Schedule(_DROPOUT, epochs=2, rate=0.05, own_rate=0.1, least_pairs=4)
_GATE = (0.015, 0.0004)  # the least chances of standing in a name for a trigger, and for a link
_COUNT_STEPS = [1, 2, 5, 20, 200]
_CHANCE_STEPS = [0.03, 0.2, 0.5, 0.7, 0.95]


def teach(alphabet: Alphabet, lexicon: Lexicon, lessons: Sequence[Lesson]) -> Tables:
    """All of a model's tables but those of senses."""

    def odds_of(strings: Sequence[str]) -> Floats:
        return spelling.log_odds(spelling.count_letters(alphabet, strings), lexicon.in_text)

    names = lexicon.where(lexicon.foreign > _SURE)
    persons = lexicon.where(lexicon.kinds[:, PERSON] > _SURE)
    odds, surnames = odds_of(names), odds_of([person[0] for person in persons])
    sounds = features.sound_odds(alphabet, names, lexicon.in_text)
    gate_odds = np.maximum(odds, (odds + sounds) / 2)
    gate = spelling.make_gate(spelling.pair_chances(gate_odds), *_GATE)
    gate = spelling.open_gate(gate, alphabet, lexicon.where(lexicon.foreign > 0.5), gate_odds)
    by_letter = [
        surnames,
        sounds,
        odds_of([person[1:] for person in persons]),
        *(odds_of(lexicon.where(lexicon.kinds[:, kind] > _SURE)) for kind in (LONG_PERSON, OTHER)),
        np.log((lexicon.alone + 0.5) / (lexicon.in_text + 5)) + 3,
    ]
    sources = [
        *features.spelling_sources(alphabet, names, lexicon.in_text),
        *(features.letter_source(alphabet, each) for each in by_letter),
        _pair_source(lexicon),
        *_string_sources(alphabet, lexicon, gate),
    ]
    shapes = spelling.shapes_of(odds, surnames)
    tables = gate | {"alphabet": alphabet.table.data, "shapes": shapes.data}
    return fit(tables, sources, lessons, _SCHEDULE)


def _pair_source(lexicon: Lexicon) -> Source:
    """Each view counts the pairs of the names that it has seen."""
    is_name = lexicon.foreign > _SURE
    views = [
        features.pair_source(lexicon.where(is_name & (counts > 0)), "spelling")
        for counts in lexicon.counts
    ]
    tables = (dict(zip(view.grams, view.codes.tolist(), strict=True)) for view in views)
    codes = [[table.get(pair, 0) for pair in views[0].grams] for table in tables]
    return views[0]._replace(codes=np.array(codes))


def _string_sources(alphabet: Alphabet, lexicon: Lexicon, gate: Tables) -> list[Source]:
    """Each string's verdict and count. Those that the gate makes harmless are left out."""
    level = np.searchsorted(_COUNT_STEPS, lexicon.counts, "right")
    step = np.searchsorted(_CHANCE_STEPS, lexicon.foreign)
    verdict = np.where(step, WORD + step, lexicon.kinds.argmax(axis=1))
    verdict += (lexicon.kinds[:, FOREIGN_OTHER] > 0.7) * len(_CHANCE_STEPS)  # places stay apart
    codes = np.where(level, verdict * (1 + len(_COUNT_STEPS)) + level, 0)
    counts = lexicon.counts[0]
    kept = spelling.passes(gate["links"], alphabet, lexicon.texts.tolist()) | (counts > 100)
    groups = {"names": kept & (step > 0), "words": kept & (step == 0) & (counts > 1)}
    return [Source(lexicon.where(marks), codes[:, marks], group) for group, marks in groups.items()]
