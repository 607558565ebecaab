"""The groups in a data folder, and their passing from one laptop to another."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import NamedTuple

from bunco.game import nightfile
from bunco.game.errors import Refused, malformed
from bunco.game.night import Night
from bunco.game.reading import read_header
from bunco.group.book import GroupBook
from bunco.group.group_file import read_group, write_group
from bunco.group.next_night import group_name
from bunco.group.overview import GroupNight, Overview
from bunco.live import chance
from bunco.live.errors import Denied
from bunco.live.nights import Nights
from bunco.store.backup_files import carry_on_in, group_backups, retire_all, write_group_backup
from bunco.store.records import NightRow, identity_of


class Arrival(NamedTuple):
    """What came of a group's file."""

    group: int
    added: int
    updated: int
    lost_names: list[str]  # those whom this laptop listed and the file's lists do not
    clashes: list[str]  # the titles of nights that both laptops had changed


class _Incoming(NamedTuple):
    file: bytes
    night: Night
    here: NightRow | None
    clashes: bool


class Groups:
    def __init__(self, nights: Nights) -> None:
        self._nights, self._database = nights, nights.database
        self._one_at_a_time = asyncio.Lock()

    async def books(self) -> dict[int, GroupBook]:
        return await self._nights.on_disk(self._database.groups)

    async def book(self, id: int) -> GroupBook:
        if book := (await self.books()).get(id):
            return book
        raise Denied("not_found", "There is no such group here.")

    async def _rows(self, id: int) -> list[NightRow]:
        """Oldest first."""
        rows = await self._nights.on_disk(self._database.nights)
        return [row for row in reversed(rows) if row.group == id and not row.deleted]

    async def overview(self, id: int) -> tuple[Overview, list[str]]:
        """With the titles of the nights that are damaged, and so left out."""
        book, stored = await self.book(id), await self._nights.on_disk(self._database.digests, id)
        sound, damaged = [], []
        for row in await self._rows(id):
            try:
                digest = stored.get(row.id) or await self._nights.digest(row)
                sound.append(GroupNight(row.code, day=digest.day or row.day, digest=digest))
            except Denied:
                damaged.append(row.listing.title)
        return Overview(book, sound), damaged

    async def overview_for(self, row: NightRow) -> Overview:
        """Of a night's group, or of the one that would begin with it."""
        if row.group and (found := (await self.overview(row.group))[0]).nights:
            return found
        book = GroupBook(uid=chance.new_id(), name=group_name(row.listing.title))
        return Overview(book, [GroupNight(row.code, day=row.day, digest=await self._nights.digest(row))])

    async def begin_with(self, code: str, book: GroupBook) -> int:
        async with self._one_at_a_time:
            id = (await self._nights.row(code)).group or await self._nights.writer.save(self._database.add_group, book)
            await self._nights.writer.save(self._database.set_group, code, id)
            return id

    async def change(self, id: int, edit: Callable[[GroupBook], GroupBook]) -> None:
        async with self._one_at_a_time:
            await self._nights.writer.save(self._database.save_group, id, edit(await self.book(id)))
            await self._back_up(id)

    async def put(self, code: str, id: int, inside: bool) -> None:
        row = await self._nights.row(code)
        if inside and any(other.identity == row.identity and other.id != row.id for other in await self._rows(id)):
            raise Refused("against_rules", "That is a copy of a night that is in this season already.")
        await self._nights.writer.save(self._database.set_group, code, id if inside else None)
        await self._back_up(id)

    async def _back_up(self, id: int) -> None:
        """Only its book, since each night has a backup of its own."""
        book = await self.book(id)
        data = write_group(book, [row.identity for row in await self._rows(id)], [])
        with contextlib.suppress(OSError):  # the nights' backups report a folder that cannot be written to
            await asyncio.to_thread(write_group_backup, self._nights.folder.backups, book.uid, data)

    async def file(self, id: int) -> bytes:
        sound = {night.code for night in (await self.overview(id))[0].nights}
        rows = [row for row in await self._rows(id) if row.code in sound]
        files = [b"".join(await self._nights.stored(row)) for row in rows]
        return write_group(await self.book(id), [row.identity for row in rows], files)

    async def take_in(self, data: bytes) -> Arrival:
        """Every night is checked before any is saved. One that is here already is never added again."""
        nights, save = self._nights, self._nights.writer.save
        header, files = await asyncio.to_thread(read_group, data)
        async with self._one_at_a_time:
            books = await self.books()
            id = next((id for id, book in books.items() if book.uid == header.book.uid), None)
            rows = sorted(await nights.on_disk(self._database.nights), key=lambda r: (not r.deleted, r.group == id))
            here = {row.identity: row for row in rows}
            incoming = [each for lines in files if (each := await self._compared(lines, here))]
            lost: list[str] = []
            if id is None:
                id = await save(self._database.add_group, header.book)
                for row in filter(None, map(here.get, header.nights)):
                    await save(self._database.set_group, row.code, id)
            else:
                await save(self._database.save_group, id, joined := books[id].joined(header.book))
                lost = [name for name in books[id].listed if name not in joined.listed]
            taken = [each for each in incoming if await self._settle(each, id)]
            await self._back_up(id)
        added = sum(each.here is None for each in taken)
        clashes = [each.night.look.title for each in incoming if each.clashes]
        return Arrival(id, added=added, updated=len(taken) - added, lost_names=lost, clashes=clashes)

    async def rejoin(self, row: NightRow) -> None:
        """Puts a night that has come back from its backup into its group, if that has a backup too."""
        for data in [] if row.group else await asyncio.to_thread(group_backups, self._nights.folder.backups):
            with contextlib.suppress(Refused, ValueError):
                if row.identity in (header := read_group(data)[0]).nights:
                    known = (id for id, book in (await self.books()).items() if book.uid == header.book.uid)
                    id = next(known, None) or await self._nights.writer.save(self._database.add_group, header.book)
                    await self._nights.writer.save(self._database.set_group, row.code, id)

    async def _compared(self, lines: list[bytes], here: dict[str, NightRow]) -> _Incoming | None:
        """None if it brings nothing new."""
        header = read_header(lines[0])
        if not (carry_on := carry_on_in(header)):
            raise malformed(f"“{header.title}” is damaged in this group's file.")
        row, theirs, mine = here.get(identity_of(bytes.fromhex(carry_on.secret))), lines[1:], []
        if row:
            mine = await self._nights.lines(row)
            if row.deleted or mine[: len(theirs)] == theirs:
                return None
        file = b"\n".join(lines)
        try:
            night = await asyncio.to_thread(nightfile.replay, file)
        except Refused as refusal:
            raise malformed(f"“{header.title}” is damaged in this group's file, at its {refusal.message}") from None
        return _Incoming(file, night=night, here=row, clashes=theirs[: len(mine)] != mine)

    async def _settle(self, incoming: _Incoming, group: int) -> bool:
        """Whether the file's copy is now the one. Of two that clash, the one with less play goes among the deleted."""
        nights, (file, night, here, clashes) = self._nights, incoming
        if here and clashes and _progress(await nights.night(here)) >= _progress(night):
            await nights.set_deleted((await nights.restore(file)).code, True)
            return False
        if here:
            await nights.let_go(here.code)
            if clashes:
                await asyncio.to_thread(retire_all, nights.folder.backups, here.code)
        live = await nights.restore(file, group=group, instead_of=here and await nights.row(here.code))
        await nights.digest(live.row)
        if here and not clashes:
            await nights.on_disk(self._database.erase, here.id)
        return True


def _progress(night: Night) -> tuple[int, ...]:
    return len(night.book.rounds), len(night.ceremony.awards), len(night.payments), night.moment
