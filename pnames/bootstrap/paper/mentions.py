"""Where the likely candidates stand in all the segments, and the words beside them."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from pnames.bootstrap.paper.leftovers import (
    CODE_POINTS,
    Dictionary,
    Marks,
    SegmentText,
    codes_of,
    mask_of,
    read_leftovers,
    slices,
)
from pnames.bootstrap.paper.model import common_words
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace.names import Example
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.sources.records import Id
from pnames.tagger.sconf import Affixes
from pnames.tagger.training.alphabet import Ints
from pnames.text.script import fold


class CandidateMentions(msgspec.Struct, gc=False):
    """Those of one candidate."""

    example: Example
    documents: int = 0
    forms: dict[str, int] = {}  # as written
    left: dict[str, int] = {}
    right: dict[str, int] = {}

    @property
    def count(self) -> int:
        return sum(self.forms.values())


class _InFile(msgspec.Struct):
    table: Ints  # four rows: each mention's candidate, record, left word and right word
    records: list[tuple[str, Id]]
    forms: Counter[str]
    examples: dict[int, Example]


def find_mentions(
    step: Step[PaperSettings], texts: Sequence[str], affixes: Affixes, characters: Collection[str]
) -> dict[str, CandidateMentions]:
    """The longest candidate takes each place, which leaves a fragment such as 夫斯基 few."""
    found: dict[int, CandidateMentions] = {}
    forms: Counter[str] = Counter()
    records: dict[tuple[str, Id], int] = {}  # a record's segments may come in several iterations
    tables: list[Ints] = [np.zeros((4, 0), np.int32)]
    paths = step.segment_files(everything=True) if texts else []
    find = partial(_in_file, Dictionary(texts), affixes, characters)
    for part in step.map(find, paths, "score"):
        numbers = [records.setdefault(record, len(records)) for record in part.records]
        part.table[1] = np.take(numbers, part.table[1])
        tables.append(part.table)
        forms.update(part.forms)
        found |= {
            n: CandidateMentions(example) for n, example in part.examples.items() if n not in found
        }

    owners, record, lefts, rights = np.hstack(tables)
    for owner, documents in Counter(_pairs(owners, record)[0]).items():
        found[owner].documents = documents
    words = ["", *common_words(step)]
    for side, neighbours in ("left", lefts), ("right", rights):
        for owner, n, count in zip(*_pairs(owners, neighbours), strict=True):
            word = chr(n) if n < CODE_POINTS else words[n - CODE_POINTS]
            getattr(found[owner], side)[word] = count
    by_text = {texts[owner]: found[owner] for owner in sorted(found)}
    for form, count in forms.items():
        by_text[fold(form)].forms[form] = count
    return by_text


def _pairs(owners: Ints, values: Ints) -> tuple[list[int], list[int], list[int]]:
    """Each distinct pair, and its count."""
    keys, counts = np.unique(owners.astype(np.int64) << 32 | values, return_counts=True)
    return (keys >> 32).tolist(), (keys & 0xFFFFFFFF).tolist(), counts.tolist()


def _in_file(
    candidates: Dictionary, affixes: Affixes, characters: Collection[str], path: Path
) -> _InFile:
    """A mention lies in a leftover, and each of its ends is the leftover's or meets an affix.

    Beside three characters or more, anything but one of the `characters` of names will do too.
    A neighbour is its code point, or CODE_POINTS for none, or beyond that a common word.
    """
    text = SegmentText(path)
    firsts, lasts, before, after = np.hstack([[[0]] * 4, read_leftovers(path)])
    owners, starts, ends = candidates.find(text.folded)
    run = firsts.searchsorted(starts, "right") - 1
    is_first, is_last = starts == firsts[run], ends == lasts[run]
    is_long, in_names = ends - starts > 2, mask_of(characters)
    opens, closes = (is_long & ~in_names[text.codes[at]] for at in (starts - 1, ends))
    kept = (
        (ends <= lasts[run])
        & (is_first | opens | _is_affix(text, affixes.left, starts - 1, starts - 2))
        & (is_last | closes | _is_affix(text, affixes.right, ends, ends))
    )
    lefts = np.where(is_first, CODE_POINTS + 1 + before[run], text.codes[starts - 1])
    rights = np.where(is_last, CODE_POINTS + 1 + after[run], text.codes[ends])
    table = np.array([owners, text.records_at(starts), lefts, rights], np.int32)[:, kept]
    starts, ends = starts[kept], ends[kept]

    examples = {}
    shown = np.unique(table[0], return_index=True)[1]
    for owner, record, start, end in np.vstack([table[:2], starts, ends])[:, shown].T.tolist():
        since, until = text.written.rfind("\n", 0, start) + 1, text.written.find("\n", end)
        segment = text.written[since:until]
        examples[owner] = Example.around(segment, start - since, end - since, text.excerpts[record])
    records = [(excerpt.source, excerpt.id) for excerpt in text.excerpts]
    return _InFile(table, records, Counter(slices(text.written, starts, ends)), examples)


def _is_affix(text: SegmentText, affixes: Collection[str], single: Ints, pair: Ints) -> Marks:
    """Whether an affix of one character starts at `single`, or one of two at `pair`."""
    pairs = codes_of("".join(affix for affix in affixes if len(affix) == 2)).astype(np.int64)
    one, two = (text.codes.take(pair + i, mode="clip").astype(np.int64) for i in (0, 1))
    is_pair = np.isin(one * CODE_POINTS + two, pairs[::2] * CODE_POINTS + pairs[1::2])
    return is_pair | mask_of([affix for affix in affixes if len(affix) == 1])[text.codes[single]]
