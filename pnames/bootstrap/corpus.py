"""A workspace's view of its corpus: which files are there now, and which are new to it."""

import logging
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
    read_if_any,
    read_json,
    without_workspaces,
)
from pnames.bootstrap.workspace.records import TROUBLES, FileTrouble
from pnames.bootstrap.workspace.settings import Settings
from pnames.errors import InputError
from pnames.sources.corpus import CorpusFile, distinct, map_corpus, scan
from pnames.sources.files import name_of
from pnames.sources.read import ReadOptions, read_records
from pnames.sources.records import Batch, Notice
from pnames.text.script import has_chinese

MINED = "corpus.jsonl"
STAMPS = ".stamps.json"  # only a cache, which spares opening the files that have not changed
SOURCES = "--corpus FILE or FOLDER, or --source"

_UNREADABLE = "unreadable"

T = TypeVar("T")

log = logging.getLogger(__name__)


class Mined(msgspec.Struct):
    """One line of `corpus.jsonl`: a version of a file that the workspace has read."""

    source: str
    size: int
    sha256: str
    iteration: int
    version: str = ""  # with the input options, which format 1 did not note


class Corpus:
    """One file's trouble never holds up the others. It is logged once, and `status` shows it."""

    def __init__(self, workspace: Workspace) -> None:
        root, manifest = workspace.root, workspace.manifest
        if not (manifest.corpus or manifest.source):
            raise InputError(f"{root}: no text to learn from; give {SOURCES}")
        self._names = ", ".join(place.path for place in manifest.corpus)
        self._mined = read_if_any(workspace, MINED, Mined)
        self._stamps = read_json(root, STAMPS, dict[str, str]) if (root / STAMPS).exists() else {}
        places = [(root / place.path, ReadOptions(**place.reading)) for place in manifest.corpus]
        self._all = scan(places, self._stamps, partial(_texts, workspace))
        self.files = distinct(self._all)
        # Beside the web there may be no corpus, or a folder that is still empty.
        self.is_in_use = bool(
            manifest.corpus and (self.files or self._mined or not manifest.source)
        )
        self._has_chinese = bool(self._mined or not self.is_in_use)
        self._saved_troubles = read_if_any(workspace, TROUBLES, FileTrouble)
        troubled = {(found.version, found.kind): found for found in self._saved_troubles}
        known = {file.version for file in self._mined}
        # What could not be read at all may have wanted only a permission, or an extra.
        known -= {
            file.version
            for file in self.files
            if (file.version, _UNREADABLE) in troubled and _has_records(file)
        }
        # New, appended and replaced files; one that was only touched, copied or renamed is not.
        self.new = distinct(self.files, known)
        old = known.intersection(file.version for file in self.files)
        self._troubles = {key: found for key, found in troubled.items() if found.version in old}

    def share(self, megabytes: int) -> list[CorpusFile]:
        """The first new files, up to the one that reaches this size on disk."""
        before = accumulate((file.size for file in self.new), initial=0)
        return [f for f, size in zip(self.new, before, strict=False) if size < megabytes * 10**6]

    def map(
        self, step: Step[Settings], function: Callable[[Batch], T], files: list[CorpusFile]
    ) -> Iterator[tuple[CorpusFile, T]]:
        """One pass over some files: the function's result for each batch of records."""
        started, faults = set[str](), list[InputError]()

        def note(file: CorpusFile, trouble: Notice | InputError) -> None:
            if isinstance(trouble, InputError):
                faults.append(trouble)
            kind = (
                trouble.kind
                if isinstance(trouble, Notice)
                else "cut short"
                if file.version in started
                else _UNREADABLE
            )
            if kind == "note":
                log.info("%s", trouble)
            elif (file.version, kind) not in self._troubles:
                message = file.source + str(trouble).removeprefix(name_of(file.path))
                self._troubles[file.version, kind] = FileTrouble(
                    file.source, file.version, kind, message
                )
                unlogged.append(trouble)

        unlogged: list[Notice | InputError] = []
        work = partial(_checked, function, self._has_chinese)
        results = map_corpus(work, files, step.options.jobs, step.options.scheduler, note)
        for file, (is_chinese, result) in step.progress(results, "query"):
            self._has_chinese |= is_chinese
            started.add(file.version)
            yield file, result
        if faults and not self._has_chinese:
            raise InputError("\n".join(map(str, faults)))
        for trouble in unlogged:
            log.warning("%s", trouble)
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
            read = [
                Mined(file.source, file.size, file.sha256, step.iteration, file.version)
                for file in steady
            ]
            step.write(MINED, encode_lines(self._mined + read))

    def has_news(self) -> bool:
        """Whether `save` would write anything new."""
        return list(self._troubles.values()) != self._saved_troubles or any(
            file.stamp not in self._stamps for file in self._all
        )

    def save(self, staging: Path) -> None:
        if self._troubles or self._saved_troubles:
            (staging / TROUBLES).write_bytes(encode_lines(self._troubles.values()))
        stamps = {file.stamp: file.sha256 for file in self._all}
        (staging / STAMPS).write_bytes(msgspec.json.encode(stamps))


def _has_records(file: CorpusFile) -> bool:
    return any(read_records([file.path], file.options, lambda _: None, lambda _: None))


def _texts(workspace: Workspace, files: list[Path]) -> list[Path]:
    return [path for path in without_workspaces(files) if not workspace.owns(path)]


def _checked(function: Callable[[Batch], T], is_known: bool, batch: Batch) -> tuple[bool, T]:
    return is_known or any(map(has_chinese(), batch.texts)), function(batch)
