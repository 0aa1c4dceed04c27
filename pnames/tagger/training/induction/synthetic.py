"""Made-up phrases: known strings between the words that the reference has beside names.

They are all that the first tagger learns from. Later they still teach what a tagger gets wrong in
real text and would teach itself again: where 北爱尔兰 starts, and where 俄罗斯莫斯科 divides.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from pnames.tagger.labelled import Labelled
from pnames.tagger.spans import TYPES
from pnames.tagger.training.augment import crossed, phrase, respelled
from pnames.tagger.training.generic import generic_words
from pnames.tagger.training.induction import seeds as kinds
from pnames.tagger.training.induction.parameters import Parameters
from pnames.tagger.training.induction.seeds import Seeds
from pnames.tagger.training.reference import Reference
from pnames.text.dots import DOT

_MARKS = "，，，，。。、、\n\n“”（）《》1"  # where a name has no word beside it
_SURE = 0.9
# Counts are raised to these powers, so that rare strings get their turn.
_FLAT_WORDS, _FLAT_NAMES = 0.6, 0.3

# By kind: the type of the names and of the words around, then slots, with the names in brackets.
_PATTERNS = {
    "name": ["PER [person]"] * 9 + ["LOC [place]"] * 4 + ["ORG [place]"],
    "joined": ["PER [person+person]", *["PER [person+dot+person]"] * 2],
    "adjacent": ["LOC [country] [place]", "LOC [country] [known]"],
    "generic": [
        *["LOC before [known]", "LOC [place] LOC"] * 3,
        *(f"{kind} [{'person' if kind == 'PER' else 'place'}] {kind}" for kind in TYPES),
        "LOC [known] LOC [place]",
        "LOC [known] between [place]",
    ],
    "native": ["PER native", "LOC other"] * 5 + ["PER long"] * 2,
    "words": ["LOC word word word"],
}


def synthetic(
    reference: Reference, seeds: Seeds, parameters: Parameters, count: int
) -> Iterator[Labelled]:
    """Phrases of one or two P-Names, a native name, or common words alone."""
    rng = random.Random(0)
    plain = set(seeds.where(seeds.foreign < 0.1))

    def drawn(counts: Mapping[str, float], power: float) -> list[str]:
        weights = [n**power for n in counts.values()]
        return rng.choices(list(counts), weights, k=count) if counts else [""]

    def ordinary(counts: Mapping[str, int]) -> Iterator[str]:
        return cycle(
            drawn({w: n for w, n in counts.items() if len(w) < 2 or w in plain}, _FLAT_WORDS)
        )

    def of_kind(kind: int, power: float = _FLAT_NAMES) -> list[str]:
        marks = seeds.kinds[:, kind] > _SURE
        return drawn(
            dict(zip(seeds.where(marks), seeds.counts[marks].tolist(), strict=True)), power
        )

    def varied(names: Sequence[str]) -> list[str]:
        if not all(names):
            return [""]
        new = int(count * parameters.invented / 2)
        mixed = [*names[2 * new :], *crossed(names, new), *respelled(names, characters, new, 0.3)]
        return rng.sample(mixed, len(mixed))

    characters = "".join(seeds.strings)
    strings = {
        "person": varied(of_kind(kinds.FOREIGN_PERSON)),
        "place": varied(of_kind(kinds.FOREIGN_OTHER)),
        "known": of_kind(kinds.FOREIGN_OTHER),
        "country": of_kind(kinds.FOREIGN_OTHER, 1),
        "native": of_kind(kinds.PERSON),
        "long": of_kind(kinds.LONG_PERSON),
        "other": of_kind(kinds.OTHER),
        "dot": [DOT],
        **{
            group: rng.choices(generic_words(group), k=count)
            for group in (*TYPES, "before", "between")
        },
    }
    slots = {slot: cycle(drawn) for slot, drawn in strings.items()} | {
        "word": ordinary(reference.words)
    }
    left, right = (
        {kind: ordinary(side[kind]) for kind in TYPES} for side in (reference.left, reference.right)
    )
    for group in rng.choices(
        list(parameters.patterns), list(parameters.patterns.values()), k=count
    ):
        kind, *pieces = rng.choice(_PATTERNS[group]).split()
        before = next(slots["word"]) + (next(left[kind]) or rng.choice(_MARKS))
        after = (
            (next(right[kind]) or rng.choice(_MARKS)) + next(slots["word"]) + next(slots["word"])
        )
        filled = (
            (
                "".join(next(slots[slot]) for slot in piece.strip("[]").split("+")),
                kind if piece[0] == "[" else None,
            )
            for piece in pieces
        )
        yield phrase((before, after), *filled)
