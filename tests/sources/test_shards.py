"""Mapping work over processes."""

import os
import threading

import pytest

from pnames.errors import InputError, PnamesError
from pnames.sources.charsets import codec_of
from pnames.sources.shards import map_shards


@pytest.mark.parametrize("jobs", [0, 1, 3])
def test_results_keep_their_order(jobs):
    shards = [range(300_000 * (number % 3), 600_001) for number in range(20)]
    assert list(map_shards(sum, shards, jobs)) == list(map(sum, shards))


def test_only_a_few_shards_are_drawn_ahead():
    drawn = []
    shards = (drawn.append(number) or number for number in range(300))
    assert max(len(drawn) - done for done in map_shards(abs, shards, 2)) <= 8


def test_a_result_does_not_wait_for_the_next_shard():
    answered = threading.Event()

    def shards():
        yield -1
        yield -2 if answered.wait(20) else 0

    results = map_shards(abs, shards(), 2)
    assert next(results) == 1
    answered.set()
    assert list(results) == [2]


def test_an_error_comes_after_the_results_before_it():
    results = map_shards(codec_of, ["gbk", "klingon", "big5"], 2)
    assert next(results) == "gb18030"
    with pytest.raises(InputError, match="klingon"):
        next(results)


def test_a_dead_worker_is_an_error():
    with pytest.raises(PnamesError, match="worker process died"):
        list(map_shards(os._exit, [1] * 50, 2))
