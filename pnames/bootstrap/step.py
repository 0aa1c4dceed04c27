"""One step in progress: what it may read, and the commit that it writes to.

Each step may run in a process of its own, so whatever the next one needs goes in a file: in
`step.folder` if it belongs to this iteration, at the top if it is replaced each time. `write`,
`write_items` and `stage` add to the step's commit, which happens whole when the function returns
and not at all if it raises. `read`, `read_items` and `root` show the last commit, not this one.
A file that is not written again stays as it is. Equal inputs must give equal bytes, and only
the calling process writes: workers of `step.map` return their results.

An iteration may have no new segments, as when only the settings or lists changed
(`step.row.changed`). The pipeline applies the limits on iterations and names, and the allow and
block lists to the names. Count what is dropped with `step.drop`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from tqdm import tqdm

from pnames.bootstrap.lists import MET, settle
from pnames.bootstrap.workspace import (
    CHARACTERS,
    CUE_WORDS,
    NAMES,
    Workspace,
    encode_lines,
    read_items,
)
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.options import (
    REFERENCE,
    SEED_NAMES,
    THESAURUS,
    Options,
    Rules,
)
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.segments import segment_files
from pnames.bootstrap.workspace.settings import Settings
from pnames.sources.shards import map_shards
from pnames.tagger.training.reference import Reference, load_reference
from pnames.text.script import fold

S = TypeVar("S")
T = TypeVar("T")
MethodSettings = TypeVar("MethodSettings", bound=Settings, covariant=True)


class Step(Generic[MethodSettings]):
    def __init__(
        self,
        workspace: Workspace,
        staging: Path,
        settings: MethodSettings,
        rules: Rules,
        options: Options,
    ) -> None:
        self.workspace, self.options, self._staging = workspace, options, staging
        self.root = workspace.root.absolute()
        self.row = workspace.last  # this iteration's line of the history
        self.iteration = self.row.iteration
        self.folder = f"iterations/{self.iteration:04}"
        self.settings = settings
        self.seed_characters = workspace.manifest.seed_characters
        # The lists are folded. A name on both is blocked.
        self.block = frozenset(map(fold, rules.block))
        self.allow = tuple(name for name in map(fold, rules.allow) if name not in self.block)

    @cached_property
    def reference(self) -> Reference:
        """The user's own counts if the workspace was seeded with any, or else PKUC's."""
        return load_reference(self.seed_file(REFERENCE))

    @cached_property
    def seed_names(self) -> list[str]:
        """The names given to start from, folded."""
        path = self.seed_file(SEED_NAMES)
        return fold(path.read_text("utf-8")).splitlines() if path else []

    @cached_property
    def thesaurus(self) -> list[list[str]] | None:
        """The user's groups of related words, folded, if any were given."""
        path = self.seed_file(THESAURUS)
        return [line.split() for line in path.read_text("utf-8").splitlines()] if path else None

    def segment_files(self, *, everything: bool = False) -> list[Path]:
        """The files for `segments.read_excerpts`: this iteration's, or all so far, in order."""
        return segment_files(self.root) if everything else segment_files(self.root, self.folder)

    def map(self, function: Callable[[S], T], items: Sequence[S], label: str) -> Iterator[T]:
        """`map_shards` with the user's `--jobs` and `--scheduler`, and a bar on a terminal."""
        jobs = self.options.jobs if len(items) > 1 else 1
        results = map_shards(function, items, jobs, self.options.scheduler if items else None)
        yield from self.progress(results, label, len(items))

    def progress(self, items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
        return tqdm(items, f"{self.iteration} {label}", total, leave=False, disable=None)

    def drop(self, reason: str, count: int = 1) -> None:
        if count:
            self.row.dropped[reason] = self.row.dropped.get(reason, 0) + count

    def read(self, name: str) -> bytes:
        return (self.root / name).read_bytes()

    def read_items(self, name: str, shape: type[T]) -> list[T]:
        return read_items(self.workspace.root, name, shape)

    def stage(self, name: str) -> Path:
        """Where to write the file that is to become `name` in the workspace."""
        path = self._staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, name: str, data: bytes) -> None:
        self.stage(name).write_bytes(data)

    def write_items(self, name: str, items: Iterable[object]) -> None:
        self.write(name, encode_lines(items))

    def write_names(self, names: Iterable[Name]) -> None:
        """Replace the accepted names. This sorts them, and sets `iteration` and the counts."""
        if self.iteration:
            earlier, met = self.read_items(NAMES, Name), self.read_items(MET, Name)
        else:
            earlier, met = [], []
        settled = settle(names, earlier, met, self.block, self.iteration)
        self.write_items(NAMES, settled)
        self.row.names = len(settled)
        self.row.new_names = sum(name.iteration == self.iteration for name in settled)

    def write_characters(self, characters: Sequence[Character]) -> None:
        self.write_items(CHARACTERS, characters)
        self.row.characters = len(characters)

    def write_cue_words(self, cue_words: Sequence[CueWord]) -> None:
        self.write_items(CUE_WORDS, cue_words)
        self.row.cue_words = len({cue.word for cue in cue_words})

    def seed_file(self, name: str) -> Path | None:
        """A file that the user gave, if any."""
        if self.iteration:
            return self.root / name if name in self.workspace.manifest.entries else None
        return path if (path := self._staging / name).exists() else None
