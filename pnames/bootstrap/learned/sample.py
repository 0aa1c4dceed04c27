"""Chooses the text that a tagger is induced from: passages with rare names, and some others."""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain

from pnames.tagger.adaptation.candidates import Shards
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model

_PASSAGE = 600  # characters, about
_PLAIN = 0.15  # what a passage without names is worth, against 1 for a name met nowhere else

Passage = tuple[float, str]  # its priority, and its text


def sample_of(shards: Shards, model: Model, characters: int) -> list[str]:
    tagger = LearnedTagger(model)
    counts: Counter[str] = Counter()
    for found in shards(partial(_count, tagger)):
        counts.update(found)
    return choose(chain.from_iterable(shards(partial(_rank, tagger, counts))), characters)


def choose(passages: Iterable[Passage], characters: int) -> list[str]:
    """The passages of highest priority that fit in so many characters, in their order."""
    kept: list[tuple[float, int, str]] = []
    size = 0
    for number, (priority, text) in enumerate(passages):
        heapq.heappush(kept, (priority, number, text))
        size += len(text)
        while size > characters:
            size -= len(heapq.heappop(kept)[2])
    return [text for _, _, text in sorted(kept, key=lambda item: item[1])]


def _count(tagger: LearnedTagger, records: list[str]) -> Counter[str]:
    return Counter(span.text for spans in tagger.tag_many(records) for span in spans)


def _rank(tagger: LearnedTagger, counts: Mapping[str, int], records: list[str]) -> list[Passage]:
    """A passage's priority depends on its text, and not on its place."""
    texts, ranked = list(chain.from_iterable(map(_passages, records))), []
    for text, spans in zip(texts, tagger.tag_many(texts), strict=True):
        worth = _PLAIN * len(text) / _PASSAGE + sum(1 / counts.get(span.text, 1) for span in spans)
        ranked.append((worth / (1 + zlib.crc32(text.encode())), text))
    return ranked


def _passages(record: str) -> Iterator[str]:
    start = 0
    while (end := record.find("\n", start + _PASSAGE)) > 0:
        yield record[start:end]
        start = end + 1
    yield record[start:]
