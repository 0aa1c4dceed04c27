"""Brings a workspace of an earlier format up to date, before anything else is written to it."""

import shutil
import zlib

import msgspec

from pnames.bootstrap.workspace import ADAPTATION, BASE, FORMAT, MODEL, START, Workspace
from pnames.bootstrap.workspace.options import SEED_NAMES, rules_in_force
from pnames.sources.files import digest_of
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.load import load_learned
from pnames.tagger.modelfile import Model, encode_model

# Of the part weights in the model that was bundled with format 1. Only `train` changed them.
_BUNDLED_PARTS = 0x125240AD


def migrate(workspace: Workspace) -> None:
    """Format 1 had no base model and no adaptation, and kept other counts of its candidates.

    Its names and model stay until the next iteration, which reads the corpus once more, since
    format 1 did not note the input options that a file was read with.
    """
    root, manifest = workspace.root, workspace.manifest
    if manifest.format == FORMAT:
        return
    start = rules_in_force(root).settings.get("start")
    with workspace.commit() as staging:
        manifest.format, manifest.model = FORMAT, digest_of(root / MODEL)
        if workspace.last.next_step in ("score", "expand"):
            workspace.last.step = "query"
        if start is None:
            return
        model = load_learned(root / MODEL).model
        (staging / ADAPTATION).write_bytes(msgspec.json.encode(Adaptation()))
        if start == "scratch":
            scale = msgspec.structs.replace(model.scale, origin="scratch")
            (staging / BASE).write_bytes(encode_model(Model(model.tables, scale)))
        elif zlib.crc32(model.tables["part_weights"]) != _BUNDLED_PARTS:
            shutil.copyfile(root / MODEL, staging / START)
        elif SEED_NAMES in manifest.entries:
            shutil.copyfile(root / MODEL, staging / BASE)
