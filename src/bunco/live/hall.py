"""All the nights in a data folder. One is replayed only when somebody asks for it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence

from ..game.commands import Command
from ..game.errors import Refused
from ..game.night import Night
from ..game.nightfile import Step, read_night
from ..game.play import apply
from ..game.reading import Header, header_line, read_command, read_header
from ..game.story import tell
from ..store.database import damaged
from ..store.folder import DataFolder
from ..store.keys import HOST
from ..store.records import Blurb, NightRow, Notes
from .afar import Tempo
from .awake import KeepAwake
from .backups import Backups
from .draft import taken
from .errors import Denied
from .room import Past, Room
from .writer import Writer

_CHUNK = 2_000  # commands read from the database at a time
_SLICE = 200  # commands replayed before other nights get a turn
_IDLE = 3 * 3600  # seconds after which an unfinished night no longer keeps the laptop awake


class Hall:
    def __init__(self, folder: DataFolder, tempo: Tempo) -> None:
        self.folder = folder
        self.writer = Writer(folder)
        self.database = self.writer.database
        self.on_disk = self.writer.on_disk
        self.awake = KeepAwake()
        self._tempo = tempo
        self._rooms: dict[str, Room] = {}
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._backups = Backups(folder, self.file)

    async def room(self, code: str) -> Room:
        if code in self._rooms:
            return self._rooms[code]
        if code not in self._opening:
            self._opening[code] = asyncio.create_task(self._open(code))
            self._opening[code].add_done_callback(lambda _: self._opening.pop(code))
        return await asyncio.shield(self._opening[code])

    async def row(self, code: str, deleted_too: bool = False) -> NightRow:
        row = await self.on_disk(self.database.night, code) if code.isascii() and code.isalnum() else None
        if row is None or (row.deleted and not deleted_too):
            raise Denied("not_found", "There is no such night on this laptop. It may have been deleted.")
        return row

    async def _open(self, code: str) -> Room:
        row = await self.row(code)
        past = await self._replay(row)
        set_aside = await self.on_disk(self.database.set_aside, row.id)
        room = self._admit(row, past)
        room.set_aside = {report.id: report for report in set_aside}
        return room

    async def night(self, row: NightRow) -> Night:
        """A night to read, without keeping it open."""
        return self._rooms[row.code].night if row.code in self._rooms else (await self._replay(row)).night

    async def _replay(self, row: NightRow) -> Past:
        try:
            past = Past(Night.opened(read_header(row.header)))
            async for chunk in self._chunks(row, await self.on_disk(self.database.length, row.id)):
                await _gather(past, _steps(past.night, chunk))
        except Refused as refusal:
            raise Denied("damaged", str(damaged(self.folder, refusal.message))) from None
        return past

    async def _chunks(self, row: NightRow, length: int) -> AsyncIterator[bytes]:
        for first in range(1, length + 1, _CHUNK):
            yield await self.on_disk(self.database.lines, row.id, first, min(length, first + _CHUNK - 1))

    async def file(self, room: Room) -> list[bytes]:
        """The night file, in pieces."""
        return [f"{room.row.header}\n".encode()] + [c async for c in self._chunks(room.row, room.night.moment)]

    async def create(
        self, header: Header, commands: Sequence[Command] = (), notes: Notes | None = None, group: int | None = None
    ) -> Room:
        """A new night, with its first commands filled in as if the host had sent them."""
        _, steps = taken(Night.opened(header), commands, HOST)
        lines = [header_line(header), *(step.line for step in steps)]
        return await self.restore("\n".join(lines).encode(), notes, group)

    async def restore(self, night_file: bytes, notes: Notes | None = None, group: int | None = None) -> Room:
        header, steps = read_night(night_file)
        past, lines = Past(Night.opened(header)), list[str]()
        await _gather(past, steps, lines)
        row = await self.on_disk(
            self.database.create, header_line(header), lines, notes or Notes(), Blurb.of(past.night), group
        )
        return self._admit(row, past)

    def _admit(self, row: NightRow, past: Past) -> Room:
        room = self._rooms[row.code] = Room(row, past, self.writer, self._tempo, self._stepped)
        self.mind_the_laptop()
        return room

    async def set_deleted(self, code: str, deleted: bool) -> None:
        await self.on_disk(self.database.set_deleted, code, deleted)
        if deleted and code in self._rooms:
            self._rooms.pop(code).close()
            self.mind_the_laptop()

    def mind_the_laptop(self) -> None:
        """Keeps it awake while a night is on."""
        recent = time.monotonic() - _IDLE
        self.awake.want(any(r.night.phase != "finished" and r.changed_at > recent for r in self._rooms.values()))

    def _stepped(self, room: Room) -> None:
        self.mind_the_laptop()
        self._backups.keep_up(room)

    def tell_the_consoles(self) -> None:
        for room in self._rooms.values():
            room.audience.tell_the_front()

    def turn_away(self, key: str) -> None:
        for room in self._rooms.values():
            for listener in room.audience:
                if listener.key == key:
                    listener.dismiss()

    async def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        await self._backups.finish()
        await self.writer.close()
        self.awake.want(False)


def _steps(night: Night, chunk: bytes) -> Iterator[Step]:
    for line in chunk.split(b"\n")[:-1]:
        command = read_command(line)
        night = apply(night, command)
        yield Step(command, night, line)


async def _gather(past: Past, steps: Iterator[Step], lines: list[str] | None = None) -> None:
    for command, night, line in steps:
        if event := tell(past.night, command):
            past.story.append(event)
        if command.id:
            past.ids[command.id] = night.moment
        if lines is not None:
            lines.append(line.decode())
        past.night = night
        if night.moment % _SLICE == 0:
            await asyncio.sleep(0)
