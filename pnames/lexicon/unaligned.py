"""A known name is in a record's source text, but none of its tagged names renders it. Why not?"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.alignment import Alignment
from pnames.lexicon.book import Book
from pnames.lexicon.forms import Place
from pnames.lexicon.mentions import Mentions, overlapped
from pnames.lexicon.normal import normal_characters, normal_parts
from pnames.lexicon.originals import MARKUP, SourceText
from pnames.lexicon.spellings import Spelling
from pnames.lexicon.words import stands_apart, word_counts
from pnames.text.latin import could_begin, fit
from pnames.text.script import HAN

Stretch = tuple[int, int, int]  # a record's index, and offsets in it

_CHINESE = re.compile(f"[{HAN}]+")
# Latin letters with others beside them are a title or a sentence; in brackets, they are a gloss.
_NOT_AFTER = r"(?<![A-Za-z0-9（(\[【/=^])(?<![A-Za-z0-9（(\[【][ '’.-])"
_NOT_BEFORE = r"(?![ '’.-]?[A-Za-z0-9]|\s?[（(])"


class Unaligned:
    def __init__(
        self,
        book: Book,
        source: SourceText,
        alignment: Alignment,
        mentions: Mentions,
        records: Mapping[Spelling, list[int]],
    ) -> None:
        self._book, self._source, self._alignment, self._mentions = (
            book,
            source,
            alignment,
            mentions,
        )
        self._named = {key for _, key in alignment.originals}  # what renders something, somewhere
        self._spare = defaultdict(list)  # each record's tagged names that render nothing
        for spelling, own in records.items():
            if spelling.alone and spelling.key not in self._named and not spelling.is_approved:
                for record in own:
                    self._spare[record].append(spelling)

    @cached_property
    def _texts(self) -> list[str]:
        return [text.translate(normal_characters()) for text in self._book.texts]

    @cached_property
    def _whole(self) -> str:
        return "\n".join(self._texts)

    def _lacking(self, original: str) -> list[int]:
        found = self._source.records[original]
        done = {record for own in self._alignment.renderings[original].values() for record in own}
        return [n for n in found if n not in done and self._alignment.free(n, original)]

    def left_in_latin(self, original: str) -> list[Place]:
        """Not where the whole record is still to be translated, unless it is only this name."""
        name = self._source.text_of(original)
        pattern = re.compile(f"{_NOT_AFTER}(?=[^a-z])(?i:{re.escape(name)}){_NOT_BEFORE}")
        places = []
        for index in (
            self._source.records[original] if self._source.is_capitalised(original) else ()
        ):
            text = self._book.texts[index]
            if name.upper() in text.upper() and (_CHINESE.search(text) or text.strip() == name):
                unmarked = MARKUP.sub(lambda markup: "\0" * len(markup[0]), text)
                places += [
                    self._book.place(index, *hit.span()) for hit in pattern.finditer(unmarked)
                ]
        return places

    def align(self, original: str, lead: str) -> list[Stretch]:
        """Align what can be, and return the renderings among it that the tagger missed."""
        records = [
            n for n in self._lacking(original) if lead not in self._texts[n].replace("·", "")
        ]
        found = dict(self._by_sound(original, records))
        known = {*self._alignment.renderings[original], *found.values()} - {lead}
        known.update(self._recurring(original, [n for n in records if n not in found]))
        missed = []
        for record in records:
            text = self._texts[record]
            if key := found.get(record) or max(
                filter(text.__contains__, sorted(known)), key=len, default=""
            ):
                if stretches := list(self._places_of(key, record)):
                    missed += stretches
                    self._alignment.add(record, key, original)
            elif len(spare := self._spare[record]) == 1 and self._is_last(
                record, original, spare[0]
            ):
                self._alignment.add(record, spare.pop().key, original)
        return missed

    def _places_of(self, key: str, record: int) -> Iterator[Stretch]:
        """Where it is a word of its own, and takes nothing from a name that is aligned."""
        at = self._book.starts[record]
        for hit in re.finditer(re.escape(key), self._texts[record]):
            [first], [last] = overlapped(self._mentions, *np.add(at, hit.span())[:, None])
            spans = self._mentions["text"][first:last].tolist()
            if all(
                self._named.isdisjoint(normal_parts(span)) and len(span) <= len(key) + 1
                for span in spans
            ) and stands_apart(self._texts[record], *hit.span(), parameters.TERM_RATE):
                yield record, *hit.span()

    def _by_sound(self, original: str, records: list[int]) -> Iterator[tuple[int, str]]:
        for record in records:
            strings = (
                s for s in _strings(self._texts[record], len(original)) if could_begin(s, original)
            )
            sound, best = max(((fit(s, original), s) for s in strings), default=(0, ""))
            if best and sound >= max(
                parameters.SOUNDS_RIGHT * len(best), parameters.LEAST_UNTAGGED
            ):
                yield record, best

    def _recurring(self, original: str, records: list[int]) -> Iterator[str]:
        """A string that several of these records have, and few others."""
        holders = defaultdict(set)
        for record in records if len(records) > 1 else ():
            for string in _strings(self._texts[record], len(original)):
                holders[string].add(self._texts[record])
        most = max(map(len, holders.values()), default=0)
        common = [s for s, own in holders.items() if len(own) >= max(2, most * 0.8)]
        for string in sorted(common, key=lambda s: (-len(holders[s]), -fit(s, original), s)):
            own = sum(self._texts[record].count(string) for record in records)
            sounds = fit(string, original) >= parameters.SOUNDS_POSSIBLE * len(string)
            is_usual = len(holders[string]) >= max(parameters.ENOUGH_RECORDS, len(records) / 2)
            if (sounds or is_usual) and own >= 0.8 * self._whole.count(string):
                longer = (s for s in common if string in s and holders[s] == holders[string])
                yield string if sounds else max(longer, key=len)
                return

    def _is_last(self, record: int, original: str, spelling: Spelling) -> bool:
        """Whether no other name of the source text could be the one that this spelling renders."""
        others = (o for o in self._source.phrases[record] if self._alignment.renderings.get(o))
        rivals = [o for o in others if o != original and self._alignment.free(record, o)]
        is_sure = (
            spelling.main.score >= parameters.SURE and spelling.count <= parameters.ENOUGH_RECORDS
        )
        return is_sure and not rivals and self._source.is_capitalised(original)


def _strings(text: str, letters: int) -> set[str]:
    """Those that are no words, and of a length to render so many letters."""
    return {
        string
        for run in _CHINESE.findall(text)
        for size in range(2, min(letters, parameters.LONGEST_UNTAGGED) + 1)
        for start in range(len(run) - size + 1)
        if (string := run[start : start + size]) not in word_counts()
    }
