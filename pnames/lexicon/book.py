"""All of a command's input, read as one text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.arrays import CODES, Codes, Ints, codes_of
from pnames.lexicon.forms import Place
from pnames.lexicon.normal import normal_characters
from pnames.sources.editing.positions import find_positions
from pnames.sources.formats import ReadOptions
from pnames.sources.records import Record
from pnames.tagger.adapt import adapt
from pnames.tagger.load import is_sconf, load, model_file
from pnames.tagger.protocol import Tagger

_BEFORE = re.compile(r"(?s:.*)(?:[。！？!?][”’」』]?|\n)\s*|\s*")
_AFTER = re.compile(r"[^。！？!?\n]*(?:[。！？!?][”’」』]?)?")
_BATCH = 1 << 20  # characters


@cache
def normal_codes() -> Codes:
    """The code of each character's normal form."""
    table = np.arange(CODES, dtype=np.uint16)
    forms = {form: normal for form, normal in normal_characters().items() if form < CODES}
    table[list(forms)] = codes_of("".join(map(chr, forms.values())))
    return table


class Book:
    """A position counts the characters of all earlier records, and one for the end of each."""

    def __init__(self, records: Iterable[tuple[str, Record]]) -> None:
        """`records` are as `read_records` gives them."""
        self.sources: list[str] = []
        self.records: list[Record] = []
        for source, record in records:
            self.sources.append(source)
            self.records.append(record)
        self.texts = [record.text for record in self.records]
        self.starts = np.cumsum([0, *(len(text) + 1 for text in self.texts)])

    def tagger(
        self, base: Path | None = None, allow: Iterable[str] = (), block: Iterable[str] = ()
    ) -> Tagger:
        """The one with which `variants`, `report` and `fix` read this book, as `tag --adapt` does.

        The paper's model cannot adapt, and reads it as it is.
        """
        tagger = load(base, allow=allow, block=block)
        return tagger if is_sconf(model_file(base)) else adapt(self.texts, tagger)

    def batches(self) -> list[slice]:
        """The records, in runs that bound the memory for working on them."""
        cuts = np.searchsorted(self.starts, range(0, self.starts[-1], _BATCH)).tolist()
        return list(map(slice, cuts, [*cuts[1:], len(self.texts)]))

    @cached_property
    def codes(self) -> Codes:
        """The character at each position."""
        codes = np.full(self.starts[-1], ord("\n"), np.uint16)
        for batch in self.batches():
            run, start = codes_of("\n".join(self.texts[batch])), self.starts[batch.start]
            codes[start : start + len(run)] = run
        return codes

    def normal_at(self, positions: Ints) -> Ints:
        """The normal code at each position. Beyond the ends, it is that of a line break."""
        codes: Codes = normal_codes()[self.codes[positions.clip(-1, len(self.codes) - 1)]]
        return codes.astype(np.int64)

    def records_at(self, positions: Ints) -> Ints:
        return np.searchsorted(self.starts[1:], positions, "right")

    def locate(self, starts: Ints, ends: Ints) -> Iterable[tuple[int, int, int]]:
        """For each stretch, its record's index and its offsets in that record."""
        records = self.records_at(starts)
        starts, ends = starts - self.starts[records], ends - self.starts[records]
        return zip(records.tolist(), starts.tolist(), ends.tolist(), strict=True)

    def place(self, index: int, start: int, end: int, within: str | None = None) -> Place:
        record, reach = self.records[index], parameters.SENTENCE_REACH
        before = _BEFORE.match(record.text, max(0, start - reach), start)
        after = _AFTER.match(record.text, end, end + reach)
        assert before and after  # both match the empty string
        sentence, offset = record.text[before.end() : after.end()], start - before.end()
        source = self.sources[index]
        return Place(source, record.id, start, end, sentence, offset, record.where, index, within)

    def add_positions(
        self, places: Iterable[Place], paths: Sequence[Path], options: ReadOptions
    ) -> None:
        """Give each place its line and column. `paths` and `options` are those that were read."""
        keyed = [((place.record or 0, place.start), place) for place in places]
        found = find_positions(paths, options, self.sources, self.texts, (at for at, _ in keyed))
        for at, place in keyed:
            place.line, place.column = found.get(at, (None, None))
