"""Worker processes on this machine.

`ProcessPoolExecutor` would not do: its workers share one pipe, so one that is killed while writing
hangs the rest, and they outlive a killed parent. Here each has a pipe of its own.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from pnames.errors import PnamesError

S = TypeVar("S")
T = TypeVar("T")


class _Worker:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(function, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self._sending, self._receiving = threading.Lock(), threading.Lock()

    def ask(self, shard: object) -> Any:
        """One thread may send a shard while another awaits the result of the one before."""
        try:
            with self._sending:
                self._pipe.send(shard)
                self._receiving.acquire()  # before the next sender can, so replies keep their order
            try:
                result, error = self._pipe.recv()
            finally:
                self._receiving.release()
        except (EOFError, OSError):
            raise PnamesError(
                "a worker process died; if memory ran out, try fewer --jobs"
            ) from None
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def map_in_processes(function: Callable[[S], T], shards: Iterable[S], jobs: int) -> Iterator[T]:
    free: SimpleQueue[_Worker] = SimpleQueue()

    def ask(shard: S) -> T:
        worker = free.get()
        try:
            result: T = worker.ask(shard)
            return result
        finally:
            free.put(worker)

    with ExitStack() as cleanup:
        workers = []
        # All are started before any thread is, since a fork copies the locks that threads hold.
        for _ in range(jobs):
            workers.append(worker := _Worker(function))
            cleanup.callback(worker.stop)
        # Each worker holds two shards, so that it does not idle while the next one crosses.
        for worker in workers * 2:
            free.put(worker)
        yield from map_ahead(ask, shards, 2 * jobs)


def map_ahead(function: Callable[[S], T], shards: Iterable[S], count: int) -> Iterator[T]:
    """In so many threads, and in order."""
    threads = ThreadPoolExecutor(count)
    try:
        for future in _ahead((threads.submit(function, shard) for shard in shards), 2 * count):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _ahead(futures: Iterator[Future[T]], window: int) -> Iterator[Future[T]]:
    """Draws up to `window` futures early, in a thread, so a quiet pipe holds no result back."""
    drawn: SimpleQueue[Future[T] | BaseException | None] = SimpleQueue()
    room = threading.Semaphore(window)
    closed = False

    def draw() -> None:
        try:
            while room.acquire() and not closed and (future := next(futures, None)):
                drawn.put(future)
            drawn.put(None)
        except BaseException as error:
            drawn.put(error)

    threading.Thread(target=draw, daemon=True).start()
    try:
        while item := drawn.get():
            if isinstance(item, BaseException):
                raise item
            yield item
            room.release()
    finally:
        closed = True
        room.release()


def _serve(function: Callable[[Any], Any], pipe: Connection) -> None:
    # Ctrl-C signals the whole group, and the parent speaks for it. A fork inherits handlers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            shard = pipe.recv()
            try:
                reply: tuple[Any, Any] = function(shard), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = None, error
            pipe.send(reply)
    except (EOFError, OSError):
        return  # the parent has gone


def _exit_with_parent() -> None:
    """An orphan would keep its inherited lock on the workspace."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
