"""Aligns the names of each record with their originals, by sound and co-occurrence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pnames.lexicon import parameters
from pnames.lexicon.normal import normal_characters
from pnames.lexicon.originals import Phrase, SourceText
from pnames.lexicon.spellings import Spelling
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

    A full name does not compete with its parts.
    """

    def __init__(self, source: SourceText, records: Mapping[Spelling, list[int]]) -> None:
        """`records` has, for each spelling, the records with a source text that hold it."""
        self._source, self._records = source, records
        self.originals: dict[tuple[int, str], str] = {}  # by record and key
        self.renderings: dict[str, dict[str, list[int]]] = defaultdict(
            dict
        )  # original, key: records
        self._taken: dict[tuple[int, bool], set[int]] = defaultdict(set)
        matches = [match for spelling in records for match in self._matches(spelling)]
        for match in sorted(matches, key=lambda m: (-m.strength, m.spelling.key, m.original)):
            key, is_whole = match.spelling.key, not match.spelling.undotted
            unaligned = [n for n in match.records if (n, key) not in self.originals]
            free = [n for n in unaligned if self.free(n, match.original, is_whole)]
            if self._is_convincing(match, free):
                for record in free:
                    self.add(record, key, match.original, is_whole)

    def free(self, record: int, original: str, is_whole: bool = False) -> list[Phrase]:
        """The original's occurrences in a record that no name renders yet."""
        taken, own = self._taken[record, is_whole], self._source.phrases[record][original]
        return [phrase for phrase in own if taken.isdisjoint(range(*phrase))]

    def add(self, record: int, key: str, original: str, is_whole: bool = False) -> None:
        for phrase in self.free(record, original, is_whole)[:1]:
            self._taken[record, is_whole].update(range(*phrase))
        self.originals[record, key] = original
        self.renderings[original].setdefault(key, []).append(record)

    def _matches(self, spelling: Spelling) -> Iterator[Match]:
        own, key = self._records[spelling], spelling.key
        shared = defaultdict(list)
        for record in own:
            for original in self._source.phrases[record]:
                shared[original].append(record)
        given = plain(spelling.latin or "")
        sounded = "".join(char for char in key if not char.isascii())
        for original, records in shared.items():
            precision, recall = (
                len(records) / len(own),
                len(records) / len(self._source.records[original]),
            )
            is_close = len(records) > 1 and precision * recall > parameters.LEAST_OVERLAP
            if original == given:
                yield Match(parameters.GIVEN, spelling, original, records, parameters.GIVEN)
            elif is_close or could_begin(sounded, original):
                sound = fit(sounded, original) + parameters.INITIAL * (len(key) - len(sounded))
                sound -= parameters.LOWER_CASE * (not self._source.is_capitalised(original))
                overlap = (
                    parameters.OVERLAP_WEIGHT
                    * precision
                    * (1 + recall)
                    * (1 - 1 / (1 + len(records)))
                )
                yield Match(sound + overlap, spelling, original, records, sound / len(sounded))

    def _is_convincing(self, match: Match, records: list[int]) -> bool:
        """The more records agree, the less the sound must: 约翰 hardly sounds like John."""
        if not records:
            return False
        key = match.spelling.key
        precision = len(records) / len(self._records[match.spelling])
        recall = len(match.records) / len(self._source.records[match.original])
        is_second = 2 * sum(
            (n, key) in self.originals for n in self._records[match.spelling]
        ) > len(self._records[match.spelling])
        if match.sound >= parameters.SOUNDS_RIGHT:
            return True
        if is_second or precision < 0.5 or not self._source.is_capitalised(match.original):
            return False
        if match.sound >= parameters.SOUNDS_POSSIBLE:
            return True
        return len(records) >= parameters.ENOUGH_RECORDS and recall >= 0.5 and precision >= 0.7

    def usual_originals(self) -> dict[str, str]:
        """For each key, the original that it renders most often."""
        counts = Counter((key, original) for (_, key), original in self.originals.items())
        return {key: original for (key, original), _ in reversed(counts.most_common())}

    def drop_miscut(self, leads: Mapping[str, str], texts: Sequence[str]) -> None:
        """A span that is the usual rendering cut short, or with a word glued on, is no other."""
        for original, lead in leads.items():
            own = self.renderings[original]
            for key in [key for key in own if key != lead]:
                is_glued = lead in key and fit(key, original) <= fit(lead, original)
                for record in list(own[key]):
                    is_cut = (record, lead) not in self.originals and lead not in key
                    if is_glued or (
                        is_cut and lead in texts[record].translate(normal_characters())
                    ):
                        own[key].remove(record)
                        del self.originals[record, key]
                if not own[key]:
                    del own[key]

    def score(self, original: str, key: str) -> float:
        """How sure it is that this key renders this original."""
        sounds = fit(key, original) >= parameters.SOUNDS_POSSIBLE * len(key)
        is_sure = sounds or len(self.renderings[original][key]) > 1
        return parameters.KNOWN if is_sure else parameters.BY_ELIMINATION
