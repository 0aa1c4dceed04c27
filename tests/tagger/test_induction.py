"""The parts of the census, against plain and slow ways of doing the same."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnames.bootstrap.learned.sample import Passage, choose
from pnames.tagger.training.alphabet import FIRST_HAN
from pnames.tagger.training.induction.ngrams import LEAST, LONGEST, Repeats
from pnames.tagger.training.induction.viterbi import NEVER, cut

# Three Chinese letters and a line break.
texts = st.lists(st.sampled_from([0, *[FIRST_HAN, FIRST_HAN + 1, FIRST_HAN + 2] * 3]), max_size=60)


def repeats_of(text):
    return Repeats(np.array([0, *text, *[0] * 2 * LONGEST], np.uint16))


@given(texts)
def test_repeats_are_all_the_strings_that_recur(text):
    repeats = repeats_of(text)
    places = [(at, size) for size in range(2, LONGEST + 1) for at in range(len(text) - size + 1)]
    seen = Counter(tuple(text[at : at + size]) for at, size in places)
    for at, size in places:
        string, number = tuple(text[at : at + size]), repeats.at(np.array(at + 1), size)
        if 0 in string or seen[string] < LEAST:
            assert number == 0
        else:
            assert (repeats.counts[number], repeats.sizes[number]) == (seen[string], size)


@given(texts, st.integers(0, 99))
def test_the_cut_is_the_likeliest(text, seed):
    repeats = repeats_of(text)
    chances = np.random.default_rng(seed).uniform(-9, -1, len(repeats.counts))
    end = len(text) + 1

    def chance(at, size):
        if size == 1 and repeats.letters[at] < FIRST_HAN:
            return 0
        return chances[number] if (number := repeats.at(np.array(at), size)) else NEVER

    @cache
    def best(at):
        sizes = range(1, min(LONGEST, end - at) + 1)
        return max((chance(at, size) + best(at + size) for size in sizes), default=0)

    starts = cut(repeats, chances, [])
    total = sum(map(chance, starts[:-1], np.diff(starts)))
    assert total == pytest.approx(best(0), abs=0.01)


@given(st.lists(st.integers(1, 9), max_size=20), st.integers(0, 60), st.randoms())
def test_a_sample_fits_and_keeps_the_order_and_the_luckiest(sizes, room, chance):
    passages = [Passage(chance.random(), chr(65 + n) * size) for n, size in enumerate(sizes)]
    chosen = choose(passages, room)
    assert chosen == sorted(chosen) and sum(map(len, chosen)) <= room
    ranked = [passage.text for passage in sorted(passages, key=lambda passage: -passage.luck)]
    if len({passage.luck for passage in passages}) == len(passages):
        fitting = np.searchsorted(np.cumsum([len(text) for text in ranked]), room, "right")
        assert set(ranked[:fitting]) <= set(chosen)
