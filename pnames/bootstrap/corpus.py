"""A workspace's view of its corpus: which files are there now, and which are new to it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

import msgspec

from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import (
    Workspace,
    encode_lines,
    read_items,
    read_json,
    without_workspaces,
)
from pnames.bootstrap.workspace.settings import Settings
from pnames.errors import InputError
from pnames.sources.corpus import CorpusFile, distinct, map_corpus, scan
from pnames.sources.read import ReadOptions
from pnames.sources.records import Batch
from pnames.text.script import HAN

MINED = "corpus.jsonl"
STAMPS = ".stamps.json"  # only a cache, which spares opening the files that have not changed
SOURCES = "--corpus FILE or FOLDER, or --source"

T = TypeVar("T")


class Mined(msgspec.Struct):
    """One line of `corpus.jsonl`: a version of a file that the workspace has read."""

    source: str
    size: int
    sha256: str
    iteration: int


class Corpus:
    def __init__(self, workspace: Workspace) -> None:
        root, manifest = workspace.root, workspace.manifest
        if not (manifest.corpus or manifest.source):
            raise InputError(f"{root}: no text to learn from; give {SOURCES}")
        self._names = ", ".join(place.path for place in manifest.corpus)
        self._mined = read_items(root, MINED, Mined) if MINED in manifest.entries else []
        self._stamps = read_json(root, STAMPS, dict[str, str]) if (root / STAMPS).exists() else {}
        places = [(root / place.path, ReadOptions(**place.reading)) for place in manifest.corpus]
        self._all = scan(places, self._stamps, partial(_texts, workspace))
        self.files = distinct(self._all)
        # Beside the web there may be no corpus, or a folder that is still empty.
        self.is_in_use = bool(
            manifest.corpus and (self.files or self._mined or not manifest.source)
        )
        self._has_chinese = bool(self._mined or not self.is_in_use)
        # New, appended and replaced files; one that was only touched, copied or renamed is not.
        self.new = distinct(self.files, (file.sha256 for file in self._mined))

    def share(self, megabytes: int) -> list[CorpusFile]:
        """The first new files, up to the one that reaches this size on disk."""
        before = accumulate((file.size for file in self.new), initial=0)
        return [f for f, size in zip(self.new, before, strict=False) if size < megabytes * 10**6]

    def map(
        self, step: Step[Settings], function: Callable[[Batch], T], files: list[CorpusFile]
    ) -> Iterator[tuple[CorpusFile, T]]:
        """One pass over some files: the function's result for each batch of records."""
        work = partial(_checked, function, self._has_chinese)
        results = map_corpus(work, files, step.options.jobs, step.options.scheduler)
        for file, (has_chinese, result) in step.progress(results, "query"):
            self._has_chinese |= has_chinese
            yield file, result
        if not self._has_chinese:
            problem = "holds no Chinese" if any(file.size for file in files) else "is empty"
            raise InputError(
                f"{self._names}: the corpus {problem}; give Chinese text to learn from"
            )

    def record(self, step: Step[Settings], files: list[CorpusFile]) -> None:
        """Note new files as read, except any that changed meanwhile."""
        steady = [file for file in files if file.is_unchanged()]
        step.row.files, step.row.files_left = len(steady), len(self.new) - len(files)
        if steady:
            read = [Mined(file.source, file.size, file.sha256, step.iteration) for file in steady]
            step.write(MINED, encode_lines(self._mined + read))

    def has_new_stamps(self) -> bool:
        return any(file.stamp not in self._stamps for file in self._all)

    def save_stamps(self, staging: Path) -> None:
        stamps = {file.stamp: file.sha256 for file in self._all}
        (staging / STAMPS).write_bytes(msgspec.json.encode(stamps))


def _texts(workspace: Workspace, files: list[Path]) -> list[Path]:
    return [path for path in without_workspaces(files) if not workspace.owns(path)]


def _checked(function: Callable[[Batch], T], has_chinese: bool, batch: Batch) -> tuple[bool, T]:
    return has_chinese or any(map(re.compile(f"[{HAN}]").search, batch.texts)), function(batch)
