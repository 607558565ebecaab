"""Finds the host that a request belongs to, opens that host's folder if need be, and applies the limits."""

import asyncio
import logging
import re
import time
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from bunco.live.errors import NO_SUCH_NIGHT, NO_SUCH_PAGE, Denied
from bunco.live.online import Tempo
from bunco.store.host_folder import MAKE_ROOM, HostFolder
from bunco.store.hosts import Hosts
from bunco.web.http import heavy
from bunco.web.http.access import keys_sent
from bunco.web.http.network import Network
from bunco.web.shared.host_site import HostSite, Policy
from bunco.web.shared.rations import Rations, address_of
from bunco.web.shared.time_share import TimeShare

BEAT, IDLE = 5, 300  # seconds between upkeep runs for a host, and with no visitor before the folder is closed
_SWEEP = 3600

_HOSTS_LINK, _GROUPS_LINK = re.compile(r"/go/host/(.*)", re.DOTALL), re.compile(r"/go/group/(.*)", re.DOTALL)
_NIGHT, _GROUP = re.compile(r"/(?:n|go|api/nights|host/nights)/([^/]+)"), re.compile(r"/host/groups/([0-9]{1,15})\b")
_HOSTS_OWN = re.compile(r"/host(/|$)|/api/nights$")
_ON_THREADS = re.compile(r"/host(/groups/[0-9]+)?")
_STORES_NOTHING = re.compile(r".*/(delete|erase|erase-deleted|key|keys|link|results|kit|treasurer|schedule)")

_NO_LINK = (
    "This link no longer works. If you replaced it on another device, scan the new code under Settings there. "
    "Otherwise, ask whoever sent it for a new one."
)

log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, hosts: Hosts, network: Network, policy: Policy, tempo: Tempo) -> None:
        self.hosts, self.network, self.policy, self._tempo = hosts, network, policy, tempo
        self.rations = Rations(policy.limits)
        self._open: dict[int, HostSite] = {}
        self._last_owners: dict[str, int] = {}  # by code, while those hosts are open
        self._minders: dict[int, asyncio.Task[None]] = {}
        self._doors: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # held to open or close a host
        self._strangers = TimeShare()  # shared by all requests that belong to no host

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        async def answer(receive: Receive) -> None:
            await app(scope, receive, send)

        connection = HTTPConnection(scope)
        try:
            site = await self._site(self._whose(connection))
            self._check(site, scope)
        except Denied as denial:
            scope["site"] = denial  # a route that needs no host still answers
            return await self._strangers.run(answer(receive))
        scope["site"] = site
        site.note(connection)
        site.visitors += 1
        try:
            if scope["type"] == "websocket":
                return await answer(receive)
            ration = heavy.ration.set(partial(self.rations.heavy_job, site.id, address_of(scope)))
            is_on_threads = scope["method"] == "GET" and _ON_THREADS.fullmatch(scope["path"])
            async with site.own_pages if is_on_threads else nullcontext():
                await site.share.run(answer(self.rations.counted(receive, scope, site.id)))
            heavy.ration.reset(ration)
        finally:
            site.visitors -= 1
            site.last_left = time.monotonic()
            site.may_have_grown |= scope.get("method") == "POST"

    def _whose(self, connection: HTTPConnection) -> int:
        """The host whose night or group the address names, or else whose key it carries. The routes check the key."""
        path, denial = connection.scope["path"], Denied("bad_key", _NO_LINK)
        if named := _HOSTS_LINK.match(path):
            id = self.hosts.with_key(named[1])
        elif named := _GROUPS_LINK.match(path):
            id = group.host if (group := self.hosts.group_with_key(named[1])) else None
        elif named := _NIGHT.match(path):
            id, denial = self._owner_of(named[1]), Denied("not_found", NO_SUCH_NIGHT)
        elif named := _GROUP.match(path):
            id = group.host if (group := self.hosts.group(int(named[1]))) else None
        elif _HOSTS_OWN.match(path):
            id = next(filter(None, map(self.hosts.with_key, keys_sent(connection))), None)
        else:
            raise Denied("not_found", NO_SUCH_PAGE)
        if not id:
            raise denial
        return id

    def _owner_of(self, code: str) -> int | None:
        """A night that is open needs no looking up, which would cost each tap a wait for the GIL."""
        site = self._open.get(self._last_owners.get(code, 0))
        if site and site.nights.is_open(code):
            return site.id
        if id := self.hosts.with_code(code):
            self._last_owners[code] = id
        return id

    def _check(self, site: HostSite, scope: Scope) -> None:
        if site.share.waiting >= self.policy.limits.requests_waiting:
            raise Denied("too_many_tries", "The app is very busy. Please try again in a moment.")
        if site.is_full and scope.get("method") == "POST" and not _STORES_NOTHING.fullmatch(scope["path"]):
            raise Denied("not_saved", f"The host's space on this server is full, so that wasn't saved. {MAKE_ROOM}")

    def _door(self, id: int) -> asyncio.Lock:
        return self._doors.setdefault(id, asyncio.Lock())

    async def _site(self, id: int) -> HostSite:
        if id in self._open:
            return self._open[id]
        async with self._door(id):
            if id not in self._open:
                if not (host := self.hosts.host(id)):
                    raise Denied("bad_key", _NO_LINK)
                try:
                    opening = partial(HostSite, self.hosts, host, replace(self.network), self.policy, self._tempo)
                    self._open[id] = await asyncio.to_thread(opening)
                except Exception as error:
                    log.error("Host %d could not be opened: %s", id, error)
                    said = "The app can't open this host's nights just now. Please tell whoever runs this server."
                    raise Denied("damaged", said) from None
                self._minders[id] = asyncio.create_task(self._mind_one(self._open[id]))
            return self._open[id]

    async def _mind_one(self, site: HostSite) -> None:
        while True:
            await asyncio.sleep(BEAT)
            if site.id not in self._open or self._open[site.id] is not site:
                return None
            try:
                if not self.hosts.host(site.id):
                    return await self.erase(site.id)
                if not site.visitors and time.monotonic() - site.last_left > IDLE:
                    return await self._close(site.id)
                async with self._door(site.id):
                    await site.mind()
            except Exception:
                log.exception("Minding host %d failed", site.id)

    async def _close(self, id: int) -> None:
        async with self._door(id):
            if site := self._open.pop(id, None):
                self._last_owners = {code: owner for code, owner in self._last_owners.items() if owner != id}
                try:
                    await site.close()
                finally:
                    if (minder := self._minders.pop(id)) is not asyncio.current_task():
                        minder.cancel()

    async def erase(self, id: int, staying: int = 0) -> None:
        """`staying` counts the visitor who is asking for it."""
        await asyncio.to_thread(self.hosts.remove, id)
        for _ in range(100):
            if id not in self._open or self._open[id].visitors <= staying:
                break
            self._open[id].nights.turn_away()
            await asyncio.sleep(0.05)
        await self._close(id)
        for host in (host for host in self.hosts.removed() if host.id == id):
            await asyncio.to_thread(HostFolder(self.hosts, host, self.policy.limits).wipe)

    async def mind(self) -> None:
        while True:
            try:
                for host in (*self.hosts.removed(), *self.hosts.expired()):
                    # Looked at again, since she may have come back while others were being erased.
                    if host.id not in self._open and self.hosts.host(host.id) in (None, host):
                        await self.erase(host.id)
                await asyncio.to_thread(self.hosts.note_running)
            except Exception:
                log.exception("Erasing a host failed")
            await asyncio.sleep(_SWEEP)

    async def close(self) -> None:
        await asyncio.gather(*map(self._close, list(self._open)), return_exceptions=True)
        self.hosts.close()


def lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.scope["app"].state.hosting
    return lobby
