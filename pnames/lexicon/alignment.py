"""Aligns the names of each record with their originals, by sound and co-occurrence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress, permutations
from typing import NamedTuple

from pnames.lexicon import parameters
from pnames.lexicon.originals import Phrase, SourceText
from pnames.lexicon.spellings import Spelling
from pnames.lexicon.tables import exonym_hashes, is_in
from pnames.text.latin import could_begin, fit, plain


class Match(NamedTuple):
    """The evidence that a spelling renders an original."""

    strength: float
    spelling: Spelling
    original: str
    records: list[int]  # that have both
    sound: float  # log-odds for each character


class Alignment:
    """Competitive linking: the strongest matches take their words first, and each word once.

    A full name takes a run of words, and leaves each of them to its parts.
    """

    def __init__(self, source: SourceText, records: Mapping[Spelling, list[int]]) -> None:
        """`records` has, for each spelling, the records with a source text that hold it."""
        self._source, self._records = source, records
        self.originals: dict[tuple[int, str], str] = {}  # by record and key
        # The records of each original's renderings, by their keys.
        self.renderings: dict[str, dict[str, list[int]]] = defaultdict(dict)
        self._taken: dict[tuple[int, bool], set[int]] = defaultdict(set)
        self._aligned: Counter[str] = Counter()
        matches = [match for spelling in records for match in self._matches(spelling)]
        for match in sorted(matches, key=lambda m: (-m.strength, m.spelling.key, m.original)):
            key, is_whole = match.spelling.key, len(match.spelling.parts) > 1
            unaligned = [n for n in match.records if (n, key) not in self.originals]
            free = [n for n in unaligned if self.free(n, match.original, is_whole)]
            if free and self._is_convincing(match, len(free)):
                for record in free:
                    self.add(record, key, match.original, is_whole)
        self._drop_words({match.original for match in matches if match.sound == parameters.GIVEN})

    def _drop_words(self, given: set[str]) -> None:
        """Among the many records that have The or Message, some name sounds like it by chance."""
        for original in self.renderings.keys() - given:
            own, records = self.renderings[original], self._source.records[original]
            least = parameters.LEAST_RENDERED * len(records)
            if sum(map(len, own.values())) < least and self._source.kept(original) < least:
                for key, aligned in self.renderings.pop(original).items():
                    for record in aligned:
                        del self.originals[record, key]

    def _taken_from(self, record: int, phrase: Phrase, is_whole: bool) -> set[int]:
        return self._taken[record, is_whole and phrase.last - phrase.first > 1]

    def free(self, record: int, original: str, is_whole: bool = False) -> list[Phrase]:
        """The original's occurrences in a record that no name renders yet."""
        own = self._source.phrases[record][original]
        return [p for p in own if self._taken_from(record, p, is_whole).isdisjoint(range(*p))]

    def add(self, record: int, key: str, original: str, is_whole: bool = False) -> None:
        for phrase in self.free(record, original, is_whole)[:1]:
            self._taken_from(record, phrase, is_whole).update(range(*phrase))
        self.originals[record, key] = original
        self.renderings[original].setdefault(key, []).append(record)
        self._aligned[key] += 1

    def rename(self, record: int, old: str, key: str) -> None:
        if original := self.originals.pop((record, old), None):
            own = self.renderings[original]
            own[old].remove(record)
            if not own[old]:
                del own[old]
            self.originals[record, key] = original
            own.setdefault(key, []).append(record)

    def _matches(self, spelling: Spelling) -> Iterator[Match]:
        own, key = self._records[spelling], spelling.key
        shared = defaultdict(list)
        for record in own:
            for original in self._source.phrases[record]:
                shared[original].append(record)
        given = plain(spelling.latin or "")
        sounded = "".join(char for char in key if not char.isascii())
        # A record that is only this name says what it renders, and so does a dictionary.
        vouched = {
            o for n in own for o, faced in self._source.facing.get(n, {}).items() if faced == key
        }
        vouched.update(compress(shared, is_in("exonyms", exonym_hashes(key, shared))))
        for original, records in shared.items():
            precision, recall = (
                len(records) / len(own),
                len(records) / len(self._source.records[original]),
            )
            is_close = len(records) > 1 and precision * recall > parameters.LEAST_OVERLAP
            if original == given:
                yield Match(parameters.GIVEN, spelling, original, records, parameters.GIVEN)
            elif is_close or original in vouched or could_begin(sounded, original):
                sound = fit(sounded, original) + parameters.INITIAL * (len(key) - len(sounded))
                if original in vouched:
                    sound = max(sound, parameters.SOUNDS_RIGHT * len(sounded))
                sound -= parameters.LOWER_CASE * (not self._source.is_capitalised(original))
                overlap = precision * (1 + recall) * len(records) / (1 + len(records))
                strength = sound + parameters.OVERLAP_WEIGHT * overlap
                yield Match(strength, spelling, original, records, sound / len(sounded))

    def _is_convincing(self, match: Match, free: int) -> bool:
        """It sounds right, or nearly always stands with the original. Or it has two of three signs:
        this is its usual original, the two recur together, and it sounds a little alike.
        """
        if match.sound >= parameters.SOUNDS_RIGHT:
            return True
        if not self._source.is_capitalised(match.original):
            return False
        size = len(self._records[match.spelling])
        is_usual = 2 * free >= size and 2 * self._aligned[match.spelling.key] <= size
        is_whole = len(match.spelling.parts) > 1
        unclaimed = [
            n
            for n in self._source.records[match.original]
            if self.free(n, match.original, is_whole)
        ]
        share = free / len(unclaimed) * (free >= parameters.ENOUGH_RECORDS)
        signs = is_usual + (share >= 0.5) + (match.sound >= parameters.SOUNDS_POSSIBLE)
        return signs >= 2 or share >= parameters.NEARLY_ALL

    def usual_originals(self) -> dict[str, str]:
        """For each key, the original that it renders most often."""
        counts = Counter((key, original) for (_, key), original in self.originals.items())
        return {key: original for (key, original), _ in reversed(counts.most_common())}

    def drop_miscut(self) -> None:
        """A span that is a rendering with a word glued on, or cut short, is no other rendering."""
        for original, own in self.renderings.items():
            for long, short in permutations(list(own), 2):
                if short not in long or long not in own or short not in own:
                    continue
                if fit(long, original) <= fit(short, original):
                    del own[long]
                    continue
                own[short] = [
                    n for n in own[short] if n in own[long] or not self._source.has(n, long)
                ]
                if not own[short]:
                    del own[short]

    def score(self, original: str, key: str) -> float:
        """How sure it is that this key renders this original."""
        sounds = fit(key, original) >= parameters.SOUNDS_POSSIBLE * len(key)
        is_sure = sounds or len(self.renderings[original][key]) > 1
        return parameters.KNOWN if is_sure else parameters.BY_ELIMINATION
