"""Operations on the integer arrays in which names and their mentions are held."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Codes = NDArray[np.uint16]

CODES = 1 << 16


def codes_of(text: str) -> Codes:
    """A number for each character. The rare ones beyond U+FFFF share those of the surrogates."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    codes = points.astype(np.uint16)
    beyond = np.flatnonzero(points >= CODES)
    codes[beyond] = 0xD800 + points[beyond] % 0x800
    return codes


def padded(strings: Sequence[str]) -> tuple[Codes, Ints]:
    """A line of codes for each string, filled up with zeros; and the strings' lengths."""
    sizes = np.fromiter(map(len, strings), np.int32, len(strings))
    lines = np.zeros((len(strings), sizes.max(initial=1)), np.uint16)
    lines[np.arange(lines.shape[1]) < sizes[:, None]] = codes_of("".join(strings))
    return lines, sizes


def ranges(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """The numbers of all these ranges in turn, each with the index of its range."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners], owners


def look_up(keys: Ints, values: NDArray[Any] | None, wanted: Ints) -> NDArray[Any]:
    """The value of each wanted key, or zero. `keys` are sorted; with no values, each has True."""
    if not len(keys):
        return np.zeros(wanted.shape, bool if values is None else values.dtype)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    is_found: Bools = keys[at] == wanted
    return is_found if values is None else values[at] * is_found


def distinct(numbers: Ints) -> Ints:
    """As `np.unique`, which is several times slower on large arrays."""
    ordered = np.sort(numbers, axis=None)
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])


def mixed(seed: int, *columns: ArrayLike) -> Ints:
    """A hash of 32 bits for each line of these columns."""
    state = np.array([seed + 1], np.uint64)
    for column in (0, *columns, 0):
        state = (state ^ state >> np.uint64(29)) + np.asarray(column).astype(np.uint64)
        state *= np.uint64(0x9E3779B97F4A7C15)
    return (state >> np.uint64(32)).astype(np.int64)
