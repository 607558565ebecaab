"""All of a host's nights and groups as one zip, and back again. Each file in it also opens by itself."""

import asyncio
import io
import zipfile
import zlib
from contextlib import suppress

from bunco.game.errors import Refused, malformed
from bunco.game.limits import MAX_NIGHT_BYTES, MB
from bunco.game.nightfile import read_night
from bunco.group.group_file import ENDING, is_a_group
from bunco.live import group_files, recovery
from bunco.live.errors import Denied
from bunco.live.groups import Groups
from bunco.store.backup_files import carry_on_in, dated_name, plain_name
from bunco.words.counts import counted

_DELETED = "Deleted nights/"


def is_a_zip(file: bytes) -> bool:
    return file.startswith(b"PK\x03\x04")


async def zipped(groups: Groups) -> bytes:
    nights, file = groups.nights, io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:

        async def put(name: str, data: bytes) -> None:
            await asyncio.to_thread(archive.writestr, name, data)

        for id, history in list(groups.histories.items()):
            await put(f"Groups/{plain_name(history.group.name)}-{id}{ENDING}", await group_files.group_file(groups, id))
        for row in (row for row in await groups.rows() if not (row.is_practice or row.is_damaged)):
            name = (_DELETED if row.deleted else "Nights/") + dated_name(row.day, row.listing.title, row.code)
            with suppress(Denied, ValueError):  # a damaged night is in its backup, below
                await put(name, b"".join(await nights.stored(row)))
        for backup in filter(None, (offer.backup for offer in await recovery.offers(nights))):
            await put(f"Backups/{backup.path.name}", await asyncio.to_thread(backup.path.read_bytes))
    return file.getvalue()


async def take_in(groups: Groups, file: bytes) -> str:
    """Adds only what is missing, so it can be retried after a refusal. Returns a message for the host."""
    before = await _nights_kept(groups)
    try:
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            wanted = [each for each in archive.infolist() if _is_wanted(each.filename)]
            if not wanted:
                raise malformed("There are no nights in that zip file. Choose the one from “Download everything”.")
            if sum(each.file_size for each in wanted) > 2 * MAX_NIGHT_BYTES or len(wanted) > 2_000:
                raise Refused("too_large", "That zip file is too large. Unzip it, and open one file at a time.")
            for each in wanted:
                if each.file_size > MAX_NIGHT_BYTES:
                    raise Refused("too_large", f"A night's file can be {MAX_NIGHT_BYTES // MB} MB at most.")
                await _take_one(groups, await asyncio.to_thread(archive.read, each))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise malformed("That zip file is damaged. Please download it again.") from None
    added = await _nights_kept(groups) - before
    none = "That file has no new nights. To go back to its copy of a night, unzip it and open that night's file."
    return f"Added {counted(added, 'night')}." if added > 0 else none


async def _nights_kept(groups: Groups) -> int:
    return sum(not row.deleted for row in await groups.rows())


def _is_wanted(name: str) -> bool:
    """macOS adds a hidden file beside each file when it zips a folder."""
    return name.endswith(".jsonl") and _DELETED not in name and not name.startswith("__MACOSX")


async def _take_one(groups: Groups, file: bytes) -> None:
    if is_a_group(file):
        await group_files.take_in(groups, file)
        return
    was = carry_on_in(read_night(file)[0])
    if not (was and any(row.identity == was.identity for row in await groups.rows())):
        live, _ = await recovery.restore_a_file(groups, file, keep="")
        await groups.nights.let_go(live.code)
