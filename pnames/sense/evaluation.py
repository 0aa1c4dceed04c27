"""Measuring a disambiguator: a saved model on new examples, or a method by cross-validation."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from pnames.errors import InputError
from pnames.sense.examples import Example
from pnames.sense.information import commonest_first
from pnames.sense.model import SenseModel, SenseSettings, train


class Prediction(NamedTuple):
    sense: str
    decided: str
    commonest: str


class SenseScore(TypedDict):
    examples: int
    precision: float
    recall: float
    f1: float
    decided: dict[str, int]


class SenseReport(TypedDict):
    """`baseline` is the accuracy of always giving the sense that was commonest in training."""

    examples: int
    accuracy: float
    baseline: float
    senses: dict[str, SenseScore]


def outcomes(model: SenseModel, examples: Iterable[Example]) -> Iterator[Prediction]:
    commonest = next(iter(model.rule.examples))
    for context, sense in examples:
        yield Prediction(sense, model.decide(context)[0], commonest)


def cross_validate(
    examples: Sequence[Example],
    settings: SenseSettings,
    place: str,
    folds: int = 5,
    seed: int = 0,
) -> Iterator[Prediction]:
    """Decide each example by a model of the other folds, which are shuffled and stratified."""
    if not 2 <= folds <= len(examples):
        raise InputError(
            f"{place}: cannot make {folds} folds of {len(examples)} examples; lower --folds"
        )
    dealt = random.Random(seed).sample(examples, len(examples))
    dealt.sort(key=lambda example: example[1])
    for fold in range(folds):
        rest = (example for at, example in enumerate(dealt) if at % folds != fold)
        yield from outcomes(train(rest, settings), dealt[fold::folds])


def score(results: Iterable[Prediction]) -> SenseReport:
    """Shares from 0 to 1. A sense that is never decided has a precision of 0."""
    table: dict[str, Counter[str]] = {}
    decided: Counter[str] = Counter()
    baseline = 0
    for outcome, count in Counter(results).items():
        table.setdefault(outcome.sense, Counter())[outcome.decided] += count
        decided[outcome.decided] += count
        baseline += count * (outcome.sense == outcome.commonest)
    senses: dict[str, SenseScore] = {}
    for sense, size in commonest_first({s: row.total() for s, row in table.items()}).items():
        right = table[sense][sense]
        senses[sense] = {
            "examples": size,
            "precision": right / (decided[sense] or 1),
            "recall": right / size,
            "f1": 2 * right / (size + decided[sense]),
            "decided": commonest_first(table[sense]),
        }
    total = decided.total()
    return {
        "examples": total,
        "accuracy": sum(row[sense] for sense, row in table.items()) / total,
        "baseline": baseline / total,
        "senses": senses,
    }
