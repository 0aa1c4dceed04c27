"""The strings of a text that could be names: the tagger's spans, and whatever recurs."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pnames.sources.shards import map_in_threads
from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.ngrams import LONGEST, Ngrams, ids_at
from pnames.tagger.kernel import layout
from pnames.tagger.kernel.attribution import scores_alone
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.training.alphabet import Alphabet, Ints

T = TypeVar("T")

PAIR_BUCKETS = 1 << 19
MARGIN = "\n" * LONGEST


class Shards(Protocol):
    """A text in pieces of a few MB, each a list of records that need no repair."""

    def __call__(self, function: Callable[[list[str]], T], /) -> Iterator[T]:
        """The function's result for each piece, in order. It may be sent to other processes."""


class Candidates(NamedTuple):
    """The candidates are folded, and are parts of names: none has a dot."""

    strings: list[str]
    characters: Ints  # the count of each id in the text
    pairs: Ints  # and of the pairs of ids, by `bucket_of`


def in_shards(records: Iterable[str]) -> Iterator[list[str]]:
    shard, size = [], 0
    for record in records:
        shard.append(record)
        if (size := size + len(record) + 1) >= parameters.SHARD:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def in_memory(records: Iterable[str], jobs: int = 1) -> Shards:
    shards = list(in_shards(records))
    return lambda function: map_in_threads(function, shards, jobs)


def joined(records: Iterable[str]) -> str:
    """One string, in which every record has room for context on each side."""
    return "\n".join([MARGIN, *records, MARGIN])


def bucket_of(first: Ints, second: Ints) -> NDArray[np.uint32]:
    pairs = first.astype(np.uint32) * np.uint32(layout.CHAR_IDS) + second.astype(np.uint32)
    buckets: NDArray[np.uint32] = pairs * np.uint32(0x9E3779B1) >> np.uint32(13)
    return buckets


def find_candidates(shards: Shards, base: Model, alphabet: Alphabet) -> Candidates:
    strings: set[str] = set()
    characters, pairs = np.zeros(layout.CHAR_IDS, np.int64), np.zeros(PAIR_BUCKETS, np.int64)
    for found in shards(_Proposer(LearnedTagger(base, parameters.FAINTEST_SPAN), alphabet).propose):
        strings.update(found.strings)
        characters += found.characters
        pairs += found.pairs
    return Candidates(sorted(strings), characters, pairs.astype(np.min_scalar_type(pairs.max())))


class _Proposer(NamedTuple):
    tagger: LearnedTagger
    alphabet: Alphabet

    def propose(self, records: list[str]) -> Candidates:
        text = joined(records)
        ids = self.alphabet.encode(text)
        characters = np.bincount(ids, minlength=layout.CHAR_IDS)
        characters[layout.EDGE] = len(records)
        pairs = np.bincount(bucket_of(ids[:-1], ids[1:]), minlength=PAIR_BUCKETS)
        strings = self._tagged(text, ids) + self._recurring(ids)
        return Candidates(strings, characters, pairs.astype(np.int32))

    def _tagged(self, text: str, ids: NDArray[np.uint16]) -> list[str]:
        _, starts, sizes, _, _, digests = self.tagger.tag_table([text]).T
        firsts = np.unique(digests, return_index=True)[1]
        names = ids_at(ids, starts[firsts], sizes[firsts], sizes.max(initial=1))
        names[(names < layout.FIRST_HAN) & (names != layout.RARE)] = layout.SPACE
        parts = " ".join(self.alphabet.decode(names)).split()
        return [part for part in parts if 1 < len(part) <= layout.LONGEST_GRAM]

    def _recurring(self, ids: NDArray[np.uint16]) -> list[str]:
        """Those that are not always inside one longer string, nor far from name-like."""
        ngrams = Ngrams(ids)
        longer = np.flatnonzero(ngrams.sizes > 2)
        places, sizes = ngrams.places[longer], ngrams.sizes[longer]
        is_free = ngrams.sizes > 1
        for inner in ngrams.at(places, sizes - 1), ngrams.at(places + 1, sizes - 1):
            is_free[inner[ngrams.counts[inner] == ngrams.counts[longer]]] = False
        lines = self.alphabet.decode(ids_at(ids, ngrams.places[is_free], ngrams.sizes[is_free]))
        strings = [line.rstrip() for line in lines]
        scores = scores_alone(self.tagger, strings)
        return [
            s for s, score in zip(strings, scores, strict=True) if score > parameters.LEAST_ALONE
        ]
