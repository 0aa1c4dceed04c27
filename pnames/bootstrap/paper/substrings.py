"""s1: how typical of the name set a candidate's substrings of one to three characters are."""

from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np

from pnames.bootstrap.paper.leftovers import CODE_POINTS, SEPARATOR, Marks, codes_of, mask_of
from pnames.tagger.training.alphabet import Floats, Ints
from pnames.tagger.training.reference import Reference

SIZES = (1, 2, 3)
_NAME_LIKE = 0.35  # a candidate whose mean ratio is above this counts in the name set
_ROUNDS = 20  # at most
_SMOOTHING = 2  # the weight of a ratio's prior, in candidates
# A character's prior is at first twice the name set's share of the candidates, up to a limit. It
# moves to a low value as the name set grows, and is halfway there at so many characters.
_HIGHEST_PRIOR, _LAST_PRIOR, _HALFWAY = 0.5, 0.2, 500
_LEAST_BALANCE = 0.1  # what another candidate weighs against a name, however few names there are
_REFERENCE_WEIGHT = 0.6  # against the name set
_FREQUENT = 100  # the count at which a candidate is half sure to be a word of some kind
_WORD_POWER = 0.4  # of s1, for a sure word that is no Chinese personal name
_SURNAME_SHARE = 0.0005  # of the reference's Chinese personal names
_SHORT_STEM = 50  # two characters are a stem only if they are this many times commoner
_STEM_PENALTY = 0.85


class Substrings:
    def __init__(
        self, counts: Mapping[str, int], seeds: Collection[str], reference: Reference, weight: float
    ) -> None:
        """`counts` has the candidates. Each size weighs `weight` times the one before."""
        self._counts, self._weight = np.array(list(counts.values())), weight
        self._has_seeds = np.array([sum(seed in text for seed in seeds) > 1 for text in counts])
        codes = codes_of("\n".join([*counts, "", "", ""])).astype(np.int64)
        self._length, owners = len(codes), np.cumsum(codes == SEPARATOR)
        self._firsts = np.cumsum([0, *(len(text) + 1 for text in counts)])[:-1]
        stems = np.array([stem_of(text, counts) for text in counts]).T + self._firsts
        self._has_stem = stems[0] < stems[1]
        # For each size: where a substring starts, whose it is, the number of its string, and
        # whether it reaches outside the stem. 约翰 glued to 300 words tells nothing against 翰.
        self._tables = []
        at = np.flatnonzero(codes != SEPARATOR)
        numbers = np.zeros(len(at), np.int64)
        for size in SIZES:
            fits = codes[at + size - 1] != SEPARATOR
            at = at[fits]
            keys = numbers[fits] * CODE_POINTS + codes[at + size - 1]
            numbers = np.unique(keys, return_inverse=True)[1]
            starts, ends = stems[:, owners[at]]
            self._tables.append((at, owners[at], numbers, (at < starts) | (at + size > ends)))
        characters = codes[codes != SEPARATOR]
        self._is_seed = mask_of(seeds)[characters] & self._has_seeds[owners[codes != SEPARATOR]]
        # Chinese personal names count against a character as common words do.
        native = Counter("".join(reference.full_names).replace(" ", ""))
        self._ordinary = (_shares(reference.in_words()) + _shares(native))[characters]
        surnames = _shares(Counter(name[0] for name in reference.full_names)) > _SURNAME_SHARE
        sizes = np.array(list(map(len, counts)))
        self._is_long = (sizes > 3) | (sizes == 3) & ~surnames[codes[self._firsts]]

    def s1(self, given: Marks, blocked: Marks) -> Floats:
        """Grow the name set until it rests, from the candidates with two seed characters.

        Then weigh each candidate's mean ratio with that of its weakest character.
        """
        eligible = ~(blocked | self._has_stem)
        names = self._has_seeds & eligible | given
        for _ in range(_ROUNDS):
            mean, weakest = self.ratios(names)
            before, names = names, (mean > _NAME_LIKE) & eligible | given
            if (names == before).all():
                break
        # A frequent string with no stem has nothing glued on, so its weakest character matters
        # less. If it is long, as 意大利 is, it is a name of some kind, and less evidence will do.
        is_word = self._counts / (self._counts + _FREQUENT) * ~self._has_stem
        s1 = mean ** ((1 + is_word) / 2) * weakest ** ((1 - is_word) / 2)
        s1 **= 1 - (1 - _WORD_POWER) * is_word * self._is_long
        s1 *= np.where(self._has_stem, _STEM_PENALTY, 1)
        return np.where(given, 1, s1 * names.any())

    def ratios(self, names: Marks) -> tuple[Floats, Floats]:
        """For each candidate, the weighted mean of its substrings' ratios, and its weakest.

        A ratio is the substring's count in the name set over its count in all the candidates,
        without this one. Its prior comes from the two shorter substrings that it is made of.
        """
        inside = names[self._tables[0][1]].sum()  # characters
        balance = np.clip(inside / (len(self._ordinary) - inside + 1), _LEAST_BALANCE, 1)
        sums, weights = np.zeros((2, len(names)))
        by_size = np.zeros((len(SIZES), self._length))
        for i, (at, owners, numbers, is_outside) in enumerate(self._tables):
            in_names = _in_others(numbers, names[owners])
            elsewhere = balance * _in_others(numbers, ~names[owners] & is_outside)
            if i:
                prior = np.sqrt(by_size[i - 1, at] * by_size[i - 1, at + 1])
            else:
                first = min(2 * names.mean(), _HIGHEST_PRIOR)
                prior = np.average((first, _LAST_PRIOR), weights=(_HALFWAY, inside))
                prior = np.where(self._is_seed, 1, prior)  # two seeds vouch for each other
                elsewhere += _REFERENCE_WEIGHT * (inside + _HALFWAY) * self._ordinary
            ratios = (in_names + _SMOOTHING * prior) / (in_names + elsewhere + _SMOOTHING)
            by_size[i, at] = ratios
            sums += self._weight**i * np.bincount(owners, ratios, len(names))
            weights += self._weight**i * np.bincount(owners, minlength=len(names))
        # As in Sconf, the better of its two pairs may carry a weak character.
        alone, paired = by_size[0], np.maximum(by_size[1], np.roll(by_size[1], 1))
        carried = np.where(alone > 0, np.maximum(alone, np.sqrt(alone * paired)), 1)
        return sums / weights, np.minimum.reduceat(carried, self._firsts)


def stem_of(text: str, counts: Mapping[str, int]) -> tuple[int, int]:
    """Where a commoner candidate begins or ends this one, as 特斯拉 does 特斯拉追尾; or (0, 0)."""
    most, stem = counts[text], (0, 0)
    for size in range(2, len(text)):
        for start in 0, len(text) - size:
            count = counts.get(text[start : start + size], 0) // (_SHORT_STEM if size == 2 else 1)
            if count > most:
                most, stem = count, (start, start + size)
    return stem


def _in_others(numbers: Ints, is_counted: Marks) -> Floats:
    """How often each place's string stands at the other counted places."""
    counts: Floats = np.bincount(numbers, is_counted).astype(float)[numbers] - is_counted
    return counts


def _shares(counts: Mapping[str, int]) -> Floats:
    table = np.zeros(CODE_POINTS)
    table[list(map(ord, counts))] = list(counts.values())
    return table / max(1, sum(counts.values()))
