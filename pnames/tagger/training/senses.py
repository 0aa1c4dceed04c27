"""Weighs the ways of telling senses apart against each other, into the kernel's one table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.spans import TYPES
from pnames.tagger.training import evidence
from pnames.tagger.training.alphabet import Alphabet, Keys
from pnames.tagger.training.evidence import (
    CLUES,
    NAME,
    NO_NAME,
    SENSES,
    SURROUNDINGS,
    Evidence,
    Mention,
)
from pnames.tagger.training.fit import Tables
from pnames.tagger.training.regression import fit_choice
from pnames.tagger.training.table import Rows, entries_of, pack, quantise, unpack

METHODS = ("prior", "vectors", "bayes", "flipflop", "logistic")

_FORM = CLUES.index("form")  # every mention has one, so its rows also carry each type's own odds
# These stand where a clue's number would: Flip-Flop's choice for the name, the topic, everything.
_FLIP_FLOP, _TOPIC, _ALL = range(len(CLUES), len(CLUES) + 3)
_FAINT = 0.1  # a row with no larger weight is not worth its room

Types = Mapping[str, Mapping[str, float]]  # for each name, counts by type


class Part(NamedTuple):
    clue: int
    evidence: Evidence


def fit_senses(
    alphabet: Alphabet,
    mentions: Sequence[Mention],
    priors: Sequence[Types],
    vectors: Mapping[int, Evidence],
    doubt: float = 0,
    methods: Collection[str] = METHODS,
    known: Iterable[str] = (),
) -> Tables:
    """The sense tables. `priors` and `vectors` are evidence from elsewhere than the mentions.

    Each part's weight is fitted on the last fifth of the mentions, with the parts learned from the
    others. `doubt` weighs the evidence for "not a name here". `known` are further names for
    which the model's `knows` is to be true.
    """
    keys = evidence.clue_keys(alphabet, (mention[:3] for mention in mentions))
    senses = [mention.sense for mention in mentions]
    given = [Part(clue, found) for clue, found in vectors.items() if "vectors" in methods]
    if "prior" in methods:
        given += [Part(NAME, _prior(alphabet, types)) for types in priors]

    cut = len(mentions) * 4 // 5
    parts, chosen = _learn(keys[:cut], senses[:cut], methods)
    held = np.array([n for n in range(cut, len(senses)) if senses[n] != NO_NAME], np.intp)
    votes = [found.at(_keys_for(clue, keys[held], chosen)).sum(1) for clue, found in given + parts]
    votes += [np.broadcast_to(own, (len(held), len(SENSES))) for own in np.eye(len(SENSES))[:-1]]
    answers = np.array([SENSES.index(senses[n]) for n in held], np.intp)
    start = [0.02 if part.clue == _TOPIC else 0.3 for part in given + parts] + [0] * len(TYPES)
    weights = fit_choice(np.stack(votes, axis=2)[:, : len(TYPES)], answers, start)

    parts, chosen = _learn(keys, senses, methods)
    ambiguous, surroundings = evidence.doubts(keys, senses)
    forms = evidence.clue_keys(alphabet, ((n, 0, len(n)) for n in _FORMS))[:, _FORM]
    weighed = [(forms, np.append(weights[-len(TYPES) :], 0) * np.ones((len(forms), 1)))]
    for (_, found), weight in zip(given + parts, weights, strict=False):
        weighed.append((found.keys, found.odds * [*[weight] * len(TYPES), doubt]))
    weighed.append((surroundings.keys, surroundings.odds * doubt))
    met = [keys[[sense != NO_NAME for sense in senses], NAME]]
    met += [evidence.name_keys(alphabet, names) for names in (known, *priors)]

    entries = entries_of([*met, *(part_keys for part_keys, _ in weighed)])
    odds = np.zeros((len(entries.keys), layout.ROLES))
    for part_keys, part_odds in weighed:
        odds[entries.index(part_keys), : len(SENSES)] += part_odds
    clues = entries.keys >= layout.CHAR_IDS
    odds[clues & (np.abs(odds).max(axis=1) < _FAINT)] = 0
    odds[clues] = np.round(odds[clues] * 8) / 8  # coarse, so that many rows are equal
    odds[entries.keys == layout.EDGE] = 0
    rows = quantise(odds)
    rows[entries.index(np.concatenate(met)), layout.KNOWN] = 1
    rows[entries.index(np.array(ambiguous, np.uint64)), layout.AMBIGUOUS] = bool(doubt)
    rows[entries.index(np.array(list(chosen), np.uint64)), layout.INDICATOR] = list(chosen.values())
    topics = np.zeros((1 + layout.CHAR_IDS, layout.ROLES), np.int16)
    topics[1 + entries.keys[~clues]] = rows[~clues]
    return _tables(entries.keys[clues], rows[clues], topics)


def with_types(tables: Tables, types: Types, weight: float) -> Tables:
    """The tables with these names' own odds of each type replaced."""
    found = _prior(Alphabet.in_tables(tables), types)
    old, old_rows = unpack(tables["sense_slots"])
    entries = entries_of([old.keys, found.keys])
    rows = np.zeros((len(entries.keys), layout.ROLES), np.int16)
    old_weights = np.frombuffer(tables["sense_weights"], np.int16).reshape(-1, layout.ROLES)
    rows[entries.index(old.keys)] = old_weights[old_rows]
    rows[entries.index(found.keys), : len(SENSES)] = quantise(found.odds * weight)
    rows[entries.index(found.keys), layout.KNOWN] = 1
    return tables | _tables(entries.keys, rows, old_weights[: 1 + layout.CHAR_IDS])


def no_senses() -> Tables:
    rows = np.zeros((1 + layout.CHAR_IDS, layout.ROLES), np.int16)
    return _tables(np.zeros(0, np.uint64), rows[:0], rows)


_FORMS = ["阿" * size for size in range(2, 7)] + ["阿·阿", "阿-阿"]


def _learn(
    keys: Keys, senses: list[str], methods: Collection[str]
) -> tuple[list[Part], dict[int, int]]:
    named = [sense != NO_NAME for sense in senses]
    types = [sense for sense in senses if sense != NO_NAME]
    parts = [
        Part(clue, evidence.naive_bayes(keys[named, clue], types, 0.5 if clue == NAME else 3))
        for clue in range(len(CLUES))
        if ("prior" if clue == NAME else "bayes") in methods
    ]
    if "bayes" in methods:
        parts.append(Part(_TOPIC, evidence.naive_bayes(keys[named, evidence.TOPIC], types, 100)))
    if "logistic" in methods:
        parts.append(Part(_ALL, evidence.logistic(keys[named], types)))
    if "flipflop" not in methods:
        return parts, {}
    chosen, found = evidence.flip_flop(keys, senses)
    return [*parts, Part(_FLIP_FLOP, found)], chosen


def _keys_for(clue: int, keys: Keys, chosen: dict[int, int]) -> Keys:
    """The keys, a line for each mention, under which a part's evidence is looked up."""
    if clue < len(CLUES):
        return keys[:, clue, None]
    if clue != _FLIP_FLOP:
        used = keys[:, evidence.TOPIC] if clue == _TOPIC else np.delete(keys, SURROUNDINGS, axis=1)
        return np.where(used == layout.EDGE, np.uint64(layout.CHAR_IDS), used)
    clues = np.array([chosen.get(name, NAME) for name in keys[:, NAME].tolist()], np.intp)
    return evidence.about(keys[:, NAME], keys[np.arange(len(keys)), clues])[:, None]


def _prior(alphabet: Alphabet, types: Types) -> Evidence:
    return evidence.shares(evidence.name_keys(alphabet, types), list(types.values()))


def _tables(keys: Keys, rows: Rows, topics: Rows) -> Tables:
    slots, weights = pack(entries_of([keys]), rows, topics)
    return {"sense_slots": slots, "sense_weights": weights}
