"""Segmenting by longest forward match."""

import re
from collections.abc import Container, Iterable, Iterator

from pnames.text.script import HAN

_CHINESE = re.compile(f"[{HAN}]+")


class Matcher:
    """Splits text into the words of a dictionary, and single characters where none begins."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = set(words)
        sizes: dict[str, set[int]] = {}
        for word in self._words:
            sizes.setdefault(word[:2], set()).add(len(word))
        self._sizes = {head: sorted(found, reverse=True) for head, found in sizes.items()}

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def split(self, text: str) -> list[str]:
        """Pieces that join up to the text: 请记住塔科夫斯基 gives 请 记住 塔 科 夫 斯 基."""
        words, sizes = self._words, self._sizes.get
        pieces = []
        start = 0
        while start < len(text):
            for size in sizes(text[start : start + 2], ()):
                if (piece := text[start : start + size]) in words:
                    break
            else:
                piece = text[start]
            pieces.append(piece)
            start += len(piece)
        return pieces

    def leftovers(
        self, text: str, kept: Container[str] = ()
    ) -> Iterator[tuple[int, int, str, str]]:
        """The runs of Chinese characters that no word of two or more covers, but for those `kept`.

        Each is its start, its end and the words on its left and right, which are empty where the
        Chinese ends.
        """
        for chinese in _CHINESE.finditer(text):
            start = end = chinese.start()
            left = ""
            for piece in self.split(chinese[0]):
                if len(piece) == 1 or piece in kept:
                    end += len(piece)
                    continue
                if end > start:
                    yield start, end, left, piece
                start = end = end + len(piece)
                left = piece
            if end > start:
                yield start, end, left, ""
