"""Which repeats may be tokens. Most are fragments, or a string with a word glued on."""

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.training.induction.ngrams import LONGEST, Ints, Marks, Repeats
from pnames.tagger.training.induction.seeds import TAGS, Known
from pnames.tagger.training.induction.spelling import FOREIGN, Floats, Strings, letters_at

_FREE = 0.6  # a part is free of a string that holds less than this share of its occurrences
_VERY_FREE = 0.3  # the same, where what is glued on may also be a sound
_STRANGER = 0.05  # the same, for the word inside
_COHESION = 5  # times what chance would give the two halves of any cut
_BOUND = 0.8  # a string that has one neighbour so often is a fragment


def banned(repeats: Repeats, known: Known, ids: Ints, as_parts: Ints) -> Marks:
    """Marks 在巴西, 挪威和瑞典, 古罗马 and 巴西队.

    `ids` are the known strings' numbers, and `as_parts` says how often each repeat stands free.
    """
    counts, places, sizes = repeats.counts, repeats.places, repeats.sizes
    word, total = known.tags[:, TAGS.index("word")], known.tags.sum(axis=1)
    is_word = np.zeros(len(counts), bool)
    is_native = known.kinds[:, FOREIGN].sum(axis=1) < 0.01
    is_word[ids] = (word > 2) & (2 * word > total) | is_native & (total > 30) | known.is_generic
    is_word[: layout.CHAR_IDS] = known.glue

    def is_free(these: Ints, start: Ints | int, size: Ints | int, share: Floats | float) -> Marks:
        part = repeats.at(places[these] + start, np.maximum(size, 1))
        free: Marks = (size == 0) | (size > 1) & (counts[these] < share * as_parts[part])
        return free

    glued = np.zeros(len(counts), bool)
    for start in range(LONGEST):
        for size in (1, 2, 3):
            these = np.flatnonzero(sizes >= max(start + size, size + 1, 3))
            these = these[is_word[repeats.at(places[these] + start, size)]]
            shares = np.clip(60 * known.alone, _VERY_FREE, _FREE)
            share = shares[repeats.letters[places[these] + start]] if size == 1 else _FREE
            after = is_free(these, start + size, sizes[these] - start - size, share)
            glued[these] |= after & is_free(these, 0, start, share)
            glued[these] |= is_free(these, start, size, _STRANGER)
    glued[ids] &= (word > 0) & (sizes[ids] > 3)  # 马克思主义 hides a name
    first, last = repeats.letters[places], repeats.letters[places + sizes - 1]
    for start, ends, group in ((1, first, "before"), (0, last, "after")):
        these = np.flatnonzero(known.letters_in(group)[ends] & (sizes > 2))
        glued[these] |= is_free(these, start, sizes[these] - 1, _VERY_FREE)
    generic = known.letters_in()[last] & (sizes > 2)
    these = np.flatnonzero(generic)  # 共和国 stays whole, though 克里姆林宫 does not
    rest = Strings(letters_at(repeats.letters, places[these], sizes[these] - 1))
    foreign, _, *natives = (spelling.of(rest) for spelling in known.spellings)
    is_sounded = foreign > np.max(natives, axis=0)
    generic[these] = is_sounded | is_free(these, 0, sizes[these] - 1, _VERY_FREE) & ~is_word[these]
    generic[ids] &= known.tags[:, [TAGS.index("nr"), TAGS.index("full name")]].sum(axis=1) == 0
    marks: Marks = glued | generic
    for size in (2, 3):  # 喜马拉雅山脉
        these = np.flatnonzero(sizes > size + 1)
        stems = repeats.at(places[these], sizes[these] - size)
        words = repeats.at(places[these] + sizes[these] - size, size)
        marks[these] |= np.isin(stems, ids[~is_native]) & np.isin(words, ids[known.is_generic])
    marks[ids[known.is_given | known.is_generic]] = False
    return marks


def first_counts(repeats: Repeats, known: Known, ids: Ints) -> Floats:
    """A guess at how often each repeat is a token: often, if it holds together and stands free."""
    counts = repeats.counts.astype(np.float32)
    loosest, bound = np.zeros_like(counts), np.zeros_like(counts)
    is_known = np.zeros(len(counts), bool)
    is_known[ids] = True
    for cut in range(1, LONGEST):
        these = np.flatnonzero(repeats.sizes > cut)
        places, rest = repeats.places[these], repeats.sizes[these] - cut
        left, right = repeats.at(places, cut), repeats.at(places + cut, rest)
        loosest[these] = np.maximum(loosest[these], counts[left] * counts[right])
        # 俄亥俄 is whole though 州 always follows it, but 罗马帝 is not.
        is_generic = known.letters_in()[repeats.letters[places + cut]]
        binds = (rest == 1) & (~is_generic | is_known[repeats.at(places + cut - 1, 2)])
        np.maximum.at(bound, left[binds], counts[these[binds]])
        if cut == 1:
            np.maximum.at(bound, right, counts[these])
    is_whole = (counts * len(repeats.letters) > _COHESION * loosest) & (bound < _BOUND * counts)
    is_whole &= ((repeats.sizes < 5) | (counts > 10)) & (repeats.sizes < LONGEST)
    guess = 0.3 * counts * is_whole
    guess[: layout.CHAR_IDS] = 0.02 * counts[: layout.CHAR_IDS]
    return guess.astype(float)
