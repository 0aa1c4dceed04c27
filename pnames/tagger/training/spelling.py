"""How letters and pairs of letters are used in names against running text."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import FIRST_HAN, FIXED_SHAPES, Alphabet, chunks

Floats = NDArray[np.float64]

_SHAPE_STEPS = [-3.2, -2.0, -1.0, -0.1, 0.8, 1.7, 2.6]  # log-odds between the shapes of Han letters
_NAME_SHARE = 0.02  # of all pairs of characters in text, about the part inside P-Names
_PRIOR_PAIRS = 4  # how many sightings of a pair outweigh what its letters suggest


def count_letters(alphabet: Alphabet, texts: Iterable[str]) -> Floats:
    counts = np.zeros(layout.CHAR_IDS)
    for chunk in chunks(texts):
        counts += np.bincount(alphabet.encode(chunk), minlength=layout.CHAR_IDS)
    counts[layout.EDGE] = 0
    return counts


def count_pairs(alphabet: Alphabet, texts: Iterable[str]) -> NDArray[np.int32]:
    """A square table with the gate's rows and columns."""
    counts = np.zeros(layout.GATED**2, np.int32)
    for chunk in chunks(texts):
        np.add.at(counts, _pairs(alphabet, chunk), np.int32(1))
    return counts.reshape(layout.GATED, layout.GATED)


def _pairs(alphabet: Alphabet, text: str) -> NDArray[np.intp]:
    letters = np.minimum(alphabet.encode(text), layout.GATED - 1).astype(np.intp)
    return letters[:-1] * layout.GATED + letters[1:]


def log_odds(counts: Floats, background: Floats) -> Floats:
    """Each letter's log-odds against the background; near 0 where both have seen little of it."""
    expected = background * counts.sum() / max(background.sum(), 1)
    odds: Floats = np.log((counts + 0.3) / (expected + 0.5))
    return odds


def shapes_of(odds: Floats, surname_odds: Floats) -> NDArray[np.uint8]:
    """Han letters go by their odds in names, and Chinese surnames get two shapes of their own."""
    shapes = (6 + np.searchsorted(_SHAPE_STEPS, odds)).astype(np.uint8)
    surnames = surname_odds > 1.5
    shapes[surnames] = 14 + (odds[surnames] > 0.5)
    shapes[:FIRST_HAN] = FIXED_SHAPES
    return shapes


def pair_chances(
    odds: Floats,
    in_text: NDArray[np.int32] | None = None,
    in_names: NDArray[np.int32] | None = None,
) -> NDArray[np.float32]:
    """The chance that a pair stands inside a name: by its letters, and by its counts if given."""
    own = odds[: layout.GATED].astype(np.float32)
    own[layout.RARE] = own[-1] = -0.5
    own[layout.DOT], own[layout.HYPHEN], own[layout.CAPITAL] = 3.5, 1.5, 0
    strength = np.exp(0.8 * own)
    chances = np.outer(strength * np.float32(_NAME_SHARE), strength)
    chances /= 1 + chances
    if in_text is not None and in_names is not None:
        seen = np.nonzero(in_text)
        prior = _PRIOR_PAIRS * chances[seen]
        # Never far below what the letters suggest: the counts come from one tagger and one corpus.
        counted = (in_names[seen] + prior) / (in_text[seen] + _PRIOR_PAIRS)
        chances[seen] = np.maximum(counted, chances[seen] / 30)
    joints = [layout.DOT, layout.HYPHEN]
    han = np.arange(layout.GATED) >= FIRST_HAN
    han[layout.RARE] = True
    possible = np.outer(han, han)
    han[layout.CAPITAL] = True  # an initial joins only a dot or a hyphen
    possible[joints] = han
    possible[:, joints] = han[:, None]
    return np.where(possible, chances, np.float32(0))


def make_gate(chances: NDArray[np.float32], trigger: float, link: float) -> dict[str, memoryview]:
    return {
        name: np.packbits(chances > least, bitorder="little").data
        for name, least in (("triggers", trigger), ("links", link))
    }


def open_gate(
    gate: dict[str, memoryview], alphabet: Alphabet, names: Sequence[str], odds: Floats
) -> dict[str, memoryview]:
    """The gate with these names let through: all pairs link, and the most name-like triggers."""
    triggers, links = (
        np.unpackbits(np.frombuffer(gate[name], np.uint8), bitorder="little").astype(bool)
        for name in ("triggers", "links")
    )
    possible = pair_chances(odds).ravel()
    for chunk in chunks(names):
        pairs = _pairs(alphabet, chunk)
        name = np.cumsum(alphabet.encode(chunk)[:-1] == layout.EDGE)
        pairs, name = pairs[possible[pairs] > 0], name[possible[pairs] > 0]
        links[pairs] = True
        order = np.lexsort((-possible[pairs], ~triggers[pairs], name))
        triggers[pairs[order[np.diff(name[order], prepend=0) > 0]]] = True
    return {
        name: np.packbits(bits, bitorder="little").data
        for name, bits in (("triggers", triggers), ("links", links))
    }


def passes(gate: memoryview, alphabet: Alphabet, grams: Sequence[str]) -> NDArray[np.bool_]:
    """Whether any pair of each gram has its bit set in one plane of a gate."""
    text = "\n".join(grams) + "\n"
    pairs = _pairs(alphabet, text)
    bits = np.frombuffer(gate, np.uint8)[pairs >> 3] >> (pairs & 7) & 1
    owner = np.cumsum(alphabet.encode(text)[:-1] == layout.EDGE)
    return np.bincount(owner, bits, len(grams))[: len(grams)] > 0
