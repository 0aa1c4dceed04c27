"""Tells a name with a wrong character at one end from a name that lacks that character."""

import math
from functools import cache
from importlib.resources import files

from pnames.lexicon.normal import key_of
from pnames.lexicon.syllables import are_homophones
from pnames.lexicon.words import log_probability, stands_apart, vocabulary

_FITTING = 0.01  # a character that joins no word makes a text far less likely than this
_EVERYDAY = 200  # in a million words; 你 and 那 follow names far more often than 尔 and 娜 slip


def whole_slip(text: str, start: int, end: int, name: str) -> tuple[int, int]:
    """The stretch, with a neighbour that stands for the name's missing first or last character.

    The tagger ends a span at a character that no name has, as in 莱因哈待 for 莱因哈特.
    """
    found, wanted = key_of(text[start:end]), key_of(name)
    before, after = text[max(0, start - 3) : start], text[end : end + 3]
    if len(found) == len(wanted) > 2 and found != wanted:
        # The reverse: 莱因哈等 has taken the start of 等待
        if found[:-1] == wanted[:-1]:
            return start, end - _reads_on(after, found[-1] + after)
        if found[1:] == wanted[1:]:
            return start + _reads_on(before, before + found[0]), end
    if found == wanted[:-1] and _is_mistaken(text[end : end + 1], wanted[-1]):
        longer = start, end + 1
    elif found == wanted[1:] and _is_mistaken(text[start - 1 : start], wanted[0]):
        longer = start - 1, end
    else:
        return start, end
    # With no rate of its own, a stretch stands apart only if no word runs over its ends.
    return longer if stands_apart(text, *longer, 1e-99, True, vocabulary) else (start, end)


def _reads_on(words: str, longer: str) -> bool:
    """Whether the words beside a name read about as well with one of its characters."""
    return log_probability(longer) - log_probability(words) > math.log(_FITTING)


def _is_mistaken(char: str, wanted: str) -> bool:
    """Whether it looks or sounds like the wanted one, and is no everyday word."""
    if not char.isalpha() or vocabulary().get(char := key_of(char), 0) >= _EVERYDAY:
        return False
    return are_homophones(char, wanted) or any(char in own and wanted in own for own in _shapes())


@cache
def _shapes() -> list[str]:
    return (files("pnames") / "data/shapes.txt").read_text("utf-8").split()
