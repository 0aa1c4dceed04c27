"""Tells a name that stands in a text from characters that ordinary words put side by side."""

import math
from functools import cache

from pnames.lexicon.normal import normal_characters
from pnames.tagger.training.reference import load_reference

_LONGEST = 4  # characters in a word
_UNSEEN = math.log(1e-6)  # of a character that the reference never has as a word


@cache
def word_counts() -> dict[str, int]:
    """Of ordinary words, in about a million."""
    return load_reference().words


@cache
def _log_probability(word: str) -> float:
    count = word_counts().get(word)
    return math.log(count / 1e6) if count else _UNSEEN if len(word) == 1 else -math.inf


def _best(text: str) -> float:
    """The log-probability of its likeliest cutting into words."""
    best = [0.0]
    for end in range(1, len(text) + 1):
        starts = range(max(0, end - _LONGEST), end)
        best.append(max([best[start] + _log_probability(text[start:end]) for start in starts]))
    return best[-1]


def stands_apart(text: str, start: int, end: int, rate: float, may_be_words: bool = False) -> bool:
    """Whether a stretch is likelier a word of its own, if such words occur at this rate.

    库里 does not stand apart in 仓库里, but does in 库里面前. With `may_be_words`, it is no
    matter that the stretch itself can be read as words.
    """
    left, middle, right = (
        piece.translate(normal_characters())
        for piece in (text[max(0, start - 3) : start], text[start:end], text[end : end + 3])
    )
    own = max(math.log(rate), _best(middle) + 1e-6) if may_be_words else math.log(rate)
    return _best(left) + own + _best(right) > _best(left + middle + right)
