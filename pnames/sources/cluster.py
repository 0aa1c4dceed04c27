"""Workers of an existing Dask cluster."""

import logging
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from importlib import import_module
from typing import Any, TypeVar

from pnames.errors import InputError, PnamesError, TryLater
from pnames.sources.extras import missing_extra

S = TypeVar("S")
T = TypeVar("T")


def map_on_cluster(function: Callable[[S], T], shards: Iterable[S], address: str) -> Iterator[T]:
    """Dask runs a lost worker's shards again elsewhere, so the function must be pure."""
    try:
        distributed = import_module("distributed")
    except ModuleNotFoundError:
        raise missing_extra("--scheduler", "dask") from None
    # The client logs a traceback for each lost connection, which the errors below put in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        # A client that is given a malformed address takes a minute to close.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, set_as_default=False)
    except ValueError as error:
        raise InputError(f"--scheduler {address}: {error}; give tcp://HOST:PORT") from None
    except OSError:
        raise TryLater(f"no Dask scheduler answers at {address}") from None
    with client:
        try:
            # A scheduler that cannot unpack a task cancels it, and such a worker never answers.
            client.run_on_scheduler(import_module, "pnames")
            client.run(import_module, "pnames")
            # As a task's result, the function crosses once and survives the loss of its worker.
            shared = client.submit(_Sealed(function).open, pure=False)
            pending: deque[Any] = deque()
            for shard in shards:
                sealed = client.submit(_Sealed(shard).open, pure=False)
                pending.append(client.submit(operator.call, shared, sealed, pure=False))
                # Asked each time, because a cluster may grow.
                while len(pending) > 2 * max(1, sum(client.nthreads().values())):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except distributed.KilledWorker:
            raise PnamesError("one shard killed several workers; give them more memory") from None
        except ModuleNotFoundError as error:
            if "pnames" not in str(error):
                raise
            raise InputError(
                f"the cluster at {address} cannot load pnames; install this version of it for "
                "the scheduler as well as for every worker"
            ) from None
        except (CancelledError, distributed.comm.CommClosedError, ConnectionError):
            raise TryLater(f"lost the Dask scheduler at {address}") from None


class _Sealed:
    """Hides a value from Dask, which would search lists and tuples for tasks to run."""

    def __init__(self, value: object) -> None:
        self._value = value

    def open(self) -> object:
        return self._value
