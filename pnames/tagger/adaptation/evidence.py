"""What the whole text says of each candidate, as numbers for the scorer, by kind of evidence."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.adaptation.characters import Characters
from pnames.tagger.adaptation.cues import KINDS, Cues
from pnames.tagger.adaptation.dictionary import ReferenceCounts
from pnames.tagger.adaptation.tally import Tally
from pnames.tagger.kernel.attribution import scores_alone
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.training.alphabet import Alphabet, Floats, Ints
from pnames.tagger.training.regression import sigmoid

Evidence = dict[str, NDArray[np.float32]]  # for each kind, a line for each of its features


def gather(
    tally: Tally,
    cues: dict[str, Cues],
    characters: Characters,
    base: LearnedTagger,
    dictionary: ReferenceCounts,
) -> Evidence:
    strings, found = tally.candidates.strings, tally.occurrences
    kinds: dict[str, Iterable[Floats]] = {
        "tagger": [*_tagger(tally), np.clip(scores_alone(base, strings), -12, 12)],
        "count": _counts(tally),
        "variety": [*cues["left"].variety, *cues["right"].variety],
        "cue words": _contexts(cues),
        "characters": characters.evidence(),
        "substrings": _substrings(tally, cues),
        "co-occurrence": [
            tally.mean(np.log1p(found["names"].astype(float))),
            tally.mean(found["names"] == 0),
            tally.mean(np.log1p(found["again"].astype(float))),
            np.full(len(strings), np.log((tally.mentions.sum() + 1) / (tally.size + 100))),
        ],
        "dictionary": [np.array(base.knows(strings), float), *dictionary.evidence(tally)],
    }
    return {
        kind: np.array([line.astype(np.float32) for line in lines]) for kind, lines in kinds.items()
    }


def _tagger(tally: Tally) -> Iterator[Floats]:
    """What the tagger thinks, given all that is known of other strings and nothing of this one."""
    found = tally.occurrences
    logits = tally.unaided.clip(-14, 10).astype(float)
    mean, best = tally.mean(logits), np.full(len(tally.counts), -14.0)
    np.maximum.at(best, tally.owner, logits)
    yield from (mean, best, np.sqrt(tally.mean((logits - mean[tally.owner]) ** 2)))
    for shift in (-3, 0, 3, 6):
        yield tally.mean(sigmoid(logits + shift))
    yield tally.mean(found["crossed"].astype(float).clip(max=1))
    yield tally.free / tally.sampled
    yield np.log1p(tally.sum(tally.dotted))
    yield tally.sum(tally.dotted) / tally.sampled


def _counts(tally: Tally) -> Iterator[Floats]:
    counts = np.log(tally.counts.clip(min=1))
    yield from (counts, np.log(tally.sampled), np.log1p(tally.free))
    yield np.full(len(counts), np.log(tally.size))
    yield from ((tally.sizes == 2) * 1.0, (tally.sizes == 3) * 1.0, tally.sizes.clip(max=8) * 1.0)
    # How much commoner it is than its characters predict, and how much of their use it is.
    in_text = np.log(tally.candidates.characters.clip(min=1))[tally.ids]
    by_chance = np.add.reduceat(in_text, tally.starts) - (tally.sizes - 1) * np.log(tally.size)
    yield (counts - by_chance) / (tally.sizes - 1)
    yield counts - np.minimum.reduceat(in_text, tally.starts)
    yield counts - np.maximum.reduceat(in_text, tally.starts)


def _contexts(cues: dict[str, Cues]) -> Iterator[Floats]:
    """The paper's confidence is the largest item of the mean of both sides' vectors."""
    vectors = [cues[kind].context_vectors for kind in KINDS]
    yield from (vector[:, -1] for vector in vectors)
    yield from (np.max(left + right, axis=1) / 2 for left, right in (vectors[:2], vectors[2:]))
    yield (vectors[0] + vectors[1])[:, 0] / 2


def _substrings(tally: Tally, cues: dict[str, Cues]) -> Iterator[Floats]:
    """Whether it is a commoner name with something glued on, or two names."""
    strings, lines = tally.candidates.strings, np.arange(len(tally.sizes))
    heads, tails = (
        _prefixes(tally.alphabet, each, tally.sizes)
        for each in (strings, [s[::-1] for s in strings])
    )
    counts, mentions, shares = (
        np.append(each, 0) for each in (tally.counts, tally.mentions, tally.share)
    )
    own = np.log(tally.counts + 0.5)
    for prefixes, edge, side in (heads, tally.lasts, "right"), (tails, tally.firsts, "left"):
        shorter = prefixes[lines, tally.sizes - 2]
        yield (np.log(counts[shorter] + 0.5) - own) * (shorter >= 0)
        yield np.log1p(mentions[shorter] / (tally.counts + 0.5))
        yield shares[shorter]
        yield cues[side].by_id()[edge]
        yield np.log(tally.outside[edge] + 0.5) - own
        yield np.log1p(np.max(mentions[prefixes], axis=1, initial=0) / (tally.counts + 0.5))
    rest = tails[lines[:, None], (tally.sizes[:, None] - 2 - np.arange(heads.shape[1])).clip(min=0)]
    yield np.log1p(np.minimum(mentions[heads], mentions[rest]).max(axis=1) / (tally.counts + 0.5))


def _prefixes(alphabet: Alphabet, strings: list[str], sizes: Ints) -> Ints:
    """For each string, the index of its prefix of each size below its own; -1 if it is none."""
    keys = alphabet.prefix_keys(strings)
    own = keys[np.arange(len(strings)), sizes - 1]
    order = np.argsort(own)
    is_prefix = (np.arange(keys.shape[1]) > 0) & (np.arange(keys.shape[1]) < sizes[:, None] - 1)
    found = order.take(own[order].searchsorted(keys[is_prefix]), mode="clip")
    prefixes = np.full(keys.shape, -1, np.int32)
    prefixes[is_prefix] = np.where(own[found] == keys[is_prefix], found, -1)
    return prefixes
