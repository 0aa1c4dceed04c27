"""How each kind of string is spelled: its size, and its first, middle and last letters."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.features import syllables_of
from pnames.tagger.training.induction.ngrams import LONGEST, Ints, Marks

# The kinds of string. The first two are P-Names, and "other" names are mostly those of places.
# A long name that is not sounded is mostly Japanese.
FOREIGN_PERSON, FOREIGN_OTHER, PERSON, LONG_PERSON, OTHER, WORD = KINDS = range(6)
FOREIGN = slice(FOREIGN_PERSON, FOREIGN_OTHER + 1)
FIRST, MIDDLE, LAST = range(3)

Floats = NDArray[np.float64]

# The shares of a letter's chance that come from its other places, its homophones and plain text.
_ANY_PLACE, _HOMOPHONES, _ANY_LETTER = 0.25, 0.06, 0.02
_PRIOR_LETTERS = 50
_LONG_NATIVE = -1.5  # log-odds for each letter past two, or this kind takes in 澳大利亚


class Strings:
    """Strings as a matrix of letters, a line for each, filled out with zeros."""

    def __init__(self, letters: NDArray[np.uint16]) -> None:
        self.letters = letters
        self.sizes = (letters > 0).sum(axis=1)
        self.first, self.last = letters[:, 0], letters[np.arange(len(letters)), self.sizes - 1]
        self.owner, column = np.nonzero(letters)
        place = (column > 0).astype(np.intp) + (column == self.sizes[self.owner] - 1)
        self.cells = place * layout.CHAR_IDS + letters[self.owner, column]

    def count_letters(self, counts: ArrayLike) -> Floats:
        """How often each letter occurs, given how often each string does."""
        weights = np.asarray(counts)[self.owner]
        return np.bincount(self.cells % layout.CHAR_IDS, weights, layout.CHAR_IDS).astype(float)


def letters_at(text: NDArray[np.uint16], starts: Ints, sizes: Ints) -> NDArray[np.uint16]:
    columns = np.arange(LONGEST)
    letters: NDArray[np.uint16] = text[starts[:, None] + columns] * (columns < sizes[:, None])
    return letters


class Spelling(NamedTuple):
    """One kind's log-chances."""

    letters: Floats  # by place and letter
    sizes: Floats
    beside: Floats | None = None  # the log-odds that each letter gives before it, and after it

    def of(self, strings: Strings) -> Floats:
        letters = np.bincount(
            strings.owner, self.letters.ravel()[strings.cells], len(strings.sizes)
        )
        chances: Floats = letters + self.sizes[strings.sizes]
        return chances


class Speller:
    def __init__(self, alphabet: Alphabet, counts: Floats) -> None:
        """`counts` are those of each letter in plain text."""
        self.in_text = (counts + 3) / (counts + 3).sum()
        self._syllables = syllables_of(alphabet)

    def learn(
        self, strings: Strings, kinds: Floats, trusted: Marks, plain: Marks
    ) -> tuple[list[Spelling], Floats]:
        """Each kind's spelling, and each string's log-chance in it had that not been counted.

        `kinds` has a line of chances for each string. Only `trusted` ones teach foreign spelling,
        and only `plain` ones, which hide no foreign name, the others.
        """
        foreign = self._learn(strings, kinds[:, FOREIGN].sum(axis=1) * trusted, by_sound=True)
        natives = [self._learn(strings, kinds[:, kind] * plain) for kind in KINDS[PERSON:]]
        learned = [foreign, foreign, *natives]
        chances = np.stack([each for _, each in learned], axis=1)
        chances[:, OTHER] = np.logaddexp(chances[:, OTHER], chances[:, WORD]) - np.log(2)
        chances[:, OTHER] += _LONG_NATIVE * (strings.sizes - 2)
        return [spelling for spelling, _ in learned], chances

    def _learn(
        self, strings: Strings, weights: Floats, by_sound: bool = False
    ) -> tuple[Spelling, Floats]:
        own = weights[strings.owner]
        counts = np.bincount(strings.cells, own, 3 * layout.CHAR_IDS).reshape(3, -1)
        totals = counts.sum(axis=1, keepdims=True) + _PRIOR_LETTERS
        anywhere = counts.sum(axis=0) / totals.sum()
        here = (1 - _ANY_PLACE) * (counts + _PRIOR_LETTERS * self.in_text) / totals
        chances = here + _ANY_PLACE * anywhere + _ANY_LETTER * self.in_text
        if by_sound:
            shares = self.in_text**0.5
            alike = np.bincount(self._syllables, anywhere) / np.bincount(self._syllables, shares)
            chances += _HOMOPHONES * alike[self._syllables] * shares
        one = (1 - _ANY_PLACE) / totals + _ANY_PLACE / totals.sum()  # what one sighting adds
        sizes = np.bincount(strings.sizes, weights, LONGEST + 1) + 0.01
        sizes = np.log(sizes / sizes.sum())
        unseen = chances.ravel()[strings.cells] - own * one[strings.cells // layout.CHAR_IDS, 0]
        unseen = np.maximum(unseen, _ANY_LETTER * self.in_text.min())
        logs = np.log(unseen)
        each = np.bincount(strings.owner, logs, len(weights)) + sizes[strings.sizes]
        # A letter that one string alone has would otherwise keep that string whole for good.
        return Spelling(np.log(chances - one * np.minimum(counts, 0.9)), sizes), each
