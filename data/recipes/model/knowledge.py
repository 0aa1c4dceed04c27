"""What the lists say of each letter and string, as the sources that training weighs."""

from collections import Counter, defaultdict
from functools import cached_property

import numpy as np
from wordlists import Lists

from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.features import (
    coded_source,
    count_code,
    counted_source,
    letter_source,
    pair_source,
    sound_odds,
    spelling_sources,
)
from pnames.tagger.training.fit import Source, Tables
from pnames.tagger.training.reference import TAG_TYPES, Reference
from pnames.tagger.training.spelling import (
    Floats,
    count_letters,
    count_pairs,
    log_odds,
    passes,
    shapes_of,
)
from pnames.text.dots import parts

NAME_TAGS = {"nr", "nrt", "nrfg", "ns", "nt", "nz"}


class Knowledge:
    def __init__(self, lists: Lists, texts: list[str]) -> None:
        self.lists = lists
        self.foreign = lists.foreign
        self.alphabet = Alphabet.of(texts, self.foreign)
        self.in_text = count_letters(self.alphabet, texts)
        self.pairs = count_pairs(self.alphabet, texts)
        self.odds = self.odds_of(self.foreign)
        self.surname_odds = self.odds_of([name[0] for name in lists.native_persons])
        # The gate must also pass the letters of Taiwan's and Hong Kong's spellings, and homophones.
        self.sounds = sound_odds(self.alphabet, self.foreign, self.in_text)
        elsewhere = np.maximum(self.odds_of(list(lists.regional)), self.sounds)
        self.gate_odds = np.maximum(self.odds, (self.odds + elsewhere) / 2)
        self.tables: Tables = {
            "alphabet": memoryview(self.alphabet.table),
            "shapes": memoryview(shapes_of(self.odds, self.surname_odds)),
        }

    def odds_of(self, strings: list[str]) -> Floats:
        return log_odds(count_letters(self.alphabet, strings), self.in_text)

    @cached_property
    def letter_sources(self) -> list[Source]:
        lists = self.lists
        odds = [
            self.surname_odds,
            self.odds_of([name[1:] for name in lists.native_persons]),
            self.odds_of([name[:-1] for name in lists.native_places]),
            self.odds_of(list(lists.japanese)),
            self.sounds,
        ]
        return [
            *spelling_sources(self.alphabet, self.foreign, self.in_text),
            *(letter_source(self.alphabet, each) for each in odds),
        ]

    def sources(self, gate: Tables) -> list[Source]:
        """Strings that the gate makes harmless are left out, to keep the model small."""
        lists = self.lists

        def relevant(codes: dict[str, object], plane: str = "triggers") -> dict[str, object]:
            grams = sorted(codes)
            kept = passes(gate[plane], self.alphabet, grams)
            return {gram: codes[gram] for gram, keep in zip(grams, kept, strict=True) if keep}

        def memberships(*sets: set[str]) -> dict[str, object]:
            found: dict[str, int] = defaultdict(int)
            for bit, members in enumerate(sets):
                for name in members:
                    found[name] |= 1 << bit
            return dict(sorted(found.items()))

        foreign = memberships(lists.persons, lists.common_persons, lists.places, lists.other_names)
        # Long Japanese names and the rarest words would take a fifth of the room, for no gain.
        japanese = {name for name in lists.japanese if len(name) < 4}
        native = memberships(lists.native_persons, lists.native_places, japanese, lists.look_alikes)
        levels = count_code([count for _, count in lists.tagged.values()]).tolist()
        tagged = {
            word: (tag if tag in NAME_TAGS else tag[0] if tag[0] in "nv" else "", level)
            for (word, (tag, count)), level in zip(lists.tagged.items(), levels, strict=True)
            if count > 3 or len(word) < 3 or tag[:2] in ("nr", "ns") or word in lists.dictionary
        }
        frequent = {w: code for w, code in tagged.items() if len(w) < 3 and code[1] > 5}
        counted = {word: count for word, count in lists.counted.items() if len(word) < 3}
        return [
            *self.letter_sources,
            pair_source(self.foreign, "spelling"),
            coded_source(foreign, "names"),
            coded_source(relevant(native), "names"),
            coded_source(relevant(dict(lists.dictionary), "links"), "words"),
            coded_source(frequent | relevant(dict(tagged), "links"), "words"),
            counted_source(counted, "words"),
        ]

    def type_counts(self) -> dict[str, Counter[str]]:
        """One vote for a name's type from each list that says it."""
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for name in self.lists.persons | self.lists.common_persons:
            votes[name]["PER"] += 1
        for name in self.lists.places:
            votes[name]["LOC"] += 1
        return votes

    def tags_of(self, reference: Reference) -> dict[str, Counter[str]]:
        """The types that the reference gives the foreign names, up to three votes for each."""
        foreign = set(self.foreign)
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for tag, kind in TAG_TYPES.items():
            for name, count in reference.names[tag].items():
                for part in filter(foreign.__contains__, parts(name)):
                    votes[part][kind] += min(count, 3)
        return votes
