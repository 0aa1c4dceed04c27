"""expand: a model, characters and cue words from the names."""

from pnames.bootstrap.learned.adapt import adapt
from pnames.bootstrap.learned.cues import rank_characters, rank_cue_words
from pnames.bootstrap.learned.scratch import next_model
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS, MODEL, NAMES
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.modelfile import encode_model


def expand(step: Step[LearnedSettings]) -> None:
    is_scratch = step.settings.start == "scratch"
    model = next_model(step) if is_scratch else None
    if not (step.row.new_names or model):
        step.row.stop = "no new names"
    if not (step.row.candidates or step.row.changed or model):
        return
    names, now = step.read_items(NAMES, Name), step.iteration
    if not is_scratch:
        model = adapt(names, [name for name in step.seed_names if name not in step.block])
    if model:
        step.write(MODEL, encode_model(model))
    characters, cues = step.read_items(CHARACTERS, Character), step.read_items(CUE_WORDS, CueWord)
    step.write_characters(rank_characters(step.reference, names, characters, now))
    step.write_cue_words(rank_cue_words(step.reference, names, cues, now))
