"""What the names themselves say about two spellings being one, as numbers for the classifier."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from pnames.lexicon import parameters
from pnames.lexicon.arrays import CODES, Floats, codes_of
from pnames.lexicon.gender import FEMININE
from pnames.lexicon.pairs import Pairs, frames
from pnames.lexicon.spellings import Spelling
from pnames.lexicon.syllables import trait_table
from pnames.lexicon.tables import frequencies, hashes_of, is_in, pair_hashes
from pnames.lexicon.words import word_counts
from pnames.text.latin import letters_table

Features = dict[str, ArrayLike]


def name_features(pairs: Pairs) -> Features:
    return (
        _of_sound(pairs)
        | _of_characters(pairs)
        | _of_lists(pairs)
        | _of_use(pairs)
        | _of_full_names(pairs)
    )


def _both(pairs: Pairs, name: str, values: Floats) -> Features:
    return {f"commoner {name}": values[pairs.one], f"rarer {name}": values[pairs.other]}


def _each(pairs: Pairs, value: Callable[[Spelling], float]) -> Floats:
    return np.array(list(map(value, pairs.names)), np.float32)


def _of_sound(pairs: Pairs) -> Features:
    own = pairs.distance.odds(np.arange(len(pairs.keys)).repeat(2).reshape(-1, 2))
    found: Features = {
        "sound": pairs.sound.clip(max=14),
        "sound lost": ((own[pairs.one] + own[pairs.other]) / 2 - pairs.sound).clip(max=14),
    }
    for trait in ("syllable", "rough", "consonant"):
        values = trait_table(trait)[pairs.codes] + (pairs.codes > 0)
        found[f"same {trait}s"] = (values[pairs.one] == values[pairs.other]).all(axis=1)
    return found


@cache
def _character_tables() -> tuple[Floats, Floats]:
    """How common each character is as a word of its own, and how much it is used for sounds."""
    words = {word: count / 30 for word, count in word_counts().items() if len(word) == 1}
    pieces = {char: len(own) for char, own in letters_table().characters.items()}
    tables = np.zeros((2, CODES), np.float32)
    tables[0, codes_of("".join(words))] = np.log1p(list(words.values()))
    tables[1, codes_of("".join(pieces))] = np.log1p(list(pieces.values()))
    return tables[0], tables[1]


def _of_characters(pairs: Pairs) -> Features:
    """的意志 is not 德意志, but 施待略夫 can only be a slip, since no name is written with 待."""
    prefix, suffix, removed, added = pairs.edits()
    one, other = pairs.codes[pairs.one], pairs.codes[pairs.other]
    is_new = other > 0
    for column in one.T:
        is_new &= other != column[:, None]
    as_words, as_sounds = _character_tables()
    shorter = np.minimum(pairs.sizes[pairs.one], pairs.sizes[pairs.other])
    is_feminine = np.isin(pairs.codes, codes_of(FEMININE)).max(axis=1)
    return {
        "two characters": shorter == 2,
        "length": shorter.clip(max=6),
        "lengths differ": np.abs(removed - added).clip(max=3),
        "characters changed": np.maximum(removed, added).clip(max=4),
        "new characters": is_new.sum(axis=1).clip(max=3),
        "first changed": prefix == 0,
        "last changed": suffix == 0,
        "rarer adds an end": (removed == 0) & (prefix * suffix == 0),
        "rarer lacks an end": (added == 0) & (prefix * suffix == 0),
        "new character as a word": (as_words[other] * is_new).max(axis=1),
        "new character as a sound": np.where(is_new, as_sounds[other], 3.5)
        .min(axis=1)
        .clip(max=3.5),
        "one is feminine": is_feminine[pairs.one] != is_feminine[pairs.other],
    }


def _of_lists(pairs: Pairs) -> Features:
    hashes = hashes_of(pairs.keys)
    both = pair_hashes(hashes[pairs.one], hashes[pairs.other])
    attested, plausible = is_in("attested", both), is_in("plausible", both)
    found: Features = {"attested": attested, "plausible": plausible}
    for table in ("listed", "famous"):
        has = is_in(table, hashes)
        found |= _both(pairs, table, has.astype(np.float32))
        found[f"{table} apart"] = has[pairs.one] & has[pairs.other] & ~attested & ~plausible
    is_word = _each(pairs, lambda name: name.key in word_counts())
    frequency = frequencies(hashes).clip(max=8).astype(np.float32)
    return found | _both(pairs, "frequency", frequency) | _both(pairs, "is a word", is_word)


def _of_use(pairs: Pairs) -> Features:
    approved = _each(pairs, lambda name: name.is_approved)
    counts = _each(pairs, lambda name: name.count)
    one = np.maximum(counts, approved * parameters.APPROVED_COUNT)[pairs.one]
    # A text that never has the approved spelling has another in its place, however often.
    other = np.where(counts[pairs.one], np.minimum(counts[pairs.other], one), 1)
    scores = np.maximum(_each(pairs, lambda name: name.main.score), approved)
    types = np.array([name.main.type or "" for name in pairs.names], "U4")
    typed = (types[pairs.one] != "") & (scores[pairs.other] > 0)
    return _both(pairs, "tagger's doubt", np.log(1.01 - scores)) | {
        "commoner count": np.log(one.clip(max=200)),
        "commoner once": one == 1,
        "rarer count": np.log(other.clip(max=20)),
        "rarer once": other == 1,
        "rarer untagged": scores[pairs.other] == 0,
        "types differ": typed & (types[pairs.one] != types[pairs.other]),
        "person": np.where(typed, types[pairs.one], types[pairs.other]) == "PER",
        "rarer glossed": _each(pairs, lambda name: bool(name.latin))[pairs.other],
        "names": np.full(len(pairs), np.log(np.clip(len(pairs.keys), 20, parameters.BOOK))),
    }


def _of_full_names(pairs: Pairs) -> Features:
    """Two full names agree if the rest of them does, as 约翰·史密斯 and 约翰·史密司 do."""
    own = list(map(frames, pairs.names))
    is_part = np.array([bool(each) for each in own], bool)
    both = np.flatnonzero(is_part[pairs.one] & is_part[pairs.other])
    fillers: dict[tuple[str, ...], int] = defaultdict(int)
    for each in own:
        for frame in each:
            fillers[frame] += 1
    numbers = list(zip(pairs.one[both].tolist(), pairs.other[both].tolist(), strict=True))
    alike = defaultdict(set)
    for (i, j), is_close in zip(
        numbers, (pairs.sound[both] > parameters.SAME_SOUND).tolist(), strict=True
    ):
        if is_close:
            alike[pairs.keys[i]].add(pairs.keys[j])
            alike[pairs.keys[j]].add(pairs.keys[i])

    @cache
    def beside(number: int) -> set[str]:
        found = {part for frame in own[number] for part in frame}
        return found.union(*(alike.get(part, ()) for part in found))

    agree, specific = np.zeros((2, len(pairs)), np.float32)
    for at, (i, j) in zip(both.tolist(), numbers, strict=True):
        if agreeing := [frame for frame in own[j] if beside(i).issuperset(frame)]:
            agree[at] = len(agreeing) / len(own[j])
            specific[at] = max(1 / max(1, fillers[frame] - 1) for frame in agreeing)
    never_alone = _each(pairs, lambda name: name.count > 0 and not name.alone)
    return {
        "full names agree": agree,
        "full names agree, and no others": specific,
        "full names differ": is_part[pairs.one] & is_part[pairs.other] & (agree == 0),
        "rarer has its own full name": is_part[pairs.other] & (agree == 0),
        "rarer only in its own full name": never_alone[pairs.other] * (agree == 0),
        "commoner only in its own full name": never_alone[pairs.one] * (agree == 0),
        "commoner's full names": np.log1p([min(len(each), 20) for each in own])[pairs.one],
    }
