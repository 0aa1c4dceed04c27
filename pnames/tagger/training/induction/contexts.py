"""What a string's surroundings say of its kind. None of it depends on how it is spelled."""

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import FIRST_HAN
from pnames.tagger.training.induction.ngrams import Ints
from pnames.tagger.training.induction.spelling import (
    FOREIGN,
    FOREIGN_PERSON,
    KINDS,
    OTHER,
    PERSON,
    WORD,
    Floats,
)
from pnames.tagger.training.induction.tokens import Tokens

_WORDS = 5000  # the commonest, which are told apart as neighbours
_WEIGHT = 2  # however many neighbours a string has, they weigh as much as this many
_NEAR, _FAR = 10, 60  # tokens
_TIERS = [2, 8, 26, 100]
_STEPS = 13  # of company, from all native to all foreign


def sure_kinds(kinds: Floats) -> NDArray[np.int8]:
    """Each string's kind, and then a single letter's. Both foreign kinds are FOREIGN_PERSON."""
    sure = np.where(kinds.max(axis=1) > 0.8, kinds.argmax(axis=1), WORD)
    sure[kinds[:, FOREIGN].sum(axis=1) > 0.8] = FOREIGN_PERSON
    return np.append(sure, WORD).astype(np.int8)


def neighbours(tokens: Tokens, kinds: Floats) -> Floats:
    """Log-odds by naive Bayes on the token at each side, or on a mark and the kind beyond it."""
    sure, lines = sure_kinds(kinds), tokens.sample_lines
    codes = np.minimum(np.arange(len(tokens.by_id), dtype=np.int32), layout.CHAR_IDS + WORD)
    common = tokens.ids[np.argsort(-tokens.counts, kind="stable")[:_WORDS]]
    codes[common] = layout.CHAR_IDS + len(KINDS) + np.arange(len(common))
    names = np.flatnonzero(sure != WORD)
    codes[tokens.ids[names]] = layout.CHAR_IDS + sure[names].astype(np.int32)
    weights = kinds * np.maximum(tokens.sampled, 1)[:, None] ** -0.7
    by_kind = [column[lines] for column in weights.T.copy()]
    prior = np.array([column.sum() + 1 for column in by_kind])
    prior /= prior.sum()
    odds = np.zeros_like(kinds)
    for side in (-1, 1):
        clues = codes[tokens.token_ids[tokens.sample + side]].astype(np.intp)
        beyond = len(KINDS) * clues + sure[tokens.lines[tokens.sample + 2 * side]]
        clues = np.where(clues < FIRST_HAN, codes.max() + 1 + beyond, clues)
        table = np.array([np.bincount(clues, column) for column in by_kind]) + 5 * prior[:, None]
        for kind, logs in enumerate(np.log(table / table.sum(axis=0) / prior[:, None])):
            odds[:, kind] += np.bincount(lines, logs[clues], len(odds))
    weighed: Floats = _WEIGHT * odds / (tokens.sampled[:, None] + 1)
    return weighed


def company(tokens: Tokens, kinds: Floats, typical: NDArray[np.bool_]) -> Floats:
    """Log-odds by how foreign the names around a string are, which tells 柏林 from 吉林."""
    # The commonest names say little, since 日本 and 巴西 stand in the same lists.
    is_rare = np.append(tokens.counts < 20 + len(tokens.lines) / 50_000, False)
    sure = np.where(is_rare, sure_kinds(kinds), WORD)[tokens.lines]
    foreign = _around(tokens, sure == FOREIGN_PERSON)
    native = _around(tokens, (sure >= PERSON) & (sure <= OTHER))
    steps = np.rint(2 * np.log((foreign + 0.5) / (native + 0.5))) + _STEPS // 2
    # The more occurrences, the narrower each kind's spread, so each tier has its own table.
    tiers = np.searchsorted(_TIERS, tokens.sampled, "right")
    cells = tiers * _STEPS + steps.clip(0, _STEPS - 1).astype(np.intp)
    weights = kinds * (kinds > 0.9) * typical[:, None]
    weights[:, FOREIGN] = (
        kinds[:, FOREIGN] * typical[:, None] * (sure_kinds(kinds)[:-1, None] == FOREIGN_PERSON)
    )
    weights *= tokens.sampled[:, None] > 0
    size = (len(_TIERS) + 1) * _STEPS
    table = np.stack([np.bincount(cells, column, size) for column in weights.T], axis=1)
    table = table.reshape(-1, _STEPS, len(KINDS))
    overall = table.sum(axis=2, keepdims=True) + 1
    table = table + 3 * overall / overall.sum(axis=1, keepdims=True)
    logs = np.log(table / table.sum(axis=1, keepdims=True)).reshape(size, -1)
    odds: Floats = logs[cells] * (tokens.sampled[:, None] > 0)
    return odds


def beside_names(tokens: Tokens, kinds: Floats, in_text: Floats) -> Floats:
    """The log-odds that each letter gives of a foreign name after it, and of one before it."""
    is_sure = (kinds[:, FOREIGN].sum(axis=1) > 0.9) & (tokens.counts > 3)
    these = tokens.sample[is_sure[tokens.sample_lines]]
    weights = tokens.sampled[tokens.lines[these]] ** -0.7
    sides: list[Ints] = [tokens.starts[these] - 1, tokens.starts[these + 1]]
    seen = [np.bincount(tokens.letters[side], weights, layout.CHAR_IDS) for side in sides]
    odds: Floats = np.log((np.array(seen) + 1) / (in_text * weights.sum() + 1))
    return odds


def _around(tokens: Tokens, marks: NDArray[np.bool_]) -> Floats:
    """For each string, a sum over its occurrences of the marked tokens around them."""
    before, at = np.cumsum(marks, dtype=np.int32), tokens.sample
    near, far = (
        before.take(at + reach, mode="clip") - before.take(at - reach, mode="clip") - marks[at]
        for reach in (_NEAR, _FAR)
    )
    weights = near.clip(max=2) + far.clip(max=6) / 3
    return np.bincount(tokens.sample_lines, weights, len(tokens.ids)).astype(float)
