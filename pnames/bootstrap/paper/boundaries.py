"""Where a candidate begins and ends: context that no common word covers is cut off.

切尔西则 is 切尔西 and a neighbour, since what stands before 则 is nearly always met without it too.
That is seldom so with the 斯 of 琼斯.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from pnames.tagger.sconf import Affixes

_ATTESTED = 10  # a string is met without its affix if it is so at least a tenth as often
_CHANCE = 3  # so many times, a string may meet nothing but one affix by chance
# An affix has this share of attested strings: if it is a word of its own in the reference, if it
# is another character, and if it is two.
_WORD_SHARE, _CHARACTER_SHARE, _PAIR_SHARE = 0.28, 0.45, 0.6
_LEAST_STRINGS = 5
# A word of one character starts with an attested string for each time that the reference has it in
# so many words, up to a limit. It is a word of its own from a third of that.
_PRIOR_WORDS, _PRIOR_LIMIT, _LEAST_PRIOR = 15_000, 3, 1 / 3


def find_affixes(
    counts: Mapping[str, int], words: Mapping[str, int], characters: Collection[str]
) -> Affixes:
    """The strings of one or two characters that stand at the edge of leftovers as context."""
    total = sum(words.values())
    priors = {w: min(_PRIOR_LIMIT, n * _PRIOR_WORDS / total) for w, n in words.items()}
    own_words = {word for word, prior in priors.items() if len(word) == 1 and prior > _LEAST_PRIOR}
    recurring = [(text, count) for text, count in counts.items() if count > 1 and len(text) > 3]
    affixes = Affixes()
    for table in affixes.left, affixes.right:
        met = {word: priors[word] for word in own_words if word not in characters}
        attested = met.copy()
        for text, count in recurring:
            for size in (1, 2) if len(text) > 4 else (1,):
                if table is affixes.left:
                    affix, rest, edge = text[:size], text[size:], text[size : size + 2]
                else:
                    affix, rest, edge = text[-size:], text[:-size], text[-size - 2 : -size]
                if edge[0] in characters and edge[1] in characters:
                    met[affix] = met.get(affix, 0) + 1
                    if counts.get(rest, 0) * _ATTESTED >= count:
                        attested[affix] = attested.get(affix, 0) + 1
        for affix, strings in sorted(attested.items()):
            share = min(0.99, round(strings / (met[affix] + 2), 4))
            if affix in own_words:
                is_affix = share > _WORD_SHARE
            else:
                least = _CHARACTER_SHARE if len(affix) == 1 else _PAIR_SHARE
                is_affix = share > least and strings >= _LEAST_STRINGS
            if is_affix:
                table[affix] = share
    return affixes


class Boundaries:
    """Cuts leftovers at the affixes, given how often each is met as a whole leftover."""

    def __init__(
        self, counts: Mapping[str, int], affixes: Affixes, characters: Collection[str]
    ) -> None:
        self._counts, self._left, self._right = counts, affixes.left, affixes.right
        # These are context on both sides and no characters of names, so they may part two names.
        both = self._left.keys() & self._right.keys()
        words = sorted(word for word in both if len(word) == 1 and word not in characters)
        self._split = re.compile(f"[\n{''.join(words)}]").split

    def settled(self) -> Counter[str]:
        """The counts of the strings that remain."""
        # What is met once is only split, which is quick, and most of that is then still alone.
        found = Counter(self._split("\n".join(t for t, n in self._counts.items() if n == 1)))
        found.update({text: count for text, count in self._counts.items() if count > 1})
        settled: Counter[str] = Counter()
        for text, count in found.items():
            for piece in self.pieces(text) if count > 1 else [text]:
                settled[piece] += count
        return settled

    def pieces(self, text: str, count: int = 0) -> Iterator[str]:
        """在韦德里纳说 gives 韦德里纳. `count` is that of a leftover which the text was cut from.

        A string keeps its affix if it is much commoner with it, as 加拿大 is. The surer the affix,
        the more that takes, and one of share 1 is always cut off.
        """
        count = max(count, self._counts.get(text, 0))
        for share, cut in self._cuts(text):
            without = max(self._counts.get(piece, 0) for piece in cut)
            if (count - _CHANCE) * (1 - share) <= without:
                for piece in filter(None, cut):
                    yield from self.pieces(piece, count)
                return
        yield text

    def _cuts(self, text: str) -> Iterator[tuple[float, list[str]]]:
        for size in 2, 1:
            if share := self._right.get(text[-size:]):
                yield share, [text[:-size]]
            if share := self._left.get(text[:size]):
                yield share, [text[size:]]
        if len(pieces := self._split(text)) > 1:
            yield self._right[text[len(pieces[0])]], pieces
