"""Decides the kind of each string of a text as a whole, by evidence that no tagger has.

Each round cuts the text into tokens, and sorts the distinct ones by spelling, neighbours, company
and the reference's tags. Every view is learned from the verdicts that all of them gave last.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import chunks
from pnames.tagger.training.induction import contexts, revision, vocabulary
from pnames.tagger.training.induction.ngrams import LEAST, LONGEST, Repeats
from pnames.tagger.training.induction.priors import priors
from pnames.tagger.training.induction.seeds import Known
from pnames.tagger.training.induction.spelling import (
    FOREIGN,
    FOREIGN_PERSON,
    LAST,
    LONG_PERSON,
    OTHER,
    PERSON,
    WORD,
    Floats,
    Spelling,
)
from pnames.tagger.training.induction.tokens import Tokens
from pnames.tagger.training.induction.viterbi import BANNED, NEVER, cut
from pnames.tagger.training.regression import softmax

# The chance of a token not met before, and its greatest size.
_NEW = {
    FOREIGN_PERSON: (0.004, LONGEST),
    PERSON: (0.003, 3),
    LONG_PERSON: (0.0002, 5),
    WORD: (0.003, 3),
}
_FIRST_ODDS = np.array([-1, -2, -1, -3, -2, 0])
_SORTINGS = 3  # in each round
_COMPOUND = 5  # log-odds against a foreign name


class Verdicts(NamedTuple):
    tokens: Tokens
    kinds: Floats  # a line of chances for each of the tokens' strings


class Census:
    def __init__(self, known: Known, texts: Iterable[str]) -> None:
        # The known strings go first, often enough to be repeats and so to have numbers.
        head = "".join(f"\n{text}" for text in known.texts) * LEAST
        pieces = map(known.alphabet.encode, [head, *chunks(texts), "\n" * 2 * LONGEST])
        self._repeats = repeats = Repeats(np.concatenate(list(pieces)))
        self._known, self._start, sizes = known, len(head), known.strings.sizes
        self._ids = repeats.at(np.cumsum(sizes + 1) - sizes, sizes)
        self._banned = vocabulary.banned(repeats, known, self._ids, repeats.counts)
        self._is_first = True
        self._generic = known.letters_in()
        self._spellings = known.spellings
        self._beside = np.zeros((2, layout.CHAR_IDS))
        self._counts = vocabulary.first_counts(repeats, known, self._ids)
        self._add_reference(max(len(repeats.letters) / 3e6, 1))

    def take_round(self) -> Verdicts:
        repeats = self._repeats
        counts = self._counts * ~self._banned
        chances = np.log(counts / counts.sum(), where=counts > 0, out=np.full(len(counts), NEVER))
        chances[self._banned] = BANNED
        starts = cut(repeats, chances, [self._for_cutting(kind) for kind in _NEW])
        tokens = Tokens(repeats, starts[starts.searchsorted(self._start) : -LONGEST], self._ids)
        kinds = self._sort(tokens)
        self._revise(tokens, kinds)
        self._add_reference(0.5)
        in_text = repeats.counts[: layout.CHAR_IDS] / len(repeats.letters)
        self._beside = 0.7 * contexts.beside_names(tokens, kinds, in_text)
        return Verdicts(tokens, kinds)

    def _revise(self, tokens: Tokens, kinds: Floats) -> None:
        """The next round's vocabulary: this one's repeated tokens, with their faults mended."""
        known, repeats = self._known, self._repeats
        guess, self._counts = self._counts, np.maximum(tokens.by_id[: len(self._counts)] - 1.5, 0)
        if self._is_first:  # 塞罗 is common only inside other names, so 西塞罗 has no 西 glued on
            self._counts[self._banned] = guess[self._banned]
            as_parts = np.where(self._banned, repeats.counts, tokens.by_id[: len(guess)])
            self._banned &= vocabulary.banned(repeats, known, self._ids, as_parts)
            self._is_first = False
        self._banned[tokens.ids[revision.compounds(known, repeats, tokens, kinds)]] = True
        self._banned[revision.glued(known, repeats, tokens, kinds)] = True
        pieces, wholes = revision.broken(known, repeats, tokens, kinds)
        self._banned[wholes], self._counts[wholes] = False, repeats.counts[wholes]
        self._counts[pieces] = 0

    def _add_reference(self, weight: float) -> None:
        known = self._known
        self._counts[self._ids] += weight * known.counts
        words = sum(known.reference.words.values())
        self._counts[: layout.CHAR_IDS] += weight * words * known.alone + 0.5

    def _for_cutting(self, kind: int) -> Spelling:
        letters, sizes, _ = self._spellings[kind]
        chance, longest = _NEW[kind]
        sizes = sizes[: longest + 1] + np.log(chance)
        if kind != FOREIGN_PERSON:
            return Spelling(letters, sizes)
        letters, beside = letters.copy(), self._beside.copy()
        letters[LAST, self._generic] -= 4
        beside[:, layout.DOT] = 3
        return Spelling(letters, sizes, beside)

    def _sort(self, tokens: Tokens) -> Floats:
        known, strings = self._known, tokens.strings
        anchors, is_generic, is_suspect, is_old = priors(known, tokens, self._banned)
        # A rare string with a word at its edge may be a slip, and would teach more such slips.
        trusted = ~(known.glue[strings.first] | known.glue[strings.last]) | (tokens.counts > 4)
        trusted[tokens.known] = True
        spelled = [spelling.of(strings) for spelling in self._spellings]
        kinds = softmax(anchors + np.stack(spelled, axis=1) + _FIRST_ODDS)
        tiers = np.log2(tokens.counts + 1).astype(np.intp).clip(max=8)
        for _ in range(_SORTINGS):
            is_compound = revision.compounds(known, self._repeats, tokens, kinds)
            plain = ~(is_suspect | is_compound)
            self._spellings, odds = known.speller.learn(strings, kinds, trusted, plain)
            odds[is_old, FOREIGN] = np.maximum(odds[is_old, FOREIGN], odds[is_old, OTHER, None])
            odds[is_old, WORD] = np.minimum(odds[is_old, WORD], odds[is_old, OTHER])
            odds += np.log([np.bincount(tiers, column) + 1 for column in kinds.T]).T[tiers]
            odds += contexts.neighbours(tokens, kinds)
            odds += contexts.company(tokens, kinds, ~is_generic)
            odds[:, FOREIGN] -= _COMPOUND * is_compound[:, None]
            kinds = softmax(odds + anchors)
        return kinds
