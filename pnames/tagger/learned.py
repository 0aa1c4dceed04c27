"""The learned tagger: a model's tables behind the compiled kernel."""

import threading
from collections.abc import Iterable

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import Grams
from pnames.tagger.kernel.reader import Reader
from pnames.tagger.kernel.senses import Senses
from pnames.tagger.kernel.window import Window
from pnames.tagger.modelfile import Model
from pnames.tagger.spans import TYPES, Span


class _PerThread(threading.local):
    def __init__(self, model: Model, grams: Grams, senses: Senses) -> None:
        self.reader = Reader(Window(model.tables, grams), senses, model.tables, model.scale)


class LearnedTagger:
    """Safe to share between threads. Raises ValueError for tables that do not fit together."""

    def __init__(self, model: Model, min_score: float | None = None) -> None:
        self.model = model
        self.min_score = model.scale.min_score if min_score is None else min_score
        tables = model.tables
        self._grams = grams = Grams(tables["slots"], len(tables["weights"]) // layout.ROLES)
        clues = Grams(tables["sense_slots"], len(tables["sense_weights"]) // layout.ROLES)
        self._own = _PerThread(model, grams, Senses(clues, tables["sense_weights"]))

    def __reduce__(self) -> tuple[object, ...]:
        return LearnedTagger, (self.model, self.min_score)

    @property
    def reader(self) -> Reader:
        """The kernel, with this thread's working memory."""
        return self._own.reader

    def window(self) -> Window:
        return Window(self.model.tables, self._grams)

    def tag(self, text: str) -> list[Span]:
        return self._own.reader.read(text, self.min_score)

    def tag_many(self, texts: Iterable[str]) -> list[list[Span]]:
        return self._own.reader.read_many(texts, self.min_score)

    def could_hold_names(self, texts: Iterable[str]) -> list[bool]:
        return list(map(self._own.reader.could_hold_names, texts))

    def type_of(self, text: str, start: int, end: int) -> str:
        odds = self._own.reader.senses_of(text, start, end)[: len(TYPES)]
        return TYPES[odds.index(max(odds))]

    def knows(self, names: Iterable[str]) -> list[bool]:
        """Whether the model met each name, in either script, when it was trained."""
        return list(map(self._own.reader.knows, names))
