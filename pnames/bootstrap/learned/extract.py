"""extract: propose candidates, and read all the text again with what has been learned so far."""

import msgspec

from pnames.bootstrap.learned.base import current_base, renew_base
from pnames.bootstrap.learned.state import (
    TEXT_COUNTS,
    read_adaptation,
    read_candidates,
    shards_of,
    write_reading,
)
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import ADAPTATION
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.adaptation.learner import Learner
from pnames.tagger.adaptation.model import Adaptation


def extract(step: Step[LearnedSettings]) -> None:
    row, before = step.row, step.workspace.history[-2]
    is_fresh = bool(
        row.segments or row.changed or TEXT_COUNTS not in step.workspace.manifest.entries
    )
    if not is_fresh and before.stop:
        return
    if base := renew_base(step):
        step.write(ADAPTATION, msgspec.json.encode(learned := Adaptation()))
    else:
        base, learned = current_base(step), read_adaptation(step)
    learner = Learner(base, step.reference)
    candidates = (
        learner.propose(shards_of(step, "propose")) if is_fresh else read_candidates(step)[0]
    )
    write_reading(step, candidates, learner.read(shards_of(step, "extract"), candidates, learned))
    row.candidates, row.is_reread = len(candidates.strings), not is_fresh
