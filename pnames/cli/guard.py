"""What `-o` may not replace."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pnames.errors import InputError
from pnames.sources.files import list_files
from pnames.sources.formats import SHEETS, format_by_name
from pnames.sources.provenance import is_own_output
from pnames.tagger.modelfile import BUNDLED

if TYPE_CHECKING:
    from pnames.bootstrap.workspace import Workspace

FileId = tuple[int, int]

# A user makes these, so a workspace does not count them among its files.
_LISTS = ("allow.txt", "block.txt")
_GLOSSARIES = {"csv", "tsv", "markdown", "text", None, *SHEETS}
_LARGEST_GLOSSARY = 1 << 26  # bytes


def file_id(path: Path | int) -> FileId | None:
    """The same for every name of one regular file; None for anything else."""
    with suppress(OSError):
        if stat.S_ISREG((status := os.stat(path)).st_mode):
            return status.st_dev, status.st_ino
    return None


def check_output(output: Path, paths: Sequence[Path], side_files: Sequence[Path]) -> None:
    """Refuse an input, a workspace's file, and a user's file in a folder of text.

    The folders of text are those among `paths`, and the corpus of a workspace among `side_files`.
    """
    target = Path(os.path.realpath(output))
    for workspace in _workspaces(target.parents):
        if workspace.owns(target) or target in map(workspace.root.joinpath, _LISTS):
            hint = ", and give that to `pnames run --model`" * (target.suffix == ".pnm")
            raise InputError(
                f"{output} is one of the workspace's own files; write to another{hint}"
            )
    if not (replaced := file_id(target)):
        return
    if replaced in (file_id(0), *map(file_id, [BUNDLED, *paths, *side_files])):
        raise InputError(f"{output} is also the input; write to another file")
    if not target.stat().st_size or is_own_output(target):
        return
    corpora = [w.root / place.path for w in _workspaces(side_files) for place in w.manifest.corpus]
    for place in filter(os.path.exists, [*paths, *corpora]):
        # A folder may hold a link to the file, or a hidden file that it does not list.
        if place.resolve() in target.parents or replaced in map(file_id, list_files([place])):
            raise InputError(
                f"{output} is also the input, as part of {place}; write to another file, "
                "or delete this one if it is an old result"
            )


def check_glossary(output: Path) -> None:
    """Refuse a glossary, unless it is as pnames wrote it."""
    if not file_id(output) or format_by_name(output.name) not in _GLOSSARIES:
        return
    if 0 < output.stat().st_size <= _LARGEST_GLOSSARY and not is_own_output(output):
        from pnames.lexicon.glossary_file import is_glossary

        if is_glossary(output):
            raise InputError(
                f"{output} may hold your decisions; write to another file, or to bring it up to "
                "date, give it as --glossary too, to `pnames variants --all`"
            )


def _workspaces(folders: Sequence[Path]) -> Iterator["Workspace"]:
    for folder in folders:
        if os.path.exists(folder / "workspace.json"):  # spares most commands the import
            from pnames.bootstrap.workspace import Workspace

            with suppress(InputError):  # another program's file of that name
                yield Workspace.open(folder)
