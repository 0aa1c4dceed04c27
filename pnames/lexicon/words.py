"""Tells a name that stands in a text from characters that ordinary words put side by side."""

import math
from functools import cache, lru_cache

from pnames.lexicon.normal import normal_characters
from pnames.tagger.training.reference import load_reference

_LONGEST = 4  # characters in a word
_UNSEEN = math.log(1e-6)  # of a character that the reference never has as a word


@cache
def word_counts() -> dict[str, int]:
    """Of ordinary words, in about a million."""
    return load_reference().words


@cache
def _log_probabilities() -> dict[str, float]:
    return {word: math.log(count / 1e6) for word, count in word_counts().items()}


@lru_cache(1 << 16)
def _best(text: str) -> float:
    """The log-probability of its likeliest cutting into words."""
    best, known = [0.0], _log_probabilities().get
    for end in range(1, len(text) + 1):
        best.append(best[-1] + known(text[end - 1], _UNSEEN))
        for start in range(max(0, end - _LONGEST), end - 1):
            if word := known(text[start:end]):
                best[end] = max(best[end], best[start] + word)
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
