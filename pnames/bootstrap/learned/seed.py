"""seed: the first model, characters and cue words."""

from pnames.bootstrap.learned.adapt import adapt
from pnames.bootstrap.learned.candidates import CANDIDATES
from pnames.bootstrap.learned.cues import rank_cue_words
from pnames.bootstrap.learned.scratch import first_model
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import MODEL
from pnames.bootstrap.workspace.records import Character
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.modelfile import encode_model


def seed(step: Step[LearnedSettings]) -> None:
    is_scratch = step.settings.start == "scratch"
    step.write(MODEL, encode_model(first_model(step) if is_scratch else adapt([], step.seed_names)))
    step.write_items(CANDIDATES, [])
    step.write_characters([Character(char, 0.0, 0) for char in step.seed_characters])
    step.write_cue_words(rank_cue_words(step.reference, [], [], 0))
