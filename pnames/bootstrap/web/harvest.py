"""The part of `query` that uses the network. It fills the journal, and begins no iteration."""

import logging
import math
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial

from tqdm import tqdm

from pnames.bootstrap.web.crawl_log import read_asked
from pnames.bootstrap.web.estimate import estimate, search_requests
from pnames.bootstrap.web.frontier import Frontier
from pnames.bootstrap.web.journal import JOURNAL, Journal
from pnames.bootstrap.web.plan import plan
from pnames.bootstrap.web.state import Trouble, WebState, read_state, write_state
from pnames.bootstrap.workspace import Workspace
from pnames.bootstrap.workspace.settings import Settings
from pnames.errors import PnamesError, TryLater
from pnames.sources.web.api import Api
from pnames.sources.web.client import Client
from pnames.sources.web.engines import engine_of
from pnames.sources.web.failures import OutOfTime
from pnames.sources.web.rate_limiter import RateLimiter
from pnames.sources.web.robots import Robots
from pnames.sources.web.search import Search, Searcher
from pnames.sources.web.settings import Source

log = logging.getLogger(__name__)

# Results are fetched after so many queries, so that a short run does not only pile up URLs.
_QUERIES_A_ROUND = 10


class Harvester:
    """One run's dealings with a source. `deadline` is monotonic.

    A paid engine is asked for `paid_iterations` at most.
    """

    def __init__(
        self, workspace: Workspace, source: Source, deadline: float, paid_iterations: int = 1
    ) -> None:
        self._workspace, self._source, self._deadline = workspace, source, deadline
        self._engine = engine_of(source.name)
        self._robots, self._tried = Robots(), set[str]()
        self._state = read_state(workspace)
        self._has_estimated = False
        self._iterations_left = paid_iterations if self._engine.IS_PAID else math.inf
        self.outage: TryLater | None = None
        self.is_cut_short = False  # by an outage, the deadline or the budget

    @property
    def failed_runs(self) -> int:
        return self._state.trouble.runs if self._state.trouble else 0

    @property
    def is_finished(self) -> bool:
        """Whether this run will ask nothing more."""
        return self.is_cut_short or not self._iterations_left

    def harvest(self, settings: Settings, *, asks: bool) -> Journal:
        """Ask new queries if `asks`, and fetch their results and those that are still waiting."""
        workspace, state = self._workspace, self._state
        if JOURNAL not in workspace.manifest.entries:
            with workspace.commit() as staging:
                (staging / JOURNAL).touch()
        journal = Journal(workspace.root)
        self.is_cut_short = self.is_finished
        limiter = RateLimiter(settings.web.longest_wait, state.holds, self._deadline)
        try:
            if (asks or journal.pages) and not self.is_cut_short:
                self._engine.check(self._source)
                self._iterations_left -= asks
                self._work(journal, settings, limiter, asks)
            state.trouble = state.trouble if self.is_cut_short else None
        except OutOfTime:
            self.is_cut_short = True
        except PnamesError as error:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            since = state.trouble.since if state.trouble else now
            state.trouble = Trouble(str(error), since, self.failed_runs + 1)
            if not isinstance(error, TryLater):
                raise
            self.outage, self.is_cut_short = error, True
        finally:
            limiter.stop()
            state.holds = limiter.holds()
            # A shorter pause is over by the time that another process has started and planned.
            write_state(workspace, WebState(limiter.holds(longer_than=1), state.trouble))
        return journal

    def _work(self, journal: Journal, settings: Settings, limiter: RateLimiter, asks: bool) -> None:
        source, web = self._source, settings.web
        new_client = partial(Client, web, limiter, source.contact)
        with (
            closing(new_client(public_only=False)) as own,
            closing(new_client(public_only=not source.allow_private)) as others,
        ):
            pause = self._engine.PAUSE if web.engine_pace is None else web.engine_pace
            budget = search_requests(self._engine, web) if self._engine.IS_PAID else math.inf
            api = Api(source, own, pause, budget)
            frontier = Frontier(self._workspace.root, journal, api, others, self._robots)
            frontier.fetch_new()
            try:
                for search in self._search(journal, settings, api) if asks else ():
                    journal.add(search)
                    frontier.add(search)
                    if search.is_done and not len(journal.searches) % _QUERIES_A_ROUND:
                        frontier.fetch_new()
            except TryLater:
                # The results so far are worth having, unless the engine itself serves them.
                if not self._engine.read:
                    with suppress(OutOfTime, TryLater):
                        frontier.fetch_new()
                raise
            frontier.fetch_new()
            frontier.fetch_again(self._tried)

    def _search(self, journal: Journal, settings: Settings, api: Api) -> Iterator[Search]:
        history = read_asked(self._workspace.root, self._source)
        if not self._has_estimated:
            self._has_estimated = True
            is_news = self._engine.ADVICE and not (history or journal.searches)
            level = logging.WARNING if is_news else logging.INFO
            log.log(level, "%s", estimate(self._engine, api, settings))
        queries = dict.fromkeys([*journal.searches, *plan(self._workspace, settings.web, history)])
        searches = [journal.searches.get(query, Search(query)) for query in queries]
        del searches[settings.web.queries_per_iteration :]
        if self.failed_runs > 1:
            searches.reverse()  # in case the engine fails on just the query that comes next
        results = {row.query: row.results for row in history}
        results |= {search.query: len(search.hits) for search in searches}
        surest = max(filter(results.get, results), key=results.__getitem__, default="")
        searcher = Searcher(self._engine, api, settings.web, surest)
        return searcher.search_all(tqdm(searches, "search", leave=False, disable=None))
