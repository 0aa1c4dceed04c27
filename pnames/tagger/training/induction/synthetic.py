"""Made-up phrases: the lexicon's strings between the words that the reference has beside names.

They are all that the first tagger learns from. Later they still teach what the census gets wrong
in real text, such as where 北爱尔兰 starts and where 俄罗斯莫斯科 divides.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.spans import TYPES
from pnames.tagger.training.induction.generic import generic_words
from pnames.tagger.training.induction.lexicon import Lexicon
from pnames.tagger.training.induction.spelling import (
    FOREIGN_OTHER,
    FOREIGN_PERSON,
    LONG_PERSON,
    OTHER,
    PERSON,
)
from pnames.tagger.training.reference import Reference
from pnames.text.dots import DOT
from pnames.text.pinyin import syllable

_MARKS = "，，，，。。、、\n\n“”（）《》1"  # where a name has no word beside it
_SURE = 0.9
_NEW = 0.6  # the share of names that are invented
_FLAT = 0.6  # counts are raised to this power, so that rare words get their turn

# The type whose neighbours surround it, slots with the names in brackets, and how often it is made.
_PATTERNS = {
    ("PER", "[person]"): 18,
    ("PER", "[person+person]"): 2,
    ("PER", "[person+dot+person]"): 4,
    ("PER", "[person] PER"): 1,
    ("LOC", "[place]"): 8,
    ("ORG", "[place]"): 2,
    ("LOC", "[country] [place]"): 5,
    ("LOC", "[country] [known]"): 4,
    ("LOC", "before [known]"): 5,
    ("LOC", "[place] LOC"): 5,
    ("LOC", "[known] LOC [place]"): 2,
    ("ORG", "[place] ORG"): 2,
    ("MISC", "[place] MISC"): 2,
    ("LOC", "[known] between [place]"): 2,
    ("PER", "native"): 10,
    ("PER", "long"): 2,
    ("LOC", "other"): 10,
    ("LOC", "word word word"): 20,
}

Draw = Callable[[], str]


class Drills:
    def __init__(self, reference: Reference, lexicon: Lexicon) -> None:
        self._chance = random.Random(0)
        self._mark = partial(self._chance.choice, _MARKS)
        plain = set(lexicon.where(lexicon.foreign < 0.1))

        def ordinary(counts: Mapping[str, int]) -> Draw:
            return self._counted({w: n for w, n in counts.items() if len(w) < 2 or w in plain})

        def of_kind(kind: int, power: float) -> Draw:
            marks = lexicon.kinds[:, kind] > _SURE
            return self._drawn(lexicon.where(marks), lexicon.counts[0, marks] ** power)

        self._word = ordinary(reference.words)
        self._left = {kind: ordinary(counts) for kind, counts in reference.left.items()}
        self._right = {kind: ordinary(counts) for kind, counts in reference.right.items()}
        person, place = of_kind(FOREIGN_PERSON, 0.3), of_kind(FOREIGN_OTHER, 0.3)
        self._slots: dict[str, Draw] = {
            "person": self._varied(person),
            "place": self._varied(place),
            "known": place,
            "country": of_kind(FOREIGN_OTHER, 1),
            "native": of_kind(PERSON, 0.3),
            "long": of_kind(LONG_PERSON, 0.3),
            "other": of_kind(OTHER, 0.3),
            "word": self._word,
            "dot": lambda: DOT,
        }
        for group in (*TYPES, "before", "between"):
            self._slots[group] = partial(self._chance.choice, generic_words(group))
        by_sound: dict[str, dict[str, int]] = defaultdict(dict)
        for char, count in Counter("".join(lexicon.texts)).items():
            by_sound[syllable(char)][char] = count
        self._alike = {sound: self._counted(chars) for sound, chars in by_sound.items()}

    def make(self, count: int) -> Iterator[Labelled]:
        """Phrases of one or two P-Names, a native name, or common words alone."""
        patterns = self._chance.choices(list(_PATTERNS), list(_PATTERNS.values()), k=count)
        for kind, pattern in patterns:
            record = Labelled(self._word() + (self._left[kind]() or self._mark()), [])
            for piece in pattern.split():
                start = len(record.text)
                record.text += "".join(self._slots[slot]() for slot in piece.strip("[]").split("+"))
                if piece.startswith("[") and len(record.text) > start + 1:
                    record.spans.append(Label(start, len(record.text)))
            record.text += (self._right[kind]() or self._mark()) + self._word() + self._word()
            yield record

    def _varied(self, draw: Draw) -> Draw:
        """Some names are new: the start of one and the end of another, or one with a homophone."""

        def varied() -> str:
            name, luck = draw(), self._chance.random()
            if not name or luck > _NEW:
                return name
            if luck > _NEW / 2 or len(name) < 3:
                other = draw()
                return name[: self._chance.randrange(len(name)) + 1] + other[len(other) // 2 :]
            at = self._chance.randrange(len(name))
            return name[:at] + self._alike[syllable(name[at])]() + name[at + 1 :]

        return varied

    def _counted(self, counts: Mapping[str, int]) -> Draw:
        return self._drawn(list(counts), np.array(list(counts.values())) ** _FLAT)

    def _drawn(self, texts: Sequence[str], weights: ArrayLike) -> Draw:
        """Draws one of the texts, or the empty string if there are none."""
        totals = list(accumulate(np.ravel(weights).tolist()))
        return lambda: self._chance.choices(texts, cum_weights=totals)[0] if texts else ""
