"""What is known before any text is read: the reference's strings, sorted by a few characters."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from pnames.errors import InputError
from pnames.tagger.kernel import layout
from pnames.tagger.training.alphabet import Alphabet, Floats, Marks
from pnames.tagger.training.generic import generic_words, stem_of
from pnames.tagger.training.induction.parameters import Parameters
from pnames.tagger.training.induction.spelling import Speller
from pnames.tagger.training.reference import Reference
from pnames.tagger.training.regression import softmax
from pnames.text.dots import parts

# The kinds of string. The first two are P-Names, and "other" names are mostly those of places.
# A long name that is not sounded is mostly Japanese.
FOREIGN_PERSON, FOREIGN_OTHER, PERSON, LONG_PERSON, OTHER, WORD = KINDS = range(6)
FOREIGN = slice(FOREIGN_PERSON, FOREIGN_OTHER + 1)

# How much one count under each tag speaks for each kind. A `nr` token alone is mostly foreign.
_KINDS_OF_TAGS = {
    "nr": [1, 0.05, 0.1, 0.5, 0.2, 0.002],
    "ns": [0, 1, 0, 0, 1, 0.002],
    "nt": [0.1, 1, 0, 0, 1, 0.002],
    "nz": [0.1, 1, 0, 0, 1, 0.002],
    "full name": [0, 0, 1, 0, 0, 0],
    "word": [0, 0, 0, 0, 0, 1],
}
_TAGS = list(_KINDS_OF_TAGS)
_UNSEEN = 0.0005  # the count of a kind that the reference never gives the string
_CERTAIN = 99  # log-odds
_LONG_NATIVE = -1.5  # log-odds for each character past two, or OTHER takes in 澳大利亚


class Seeds:
    """`kinds` has a line of probabilities for each of the `strings`."""

    def __init__(
        self,
        reference: Reference,
        alphabet: Alphabet,
        characters: str,
        given: Collection[str],
        block: Collection[str],
        parameters: Parameters,
    ) -> None:
        """`given` and `block` are folded."""
        table, joined = _tag_counts(reference, parameters.stems)
        named = {part for name in given for part in parts(name)}
        own = "".join(alphabet.decode(np.arange(layout.FIRST_HAN, layout.CHAR_IDS)[None]))
        is_spellable = re.compile(
            f"[{own.replace(chr(10), '')}]{{2,{layout.LONGEST_GRAM}}}"
        ).fullmatch
        self.strings = list(filter(is_spellable, sorted({*table, *named, *block})))
        self._tags = np.array([table[string] for string in self.strings]).reshape(-1, len(_TAGS))
        self.counts = self._tags.sum(axis=1) + 20 * self._among({*named, *block})
        self.speller = Speller(alphabet, self.strings, self.counts)
        self._parameters, self._is_given = parameters, self._among(named)
        self._anchors = np.log(self._tags @ list(_KINDS_OF_TAGS.values()) + _UNSEEN)
        is_no_name = self._among({*block, *joined, *generic_words()} - named)
        self._anchors[:, FOREIGN] += _CERTAIN * (1.0 * self._is_given - is_no_name)[:, None]
        # 吉林 is spelled like a foreign name, but the reference often has 吉林省.
        places, suffixes = reference.names["ns"], generic_words("native")
        at_home = [sum(places.get(string + end, 0) for end in suffixes) for string in self.strings]
        shares = np.array(at_home) / (self.counts + 2) * ~self._is_given
        self._anchors[:, FOREIGN] -= parameters.native_penalty * shares.clip(max=0.5)[:, None]
        endings = tuple(word for word in generic_words() if len(word) == 1)
        self._is_generic = np.array([string.endswith(endings) for string in self.strings], bool)
        self.kinds = self._sort(characters)
        self.foreign: Floats = self.kinds[:, FOREIGN].sum(axis=1)

    def where(self, marks: Marks) -> list[str]:
        return [self.strings[n] for n in np.flatnonzero(marks).tolist()]

    def _among(self, strings: Collection[str]) -> Marks:
        return np.array([string in strings for string in self.strings], bool)

    def _spelled(self, odds: Floats) -> Floats:
        """New log-odds, by the spellings that the old ones give. 巴西队 teaches no spelling."""
        speller = self.speller
        kinds = softmax(odds) * ~(self._is_generic & (speller.sizes > 2))[:, None]
        foreign = speller.log_probabilities(
            kinds[:, FOREIGN].sum(axis=1), self._parameters.homophones
        )
        natives = (speller.log_probabilities(kinds[:, kind]) for kind in KINDS[PERSON:])
        spelled = np.stack([foreign, foreign, *natives], axis=1)
        spelled[:, OTHER] = np.logaddexp(spelled[:, OTHER], spelled[:, WORD]) - np.log(2)
        spelled[:, OTHER] += _LONG_NATIVE * (speller.sizes - 2)
        found: Floats = spelled + self._anchors
        return found

    def _sort(self, characters: str) -> Floats:
        """Expectation maximisation, from "a name is foreign if it holds a seed character"."""
        parameters, sizes = self._parameters, self.speller.sizes
        seeded = np.array([not set(string).isdisjoint(characters) for string in self.strings], bool)
        if not (self._is_given | seeded & self._tags[:, :4].any(axis=1)).any():
            raise InputError(f"no name in the reference holds any of {characters}; choose others")
        odds = self._anchors.copy()
        odds[:, FOREIGN] += np.where(seeded, 5, -9)[:, None]
        for _ in range(parameters.rounds):
            odds[:, LONG_PERSON] = -_CERTAIN
            odds = self._spelled(odds)
        # Only size has made 桥本龙太郎 foreign. Those that are spelled least so start a kind anew.
        lines = np.flatnonzero((self._tags[:, 0] > 0) & (sizes > 3) & ~self._is_given)
        each = (odds[lines, FOREIGN_PERSON] - odds[lines, LONG_PERSON]) / sizes[lines]
        least = np.argsort(each, kind="stable")[: int(len(lines) * parameters.long_natives)]
        odds[:, LONG_PERSON] = -_CERTAIN
        odds[lines[least], LONG_PERSON] = _CERTAIN
        for _ in range(parameters.rounds // 2):
            odds = self._spelled(odds)
        odds[self._is_generic & ~self._is_given, FOREIGN] -= parameters.generic_penalty
        return softmax(odds)


def _tag_counts(reference: Reference, with_stems: bool) -> tuple[dict[str, list[int]], set[str]]:
    """Each string's counts by tag, and the names that have a stem, as 巴西队 has 巴西."""
    table: dict[str, list[int]] = defaultdict(lambda: [0] * len(_TAGS))
    joined = set()
    others = {
        "word": dict.fromkeys(generic_words(), 5) | reference.words,
        "full name": reference.full_names,
    }
    for tag, counts in (reference.names | others).items():
        column = _TAGS.index(tag)
        for text, count in counts.items():
            for part in parts(text.replace(" ", "")):
                table[part][column] += count
                while with_stems and tag in _TAGS[1:4] and (stem := stem_of(part)) != part:
                    joined.add(part)
                    part = stem
                    if part not in reference.words or part in counts:
                        table[part][column] += count
    return table, joined
