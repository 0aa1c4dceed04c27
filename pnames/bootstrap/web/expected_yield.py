"""Queries in the order of their expected yield of new names.

The idea is Good and Turing's: pages that held names met nowhere else stand for unseen pages that
do. So a query is made of pieces of such names, and judged by the known pages that it matches.
"""

import heapq
import math
import random
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

import numpy as np
from ahocorasick_rs import AhoCorasick, MatchKind
from numpy.typing import NDArray

from pnames.text.script import HAN

Terms = tuple[str, ...]  # each is one character, or two that stand side by side in a name

_BIGRAMS = re.compile(f"(?=([{HAN}]{{2}}))")
_SHAPES = ((0, 2), (0, 3), (0, 4), (1, 1), (1, 1), (2, 0))  # so many bigrams and characters
_BEST_BIGRAMS, _DRAWS = 3000, 12_000
# Weights in the log of the new names expected, tuned on the corpus of benchmarks/web.py.
_MATCHES, _MATCHES_SQUARED, _NOVELTY, _CHARACTER, _COMMONNESS = 0.9, -0.105, 0.9, 0.12, -0.3
_PRIOR = 8  # so many ordinary pages are counted among the matches, lest one rich page decide
_OVERLAP = 3.5


def by_expected_yield(
    pages: Sequence[str], counts: Mapping[str, int], characters: set[str], asked: Container[str]
) -> Iterator[str]:
    """Queries, best first, from the known pages and the names' counts. All text is folded."""
    if not pages or not counts:
        return
    own = _own_names(pages, counts)
    novelty = np.log1p([sum(1 / counts[name] for name in names) for names in own])
    candidates = _candidate_queries(own, counts, characters)
    queries = [terms for terms in candidates if " ".join(terms) not in asked]
    holds = _pages_holding({term for terms in queries for term in terms}, pages)
    sizes = {term: np.count_nonzero(row) for term, row in holds.items()}
    usual, heap = novelty.mean(), []
    for terms in queries:
        matches = np.flatnonzero(np.logical_and.reduce([holds[term] for term in terms]))
        # With few matches the results will be few; with very many, the best are known already.
        size = math.log1p(len(matches))
        log_yield = (
            _MATCHES * size
            + _MATCHES_SQUARED * size**2
            + _NOVELTY * (novelty[matches].sum() + _PRIOR * usual) / (len(matches) + _PRIOR)
            + _CHARACTER * sum(len(term) == 1 for term in terms)
            + _COMMONNESS * math.log1p(min(sizes[term] for term in terms))
        )
        heap.append((-log_yield, terms, log_yield, matches))
    heapq.heapify(heap)
    # Queries that match the same known pages would bring the same new ones.
    covered, used = np.zeros(len(pages)), set[str]()
    while heap:
        cost, terms, log_yield, matches = heapq.heappop(heap)
        now = _OVERLAP * covered[matches].sum() / (len(matches) + 1) - log_yield
        if now > cost:
            heapq.heappush(heap, (now, terms, log_yield, matches))
        elif used.isdisjoint(terms):
            used.update(terms)
            covered[matches] += min(1, 10 / (len(matches) + 1))
            yield " ".join(terms)


def _own_names(pages: Sequence[str], counts: Mapping[str, int]) -> list[list[str]]:
    """For each page, the names that were met on no other."""
    find = AhoCorasick(list(counts), MatchKind.LeftmostLongest).find_matches_as_strings
    return [
        [name for name, n in Counter(find(page)).items() if n >= counts[name]] for page in pages
    ]


def _candidate_queries(
    own: list[list[str]], counts: Mapping[str, int], characters: set[str]
) -> list[Terms]:
    """The bigrams that make many names for their mentions, and draws from pages rich in names."""
    names: Counter[str] = Counter()
    mentions: Counter[str] = Counter()
    for name, count in counts.items():
        for bigram in _BIGRAMS.findall(name):
            names[bigram] += 1
            mentions[bigram] += count
    best = heapq.nlargest(_BEST_BIGRAMS, names, lambda b: min(names[b], 6) * names[b] / mentions[b])
    candidates: list[Terms] = [(bigram,) for bigram in best]
    productive = {*best, *(bigram for bigram, n in names.items() if n >= 6)}
    if not (texts := [" ".join(found) for found in own if found]):
        return candidates
    draw = random.Random(len(counts))
    for text in draw.choices(
        texts, [len(text) ** 0.5 for text in texts], k=min(_DRAWS, 20 * len(texts))
    ):
        pairs, singles = draw.choice(_SHAPES)
        pool = sorted(productive.intersection(_BIGRAMS.findall(text)))
        terms = draw.sample(pool, min(pairs, len(pool)))
        pool = sorted(characters.intersection(text).difference(*terms))
        terms += draw.sample(pool, min(singles, len(pool)))
        if len(terms) > 1:
            candidates.append(tuple(sorted(terms)))
    return list(dict.fromkeys(candidates))


def _pages_holding(terms: set[str], pages: Sequence[str]) -> dict[str, NDArray[np.bool_]]:
    """For each term, a mark for each page."""
    # Letter 0 is any character that is in no term, and row 0 any string that is no term.
    letters = {char: n for n, char in enumerate(set("".join(terms)), 1)}
    letter_of = np.zeros(0x110000, np.uint16)
    letter_of[list(map(ord, letters))] = list(letters.values())
    single_rows = np.zeros(len(letters) + 1, np.uint16)
    bigram_rows = np.zeros((len(letters) + 1,) * 2, np.uint16)
    for row, term in enumerate(terms, 1):
        (single_rows if len(term) == 1 else bigram_rows)[tuple(map(letters.__getitem__, term))] = (
            row
        )
    holds = np.zeros((len(terms) + 1, len(pages)), bool)
    for column, page in enumerate(pages):
        text = letter_of[np.frombuffer(page.encode("utf-32-le"), "<u4")]
        holds[single_rows[text], column] = holds[bigram_rows[text[:-1], text[1:]], column] = True
    return dict(zip(terms, holds[1:], strict=True))
