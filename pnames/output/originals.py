"""Replacing a user's files, while keeping each as it was."""

import os
from contextlib import nullcontext, suppress
from importlib import import_module
from itertools import count
from pathlib import Path

from pnames.output.atomic import replacing
from pnames.sources.files import compression_of
from pnames.sources.provenance import ORIGINALS


class Originals:
    """One run's copies. In each folder they get a new numbered one, so that none is overwritten."""

    def __init__(self) -> None:
        self.folders: dict[Path, Path] = {}

    def replace(self, path: Path, data: bytes) -> None:
        """Give a file new content, compressed as the old was. The copy is on disk before that."""
        if path.is_symlink():
            path = path.resolve()
        old, status = path.read_bytes(), path.stat()
        copy = self._folder_in(path.parent) / path.name
        with replacing(copy, is_ours=False, like=path) as file:
            file.write(old)
        with suppress(OSError):
            os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        with replacing(path, is_ours=False) as file:
            kind = compression_of(old)
            with (
                import_module("xopen").xopen(file, "wb", format=kind, threads=0)
                if kind
                else nullcontext(file)
            ) as stream:
                stream.write(data)

    def _folder_in(self, parent: Path) -> Path:
        if parent not in self.folders:
            (top := parent / ORIGINALS).mkdir(exist_ok=True)
            with suppress(FileExistsError), (top / ".gitignore").open("x") as ignored:
                ignored.write("*\n")
            taken = (int(each.name) for each in top.iterdir() if each.name.isdecimal())
            for number in count(max(taken, default=0) + 1):
                with suppress(FileExistsError):  # another run was quicker
                    (folder := top / str(number)).mkdir()
                    return self.folders.setdefault(parent, folder)
        return self.folders[parent]
