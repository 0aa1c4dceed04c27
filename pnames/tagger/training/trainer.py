"""The one way from what is known of names, and from examples, to a model's tables."""

from collections.abc import Sequence

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.modelfile import Tables
from pnames.tagger.training.alphabet import FIXED_SHAPES, Alphabet, Floats, Ints
from pnames.tagger.training.examples import TrainingExample
from pnames.tagger.training.features import Feature, character_feature, log_odds, syllables_of
from pnames.tagger.training.fit import Schedule, fit
from pnames.tagger.training.gate import Thresholds, make_gate, open_gate

_SHAPE_STEPS = [-3.2, -2.0, -1.0, -0.1, 0.8, 1.7, 2.6]  # log-odds between the shapes


class Trainer:
    """Works out how names are spelled, which gives the shapes, the gate and the first features."""

    def __init__(
        self,
        alphabet: Alphabet,
        in_text: Floats,
        names: Sequence[str],
        native_persons: Sequence[str],
        other_strings: Sequence[Sequence[str]],
    ) -> None:
        """`in_text` counts each id in running text. `other_strings` are more kinds of string
        that are spelled in a way of their own, such as Japanese names.
        """
        self.alphabet, self._names = alphabet, names
        in_names = alphabet.count(names)
        surnames, given_names, *others = (
            log_odds(alphabet.count(strings), in_text)
            for strings in (
                [name[0] for name in native_persons],
                [name[1:] for name in native_persons],
                *other_strings,
            )
        )
        odds = log_odds(in_names, in_text)
        # A syllable's odds carry over to the homophones that no known name has.
        syllables = syllables_of(alphabet)
        by_sound = (np.bincount(syllables, each).astype(float) for each in (in_names, in_text))
        sounds = log_odds(*by_sound)[syllables]
        ends = (log_odds(alphabet.count(name[end] for name in names), in_names) for end in (0, -1))
        self._gate_odds = np.maximum(odds, (odds + sounds) / 2)
        self._features = [
            character_feature(alphabet, each)
            for each in (odds, *ends, sounds, surnames, given_names, *others)
        ]
        self._tables = {"alphabet": alphabet.table.data, "shapes": _shapes(odds, surnames)}

    def gate(
        self,
        least: Thresholds,
        more_names: Sequence[str] = (),
        counts: tuple[Ints, Ints] | None = None,
    ) -> Tables:
        """A gate that passes the names. `counts` are those of `make_gate`."""
        gate = self._tables | make_gate(self._gate_odds, least, counts)
        return open_gate(gate, self.alphabet, [*self._names, *more_names])

    def train(
        self,
        gate: Tables,
        features: Sequence[Feature],
        examples: Sequence[TrainingExample],
        schedule: Schedule,
    ) -> Tables:
        """All of a model's tables but those of senses."""
        return fit(self._tables | gate, [*self._features, *features], examples, schedule)


def _shapes(odds: Floats, surname_odds: Floats) -> memoryview:
    """Chinese characters go by their odds in names, and surnames get two shapes of their own."""
    shapes = (6 + np.searchsorted(_SHAPE_STEPS, odds)).astype(np.uint8)
    surnames = surname_odds > 1.5
    shapes[surnames] = 14 + (odds[surnames] > 0.5)
    shapes[: layout.FIRST_HAN] = FIXED_SHAPES
    return shapes.data
