"""The learned tables that the spelling check reads. Names are there only as hashes."""

import zlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnames.errors import PnamesError
from pnames.lexicon.arrays import Bools, Ints, look_up, mixed

VERSION = 4


@cache
def tables() -> dict[str, NDArray[Any]]:
    """The arrays of sounds.npz, which `data/recipes/sounds.py` describes."""
    path = files("pnames") / "data/sounds.npz"
    with path.open("rb") as stream, np.load(stream) as arrays:
        if (version := int(arrays["version"])) != VERSION:
            raise PnamesError(f"{path}: version {version}, not {VERSION}; install pnames again")
        return dict(arrays)


def hashes_of(keys: Iterable[str]) -> Ints:
    return np.array([zlib.crc32(key.encode(errors="replace")) >> 4 for key in keys], np.int64)


def pair_hashes(one: Ints, other: Ints) -> Ints:
    """From the hashes of names, the same in either order."""
    return mixed(0, np.minimum(one, other), np.maximum(one, other)) >> 2


def exonym_hashes(key: str, originals: Iterable[str]) -> Ints:
    """Of a name with each of these plain originals."""
    return hashes_of(f"{key} {original}" for original in originals)


@cache
def _hashes(table: str) -> Ints:
    return tables()[table].cumsum(dtype=np.int64)  # stored as steps, which compress well


def is_in(table: str, hashes: Ints) -> Bools:
    return look_up(_hashes(table), None, hashes)


def frequencies(hashes: Ints) -> Ints:
    """The base-2 logarithm of the number of documents in a general corpus that have each name."""
    return look_up(_hashes("met"), tables()["frequencies"], hashes)


def japanese_ends(key: str) -> tuple[str, str]:
    """What most often are the family name and the given name of a Japanese person."""
    return f"<{key[:2]}", f"{key[-2:]}>"


def is_japanese(key: str) -> bool:
    return bool(is_in("japanese", hashes_of(japanese_ends(key))).all())
