"""Flip-Flop: decide a sense from the one indicator that tells the senses apart best."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf, log2
from typing import Generic, Self, TypeVar

from pnames.errors import InputError
from pnames.sense.information import commonest_first, held_out_information, mutual_information
from pnames.sense.partition import MIN_GAIN, partition

Value = TypeVar("Value", bound=Hashable)

# The least that accepts a perfect indicator of two values with two examples each (2.3 bits).
MIN_EVIDENCE = 2.0


@dataclass(frozen=True)
class ValueGroup(Generic[Value]):
    """Values that point the same way and their examples by sense, each with the commonest first."""

    values: list[Value]
    senses: dict[str, int]

    @classmethod
    def of(cls, values: list[Value], counts: Mapping[str, int], order: Iterable[str]) -> Self:
        """Senses with equal counts keep their `order`."""
        senses = Counter({sense: counts[sense] for sense in order if counts.get(sense)})
        return cls(values, dict(senses.most_common()))


@dataclass(frozen=True)
class FlipFlop(Generic[Value]):
    """`indicator` is None, with no groups and 0 bits, if no indicator helps.

    `examples` counts all examples by sense, commonest first. `information` is I(group; sense) in
    training and `held_out` the indicator's `held_out_information`, both in bits.
    """

    examples: dict[str, int]
    indicator: str | None
    groups: list[ValueGroup[Value]]
    information: float
    held_out: float

    @cached_property
    def _senses_by_value(self) -> dict[Value | None, dict[str, int]]:
        return {value: group.senses for group in self.groups for value in group.values}

    def decide(self, values: Mapping[str, Value]) -> tuple[str, float]:
        """The commonest sense of the value's group, and its share of that group's examples.

        A value that training never met gets the commonest sense of all.
        """
        value = None if self.indicator is None else values.get(self.indicator)
        senses = self._senses_by_value.get(value, self.examples)
        best = max(senses, key=senses.__getitem__)
        return best, senses[best] / sum(senses.values())


def train(
    examples: Iterable[tuple[Mapping[str, Value], str]],
    min_gain: float = MIN_GAIN,
    min_evidence: float = MIN_EVIDENCE,
) -> FlipFlop[Value]:
    """Choose among the indicators of `({indicator: value}, sense)` pairs.

    Every example gives every indicator a value, such as "" for "no word there". A partition is
    credited with no more information than its indicator shows on held-out examples, or the
    indicator with the most values would win by memorising them.

    Two rules matter only for small sets, where some indicator always fits by chance. One needs
    `min_evidence` held-out bits over all the examples together, and the nth pays log2(n) of them:
    so list the likeliest first.
    """
    counted: Counter[str] = Counter()
    tables: dict[str, dict[Value, dict[str, int]]] = {}
    for values, sense in examples:
        counted[sense] += 1
        for indicator, value in values.items():
            row = tables.setdefault(indicator, {}).setdefault(value, {})
            row[sense] = row.get(sense, 0) + 1
    if not counted:
        raise InputError("no examples to learn from")
    senses = commonest_first(counted)
    total = counted.total()
    candidates = []
    for rank, (indicator, table) in enumerate(tables.items(), 1):
        held_out = held_out_information(table)
        if held_out > max(min_gain, min_evidence / total, 1e-12):
            candidates.append((indicator, held_out, log2(rank) / total))
    best: FlipFlop[Value] = FlipFlop(senses, None, [], 0.0, 0.0)
    credit = -inf
    for indicator, held_out, cost in sorted(candidates, key=lambda c: c[2] - c[1]):
        if held_out - cost <= credit:
            break  # nor can any later one win
        groups = _groups(tables[indicator], senses, min_gain)
        bits = mutual_information(dict(enumerate(group.senses for group in groups)))
        if len(groups) > 1 and bits - cost > credit:
            best = FlipFlop(senses, indicator, groups, bits, held_out)
            credit = min(bits, held_out) - cost
    return best


def _groups(
    table: Mapping[Value, Mapping[str, int]], senses: Iterable[str], min_gain: float
) -> list[ValueGroup[Value]]:
    """The largest group first."""
    groups = []
    for values in partition(table, min_gain):
        counts: Counter[str] = Counter()
        for value in values:
            counts.update(table[value])
        values.sort(key=lambda value: (-sum(table[value].values()), repr(value)))
        groups.append(ValueGroup.of(values, counts, senses))
    return sorted(groups, key=lambda group: -sum(group.senses.values()))
