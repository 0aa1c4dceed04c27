"""Reads data/written: sentences with their names marked as {川普/P}, and lists of strings."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.spans import TYPES
from pnames.text.script import fold

MARK = re.compile(r"\{([^{}/]+)/([PLOM?])\}")
TYPE_OF = {kind[0]: kind for kind in TYPES}


def read_written(folder: Path) -> list[Labelled]:
    return [
        parse(line, f"{path.stem}:{number}")
        for path in sorted(folder.glob("*-[0-9]*.txt"))
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if line
    ]


def parse(line: str, name: str) -> Labelled:
    record = Labelled("", [], [], name, name.partition("-")[0])
    pieces = MARK.split(line)
    for before, text, mark in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        start = len(record.text) + len(before)
        record.text += before + text
        if mark == "?" or len(text) < 2:
            record.optional.append((start, len(record.text)))
        else:
            record.spans.append(Label(start, len(record.text), TYPE_OF[mark], text))
    record.text += pieces[-1]
    if "{" in record.text or "}" in record.text:
        raise ValueError(f"{name}: a mark is not of the form {{name/P}}")
    return record


def read_written_names(folder: Path) -> dict[str, Counter[str]]:
    """Each name as written, with its types."""
    names: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(folder.glob("names-*.tsv")):
        for name, mark in map(str.split, path.read_text("utf-8").splitlines()):
            names[fold(name)][TYPE_OF[mark]] = 1
    return dict(names)


def read_written_others(folder: Path) -> set[str]:
    """Strings that look like P-Names and are not."""
    paths = folder.glob("others-*.txt")
    return {fold(line) for path in paths for line in path.read_text("utf-8").split()}
