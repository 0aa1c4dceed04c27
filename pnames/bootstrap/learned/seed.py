"""seed: the first model and characters."""

import msgspec

from pnames.bootstrap.learned.base import renew_base
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import ADAPTATION, MODEL
from pnames.bootstrap.workspace.records import Character
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.modelfile import BUNDLED, encode_model


def seed(step: Step[LearnedSettings]) -> None:
    base = renew_base(step)
    step.write(MODEL, encode_model(base) if base else BUNDLED.read_bytes())
    step.write(ADAPTATION, msgspec.json.encode(Adaptation()))
    step.write_characters([Character(char, 0.0, 0) for char in step.seed_characters])
