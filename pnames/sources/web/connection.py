"""Connections that can be cut off at a deadline, and kept away from private addresses."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection

from pnames.sources.web.failures import PRIVATE, Refused

_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(text: str) -> bool:
    """Whether an IP address is one of the open internet's, also when IPv6 wraps an IPv4 one."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


class Watchdog:
    """Cuts off a request's sockets. A timeout would not: every byte of a slow drip renews it."""

    def __init__(self) -> None:
        self.expired = False
        self._sockets: list[socket.socket] = []
        self._lock = threading.Lock()

    def add(self, sock: socket.socket) -> None:
        with self._lock:
            if self.expired:
                raise TimeoutError
            # A duplicate, since TLS takes the original over, and its owner may close it.
            self._sockets.append(socket.fromfd(sock.fileno(), sock.family, sock.type))

    def expire(self) -> None:
        with self._lock:
            self.expired = True
            for sock in self._sockets:
                with suppress(OSError):  # it has ended already
                    sock.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with self._lock:
            while self._sockets:
                self._sockets.pop().close()


_WATCH: ContextVar[Watchdog] = ContextVar("watch")


@contextmanager
def watched(seconds: float) -> Iterator[Watchdog]:
    """Whatever this thread sends through an `Adapter` meanwhile ends after so long."""
    watch = Watchdog()
    _WATCH.set(watch)
    timer = threading.Timer(seconds, watch.expire)
    timer.daemon = True
    timer.start()
    try:
        yield watch
    finally:
        timer.cancel()
        watch.close()


class _Watched(HTTPConnection):
    public_only = False

    def _new_conn(self) -> socket.socket:
        if self.public_only:
            found = socket.getaddrinfo(self._dns_host, self.port, type=socket.SOCK_STREAM)
            _check([str(address[0]) for *_, address in found])
        sock = super()._new_conn()
        try:
            # The name has been resolved a second time, and DNS rebinding changes the answer.
            if self.public_only:
                _check([sock.getpeername()[0]])
            _WATCH.get().add(sock)
        except BaseException:
            sock.close()
            raise
        return sock

    def request(self, *args: Any, **options: Any) -> None:
        if self.sock:  # kept alive from an earlier request
            _WATCH.get().add(self.sock)
        super().request(*args, **options)


def _check(addresses: list[str]) -> None:
    if not all(map(is_public, addresses)):
        raise Refused(PRIVATE)


@cache
def _watching(kind: type, public_only: bool) -> type:
    return type(kind.__name__, (_Watched, kind), {"public_only": public_only})


class Adapter(HTTPAdapter):
    """To be used inside `watched`. With `public_only`, a private address is sent not one byte."""

    def __init__(self, public_only: bool) -> None:
        super().__init__(pool_connections=64, pool_maxsize=1)
        self._public_only = public_only

    def get_connection_with_tls_context(self, *args: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **options)
        pool.ConnectionCls = _watching(type(pool).ConnectionCls, self._public_only)
        return pool
