"""Putting another version of a night in its place, without losing what was saved meanwhile or reviving a key."""

import asyncio
import contextlib
from collections.abc import Callable

from bunco.edition import edition
from bunco.group.versions import Settled, Version
from bunco.live.nights import Nights
from bunco.running.notes import Notes
from bunco.store.backup_files import first_line, retire_all
from bunco.store.records import NightRow


async def version_of(nights: Nights, row: NightRow) -> Version:
    return await asyncio.to_thread(Version, row.header, await nights.lines(row))


async def replace(
    nights: Nights, code: str, their_notes: Notes, settle: Callable[[Version], Settled]
) -> tuple[Version, Settled]:
    """Returns the local version and `settle`'s result. Anything that is discarded is kept under Deleted nights."""
    async with nights.held(code) as row:
        mine = await version_of(nights, row)
        settled = await asyncio.to_thread(settle, mine)
        if settled.version.lines == mine.lines:
            notes = row.notes.with_keys_replaced(their_notes.key_turns)
            await nights.writer.save(nights.database.save_notes, code, notes)
            with contextlib.suppress(OSError):  # the backup must know of a replaced key, should the database be lost
                if edition.keeps_backups and not row.deleted:
                    await nights.write_backup(row, await nights.stored(row._replace(notes=notes)))
            return mine, settled
        is_all_kept = set(mine.keys) <= set(settled.version.keys)
        if not is_all_kept:
            with contextlib.suppress(OSError):  # or the longer backup would be offered as lost play
                await asyncio.to_thread(retire_all, nights.folder.backups, code)
        notes = (their_notes if settled.is_theirs else row.notes).with_keys_replaced(their_notes.key_turns)
        first = first_line(settled.version.header, row._replace(notes=notes).carry_on(len(settled.version.lines)))
        await nights.restore(first + b"\n".join(settled.version.lines), instead_of=row)
        if is_all_kept:
            await nights.on_disk(nights.database.erase, row.id)
        return mine, settled
