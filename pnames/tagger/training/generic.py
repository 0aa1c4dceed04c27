"""Common words that join a name without being part of it, as in 北爱尔兰 and 巴西队."""

from functools import cache
from importlib.resources import files

from pnames.tagger.spans import TYPES
from pnames.tagger.training.reference import word_list


@cache
def generic_words(*groups: str) -> tuple[str, ...]:
    """The words of some groups; by default, of all the types.

    A type's group follows names of that type. Those of `before` may also be sounds: 西班牙.
    Those of `native` mostly follow the names of places in China.
    """
    lines = (files("pnames") / "data/generic-words.txt").read_text("utf-8").splitlines()
    table = {group: words for group, *words in map(str.split, lines)}
    table["ORG"] += word_list("organisation-endings")
    return tuple(word for group in groups or TYPES for word in table[group])


def stem_of(text: str) -> str:
    """The text without the longest generic word at its end that leaves two characters."""
    endings = (text[size:] for size in range(max(len(text) - 3, 2), len(text)))
    return text.removesuffix(next(filter(_endings().__contains__, endings), ""))


@cache
def _endings() -> frozenset[str]:
    return frozenset(generic_words())
