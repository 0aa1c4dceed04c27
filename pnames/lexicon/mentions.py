"""The mentions of names in a book, as one array that is ordered by position."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnames.lexicon.arrays import Bools, Ints
from pnames.lexicon.book import Book
from pnames.tagger.lists import ListedTagger
from pnames.tagger.protocol import Tagger
from pnames.tagger.spans import TYPES

Mentions = NDArray[Any]

# `text` is as it stands. `score` is the tagger's, and 0 for a mention that it missed.
_FIELDS = [("start", "i8"), ("end", "i8"), ("text", "O"), ("type", "i1"), ("score", "f4")]
_TYPE_NUMBERS = {name: number for number, name in enumerate(TYPES)}


def tagged_mentions(book: Book, tagger: Tagger) -> Mentions:
    texts: dict[str, str] = {}  # so that equal texts are one object
    found = [np.zeros(0, _FIELDS)]
    for batch in book.batches():
        tagged = zip(book.starts[batch].tolist(), tagger.tag_many(book.texts[batch]), strict=True)
        rows = [
            (
                at + s.start,
                at + s.end,
                texts.setdefault(s.text, s.text),
                _TYPE_NUMBERS[s.type],
                s.score,
            )
            for at, spans in tagged
            for s in spans
        ]
        found.append(np.array(rows, _FIELDS))
    return np.concatenate(found)


def missed_mentions(
    book: Book, tagger: Tagger, stretches: Iterable[tuple[int, int, int]]
) -> Mentions:
    """From records' indexes and offsets in them. What the user has blocked is left out."""
    rows = []
    for index, start, end in stretches:
        text, at = book.texts[index], book.starts[index]
        if not is_blocked(tagger, text[start:end]):
            type_ = _TYPE_NUMBERS[tagger.type_of(text, start, end)]
            rows.append((at + start, at + end, text[start:end], type_, 0))
    return merged(np.array(rows, _FIELDS))


def is_blocked(tagger: Tagger, name: str) -> bool:
    return isinstance(tagger, ListedTagger) and tagger.list_of(name) == "block"


def merged(*lots: Mentions) -> Mentions:
    mentions = np.concatenate(lots)
    return mentions[np.argsort(mentions["start"], kind="stable")]


def overlapped(mentions: Mentions, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """For each stretch, the range of the mentions that it overlaps. They must not overlap."""
    return np.searchsorted(mentions["end"], starts, "right"), np.searchsorted(
        mentions["start"], ends
    )


def are_inside(mentions: Mentions, starts: Ints, ends: Ints) -> Bools:
    """Whether each stretch is a mention, or lies within one."""
    firsts = np.searchsorted(mentions["end"], starts, "right")
    before, after = (np.append(mentions[edge], 0)[firsts] for edge in ("start", "end"))
    inside: Bools = (before <= starts) & (ends <= after)
    return inside


def laid_over(mentions: Mentions, added: Mentions) -> Mentions:
    """The added ones take the place of those that they overlap. Among them, the longest wins."""
    taken: set[int] = set()
    kept = []
    for n in np.argsort(added["start"] - added["end"], kind="stable").tolist():
        if taken.isdisjoint(stretch := range(added["start"][n], added["end"][n])):
            taken.update(stretch)
            kept.append(n)
    if not kept:
        return mentions
    added = added[sorted(kept)]
    return merged(without_overlaps(mentions, added), added)


def without_overlaps(mentions: Mentions, others: Mentions) -> Mentions:
    """The mentions that overlap none of the others, which do not overlap each other."""
    first, last = overlapped(others, mentions["start"], mentions["end"])
    kept: Mentions = mentions[first >= last]
    return kept
