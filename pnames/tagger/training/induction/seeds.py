"""What is known before any text is read: the reference's strings, sorted by a few characters."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from pnames.errors import InputError
from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import FIRST_HAN, Alphabet
from pnames.tagger.training.induction.generic import generic_words, stem_of
from pnames.tagger.training.induction.ngrams import LONGEST, Marks
from pnames.tagger.training.induction.spelling import (
    FOREIGN,
    FOREIGN_PERSON,
    LONG_PERSON,
    Floats,
    Speller,
    Strings,
)
from pnames.tagger.training.reference import Reference
from pnames.tagger.training.regression import softmax
from pnames.text.dots import parts

TAGS = ("nr", "ns", "nt", "nz", "full name", "word")
# How much one count under each tag speaks for each kind. A `nr` token alone is mostly foreign.
_KINDS_OF_TAGS = np.array(
    [
        [1, 0.05, 0.1, 0.5, 0.2, 0.002],
        [0, 1, 0, 0, 1, 0.002],
        [0.1, 1, 0, 0, 1, 0.002],
        [0.1, 1, 0, 0, 1, 0.002],
        [0, 0, 1, 0, 0, 0],
        [0, 0, 0, 0, 0, 1],
    ]
)
_UNSEEN = 0.0005  # the count of a kind that the reference never gives the string
_ROUNDS = 6


class Known:
    """`anchors` are each kind's log-odds by the tags, and `kinds` its chances by spelling too."""

    def __init__(
        self,
        reference: Reference,
        characters: str,
        given: Collection[str] = (),
        block: Collection[str] = (),
        texts: Collection[str] = (),
    ) -> None:
        """`given` and `block` are folded. The `texts` only help to choose the alphabet."""
        self.reference = reference
        names = [name for counts in reference.names.values() for name in counts]
        self.alphabet = alphabet = Alphabet.of([*reference.words, *texts], [*names, *given])
        table, joined, divisions = _tag_counts(reference)
        named = {part for name in given for part in parts(name)}
        own = alphabet.characters[FIRST_HAN:].tobytes().decode("utf-32-le")
        spellable = re.compile(f"[{own}]{{2,{LONGEST}}}")
        self.texts = list(filter(spellable.fullmatch, sorted({*table, *named, *block})))
        self.tags = np.array([table[text] for text in self.texts]).reshape(-1, len(TAGS))
        letters = alphabet.encode("".join(text.ljust(LONGEST, "\n") for text in self.texts))
        self.strings = Strings(letters.reshape(-1, LONGEST))
        self.is_given, self.is_generic = self._among(named), self._among(set(generic_words()))
        self.counts = self.tags.sum(axis=1) + 20 * self._among({*named, *block})
        self.anchors = np.log(self.tags @ _KINDS_OF_TAGS + _UNSEEN)
        leaning = 80 * self.is_given - 160 * self._among(block)
        leaning -= 40 * (self._among(joined) | self.is_generic) + 2 * self._among(divisions)
        self.anchors[:, FOREIGN] += leaning[:, None]

        singles = {word: count for word, count in reference.words.items() if len(word) == 1}
        self.alone = np.zeros(layout.CHAR_IDS)  # the share of words that are this one letter
        self.alone[alphabet.encode("".join(singles))] = list(singles.values())
        self.alone /= sum(reference.words.values())
        # Two common words that the reference has as a name once or twice are mostly words: 高达.
        are_words = np.all(self.alone[self.strings.letters[:, :2]] > 2e-4, axis=1)
        self.anchors[are_words & (self.strings.sizes == 2) & (self.counts < 3), FOREIGN] -= 8
        self.speller = Speller(alphabet, self.strings.count_letters(self.counts))
        self._plain = ~(self.letters_in()[self.strings.last] & (self.strings.sizes > 2))
        self.kinds = self._sort(characters)
        self.spellings, _ = self.speller.learn(self.strings, self.kinds, self._plain, self._plain)
        # Letters that are words far more often than parts of a name: 的, 和, 都.
        in_names = np.exp(self.spellings[FOREIGN_PERSON].letters).max(axis=0)
        self.glue: Marks = self.alone > 5e-5 + 0.3 * in_names
        self.usual: Marks = self.alone > 1e-3 + 2 * in_names  # the commonest of those
        self.sounded: Marks = in_names > 2 * self.speller.in_text
        self.sounded[layout.EDGE] = True  # it fills out each string
        # And those that stand for a country or a continent: 德 by 德国, 欧 by 欧洲.
        is_short = self.letters_in("short")[self.strings.last] & (self.strings.sizes == 2)
        is_short &= self.tags[:, TAGS.index("full name")] == 0
        self.short = np.zeros(layout.CHAR_IDS, bool)
        self.short[self.strings.first[is_short & (self.counts > 4)]] = True

    def letters_in(self, *groups: str) -> Marks:
        """Marks the generic words of one letter in some groups; by default, those of the types."""
        marks = np.zeros(layout.CHAR_IDS, bool)
        marks[self.alphabet.encode("".join(w for w in generic_words(*groups) if len(w) == 1))] = (
            True
        )
        return marks

    def _among(self, texts: Collection[str]) -> Marks:
        return np.array([text in texts for text in self.texts], bool)

    def _spelled(self, odds: Floats) -> Floats:
        """New log-odds, by the spellings that the old ones give."""
        _, spelled = self.speller.learn(self.strings, softmax(odds), self._plain, self._plain)
        spelled += self.anchors
        return spelled

    def _sort(self, characters: str) -> Floats:
        """Expectation maximisation, from "a name is foreign if it holds a seed character"."""
        seeded = np.isin(self.strings.letters, self.alphabet.encode(characters)).any(axis=1)
        if not (self.is_given | seeded & self.tags[:, :4].any(axis=1)).any():
            raise InputError(f"no name in the reference holds any of {characters}; choose others")
        odds = self.anchors.copy()
        odds[:, FOREIGN] += np.where(seeded, 5, -9)[:, None]
        for _ in range(_ROUNDS):
            odds[:, LONG_PERSON] = -99
            odds = self._spelled(odds)
        # Only size has made 桥本龙太郎 foreign. Those that are spelled least so start a kind anew.
        lines = np.flatnonzero((self.tags[:, 0] > 0) & (self.strings.sizes > 3) & ~self.is_given)
        each = (odds[lines, FOREIGN_PERSON] - odds[lines, LONG_PERSON]) / self.strings.sizes[lines]
        odds[:, LONG_PERSON] = -99
        odds[lines[np.argsort(each, kind="stable")[: len(lines) // 12]], LONG_PERSON] = 99
        for _ in range(3):
            odds = self._spelled(odds)
        odds[self.letters_in()[self.strings.last] & ~self.is_given, FOREIGN] -= 12  # 德国, 巴西队
        return softmax(odds)


def _tag_counts(reference: Reference) -> tuple[dict[str, list[int]], set[str], set[str]]:
    """Counts by tag, of stems too; the names like 巴西队; and the stems before 县 or 市."""
    table: dict[str, list[int]] = defaultdict(lambda: [0] * len(TAGS))
    joined, divisions = set(), set()
    others = {
        "word": dict.fromkeys(generic_words(), 5) | reference.words,
        "full name": reference.full_names,
    }
    for tag, counts in (reference.names | others).items():
        column = TAGS.index(tag)
        for text, count in counts.items():
            for part in parts(text.replace(" ", "")):
                table[part][column] += count
                while tag in TAGS[1:4] and (stem := stem_of(part)) != part:
                    joined.add(part)
                    if part.endswith(generic_words("division")):
                        divisions.add(stem)
                    part = stem
                    if part not in reference.words or part in counts:
                        table[part][column] += count
    return table, joined, divisions
