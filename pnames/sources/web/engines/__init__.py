"""A module for each engine. Its name is the value of `--source`, and nothing else lists it."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from pnames.sources.web.api import Answer, Api
    from pnames.sources.web.settings import Source

ENGINES = [module.name for module in iter_modules(__path__)]


class Engine(Protocol):
    """What such a module has."""

    URL: str  # the default, if there is one
    PATH: str  # the API's path, added to a URL that does not end in it
    PAUSE: float  # seconds between requests
    PAGE_SIZE: int  # the results that one request brings, for estimates
    IS_PAID: bool  # then a run makes no more requests than its estimate
    ADVICE: str  # if there is any, the first run prints the estimate and this
    # Gets a result's text from the engine itself. If None, the result's URL is fetched.
    read: "Callable[[Api, str], str] | None"

    def check(self, source: "Source") -> None:
        """Raise `InputError` if the options or the environment will not do."""

    def search(self, api: "Api", query: str, page: int, size: int) -> "Answer":
        """The page of results of this number, from 0, when `size` results are wanted in all."""


def engine_of(name: str) -> Engine:
    return cast(Engine, import_module(f"{__name__}.{name}"))
