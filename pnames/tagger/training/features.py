"""Turns lists of names and counts from text into the sources that `fit` learns weights for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import FIRST_HAN, Alphabet
from pnames.tagger.training.fit import Source
from pnames.tagger.training.spelling import Floats, count_letters, log_odds
from pnames.text.pinyin import syllable

_COUNT_STEPS = [1, 2, 3, 6, 15, 60, 300, 3000]
_SHARE_STEPS = [0.001, 0.03, 0.15, 0.4, 0.7, 0.9, 0.999]


def count_code(counts: ArrayLike) -> NDArray[np.intp]:
    """0 for none, then roughly the logarithm."""
    return np.searchsorted(_COUNT_STEPS, np.asarray(counts), side="right")


def letter_source(alphabet: Alphabet, odds: Floats) -> Source:
    """Each Han letter's log-odds of something, in steps of a half."""
    letters = np.arange(FIRST_HAN, layout.CHAR_IDS)
    codes = np.rint(2 * np.clip(odds[letters], -5, 5)).astype(np.intp) + 11
    return Source(alphabet.write(letters[:, None]), codes, "spelling")


def spelling_sources(alphabet: Alphabet, names: Sequence[str], in_text: Floats) -> list[Source]:
    """How much each letter and each pair favours these names, and their starts and ends."""
    anywhere = count_letters(alphabet, names)
    sources = [letter_source(alphabet, log_odds(anywhere, in_text))]
    for end in (0, -1):
        at_end = count_letters(alphabet, (name[end] for name in names))
        sources.append(letter_source(alphabet, log_odds(at_end, anywhere)))
    return sources


def syllables_of(alphabet: Alphabet) -> NDArray[np.intp]:
    """A number for each letter, which its homophones share."""
    characters = alphabet.write(np.arange(layout.CHAR_IDS)[:, None])
    return np.unique(list(map(syllable, characters)), return_inverse=True)[1]


def sound_odds(alphabet: Alphabet, names: Sequence[str], in_text: Floats) -> Floats:
    """The odds of each letter's syllable, which carry over to homophones that no name has."""
    syllables = syllables_of(alphabet)
    counts = (np.bincount(syllables, each) for each in (count_letters(alphabet, names), in_text))
    return log_odds(*(each.astype(float) for each in counts))[syllables]


def pair_source(names: Iterable[str], group: str) -> Source:
    """How many of the names hold each pair, and whether it mostly starts or ends them."""
    counts: Counter[str] = Counter()
    starts: Counter[str] = Counter()
    ends: Counter[str] = Counter()
    for name in names:
        if len(name) > 2:
            counts.update(map(str.__add__, name, name[1:]))
            starts[name[:2]] += 1
            ends[name[-2:]] += 1
    sides = [1 + (2 * starts[p] > n) + 2 * (2 * ends[p] > n) for p, n in counts.items()]
    return Source(list(counts), 4 * count_code(list(counts.values())) + sides, group)


def coded_source(codes: Mapping[str, object], group: str) -> Source:
    """A code for each distinct value. Strings too long for the gram table are left out."""
    grams = [gram for gram in codes if len(gram) <= layout.LONGEST_GRAM]
    numbers: dict[object, int] = {}
    values = [numbers.setdefault(codes[gram], len(numbers) + 1) for gram in grams]
    return Source(grams, np.array(values, np.intp), group)


def counted_source(counts: Mapping[str, int], group: str) -> Source:
    return coded_source(dict(zip(counts, count_code(list(counts.values())), strict=True)), group)


def usage_source(
    grams: Sequence[str], part: NDArray[np.integer], whole: NDArray[np.integer], group: str
) -> Source:
    """How often each gram occurs, `whole`, and what share `part` has of that."""
    share = np.searchsorted(_SHARE_STEPS, part / np.maximum(whole, 1), side="right")
    return Source(grams, np.where(whole > 0, count_code(whole) * 8 + share, 0), group)
