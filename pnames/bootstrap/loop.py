"""The steps in their order: one at a time, or round and round."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pnames.bootstrap.corpus import SOURCES, Corpus
from pnames.bootstrap.seed import seeded
from pnames.bootstrap.step import Step
from pnames.bootstrap.steps import expand, extract, limit_reached, query, score
from pnames.bootstrap.workspace import Workspace, is_workspace
from pnames.bootstrap.workspace.migration import migrate
from pnames.bootstrap.workspace.options import (
    IN_FORCE,
    Options,
    remember,
    rules_in_force,
    wanted_rules,
)
from pnames.bootstrap.workspace.records import STEPS, Iteration
from pnames.bootstrap.workspace.store import locked
from pnames.errors import InputError

if TYPE_CHECKING:
    from pnames.bootstrap.web.harvest import Harvester

log = logging.getLogger(__name__)

_LATER_STEPS = {"extract": extract, "score": score, "expand": expand}
_WEB_SHARE = 0.8  # of a run's time; the rest is for learning from what was fetched


def run(
    root: Path, options: Options, iterations: int | None = None, max_time: float | None = None
) -> None:
    """Seed if need be, then go on until a stop, or a limit on iterations or on seconds.

    The time is checked between steps, so that every run gets at least one step further. Only the
    web is left in mid-step.
    """
    started, seconds = time.monotonic(), math.inf if max_time is None else max_time
    if not (exists := is_workspace(root)) and not (options.corpus or options.source.name):
        raise InputError(f"{root}: no workspace here; give {SOURCES} to start one")
    with _opened(root, options) if exists else seeded(root, options) as workspace:
        web = _harvester(workspace, started + _WEB_SHARE * seconds, iterations or 1)
        # A stopped workspace looks for news once in a run, or a growing file would hold it forever.
        has_looked = False
        finished = 0
        while finished != iterations and not (workspace.last.stop and has_looked):
            has_looked |= workspace.last.next_step == "query"
            if not _advance(workspace, options, web):
                break
            if (row := workspace.last).step == "expand":
                finished += 1
                log.info("%s", _summary(row))
                if web and web.is_finished and not row.files_left:
                    break
            if time.monotonic() - started >= seconds:
                log.info("out of time; the next run goes on with %s", row.next_step)
                break
        if web and web.outage:
            raise web.outage


def run_step(root: Path, options: Options, verb: str) -> None:
    """Run one step. It is an error to call one early, but not one that has nothing to do.

    So the four steps can be called in order every night, whatever the last night came to.
    """
    with _opened(root, options) as workspace:
        last = workspace.last
        if verb == last.next_step:
            web = _harvester(workspace, math.inf) if verb == "query" else None
            _advance(workspace, options, web, can_do_without_web=False)
        elif STEPS.index(verb) < STEPS.index(last.next_step):
            log.info("%s is done; %s comes next", verb, last.next_step)
        elif stop := last.stop or (
            last.next_step == "query"
            and limit_reached(wanted_rules(Options(), root).checked(), last)
        ):
            log.info("nothing to do; stopped: %s", stop)
        else:
            due = last.next_step
            raise InputError(f"{root}: {due} comes next, not {verb}; run `pnames {due} -w {root}`")


def _harvester(
    workspace: Workspace, deadline: float, paid_iterations: int = 1
) -> "Harvester | None":
    if not (source := workspace.manifest.source):
        return None
    from pnames.bootstrap.web.harvest import Harvester

    return Harvester(workspace, source, deadline, paid_iterations)


@contextmanager
def _opened(root: Path, options: Options) -> Iterator[Workspace]:
    Workspace.open(root)  # leaves no lock file in a folder that is not a workspace
    with locked(root):
        workspace = Workspace.open(root)
        migrate(workspace)
        remember(workspace, options)
        is_midway = workspace.last.next_step != "query"
        if is_midway and wanted_rules(Options(), root) != rules_in_force(root):
            log.warning("the new settings or lists take effect once this iteration is finished")
        yield workspace


def _advance(
    workspace: Workspace, options: Options, web: "Harvester | None", can_do_without_web: bool = True
) -> bool:
    """Run the next step; false if the workspace has stopped and nothing is new."""
    if (verb := workspace.last.next_step) == "query":
        return _begin_iteration(workspace, options, web, can_do_without_web)
    rules = rules_in_force(workspace.root)
    with workspace.commit() as staging:
        _LATER_STEPS[verb](Step(workspace, staging, rules.checked(), rules, options))
        workspace.last.step = verb
    return True


def _begin_iteration(
    workspace: Workspace, options: Options, web: "Harvester | None", can_do_without_web: bool
) -> bool:
    last = workspace.last
    rules = wanted_rules(Options(), workspace.root)
    changed = rules.differences(rules_in_force(workspace.root))
    settings = rules.checked()
    at_limit = limit_reached(settings, last)
    # New settings undo a stop, but not a limit. New lists and new files are always dealt with.
    goes_on = bool(not at_limit and (changed or not last.stop))
    journal = None
    if web:
        journal = web.harvest(settings, asks=goes_on)
        if web.outage and not can_do_without_web:
            raise web.outage
        # After one outage, the next run makes the iteration whole. A second is not waited out.
        is_taken = journal.has_answers() and (not web.outage or web.failed_runs > 1)
        goes_on = is_taken or (goes_on and not web.is_cut_short)
    with _noting_refusal(workspace.root):
        corpus = Corpus(workspace)
        is_due = bool(goes_on or {"allow", "block", "model"} & set(changed) or corpus.new)
        if is_due:
            with workspace.commit() as staging:
                totals = {key: getattr(last, key) for key in ("names", "characters", "cue_words")}
                workspace.history.append(
                    Iteration(last.iteration + 1, "query", changed=changed, **totals)
                )
                step = Step(workspace, staging, settings, rules, options)
                step.row.is_cut_short = bool(web and web.is_cut_short)
                query(step, corpus, journal)
                if changed:
                    step.write(IN_FORCE, msgspec.json.encode(rules))
                for place in workspace.manifest.corpus:
                    place.state = "read"
                corpus.save(staging)
        elif corpus.has_news():
            with workspace.commit() as staging:
                corpus.save(staging)
    if not is_due and not (web and web.is_cut_short):
        log.info("nothing new; stopped: %s", at_limit or last.stop)
    return is_due


@contextmanager
def _noting_refusal(root: Path) -> Iterator[None]:
    """A corpus given by mistake must not block every later run."""
    try:
        yield
    except InputError:
        workspace = Workspace.open(root)
        if untried := [place for place in workspace.manifest.corpus if place.state == "new"]:
            with workspace.commit():
                for place in untried:
                    place.state = "refused"
        raise


def _summary(row: Iteration) -> str:
    stop = f"; stopped: {row.stop}" if row.stop else ""
    web = f"{row.web_queries:,} queries, {row.pages:,} pages, " if row.web_queries else ""
    return (
        f"iteration {row.iteration}: {web}{row.segments:,} segments, "
        f"{row.candidates:,} candidates, {row.new_names:,} new names, {row.names:,} in all{stop}"
    )
