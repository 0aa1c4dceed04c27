"""One reading of the text: each candidate's count, and a sample of its occurrences."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.candidates import Shards, joined
from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import Grams
from pnames.tagger.kernel.occurrences import FIELDS, Finder
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.training.alphabet import Alphabet, Ints
from pnames.tagger.training.gate import open_gate
from pnames.tagger.training.table import string_table

# `key` is the candidate's index and then 32 bits of a hash of the context. The lowest keys are
# kept, so the sample depends neither on the order of the text nor on its repetitions.
OCCURRENCE = np.dtype(
    [
        ("key", "<u8"),
        ("around", "<u2", 4),  # the ids of the two characters before it and the two after
        ("logit", "<f4"),  # these five are the kernel's
        ("inside", "<f2"),
        ("crossed", "<f2"),
        ("dotted", "<f2"),
        ("types", "<f2", layout.TYPE_COUNT),
        ("names", "u1"),  # other names nearby
        ("again", "u1"),  # other occurrences of this string nearby
    ]
)

Occurrences = NDArray[Any]


class Sample(NamedTuple):
    counts: Ints
    occurrences: Occurrences  # in the order of their keys


def take_sample(shards: Shards, model: Model, alphabet: Alphabet, strings: list[str]) -> Sample:
    counts, kept = np.zeros(len(strings), np.int64), [np.zeros(0, OCCURRENCE)]
    for candidates, their_counts, occurrences in shards(Reader(model, alphabet, strings).read):
        counts[candidates] += their_counts
        kept.append(occurrences)
        if sum(map(len, kept)) > 2 * len(kept[0]) + (1 << 20):
            kept = [_merged(kept)]
    return Sample(counts, _merged(kept))


class Reader:
    """Finds every occurrence of the candidates, whatever the model's gate says."""

    def __init__(self, model: Model, alphabet: Alphabet, strings: list[str]) -> None:
        self._model, self._alphabet, self._strings = model, alphabet, strings

    def __reduce__(self) -> tuple[object, ...]:
        return Reader, (self._model, self._alphabet, self._strings)

    @cached_property
    def _kernel(self) -> tuple[LearnedTagger, Grams]:
        tables = self._model.tables | open_gate(self._model.tables, self._alphabet, self._strings)
        return LearnedTagger(Model(tables)), string_table(self._alphabet, self._strings)[0]

    def find(self, text: str, every_arc: bool = False) -> Occurrences:
        """With the kernel's FIELDS. A row is a candidate's index plus one."""
        return np.frombuffer(Finder(*self._kernel).find(text, every_arc), FIELDS)

    def read(self, records: list[str]) -> tuple[Ints, Ints, Occurrences]:
        """The candidates that occur, their counts, and their sample."""
        text = joined(records)
        found, ids = self.find(text), self._alphabet.encode(text)
        candidates, starts = found["row"].astype(np.int64) - 1, found["start"].astype(np.int64)
        context = [ids[starts + step] for step in (-3, -2, -1)]
        context += [ids[starts + found["size"] + step] for step in (0, 1, 2)]
        hashes = np.zeros(len(found), np.uint64)
        for column in context:
            hashes = (hashes + column) * np.uint64(0x9E3779B97F4A7C15)
        keys = candidates.astype(np.uint64) << np.uint64(32) | hashes >> np.uint64(32)
        chosen = _lowest(keys)
        sample = np.zeros(len(chosen), OCCURRENCE)
        sample["key"], sample["around"] = keys[chosen], np.stack(context[1:5], axis=1)[chosen]
        for field in "logit", "inside", "crossed", "dotted", "types":
            sample[field] = found[field][chosen]
        is_name, places = found["logit"] > 0, candidates << 32 | starts
        own_names = _near(np.sort(places[is_name]), places[chosen])
        sample["names"] = (_near(starts[is_name], starts[chosen]) - own_names).clip(max=255)
        sample["again"] = (_near(np.sort(places), places[chosen]) - 1).clip(max=255)
        counts = np.bincount(candidates)
        return np.flatnonzero(counts), counts[counts > 0], sample


def _near(among: Ints, places: Ints) -> Ints:
    """How many of some sorted places are near each of these."""
    reach = parameters.NEARBY
    counts: Ints = among.searchsorted(places + reach) - among.searchsorted(places - reach)
    return counts


def _lowest(keys: NDArray[np.uint64]) -> Ints:
    """Where each candidate's lowest distinct keys first stand, in the order of the keys."""
    order = np.argsort(keys)
    ranked = keys[order]
    firsts = np.flatnonzero(np.diff(ranked, prepend=~ranked[:1]))
    owners = ranked[firsts] >> np.uint64(32)
    is_kept = np.ones(len(owners), bool)
    is_kept[parameters.SAMPLE :] = owners[parameters.SAMPLE :] != owners[: -parameters.SAMPLE]
    places: Ints = np.minimum.reduceat(order, firsts)[is_kept] if len(keys) else order
    return places


def _merged(samples: list[Occurrences]) -> Occurrences:
    every = np.concatenate([sample.view(f"V{OCCURRENCE.itemsize}") for sample in samples])
    return every.take(_lowest(every.view(OCCURRENCE)["key"].copy())).view(OCCURRENCE)
