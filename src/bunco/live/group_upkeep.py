"""Opens a data folder's groups: upgrades those that an earlier Bunco kept, and mends any from its backup."""

import asyncio
import contextlib

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.group.facts import History, assumed, short_digest
from bunco.group.group_file import GroupFile, read_group
from bunco.group.old_books import OldBook, group_facts, people_facts
from bunco.live.groups import Groups
from bunco.live.nights import Nights
from bunco.live.replacing import version_of
from bunco.store.backup_files import group_backups, retire

_REPORTS = 3


async def opened(nights: Nights) -> Groups:
    tables = nights.database.groups
    # A backup is read before any is written, or a database that has fallen behind would overwrite it.
    backups = await asyncio.to_thread(_read_backups, nights)
    groups = Groups(nights, {id: History(facts) for id, facts in (await nights.on_disk(tables.facts)).items()})
    for id, book in (await nights.on_disk(tables.old_books)).items():
        await _upgrade(groups, id, book)
    for file in backups:
        await _mend(groups, file)
    for id in list(groups.histories):
        await _keep_its_nights(groups, id)
        if not groups.history(id).uids:
            await groups.add(assumed([{"about": "group", "uid": short_digest(*groups.history(id).nights, id)}]), id)
        await groups.follow(id)
    groups.may_back_up = edition.keeps_backups
    await groups.back_up()
    return groups


def _read_backups(nights: Nights) -> list[GroupFile]:
    found = []
    for path in group_backups(nights.folder.backups):
        with contextlib.suppress(OSError):
            try:
                found.append(read_group(path.read_bytes()))
            except Refused:
                retire(path)
    return found


async def _keep_its_nights(groups: Groups, id: int) -> None:
    """Adds a fact for each night whose row is in the group but which no fact mentions."""
    history = groups.history(id)
    for row in (row for row in await groups.rows(id) if row.identity not in history.nights and not row.is_damaged):
        deleted = {"deleted_as": (await version_of(groups.nights, row)).fingerprint} if row.deleted else {}
        await groups.add(assumed([{"about": "night", "night": row.identity, **deleted}]), id)


async def _upgrade(groups: Groups, id: int, book: OldBook | None) -> None:
    await _keep_its_nights(groups, id)
    await groups.add(group_facts(book) if book else [], id)
    await link_by_name(groups, id, book)
    await groups.nights.writer.save(groups.tables.forget_old_book, id)


async def link_by_name(groups: Groups, id: int, book: OldBook | None, uids: set[str] | None = None) -> None:
    """Links guests to people by name, as group format 1 did. `uids` limits it to those nights."""
    nights = [night for night in (await groups.overview(id))[0].nights if uids is None or night.uid in uids]
    await groups.add(await asyncio.to_thread(people_facts, book, nights), id)


async def _mend(groups: Groups, file: GroupFile) -> None:
    """Facts are only ever added, so taking the backup's loses nothing."""
    if not (known := groups.matching(file.facts)):
        # With every fact unreadable, only the nights' rows still say which group this was.
        uids = History(file.facts).own_nights
        known = [row.group for row in await groups.rows() if row.group and row.identity in uids][:1]
    had = groups.history(known[0]) if known else History()
    id = await groups.add(file.facts, known[0] if known else None)
    if file.old_book:
        await groups.follow(id)
        await link_by_name(groups, id, file.old_book, History(file.facts).own_nights)
    now = groups.history(id)
    if (had.kitty, had.group.name) != (now.kitty, now.group.name) or (not file.old_book and had is not now):
        await report(groups, id, ["Part of this group was missing. The app restored it from its backup."])


async def report(groups: Groups, id: int, news: list[str]) -> None:
    """It stays on the group's page until the host dismisses it."""
    earlier = await groups.nights.on_disk(groups.tables.news, id)
    await groups.nights.writer.save(
        groups.tables.set_news, id, [news, *(each for each in earlier if each != news)][:_REPORTS]
    )
