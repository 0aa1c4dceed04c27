"""Weighs a mention's senses: its four types, and "not a name here".

`training/senses.py` lays the weights out in one gram table, whose keys are features.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.pnames.tagger.kernel.grams import Grams, digest_of
from cython.cimports.pnames.tagger.kernel.layout import (
    AMBIGUOUS,
    CONJOIN,
    DOT,
    HYPHEN,
    INDICATOR,
    KEY_SHIFT,
    LONGEST_NAME,
    MARGIN,
    REACH,
    ROLES,
    SENSE_FEATURES,
    SURROUNDINGS,
    TOPIC,
    TOPIC_REACH,
    TYPE_COUNT,
    Candidate,
    prefetch,
)
from cython.cimports.pnames.tagger.kernel.text import Text


def find_features(name: cython.p_ushort, size: int, features: cython.p_ulonglong) -> None:
    """The digests of a mention's features, as `training/evidence.py` names them.

    `name` points at its first id, and REACH ids on either side can be read.
    """
    right = name + size
    form = cython.declare(cython.ushort, min(size, 6))
    for i in range(size):
        if DOT <= name[i] <= HYPHEN:
            form = 6 + name[i]
    features[0] = digest_of(0, name, size)
    features[1] = digest_of(1 << 16, cython.address(form), 1)
    features[2] = digest_of(2 << 16, right - 1, 1)
    features[3] = digest_of(3 << 16, right - 2, 2)
    features[4] = digest_of(4 << 16, name, 2)
    features[5] = digest_of(5 << 16, right, 1)
    features[6] = digest_of(features[5], right + 1, 1)
    features[7] = digest_of(8 << 16, right + 1, 2)
    features[8] = digest_of(9 << 16, right + 2, 2)
    features[9] = digest_of(10 << 16, name - 1, 1)
    features[10] = digest_of(features[9], name - 2, 1)
    features[11] = digest_of(12 << 16, name - 3, 2)


def find_surroundings(name: cython.p_ushort, size: int, features: cython.p_ulonglong) -> None:
    """The digests of the pairs of characters within REACH of a mention, wherever they stand."""
    for i in range(REACH - 1):
        features[2 * i] = digest_of(16 << 16, name - 2 - i, 2)
        features[2 * i + 1] = digest_of(16 << 16, name + size + i, 2)


def conjoin(name: int, feature: int) -> int:
    """The digest of a feature of one name alone. Training makes it from the two keys."""
    return ((name >> KEY_SHIFT) * CONJOIN + (feature >> KEY_SHIFT)) << KEY_SHIFT


def add_rows(
    totals: cython.p_short, weights: cython.p_short, rows: cython.p_int, count: int
) -> None:
    sums = cython.declare(cython.short[ROLES])  # a copy, which the compiler keeps in one register
    memcpy(sums, totals, cython.sizeof(sums))
    for i in range(count):
        for role in range(ROLES):
            sums[role] += weights[rows[i] * ROLES + role]
    memcpy(totals, sums, cython.sizeof(sums))


class Senses:
    """Call `look_up` for up to SENSE_BATCH mentions, and then `weigh` for each."""

    features: Any
    rows: Any
    totals: Any  # the log-odds of each type, and then of "not a name here"

    def __init__(self, table: Grams, weights: memoryview) -> None:
        self.table = table
        self.weights = weights

    def look_up(
        self, ids: cython.p_ushort, mentions: cython.pointer[Candidate], count: int
    ) -> None:
        for n in range(count):
            features = self.features + n * SENSE_FEATURES
            find_features(ids + mentions[n].start, mentions[n].size, features)
        self.table.look_up(self.features, count * SENSE_FEATURES, self.rows)
        for n in range(count * SENSE_FEATURES):
            prefetch(cython.address(self.weights[self.rows[n] * ROLES]))

    def weigh(self, ids: cython.p_ushort, mentions: cython.pointer[Candidate], n: int) -> int:
        """Fill `totals` for mention n, and return its best type."""
        topic = cython.declare(cython.short[ROLES])
        own_features = cython.declare(uint64_t[SURROUNDINGS])
        own_rows = cython.declare(cython.int[SURROUNDINGS])
        name, size = ids + mentions[n].start, mentions[n].size
        features, rows = self.features + n * SENSE_FEATURES, self.rows + n * SENSE_FEATURES
        weights = cython.address(self.weights[0])
        memset(topic, 0, cython.sizeof(topic))
        for i in range(TOPIC_REACH):
            left = weights + ROLES * (1 + name[-1 - i])
            right = weights + ROLES * (1 + name[size + i])
            for role in range(ROLES):
                topic[role] += left[role] + right[role]
        memcpy(self.totals, topic, cython.sizeof(topic))
        add_rows(self.totals, weights, rows, SENSE_FEATURES)
        own = weights + rows[0] * ROLES
        if 0 < own[INDICATOR] < SENSE_FEATURES:  # the feature that Flip-Flop chose for this name
            own_features[0] = conjoin(features[0], features[own[INDICATOR]])
            self.table.look_up(own_features, 1, own_rows)
            add_rows(self.totals, weights, own_rows, 1)
        if own[AMBIGUOUS]:
            find_surroundings(name, size, own_features)
            for i in range(SURROUNDINGS):
                own_features[i] = conjoin(features[0], own_features[i])
            self.table.look_up(own_features, SURROUNDINGS, own_rows)
            add_rows(self.totals, weights, own_rows, SURROUNDINGS)
        best = 0
        for sense in range(1, TYPE_COUNT):
            best = sense if self.totals[sense] > self.totals[best] else best
        return best

    def flags(
        self, mentions: cython.pointer[Candidate], count: int, column: int, flags: cython.p_int
    ) -> None:
        """KNOWN or AMBIGUOUS, from the own rows of up to SENSE_BATCH names, by their digests."""
        for n in range(count):
            self.features[n] = mentions[n].digest
        self.table.look_up(self.features, count, self.rows)
        for n in range(count):
            flags[n] = self.weights[self.rows[n] * ROLES + column] != 0


def open_mention(
    text: Text, record: str, start: int, end: int, mention: cython.pointer[Candidate]
) -> int:
    """Open as much of a record as the senses of `record[start:end]` depend on."""
    if not 0 <= start <= len(record):
        raise ValueError("the mention lies outside its text")
    first = max(0, start - TOPIC_REACH)
    mention.start = MARGIN + start - first
    mention.size = max(1, min(end - start, len(record) - start, LONGEST_NAME))
    text.open(record[first : start + mention.size + TOPIC_REACH] + "\n")
    mention.digest = digest_of(0, text.ids + mention.start, mention.size)
    return 0


@cython.boundscheck(True)
def write_feature_keys(text: Text, mentions: list[tuple[str, int, int]], keys: Any) -> None:
    """For each text, start and end: the keys of its features and surroundings, and its topic."""
    mention = cython.declare(Candidate)
    features = cython.declare(uint64_t[SURROUNDINGS])
    for n in range(keys.shape[0]):
        record, start, end = mentions[n]
        open_mention(text, record, start, end, cython.address(mention))
        name = text.ids + mention.start
        find_features(name, mention.size, features)
        for i in range(SENSE_FEATURES):
            keys[n, i] = features[i] >> KEY_SHIFT
        find_surroundings(name, mention.size, features)
        for i in range(SURROUNDINGS):
            keys[n, SENSE_FEATURES + i] = features[i] >> KEY_SHIFT
        for i in range(TOPIC):
            near = i - TOPIC_REACH if i < TOPIC_REACH else i - TOPIC_REACH + mention.size
            keys[n, SENSE_FEATURES + SURROUNDINGS + i] = name[near]
