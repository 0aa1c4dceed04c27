"""The pairs of spellings that are alike enough to be weighed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import Bools, Codes, Floats, Ints, distinct, padded
from pnames.lexicon.candidates import candidates
from pnames.lexicon.gender import differ_in_gender, looks_feminine
from pnames.lexicon.kernel import layout
from pnames.lexicon.phonetic import PhoneticDistance
from pnames.lexicon.spellings import Spelling
from pnames.lexicon.syllables import is_written_by_sound
from pnames.lexicon.tables import hashes_of, is_in
from pnames.text.latin import plain


class Edits(NamedTuple):
    """For each pair, how many characters agree at each end, and how many differ between those."""

    prefix: Ints
    suffix: Ints
    removed: Ints  # from the commoner spelling
    added: Ints  # in the rarer


class Pairs:
    """Each is two indexes into `names`: the commoner or approved spelling, and the rarer one."""

    def __init__(
        self, spellings: Iterable[Spelling], near_misses: Iterable[tuple[str, str]] = ()
    ) -> None:
        """A spelling that the tagger never found is compared only with those that it nearly is."""
        names = [s for s in spellings if _is_comparable(s)]
        self.names = sorted(
            names, key=lambda s: (not s.is_approved, not s.main.score, -s.count, s.key)
        )
        self.keys = [name.key for name in self.names]
        self.codes, self.sizes = padded(self.keys)
        self._backwards = padded([key[::-1] for key in self.keys])[0]
        self.distance = PhoneticDistance(self.keys)
        number = {key: n for n, key in enumerate(self.keys)}
        indexed = sum(name.is_approved or name.main.score > 0 for name in self.names)
        # In a crowd more names sound alike by chance. Only the closer pairs can pass there.
        self.crowding = math.log(max(1, indexed / parameters.BOOK))
        similar = candidates(self.keys[:indexed], parameters.NEAREST, math.exp(-self.crowding / 3))
        missed = [(a, b) for a, b in near_misses if a in number and b in number]
        given = [(number[a], number[b]) for a, b in missed] + list(self._in_one_frame(number))
        named = np.sort(np.array(given, np.int64).reshape(-1, 2)) @ [1 << 32, 1]
        joined = distinct(np.concatenate([self._whole(similar) @ [1 << 32, 1], named]))
        is_mendable = np.array([s.count > 0 and not s.is_approved for s in self.names], bool)
        joined = joined[is_mendable[joined & 0xFFFFFFFF]]
        self.one, self.other = np.divmod(joined, 1 << 32)
        self.sound: Floats = self.distance.odds(np.stack([self.one, self.other], axis=1))
        close = self.sound > parameters.LEAST_SOUND + self.crowding * 2 / 3
        possible = self.sound > parameters.LEAST_SOUND_OF_A_SLIP
        is_named = np.isin(joined, named)[close | possible]
        self.keep(close | possible)
        edits = self.edits()
        is_slip = (np.maximum(edits.removed, edits.added) == 1) & (
            edits.prefix + edits.suffix >= 2 + (self.crowding > 1)
        )
        self.keep(close[close | possible] | is_slip | is_named)

    def __len__(self) -> int:
        return len(self.one)

    def __iter__(self) -> Iterator[tuple[Spelling, Spelling]]:
        names = self.names.__getitem__
        return zip(map(names, self.one.tolist()), map(names, self.other.tolist()), strict=True)

    def keep(self, wanted: Bools) -> None:
        self.one, self.other, self.sound = self.one[wanted], self.other[wanted], self.sound[wanted]

    def edits(self) -> Edits:
        one, other = self.sizes[self.one], self.sizes[self.other]
        shorter = np.minimum(one, other)
        prefix = np.minimum(self._agreeing(self.codes), shorter)
        suffix = np.minimum(self._agreeing(self._backwards), shorter - prefix)
        return Edits(prefix, suffix, one - prefix - suffix, other - prefix - suffix)

    def _agreeing(self, codes: Codes) -> Ints:
        first_difference: Ints = (codes[self.one] != codes[self.other]).argmax(axis=1)
        return first_difference

    def _whole(self, pairs: Ints) -> Ints:
        """Full names are compared part by part, and whole only as 哈利·波特 is with 哈里波特."""
        dotted = np.array([not name.undotted for name in self.names], bool)[pairs]
        lone = np.array([name.undotted and not name.full_names for name in self.names], bool)[pairs]
        sizes = self.sizes[pairs]
        could_be_whole = lone & (sizes > 3) & (sizes >= sizes[:, ::-1])
        return pairs.compress(~dotted.any(axis=1) | could_be_whole.any(axis=1), axis=0)

    def _in_one_frame(self, number: dict[str, int]) -> Iterator[tuple[int, int]]:
        """The parts that complete the same rest of a full name: 罗伊 and 罗尔 after 托托."""
        fillers = defaultdict(list)
        for name in self.names:
            for frame in frames(name):
                fillers[frame].append(number[name.key])
        for own in fillers.values():
            if 1 < len(own) <= parameters.MOST_IN_A_FRAME:
                yield from combinations(own, 2)


def _is_comparable(spelling: Spelling) -> bool:
    fits = len(spelling.parts) < 4 and 1 < len(spelling.key) <= layout.LONGEST
    return fits and (not spelling.is_approved or is_sounded(spelling))


def is_sounded(spelling: Spelling) -> bool:
    """Whether it is written by sound, as 黑泽千岁 and 守望者 are not."""
    is_tagged = spelling.count and spelling.main.score > parameters.MOSTLY_MISSED
    return bool(is_tagged) or is_written_by_sound(spelling.key)


def frames(spelling: Spelling) -> set[tuple[str, ...]]:
    """The other parts of each full name that it is in, without initials."""
    found = {
        tuple([part for part in whole.parts if part != spelling.key and not part.isascii()])
        for whole in islice(spelling.full_names.values(), parameters.MOST_FULL_NAMES)
    }
    return found - {()}


def are_two(one: Spelling, other: Spelling) -> bool:
    """What no likeness outweighs: two genders, two originals, two parts of one full name, a name
    and more.
    """
    short, long = sorted((one.key, other.key), key=len)
    return (
        differ_in_gender(short, long)
        or _man_and_woman(one, other)
        or differ_in_original(one, other)
        or not one.full_names.keys().isdisjoint(other.full_names)
        or (short in long and len(long) - len(short) > 1)
        or one.key in other.full_names
        or other.key in one.full_names
        or (long[1:] == short and long[0] in "新圣小老大东西南北上下中前后")
    )


def differ_in_original(one: Spelling, other: Spelling) -> bool:
    return bool(one.latin and other.latin and plain(one.latin) != plain(other.latin))


def _man_and_woman(one: Spelling, other: Spelling) -> bool:
    """丹尼尔 and 丹妮尔, if both recur. A single one may as well be a slip."""
    return (
        all((s.count > 1 and s.main.type == "PER") or s.is_approved for s in (one, other))
        and looks_feminine(one.key) != looks_feminine(other.key)
        and bool(is_in("listed", hashes_of([one.key, other.key])).all())
    )
