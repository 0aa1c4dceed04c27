"""The user's allow and block lists and least score, laid over any tagger."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, MatchKind

from pnames.tagger.kernel.tagger import checked, checked_many
from pnames.tagger.protocol import Tagger
from pnames.tagger.repair import tag_repaired
from pnames.tagger.spans import Span
from pnames.text.damage import Repair
from pnames.text.script import fold, name_key


class ListedTagger:
    """A blocked name is never a span. An allowed one is a span with score 1 wherever it stands,
    unless it lies inside a longer name: allowing 马里 leaves 索马里 whole.
    """

    def __init__(
        self, tagger: Tagger, allow: Iterable[str], block: Iterable[str], min_score: float
    ) -> None:
        self.tagger, self._min_score = tagger, min_score
        self.block = set(map(name_key, block))
        self._names = set(map(name_key, allow)) - self.block - {""}
        allowed = sorted(self._names)
        self._allow = AhoCorasick(allowed, MatchKind.LeftmostLongest) if allowed else None

    def __reduce__(self) -> tuple[object, ...]:
        return ListedTagger, (
            self.tagger,
            sorted(self._names),
            sorted(self.block),
            self._min_score,
        )

    def over(self, tagger: Tagger) -> "ListedTagger":
        """The same lists over another tagger."""
        return ListedTagger(tagger, self._names, self.block, self._min_score)

    def tag(self, text: str | None) -> list[Span]:
        return self._listed(checked(text), self.tagger.tag(text))

    def tag_many(self, texts: Iterable[str | None]) -> list[list[Span]]:
        records = checked_many(texts)
        return list(map(self._listed, records, self.tagger.tag_many(records)))

    def repair(self, text: str) -> Repair:
        return self.tagger.repair(text)

    def type_of(self, text: str, start: int, end: int) -> str:
        return self.tagger.type_of(text, start, end)

    def list_of(self, name: str) -> str | None:
        """The list that has the name, if any: "allow" or "block"."""
        key = name_key(name)
        return "block" if key in self.block else "allow" if key in self._names else None

    def _allowed(self, text: str) -> list[tuple[int, int, int]]:
        if self._allow is None:
            return []
        # The matcher takes valid Unicode only; each lone surrogate becomes one question mark.
        return self._allow.find_matches_as_indexes(fold(text).encode(errors="replace").decode())

    def _listed(self, text: str, spans: list[Span]) -> list[Span]:
        if self._allow and (repair := self.repair(text)):
            return tag_repaired(lambda clean: self._apply(clean, self.tagger.tag(clean)), repair)
        return self._apply(text, spans)

    def _apply(self, text: str, spans: list[Span]) -> list[Span]:
        spans = [
            s for s in spans if s.score >= self._min_score and name_key(s.text) not in self.block
        ]
        forced = list(self._forced(text, spans))
        if not forced:
            return spans
        ends = [span.end for span in forced]
        kept = []
        for span in spans:
            after = bisect_right(ends, span.start)
            if after == len(forced) or forced[after].start >= span.end:
                kept.append(span)
        return sorted(kept + forced, key=lambda span: span.start)

    def _forced(self, text: str, spans: list[Span]) -> Iterator[Span]:
        starts = [span.start for span in spans]
        for _, start, end in self._allowed(text):
            at = bisect_right(starts, start) - 1
            if at < 0 or spans[at].end < end or len(spans[at].text) == end - start:
                yield Span(start, end, text[start:end], self.type_of(text, start, end), 1.0)
