"""Learn the prices of the phonetic distance, by telling renderings of one name from look-alikes."""

import random

import numpy as np

from pnames.lexicon.arrays import Ints
from pnames.lexicon.candidates import candidates
from pnames.lexicon.kernel import layout
from pnames.lexicon.phonetic import UNIT, PhoneticDistance
from recipes.renderings import Pair, alike
from recipes.respelling import respelled

BOOKS, NAMES_IN_A_BOOK, NEAREST = 24, 3000, 40
MOST_PAIRS_OF_A_NAME = 12  # or Michael's many renderings would outweigh a hundred other names
SYNTHETIC, SYNTHETIC_WEIGHT = 300_000, 0.15
EPOCHS, BATCH, RATE, DECAY = 6, 1024, 0.2, 0.2


def negatives(names: list[str], same: set[Pair], rng: random.Random) -> Ints:
    """The candidates among names drawn at random, as they would come up in a book."""
    found = []
    for _ in range(BOOKS):
        drawn = sorted(rng.sample(range(len(names)), NAMES_IN_A_BOOK))
        near = np.array(drawn)[candidates([names[n] for n in drawn], NEAREST)].tolist()
        found += [(a, b) for a, b in near if (names[a], names[b]) not in same]
    return np.array(found, np.longlong)


def learn_edits(pairs: set[Pair]) -> Ints:
    """By AdaGrad. The distance reads the weights as they are stored, rounded to bytes."""
    rng, shuffle = random.Random(0), np.random.default_rng(0)
    names = sorted({name for name, _ in pairs})
    different = negatives(names, alike(pairs), rng)
    attested, synthetic = alike(pairs, MOST_PAIRS_OF_A_NAME), respelled(pairs, SYNTHETIC, rng)
    names += sorted({name for _, name in synthetic}.difference(names))
    number = {name: n for n, name in enumerate(names)}
    same = np.array([(number[a], number[b]) for a, b in sorted(attested) + sorted(synthetic)])
    trust = np.where(np.arange(len(same)) < len(attested), 1, SYNTHETIC_WEIGHT)
    # With this, the model's answer is the odds against any two names, not against a candidate.
    prior = np.log(trust.sum() / (BOOKS * NAMES_IN_A_BOOK**2 / 2))
    stored = np.zeros(layout.SLOTS, np.int8)
    weights, squares = np.zeros(layout.SLOTS, np.float32), np.ones(layout.SLOTS, np.float32)
    distance = PhoneticDistance(names, stored)
    for _ in range(EPOCHS):
        # Most negatives are easy, so each epoch reads a sample of those, and counts them for more.
        rate = np.clip(np.exp(distance.odds(different) - 3), 0.06, 1)
        kept = shuffle.random(len(different)) < rate
        seen = np.concatenate([same, different[kept]]).astype(np.longlong)
        importance = np.concatenate([trust, 1 / rate[kept]])
        for batch in np.array_split(shuffle.permutation(len(seen)), len(seen) // BATCH):
            expected = 0.5 + np.tanh((distance.odds(seen[batch]) + prior) / 2) / 2
            errors = importance[batch] * ((batch < len(same)) - expected)
            gradient = np.zeros_like(weights)
            distance.table.add_gradient(seen[batch], errors.astype(np.float32), gradient)
            slots = np.flatnonzero(gradient != 0)
            slope = gradient[slots] - DECAY * weights[slots] / (1 + squares[slots]) ** 0.5
            squares[slots] += slope**2
            weights[slots] += RATE * slope / squares[slots] ** 0.5
            stored[slots] = np.round(weights[slots] / UNIT).clip(-127, 127)
    return stored
