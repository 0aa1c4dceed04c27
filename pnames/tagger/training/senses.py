"""Weighs the ways of telling senses apart against each other, into the kernel's one table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.modelfile import Tables
from pnames.tagger.spans import TYPES
from pnames.tagger.training import evidence
from pnames.tagger.training.alphabet import Alphabet, Keys
from pnames.tagger.training.evidence import (
    FEATURES,
    NAME,
    NO_NAME,
    SENSES,
    SURROUNDINGS,
    Evidence,
    Mention,
)
from pnames.tagger.training.regression import fit_choice
from pnames.tagger.training.table import Rows, entries_of, pack, quantise, with_rows

METHODS = ("prior", "bayes", "flipflop", "logistic")

_FORM = FEATURES.index("form")  # every mention has one, so its rows also carry each type's own odds
# These stand where a feature's number would: Flip-Flop's choice, the topic, everything.
_FLIP_FLOP, _TOPIC, _ALL = range(len(FEATURES), len(FEATURES) + 3)
_NEVER = 30 * layout.UNIT  # a penalty that no context outweighs
_FAINT = 0.1  # a row with no larger weight is not worth its room

Types = Mapping[str, Mapping[str, float]]  # for each name, counts by type


class WeighedEvidence(NamedTuple):
    feature: int
    evidence: Evidence


def fit_senses(
    alphabet: Alphabet,
    mentions: Sequence[Mention],
    priors: Sequence[Types],
    penalty: float = 0,
    methods: Collection[str] = METHODS,
    known: Iterable[str] = (),
) -> Tables:
    """The sense tables. `priors` are evidence from elsewhere than the mentions.

    Each part's weight is fitted on the last fifth of the mentions, with the parts learned from the
    others. `penalty` weighs the evidence for "not a name here". `known` are further names for
    which the model's `knows` is to be true.
    """
    keys = evidence.feature_keys(alphabet, (mention[:3] for mention in mentions))
    senses = [mention.sense for mention in mentions]
    given = [
        WeighedEvidence(NAME, _prior(alphabet, types)) for types in priors if "prior" in methods
    ]

    cut = len(mentions) * 4 // 5
    parts, chosen = _learn(keys[:cut], senses[:cut], methods)
    held = np.array([n for n in range(cut, len(senses)) if senses[n] != NO_NAME], np.intp)
    amounts = [
        found.at(_keys_for(feature, keys[held], chosen)).sum(1) for feature, found in given + parts
    ]
    amounts += [np.broadcast_to(own, (len(held), len(SENSES))) for own in np.eye(len(SENSES))[:-1]]
    answers = np.array([SENSES.index(senses[n]) for n in held], np.intp)
    start = [0.02 if part.feature == _TOPIC else 0.3 for part in given + parts] + [0] * len(TYPES)
    weights = fit_choice(np.stack(amounts, axis=2)[:, : len(TYPES)], answers, start)

    parts, chosen = _learn(keys, senses, methods)
    ambiguous, surroundings = evidence.penalties(keys, senses)
    forms = evidence.feature_keys(alphabet, ((n, 0, len(n)) for n in _FORMS))[:, _FORM]
    weighed = [(forms, np.append(weights[-len(TYPES) :], 0) * np.ones((len(forms), 1)))]
    for (_, found), weight in zip(given + parts, weights, strict=False):
        weighed.append((found.keys, found.odds * [*[weight] * len(TYPES), penalty]))
    weighed.append((surroundings.keys, surroundings.odds * penalty))
    met = [keys[[sense != NO_NAME for sense in senses], NAME]]
    met += [evidence.name_keys(alphabet, names) for names in (known, *priors)]

    entries = entries_of([*met, *(part_keys for part_keys, _ in weighed)])
    odds = np.zeros((len(entries.keys), layout.ROLES))
    for part_keys, part_odds in weighed:
        odds[entries.index(part_keys), : len(SENSES)] += part_odds
    features = entries.keys >= layout.CHAR_IDS
    odds[features & (np.abs(odds).max(axis=1) < _FAINT)] = 0
    odds[features] = np.round(odds[features] * 8) / 8  # coarse, so that many rows are equal
    odds[entries.keys == layout.EDGE] = 0
    rows = quantise(odds)
    rows[entries.index(np.concatenate(met)), layout.KNOWN] = 1
    rows[entries.index(np.array(ambiguous, np.uint64)), layout.AMBIGUOUS] = bool(penalty)
    rows[entries.index(np.array(list(chosen), np.uint64)), layout.INDICATOR] = list(chosen.values())
    topics = np.zeros((1 + layout.CHAR_IDS, layout.ROLES), np.int16)
    topics[1 + entries.keys[~features]] = rows[~features]
    return _tables(entries.keys[features], rows[features], topics)


def with_types(tables: Tables, types: Types, weight: float) -> Tables:
    """The tables with these names' own odds of each type replaced."""
    found = _prior(Alphabet.in_tables(tables), types)

    def change(rows: Rows) -> Rows:
        rows[:, : len(SENSES)], rows[:, layout.KNOWN] = quantise(found.odds * weight), 1
        return rows

    return tables | with_rows(tables, "sense_", found.keys, found.keys[:0], change)


def with_non_names(tables: Tables, strings: Collection[str], names: Collection[str]) -> Tables:
    """The tables with these strings ruled out, and those names no longer.

    The penalty falls after the lattice, so no piece of such a string takes its place.
    """
    alphabet = Alphabet.in_tables(tables)
    ruled_out = evidence.name_keys(alphabet, strings)
    keys = np.union1d(ruled_out, evidence.name_keys(alphabet, names))

    def change(rows: Rows) -> Rows:
        rows[rows[:, layout.PENALTY] == _NEVER, layout.PENALTY] = 0
        lines = keys.searchsorted(ruled_out)
        rows[lines, layout.PENALTY], rows[lines, layout.AMBIGUOUS] = _NEVER, 1
        return rows

    return tables | with_rows(tables, "sense_", keys, keys[:0], change)


def no_senses() -> Tables:
    rows = np.zeros((1 + layout.CHAR_IDS, layout.ROLES), np.int16)
    return _tables(np.zeros(0, np.uint64), rows[:0], rows)


_FORMS = ["阿" * size for size in range(2, 7)] + ["阿·阿", "阿-阿"]


def _learn(
    keys: Keys, senses: list[str], methods: Collection[str]
) -> tuple[list[WeighedEvidence], dict[int, int]]:
    named = [sense != NO_NAME for sense in senses]
    types = [sense for sense in senses if sense != NO_NAME]
    parts = [
        WeighedEvidence(
            feature,
            evidence.naive_bayes(keys[named, feature], types, 0.5 if feature == NAME else 3),
        )
        for feature in range(len(FEATURES))
        if ("prior" if feature == NAME else "bayes") in methods
    ]
    if "bayes" in methods:
        parts.append(
            WeighedEvidence(_TOPIC, evidence.naive_bayes(keys[named, evidence.TOPIC], types, 100))
        )
    if "logistic" in methods:
        parts.append(WeighedEvidence(_ALL, evidence.logistic(keys[named], types)))
    if "flipflop" not in methods:
        return parts, {}
    chosen, found = evidence.flip_flop(keys, senses)
    return [*parts, WeighedEvidence(_FLIP_FLOP, found)], chosen


def _keys_for(feature: int, keys: Keys, chosen: dict[int, int]) -> Keys:
    """The keys, a line for each mention, under which a part's evidence is looked up."""
    if feature < len(FEATURES):
        return keys[:, feature, None]
    if feature != _FLIP_FLOP:
        used = (
            keys[:, evidence.TOPIC] if feature == _TOPIC else np.delete(keys, SURROUNDINGS, axis=1)
        )
        return np.where(used == layout.EDGE, np.uint64(layout.CHAR_IDS), used)
    return evidence.indicated(keys, chosen)[:, None]


def _prior(alphabet: Alphabet, types: Types) -> Evidence:
    return evidence.shares(evidence.name_keys(alphabet, types), list(types.values()))


def _tables(keys: Keys, rows: Rows, topics: Rows) -> Tables:
    slots, weights = pack(entries_of([keys]), rows, topics)
    return {"sense_slots": slots, "sense_weights": weights}
