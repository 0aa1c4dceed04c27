"""Cuts a text into its likeliest tokens: strings of a vocabulary, and new ones spelled out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.training.alphabet import FIRST_HAN
from pnames.tagger.training.induction.ngrams import LONGEST, Repeats
from pnames.tagger.training.induction.spelling import Floats, Spelling

NEVER, BANNED = -1000.0, -2000.0  # log-chances: not in the vocabulary, and not even spelled out

_LANE, _LANES = 1024, 512  # so many stretches of text are searched side by side


def cut(repeats: Repeats, chances: Floats, spellings: Sequence[Spelling]) -> NDArray[np.int32]:
    """Where each token starts, by Viterbi's search. `chances` has a log-chance for each repeat."""
    table = chances.astype(np.float32)
    table[0], table[1:FIRST_HAN] = NEVER, 0
    table = table[repeats.prefixes]
    table[0, 0] = 0
    letters = repeats.letters
    # A lane starts where no token can be cut, if there is such a place near.
    breaks, firsts = np.flatnonzero(letters < FIRST_HAN), [0]
    while (limit := firsts[-1] + _LANE) < len(letters):
        near = int(breaks[breaks.searchsorted(limit, "right") - 1])
        firsts.append(near if near > firsts[-1] else limit)
    bounds, starts = np.array([*firsts, len(letters)]), []
    for n in range(0, len(firsts), _LANES):
        lanes = bounds[n : n + _LANES + 1]
        places = np.minimum(lanes[:-1] + np.arange(-1, _LANE + LONGEST)[:, None], len(letters) - 1)
        scores = table[repeats.longest[places[1 : _LANE + 1]]].transpose(2, 0, 1).copy()
        is_banned, spelled = scores == BANNED, letters[places].astype(np.intp)
        for spelling in spellings:
            _add_spelled(scores, spelled, spelling)
        np.putmask(scores, is_banned, NEVER)
        starts.append(places[1 : _LANE + 1].T[_search(scores, np.diff(lanes)).T].astype(np.int32))
    return np.concatenate(starts)


def _add_spelled(scores: Floats, letters: NDArray[np.intp], spelling: Spelling) -> None:
    """Raise `scores[size - 1, place, lane]` to the chance of spelling that string out."""
    by_place = spelling.letters.astype(np.float32)
    by_place[:, :FIRST_HAN] = NEVER
    first, middle, last = (row[letters] for row in by_place)
    if spelling.beside is not None:
        before, after = spelling.beside.astype(np.float32)
        first[1:] += before[letters[:-1]]
        last[:-1] += after[letters[1:]]
    run = first[1 : _LANE + 1]
    for size, chance in enumerate(spelling.sizes.tolist()):
        if size > 1:
            np.maximum(scores[size - 1], run + last[size:][:_LANE] + chance, out=scores[size - 1])
            run += middle[size:][:_LANE]


def _search(scores: Floats, lengths: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether a token starts at each place of each lane."""
    lanes = np.arange(len(lengths))
    best = np.zeros((_LANE + LONGEST, len(lanes)), np.float32)  # from each place to the lane's end
    steps = np.zeros((_LANE, len(lanes)), np.intp)
    for place in reversed(range(_LANE)):
        ways = scores[:, place] + best[place + 1 : place + 1 + LONGEST]
        best[place] = ways.max(axis=0) * (place < lengths)
        steps[place] = ways.argmax(axis=0)
    starts, following = np.zeros(steps.shape, bool), np.zeros_like(lanes)
    for place in range(_LANE):
        starts[place] = (following == place) & (place < lengths)
        following += starts[place] * (steps[place] + 1)
    return starts
