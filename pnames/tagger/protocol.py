"""What every tagger can do."""

from collections.abc import Iterable
from typing import Protocol

from pnames.tagger.spans import Span
from pnames.text.damage import Repair


class Tagger(Protocol):
    """Finds P-Names. Spans come in order, never overlap, and no context crosses texts.

    A tagger can be shared between threads, and sent to another process.
    """

    def tag(self, text: str | None) -> list[Span]: ...

    def tag_many(self, texts: Iterable[str | None]) -> list[list[Span]]: ...

    def repair(self, text: str) -> Repair:
        """The text without the damage that `tag` reads through, such as 理查德?霍尔曼."""

    def type_of(self, text: str, start: int, end: int) -> str:
        """The type that `text[start:end]` would have if it were a name."""
