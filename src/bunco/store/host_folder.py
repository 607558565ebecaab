"""One host's data folder on a shared server. It is laid out as a laptop's is. All of this blocks."""

import secrets
import shutil
from contextlib import suppress

from bunco.game.errors import Refused
from bunco.game.limits import MB
from bunco.store.folder import DataFolder
from bunco.store.hosts import Host, Hosts
from bunco.store.limits import Limits

MAKE_ROOM = "To make room, download and delete some old nights, then erase the deleted nights under Settings."


class HostFolder(DataFolder):
    is_shared = True

    def __init__(self, hosts: Hosts, host: Host, limits: Limits) -> None:
        super().__init__(hosts.path / "hosts" / str(host.id))
        self.salt, self.most_guests = host.salt, limits.guests
        self._hosts, self._id, self._limits = hosts, host.id, limits

    def claim_code(self, code: str) -> bool:
        return self._hosts.claim_code(self._id, code)

    def release_code(self, code: str) -> None:
        self._hosts.release_code(self._id, code)

    def new_group_id(self, uid: str | None) -> int:
        return self._hosts.add_group(self._id, uid)

    def size(self) -> int:
        size = 0
        for path in self.path.rglob("*"):
            with suppress(FileNotFoundError):  # a backup's draft
                size += path.stat().st_size
        return size

    def check_room(self, nights: int, deleted: int, size: int) -> None:
        most = self._limits
        if nights >= most.nights or nights + deleted >= 2 * most.nights:
            raise Refused("too_large", f"This server keeps {most.nights:,} nights for each host. {MAKE_ROOM}")
        if self.size() + 2 * size > most.megabytes * MB:  # it is stored, and backed up
            raise Refused("too_large", f"This server keeps {most.megabytes:,} MB for each host. {MAKE_ROOM}")

    def set_the_database_aside(self) -> None:
        """It is damaged, and the host cannot move it herself. Her page then offers each night from its backup."""
        (aside := self.path / f"damaged-{secrets.token_hex(3)}").mkdir()
        for path in self.path.glob("bunco.db*"):
            path.replace(aside / path.name)

    def erase_the_damaged(self) -> None:
        for path in self.path.glob("damaged-*"):
            shutil.rmtree(path)

    def wipe(self) -> bool:
        """Erases a removed host's folder. False while the server still has it open."""
        if not self.claim():
            return False
        try:
            for path in self.path.iterdir():
                if path.is_dir():
                    shutil.rmtree(path)
                elif path.name != "lock":
                    path.unlink()
        finally:
            self.release()
        shutil.rmtree(self.path, ignore_errors=True)  # Windows cannot delete a lock that is held
        self._hosts.forget(self._id)
        return True
