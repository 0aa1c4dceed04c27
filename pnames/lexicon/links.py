"""Which spellings are one name: by sound and context, by a shared gloss, or by the dictionary."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import Bools, Floats
from pnames.lexicon.classifier import classifiers
from pnames.lexicon.concordance import Concordance
from pnames.lexicon.contexts import Contexts
from pnames.lexicon.features import Features, name_features
from pnames.lexicon.pairs import Pairs, are_two, is_sounded
from pnames.lexicon.spellings import Spelling, Spellings
from pnames.lexicon.syllables import are_homophones
from pnames.lexicon.tables import hashes_of, is_japanese, tables
from pnames.text.latin import plain


class Link(NamedTuple):
    score: float
    commoner: str  # a key, as is the next
    rarer: str
    reason: str


def find_links(
    spellings: Spellings,
    min_score: float,
    concordance: Concordance | None = None,
    near_misses: Collection[tuple[str, str]] = (),
) -> list[Link]:
    """With no concordance, they rest on the names alone."""
    pairs = Pairs(spellings.by_key.values(), near_misses)
    tagged = [name for name in pairs.names if name.main.score]
    found = [*_by_gloss(tagged), *_by_region(tagged), *_by_homophones(spellings, near_misses)]
    if len(pairs):
        found += _by_sound(pairs, min_score, concordance)
    return [link for link in found if link.score >= min_score]


def _scores(odds: Floats) -> Floats:
    scores: Floats = (0.5 + np.tanh(odds.astype(float) / 2) / 2).round(3).clip(max=0.999)
    return scores


def keep_possible(pairs: Pairs, features: Features, wanted: Bools) -> Features:
    """Narrow the pairs to those that are wanted and that no rule forbids, with their features."""
    wanted = wanted & ~_are_known_as_two(features)
    pairs.keep(wanted)
    possible = np.array([not are_two(one, other) for one, other in pairs], bool)
    pairs.keep(possible)
    return {name: np.asarray(values)[wanted][possible] for name, values in features.items()}


def _are_known_as_two(features: Features) -> Bools:
    """Two entries of the dictionary, or the names of two people who never go without the rest."""
    has = {name: np.asarray(values) > 0 for name, values in features.items()}
    two_people: Bools = (
        has["rarer only in its own full name"] & has["commoner only in its own full name"]
    )
    sound_alike = has["same syllables"] & ~has["two characters"]  # which is no longer chance
    return two_people | (has["famous apart"] & ~sound_alike)


def _by_sound(pairs: Pairs, min_score: float, concordance: Concordance | None) -> Iterator[Link]:
    features = name_features(pairs)
    least = parameters.WORTH_CONTEXT if concordance else min_score
    odds = features["odds"] = classifiers().of_names.odds(features)
    features = keep_possible(pairs, features, _scores(odds - pairs.crowding) >= least)
    odds = np.asarray(features["odds"]) - pairs.crowding
    placed = np.array([concordance is not None and one.count > 0 for one, _ in pairs], bool)
    if concordance and placed.any():
        contexts = Contexts(pairs, concordance, pairs.one[placed], pairs.other[placed])
        features = {name: np.asarray(values)[placed] for name, values in features.items()}
        features |= contexts.features()
        # A crowd of names makes chance likeness commoner, but not within one passage.
        is_far = np.asarray(features[f"commoner within {parameters.WINDOWS[2]}"]) == 0
        weighed = classifiers().with_context.odds(features) - pairs.crowding * is_far
        odds[placed] = np.where(contexts.are_impossible(), -np.inf, weighed)
    for (one, other), score in zip(pairs, _scores(odds).tolist(), strict=True):
        yield Link(score, one.key, other.key, "sound")


def _by_homophones(
    spellings: Spellings, near_misses: Collection[tuple[str, str]]
) -> Iterator[Link]:
    """A term that is not written by sound can still be mistyped: 风暴要赛. But 黑泽千穗 is another
    person than 黑泽千岁, and two characters are too often a homophone by chance.
    """
    for term, found in near_misses:
        spelling = spellings.by_key[term]
        if (
            spelling.is_approved
            and len(term) > 2
            and found in spellings.by_key
            and not (is_sounded(spelling) or is_japanese(found))
            and are_homophones(term, found)
        ):
            yield Link(parameters.KNOWN, term, found, "sound")


def _by_gloss(names: list[Spelling]) -> Iterator[Link]:
    """碧咸（Beckham） is too far from its original to count, but 贝克汉姆（Beckham） vouches."""
    glossed = defaultdict(list)
    for name in names:
        if words := name.latin or name.main.bracket:
            glossed[plain(words)].append(name)
    for one, *others in glossed.values():
        for other in others:
            two_people = one.full_names and other.full_names  # unless their sound links them too
            vouched = one.latin or other.latin
            sure = (one.latin and other.latin) or one.main.type == other.main.type
            if vouched and sure and not two_people and not are_two(one, other):
                yield Link(parameters.KNOWN, one.key, other.key, "gloss")


def _by_region(names: list[Spelling]) -> Iterator[Link]:
    """The mainland and the Taiwan or Hong Kong name of one thing: 悉尼 and 雪梨."""
    rank = {key: n for n, key in enumerate(hashes_of(name.key for name in names).tolist())}
    for pair in tables()["regional"].tolist():
        if all(key in rank for key in pair):
            one, other = (names[number] for number in sorted(map(rank.__getitem__, pair)))
            if len({name.main.type == "PER" for name in (one, other) if name.main.type}) < 2:
                yield Link(parameters.KNOWN, one.key, other.key, "region")
