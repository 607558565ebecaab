"""The keys that open more than one night."""

import asyncio
from typing import Protocol

from bunco.game.errors import Refused
from bunco.live.errors import Denied
from bunco.store.folder import DataFolder
from bunco.store.keys import same_key


class HostKeys(Protocol):
    is_fixed: bool  # the host's key cannot be replaced

    def is_hosts(self, key: str) -> bool: ...

    def group_opened_by(self, key: str) -> int | None:
        """The group that this key opens, if any. It has the host's rights in that group only."""

    async def replace(self) -> str:
        """Gives the host's new key."""


class OwnKey:
    """On a server that has one host."""

    def __init__(self, folder: DataFolder, fixed: str = "") -> None:
        self._folder, self.is_fixed = folder, bool(fixed)
        self.key = fixed or folder.host_key()

    def is_hosts(self, key: str) -> bool:
        return same_key(key, self.key)

    def group_opened_by(self, key: str) -> None:
        return None

    async def replace(self) -> str:
        if self.is_fixed:
            raise Refused("against_rules", "The host's key is set by BUNCO_HOST_KEY. Change it there.")
        try:
            self.key = await asyncio.to_thread(self._folder.new_host_key)
        except OSError as error:
            raise Denied("not_saved", f"The new link couldn't be saved: {error.strerror}.") from None
        return self.key
