"""Whole works, each with its labelled stretches, and a tagger's scores on them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import msgspec
from material import SHARED
from runner import show

from pnames.sources.lines import read_jsonl, read_text
from pnames.tagger.evaluate import Evaluation, evaluate
from pnames.tagger.labelled import Labelled
from pnames.tagger.protocol import Tagger
from pnames.tagger.spans import Span


class Stretch(Labelled):
    work: str = ""
    line: int = 1
    offset: int = 0


class Work(NamedTuple):
    lines: list[str]
    stretches: list[Stretch]

    def found_by(self, tagger: Tagger) -> list[list[Span]]:
        """Each stretch's spans, when its whole line is tagged."""
        tagged = tagger.tag_many(self.lines[each.line - 1] for each in self.stretches)
        return [
            [
                msgspec.structs.replace(s, start=s.start - each.offset, end=s.end - each.offset)
                for s in spans
                if each.offset < s.end and s.start < each.offset + len(each.text)
            ]
            for each, spans in zip(self.stretches, tagged, strict=True)
        ]


@cache
def works() -> dict[str, Work]:
    stretches = defaultdict(list)
    for _, stretch in read_jsonl(SHARED / "gold/works.jsonl", Stretch):
        stretches[stretch.work].append(stretch)
    return {
        name: Work(read_text(SHARED / f"works/{name}.txt.gz").split("\n"), these)
        for name, these in stretches.items()
    }


def all_stretches() -> list[Stretch]:
    return [stretch for work in works().values() for stretch in work.stretches]


def scores_on_works(tagger_for: Callable[[list[str]], Tagger]) -> Evaluation:
    """With the tagger that a function makes for each work's lines."""
    found = [spans for work in works().values() for spans in work.found_by(tagger_for(work.lines))]
    return evaluate(all_stretches(), found)


def show_scores(title: str, result: Evaluation, least: int = 0) -> None:
    """The whole, and each source that has so many names."""
    for source, s in ({"all": result.overall} | result.by_source).items():
        if s.gold >= least:
            figure = f"F1 {s.f1} (P {s.precision}, R {s.recall}), types {s.type_accuracy}"
            show(f"{title}, {source}, {s.gold} names", figure)
