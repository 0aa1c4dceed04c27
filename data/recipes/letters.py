"""Write pnames/data/letters.json.gz: which Latin letters each character renders.

It is expectation-maximisation over all the ways to give each character of a name a piece of its
original. A pair counts by its probability of being written by sound.
"""

import gzip
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import msgspec

from pnames.text.latin import LONGEST_PIECE, Letters
from pnames.text.pinyin import syllable
from recipes.documents import DATA
from recipes.renderings import Pair, training_and_held_out

Counts = dict[str, dict[str, float]]  # for each character or syllable, of its pieces

# Every how-manyth pair each round reads; the early rounds need only the drift.
STRIDES = (10, 10, 5, 5, 2, 1, 1)
SYLLABLE_PRIOR = 8.0  # pairs' worth of trust that a character behaves like its syllable
# Taken off each count, by the piece's length, so that one wrong pair cannot vouch for itself.
DISCOUNTS = (1.0, 1.0, 1.0, 1.2, 2.0, 3.0)


def background(pairs: list[Pair]) -> Callable[[str], float]:
    """The probability of a piece in any name, by letter pairs."""
    single = Counter("".join(letters for _, letters in pairs))
    double = Counter(pair for _, letters in pairs for pair in pairwise(letters))
    total = single.total()

    def probability(piece: str) -> float:
        follow = ((double[a, b] + 1) / (single[a] + 26) for a, b in pairwise(piece))
        return single[piece[0]] / total * math.prod(follow) if piece else 1.0

    return probability


def expect(pairs: list[Pair], odds: dict[str, dict[str, float]] | None) -> Counts:
    """Expected counts of each character's pieces. With no odds yet, all cuts are alike."""
    counts: Counts = defaultdict(lambda: defaultdict(float))
    by_length = (0.05, 1.0, 1.0, 0.7, 0.2, 0.03)
    for name, letters in pairs:
        forward = [{0: 1.0}]
        steps = []
        for char in name:
            row, taken = odds[char] if odds else {}, []
            reached: dict[int, float] = defaultdict(float)
            for start, mass in forward[-1].items():
                for end in range(start, min(start + LONGEST_PIECE, len(letters)) + 1):
                    piece = letters[start:end]
                    prior = by_length[end - start]
                    weight = row.get(piece, prior * 3e-3) if odds else prior
                    reached[end] += mass * weight
                    taken.append((start, end, piece, weight))
            forward.append(reached)
            steps.append(taken)
        if not (total := forward[-1].get(len(letters))):
            continue
        backward = {len(letters): 1 / (total + 10 if odds else total)}
        for char, taken, masses in zip(name[::-1], steps[::-1], forward[-2::-1], strict=True):
            earlier: dict[int, float] = defaultdict(float)
            for start, end, piece, weight in taken:
                if end in backward:
                    earlier[start] += (onward := weight * backward[end])
                    if (share := masses[start] * onward) > 1e-3:
                        counts[char][piece] += share
            backward = earlier
    return counts


def discounted(counts: Counts) -> Counts:
    rows = {k: {p: n - DISCOUNTS[len(p)] for p, n in row.items()} for k, row in counts.items()}
    return defaultdict(
        dict, {k: {p: n for p, n in row.items() if n > 0} for k, row in rows.items()}
    )


def by_syllable(counts: Counts) -> Counts:
    shared: Counts = defaultdict(lambda: defaultdict(float))
    for char, pieces in counts.items():
        for piece, count in pieces.items():
            shared[syllable(char)][piece] += count
    return shared


def probabilities(own: dict[str, float], shared: dict[str, float]) -> dict[str, float]:
    """A character's probability of each piece, drawn towards that of its syllable."""
    mine, ours = sum(own.values()) + SYLLABLE_PRIOR, sum(shared.values()) + SYLLABLE_PRIOR
    return {
        p: (own.get(p, 0) + SYLLABLE_PRIOR * n / ours) / mine for p, n in shared.items() if n > 0.05
    }


def readings() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for char in map(chr, range(0x3400, 0xA000)):
        found[syllable(char)] += char
    return {sound: found[sound] for sound in sorted(found) if sound}


def learn(pairs: list[Pair]) -> Letters:
    probability_of = background(pairs)
    characters = sorted({char for name, _ in pairs for char in name})
    odds = None
    for stride in STRIDES:
        counts = expect(pairs[::stride], odds)
        counts, shared = discounted(counts), discounted(by_syllable(counts))
        base = {piece: probability_of(piece) for piece in set().union(*shared.values())}
        odds = {
            char: {
                p: x / base[p]
                for p, x in probabilities(counts[char], shared[syllable(char)]).items()
            }
            for char in characters
        }

    def weights(own: dict[str, float], common: dict[str, float]) -> dict[str, int]:
        kept = sorted((p, x) for p, x in probabilities(own, common).items() if own.get(p, 0) > 0.3)
        return {piece: round(10 * math.log(x / base[piece])) for piece, x in kept}

    return Letters(
        version=2,
        characters={char: weights(counts[char], shared[syllable(char)]) for char in characters},
        syllables={sound: weights(pieces, pieces) for sound, pieces in sorted(shared.items())},
        readings=readings(),
    )


if __name__ == "__main__":
    training, _ = training_and_held_out(Path(sys.argv[1], "lists"))
    table = msgspec.json.encode(learn(sorted(training)))
    (DATA / "letters.json.gz").write_bytes(gzip.compress(table, mtime=0))
