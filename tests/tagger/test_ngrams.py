"""Counting n-grams and sampling passages, against plain and slow ways of doing the same."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pnames.bootstrap.learned.sample import choose
from pnames.tagger.adaptation.ngrams import LEAST, LONGEST, Ngrams
from pnames.tagger.kernel.layout import FIRST_HAN

# Three Chinese characters and a line break.
texts = st.lists(st.sampled_from([0, *[FIRST_HAN, FIRST_HAN + 1, FIRST_HAN + 2] * 3]), max_size=60)


def ngrams_of(text):
    return Ngrams(np.array([0, *text, *[0] * 2 * LONGEST], np.uint16))


@given(texts)
def test_the_ngrams_are_all_the_strings_that_recur(text):
    ngrams = ngrams_of(text)
    places = [(at, size) for size in range(2, LONGEST + 1) for at in range(len(text) - size + 1)]
    seen = Counter(tuple(text[at : at + size]) for at, size in places)
    for at, size in places:
        string, number = tuple(text[at : at + size]), ngrams.at(np.array(at + 1), size)
        if 0 in string or seen[string] < LEAST:
            assert number == 0
        else:
            assert (ngrams.counts[number], ngrams.sizes[number]) == (seen[string], size)


@given(st.lists(st.integers(1, 9), max_size=20), st.integers(0, 60), st.randoms())
def test_a_sample_fits_and_keeps_the_order_and_the_highest_priorities(sizes, room, rng):
    passages = [(rng.random(), chr(65 + n) * size) for n, size in enumerate(sizes)]
    chosen = choose(passages, room)
    assert chosen == sorted(chosen) and sum(map(len, chosen)) <= room
    ranked = [text for _, text in sorted(passages, reverse=True)]
    if len(dict(passages)) == len(passages):
        fitting = np.searchsorted(np.cumsum([len(text) for text in ranked]), room, "right")
        assert set(ranked[:fitting]) <= set(chosen)
