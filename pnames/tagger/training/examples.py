"""Training examples, and the folds that keep an example from seeing its own counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pnames.tagger.kernel import layout
from pnames.tagger.labelled import Labelled
from pnames.tagger.training.alphabet import Ints

FOLDS = 4  # numbered from 1


class TrainingExample(NamedTuple):
    text: str
    marks: bytes  # OUTSIDE, BEGINS, CONTINUES or UNLABELLED for each character
    fold: int  # it is trained with the counts of the other folds, as text from outside would be
    weight: float


def example_of(record: Labelled, fold: int = 0, weight: float = 1) -> TrainingExample:
    marks = bytearray(len(record.text))
    for start, end in record.optional:
        marks[start:end] = bytes([layout.UNLABELLED]) * (end - start)
    for label in record.spans:
        marks[label.start : label.end] = bytes([layout.CONTINUES]) * (label.end - label.start)
        marks[label.start] = layout.BEGINS
    return TrainingExample(record.text, bytes(marks), fold, weight)


def fold_of(block: int) -> int:
    """The fold of the nth block of text. A block is long enough to keep a work's names together."""
    return 1 + block % FOLDS


def leave_out(by_fold: ArrayLike) -> Ints:
    """From a line of counts for each fold: a line for all of them, then for all but each."""
    counts = np.asarray(by_fold, np.int32)
    return np.vstack([counts.sum(axis=0), counts.sum(axis=0) - counts])
