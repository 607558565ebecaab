"""All the nights in a data folder. One is replayed only when somebody asks for it, and let go when it is idle."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from itertools import islice

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.game.format.reading import command_line, header_line, read_command, read_header
from bunco.game.nightfile import play_lines, read_night
from bunco.game.state.night import Night
from bunco.group.digest import Digest, digest
from bunco.live import chance
from bunco.live.awake import KeepAwake
from bunco.live.backups import Backups
from bunco.live.draft import timestamp
from bunco.live.errors import NO_SUCH_NIGHT, Denied
from bunco.live.gc_pause import gc_paused
from bunco.live.guest_limit import check_guests
from bunco.live.live_night import LiveNight, Replayed
from bunco.live.online import Tempo
from bunco.live.writer import Writer
from bunco.running.incoming import take
from bunco.running.notes import Notes
from bunco.running.setup.new_night import Opening
from bunco.store.backup_files import (
    backups_in,
    carry_on_in,
    codes_backed_up,
    erase_backups,
    file_name,
    first_line,
    keep_aside_the_fuller,
    retire_all,
    with_keys_as_backed_up,
    write_backup,
)
from bunco.store.folder import DataFolder
from bunco.store.keys import HOST
from bunco.store.records import GroupTag, Listing, NightRow

MAX_PRACTICE = 10  # a further one takes the place of the oldest
_CHUNK = 2_000  # commands read from the database at a time
_SLICE = 200  # commands replayed before other nights get a turn
_IDLE, _IDLE_PRACTICE = 3 * 3600, 300  # seconds with no change, after which a night that nobody has open is let go


class Nights:
    def __init__(self, folder: DataFolder, tempo: Tempo) -> None:
        self.folder = folder
        self.writer = Writer(folder)
        self.database = self.writer.database
        self.on_disk = self.writer.on_disk
        self.awake = KeepAwake()
        self.damaged: set[str] = set()  # the codes of nights that failed to replay
        self.folder_was_lost = False
        self.recovering = asyncio.Lock()
        self._backups_unchecked = True
        self._tempo = tempo
        self._open_nights: dict[str, LiveNight] = {}
        self._opening: dict[str, asyncio.Task[LiveNight]] = {}
        # Held while a night is stored or let go. Phones keep asking for it, and must not open a second copy.
        self._turnover = asyncio.Lock()
        self._held: dict[str, asyncio.Event] = {}
        self.group_of: Callable[[str], GroupTag | None] = lambda uid: None  # so that a night's file names its group
        self._backups = Backups(folder, self._file_away)

    def is_open(self, code: str) -> bool:
        return code in self._open_nights

    def watched(self) -> list[LiveNight]:
        """The nights that are open on somebody's screen."""
        return [live for live in self._open_nights.values() if live.audience.phones or live.audience.front]

    async def open(self, code: str) -> LiveNight:
        if (live := self._open_nights.get(code)) and not live.closed:
            return live
        async with self._turnover:
            if code in self._open_nights and not self._open_nights[code].closed:
                return self._open_nights[code]
            if not (held := self._held.get(code)) and code not in self._opening:
                self._opening[code] = asyncio.create_task(self._load(code))
                self._opening[code].add_done_callback(lambda _: self._opening.pop(code))
        if held:
            await held.wait()
            return await self.open(code)
        return await asyncio.shield(self._opening[code])

    @contextlib.asynccontextmanager
    async def held(self, code: str) -> AsyncIterator[NightRow]:
        """Closes a night, and keeps whoever asks for it waiting, so that nothing is added to what is being replaced."""
        while code in self._held:
            await self._held[code].wait()
        self._held[code] = asyncio.Event()
        try:
            await self.let_go(code)
            yield await self.row(code, deleted_too=True)
        finally:
            self._held.pop(code).set()

    async def _until_opened(self, code: str) -> None:
        if code in self._opening:
            await asyncio.wait([self._opening[code]])

    async def row(self, code: str, deleted_too: bool = False) -> NightRow:
        row = await self.on_disk(self.database.night, code) if code.isascii() and code.isalnum() else None
        if row is None or (row.deleted and not deleted_too):
            raise Denied("not_found", NO_SUCH_NIGHT)
        return row

    async def _load(self, code: str) -> LiveNight:
        row = await self.row(code)
        replayed = await self._replay(row)
        notes = await asyncio.to_thread(with_keys_as_backed_up, self.folder.backups, code, row.notes)
        row = row._replace(notes=notes)
        refused_taps = await self.on_disk(self.database.refused_taps, row.id)
        fuller = None
        with contextlib.suppress(OSError):  # the first backup tries again, and says so
            fuller = await asyncio.to_thread(keep_aside_the_fuller, self.folder.backups, code, replayed.moment)
        backups = await asyncio.to_thread(backups_in, self.folder.backups, code)
        live = self._admit(row, replayed)
        live.refused_taps, live.fuller = {report.id: report for report in refused_taps}, fuller
        if not any(backup.commands == replayed.moment for backup in backups):
            self._backups.keep_up(live)
        return live

    async def digest(self, row: NightRow) -> Digest:
        """Computes the digest, and caches it unless play is in progress."""
        night = await self.night(row)
        made = await asyncio.to_thread(digest, night)
        if not night.playing:
            with contextlib.suppress(Denied):
                await self.on_disk(self.database.save_digest, row.id, made)
        return made

    async def _file_away(self, live: LiveNight) -> list[bytes]:
        if live.night.phase == "finished":
            await self.digest(live.row)
        return await self.backup(live)

    async def stored(self, row: NightRow) -> list[bytes]:
        """As `backup`, without opening it."""
        length = await self.length(row)
        return [first_line(row.header, row.carry_on(length, self.group_of(row.identity)))] + [
            chunk async for chunk in self._chunks(row, length)
        ]

    async def night(self, row: NightRow) -> Night:
        """A night to read, without keeping it open."""
        return self._open_nights[row.code].night if row.code in self._open_nights else (await self._replay(row)).night

    async def _replay(self, row: NightRow) -> Replayed:
        with contextlib.suppress(Refused), gc_paused():
            length = await self.length(row)
            replayed = Replayed(Night.opened(read_header(row.header)))
            async for lines in self._readable(row, length):
                for line in lines:
                    replayed.record(read_command(line))
                    if replayed.moment % _SLICE == 0:
                        await asyncio.sleep(0)
            if replayed.moment == length and not row.is_damaged:
                return replayed
        self.damaged.add(row.code)
        raise Denied(
            "damaged",
            f"“{row.listing.title}” is damaged, but the other nights are fine. "
            "The host can restore it from a backup, under All nights.",
        )

    async def length(self, row: NightRow) -> int:
        try:
            return await self.on_disk(self.database.length, row.id)
        except Denied as denial:
            if denial.code != "damaged":
                raise
            return -1

    async def lines(self, row: NightRow) -> list[bytes]:
        """As far as they can be read."""
        return [line async for lines in self._readable(row, await self.length(row)) for line in lines]

    async def _readable(self, row: NightRow, length: int) -> AsyncIterator[list[bytes]]:
        try:
            async for chunk in self._chunks(row, length):
                yield chunk.split(b"\n")[:-1]
        except Denied as denial:
            if denial.code != "damaged":
                raise

    async def _chunks(self, row: NightRow, length: int) -> AsyncIterator[bytes]:
        for first in range(1, length + 1, _CHUNK):
            yield await self.on_disk(self.database.lines, row.id, first, min(length, first + _CHUNK - 1))

    async def file(self, live: LiveNight) -> list[bytes]:
        """The night file, in pieces. It holds no keys."""
        return [f"{live.row.header}\n".encode()] + [c async for c in self._chunks(live.row, live.night.moment)]

    async def backup(self, live: LiveNight) -> list[bytes]:
        """The night file, plus what a spare laptop needs to continue with the same links and signs."""
        carry_on = live.row._replace(notes=live.notes).carry_on(live.night.moment, self.group_of(live.row.identity))
        return [first_line(live.row.header, carry_on)] + [c async for c in self._chunks(live.row, carry_on.commands)]

    async def create(self, opening: Opening, group: int | None = None, uid: str | None = None) -> LiveNight:
        """A new night, with its first commands filled in as if the host had sent them."""
        night = Night.opened(opening.header)
        check_guests(self.folder.most_guests, night, opening.commands)
        _, steps = take(night, opening.commands, HOST.kind, timestamp(), chance, opening.notes)
        lines = [header_line(opening.header), *(command_line(step.command) for step in steps)]
        live = await self.restore("\n".join(lines).encode(), opening.notes, group, uid=uid)
        if live.row.is_practice:
            for row in [row for row in await self.on_disk(self.database.nights) if row.is_practice][MAX_PRACTICE:]:
                await self.let_go(row.code)
                await self.on_disk(self.database.erase, row.id)
        return live

    async def restore(
        self,
        night_file: bytes,
        notes: Notes | None = None,
        group: int | None = None,
        instead_of: NightRow | None = None,
        uid: str | None = None,
    ) -> LiveNight:
        """The restored night takes the code and keys of the night it replaces, which is kept as a deleted night."""
        await self.on_disk(self.database.check_room, len(night_file))
        header, numbered = read_night(night_file)
        replayed = Replayed(Night.opened(header))
        playing, lines = play_lines(replayed, numbered), list[bytes]()
        with gc_paused():
            while played := list(islice(playing, _SLICE)):
                lines += played
                if self.folder.is_shared:
                    check_guests(self.folder.most_guests, replayed.night)
                await asyncio.sleep(0)
        was = carry_on_in(header) or (instead_of and instead_of.carry_on(replayed.moment))
        if instead_of:
            was, group = was and was.model_copy(update={"code": instead_of.code}), instead_of.group
        notes = notes or (was.notes if was else Notes())
        if was:
            notes = await asyncio.to_thread(with_keys_as_backed_up, self.folder.backups, was.code, notes)
        if instead_of:
            notes = notes.with_keys_replaced(instead_of.notes.key_turns)
            notes = notes.model_copy(update={"wifi": instead_of.notes.wifi})
        async with self._turnover:
            if instead_of:
                await self._let_go(instead_of.code)
            elif was:
                await self._until_opened(was.code)
            row = await self.writer.save(
                self.database.create,
                header_line(header),
                lines,
                notes,
                Listing.of(replayed.night),
                group,
                was,
                displaces=bool(instead_of),
                uid=uid,
            )
            self.damaged.discard(row.code)
            live = self._admit(row, replayed)
        self._backups.keep_up(live)
        return live

    def _admit(self, row: NightRow, replayed: Replayed) -> LiveNight:
        live = self._open_nights[row.code] = LiveNight(row, replayed, self.writer, self._tempo, self._stepped)
        self._keep_awake()
        return live

    async def let_go(self, code: str) -> None:
        async with self._turnover:
            await self._let_go(code)

    async def _let_go(self, code: str) -> None:
        await self._until_opened(code)
        if live := self._open_nights.get(code):
            live.close()
            await self._backups.finish(live)
            self._open_nights.pop(code, None)
            self._keep_awake()

    async def set_deleted(self, code: str, deleted: bool) -> None:
        await self.writer.save(self.database.set_deleted, code, deleted)
        if deleted:
            await self.let_go(code)
            # Or it would be offered as lost, should the database ever be.
            with contextlib.suppress(OSError):
                await asyncio.to_thread(retire_all, self.folder.backups, code)
        self._backups_unchecked = True

    async def erase_the_deleted(self) -> None:
        """Permanently erases the deleted nights and their backups."""
        async with self._turnover:
            rows = await self.on_disk(self.database.nights)
            for row in (row for row in rows if row.deleted):
                await self.on_disk(self.database.erase, row.id)
        await asyncio.to_thread(erase_backups, self.folder.backups, {row.code for row in rows if not row.deleted})
        await self.on_disk(self.database.shrink)

    async def _back_up_the_rest(self) -> None:
        """Backs up nights that have no backup: from an older version, undeleted, or after the folder was lost."""
        folder = self.folder.backups
        done = await asyncio.to_thread(codes_backed_up, folder)
        for row in await self.on_disk(self.database.nights):
            if row.code in done or row.deleted or row.is_damaged or row.is_practice:
                continue
            if live := self._open_nights.get(row.code):
                self._backups.keep_up(live)
            elif (file := await self.stored(row)) and row.code not in (*self._open_nights, *self._opening, *self._held):
                await self.write_backup(row, file)

    async def write_backup(self, row: NightRow, file: list[bytes]) -> None:
        """Backs up a night that is not open."""
        name = file_name(row.listing.title, row.created_at, row.code)
        await asyncio.to_thread(write_backup, self.folder.backups, name, row.code, file)

    def _keep_awake(self) -> None:
        """Keeps the computer awake while a night is in progress."""
        recent, real = time.monotonic() - _IDLE, (n for n in self._open_nights.values() if not n.row.is_practice)
        is_on = any(live.night.phase != "finished" and live.changed_at > recent for live in real)
        self.awake.want(is_on and not self.folder.is_shared)

    async def mind(self) -> None:
        """Called every few seconds."""
        trouble = self.writer.trouble
        await self.writer.mind_the_storage()
        if await self.writer.mind_the_folder():
            self.folder_was_lost = self._backups_unchecked = True
            for live in self._open_nights.values():
                self._backups.keep_up(live)
            self.tell_the_speakers()
        elif trouble != self.writer.trouble:
            self.tell_the_speakers()
        if edition.keeps_backups and (self._backups_unchecked or not self.folder.backups.exists()):
            self._backups_unchecked = False
            with contextlib.suppress(OSError, Denied):  # an open night's own backup says what is wrong
                await self._back_up_the_rest()
        for live in list(self._open_nights.values()):
            idle = time.monotonic() - live.changed_at > (_IDLE_PRACTICE if live.row.is_practice else _IDLE)
            if idle and not (live.audience.phones or live.audience.front):
                await self.let_go(live.code)
        self._keep_awake()

    def _stepped(self, live: LiveNight) -> None:
        self._keep_awake()
        self._backups.keep_up(live)

    def tell_the_speakers(self) -> None:
        for live in self._open_nights.values():
            live.audience.tell_the_front()

    def turn_away(self, key: str | None = None) -> None:
        """Disconnects the pages that use that key, or all pages."""
        for live in self._open_nights.values():
            for listener in live.audience:
                if key in (None, listener.key):
                    listener.dismiss()

    async def close(self) -> None:
        for live in self._open_nights.values():
            live.close()
        await self.writer.mind_the_folder()
        await self._backups.close()
        await self.writer.close()
        self.awake.want(False)
