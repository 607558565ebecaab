"""Keeps each open night's backup current, without holding up play."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from bunco.edition import edition
from bunco.live.errors import Denied
from bunco.live.live_night import LiveNight
from bunco.store.backup_files import file_name, keep_aside_the_fuller, write_backup
from bunco.store.folder import DataFolder

_REST, _RETRY = 1, 2  # seconds between two backups of one night, and after one that failed

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, folder: DataFolder, file: Callable[[LiveNight], Awaitable[list[bytes]]]) -> None:
        self._folder = folder
        self._file = file
        self._writing: dict[LiveNight, asyncio.Task[None]] = {}
        self._behind: set[LiveNight] = set()
        self._hurry: dict[LiveNight, asyncio.Event] = {}  # set once a night is closing, so that it does not rest

    def keep_up(self, live: LiveNight) -> None:
        # In a browser, a backup would be lost with the very storage that it stands in for.
        if edition.keeps_backups and not live.row.is_practice:
            self._behind.add(live)
            if live not in self._writing:
                self._hurry[live] = asyncio.Event()
                self._writing[live] = asyncio.create_task(self._catch_up(live))

    async def _catch_up(self, live: LiveNight) -> None:
        try:
            while live in self._behind:
                self._behind.discard(live)
                trouble = await self._write(live)
                if trouble != live.backup_trouble:
                    live.backup_trouble = trouble
                    live.audience.tell_the_front()
                if trouble and not live.closed:
                    self._behind.add(live)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._hurry[live].wait(), _RETRY if trouble else _REST)
        finally:
            del self._writing[live], self._hurry[live]

    async def _write(self, live: LiveNight) -> str | None:
        """Returns an error message, or None on success."""
        folder, name = self._folder.backups, file_name(live.night.details.title, live.row.created_at, live.code)
        try:
            if live.unchecked_at is not None:
                live.fuller = await asyncio.to_thread(keep_aside_the_fuller, folder, live.code, live.unchecked_at)
                live.unchecked_at = None
            await asyncio.to_thread(write_backup, folder, name, live.code, await self._file(live))
        except (OSError, Denied) as error:
            if not live.backup_trouble:
                log.error("The backup %s failed: %s", name, error)
            return f"The backup couldn't be saved: {getattr(error, 'strerror', error)}. The app will keep trying."
        return None

    async def finish(self, live: LiveNight) -> None:
        if live in self._writing:
            self._hurry[live].set()
            await self._writing[live]

    async def close(self) -> None:
        await asyncio.gather(*map(self.finish, list(self._writing)))
