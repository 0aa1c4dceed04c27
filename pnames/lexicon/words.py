"""Tells a name that stands in a text from characters that ordinary words put side by side."""

import gzip
import math
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from pnames.lexicon.normal import normal_characters
from pnames.tagger.training.reference import load_reference

Words = Callable[[], dict[str, int]]

LONGEST = 4  # characters in a word


@cache
def word_counts() -> dict[str, int]:
    """Of ordinary words, in about a million."""
    return load_reference().words


@cache
def vocabulary() -> dict[str, int]:
    """The same with a dictionary's words, since a newspaper has few of those in a story.

    It hides some true slips too, so it serves only for approved names, which `fix` acts on.
    """
    packed = (files("pnames") / "data/words.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(packed), type=dict[str, int]) | word_counts()


@lru_cache(1 << 16)
def _best(text: str, words: Words) -> float:
    """The log-probability of its likeliest cutting into words."""
    best, count_of = [0.0], words().get
    for end in range(1, len(text) + 1):
        best.append(best[-1] + math.log(count_of(text[end - 1], 1) / 1e6))
        for start in range(max(0, end - LONGEST), end - 1):
            if count := count_of(text[start:end]):
                best[end] = max(best[end], best[start] + math.log(count / 1e6))
    return best[-1]


def log_probability(text: str) -> float:
    """Of a text as ordinary words."""
    return _best(text.translate(normal_characters()), vocabulary)


def stands_apart(
    text: str,
    start: int,
    end: int,
    rate: float,
    may_be_words: bool = False,
    words: Words = word_counts,
) -> bool:
    """Whether a stretch is likelier a word of its own, if such words occur at this rate.

    库里 does not stand apart in 仓库里, but does in 库里面前. With `may_be_words`, it is no
    matter that the stretch itself can be read as words.
    """
    left, middle, right = (
        piece.translate(normal_characters())
        for piece in (text[max(0, start - 3) : start], text[start:end], text[end : end + 3])
    )
    own = max(math.log(rate), _best(middle, words) + 1e-6) if may_be_words else math.log(rate)
    return _best(left, words) + own + _best(right, words) > _best(left + middle + right, words)
