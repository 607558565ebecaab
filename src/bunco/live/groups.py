"""The groups in a data folder. A group's facts say which nights are its own, and the nights' rows follow them."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Sequence

from bunco.game.errors import Refused
from bunco.group import edits
from bunco.group.facts import Fact, History, Said, assumed
from bunco.group.group_file import write_group
from bunco.group.members import GroupNight
from bunco.group.overview import Overview
from bunco.live import chance
from bunco.live.errors import Denied
from bunco.live.nights import Nights
from bunco.live.replacing import version_of
from bunco.running.actions import Choice, Question
from bunco.store.backup_files import group_backup, write_group_backup
from bunco.store.records import GroupTag, NightRow
from bunco.words.money import dollars


class Groups:
    """Built by `live.group_upkeep.opened`. Whoever changes a group holds `lock`."""

    def __init__(self, nights: Nights, histories: dict[int, History]) -> None:
        self.nights, self.histories = nights, histories
        self.tables = nights.database.groups
        self.lock = asyncio.Lock()
        self.may_back_up = False  # until the backups have been taken in
        self._backed_up: dict[int, History] = {}
        nights.group_of = self._tag_of

    def _tag_of(self, night: str) -> GroupTag | None:
        for history in self.histories.values():
            if night in history.own_nights and history.uids:
                return GroupTag(uid=history.uids[0], name=history.group.name, season=history.season_of(night))
        return None

    def history(self, id: int) -> History:
        if id not in self.histories:
            raise Denied("not_found", "We can't find that group. Check your link, or ask the host.")
        return self.histories[id]

    async def rows(self, id: int | None = None) -> list[NightRow]:
        """Oldest first, including deleted nights."""
        rows = await self.nights.on_disk(self.nights.database.nights)
        return [row for row in reversed(rows) if id in (None, row.group)]

    async def overview(self, id: int, season: int | None = None) -> tuple[Overview, list[str]]:
        """With the titles of the nights that are damaged, and so left out."""
        history, stored = self.history(id), await self.nights.on_disk(self.nights.database.digests, id)
        sound, damaged = [], []
        for row in (row for row in await self.rows(id) if not row.deleted):
            try:
                digest = stored.get(row.id) or await self.nights.digest(row)
                sound.append(GroupNight(row.code, uid=row.identity, day=digest.day or row.day, digest=digest))
            except Denied:
                damaged.append(row.listing.title)
        return Overview(history, sound, season), damaged

    async def _as_a_group_night(self, row: NightRow) -> GroupNight:
        return GroupNight(row.code, uid=row.identity, day=row.day, digest=await self.nights.digest(row))

    async def overview_for(self, row: NightRow) -> Overview:
        """The overview of a night's group, or of the group that would be created from it."""
        if row.group and (found := (await self.overview(row.group))[0]).nights:
            return Overview(found.history.plus(edits.first_people(found)), found.nights)
        night = await self._as_a_group_night(row)
        disowning = (each for each in self.histories.values() if night.uid in each.nights.keys() - each.own_nights)
        left = sorted(uid for history in disowning for uid in history.uids[:1])
        return Overview(History(edits.founding(night, left)), [night])

    def matching(self, facts: Iterable[Fact]) -> list[int]:
        """The local groups that the facts belong to. Copies with different uids are matched by their first nights."""
        theirs, mine = History(facts), self.histories.items()
        by_uid = [id for id, history in mine if set(history.uids) & set(theirs.uids)]
        return by_uid or [id for id, history in mine if history.first_nights & theirs.first_nights]

    async def add(self, facts: Sequence[Fact], id: int | None = None) -> int:
        """Adds facts to the given group, or else to the group they belong to, creating it if needed."""
        ids = [id] if id else self.matching(facts)
        kept, others = next(iter(ids), None), ids[1:]
        history = self.histories[kept] if kept else History()
        known = {fact.id for fact in history.facts}
        new = [f for f in (*facts, *(f for other in others for f in self.histories[other].facts)) if f.id not in known]
        if kept and not (new or others):
            return kept
        kept = await self.nights.writer.save(self.tables.add, kept, new, others)
        for other in others:
            del self.histories[other]
        self.histories[kept] = history.plus(new)
        await self.back_up()
        return kept

    async def say(self, id: int, said: Iterable[Said]) -> None:
        await self.add(self.history(id).edits(said, chance.new_id), id)

    async def change(self, id: int, edit: Callable[[Overview], Iterable[Said]], season: int | None = None) -> None:
        async with self.lock:
            await self.say(id, edit((await self.overview(id, season))[0]))
            await self.follow(id)

    async def follow(self, id: int) -> None:
        """Brings the nights' rows into line with the facts."""
        history, database = self.history(id), self.nights.database
        for row in await self.rows():
            fact = history.nights.get(row.identity)
            if fact is None or row.is_damaged or row.group not in (None, id):
                continue
            if (row.group == id) != fact.belongs:
                await self.nights.writer.save(database.set_group, row.code, id if fact.belongs else None)
            deleted = bool(fact.deleted_as) and fact.deleted_as == (await version_of(self.nights, row)).fingerprint
            if fact.belongs and deleted != row.deleted:
                await self.nights.set_deleted(row.code, deleted)

    async def welcome(self, row: NightRow, tag: GroupTag | None) -> None:
        """A night that has come from a file or a backup joins its group, even on a laptop that did not have that."""
        async with self.lock:
            ids = [id for id, history in self.histories.items() if row.identity in history.nights]
            if tag and not ids:
                group = {"about": "group", "uid": tag.uid, "name": tag.name}
                ids = [
                    await self.add(
                        assumed([group, {"about": "night", "night": row.identity, "season": tag.season}], -1)
                    )
                ]
            for id in ids:
                if self.histories[id].nights[row.identity].deleted_as:
                    await self.say(id, [{"about": "night", "night": row.identity, "deleted_as": None}])
                await self.follow(id)

    async def add_night(self, id: int, code: str, answer: str, season: int | None = None) -> None:
        row = await self.nights.row(code)
        if row.group == id:
            return
        if row.group:
            raise Refused("against_rules", "That night belongs to another group. Remove it from that group first.")
        version, night = await version_of(self.nights, row), await self._as_a_group_night(row)
        for other in await self.rows(id):  # a deleted one may come back
            if version.shares_with(await version_of(self.nights, other)):
                said = (
                    f"That's a copy of the group's “{other.listing.title}”, so its scores and money would count twice."
                )
                raise Refused(
                    "against_rules", f"{said} To use the copy instead, open its file again under “Restore a night”."
                )
        await self.change(id, lambda group: edits.add_night(group, night, answer), season)

    async def set_deleted(self, code: str, deleted: bool, agreed: bool = True) -> None:
        """In a group this reaches the other laptops, unless one of them has done more with the night."""
        async with self.lock:
            row = await self.nights.row(code, deleted_too=True)
            with contextlib.suppress(Denied):
                if row.group and deleted and not agreed and (cents := (await self.nights.digest(row)).cents):
                    said = f"Deleting “{row.listing.title}” also takes its {dollars(cents)} out of the group's kitty."
                    raise Question(said, [Choice("Delete the night anyway", fields={"agreed": "yes"})])
            await self.nights.set_deleted(code, deleted)
            if row.group:
                as_it_is = (await version_of(self.nights, row)).fingerprint if deleted else None
                await self.say(row.group, [{"about": "night", "night": row.identity, "deleted_as": as_it_is}])

    async def back_up(self) -> None:
        """Each group's facts, since each night has a backup of its own. One that fails is tried again."""
        folder = self.nights.folder.backups
        for id, history in list(self.histories.items()) if self.may_back_up else ():
            uid = next(iter(history.uids), None)
            with contextlib.suppress(OSError):  # the nights' backups report a folder that cannot be written to
                if uid and (self._backed_up.get(id) is not history or not group_backup(folder, uid).exists()):
                    await asyncio.to_thread(write_group_backup, folder, uid, write_group(history.facts))
                    self._backed_up[id] = history
