"""The paper's tagger: a name is a run of characters that each have a high Sconf."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pnames.errors import InputError
from pnames.tagger.kernel.tagger import checked, checked_many
from pnames.tagger.repair import tag_repaired
from pnames.tagger.spans import Span
from pnames.text.damage import Repair
from pnames.text.matching import Matcher
from pnames.text.pinyin import similar_sound, syllable
from pnames.text.script import fold

FORMAT = 1
_REACH = 8
KINDS = ("PER", "LOC", "ORG")  # the paper's three types, in the order of every vector

_Amount = Annotated[float, msgspec.Meta(ge=0, le=1e15)]
Vector = Annotated[list[_Amount], msgspec.Meta(min_length=3, max_length=3)]
Vectors = dict[str, dict[str, Vector]]  # by side, then by cue word


class SconfModel(msgspec.Struct):
    """A paper workspace's `model.pnm`, which is JSON. Every string is folded."""

    format: int
    threshold: _Amount  # t_c
    scores: dict[str, _Amount]  # S: for each character, the sum of s over the names that hold it
    common: dict[str, _Amount]  # N: each character's count in ordinary words
    counts: dict[str, _Amount]  # of characters, and of pairs of them, in the name set
    vectors: Vectors
    words: list[str]  # the common words

    def encode(self) -> bytes:
        return msgspec.json.encode(self)


class _Version(msgspec.Struct):
    format: int


def conf(score: ArrayLike, common: ArrayLike) -> NDArray[np.float64]:
    """Formula 4: Conf = S / (S + N) * ln(1 + S + N), where 0/0 is 0."""
    total = np.add(score, common)
    values: NDArray[np.float64] = np.divide(score, np.maximum(total, 1e-12)) * np.log1p(total)
    return values


def confidence_vector(
    vectors: Vectors, left: Mapping[str, int], right: Mapping[str, int]
) -> list[float]:
    """Formula 2: the mean of the average PV of the left cue words and that of the right ones."""
    vector = [0.0] * len(KINDS)
    for side, words in (("left", left), ("right", right)):
        table = vectors.get(side, {})
        cues = [(table[word], count) for word, count in words.items() if word in table]
        total = sum(count for _, count in cues)
        for probabilities, count in cues:
            for i, probability in enumerate(probabilities):
                vector[i] += probability * count / total / 2
    return vector


def best_type(vector: list[float]) -> str:
    """The type with the highest confidence. With no cue word it is LOC, the commonest in PKUC."""
    return KINDS[vector.index(max(vector))] if any(vector) else "LOC"


class SconfTagger:
    def __init__(self, model: SconfModel) -> None:
        self.model = model
        self._confs: dict[str, float] = {}

    @classmethod
    def load(cls, path: Path | str) -> "SconfTagger":
        data = Path(path).read_bytes()
        try:
            if (found := msgspec.json.decode(data, type=_Version).format) != FORMAT:
                raise InputError(f"{path}: model format {found}, but this pnames reads {FORMAT}")
            return cls(msgspec.json.decode(data, type=SconfModel))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not a tagger's model, or damaged ({error})") from None

    def tag(self, text: str | None) -> list[Span]:
        return tag_repaired(self._tag, self.repair(checked(text)))

    def repair(self, text: str) -> Repair:
        return Repair(text)

    def _tag(self, text: str) -> list[Span]:
        """The names, each scored m / (m + t_c) for a mean Sconf of m: always above one half."""
        folded, threshold = fold(text), self.model.threshold
        spans = []
        for start, end, left, right in self._matcher.leftovers(folded):
            if end - start < 2:
                continue
            values = self.sconf(folded[start:end])
            for is_name, run in groupby(enumerate(values, start), lambda item: item[1] > threshold):
                if is_name and len(places := list(run)) > 1:
                    first, last = places[0][0], places[-1][0] + 1
                    before = folded[first - 1] if first > start else left
                    after = folded[last] if last < end else right
                    kind = best_type(confidence_vector(self.model.vectors, {before: 1}, {after: 1}))
                    mean = fmean(value for _, value in places)
                    score = round(mean / (mean + threshold), 4)
                    spans.append(Span(first, last, text[first:last], kind, score))
        return spans

    def tag_many(self, texts: Iterable[str | None]) -> list[list[Span]]:
        return list(map(self.tag, checked_many(texts)))

    def type_of(self, text: str, start: int, end: int) -> str:
        """By the words on either side, of which none is longer than `_REACH`."""
        left = self._matcher.split(fold(text[max(0, start - _REACH) : start]))[-1:]
        right = self._matcher.split(fold(text[end : end + _REACH]))[:1]
        return best_type(confidence_vector(self.model.vectors, Counter(left), Counter(right)))

    def sconf(self, run: str) -> list[float]:
        """Formula 5: each character's Conf, plus the better of its neighbours' Conf times B."""
        count = self.model.counts.get
        confs = list(map(self.conf, run))
        values = []
        for i, char in enumerate(run):
            support = 0.0
            if total := count(char):
                before = count(run[i - 1 : i + 1], 0) * confs[i - 1] if i else 0.0
                after = count(run[i : i + 2], 0) * confs[i + 1] if i + 1 < len(run) else 0.0
                support = max(before, after) / total
            values.append(confs[i] + support)
        return values

    def conf(self, char: str) -> float:
        """A character in no name borrows S from those that sound like it, and keeps its own N."""
        if char not in self._confs:
            score = self.model.scores.get(char)
            if score is None:
                sound = syllable(char)
                same, similar = self._borrowed
                score = same.get(sound) or similar.get(similar_sound(sound), 0.0)
            self._confs[char] = float(conf(score, self.model.common.get(char, 0)))
        return self._confs[char]

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.model.words)

    @cached_property
    def _borrowed(self) -> tuple[dict[str, float], dict[str, float]]:
        """The mean S of the known characters, by syllable and by similar sound."""
        same: dict[str, list[float]] = {}
        similar: dict[str, list[float]] = {}
        for char, score in self.model.scores.items():
            if sound := syllable(char):
                same.setdefault(sound, []).append(score)
                similar.setdefault(similar_sound(sound), []).append(score)
        return _means(same), _means(similar)


def _means(table: dict[str, list[float]]) -> dict[str, float]:
    return {key: fmean(values) for key, values in table.items()}
