"""Holds each host and each address to the `Limits` that refill with time."""

import asyncio
import ipaddress
import os
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import lru_cache
from weakref import WeakValueDictionary

from starlette.types import Message, Receive, Scope

from bunco.game.errors import Refused
from bunco.game.limits import MB
from bunco.live.errors import Denied
from bunco.store.limits import Limits
from bunco.web.http.budget import Budgets
from bunco.web.http.heavy import Turn

_AN_HOUR, _TEN_MINUTES = 3600, 600
_SMALL = 64 * 1024  # bytes of a request that are not counted, so that a tap is never refused


@lru_cache(4096)
def _network_of(ip: str) -> str:
    """One home has a whole /64 of IPv6."""
    try:
        address = ipaddress.IPv6Address(ip)
    except ValueError:
        return ip
    return str(address.ipv4_mapped or ipaddress.ip_network((address.packed, 64), strict=False))


def address_of(scope: Scope) -> str:
    return _network_of(scope["client"][0]) if scope.get("client") else ""


class Rations:
    def __init__(self, limits: Limits) -> None:
        self._limits, many = limits, limits.hosts_at_an_address
        self.new_hosts = Budgets(limits.new_hosts, _AN_HOUR)
        self._uploads = [Budgets(n * limits.uploaded_megabytes * MB, _AN_HOUR) for n in (1, many)]
        self._heavy = [Budgets(n * limits.heavy_seconds, _TEN_MINUTES) for n in (1, many)]
        self._workers = asyncio.Semaphore(max(2, (os.cpu_count() or 1) - 1))
        self._lines: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()

    def heavy_job(self, host: int, address: str, needs_a_worker: bool = True) -> Turn:
        if min(self._heavy[0][host].left, self._heavy[1][address].left) <= 0:
            raise Denied("too_many_tries", "That's a lot of files at once for this server. Try again in five minutes.")
        if self._waiting[host] >= self._limits.heavy_waiting:
            raise Denied("too_many_tries", "The app is still working on your other files. Try again in a moment.")
        return self._turn(host, address, self._workers if needs_a_worker else nullcontext())

    @asynccontextmanager
    async def _turn(self, host: int, address: str, worker: Turn) -> AsyncIterator[None]:
        self._waiting[host] += 1
        try:
            async with self._lines.setdefault(host, asyncio.Lock()), worker:
                began = time.monotonic()
                try:
                    yield
                finally:
                    for budget in (self._heavy[0][host], self._heavy[1][address]):
                        budget.spend(time.monotonic() - began)
        finally:
            self._waiting -= Counter([host])

    def counted(self, receive: Receive, scope: Scope, host: int) -> Receive:
        """Refuses, as it is read, a body that is too large or is one too many."""
        size, most = 0, self._limits.file_megabytes

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += (piece := len(message.get("body", b"")))
            if size > _SMALL:
                stated = dict(scope["headers"]).get(b"content-length", b"")
                if max(size, int(stated) if stated.isdigit() else 0) > most * MB:
                    raise Refused("too_large", f"This server takes files of {most} MB at most.")
                for budget in (self._uploads[0][host], self._uploads[1][address_of(scope)]):
                    if budget.left < piece:
                        raise Denied("too_many_tries", "That's a lot to send in one hour. Please try again later.")
                    budget.spend(piece)
            return message

        return counting
