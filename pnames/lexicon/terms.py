"""Finds a glossary's spellings wherever they stand, whatever the tagger made of them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from ahocorasick_rs import AhoCorasick

from pnames.lexicon import parameters
from pnames.lexicon.book import Book
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.mentions import Mentions, are_inside, laid_over, missed_mentions, overlapped
from pnames.lexicon.normal import key_of, normal_characters, normal_parts
from pnames.lexicon.words import stands_apart, vocabulary
from pnames.tagger.protocol import Tagger
from pnames.text.damage import Repair
from pnames.text.dots import DOT, HYPHEN


def with_terms(book: Book, tagger: Tagger, mentions: Mentions, glossary: Glossary) -> Mentions:
    """A term is never cut out of a longer name or word: 马里 is not in 索马里, nor in 木马里."""
    if not (patterns := _patterns(glossary)):
        return mentions
    mentions = _without_words(book, mentions, glossary)
    found = np.array(list(_matches(book, patterns)), np.int64).reshape(-1, 3)
    starts, ends = (found[:, 1:] + book.starts[found[:, :1]]).T
    firsts, lasts = overlapped(mentions, starts, ends)
    counts = Counter(mentions["text"].tolist())
    kept = []
    for n in np.flatnonzero(~are_inside(mentions, starts, ends)).tolist():
        index, start, end = found[n].tolist()
        spans = mentions[firsts[n] : lasts[n]].tolist()
        # A span that sticks out gives way only if it is met nowhere else, and so may be miscut.
        is_free = all(
            len(text) < end - start and (counts[text] < 2 or starts[n] <= first < last <= ends[n])
            for first, last, text, *_ in spans
        )
        rate = parameters.TERM_RATE if end - start > 2 else parameters.SHORT_TERM_RATE
        if is_free and stands_apart(book.texts[index], start, end, rate, True, vocabulary):
            kept.append((index, start, end))
    mentions = laid_over(mentions, missed_mentions(book, tagger, kept))
    return _outside_others(book, mentions, glossary)


def _without_words(book: Book, mentions: Mentions, glossary: Glossary) -> Mentions:
    """A tagger that has met 卡特 may take it for a name in 信用卡特别 too."""
    texts = mentions["text"].tolist()
    wrong = {text for text in set(texts) if key_of(glossary.approved(text) or text) != key_of(text)}
    rows = np.flatnonzero([text in wrong for text in texts])
    stands = [
        stands_apart(book.texts[index], start, end, parameters.TAGGED_RATE, True, vocabulary)
        for index, start, end in book.locate(mentions["start"][rows], mentions["end"][rows])
    ]
    return np.delete(mentions, rows[~np.array(stands, bool)])


def _outside_others(book: Book, mentions: Mentions, glossary: Glossary) -> Mentions:
    """Nor is a variant cut out of what its row calls different, as 黑石 would be of 黑石镇."""
    others = {
        DOT.join(normal_parts(other))
        for entry in glossary.entries.values()
        for other in entry.different
        if any(key_of(variant) in key_of(other) for variant in entry.variants)
    }
    kept, sizes = np.ones(len(mentions), bool), mentions["end"] - mentions["start"]
    for index, start, end in _matches(book, sorted(others)) if others else ():
        [first], [last] = overlapped(mentions, *np.add(book.starts[index], [[start], [end]]))
        kept[first:last] &= sizes[first:last] >= end - start
    outside: Mentions = mentions[kept]
    return outside


def _patterns(glossary: Glossary) -> list[str]:
    patterns: set[str] = set()
    for entry in glossary.entries.values():
        approved = normal_parts(entry.name)
        patterns.update(part for part in approved if len(part) > 1 and part not in vocabulary())
        # One rejected character would be found all over the text.
        rejected = [normal_parts(text) for text in entry.variants if len(text) > 1]
        patterns.update(joint.join(parts) for parts in (approved, *rejected) for joint in ("", DOT))
    return sorted(pattern for pattern in patterns if not pattern.isascii())


def _matches(book: Book, patterns: list[str]) -> Iterator[tuple[int, int, int]]:
    matcher = AhoCorasick(patterns)
    table = {
        form: ord(DOT) if to == ord(HYPHEN) else to for form, to in normal_characters().items()
    }
    table |= {ord("—"): ord("—")}  # a dash parts clauses far more often than the parts of a name
    table |= dict.fromkeys(range(0xD800, 0xE000), ord("?"))  # the matcher takes valid Unicode only
    for index, text in enumerate(book.texts):
        repair = Repair(text)
        for _, start, end in matcher.find_matches_as_indexes(repair.text.translate(table), True):
            yield index, *repair.restore(start, end)
