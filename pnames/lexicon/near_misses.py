"""A second look at the text, for misspellings that the tagger missed or cut in the wrong place."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import CODES, Ints, padded
from pnames.lexicon.book import Book, normal_codes
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.kernel import layout
from pnames.lexicon.kernel.search import near_misses
from pnames.lexicon.mentions import Mentions, missed_mentions, overlapped
from pnames.lexicon.normal import key_of, normal_characters, normal_parts
from pnames.lexicon.phonetic import phonetic_odds
from pnames.lexicon.syllables import trait_table
from pnames.lexicon.words import stands_apart, word_counts
from pnames.tagger.protocol import Tagger


class NearMisses(NamedTuple):
    """Strings that are nearly a name. They are mentions only if they are then linked to it."""

    mentions: Mentions  # which may overlap each other, and the tagger's
    pairs: set[tuple[str, str]]  # the key of a name, and of its near miss


def find_near_misses(
    book: Book, tagger: Tagger, mentions: Mentions, glossary: Glossary
) -> NearMisses:
    """Of the approved names, and of those that recur."""
    counts: Counter[str] = Counter()
    for text, count in Counter(mentions["text"].tolist()).items():
        for part in normal_parts(text):
            counts[part] += count
    approved = {text.translate(normal_characters()) for text in glossary.approved_names}
    recurring = {part for part, n in counts.most_common(parameters.SOUGHT_NAMES) if n > 1}
    names = sorted(
        n for n in approved | recurring if 1 < len(n) <= layout.LONGEST and not n.isascii()
    )

    def gives_way(span: str, name: str, found: str) -> bool:
        """A span may be cut wrongly if it is rarer than the name, and no longer."""
        key = key_of(span)
        is_doubtful = counts[key] <= max(1, counts[name] // 2) and len(span) <= len(found)
        return is_doubtful and key not in (name, found) and not glossary.approved(span)

    hits = list(_hits(book, mentions, names))
    totals = Counter((name, found) for name, found, *_ in hits)
    pairs = [
        (name, found)
        for (name, found), count in totals.items()
        if (count <= counts[name] or name in approved) and found not in word_counts()
    ]
    sounds = phonetic_odds(pairs) > parameters.LEAST_SOUND_OF_A_NEAR_MISS
    close = {
        pair for pair, is_close in zip(pairs, sounds, strict=True) if is_close or len(pair[0]) > 3
    }
    kept = [
        (name, found, stretch)
        for name, found, stretch, spans in hits
        if (name, found) in close
        and all(gives_way(span, name, found) for span in mentions["text"][spans])
        and stands_apart(book.texts[stretch[0]], *stretch[1:], parameters.NEAR_MISS_RATE)
    ]
    added = missed_mentions(book, tagger, {stretch for *_, stretch in kept})
    return NearMisses(added, {(key_of(name), key_of(found)) for name, found, _ in kept})


def _hits(
    book: Book, mentions: Mentions, names: list[str]
) -> Iterator[tuple[str, str, tuple[int, int, int], slice]]:
    """Each name with its near miss, where that stands, and the mentions that it overlaps."""
    if not names:
        return
    codes, sizes = padded(names)
    anchors: Ints = np.argsort(codes[:, :2], axis=None, kind="stable")
    anchor_starts = np.searchsorted(codes[:, :2].ravel()[anchors], np.arange(CODES + 1))
    index = (
        anchor_starts.astype(np.longlong),
        np.stack(np.divmod(anchors, 2), 1).astype(np.longlong),
    )
    found = near_misses(book.codes, normal_codes(), trait_table("rough"), codes, sizes, *index)
    starts, numbers = np.array(found, np.int64).reshape(-1, 2).T
    ends = starts + sizes[numbers]
    firsts, lasts = overlapped(mentions, starts, ends)
    # Most hits are other names, or lie inside them.
    first = np.append(mentions, np.zeros(1, mentions.dtype))[firsts]
    kept = (starts < first["start"]) | (first["end"] < ends)
    spans = map(slice, firsts[kept].tolist(), lasts[kept].tolist())
    stretches = book.locate(starts[kept], ends[kept])
    for number, stretch, under in zip(numbers[kept].tolist(), stretches, spans, strict=True):
        record, start, end = stretch
        text = book.texts[record][start:end]
        yield names[number], text.translate(normal_characters()), stretch, under
