"""What a tagger finds in raw text, as features and examples for the next tagger."""

import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log1p
from typing import NamedTuple

from pnames.tagger.kernel import layout
from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.spans import Span
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.examples import FOLDS, leave_out
from pnames.tagger.training.features import Feature, usage_feature
from pnames.tagger.training.table import GramCounter
from pnames.text.dots import parts
from pnames.text.script import name_key

NEAR_MISS = 0.03  # the least score of the spans that are wanted here
_DOUBTFUL, _SURE = 0.1, 0.7  # between these scores, a span stays unlabelled
_CONTEXT = 10  # characters on each side of a span
_FLAT = 0.6  # a string's count is raised to this power, so that rare names get their turn


class TaggedText(NamedTuple):
    text: str
    fold: int
    spans: list[Span]


class Usage:
    """By fold: the texts, the names found in them, and the strings that came close."""

    def __init__(self, tagged: Sequence[TaggedText]) -> None:
        self._texts, self._names, self._proposed = [], [], []
        for fold in range(1, FOLDS + 1):
            these = [each for each in tagged if each.fold == fold]
            spans = [span for each in these for span in each.spans]
            names: Counter[str] = Counter()
            for name, count in Counter(s.text for s in spans if s.score >= 0.5).items():
                names[name_key(name)] += count
            self._texts.append([each.text for each in these])
            self._names.append(names)
            self._proposed.append(set(_parts(map(name_key, {span.text for span in spans}))))

    def names(self, without: int = 0) -> Counter[str]:
        """The names of all folds, or of all but one."""
        total: Counter[str] = Counter()
        for fold, names in enumerate(self._names, 1):
            total.update(names if fold != without else {})
        return total

    def features(self, alphabet: Alphabet, others: list[Feature]) -> list[Feature]:
        """How often each string is a name or a part of one, and how often it lies inside one."""
        listed = {gram for feature in others for gram in feature.grams}
        grams = sorted(
            g for g in listed.union(*self._proposed) if 1 < len(g) <= layout.LONGEST_GRAM
        )
        counter = GramCounter(alphabet, grams)
        whole, inside, alone, proposed = [], [], [], []
        for texts, names, near in zip(self._texts, self._names, self._proposed, strict=True):
            pieces: Counter[str] = Counter()
            for name, count in names.items():
                pieces.update(dict.fromkeys(parts(name), count))
            whole.append(counter.count(texts))
            inside.append(counter.count(list(names.elements())))
            alone.append([pieces.get(gram, 0) for gram in grams])
            proposed.append([gram in near or gram in listed for gram in grams])
        # A string that only an example's own fold proposed would not be there for other text.
        seen = leave_out(whole) * (leave_out(proposed) > 0)
        named, within = leave_out(alone), leave_out(inside)
        return [
            usage_feature(grams, named, (seen - within + named) * (named > 0)),
            usage_feature(grams, within - named, (seen - named) * (seen > 0)),
        ]


def type_counts(tagged: Iterable[TaggedText]) -> dict[str, dict[str, float]]:
    """For each name, its share of each type, of as many counts as the logarithm of its own."""
    found = Counter((s.text, s.type) for each in tagged for s in each.spans if s.score > _SURE)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (name, kind), count in found.items():
        counts[name_key(name)][kind] += count
    return {
        name: {
            kind: count / by_type.total() * log1p(by_type.total())
            for kind, count in by_type.items()
        }
        for name, by_type in counts.items()
    }


def pseudo_labels(tagged: Sequence[TaggedText], most: int) -> Iterator[tuple[Labelled, int]]:
    """The stretches around some of the spans and near misses, each with its fold."""
    counts, rng = Counter(span.text for each in tagged for span in each.spans), random.Random(0)
    drawn = [
        (rng.random() * counts[span.text] ** _FLAT, n, span.start, span.end)
        for n, each in enumerate(tagged)
        for span in each.spans
    ]
    for _, n, start, end in sorted(drawn)[:most]:
        yield _labelled(tagged[n], start - _CONTEXT, end + _CONTEXT), tagged[n].fold


def _labelled(tagged: TaggedText, start: int, end: int) -> Labelled:
    """What is doubtful, or near enough to an end to have lost its context, is optional."""
    start, end = max(start, 0), min(end, len(tagged.text))
    first, last = start + 2 * (start > 0), end - 2 * (end < len(tagged.text))
    record = Labelled(tagged.text[start:end], [], [(0, first - start), (last - start, end - start)])
    since, until = (
        bisect_left(tagged.spans, at, key=lambda span: span.end) for at in (start + 1, end)
    )
    for span in tagged.spans[since : until + 1]:
        if span.score > _SURE and first <= span.start and span.end <= last:
            record.spans.append(Label(span.start - start, span.end - start, span.type))
        elif span.score > _DOUBTFUL and span.start < end:
            record.optional.append((max(span.start, start) - start, min(span.end, end) - start))
    return record


def _parts(names: Iterable[str]) -> Iterator[str]:
    return (part for name in names for part in parts(name))
