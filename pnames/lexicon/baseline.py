"""Findings that the user has accepted, so that only new ones are reported."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import compress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pnames.bootstrap.workspace import encode_lines
from pnames.errors import InputError
from pnames.lexicon.groups import Group
from pnames.sources.files import PathLike
from pnames.sources.lines import read_jsonl


class _AcceptedForm(msgspec.Struct):
    text: str


class _AcceptedGroup(msgspec.Struct):
    forms: list[_AcceptedForm]


def encode_baseline(findings: Iterable[Group]) -> bytes:
    """Only the spellings, sorted, so that the file changes only when they do."""
    lines = sorted(_entries(findings))
    return encode_lines(_AcceptedGroup(list(map(_AcceptedForm, texts))) for texts in lines)


def baseline_changes(findings: Iterable[Group], path: Path) -> tuple[int, int]:
    """How many entries the file would gain and lose. One that cannot be read has none."""
    old, new = _entries([]), _entries(findings)
    if path.is_file():
        with suppress(InputError):
            old = _entries(line for _, line in read_jsonl(path, _AcceptedGroup))
    return len(new - old), len(old - new)


def _entries(groups: Iterable[Group | _AcceptedGroup]) -> set[tuple[str, ...]]:
    return {tuple(sorted(form.text for form in group.forms)) for group in groups}


def beyond_baseline(findings: Iterable[Group], path: PathLike) -> list[Group]:
    """Without the spellings that share a line of the file with the suggested one."""
    accepted: dict[str, set[str]] = defaultdict(set)
    for _, line in read_jsonl(path, _AcceptedGroup):
        for form in line.forms:
            accepted[form.text].update(other.text for other in line.forms if other is not form)
    groups = []
    for group in findings:
        is_new = [True, *(form.text not in accepted[group.suggested] for form in group.forms[1:])]
        if sum(is_new) > 1:
            forms, scores = compress(group.forms, is_new), compress(group.scores, is_new)
            groups.append(replace(group, forms=list(forms), scores=list(scores)))
    return groups
