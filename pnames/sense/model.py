"""A disambiguator for words in context: either method, with the features that it reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pnames.errors import InputError
from pnames.sense import bayes, flipflop
from pnames.sense.bayes import SMOOTHING, Bayes
from pnames.sense.examples import FIELDS, Context, Example, Form, Windows, context_of
from pnames.sense.features import bayes_features, indicator_values, indicators_within, reach
from pnames.sense.flipflop import FlipFlop
from pnames.sense.partition import MIN_GAIN

# Past about 15 characters, raw Chinese brings more noise than evidence.
_BAYES_WINDOWS: Windows = {"tokens": 50, "text": 15}


@dataclass(frozen=True)
class BayesSettings:
    window: int | None = None
    smoothing: float = SMOOTHING
    min_count: int = 1

    @property
    def windows(self) -> Windows:
        return _BAYES_WINDOWS if self.window is None else dict.fromkeys(FIELDS, self.window)


@dataclass(frozen=True)
class FlipFlopSettings:
    """Without `indicators`, the candidates are the usual ones within the window."""

    window: int = 3
    indicators: tuple[str, ...] = ()
    min_gain: float = MIN_GAIN

    def __post_init__(self) -> None:
        if not self.min_gain >= 0:
            raise InputError(f"the least gain must be 0 or more, not {self.min_gain}")

    @property
    def windows(self) -> Windows:
        return dict.fromkeys(FIELDS, reach(self.indicators) if self.indicators else self.window)


SenseSettings = BayesSettings | FlipFlopSettings


@dataclass(frozen=True)
class SenseModel:
    """`windows` has only the forms of record met in training, since their features differ."""

    rule: Bayes[str] | FlipFlop[str]
    windows: Windows

    def decide(self, context: Context) -> tuple[str, float]:
        """The sense of a context, and its probability by this model."""
        if isinstance(self.rule, Bayes):
            return self.rule.decide(bayes_features(context))
        chosen = [self.rule.indicator] if self.rule.indicator else []
        return self.rule.decide(indicator_values(context, chosen))

    def apply(self, record: dict[str, Any], place: str = "record") -> tuple[str, float]:
        """`decide` for a record such as {"text": "抵达华盛顿", "start": 2, "end": 5}."""
        return self.decide(context_of(record, self.windows, place))

    def summary(self) -> str:
        """One line on what training made of its examples."""
        rule = self.rule
        if isinstance(rule, Bayes):
            learned = f"features: {len(rule.features)}"
        elif rule.indicator:
            learned = f"indicator: {rule.indicator} ({rule.information:.3f} bits)"
        else:
            learned = "no indicator helps, so every answer will be the commonest sense"
        return f"examples: {sum(rule.examples.values())}, senses: {len(rule.examples)}, {learned}"


def train(examples: Iterable[Example], settings: SenseSettings) -> SenseModel:
    """Learn in one pass from contexts that were read with `settings.windows`."""
    forms: set[Form] = set()

    def noted() -> Iterator[Example]:
        for example in examples:
            forms.add(example[0].form)
            yield example

    rule: Bayes[str] | FlipFlop[str]
    if isinstance(settings, BayesSettings):
        pairs = ((bayes_features(context), sense) for context, sense in noted())
        rule = _pruned(bayes.train(pairs, settings.smoothing), settings.min_count)
    else:
        names = settings.indicators or indicators_within(settings.window)
        values = ((indicator_values(context, names), sense) for context, sense in noted())
        rule = flipflop.train(values, settings.min_gain)
    return SenseModel(rule, {form: settings.windows[form] for form in sorted(forms)})


def _pruned(rule: Bayes[str], min_count: int) -> Bayes[str]:
    """Without the rare features, and those that every example has, such as the word itself.

    The latter tell nothing, yet would favour the sense whose contexts are shorter.
    """
    everywhere = sum(rule.examples.values())
    dropped = {feature for feature, n in rule.totals().items() if not min_count <= n < everywhere}
    if not dropped:
        return rule
    kept = {
        sense: {feature: n for feature, n in counts.items() if feature not in dropped}
        for sense, counts in rule.counts.items()
    }
    return Bayes(rule.examples, kept, rule.smoothing)
