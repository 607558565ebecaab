"""One host's part of a shared server, while somebody is using it."""

import asyncio
import logging
import re
import time
from contextlib import suppress
from typing import NamedTuple

from starlette.requests import HTTPConnection

from bunco.game.limits import MB
from bunco.live.errors import Denied
from bunco.live.live_night import LiveNight
from bunco.live.nights import Nights
from bunco.live.online import Tempo
from bunco.store.folder import DamagedDatabase, FolderError
from bunco.store.host_folder import HostFolder
from bunco.store.hosts import Host, Hosts, SharedGroup
from bunco.store.limits import Limits
from bunco.views.host.server import OnAServer
from bunco.views.speaker.phones import Reach
from bunco.web.http.access import COOKIE, keys_sent
from bunco.web.http.network import Network
from bunco.web.http.site import Site
from bunco.web.shared.rations import address_of
from bunco.web.shared.time_share import TimeShare

EARLIER = "earlier-host"  # a cookie with the key that this browser had before. It opens nothing until it is put back.

_OVER = 1.25  # of the storage limit, so that a night that has begun can finish
_AN_HOUR = 3600
_JOINING = re.compile(r"/n/(\w+)/join")

log = logging.getLogger(__name__)


class Policy(NamedTuple):
    """The operator's choices."""

    limits: Limits
    is_open: bool = False
    erase_after: int | None = None  # days


def groups_held(hosts: Hosts, connection: HTTPConnection) -> list[SharedGroup]:
    """Those whose links this browser has opened."""
    with suppress(Denied):
        return list(filter(None, map(hosts.group_with_key, keys_sent(connection))))
    return []


class ListedKeys:
    """A host's keys, as the server's list has them now."""

    is_fixed = False

    def __init__(self, hosts: Hosts, id: int) -> None:
        self._hosts, self._id = hosts, id
        self._used: set[str] = set()

    def is_hosts(self, key: str) -> bool:
        if found := self._hosts.with_key(key) == self._id:
            self._used.add(key)
        return found

    def group_opened_by(self, key: str) -> int | None:
        if not (group := self._hosts.group_with_key(key)) or group.host != self._id:
            return None
        self._used.add(key)
        return group.id

    async def replace(self) -> str:
        return await asyncio.to_thread(self._hosts.new_key, self._id)

    def lapsed(self) -> set[str]:
        """Those that have been used, and replaced since."""
        lapsed = {key for key in list(self._used) if not (self.is_hosts(key) or self.group_opened_by(key))}
        self._used -= lapsed
        return lapsed


class HostSite(Site):
    keys: ListedKeys

    def __init__(self, hosts: Hosts, host: Host, network: Network, policy: Policy, tempo: Tempo) -> None:
        """Blocks. Raises FolderError or OSError."""
        self.id, self.hosts, self.policy = host.id, hosts, policy
        self.folder = HostFolder(hosts, host, policy.limits)
        if not self.folder.claim():
            raise FolderError(f"Another program has {self.folder.path}.")
        try:
            super().__init__(self._nights(tempo), ListedKeys(hosts, host.id), network)
        except BaseException:
            self.folder.release()
            raise
        self.size = self.folder.size()
        self.may_have_grown = False
        self.visitors, self.last_left = 0, time.monotonic()
        self.share = TimeShare()
        self.own_pages = asyncio.Semaphore(2)  # their work is on threads, which the share does not see
        self._noted_use_at = host.used_at

    def _nights(self, tempo: Tempo) -> Nights:
        try:
            return Nights(self.folder, tempo)
        except DamagedDatabase:
            log.error("The database in %s is damaged, and has been set aside.", self.folder.path)
            self.folder.set_the_database_aside()
            return Nights(self.folder, tempo)

    @property
    def is_full(self) -> bool:
        return self.size > _OVER * self.policy.limits.megabytes * MB

    async def measure(self) -> None:
        self.may_have_grown = False
        self.size = await asyncio.to_thread(self.folder.size)

    async def mind(self) -> None:
        self.turn_away_the_lapsed()
        await super().mind()
        if self.may_have_grown:
            await self.measure()
        if time.time() - self._noted_use_at > _AN_HOUR:
            await asyncio.to_thread(self.hosts.note_use, self.id)
            self._noted_use_at = time.time()

    def turn_away_the_lapsed(self) -> None:
        for key in self.keys.lapsed():
            self.nights.turn_away(key)

    async def close(self) -> None:
        try:
            await self.nights.close()
        finally:
            self.folder.release()

    def on_a_server(self, connection: HTTPConnection) -> OnAServer:
        return OnAServer(
            {group.id: group.name for group in groups_held(self.hosts, connection) if group.host != self.id},
            erased_after=self.policy.erase_after,
            was_another_host=self.hosts.with_key(connection.cookies.get(EARLIER, "")) not in (None, self.id),
        )

    def group_link(self, id: int) -> str | None:
        group = self.hosts.group(id)
        return f"{self.network.url}/go/group/{group.key}" if group and group.host == self.id else None

    def reach(self, live: LiveNight) -> Reach:
        """A whole room has one address here, so phones are told apart by their keys, or else by their User-Agent."""
        joined = {listener.key for listener in live.audience.phones}
        looked = [visitor for visitor in self._visitors if visitor.startswith(live.code)]
        return Reach(self.network.url, phones_seen=max(len(joined), len(looked)), reaches_other_homes=True)

    def note(self, connection: HTTPConnection) -> None:
        if (joining := _JOINING.fullmatch(connection.scope["path"])) and f"{COOKIE}room" in connection.cookies:
            device = address_of(connection.scope), connection.headers.get("user-agent")
            self.saw(f"{joining[1]} {hash(device)}")
