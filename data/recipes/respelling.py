"""Makes up renderings as translators do, since the lists attest too few pairs of them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from pnames.text.latin import LONGEST_PIECE, fit
from recipes.renderings import Pair

Phrase = tuple[str, bool, str]  # letters, whether they begin the name, and the letter after


def cuts(name: str, letters: str) -> list[int]:
    """Where each character's letters begin and end: 0, 2, 4 and 6 for 维罗纳 and "verona"."""
    best = {0: (0.0, [0])}
    for char in name:
        reached: dict[int, tuple[float, list[int]]] = {}
        for start, (score, path) in best.items():
            for end in range(start, min(start + LONGEST_PIECE, len(letters)) + 1):
                way = score + fit(char, letters[start:end]), [*path, end]
                reached[end] = max(way, reached.get(end, way))
        best = reached
    return best[len(letters)][1] if len(letters) in best else []


def phrases(name: str, letters: str) -> Iterator[tuple[int, int, Phrase]]:
    """Each run of one or two characters, with what it renders."""
    edges = list(enumerate(cuts(name, letters)))
    for (i, start), (j, end) in [*pairwise(edges), *zip(edges, edges[2:], strict=False)]:
        after = letters[end : end + 1]
        if start < end:
            yield i, j, (letters[start:end], not start, after and "av"[after not in "aeiouy"])


def respelled(pairs: set[Pair], size: int, rng: random.Random) -> set[tuple[str, str]]:
    """Names, each beside itself with one or two runs rendered as other names render them."""
    ways: dict[Phrase, Counter[str]] = defaultdict(Counter)
    names = [(name, list(phrases(name, letters))) for name, letters in sorted(pairs)]
    for name, runs in names:
        for i, j, phrase in runs:
            ways[phrase][name[i:j]] += 1
    # The power evens the counts a little, since a second translator is the one who departs.
    tables = {key: (list(seen), [n**0.8 for n in seen.values()]) for key, seen in ways.items()}
    made: set[Pair] = set()
    while len(made) < size:
        name, runs = rng.choice(names)
        other, limit = name, len(name)
        for i, j, phrase in sorted(rng.sample(runs, min(len(runs), 3)), reverse=True):
            if j <= limit:
                other, limit = other[:i] + rng.choices(*tables[phrase])[0] + other[j:], i
        if other != name and len(other) > 1:
            made.add((name, other))
    return made
