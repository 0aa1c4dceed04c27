"""What each way of telling senses apart learns from mentions, as log-odds under feature keys."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnames.sense import bayes, flipflop
from pnames.tagger.kernel import layout
from pnames.tagger.kernel.senses import write_feature_keys
from pnames.tagger.spans import TYPES
from pnames.tagger.training.alphabet import Alphabet, Keys
from pnames.tagger.training.regression import fit_types

NO_NAME = "NONE"
SENSES = (*TYPES, NO_NAME)  # in the order of a row's columns

# In the order of `kernel.senses.find_features`. Digits count characters from the name.
FEATURES = (
    *("name", "form", "last character", "last pair", "first pair"),
    *("right 1", "right 1-2", "right 2-3", "right 3-4", "left 1", "left 1-2", "left 2-3"),
)
NAME = 0
SURROUNDINGS = slice(layout.SENSE_FEATURES, layout.SENSE_FEATURES + layout.SURROUNDINGS)
TOPIC = slice(SURROUNDINGS.stop, SURROUNDINGS.stop + layout.TOPIC)
_INDICATORS = [
    FEATURES.index(feature) for feature in ("right 1", "right 1-2", "left 1", "left 1-2")
]
_TRUSTED = 20  # mentions of a name's rarer sense, at which its surroundings count for half
_KEY_MASK = (1 << 64 - layout.KEY_SHIFT) - 1


class Mention(NamedTuple):
    text: str
    start: int
    end: int
    sense: str


class Evidence(NamedTuple):
    """A vector of log-odds for each sense, under each key."""

    keys: Keys  # sorted
    odds: NDArray[np.float64]

    @classmethod
    def of(cls, table: Mapping[int, Sequence[float]]) -> "Evidence":
        keys = sorted(table)
        odds = np.array([table[key] for key in keys], float).reshape(-1, len(SENSES))
        return cls(np.array(keys, np.uint64), odds)

    def at(self, keys: Keys) -> NDArray[np.float64]:
        """The vector of each key, or zeros."""
        if not len(self.keys):
            return np.zeros((*keys.shape, len(SENSES)))
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        odds: NDArray[np.float64] = self.odds[places] * (self.keys[places] == keys)[..., None]
        return odds


def feature_keys(alphabet: Alphabet, places: Iterable[tuple[str, int, int]]) -> Keys:
    """A line for each text, start and end: the keys of its FEATURES, SURROUNDINGS and TOPIC.

    The key of a topic character is its id.
    """
    listed = list(places)
    keys = np.zeros((len(listed), TOPIC.stop), np.uint64)
    write_feature_keys(alphabet.text, listed, keys)
    return keys


def name_keys(alphabet: Alphabet, names: Iterable[str]) -> Keys:
    return feature_keys(alphabet, ((name, 0, len(name)) for name in names))[:, NAME]


def conjoin(names: Keys, features: Keys) -> Keys:
    """The key of a feature to one name alone, as `kernel.senses.conjoin` makes it."""
    return (names * np.uint64(layout.CONJOIN) + features) & np.uint64(_KEY_MASK)


def indicated(keys: Keys, indicators: Mapping[int, int]) -> Keys:
    """For each mention, the key of its name with the feature that Flip-Flop chose for that."""
    chosen = np.array([indicators.get(name, NAME) for name in keys[:, NAME].tolist()], np.intp)
    return conjoin(keys[:, NAME], keys[np.arange(len(keys)), chosen])


def naive_bayes(keys: Keys, senses: Sequence[str], strength: float = 2) -> Evidence:
    """log P(feature | sense) for the keys on each mention's line, centred on its mean.

    Smoothing gives each feature `strength` imagined mentions, shared out as the senses are. Adding
    the same to every sense would make each rare feature speak for the rarest sense.
    """
    if not senses:
        return Evidence.of({})
    counted = bayes.train(zip(keys.reshape(len(senses), -1).tolist(), senses, strict=True))
    smoothed = {
        sense: {
            key: counted.counts[sense].get(key, 0) + strength * count / len(senses)
            for key in counted.features
        }
        for sense, count in counted.examples.items()
    }
    model = bayes.Bayes(counted.examples, smoothed, smoothing=1e-12)  # type: ignore[arg-type]
    features = sorted(model.features)
    likelihoods = np.array([model.log_likelihoods[key] for key in features])
    odds = np.zeros((len(features), len(SENSES)))
    odds[:, list(map(SENSES.index, model.senses))] = likelihoods - likelihoods.mean(1)[:, None]
    return Evidence(np.array(features, np.uint64), odds)


def logistic(keys: Keys, senses: Sequence[str]) -> Evidence:
    """Weights for all features and the topic together, to mend what naive Bayes counts twice."""
    used = np.concatenate([keys[:, : len(FEATURES)], keys[:, TOPIC]], axis=1)
    features, columns = np.unique(used, return_inverse=True)
    rates = np.where(features < layout.CHAR_IDS, 0.02 * (features != layout.EDGE), 0.3)
    answers = np.array(list(map(TYPES.index, senses)), np.intp)
    weights = fit_types(columns.reshape(used.shape), rates, answers)
    return Evidence(features, np.pad(weights, ((0, 0), (0, 1))))


def shares(keys: Keys, counts: Sequence[Mapping[str, float]], strength: float = 1) -> Evidence:
    """The log of each key's share of each type, from counts that were taken elsewhere."""
    table: dict[int, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(SENSES)))
    for key, by_type in zip(keys.tolist(), counts, strict=True):
        table[key][: len(TYPES)] += [by_type.get(kind, 0) for kind in TYPES]
    found = Evidence.of(table)  # type: ignore[arg-type]
    logs = np.log(found.odds[:, : len(TYPES)] + strength / len(TYPES))
    found.odds[:, : len(TYPES)] = logs - logs.mean(1)[:, None]
    return found


def flip_flop(keys: Keys, senses: Sequence[str]) -> tuple[dict[int, int], Evidence]:
    """For each name with several senses, the feature that best tells them apart, if one does.

    The evidence, under `conjoin` keys, is how a value's group shifts the name's own odds.
    """
    by_name = defaultdict(list)
    for name, values, sense in zip(
        keys[:, NAME].tolist(), keys[:, _INDICATORS].tolist(), senses, strict=True
    ):
        by_name[name].append((values, sense))
    labels = [FEATURES[feature] for feature in _INDICATORS]
    chosen, table = {}, {}
    for name, examples in by_name.items():
        if len({sense for _, sense in examples}) < 2:
            continue
        pairs = ((dict(zip(labels, row, strict=True)), sense) for row, sense in examples)
        model = flipflop.train(pairs, min_evidence=4)  # among thousands of names, luck is common
        if model.indicator is None:
            continue
        chosen[name] = FEATURES.index(model.indicator)
        overall = np.array([model.examples.get(sense, 0) + 0.1 for sense in SENSES])
        overall /= overall.sum()
        seen = Counter(row[labels.index(model.indicator)] for row, _ in examples)
        for group in model.groups:
            counts = np.array([group.senses.get(sense, 0) for sense in SENSES]) + 2 * overall
            shift = np.log(counts / counts.sum() / overall)
            shift -= np.log(counts[:-1].sum() / counts.sum() / overall[:-1].sum())
            values = conjoin(np.array([name], np.uint64), np.array(group.values, np.uint64))
            for key, value in zip(values.tolist(), group.values, strict=True):
                table[key] = shift * seen[value] / (seen[value] + 1)  # one sighting proves little
    return chosen, Evidence.of(table)


def penalties(keys: Keys, senses: Sequence[str]) -> tuple[list[int], Evidence]:
    """Names that are also ordinary strings, and naive Bayes over the surroundings of each."""
    is_name = np.array([sense != NO_NAME for sense in senses], bool)
    names, ambiguous = keys[:, NAME], []
    odds: dict[int, list[float]] = {}
    for name in np.intersect1d(names[is_name], names[~is_name]).tolist():
        lines = np.flatnonzero(names == name)
        if (rarer := min(is_name[lines].sum(), (~is_name[lines]).sum())) >= 2:
            around = conjoin(names[lines, None], keys[lines, SURROUNDINGS])
            found = naive_bayes(around, [TYPES[0] if yes else NO_NAME for yes in is_name[lines]], 1)
            found.odds[:, -1] -= found.odds[:, 0]
            found.odds[:, 0] = 0
            found.odds[:] *= rarer / (rarer + _TRUSTED)
            ambiguous.append(name)
            odds |= zip(found.keys.tolist(), found.odds.tolist(), strict=True)
    return ambiguous, Evidence.of(odds)
