"""Types without labels: a few sure signs type some names, whose contexts then type the rest.

A tagger's own types are never taught to the next, since the commonest type would swallow all.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from pnames.tagger.labelled import Labelled
from pnames.tagger.modelfile import Tables
from pnames.tagger.spans import TYPES
from pnames.tagger.training import evidence
from pnames.tagger.training.alphabet import Alphabet, Floats, Keys
from pnames.tagger.training.evidence import FEATURES, Mention
from pnames.tagger.training.generic import generic_words
from pnames.tagger.training.reference import TAG_TYPES, Reference
from pnames.tagger.training.regression import softmax
from pnames.tagger.training.senses import fit_senses
from pnames.text.dots import parts
from pnames.text.script import fold

_OWN = TYPES[:3]  # a name is MISC only by the word after it
_TAGGED = TAG_TYPES | {"nz": "ORG"}  # most of the foreign ones are firms: 摩托罗拉
_ROUNDS = 3
_VOTERS, _TEACHERS = 80_000, 20_000  # mentions
_SURE = 0.85
# Some features, the weight of each, and the strength of its smoothing. They are not independent.
_CONTEXT = (slice(FEATURES.index("form") + 1, len(FEATURES)), 0.5, 8)
_TOPIC = (evidence.TOPIC, 0.15, 100)


def induce_types(
    alphabet: Alphabet, reference: Reference, found: Sequence[Labelled], made: Sequence[Labelled]
) -> Tables:
    """The sense tables, from the names `found` in text and the typed names of `made` examples."""
    typed = [Mention(r.text, s.start, s.end, s.type or "") for r in made for s in r.spans]
    typed = typed[:_TEACHERS]
    places = [(fold(record.text), s.start, s.end) for record in found for s in record.spans]
    places = [places[n] for n in np.random.RandomState(0).permutation(len(places))[:_VOTERS]]
    if not places:
        return fit_senses(alphabet, typed, [])
    names, owners = np.unique([text[start:end] for text, start, end in places], return_inverse=True)
    cued = np.array([_cued_type(reference.words, text, end) for text, _, end in places])
    is_free, counts = cued < 0, np.bincount(owners)[:, None] + 1

    def by_name(values: Floats) -> Floats:
        return np.transpose([np.bincount(owners, column) for column in values.T[: len(_OWN)]])

    first = _first_odds(reference, names.tolist())
    first += np.minimum(30 * by_name(np.eye(len(TYPES) + 1)[cued]) / counts, 3)
    keys = evidence.feature_keys(alphabet, places)
    taught = evidence.feature_keys(alphabet, (mention[:3] for mention in typed))
    odds = _bayes(taught, [mention.sense for mention in typed], keys, _CONTEXT)
    odds -= odds.mean(axis=0)
    for _ in range(_ROUNDS):
        # A name's mentions vote on its own type, and the sure names teach the next vote.
        own = softmax(first + 0.7 * by_name(odds) / np.sqrt(counts))[owners]
        sure = np.flatnonzero(is_free & (own.max(axis=1) > _SURE))[:_TEACHERS]
        answers = [TYPES[kind] for kind in own[sure].argmax(axis=1)]
        odds = _bayes(keys[sure], answers, keys, _CONTEXT, _TOPIC)
    # Each mention keeps a say: in a match report even 罗马 is a team.
    senses = np.where(is_free, (np.log(own + 0.02) + odds[:, : len(_OWN)]).argmax(axis=1), cued)
    mentions = [Mention(*p, TYPES[n]) for p, n in zip(places[:_TEACHERS], senses, strict=False)]
    rows = (dict(zip(_OWN, row, strict=True)) for row in by_name(np.eye(len(TYPES))[senses]))
    prior = dict(zip(names.tolist(), rows, strict=True))
    return fit_senses(alphabet, typed[len(mentions) :] + mentions, [prior])


def _bayes(taught: Keys, answers: list[str], keys: Keys, *sets: tuple[slice, float, int]) -> Floats:
    odds = np.zeros((len(keys), len(evidence.SENSES)))
    for features, weight, strength in sets:
        bayes = evidence.naive_bayes(taught[:, features], answers, strength)
        odds += weight * sum(map(bayes.at, keys[:, features].T))
    return odds


def _cued_type(words: Mapping[str, int], text: str, end: int) -> int:
    """The type that a generic word gives the name before it, or -1. 人 in 人士 gives none."""
    for size in (3, 2, 1):
        word = text[end : end + size]
        for number, kind in enumerate(TYPES):
            if word in generic_words(kind):
                return number if size > 1 or words.get(word, 0) < 1000 else -1
        if word in words:
            break
    return -1


def _first_odds(reference: Reference, names: Sequence[str]) -> Floats:
    """Each name's log-odds of each of its own types, by its tags and its dots."""
    tagged: dict[str, Counter[str]] = defaultdict(Counter)
    for tag, counts in reference.names.items():
        for name, count in counts.items():
            tagged[name][_TAGGED[tag]] += count
    for name in names:
        if len(pieces := parts(name)) > 1:
            for piece in (name, *pieces):
                tagged[piece]["PER"] += 1
    guess = (0.5, 0.25, 0.25)
    odds: Floats = np.log(
        [
            [p + 3 * tagged[name][kind] for p, kind in zip(guess, _OWN, strict=True)]
            for name in names
        ]
    )
    return odds
