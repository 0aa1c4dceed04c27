"""Types the lessons' names, so that the ways of telling senses apart can learn from them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from pnames.tagger.labelled import Labelled
from pnames.tagger.spans import TYPES
from pnames.tagger.training import evidence
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.evidence import CLUES, Mention
from pnames.tagger.training.fit import Tables
from pnames.tagger.training.induction.generic import generic_words
from pnames.tagger.training.induction.lexicon import Lexicon
from pnames.tagger.training.induction.spelling import FOREIGN_PERSON, Floats
from pnames.tagger.training.reference import TAG_TYPES, Reference
from pnames.tagger.training.regression import softmax
from pnames.tagger.training.senses import fit_senses, no_senses
from pnames.text.dots import parts

_OWN = TYPES[:3]  # a name is MISC only by the word after it
_TAGGED = TAG_TYPES | {"nz": "ORG"}  # most of the foreign ones are firms: 摩托罗拉
_CONTEXT = slice(CLUES.index("last letter"), len(CLUES))
_ROUNDS = 3
_VOTERS, _TEACHERS = 80_000, 15_000  # mentions
# The clues, the weight of each, and the strength of its smoothing. They are far from independent.
_CLUE_SETS = ((_CONTEXT, 0.5, 8), (evidence.TOPIC, 0.15, 100))
_METHODS = ("prior", "vectors", "bayes", "flipflop")


def learn_senses(
    alphabet: Alphabet, reference: Reference, lexicon: Lexicon, records: Sequence[Labelled]
) -> Tables:
    """The sense tables, from the reference's context vectors and the records' names."""
    places = [(record.text, s.start, s.end) for record in records for s in record.spans]
    places = [places[n] for n in np.random.RandomState(0).permutation(len(places))[:_VOTERS]]
    if not places:
        return no_senses()
    names, owners = np.unique([text[start:end] for text, start, end in places], return_inverse=True)
    cued = np.array([_cued_type(reference.words, text, end) for text, _, end in places])
    is_free, counts = cued < 0, np.bincount(owners)[:, None] + 1

    def by_name(values: Floats) -> Floats:
        return np.transpose([np.bincount(owners, column) for column in values.T[: len(_OWN)]])

    first = _first_odds(reference, lexicon, names.tolist())
    first += np.minimum(30 * by_name(np.eye(len(TYPES) + 1)[cued]) / counts, 3)
    keys = evidence.clue_keys(alphabet, places)
    vectors = evidence.context_vectors(alphabet, reference.left, reference.right)
    told = 0.5 * np.sum([found.at(keys[:, clue]) for clue, found in vectors.items()], axis=0)
    told -= told.mean(axis=0)
    for _ in range(_ROUNDS):
        # A name's mentions vote on its own type, and the sure names teach the next vote.
        own = softmax(first + 0.7 * by_name(told) / np.sqrt(counts))[owners]
        sure = np.flatnonzero(is_free & (own.max(axis=1) > 0.85))[:_TEACHERS]
        answers = [TYPES[kind] for kind in own[sure].argmax(axis=1)]
        told[:] = 0
        for clues, weight, strength in _CLUE_SETS:
            bayes = evidence.naive_bayes(keys[sure, clues], answers, strength)
            told += weight * sum(map(bayes.at, keys[:, clues].T))
    # Each mention keeps a say: in a match report even 罗马 is a team.
    senses = np.where(is_free, (np.log(own + 0.02) + told[:, : len(_OWN)]).argmax(axis=1), cued)
    mentions = [Mention(*p, TYPES[n]) for p, n in zip(places[:_TEACHERS], senses, strict=False)]
    rows = (dict(zip(_OWN, row, strict=True)) for row in by_name(np.eye(len(TYPES))[senses]))
    prior = dict(zip(names.tolist(), rows, strict=True))
    return fit_senses(alphabet, mentions, [prior], vectors, methods=_METHODS)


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


def _first_odds(reference: Reference, lexicon: Lexicon, names: Sequence[str]) -> Floats:
    """Each name's log-odds of each of its own types, by its tags, its dots and the census."""
    tagged: dict[str, Counter[str]] = defaultdict(Counter)
    for tag, counts in reference.names.items():
        for name, count in counts.items():
            tagged[name][_TAGGED[tag]] += count
    personal = (lexicon.kinds[:, FOREIGN_PERSON] / (lexicon.foreign + 1e-9)).clip(0.1, 0.9)
    as_person = dict(zip(lexicon.texts.tolist(), personal.tolist(), strict=True))
    lines = []
    for name in names:
        person = 0.99 if len(parts(name)) > 1 else as_person.get(name, 0.5)
        guess = (person, (1 - person) / 2, (1 - person) / 2)
        lines.append(
            [share + 3 * tagged[name][kind] for share, kind in zip(guess, _OWN, strict=True)]
        )
    odds: Floats = np.log(lines)
    return odds
