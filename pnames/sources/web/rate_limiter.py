"""One request at a time for each host, with a pause between, until the run's time is up."""

import math
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pnames.sources.web.failures import OutOfTime, RateLimited

LONGEST_HOLD = 24 * 3600  # seconds


class RateLimiter:
    """Shared by all threads. `holds` are those of an earlier run; `deadline` is monotonic."""

    def __init__(
        self, longest_wait: float, holds: Mapping[str, float] = {}, deadline: float = math.inf
    ) -> None:
        self._longest_wait, self._deadline = longest_wait, deadline
        self._ready = {host: min(at, time.time() + LONGEST_HOLD) for host, at in holds.items()}
        self._locks: dict[str, threading.Lock] = {}
        self._stopped = threading.Event()

    @contextmanager
    def turn(self, host: str, pause: float) -> Iterator[None]:
        """Wait until the host may be asked, and leave it alone for `pause` seconds afterwards."""
        with self._locks.setdefault(host, threading.Lock()):
            wait = self._ready.get(host, 0) - time.time()
            if wait > self._longest_wait:
                raise RateLimited(f"it asked for a pause, of which {math.ceil(wait):,} s are left")
            self.sleep(wait)
            try:
                yield
            finally:
                self.hold(host, pause)

    def hold(self, host: str, seconds: float) -> None:
        until = time.time() + min(seconds, LONGEST_HOLD)
        self._ready[host] = max(self._ready.get(host, 0), until)

    def holds(self, longer_than: float = 0) -> dict[str, float]:
        """The hosts that may not be asked yet, and from what Unix time they may."""
        soon = time.time() + longer_than
        return {host: at for host, at in self._ready.copy().items() if at > soon}

    def sleep(self, seconds: float) -> None:
        if seconds >= self.time_left() or self._stopped.wait(max(seconds, 0)):
            raise OutOfTime

    def time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise OutOfTime
        return left

    def stop(self) -> None:
        """Let no thread start another request."""
        self._stopped.set()
