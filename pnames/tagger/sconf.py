"""The paper's tagger: a name is a run of known names and of characters with a high Sconf."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pnames.errors import InputError
from pnames.tagger.kernel.tagger import checked, checked_many
from pnames.tagger.repair import tag_repaired
from pnames.tagger.spans import Span
from pnames.text.damage import Repair
from pnames.text.dots import DOT, HYPHEN
from pnames.text.matching import Matcher
from pnames.text.pinyin import similar_sound, syllable
from pnames.text.script import fold

FORMAT = 1
_REACH = 8
_UNKNOWN = 3  # times t_c, for the mean Sconf of a run that is no known name
_JOINT = re.compile(f"{HYPHEN}|{DOT}(?:[A-Z]{DOT})*")  # between the parts of a name
KINDS = ("PER", "LOC", "ORG")  # the paper's three types, in the order of every vector

_Amount = Annotated[float, msgspec.Meta(ge=0, le=1e15)]
Vector = Annotated[list[_Amount], msgspec.Meta(min_length=3, max_length=3)]
Vectors = dict[str, dict[str, Vector]]  # by side, then by cue word


class Affixes(msgspec.Struct):
    """What stands at the edge of names and is no common word of two or more: 则, 州, 伯爵."""

    left: dict[str, _Amount] = {}  # each with how sure it is, from 0 to 1
    right: dict[str, _Amount] = {}


class SconfModel(msgspec.Struct):
    """A paper workspace's `model.pnm`, which is JSON. Every string is folded."""

    format: int
    threshold: _Amount  # t_c
    scores: dict[str, _Amount]  # S: for each character, the sum of s over the names that hold it
    common: dict[str, _Amount]  # N: each character's count in ordinary words
    counts: dict[str, _Amount]  # of characters, and of pairs of them, in the name set
    vectors: Vectors
    words: list[str]  # the common words
    names: dict[str, Vector] = {}  # the accepted names, with their confidence vectors
    affixes: Affixes = msgspec.field(default_factory=Affixes)
    borrowing: _Amount = 1  # the share of S that a character in no name takes from its homophones

    def encode(self) -> bytes:
        return msgspec.json.encode(self)


class _Run(NamedTuple):
    start: int
    end: int
    values: list[float]  # Sconf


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
    """Formula 2: the mean of the average PV of the left words and that of the right ones.

    A word that is no cue word counts as 0.
    """
    vector = [0.0] * len(KINDS)
    for side, words in (("left", left), ("right", right)):
        table = vectors.get(side, {})
        cues = [(table[word], count) for word, count in words.items() if word in table]
        total = sum(words.values())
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
        """The names, each scored m / (m + t_c) for a mean Sconf of m, and at least one half."""
        folded, threshold = fold(text), self.model.threshold
        names: list[list[_Run]] = []
        for run in self._runs(folded):
            if names and _JOINT.fullmatch(folded, names[-1][-1].end, run.start):
                names[-1].append(run)
            else:
                names.append([run])
        spans = []
        for parts in names:
            start, end = parts[0].start, parts[-1].end
            mean = fmean(value for part in parts for value in part.values)
            if len(parts) > 1 or self._is_name(folded[start:end], mean):
                score = round(mean / (mean + threshold), 4) if mean > threshold else 0.5
                spans.append(
                    Span(start, end, text[start:end], self.type_of(text, start, end), score)
                )
        return spans

    def _runs(self, folded: str) -> Iterator[_Run]:
        """The runs of characters that lie in a known name or have an Sconf above t_c."""
        model, affixes = self.model, self.model.affixes
        for first, last, _, _ in self._matcher.leftovers(folded, model.names):
            if len(text := folded[first:last]) < 2:
                continue
            values = self.sconf(text)
            is_known = [len(piece) > 1 for piece in self._names.split(text) for _ in piece]
            passes = (is_known[i] or value > model.threshold for i, value in enumerate(values))
            for run in re.finditer(b"\x01+", bytes(passes)):
                start, end = run.span()
                while start < end and not is_known[end - 1] and text[end - 1] in affixes.right:
                    end -= 1
                while start < end and not is_known[start] and text[start] in affixes.left:
                    start += 1
                for a, b in pairwise(self._edges(text, start, end)):
                    if b - a > 1:
                        yield _Run(first + a, first + b, values[a:b])

    def _edges(self, text: str, start: int, end: int) -> list[int]:
        """Those of one run, or of a known place and the known name after it: 黎巴嫩 贝鲁特."""
        pieces, names = self._names.split(text[start:end]), self.model.names
        are_two = len(pieces) == 2 and all(len(piece) > 2 for piece in pieces)
        if are_two and best_type(names[pieces[0]]) == "LOC":
            return [start, start + len(pieces[0]), end]
        return [start, end]

    def _is_name(self, run: str, mean: float) -> bool:
        """Where names are known, any other run needs three characters and a high mean."""
        names, least = self.model.names, _UNKNOWN * self.model.threshold
        return not names or run in names or (len(run) > 2 and mean > least)

    def tag_many(self, texts: Iterable[str | None]) -> list[list[Span]]:
        return list(map(self.tag, checked_many(texts)))

    def type_of(self, text: str, start: int, end: int) -> str:
        """By the words on either side, none longer than `_REACH`, and a known name's vector."""
        left = self._matcher.split(fold(text[max(0, start - _REACH) : start]))[-1:]
        right = self._matcher.split(fold(text[end : end + _REACH]))[:1]
        vector = confidence_vector(self.model.vectors, Counter(left), Counter(right))
        if known := self.model.names.get(fold(text[start:end])):
            vector = [here + everywhere for here, everywhere in zip(vector, known, strict=True)]
        return best_type(vector)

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
                score *= self.model.borrowing
            self._confs[char] = float(conf(score, self.model.common.get(char, 0)))
        return self._confs[char]

    @cached_property
    def _matcher(self) -> Matcher:
        """A known name wins over a common word that starts inside it, as 基站 in 塔科夫斯基站立."""
        return Matcher([*self.model.words, *(name for name in self.model.names if len(name) > 2)])

    @cached_property
    def _names(self) -> Matcher:
        return Matcher(self.model.names)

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
