"""seed: start a workspace from a few characters and the reference counts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from pnames.bootstrap.lists import MET
from pnames.bootstrap.step import Step
from pnames.bootstrap.steps import method_of
from pnames.bootstrap.workspace import FORMAT, MANIFEST, Manifest, Workspace, read_json
from pnames.bootstrap.workspace.options import (
    IN_FORCE,
    Options,
    places,
    rule_files,
    seed_characters,
    seed_files,
    start_file,
    wanted_rules,
)
from pnames.bootstrap.workspace.records import Iteration
from pnames.bootstrap.workspace.store import locked
from pnames.errors import InputError


@contextmanager
def seeded(root: Path, options: Options, *, force: bool = False) -> Iterator[Workspace]:
    """Seed a workspace and hold its lock. Only with `force` does it replace one."""
    # Bad options are found before anything is made.
    rules = wanted_rules(options, None)
    characters = seed_characters(options.characters or rules.settings["seed_characters"])
    manifest = Manifest(FORMAT, rules.settings["method"], characters, source=rules.source)
    manifest.corpus = places(root, manifest, options)
    files = (
        seed_files(options)
        | start_file(options)
        | rule_files(rules)
        | {IN_FORCE: msgspec.json.encode(rules)}
    )
    root.mkdir(parents=True, exist_ok=True)
    with locked(root):
        if (root / MANIFEST).exists():
            if not force:
                raise InputError(
                    f"{root}: already a workspace; go on with `pnames run -w {root}`, "
                    "or throw away what it has learned with `pnames seed --force`"
                )
            manifest.entries = read_json(root, MANIFEST, Manifest).entries
        workspace = Workspace(root, manifest, [Iteration(0, "seed")])
        with workspace.commit(removals=manifest.entries) as staging:
            step = Step(workspace, staging, rules.checked(), rules, options)
            for name, data in files.items():
                step.write(name, data)
            step.write_items(MET, [])
            step.write_names([])
            step.write_characters([])
            step.write_cue_words([])
            method_of(step).seed(step)
        yield workspace
