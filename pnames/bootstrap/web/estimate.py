"""How many requests a harvest makes, and how long its rate limit alone makes it take."""

import math

from pnames.bootstrap.workspace.settings import Settings
from pnames.sources.web.api import Api
from pnames.sources.web.engines import Engine
from pnames.sources.web.settings import WebSettings

_UNITS = ((86400, "days"), (3600, "hours"), (60, "minutes"), (1, "seconds"))


def search_requests(engine: Engine, web: WebSettings) -> int:
    """For one iteration's queries."""
    return web.queries_per_iteration * math.ceil(web.results_per_query / engine.PAGE_SIZE)


def estimate(engine: Engine, api: Api, settings: Settings) -> str:
    web, iterations = settings.web, settings.max_iterations
    requests = search_requests(engine, web)
    if engine.read and not api.source.snippets:
        requests += web.queries_per_iteration * web.results_per_query
    seconds = requests * api.pause
    return (
        f"estimate for {api.source.name}: an iteration makes up to {requests:,} requests, which "
        f"take {_duration(seconds)} at its rate limit; all {iterations:,} (max_iterations) make up "
        f"to {requests * iterations:,} and take {_duration(seconds * iterations)}. {engine.ADVICE}"
    ).rstrip()


def _duration(seconds: float) -> str:
    size, unit = next((unit for unit in _UNITS if seconds >= 2 * unit[0]), _UNITS[-1])
    return f"{seconds / size:.1f} {unit}"
