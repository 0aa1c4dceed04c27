"""A text cut into tokens, and the distinct strings among them."""

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.training.induction.ngrams import LONGEST, Ints, Repeats
from pnames.tagger.training.induction.spelling import Strings, letters_at

_SAMPLED = 150  # occurrences of a string, about; more would tell no more


class Tokens:
    """`strings` are those of two letters or more, with their `ids` and `counts`.

    Each token has an id: its repeat's number, or a higher one if it is too rare to be a repeat.
    It also has a line of `strings`, which is -1 for a single letter.
    """

    def __init__(self, repeats: Repeats, starts: Ints, known: Ints) -> None:
        """The last of `starts` only ends a token. The `known` repeats count even if never met."""
        self.letters = repeats.letters
        self.starts, self.sizes = starts[:-1], np.diff(starts).astype(np.int8)
        self.token_ids = repeats.at(self.starts, self.sizes)
        rare = np.flatnonzero((self.token_ids == 0) & (self.sizes > 1))
        spelled = letters_at(self.letters, self.starts[rare], self.sizes[rare])
        whole = spelled.view(f"V{2 * LONGEST}").ravel()
        _, firsts, numbers = np.unique(whole, return_index=True, return_inverse=True)
        self.token_ids[rare] = len(repeats.counts) + numbers

        self.by_id = np.zeros(len(repeats.counts) + len(firsts), np.int32)
        np.add.at(self.by_id, self.token_ids, np.int32(1))
        is_string = self.by_id > 0
        is_string[known], is_string[: layout.CHAR_IDS] = True, False
        self.ids = np.flatnonzero(is_string)
        self.counts = self.by_id[self.ids]
        self.repeated = self.ids[: len(self.ids) - len(firsts)]
        theirs = letters_at(
            self.letters, repeats.places[self.repeated], repeats.sizes[self.repeated]
        )
        self.strings = Strings(np.vstack([theirs, spelled[firsts]]))
        self.line_of = np.full(len(self.by_id), -1, np.int32)
        self.line_of[self.ids] = np.arange(len(self.ids))
        self.lines, self.known = self.line_of[self.token_ids], self.line_of[known]

        chances = np.append(_SAMPLED / np.maximum(self.counts, 1), 0).astype(np.float32)
        draws = np.random.default_rng(0).random(len(self.lines), np.float32)
        self.sample = np.flatnonzero((draws < chances[self.lines])[2:-2]) + 2
        self.sample_lines = self.lines[self.sample].astype(np.intp)
        self.sampled = np.bincount(self.sample_lines, minlength=len(self.ids))
