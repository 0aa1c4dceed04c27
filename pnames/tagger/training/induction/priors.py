"""What speaks for or against a P-Name before a string's spelling and surroundings are weighed."""

from typing import NamedTuple

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.training.induction.ngrams import Marks
from pnames.tagger.training.induction.seeds import TAGS, Known
from pnames.tagger.training.induction.spelling import FOREIGN, KINDS, OTHER, WORD, Floats
from pnames.tagger.training.induction.tokens import Tokens

# Log-odds against a foreign name.
_BANNED, _GENERIC, _DIRECTION, _SHORT, _WORD = 6, 12, 4, 6, 5
_OLD = 2  # and for one, if it is a common place
_OFTEN = 20
_LONG = 3_000_000  # tokens


class Priors(NamedTuple):
    odds: Floats  # of each kind
    is_generic: Marks  # 德国
    is_suspect: Marks  # may hide a foreign name, as 巴西队 does
    is_old: Marks  # a common place; if it is foreign, it is spelled like no other: 柬埔寨


def priors(known: Known, tokens: Tokens, banned: Marks) -> Priors:
    strings = tokens.strings
    odds = np.zeros((len(tokens.ids), len(KINDS)))
    odds[tokens.known] = known.anchors
    is_listed, is_pair = odds[:, OTHER] > odds[:, WORD] + 3, strings.sizes == 2
    is_generic = known.letters_in()[strings.last]
    directions = known.letters_in("direction")
    has_direction = directions[strings.first]
    is_short = (known.short[strings.first] | has_direction) & known.short[strings.last]
    against = _GENERIC * is_generic + _DIRECTION * (has_direction & is_pair)
    against += _SHORT * (is_short & is_pair & (has_direction | ~is_listed))  # 西德, 欧亚
    is_region = has_direction & directions[strings.letters[:, 1]] & (strings.sizes == 3)
    against += _GENERIC * (is_region & known.short[strings.last])  # 东南亚
    against += _WORD * (_holds_word(known, tokens) & ~is_pair)
    against[: len(tokens.repeated)] += _BANNED * banned[tokens.repeated]
    is_common = is_listed & (tokens.counts >= _OFTEN) & (against == 0)
    # Only in a long text does the company that a place keeps hold back 日本 and 吉林.
    bonus = _OLD * min(len(tokens.lines) / _LONG, 1)
    odds[:, FOREIGN] += (bonus * is_common - against)[:, None]
    return Priors(odds, is_generic, ~is_pair & (against > 0), is_common & ~is_pair)


def _holds_word(known: Known, tokens: Tokens) -> Marks:
    """Marks the strings with a frequent word of two letters inside: 中华人民."""
    is_word = (known.tags[:, TAGS.index("word")] >= _OFTEN) & (known.strings.sizes == 2)
    words = known.strings.letters[is_word & ~known.sounded[known.strings.letters].all(axis=1)]
    table = np.zeros((layout.CHAR_IDS, layout.CHAR_IDS), bool)
    table[words[:, 0], words[:, 1]] = True
    letters = tokens.strings.letters
    marks: Marks = np.any(table[letters[:, :-1], letters[:, 1:]], axis=1)
    return marks
