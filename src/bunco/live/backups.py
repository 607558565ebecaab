"""A night file in the backups folder, rewritten after each round without holding up play."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from ..game.night import Night
from ..store.folder import DataFolder, write_atomically
from .errors import Denied
from .room import Room

log = logging.getLogger(__name__)


def _mark(night: Night) -> tuple[int, int]:
    """Changes when a round ends, and with every step once the rounds are over."""
    return len(night.book.rounds), night.moment if night.played_out else 0


class Backups:
    def __init__(self, folder: DataFolder, file: Callable[[Room], Awaitable[list[bytes]]]) -> None:
        self._folder = folder
        self._file = file
        self._writing: dict[str, asyncio.Task[None]] = {}
        self._written: dict[str, tuple[int, int]] = {}

    def keep_up(self, room: Room) -> None:
        if room.code not in self._writing or self._writing[room.code].done():
            self._writing[room.code] = asyncio.create_task(self._write(room))

    async def _write(self, room: Room) -> None:
        path = self._folder.backups / f"{room.row.created_at[:10]}-{room.code}.bunco.jsonl"
        try:
            while self._written.get(room.code, (0, 0)) != (mark := _mark(room.night)):
                await asyncio.to_thread(write_atomically, path, await self._file(room))
                self._written[room.code] = mark
            room.backup_trouble = None
        except (OSError, Denied) as error:
            log.error("The backup %s failed: %s", path, error)
            room.backup_trouble = f"The backup could not be written: {getattr(error, 'strerror', error)}."
            room.audience.tell_the_front()

    async def finish(self) -> None:
        await asyncio.gather(*self._writing.values())
