"""A second look at the text, for misspellings that the tagger missed or cut in the wrong place."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import CODES, Ints, mixed, padded
from pnames.lexicon.book import Book, normal_codes
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.kernel import layout
from pnames.lexicon.kernel.search import near_misses
from pnames.lexicon.mentions import Mentions, are_inside, missed_mentions, overlapped
from pnames.lexicon.normal import key_of, normal_characters, normal_parts
from pnames.lexicon.phonetic import phonetic_odds
from pnames.lexicon.syllables import are_homophones, is_written_by_sound, trait_table
from pnames.lexicon.words import log_probability, stands_apart, vocabulary, word_counts
from pnames.tagger.protocol import Tagger
from pnames.text.damage import part_spans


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

    if not names:
        return NearMisses(mentions[:0], set())
    limits = [len(book.codes) if name in approved else counts[name] for name in names]

    def gives_way(part: str, name: str, found: str) -> bool:
        """A tagged part may be cut wrongly if it is rarer than the name, and no longer.

        So may any that lies in a long homophone of the name, since that is never there by chance.
        """
        key = key_of(part)
        if key in (name, found):
            return False
        if len(name) > 3 and key in found and are_homophones(name, found):
            return True
        is_doubtful = counts[key] <= max(1, counts[name] // 2) and len(part) <= len(found)
        return is_doubtful and not glossary.approved(part)

    tagged = {p for t in set(mentions["text"][mentions["score"] > 0]) for p in normal_parts(t)}
    originals = {key_of(e.name): e.latin.casefold() for e in glossary.entries.values() if e.latin}

    def is_prose(name: str, found: str, source: str | None) -> bool:
        """Whether words that read better than an approved term are meant: 暗影之人 for 暗影之刃.

        The source text decides. Without one, a slip is likelier the more often the term is used.
        """
        gain = log_probability(found) - log_probability(name)
        if name not in approved or gain <= 0:
            return False
        if source and name in originals:
            return originals[name] not in source.casefold()
        is_sounded = name in tagged or is_written_by_sound(name)
        return not is_sounded and gain > math.log1p(counts[name])

    stretches, pairs = set(), set()
    for name, found, (index, start, end), spans in _hits(book, mentions, names, limits):
        text, at = book.texts[index], book.starts[index]
        words = vocabulary if name in approved else word_counts
        source = book.records[index].original
        if found in words() or (not len(spans) and is_prose(name, found, source)):
            continue
        whole = [start, end]
        touched: list[str] = []
        for first, last, span, *_ in spans.tolist():
            own = [(first - at + a, first - at + b) for a, b in part_spans(span)]
            met = [(a, b) for a, b in own if a < end and start < b]
            # It takes the place of one part, and the rest of that full name stays with it.
            if len(own) > 1 and all(start <= a and b <= end for a, b in met):
                whole += first - at, last - at
                touched += (text[a:b] for a, b in met)
            else:
                touched.append(span)
        if all(gives_way(part, name, found) for part in touched) and stands_apart(
            text, start, end, parameters.NEAR_MISS_RATE, words=words
        ):
            stretches.add((index, int(min(whole)), int(max(whole))))
            pairs.add((key_of(name), key_of(found)))
    return NearMisses(missed_mentions(book, tagger, stretches), pairs)


def _search(book: Book, names: list[str]) -> tuple[Ints, Ints, Ints]:
    """The start and end of each near miss, and its name's number."""
    codes, sizes = padded(names)
    anchors: Ints = np.argsort(codes[:, :2], axis=None, kind="stable")
    anchor_starts = np.searchsorted(codes[:, :2].ravel()[anchors], np.arange(CODES + 1))
    index = (
        anchor_starts.astype(np.longlong),
        np.stack(np.divmod(anchors, 2), 1).astype(np.longlong),
    )
    found = near_misses(book.codes, normal_codes(), trait_table("rough"), codes, sizes, *index)
    starts, numbers = np.array(found, np.int64).reshape(-1, 2).T
    return starts, starts + sizes[numbers], numbers


def _hits(
    book: Book, mentions: Mentions, names: list[str], limits: list[int]
) -> Iterator[tuple[str, str, tuple[int, int, int], Mentions]]:
    """Each name with its near miss, where that stands, and the tagged spans that it overlaps.

    A string that is commoner than its name's limit is something else.
    """
    starts, ends, numbers = _search(book, names)
    rows = np.flatnonzero(~are_inside(mentions, starts, ends))  # most are in other names
    places = (starts[rows] + n for n in range(max(map(len, names))))
    strings = mixed(0, *(book.normal_at(at) * (at < ends[rows]) for at in places))
    _, first, kind, counts = np.unique(strings << 24 | numbers[rows], True, True, True)
    examples = book.locate(starts[rows[first]], ends[rows[first]])
    found = (book.texts[n][start:end].translate(normal_characters()) for n, start, end in examples)
    pairs = list(zip((names[n] for n in numbers[rows[first]].tolist()), found, strict=True))
    is_close = phonetic_odds(pairs) > parameters.LEAST_SOUND_OF_A_NEAR_MISS
    is_close |= (ends - starts)[rows[first]] > 3
    is_close &= counts <= np.array(limits)[numbers[rows[first]]]
    is_close &= np.array([string not in word_counts() for _, string in pairs], bool)
    rows, kind = rows[is_close[kind]], kind[is_close[kind]]
    firsts, lasts = overlapped(mentions, starts[rows], ends[rows])
    stretches = book.locate(starts[rows], ends[rows])
    for n, stretch, begin, end in zip(kind, stretches, firsts, lasts, strict=True):
        name, string = pairs[n]
        yield name, string, stretch, mentions[begin:end]
