"""The learned tagger: a model's tables behind the compiled kernel."""

from functools import partial

from pnames.tagger.kernel.tagger import CompiledTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.repair import is_in_name, tag_repaired
from pnames.tagger.spans import TYPES, Span
from pnames.text.damage import Repair


class LearnedTagger(CompiledTagger):
    model: Model

    def __init__(self, model: Model, min_score: float | None = None) -> None:
        super().__init__(model, model.scale.min_score if min_score is None else min_score)

    def __reduce__(self) -> tuple[object, ...]:
        return LearnedTagger, (self.model, self.min_score)

    def type_of(self, text: str, start: int, end: int) -> str:
        odds = self.senses_of(text, start, end)[: len(TYPES)]
        return TYPES[odds.index(max(odds))]

    def repair(self, text: str) -> Repair:
        return Repair(text, partial(is_in_name, self), self.may_be_damaged(text))

    def cleaned(self, text: str) -> str:
        """The text of `repair`, at less cost."""
        return self.repair(text).text if self.may_be_damaged(text) else text

    def repaired(self, text: str, spans: list[Span]) -> list[Span]:
        repair = self.repair(text)
        return tag_repaired(partial(self.tag, repairs=False), repair) if repair else spans
