"""python -m recipes.model SHARED [PART...]: rebuilds the model, the scorers and the bundled names.

The parts are `model` (with its scorer), `scratch` (the scorers for that) and `names`.
"""

import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from pnames.bootstrap.workspace import encode_lines, read_names
from pnames.output.atomic import open_output
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.modelfile import BUNDLED, encode_model
from recipes.model.build import Recipe
from recipes.model.material import DATA, Material, read_material
from recipes.model.wordlists import Lists, read_lists
from recipes.model.works import fit_scratch_scorers


def save(name: str, data: bytes) -> None:
    with open_output(BUNDLED.with_name(name), is_ours=False) as file:
        file.write(data)


def save_scorer(scorer: Scorer, origin: str) -> None:
    save(f"scorer-{origin}.json", msgspec.json.encode(scorer) + b"\n")


def read(shared: Path) -> tuple[Material, Lists]:
    return read_material(shared), read_lists(shared / "lists", DATA / "written")


def make_model(shared: Path) -> None:
    model, scorer = Recipe(*read(shared)).build()
    save(BUNDLED.name, encode_model(model))
    save_scorer(scorer, "bundled")


def make_scratch(shared: Path) -> None:
    fit_scratch_scorers(*read(shared), save_scorer)


def make_names(shared: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = ["run", "-w", folder, "--corpus", str(shared / "corpus"), "--jobs", "0"]
        subprocess.run([sys.executable, "-m", "pnames", *command], check=True)
        names = read_names(Path(folder))
    # The corpus may not be redistributed, so no sentence of it ships.
    bare = (msgspec.structs.replace(name, examples=[], evidence={}, iteration=0) for name in names)
    save("names.jsonl.gz", encode_lines(bare))


PARTS = {"model": make_model, "scratch": make_scratch, "names": make_names}

if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
