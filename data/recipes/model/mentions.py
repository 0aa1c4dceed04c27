"""The mentions that the sense tables learn from, with names' ordinary uses among them."""

from collections import Counter
from collections.abc import Sequence

from ahocorasick_rs import AhoCorasick

from pnames.tagger.labelled import Labelled
from pnames.tagger.training.evidence import NO_NAME, Mention
from pnames.text.script import fold


def mentions_of(records: Sequence[Labelled]) -> list[Mention]:
    names = Counter(
        fold(record.text[label.start : label.end]) for record in records for label in record.spans
    )
    repeated = AhoCorasick([name for name, count in names.items() if count > 1])
    mentions = []
    for record in records:
        mentions += [Mention(record.text, s.start, s.end, s.type) for s in record.spans if s.type]
        marked = [*record.optional, *((label.start, label.end) for label in record.spans)]
        mentions += [
            Mention(record.text, start, end, NO_NAME)
            for _, start, end in repeated.find_matches_as_indexes(fold(record.text), True)
            if not any(start < last and first < end for first, last in marked)
        ]
    return mentions
