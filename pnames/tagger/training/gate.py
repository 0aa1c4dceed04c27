"""Builds the gate, from how likely each pair of characters is to stand inside a name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.modelfile import Tables
from pnames.tagger.training.alphabet import Alphabet, Floats, Ints, Marks, chunks

_NAME_SHARE = 0.02  # of all pairs of characters in text, about the part inside P-Names
_PRIOR_PAIRS = 4  # how many occurrences of a pair outweigh what its characters suggest


class Thresholds(NamedTuple):
    """The least probabilities of standing inside a name that give a pair each bit."""

    triggers: float
    links: float


def count_pairs(alphabet: Alphabet, texts: Iterable[str]) -> NDArray[np.int32]:
    """A count for each of the gate's pairs."""
    counts = np.zeros(layout.GATED**2, np.int32)
    for chunk in chunks(texts):
        np.add.at(counts, _pairs(alphabet.encode(chunk)), np.int32(1))
    return counts


def make_gate(odds: Floats, least: Thresholds, counts: tuple[Ints, Ints] | None = None) -> Tables:
    """From each id's log-odds of being in a name and, if given, `count_pairs` in text and names."""
    every = np.arange(layout.GATED)
    probabilities = _probabilities(odds, every[:, None], every).ravel()
    if counts:
        in_text, in_names = counts
        seen = np.flatnonzero((in_text > 0) & (probabilities > 0))
        prior = _PRIOR_PAIRS * probabilities[seen]
        counted = (in_names[seen] + prior) / (in_text[seen] + _PRIOR_PAIRS)
        # Never far below the prior, since the counts come from one tagger and one corpus.
        probabilities[seen] = np.maximum(counted, probabilities[seen] / 30)
    return {
        plane: np.packbits(probabilities > threshold, bitorder="little").data
        for plane, threshold in least._asdict().items()
    }


def open_gate(tables: Tables, alphabet: Alphabet, names: Sequence[str]) -> Tables:
    """The gate with these names let through: all pairs link, and the most name-like triggers."""
    triggers, links = (np.array(tables[plane], np.uint8) for plane in Thresholds._fields)
    ids = alphabet.encode("\n".join(names) + "\n")
    gated = np.minimum(ids, layout.GATED - 1)
    # The shapes of Chinese characters rise with their odds.
    odds = np.frombuffer(tables["shapes"], np.uint8).astype(float) - 10
    probabilities = _probabilities(odds, gated[:-1], gated[1:])
    pairs, name = _pairs(ids), np.cumsum(ids[:-1] == layout.EDGE)
    possible = np.flatnonzero(probabilities)
    pairs, name, probabilities = pairs[possible], name[possible], probabilities[possible]
    order = np.lexsort((-probabilities, 1 - _bits(triggers, pairs), name))
    best = pairs[order[np.diff(name[order], prepend=-1) > 0]]
    for plane, opened in (links, pairs), (triggers, best):
        np.bitwise_or.at(plane, opened >> 3, (1 << (opened & 7)).astype(np.uint8))
    return {"triggers": triggers.data, "links": links.data}


def passes(plane: memoryview, alphabet: Alphabet, grams: Sequence[str]) -> Marks:
    """Whether any pair of each gram has its bit set in one plane of a gate."""
    ids = alphabet.encode("\n".join(grams) + "\n")
    bits = _bits(np.frombuffer(plane, np.uint8), _pairs(ids))
    return np.bincount(np.cumsum(ids[:-1] == layout.EDGE), bits, len(grams))[: len(grams)] > 0


def _pairs(ids: Ints) -> NDArray[np.intp]:
    gated = np.minimum(ids, layout.GATED - 1).astype(np.intp)
    pairs: NDArray[np.intp] = gated[:-1] * layout.GATED + gated[1:]
    return pairs


def _bits(plane: NDArray[np.uint8], pairs: NDArray[np.intp]) -> Ints:
    bits: Ints = plane[pairs >> 3] >> (pairs & 7) & 1
    return bits


def _probabilities(odds: Floats, left: Ints, right: Ints) -> NDArray[np.float32]:
    """Of standing inside a name, for pairs of gated ids; 0 for those that no name can hold."""
    own = odds[: layout.GATED].astype(np.float32)
    own[layout.RARE] = own[-1] = -0.5
    own[layout.DOT], own[layout.HYPHEN], own[layout.CAPITAL] = 3.5, 1.5, 0
    strength = np.exp(0.8 * own)
    joint = strength[left] * np.float32(_NAME_SHARE) * strength[right]
    ids = np.arange(layout.GATED)
    han, dot = (
        (ids >= layout.FIRST_HAN) | (ids == layout.RARE),
        np.isin(ids, [layout.DOT, layout.HYPHEN]),
    )
    part = han | (ids == layout.CAPITAL)  # an initial joins only a dot or a hyphen
    possible = han[left] & han[right] | dot[left] & part[right] | part[left] & dot[right]
    return np.where(possible, joint / (1 + joint), np.float32(0))
