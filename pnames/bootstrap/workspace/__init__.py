"""The folder that holds one bootstrapping run. Reading it takes no lock and writes nothing."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.records import Character, CueWord, Iteration
from pnames.bootstrap.workspace.store import COMMIT, read_committed, transaction
from pnames.errors import InputError
from pnames.sources.files import digest_of
from pnames.sources.web.settings import Source

FORMAT = 2
MANIFEST = "workspace.json"
HISTORY = "history.jsonl"
NAMES = "names.jsonl"
CHARACTERS = "characters.jsonl"
CUE_WORDS = "cue-words.jsonl"
MODEL = "model.pnm"
START = "start.pnm"  # the user's own model to start from
BASE = "base.pnm"  # what the learned method adds to, unless that is the bundled model
ADAPTATION = "adaptation.json"  # and what it adds
ALLOW, BLOCK = "allow.txt", "block.txt"

T = TypeVar("T")


class CorpusPath(msgspec.Struct, omit_defaults=True):
    """A `--corpus` file or folder."""

    path: str  # absolute, or relative to the workspace if it lies inside it
    reading: dict[str, Any] = {}  # its input options
    # One that was refused before it was ever read gives way to the next `--corpus`.
    state: Literal["new", "refused", "read"] = "new"


class Manifest(msgspec.Struct):
    """`workspace.json`: the options that the workspace remembers."""

    format: int
    method: str
    seed_characters: str
    corpus: list[CorpusPath] = []
    source: Source | None = None
    model: str = ""  # the SHA-256 of the last model that was written here
    entries: list[str] = []  # the files and folders here that are ours; no others are touched


class _Format(msgspec.Struct):
    format: int


class Workspace:
    """A workspace as of its last commit."""

    def __init__(self, root: Path, manifest: Manifest, history: list[Iteration]) -> None:
        self.root, self.manifest, self.history = root, manifest, history

    @classmethod
    def open(cls, root: Path) -> "Workspace":
        if not is_workspace(root):
            raise InputError(
                f"{root}: no workspace here; start one with `pnames seed` or `pnames run`"
            )
        if (found := read_json(root, MANIFEST, _Format).format) not in range(1, FORMAT + 1):
            raise InputError(
                f"{root}: the workspace has format {found}, and this pnames reads up to "
                f"format {FORMAT}; upgrade pnames, or start another workspace"
            )
        return cls(root, read_json(root, MANIFEST, Manifest), read_history(root))

    @property
    def last(self) -> Iteration:
        """The iteration under way, or the last one finished."""
        return self.history[-1]

    def owns(self, path: Path) -> bool:
        """Whether a path is part of the workspace, which may lie inside a corpus folder."""
        root, path = self.root.resolve(), path.resolve()
        return root in path.parents and path.relative_to(root).parts[0] in self.manifest.entries

    @contextmanager
    def commit(self, removals: Collection[str] = ()) -> Iterator[Path]:
        """A folder whose files join the workspace together, with the manifest and history."""
        ours = set(self.manifest.entries)
        with transaction(self.root, removals) as staging:
            reserved = set(staging.iterdir())
            yield staging
            (staging / HISTORY).write_bytes(encode_lines(self.history))
            written = {MANIFEST, *(path.name for path in set(staging.iterdir()) - reserved)}
            for name in sorted(written - ours):
                if (self.root / name).exists():
                    raise InputError(
                        f"{self.root / name}: not written by pnames, which needs that name; "
                        "move it, or choose another workspace folder"
                    )
            if MODEL in written:
                self.manifest.model = digest_of(staging / MODEL)
            self.manifest.entries = sorted(ours - set(removals) | written)
            manifest = msgspec.json.format(msgspec.json.encode(self.manifest))
            (staging / MANIFEST).write_bytes(manifest + b"\n")


def is_workspace(root: Path) -> bool:
    return (root / COMMIT / MANIFEST).is_file() or (root / MANIFEST).is_file()


def without_workspaces(files: list[Path]) -> list[Path]:
    """A folder's files, less those of the workspaces in it: results are no text to read."""
    workspaces = []
    for path in files:
        if path.name == MANIFEST:
            with suppress(InputError):  # another program's file of that name
                workspaces.append(Workspace.open(path.parent))
    return [path for path in files if not any(found.owns(path) for found in workspaces)]


def read_names(root: Path) -> list[Name]:
    """The accepted names, best first."""
    return read_items(Workspace.open(root).root, NAMES, Name)


def read_characters(root: Path) -> list[Character]:
    return read_items(Workspace.open(root).root, CHARACTERS, Character)


def read_cue_words(root: Path) -> list[CueWord]:
    return read_items(Workspace.open(root).root, CUE_WORDS, CueWord)


def read_history(root: Path) -> list[Iteration]:
    """A row for each iteration, from 0, the seeding."""
    if not (history := read_items(root, HISTORY, Iteration)):
        raise damaged(root / HISTORY, "it is empty")
    return history


def read_json(root: Path, name: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(read_committed(root, name), type=shape)
    except (ValueError, RecursionError, FileNotFoundError) as error:
        raise damaged(root / name, error) from None


def read_items(root: Path, name: str, shape: type[T]) -> list[T]:
    """The lines of one of the workspace's JSONL files."""
    try:
        return msgspec.json.Decoder(shape).decode_lines(read_committed(root, name))
    except (ValueError, RecursionError, FileNotFoundError) as error:
        raise damaged(root / name, error) from None


def read_if_any(workspace: Workspace, name: str, shape: type[T]) -> list[T]:
    """The lines of a file that the workspace need not have."""
    return read_items(workspace.root, name, shape) if name in workspace.manifest.entries else []


def encode_lines(items: Iterable[object]) -> bytes:
    return msgspec.json.Encoder().encode_lines(items)


def damaged(path: Path, cause: object) -> InputError:
    cause = "it is missing" if isinstance(cause, FileNotFoundError) else cause
    return InputError(f"{path}: damaged ({cause}); restore it, or start another workspace")
