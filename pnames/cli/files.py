"""The one way in which commands find their input, write their output and report bad files."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import click

from pnames.cli.guard import FileId, check_glossary, check_output, file_id
from pnames.cli.options import SideFile
from pnames.errors import InputError
from pnames.output.atomic import descriptor_of, open_output, remove_drafts
from pnames.output.spans.tagged import one_line
from pnames.sources.files import InFolder, list_files
from pnames.sources.provenance import is_own_output
from pnames.sources.read import Notice, without_binary

STANDARD = Path("-")


class Files:
    """A command's files. It refuses an output that would destroy anything that the command uses.

    Whatever the command's options name as a `SideFile` is guarded too, and is never read as text.
    Only the option `updates` may name the output. For `labelled` input, pnames' own output is
    read like any other file, since users correct it and train on it.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        output: Path | None = None,
        *,
        labelled: bool = False,
        updates: str | None = None,
    ) -> None:
        self.output = output or STANDARD
        self.faults: list[str] = []
        self._labelled = labelled
        self._descriptor = descriptor_of(self.output)
        self._written = file_id(self.output if self._descriptor is None else self._descriptor)
        side_files = _side_files(updates)
        unread = {self._written, file_id(2), *map(file_id, side_files)} - {None}
        paths = self._without_results(paths)
        if self._descriptor is None:
            check_output(self.output, paths, side_files)
            if updates != "glossary":
                check_glossary(self.output)
        elif self._written and self._written in map(file_id, paths):
            raise InputError("standard output is also the input; write to another file")
        self.inputs = [file for path in paths for file in self._files_at(path, unread)]
        if labelled and not self.inputs:
            raise InputError(f"{paths[0]}: no files to read")

    @property
    def to_terminal(self) -> bool:
        return self._descriptor is not None and os.isatty(self._descriptor)

    def report(self, error: InputError) -> None:
        """The `on_error` of `map_files` and `read_records`: name a bad file, and go on."""
        self.faults.append(one_line(str(error)))
        click.echo(f"pnames: {self.faults[-1]}", err=True)

    def notify(self, notice: Notice) -> None:
        """Their `on_notice`."""
        click.echo(f"pnames: {one_line(str(notice))}", err=True)

    @contextmanager
    def writing(self, *, is_ours: bool = True) -> Iterator[BinaryIO]:
        """The output. An old file stays if the block fails, or no input could be read in full."""
        if self._descriptor is None:
            _remove_drafts_when_killed()
        with open_output(self.output, is_ours=is_ours) as stream:
            yield stream
            if self.faults and not self._read_any():
                sys.exit(InputError.exit_code)

    def finish(self) -> None:
        """Fail if any file was reported. To be called once the results are out."""
        if self.faults:
            raise InputError(
                f"{len(self.faults)} of {len(self.inputs)} files could not be read in full"
            )

    def _read_any(self) -> bool:
        """Whether there are more texts than faults. A folder's pictures count as neither."""
        texts = (
            path
            for path in self.inputs
            if not isinstance(path, InFolder) or without_binary([path], lambda _: None)
        )
        return any(islice(texts, len(self.faults), None))

    def _without_results(self, paths: Sequence[Path]) -> Sequence[Path]:
        """The second time, `book/*` also names the first time's results."""
        if self._labelled or len(paths) < 2:
            return paths
        texts: list[Path] = []
        results: list[Path] = []
        for path in paths:
            if not (identity := file_id(path)):
                texts.append(path)
            elif identity == self._written:
                texts += [path] if os.path.getsize(path) and not is_own_output(path) else []
            else:
                (results if is_own_output(path) else texts).append(path)
        if not texts:
            return paths
        for path in results:
            click.echo(f"pnames: {path}: left out, as pnames wrote it; name it alone", err=True)
        return texts

    def _files_at(self, path: Path, unread: set[FileId | None]) -> list[Path]:
        # Unlike `Path.exists`, this takes a sentence that is too long for a file's name.
        if not (os.path.exists(path) or path.suffix or str(path).isascii()):
            raise InputError(f"{path}: no such file or folder; if this is the text, pipe it in")
        files = list_files([path])
        if path == STANDARD or not path.is_dir():
            return files
        from pnames.bootstrap.workspace import is_workspace, without_workspaces

        files = [file for file in without_workspaces(files) if file_id(file) not in unread]
        if self._labelled:
            files = without_binary(files, self.notify)
        texts = [file for file in files if self._labelled or not is_own_output(file)]
        if not texts and is_workspace(path):
            raise InputError(f"{path}: a workspace, not text to read; give it as -w {path}")
        if files and not texts:
            click.echo(f"pnames: {path} holds only pnames' results; name one to read it", err=True)
        return texts


def _side_files(except_option: str | None) -> list[Path]:
    context = click.get_current_context()
    found: list[Path] = []
    for option in context.command.params:
        if isinstance(option.type, SideFile) and option.name != except_option:
            value = context.params[option.name or ""]
            found += value if isinstance(value, tuple) else [value] if value else []
    return found


def _remove_drafts_when_killed() -> None:
    """Without unwinding, which could wait for ever on a full pipe or a lost cluster."""
    import signal

    def die(number: int, frame: object) -> None:
        remove_drafts()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # a container's first process survives the signal

    for name in ("SIGTERM", "SIGHUP"):
        # Windows has no SIGHUP, and nohup has it ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, die)
