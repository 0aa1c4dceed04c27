"""Self-training: what a model finds in the corpus becomes a feature of the next model."""

import zlib
from collections import Counter
from typing import NamedTuple

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.features import usage_source
from pnames.tagger.training.fit import Source
from pnames.tagger.training.table import GramCounter
from pnames.text.dots import parts
from pnames.text.script import fold

FOLDS = 6


def view_of(document: object) -> int:
    """A lesson is taught with the counts of the other folds, as text from outside would be."""
    return 1 + zlib.crc32(str(document).encode()) % FOLDS


class Usage(NamedTuple):
    """By fold: the texts, the names found in them, and the strings that came close."""

    texts: list[list[str]]
    names: list[Counter[str]]
    proposed: list[set[str]]

    @property
    def mentions(self) -> list[str]:
        return [name for names in self.names for name in names.elements()]


def observe(tagger: LearnedTagger, documents: dict[str, str]) -> Usage:
    usage = Usage(*([kind() for _ in range(FOLDS)] for kind in (list, Counter, set)))
    for document, text in documents.items():
        usage.texts[view_of(document) - 1].append(text)
    for texts, names, proposed in zip(*usage, strict=True):
        written: Counter[str] = Counter()
        near = set()
        for spans in tagger.tag_many(texts):
            written.update(span.text for span in spans if span.score >= 0.5)
            near.update(span.text for span in spans)
        for name, count in written.items():
            names[fold(name)] += count
        proposed.update(part for name in near for part in parts(fold(name)))
    return usage


def usage_sources(usage: Usage, alphabet: Alphabet, others: list[Source]) -> list[Source]:
    """How often each string is a name or a part of one, and how often it lies inside one."""
    listed = {gram for source in others for gram in source.grams}
    grams = sorted(
        gram for gram in listed.union(*usage.proposed) if 1 < len(gram) <= layout.LONGEST_GRAM
    )
    counter = GramCounter(alphabet, grams)
    whole, inside, alone, proposed = [], [], [], []
    for texts, names, near in zip(*usage, strict=True):
        pieces: Counter[str] = Counter()
        for name, count in names.items():
            for part in parts(name):
                pieces[part] += count
        whole.append(counter.count(texts))
        inside.append(counter.count(list(names.elements())))
        alone.append([pieces.get(gram, 0) for gram in grams])
        proposed.append([gram in near or gram in listed for gram in grams])

    def views(by_fold: list) -> np.ndarray:
        counts = np.array(by_fold, np.int32)
        return np.vstack([counts.sum(axis=0), counts.sum(axis=0) - counts])

    # A string that only a lesson's own fold proposed would not be in the table for other text.
    seen = views(whole) * (views(proposed) > 0)
    named, within = views(alone), views(inside)
    return [
        usage_source(grams, named, (seen - within + named) * (named > 0), "usage"),
        usage_source(grams, within - named, (seen - named) * (seen > 0), "usage"),
    ]
