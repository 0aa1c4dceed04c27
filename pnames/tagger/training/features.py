"""Turns lists of names and counts from text into features, whose weights the trainer learns."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Alphabet, Floats, Ints
from pnames.text.pinyin import syllable

_COUNT_STEPS = [1, 2, 3, 6, 15, 60, 300, 3000]
_SHARE_STEPS = [0.001, 0.03, 0.15, 0.4, 0.7, 0.9, 0.999]


class Feature(NamedTuple):
    """Something known of some strings, as a small code for each; 0 says nothing.

    Codes that come from counts have several lines, as `leave_out` gives them. Line 0 is the
    model's, and an example of fold n is trained with line n.
    """

    grams: Sequence[str]
    codes: Ints
    group: str  # the features of a group are dropped out together


def log_odds(counts: Floats, background: Floats) -> Floats:
    """Each count's log-odds against the background; near 0 where both have seen little."""
    expected = background * counts.sum() / max(background.sum(), 1)
    odds: Floats = np.log((counts + 0.3) / (expected + 0.5))
    return odds


def count_code(counts: ArrayLike) -> NDArray[np.intp]:
    """0 for none, then roughly the logarithm."""
    return np.searchsorted(_COUNT_STEPS, np.asarray(counts), side="right")


def syllables_of(alphabet: Alphabet) -> NDArray[np.intp]:
    """A number for each id, which its homophones share."""
    characters = alphabet.decode(np.arange(layout.CHAR_IDS)[:, None])
    return np.unique(list(map(syllable, characters)), return_inverse=True)[1]


def character_feature(alphabet: Alphabet, odds: Floats) -> Feature:
    """Each Chinese character's log-odds of something, in steps of a half."""
    ids = np.arange(layout.FIRST_HAN, layout.CHAR_IDS)
    codes = np.rint(2 * np.clip(odds[ids], -5, 5)).astype(np.intp) + 11
    return Feature(alphabet.decode(ids[:, None]), codes, "spelling")


def pair_feature(names_by_line: Iterable[Iterable[str]]) -> Feature:
    """How many of the names hold each pair, and whether it mostly starts or ends them.

    The first set of names holds the others, which are what each fold may see.
    """
    pairs: list[str] = []
    lines = []
    for names in names_by_line:
        long = [name for name in names if len(name) > 2]
        counts = Counter(pair for name in long for pair in map(str.__add__, name, name[1:]))
        starts, ends = Counter(name[:2] for name in long), Counter(name[-2:] for name in long)
        pairs = pairs or list(counts)
        totals = np.array([counts[pair] for pair in pairs], np.intp)
        sides = [1 + (2 * starts[p] > counts[p]) + 2 * (2 * ends[p] > counts[p]) for p in pairs]
        lines.append(np.where(totals, 4 * count_code(totals) + np.array(sides, np.intp), 0))
    return Feature(pairs, np.array(lines), "spelling")


def coded_feature(codes: Mapping[str, object], group: str) -> Feature:
    """A code for each distinct value. Strings too long for the gram table are left out."""
    grams = [gram for gram in codes if len(gram) <= layout.LONGEST_GRAM]
    numbers: dict[object, int] = {}
    values = [numbers.setdefault(codes[gram], len(numbers) + 1) for gram in grams]
    return Feature(grams, np.array(values, np.intp), group)


def own_weights(grams: Iterable[str]) -> Feature:
    """Gives strings weights of their own and no code, which would be trusted too much."""
    kept = sorted({gram for gram in grams if 1 < len(gram) <= layout.LONGEST_GRAM})
    return Feature(kept, np.zeros(len(kept), np.intp), "own")


def usage_feature(grams: Sequence[str], part: Ints, whole: Ints) -> Feature:
    """How often each gram occurs, `whole`, and what share `part` has of that."""
    share = np.searchsorted(_SHARE_STEPS, part / np.maximum(whole, 1), side="right")
    return Feature(grams, np.where(whole > 0, count_code(whole) * 8 + share, 0), "usage")
