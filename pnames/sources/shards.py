"""Mapping a function over shards: in this process, in several, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")


def map_shards(
    function: Callable[[S], T], shards: Iterable[S], jobs: int = 1, scheduler: str | None = None
) -> Iterator[T]:
    """The function's result for each shard, in order, with only a few shards in memory.

    `jobs=0` uses every core. Beyond one job, the function, the shards and the results must be
    picklable; the function is sent to each worker once, so it may carry large tables.
    """
    if scheduler:
        from pnames.sources.cluster import map_on_cluster

        return map_on_cluster(function, shards, scheduler)
    if (jobs := jobs or cores()) > 1:
        from pnames.sources.workers import map_in_processes

        return map_in_processes(function, shards, jobs)
    return map(function, shards)


def map_in_threads(function: Callable[[S], T], shards: Iterable[S], jobs: int = 1) -> Iterator[T]:
    """As `map_shards`, for a function that spends its time outside Python's lock."""
    if (jobs := jobs or cores()) > 1:
        from pnames.sources.workers import map_ahead

        return map_ahead(function, shards, jobs)
    return map(function, shards)


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
