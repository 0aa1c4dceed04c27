"""Where strings stand in some texts, whether or not a tagger takes them for names."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, MatchKind


class Literal:
    def __init__(self, strings: Iterable[str]) -> None:
        self._strings = sorted(set(strings) - {""})
        self._matcher = AhoCorasick(self._strings, MatchKind.LeftmostLongest)

    def find(self, texts: Iterable[str]) -> Iterator[tuple[int, int, int]]:
        """Each occurrence's text by its index, its start and its end."""
        for index, text in enumerate(texts if self._strings else ()):
            # The matcher takes valid Unicode only; each lone surrogate becomes one question mark.
            valid = text.encode(errors="replace").decode()
            for _, start, end in self._matcher.find_matches_as_indexes(valid):
                yield index, start, end
