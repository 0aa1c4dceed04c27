"""Finds the pairs of names worth comparing, through an index and not by trying all pairs."""

from collections.abc import Iterator, Sequence

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import Ints, codes_of, distinct, mixed
from pnames.lexicon.kernel.search import write_nearest
from pnames.lexicon.syllables import trait_table

_EDGE = ord("\n")


def _grams(values: Ints, owners: Ints, sizes: Sequence[int], seed: int) -> Iterator[Ints]:
    """The hash of each n-gram that lies in one name, above that name's number."""
    for size in sizes:
        count = max(0, len(values) - size + 1)
        hashes = mixed(10 * seed + size, *(values[n : n + count] for n in range(size)))
        yield (hashes >> 1 << 32 | owners[:count])[owners[:count] == owners[size - 1 :]]


def _postings(keys: Sequence[str]) -> Ints:
    """N-grams of characters, rough syllables and consonants, with a mark at each end of a name."""
    # 尔 renders an r or l that other translators leave out.
    sounded = [key.replace("尔", "") or key for key in keys]
    codes = codes_of("".join(f"\n{key}\n" for key in sounded))
    owners = np.repeat(np.arange(len(keys)), [len(key) + 2 for key in sounded])
    is_edge = codes == _EDGE
    rough, consonants = (
        trait_table(trait)[codes] + 99 * is_edge for trait in ("rough", "consonant")
    )
    nasals = trait_table("nasal")[codes] * trait_table("consonant")[ord("纳")]
    skeleton = np.stack([consonants, nasals], axis=1).ravel()
    grams = [
        *_grams(codes, owners, (1, 2), 0),
        *_grams(rough, owners, (1, 2, 3), 1),
        *_grams(consonants, owners, (2, 3, 4), 2),
        *_grams(skeleton[skeleton > 0], owners.repeat(2)[skeleton > 0], (2, 3, 4), 3),
    ]
    return distinct(np.concatenate(grams))


def candidates(keys: Sequence[str], nearest: int, effort: float = 1) -> Ints:
    """Pairs of indexes, the lower first: each name with those that share the most sound with it."""
    hashes, names = np.divmod(_postings(keys), 1 << 32)
    starts = np.flatnonzero(np.diff(hashes, prepend=-1))
    sizes = np.diff(starts, append=len(names))
    grams = np.repeat(np.arange(len(sizes)), sizes)
    budget = round(parameters.POSTINGS_READ * effort)
    # Each name's n-grams that others have too, the rarest first.
    by_size = np.argsort(sizes, kind="stable")
    ranks = np.argsort(by_size)
    is_shared = ((sizes > 1) & (sizes <= budget))[grams]
    owners, own = np.divmod(np.sort((names << 32 | ranks[grams])[is_shared]), 1 << 32)
    own = by_size[own]
    found = np.full((len(keys), round(nearest * effort)), -1, np.int32)
    write_nearest(
        np.searchsorted(owners, np.arange(len(keys) + 1)).astype(np.longlong),
        starts.astype(np.longlong)[own],
        sizes.astype(np.int32)[own],
        np.log1p(len(keys) / sizes).astype(np.float32)[own],
        names.astype(np.int32),
        np.bincount(names).astype(np.float32) ** np.float32(-0.5),
        budget,
        found,
    )
    one, other = np.nonzero(found >= 0)[0], found[found >= 0]
    pairs = distinct(np.minimum(one, other) << 32 | np.maximum(one, other))
    return np.stack(np.divmod(pairs, 1 << 32), axis=1)
