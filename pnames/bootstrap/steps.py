"""The four steps of an iteration: the method's part of each, and what every method shares."""

from functools import partial
from itertools import chain, takewhile
from typing import TYPE_CHECKING, Any

from pnames.bootstrap import learned, paper
from pnames.bootstrap.corpus import Corpus
from pnames.bootstrap.lists import MET, add_up, find_allowed
from pnames.bootstrap.method import Method
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import NAMES
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.records import Iteration
from pnames.bootstrap.workspace.segments import SegmentStore
from pnames.bootstrap.workspace.settings import LearnedSettings, PaperSettings, Settings
from pnames.text.matching import Matcher

if TYPE_CHECKING:
    from pnames.bootstrap.web.journal import Journal

_METHODS: dict[type[Settings], Method[Any]] = {
    LearnedSettings: learned.METHOD,
    PaperSettings: paper.METHOD,
}


def method_of(step: Step[Settings]) -> Method[Settings]:
    return _METHODS[type(step.settings)]


def query(step: Step[Settings], corpus: Corpus, journal: "Journal | None") -> None:
    """Every source adds to one store, so a segment counts once wherever it is met."""
    method = method_of(step)
    store = SegmentStore(step.root, lambda name: step.stage(f"{step.folder}/{name}"))
    new = method.query(step, corpus, store) if corpus.is_in_use else []
    if journal and (source := step.workspace.manifest.source):
        from pnames.bootstrap.web.ingest import ingest

        ingest(step, source, journal, method, store)
    step.drop("segment seen before", store.repeated)
    corpus.record(step, new)
    store.close()
    step.row.segments = store.kept


def extract(step: Step[Settings]) -> None:
    method_of(step).extract(step)
    recount = bool({"allow", "block"} & set(step.row.changed))
    if step.allow or recount:
        met = [] if recount else step.read_items(MET, Name)
        paths = step.segment_files(everything=recount) if step.allow else []
        found = step.map(partial(find_allowed, Matcher(step.allow)), paths, "allowed names")
        step.write_items(MET, add_up(chain(met, chain.from_iterable(found))))


def score(step: Step[Settings]) -> None:
    method_of(step).score(step)
    if not step.stage(NAMES).exists():  # the lists apply even if the method had nothing to do
        step.write_names(step.read_items(NAMES, Name))


def expand(step: Step[Settings]) -> None:
    method_of(step).expand(step)
    row = step.row
    if row.is_cut_short or _is_worth_asking_on(step):
        row.stop = None
    row.stop = None if row.files_left else row.stop or limit_reached(step.settings, row)


def _is_worth_asking_on(step: Step[Settings]) -> bool:
    """An iteration sees only a sample of the web, so it takes many queries in vain to stop."""
    barren = takewhile(lambda row: not row.new_names, reversed(step.workspace.history))
    in_vain = sum(row.web_queries for row in barren)
    return step.row.web_queries > 0 and bool(in_vain < step.settings.web.patience)


def limit_reached(settings: Settings, row: Iteration) -> str | None:
    if row.names >= settings.max_names:
        return "max_names reached"
    if row.iteration >= settings.max_iterations:
        return "max_iterations reached"
    return None
