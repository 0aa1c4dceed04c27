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
from pnames.lexicon.normal import key_of, normal_characters, normal_parts
from pnames.lexicon.originals import MARKUP, SourceText
from pnames.lexicon.phonetic import phonetic_odds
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
        self._spare = defaultdict(list)  # each record's tagged names that render nothing there
        for spelling, own in records.items():
            for record in own if not spelling.is_approved else ():
                if (record, spelling.key) not in alignment.originals:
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
        own = self._alignment.renderings[original]
        missed = list(self._completed(original, lead))
        records = [n for n in self._lacking(original) if not self._source.has(n, lead)]
        found = {
            n: key
            for n in records
            if (key := self._by_place(original, n) or self._by_sound(original, n))
        }
        if self._source.is_capitalised(original):
            found |= self._by_likeness(lead, [n for n in records if n not in found])
        known = {*own, *found.values()} - {lead}
        if len(own.get(lead, ())) != 1:  # once may be chance, as for a word that is no name
            known.update(self._recurring(original, [n for n in records if n not in found]))
        for record in records:
            held = [string for string in sorted(known) if string in self._texts[record]]
            key = found.get(record) or max(held, key=len, default="")
            rate = parameters.TERM_RATE if record in found else parameters.NEAR_MISS_RATE
            if key and (stretches := list(self._places_of(key, record, rate))):
                missed += stretches
                self._alignment.add(record, key, original)
            elif spelling := next(
                (s for s in self._spare[record] if s.key == found.get(record)), None
            ) or self._by_elimination(original, record):
                self._spare[record].remove(spelling)
                self._alignment.add(record, spelling.key, original)
        return missed

    def _completed(self, original: str, lead: str) -> Iterator[Stretch]:
        """Other renderings that the tagger cut short, as a mended text would show."""
        own = self._alignment.renderings[original]
        others = [(key, record) for key in own if key != lead for record in own[key]]
        for key, record in others:
            longer = self._by_sound(original, record)
            if key in longer and longer not in (key, lead):
                for stretch in self._places_of(longer, record, parameters.TERM_RATE, key):
                    self._alignment.rename(record, key, longer)
                    yield stretch

    def _places_of(
        self, key: str, record: int, rate: float, instead_of: str = ""
    ) -> Iterator[Stretch]:
        """Where it is a word of its own, and takes nothing from a name that is aligned."""
        at = self._book.starts[record]
        for hit in re.finditer(re.escape(key), self._texts[record]):
            [first], [last] = overlapped(self._mentions, *np.add(at, hit.span())[:, None])
            spans = self._mentions["text"][first:last].tolist()
            is_free = all(
                key_of(span) == instead_of
                or (self._named.isdisjoint(normal_parts(span)) and len(span) <= len(key) + 1)
                for span in spans
            )
            is_all = hit[0] == self._texts[record]
            if is_free and (is_all or stands_apart(self._texts[record], *hit.span(), rate)):
                yield record, *hit.span()

    def _by_place(self, original: str, record: int) -> str:
        """What a record that is only this name says, unless that is a word, as for May."""
        key = self._source.facing.get(record, {}).get(original, "")
        if len(key) == 1:
            return key if fit(key, original) >= parameters.SOUNDS_RIGHT else ""
        return "" if key in word_counts() else key

    def _by_likeness(self, lead: str, records: list[int]) -> dict[int, str]:
        """In each record, the string that sounds most like the usual rendering, if any does."""
        strings = [
            (record, string)
            for record in (records if len(lead) <= parameters.LONGEST_UNTAGGED else ())
            for string in sorted(_strings(self._texts[record], len(lead) + 1))
            if len(string) >= len(lead) and not set(string).isdisjoint(lead)
        ]
        odds = phonetic_odds([(lead, string) for _, string in strings]).tolist() if strings else []
        ranked = sorted(zip(odds, strings, strict=True))
        return dict(found for sound, found in ranked if sound >= parameters.LEAST_LIKENESS)

    def _by_sound(self, original: str, record: int) -> str:
        strings = _strings(self._texts[record], len(original))
        fits = (
            (fit(string, original), string) for string in strings if could_begin(string, original)
        )
        sound, best = max(fits, default=(0, ""))
        least = max(parameters.SOUNDS_RIGHT * len(best), parameters.LEAST_UNTAGGED)
        return best if sound >= least else ""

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

    def _by_elimination(self, original: str, record: int) -> Spelling | None:
        """The record's one spare name, if no other known original is left for it.

        One that renders something elsewhere may stand for a pronoun, so it must sound a bit alike.
        """
        spare = self._spare[record]
        spare = [s for s in spare if not any(other.key in s.full_names for other in spare)]
        others = (o for o in self._source.phrases[record] if self._alignment.renderings.get(o))
        rivals = [o for o in others if o != original and self._alignment.free(record, o)]
        if len(spare) != 1 or rivals or not self._source.is_capitalised(original):
            return None
        [name] = spare
        is_new = name.key not in self._named and name.count <= parameters.ENOUGH_RECORDS
        sounds = fit(name.key, original) >= parameters.SOUNDS_POSSIBLE * len(name.key)
        return name if sounds or (is_new and name.main.score >= parameters.SURE) else None


def _strings(text: str, letters: int) -> set[str]:
    """Those that are no words, and of a length to render so many letters."""
    return {
        string
        for run in _CHINESE.findall(text)
        for size in range(2, min(letters, parameters.LONGEST_UNTAGGED) + 1)
        for start in range(len(run) - size + 1)
        if (string := run[start : start + size]) not in word_counts()
    }
