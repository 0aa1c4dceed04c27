"""What one round's verdicts show to be cut wrongly: strings to divide, and pieces to join."""

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import FIRST_HAN
from pnames.tagger.training.induction.ngrams import LEAST, LONGEST, Ints, Marks, Repeats
from pnames.tagger.training.induction.seeds import Known
from pnames.tagger.training.induction.spelling import FOREIGN, FOREIGN_OTHER, Floats
from pnames.tagger.training.induction.tokens import Tokens

_COMMON = 0.0002  # a letter that is this share of all words may stand beside a name again and again
_MANY = 10  # but not so many times in a row
_BOUND = 0.85


def compounds(known: Known, repeats: Repeats, tokens: Tokens, kinds: Floats) -> Marks:
    """Marks strings made of two commoner ones, one of them no P-Name: 美国纽约, 本赛季."""
    ids = tokens.repeated
    is_native = np.append(kinds[:, FOREIGN].sum(axis=1) < 0.1, False)
    is_place = np.append(kinds[:, FOREIGN_OTHER] > 0.9, False)
    has_word = ~np.all(known.sounded[tokens.strings.letters], axis=1)  # 布雷西亚 has none
    marks = np.zeros(len(tokens.ids), bool)
    for size in range(1, LONGEST):
        these = np.flatnonzero(repeats.sizes[ids] > size)
        places, sizes = repeats.places[ids[these]], repeats.sizes[ids[these]]
        halves = np.array([repeats.at(places, size), repeats.at(places + size, sizes - size)])
        least = np.maximum(1.5 * repeats.counts[ids[these]] - tokens.counts[these], 20)
        common, lines = tokens.by_id[halves] > least, tokens.line_of[halves]
        is_word = is_native[lines] & (tokens.by_id[halves] > 4 * least)
        may_be_sound = (repeats.sizes[halves] > 1) & (sizes > 3)
        marks[these] |= (common.all(axis=0) & is_native[lines] | is_word & may_be_sound[::-1]).any(
            axis=0
        ) & has_word[these]
        marks[these] |= (is_place[lines] & (tokens.by_id[halves] > 10 * least)).all(axis=0)
    marks[tokens.known] = False
    return marks


def glued(known: Known, repeats: Repeats, tokens: Tokens, kinds: Floats) -> Ints:
    """The repeats made of a foreign name and one letter more: 切尔西队, 下萨克森, 卡拉斯说."""
    is_foreign = np.append(kinds[:, FOREIGN].sum(axis=1) > 0.9, False)
    is_new = np.ones(len(tokens.ids), bool)
    is_new[tokens.known] = known.counts < 5  # 南斯拉夫 is settled
    lines = np.flatnonzero(repeats.sizes[tokens.repeated] > 2)
    ids, counts = tokens.ids[lines], tokens.counts[lines]
    places, sizes = repeats.places[ids], repeats.sizes[ids] - 1
    marks = np.zeros(len(ids), bool)
    for start, letters, group in (
        (1, tokens.strings.first, "before"),
        (0, tokens.strings.last, "after"),
    ):
        edge, rest = letters[lines], repeats.at(places + start, sizes)
        is_name = is_foreign[tokens.line_of[rest]]
        is_free = is_name & (sizes > 2) & (tokens.by_id[rest] > 0.3 * counts + 1)
        marks |= is_new[lines] & is_free & (known.usual | known.letters_in(group))[edge]
        marks |= is_new[lines] & is_foreign[lines] & known.usual[edge] & (counts < _MANY)
    marks |= is_name & known.letters_in()[edge]
    marks[np.isin(lines, tokens.known[known.is_given])] = False
    found: Ints = ids[marks]
    return found


def broken(known: Known, repeats: Repeats, tokens: Tokens, kinds: Floats) -> tuple[Ints, Ints]:
    """Fragments that nearly always have one letter beside them, and the wholes: 特烈, 腓特烈."""
    is_likely = (kinds[:, FOREIGN].sum(axis=1) > 0.3) & (tokens.counts >= LEAST)
    is_likely &= tokens.strings.sizes < LONGEST
    is_likely[tokens.known[known.is_given]] = False
    at = np.flatnonzero(np.append(is_likely, False)[tokens.lines[1:-1]]) + 1
    pieces, wholes = [], []
    for side, groups in ((-1, ("before", "between")), (1, ())):
        may_join = (np.arange(layout.CHAR_IDS) >= FIRST_HAN) & ~known.letters_in(*groups)
        these = at[tokens.sizes[at + side] == 1]
        these = these[may_join[tokens.token_ids[these + side]]]
        joined = repeats.at(tokens.starts[these + min(side, 0)], tokens.sizes[these] + 1)
        ids, firsts, counts = np.unique(joined, return_index=True, return_counts=True)
        piece, letter = tokens.token_ids[these[firsts]], tokens.token_ids[these[firsts] + side]
        least = np.where(known.alone[letter] > _COMMON, _MANY, LEAST)
        is_bound = (ids > 0) & (counts >= np.maximum(least, _BOUND * tokens.by_id[piece]))
        pieces.append(piece[is_bound])
        wholes.append(ids[is_bound])
    return np.concatenate(pieces), np.concatenate(wholes)
