"""When a workspace that starts from scratch trains its tagger again."""

from itertools import chain

from pnames.bootstrap.learned.candidates import CANDIDATES, Candidate
from pnames.bootstrap.learned.sample import Sampler, choose
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import MODEL
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.modelfile import Model
from pnames.tagger.training.induction.model import learn_model
from pnames.tagger.training.induction.seeds import Known

_GROWTH = 1.25  # a text that has grown less would teach much the same


def first_model(step: Step[LearnedSettings]) -> Model:
    return _learn(step, [])


def next_model(step: Step[LearnedSettings]) -> Model | None:
    """A new model, if there is more to learn than last time."""
    history, row = step.workspace.history, step.row
    last = max((earlier.iteration for earlier in history if earlier.studied), default=0)
    before, now = (sum(r.segments for r in rows) for rows in (history[: last + 1], history))
    if not now or (now <= _GROWTH * before and not {"allow", "block"} & set(row.changed)):
        return None
    sampler = Sampler(step.root / MODEL, _common(step))
    passages = step.map(sampler, step.segment_files(everything=True), "sample")
    texts = choose(chain.from_iterable(passages), step.settings.sample_characters)
    row.studied = sum(map(len, texts))
    return _learn(step, texts)


def _common(step: Step[LearnedSettings]) -> dict[str, int]:
    candidates = step.read_items(CANDIDATES, Candidate)
    return {form: c.proposed for c in candidates if c.proposed > 1 for form in c.forms}


def _learn(step: Step[LearnedSettings], texts: list[str]) -> Model:
    given = [name for name in (*step.seed_names, *step.allow) if name not in step.block]
    known = Known(step.reference, step.seed_characters, given, step.block, texts)
    return learn_model(known, texts)
