"""Misspellings, and people with similar names, planted in real books."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from pnames.lexicon.gender import differ_in_gender
from pnames.lexicon.syllables import trait_table
from pnames.lexicon.words import word_counts
from pnames.tagger.protocol import Tagger
from pnames.text.dots import parts
from pnames.text.latin import fit, letters_table
from pnames.text.script import fold
from recipes.renderings import Pair, by_original, is_sounded

LEAST_MENTIONS = 3
COMMON_IN_NAMES = 12  # runs of letters that a character renders
COMMON_IN_WORDS = 100  # times in a million words

Others = dict[str, list[str]]
Respell = Callable[[str], list[str] | None]
# Which mentions get the wrong spelling: one; all from some point on, as when the translator
# changes; or some here and there.
Spread = Literal["one", "later", "some"]


class PlacedName(NamedTuple):
    document: int
    start: int
    whole: str  # the span that it is, or is a part of
    type: str


def rivals(pairs: set[Pair]) -> Others:
    """Each name's other renderings, less the lists' slips: a surname paired with a given name."""
    found: dict[str, set[str]] = defaultdict(set)
    for letters, names in by_original(pairs).items():
        names = [n for n in names if is_sounded(n, letters) and fit(n, letters) > 1.5 * len(n)]
        for name in names:
            found[name].update(n for n in names if n != name and not differ_in_gender(n, name))
    return {name: sorted(others) for name, others in found.items() if others}


@cache
def _stand_ins(trait: str, in_names: bool) -> dict[int, list[str]]:
    counts = Counter("".join(word * count for word, count in word_counts().items()))
    named = [c for c, own in letters_table().characters.items() if len(own) >= COMMON_IN_NAMES]
    found = defaultdict(list)
    for char in named if in_names else [c for c, n in counts.items() if n >= COMMON_IN_WORDS]:
        found[int(trait_table(trait)[ord(char) & 0xFFFF])].append(char)
    return found


def _swapped(name: str, trait: str, in_names: bool) -> list[str]:
    others = (
        name[:at] + char + name[at + 1 :]
        for at, own in enumerate(name)
        for char in _stand_ins(trait, in_names).get(int(trait_table(trait)[ord(own) & 0xFFFF]), ())
        if char != own
    )
    return [other for other in others if not differ_in_gender(name, other)]


def homophones(name: str) -> list[str]:
    """With one character as another of the same syllable that names are written with."""
    return _swapped(name, "syllable", in_names=True)


def typos(name: str) -> list[str]:
    """With one character as any common one of the same syllable, as an input method offers."""
    return _swapped(name, "syllable", in_names=False) if len(name) > 2 else []


def similar_sounds(name: str) -> list[str]:
    """With one character as one of a similar syllable that names are written with."""
    return _swapped(name, "rough", in_names=True) if len(name) > 2 else []


def same_initials(name: str) -> list[str]:
    """With one character as one that shares only its class of consonant, in a long name."""
    return _swapped(name, "consonant", in_names=True) if len(name) > 3 else []


def other_endings(name: str) -> list[str]:
    """With the last character as any that names are written with."""
    others = (name[:-1] + char for own in _stand_ins("rough", True).values() for char in own)
    return [other for other in others if other != name and not differ_in_gender(name, other)]


class Planter:
    """Documents whose names can be rewritten. Each name is touched once, and no new one repeats."""

    def __init__(self, documents: list[str], tagger: Tagger, rng: random.Random) -> None:
        self._documents, self._rng = documents, rng
        self._edits: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._used = fold("\n".join(documents))
        mentions = defaultdict(list)
        for number, spans in enumerate(tagger.tag_many(documents)):
            for span in spans:
                whole, start = fold(span.text), 0
                for part in parts(whole):
                    start = whole.index(part, start)
                    if len(part) > 1 and part.isalpha() and not part.isascii():
                        mentions[part].append(
                            PlacedName(number, span.start + start, whole, span.type)
                        )
                    start += len(part)
        # A given name that several people bear is no one name to be consistent about.
        self._free = {
            name: found
            for name, found in rng.sample(sorted(mentions.items()), len(mentions))
            if len(found) >= LEAST_MENTIONS and len({m.whole for m in found} - {name}) < 2
        }
        self.size = len(self._free)

    def _people(self) -> list[str]:
        types = {name: Counter(m.type for m in found) for name, found in self._free.items()}
        return [name for name, seen in types.items() if 2 * seen["PER"] > seen.total()]

    def _rewrite(self, name: str, spellings: list[str]) -> None:
        self._used += "\n" + "\n".join(set(spellings))
        for mention, text in zip(self._free.pop(name), spellings, strict=True):
            if text != name:
                self._edits[mention.document].append((mention.start, len(name), text))

    def _misspell(
        self, name: str, right: str, choices: list[str], spread: Spread
    ) -> Iterator[Pair]:
        size = len(self._free[name])
        choices = [other for other in choices if other not in self._used]
        if choices and (spread == "one" or size > LEAST_MENTIONS):
            wrong = self._rng.choice(choices)
            count = 1 if spread == "one" else self._rng.randint(2, size // 2)
            if spread == "later":
                places = list(range(size - count, size))
            else:
                places = self._rng.sample(range(size), count)
            self._rewrite(name, [wrong if at in places else right for at in range(size)])
            yield right, wrong

    def misspell(self, respell: Respell, spread: Spread = "one") -> Iterator[Pair]:
        """Gives each name in turn another spelling. Yields the right one and the wrong."""
        for name in list(self._free):
            yield from self._misspell(name, name, respell(name) or [], spread)

    def misspell_part(self, respell: Respell, spread: Spread = "one") -> Iterator[Pair]:
        """As `misspell`, for the names that stand only inside one full name."""
        for name, found in list(self._free.items()):
            if all(mention.whole != name for mention in found):
                yield from self._misspell(name, name, respell(name) or [], spread)

    def rename(self, others: Others, spread: Spread = "one") -> Iterator[Pair]:
        """As `misspell`, once a person has a name from `others` throughout."""
        rights = self._rng.sample(sorted(others), len(others))
        for name, right in zip(self._people(), rights, strict=False):
            if right not in self._used:
                yield from self._misspell(name, right, others[right], spread)

    def pair_off(self, names: list[Pair]) -> Iterator[Pair]:
        """Gives two people of one document two names that are alike, and yields those."""
        waiting: dict[int, str] = {}
        unused = (
            pair
            for pair in self._rng.sample(names, len(names))
            if not any(name in self._used for name in pair)
        )
        for name in self._people():
            document = self._free[name][0].document
            if (other := waiting.pop(document, None)) is None:
                waiting[document] = name
            elif pair := next(unused, None):
                for old, new in zip((name, other), pair, strict=True):
                    self._rewrite(old, [new] * len(self._free[old]))
                yield pair

    def documents(self) -> list[str]:
        texts = list(self._documents)
        for number, edits in self._edits.items():
            for start, size, text in sorted(edits, reverse=True):
                texts[number] = texts[number][:start] + text + texts[number][start + size :]
        return texts
