"""What is known of each candidate before the text is read, from the base and the reference."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from pnames.tagger.adaptation.candidates import PAIR_BUCKETS, bucket_of
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Alphabet, Floats
from pnames.tagger.training.generic import generic_words
from pnames.tagger.training.reference import Reference


class ReferenceCounts:
    """The logarithms of the reference's counts."""

    def __init__(self, reference: Reference, alphabet: Alphabet) -> None:
        def by_id(counts: Mapping[str, int]) -> Floats:
            singles = [word for word in counts if len(word) == 1]
            table = np.zeros(layout.CHAR_IDS)
            table[alphabet.encode("".join(singles))] = np.log1p([counts[word] for word in singles])
            return table

        self._lists = reference.words, reference.names["nr"], reference.names["ns"]
        self._alone = by_id(reference.words)
        self._surnames = by_id(Counter(name[0] for name in reference.full_names))
        self._given = by_id(Counter("".join(name[1:] for name in reference.full_names)))
        self._generic = by_id(Counter(generic_words()))
        self._directions = by_id(Counter(generic_words("before")))
        pairs = [word for word in reference.words if len(word) == 2]
        ids = alphabet.encode("".join(pairs))
        self._pairs = np.zeros(PAIR_BUCKETS, np.float32)
        self._pairs[bucket_of(ids[::2], ids[1::2])] = np.log1p([reference.words[p] for p in pairs])

    def evidence(self, tally: Tally) -> Iterator[Floats]:
        ids, starts, lasts = tally.ids, tally.starts, tally.starts + tally.sizes - 1
        for counts in self._lists:
            yield np.log1p([counts.get(string, 0) for string in tally.candidates.strings])
        yield from (self._alone[tally.firsts], self._alone[tally.lasts])
        yield np.add.reduceat(self._alone[ids], starts) / tally.sizes
        yield from (
            self._surnames[tally.firsts],
            self._given[tally.lasts],
            self._given[ids[starts + 1]],
        )
        yield from (self._directions[tally.firsts], self._generic[tally.lasts])
        pairs = self._pairs[bucket_of(ids, np.roll(ids, -1))].astype(float)
        pairs[lasts] = 0
        yield from (pairs[starts], pairs[lasts - 1], np.maximum.reduceat(pairs, starts))
