"""The learned weights that the spelling check reads. Names are there only as hashed keys."""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.training.reference import load_reference

VERSION = 2


@cache
def tables() -> dict[str, NDArray[Any]]:
    with (files("pnames") / "data/sounds.npz").open("rb") as stream, np.load(stream) as arrays:
        return dict(arrays)


@cache
def word_counts() -> dict[str, int]:
    """Of ordinary words, in a million."""
    return load_reference().words


@lru_cache(1 << 16)
def hashed(*names: str) -> int:
    """The key of a folded name, or of two in either order."""
    return zlib.crc32(" ".join(sorted(names)).encode(errors="replace")) >> 4


@cache
def _keys(table: str) -> frozenset[int]:
    return frozenset(tables()[table].cumsum().tolist())  # stored as steps, which compress well


def is_listed(name: str) -> bool:
    """Whether some list has it as the rendering of a name."""
    return hashed(name) in _keys("listed")


def is_famous(name: str) -> bool:
    """Whether a general dictionary has it."""
    return hashed(name) in _keys("famous")


@cache
def _fame() -> dict[int, int]:
    return dict(zip(tables()["met"].cumsum().tolist(), tables()["fame"].tolist(), strict=True))


def fame(name: str) -> int:
    """The base-2 logarithm of the number of articles in a general corpus that have it."""
    return _fame().get(hashed(name), 0)


def could_share_an_original(name: str, other: str) -> bool:
    """For listed names, whether one fits an original of the other."""
    return hashed(name, other) in _keys("kindred")


def share_an_original(name: str, other: str) -> bool:
    return hashed(name, other) in _keys("alike")


def regional_pairs(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Among these, the mainland and Taiwan or Hong Kong names of one thing: 悉尼 and 雪梨."""
    by_key = {hashed(name): name for name in names}
    for one, other in tables()["regional"].tolist():
        if one in by_key and other in by_key:
            yield by_key[one], by_key[other]
