"""All that a request can reach: one host's nights and groups. A route gets it from `access.site_of`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from bunco.live.errors import Denied
from bunco.live.group_upkeep import opened
from bunco.live.groups import Groups
from bunco.live.live_night import LiveNight
from bunco.live.nights import Nights
from bunco.views.host.server import OnAServer
from bunco.views.speaker.phones import Reach
from bunco.web.http.host_keys import HostKeys
from bunco.web.http.network import Network


@dataclass
class Site:
    nights: Nights
    keys: HostKeys
    network: Network
    quit: Callable[[], None] = lambda: None
    nights_made: dict[str, asyncio.Future[Any]] = field(default_factory=dict)  # recently, by form digest
    forecasts: set[object] = field(default_factory=set)  # under way
    _groups: Groups | None = None
    _opening_groups: asyncio.Lock = field(default_factory=asyncio.Lock)
    _visitors: set[str] = field(default_factory=set)

    @property
    def is_shared(self) -> bool:
        """Its server has other hosts."""
        return self.nights.folder.is_shared

    async def groups(self) -> Groups:
        """They are opened when first needed. If the disk is full just then, the next request tries again."""
        async with self._opening_groups:
            self._groups = self._groups or await opened(self.nights)
            return self._groups

    async def backup(self, live: LiveNight) -> list[bytes]:
        """Opens the groups first, so that the backup names the night's. If a full disk prevents that, it goes on."""
        with suppress(Denied):
            await self.groups()
        return await self.nights.backup(live)

    async def mind(self) -> None:
        await self.nights.mind()
        with suppress(Denied):  # the nights say what is wrong with the disk
            await (await self.groups()).back_up()

    @property
    def reaches_other_homes(self) -> bool:
        return self.is_shared or self.network.reaches_other_homes

    def on_a_server(self, connection: HTTPConnection) -> OnAServer | None:
        """What a shared server adds to the host's first page."""
        return None

    def group_link(self, id: int) -> str | None:
        """For the next host, if the server is shared."""
        return None

    def reach(self, live: LiveNight) -> Reach:
        network, addresses = self.network, self.network.addresses()
        others = {each.ip: each.adapter for each in addresses if network.url_at(each.ip) != network.url}
        return Reach(
            network.url,
            phones_seen=len(self._visitors - {"127.0.0.1", "::1", *(address.ip for address in addresses)}),
            reaches_other_homes=self.reaches_other_homes,
            may_sleep=self.nights.awake.failed,
            other_addresses=None if network.public_url else others,
            is_on_a_network=bool(addresses),
        )

    def saw(self, visitor: str) -> None:
        if visitor not in self._visitors and len(self._visitors) < 10_000:
            self._visitors.add(visitor)
            self.nights.tell_the_speakers()


class Hosting(Protocol):
    """Who is served: one host, or the many of `shared.lobby`."""

    network: Network

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Passes the request on, with `scope["site"]` set to its Site, or to why it has none."""

    async def mind(self) -> None:
        """Runs for as long as the server does."""

    async def close(self) -> None: ...


class OneHost:
    def __init__(self, site: Site) -> None:
        self._site, self.network = site, site.network

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        scope["site"] = self._site
        if scope.get("client"):
            self._site.saw(scope["client"][0])
        await app(scope, receive, send)

    async def mind(self) -> None:
        with suppress(Denied):
            await self._site.groups()
        while True:
            await asyncio.sleep(1)
            await self._site.mind()

    async def close(self) -> None:
        await self._site.nights.close()
