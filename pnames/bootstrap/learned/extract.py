"""extract: tag the segments, and gather the evidence for each string that the tagger proposes."""

from collections import Counter
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pnames.bootstrap.learned.candidates import CANDIDATES, Candidate, Gatherer, merge
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import MODEL
from pnames.bootstrap.workspace.segments import read_excerpts
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.kernel import layout
from pnames.tagger.load import load_learned
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.table import GramCounter


def extract(step: Step[LearnedSettings]) -> None:
    """A tagger that was trained anew reads all the segments again; any other only the new ones."""
    again = bool(step.workspace.history[-2].studied)
    paths = step.segment_files(everything=again)
    if not paths:
        return
    new: dict[str, Candidate] = {}
    for found in step.map(Gatherer(step.root / MODEL), paths, "extract"):
        merge(new, found)
    step.row.candidates = len(new)
    mentions = Counter({text: sum(found.forms.values()) for text, found in new.items()})
    table = {} if again else {c.text: c for c in step.read_items(CANDIDATES, Candidate)}
    merge(table, new.values())

    strings = [text for text in table if len(text) <= layout.LONGEST_GRAM]
    counter = Occurrences(step.root / MODEL, strings)
    inside = counter.within(mentions).tolist()
    occurrences = sum(step.map(counter, paths, "count"), np.zeros(len(strings), int)).tolist()
    for text, count, held in zip(strings, occurrences, inside, strict=True):
        table[text].occurrences += count
        table[text].inside += held - mentions[text]
    step.write_items(CANDIDATES, table.values())


class Occurrences:
    """Counts some strings in one segment file."""

    def __init__(self, model: Path, strings: list[str]) -> None:
        self._model, self._strings = model, strings

    def __getstate__(self) -> dict[str, object]:
        return {"_model": self._model, "_strings": self._strings}

    @cached_property
    def _counter(self) -> GramCounter:
        return GramCounter(
            Alphabet.in_tables(load_learned(self._model).model.tables), self._strings
        )

    def __call__(self, path: Path) -> NDArray[np.int32]:
        return self._counter.count([excerpt.text for excerpt in read_excerpts(path)])

    def within(self, names: Counter[str]) -> NDArray[np.int32]:
        return self._counter.count(list(names.elements()))
