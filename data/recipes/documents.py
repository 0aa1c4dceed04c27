"""Real documents bound as books, and what each book may be used for."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Literal, get_args

from pnames.sources.read import read_records

DATA = Path(__file__).parents[2] / "pnames/data"
NEWS = ("wiki", "football", "politics", "entertainment", "sports", "stocks", "tech", "fashion")
MORE_NEWS = ("news-taiwan", "news-hongkong", "news-world", "academic")
FICTION = ("books-world", "books-fantasy", "subtitles")

Use = Literal["training", "held out", "counts"]

_SIZES = {"books-world": 30_000, "books-fantasy": 20_000}  # about one work
_SIZE = 200_000  # characters
_VOLUMES = {"books-world": (4, 8, 16), "books-fantasy": (8, 20), "subtitles": (4,)}  # in books
_USES = [use for use in get_args(Use) for _ in range(4)]


def _bound(shared: Path, genre: str) -> Iterator[list[str]]:
    [path] = [*shared.glob(f"corpus/*{genre}.jsonl.*"), *shared.glob(f"wide/{genre}.jsonl.*")]
    size, documents = 0, []
    for _, record in read_records([path]):
        documents.append(record.text)
        if (size := size + len(record.text)) >= _SIZES.get(genre, _SIZE):
            yield documents
            size, documents = 0, []


def books(shared: Path, genres: Iterable[str], use: Use) -> Iterator[tuple[str, list[str]]]:
    """Each book's name and documents. Fiction takes the uses in turn; most news is for counts."""
    for genre in genres:
        last = None if genre in FICTION or use == "counts" else len(_USES)
        for number, documents in enumerate(islice(_bound(shared, genre), last)):
            turn = number % len(_USES) if genre in FICTION else min(number, len(_USES) - 1)
            if _USES[turn] == use:
                yield f"{genre}-{number}", documents


def volumes(shared: Path, use: Use) -> Iterator[tuple[str, list[str]]]:
    """The fiction again, at a novel's length: a run of episodes, or excerpts bound as one."""
    for genre in FICTION:
        own = books(shared, [genre], use)
        for number, count in enumerate(cycle(_VOLUMES[genre])):
            if not (bound := list(islice(own, count))):
                break
            yield f"{genre}-volume-{number}", [text for _, texts in bound for text in texts]
