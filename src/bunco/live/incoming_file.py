"""A night file on its way in. A long one is stored part by part, while the rest is still being checked."""

import asyncio
import contextlib
from typing import Self

from bunco.edition import edition
from bunco.live.errors import Denied
from bunco.live.writer import Writer
from bunco.store.records import Unfinished

PART = 10_000  # commands. Other nights' taps wait for one part at most.
# Stored parts take space even to erase, so on a tight disk a file goes in one transaction, which fails without trace.
_AMPLE = 20  # times the file's size


class IncomingFile:
    """Nobody sees the parts until `Database.create` makes a night of them. If it has not by the end, they go."""

    def __init__(self, writer: Writer, size: int) -> None:
        self.rest: list[bytes] = []  # the lines after the last part
        self._writer = writer
        self._in_parts = not edition.is_alone and writer.folder.free_space() > _AMPLE * size
        self._storing: asyncio.Task[Unfinished] | None = None
        self._stored: Unfinished | None = None

    async def add(self, lines: list[bytes]) -> None:
        self.rest += lines
        if self._in_parts and len(self.rest) >= PART:
            part, self.rest, writer = self.rest, [], self._writer
            self._storing = asyncio.create_task(writer.save(writer.database.store_part, await self.stored(), part))

    async def stored(self) -> Unfinished | None:
        if self._storing:
            self._stored = await asyncio.shield(self._storing)
        return self._stored

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        with contextlib.suppress(Denied):
            await self.stored()
        if self._stored:
            with contextlib.suppress(Denied):  # the next start tries again
                await self._writer.on_disk(self._writer.database.discard, self._stored.night)
