"""The model that the loop adds to: the bundled one, the user's, or one induced from the text."""

from pnames.bootstrap.learned.sample import sample_of
from pnames.bootstrap.learned.state import shards_of
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import BASE, START
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.kernel import layout
from pnames.tagger.load import load_learned
from pnames.tagger.modelfile import BUNDLED, Model, encode_model
from pnames.tagger.training.alphabet import Alphabet
from pnames.text.dots import parts

_GIVEN = 8.0  # log-odds for a name that the user gave to start from
_GROWTH = 1.25  # pages from the web that add less than this would teach much the same


def current_base(step: Step[LearnedSettings]) -> Model:
    return load_learned(
        step.root / BASE if BASE in step.workspace.manifest.entries else BUNDLED
    ).model


def renew_base(step: Step[LearnedSettings]) -> Model | None:
    """Write and return a new base, if anything that it is made from has changed."""
    base = _induced(step) if step.settings.start == "scratch" else _given(step)
    if base:
        step.write(BASE, encode_model(base))
    return base


def _given(step: Step[LearnedSettings]) -> Model | None:
    """None also where the bundled model serves as it is, and so needs no copy."""
    start = step.seed_file(START)
    if not (start or step.seed_names) or (step.iteration and "model" not in step.row.changed):
        return None
    model = load_learned(start or BUNDLED).model
    found = (part for name in step.seed_names for part in parts(name))
    weights = {part: _GIVEN for part in found if 1 < len(part) <= layout.LONGEST_GRAM}
    return Adaptation(weights, step.seed_names).applied(model, Alphabet.in_tables(model.tables))


def _induced(step: Step[LearnedSettings]) -> Model | None:
    """It depends on the text alone, and not on the nights over which that arrived."""
    from pnames.tagger.training.induction.model import Inducer

    if step.iteration and not _is_stale(step):
        return None
    given = [name for name in (*step.seed_names, *step.allow) if name not in step.block]
    first = Inducer(step.reference, step.seed_characters, (), given, step.block).model()
    if not step.iteration:
        return first
    texts = sample_of(shards_of(step, "sample"), first, step.settings.sample_characters)
    step.row.studied = sum(map(len, texts))
    return Inducer(step.reference, step.seed_characters, texts, given, step.block).model()


def _is_stale(step: Step[LearnedSettings]) -> bool:
    history, row = step.workspace.history, step.row
    last = max((earlier.iteration for earlier in history if earlier.studied), default=0)
    before, now = (sum(r.segments for r in rows) for rows in (history[: last + 1], history))
    has_all_files = (
        now > before and any(r.files for r in history[last + 1 :]) and not row.files_left
    )
    return has_all_files or now > _GROWTH * before or bool({"allow", "block"} & set(row.changed))
