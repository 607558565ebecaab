"""Exporting and importing a group's file, which moves the group from one laptop to another."""

import asyncio
from datetime import date

from bunco.game.errors import Refused, malformed
from bunco.game.nightfile import read_night
from bunco.group import news
from bunco.group.facts import History, Said
from bunco.group.group_file import GroupFile, read_group, write_group
from bunco.group.overview import Overview
from bunco.group.pictures import taken_out
from bunco.group.versions import Rivalry, Settled, Version, choice, corrections_only_in, merged, with_the_money_of
from bunco.live.errors import Denied
from bunco.live.group_upkeep import link_by_name, report
from bunco.live.groups import Groups
from bunco.live.recovery import offers
from bunco.live.replacing import replace, version_of
from bunco.store.backup_files import carry_on_in
from bunco.store.records import CarryOn, NightRow


async def group_file(groups: Groups, id: int) -> bytes:
    """With the deleted nights too, so that the other laptop can tell whether it has done more with them."""
    async with groups.lock:
        sound, pictures = {night.code for night in (await groups.overview(id))[0].nights}, dict[str, bytes]()
        rows = [row for row in await groups.rows(id) if row.code in sound or await _is_sound_but_deleted(groups, row)]
        packed = [taken_out(b"".join(await groups.nights.stored(row)), pictures) for row in rows]
        return write_group(groups.history(id).facts, packed, pictures)


async def _is_sound_but_deleted(groups: Groups, row: NightRow) -> bool:
    try:
        return row.deleted and bool(await groups.nights.night(row))
    except Denied:
        return False


def _opened(file: bytes) -> tuple[CarryOn, Version]:
    header = read_night(file)[0]
    if not (carry_on := carry_on_in(header)):
        raise malformed(f"“{header.title}” is damaged in this group's file.")
    try:
        return carry_on, Version.of(file)
    except Refused as refusal:
        raise malformed(f"“{header.title}” is damaged in this group's file, on {refusal.message}") from None


def _checked(data: bytes) -> GroupFile:
    file = read_group(data)
    for night in file.nights():
        _opened(night)
    if not History(file.facts).uids:
        raise malformed("This file doesn't say which group it's for. Ask for it to be sent again.")
    return file


async def take_in(groups: Groups, data: bytes) -> tuple[int, list[str]]:
    """Returns the group's id and what changed. Every night is checked before anything is saved."""
    file = await asyncio.to_thread(_checked, data)
    async with groups.lock:
        known = groups.matching(file.facts)
        await _check_nothing_is_lost(groups, known, file)
        before = (await groups.overview(known[0]))[0] if known else Overview(History(), [])
        id = await groups.add(file.facts)
        await groups.follow(id)
        said = [sentence for night in file.nights() for sentence in await _settle(groups, id, night)]
        await _settle_the_rivals(groups, id)
        await groups.follow(id)
        if file.old_book:
            await link_by_name(groups, id, file.old_book, History(file.facts).own_nights)
        said = [*news.changes(before, (await groups.overview(id))[0]), *said] or ["That file had nothing new."]
        await report(groups, id, said)
        return id, said


async def _check_nothing_is_lost(groups: Groups, known: list[int], file: GroupFile) -> None:
    """The file's version of a night would be saved over a backup that holds more than the database does."""
    codes = {row.code for row in await groups.rows() if row.group in known}
    codes |= {carry_on.code for night in file.nights() if (carry_on := carry_on_in(read_night(night)[0]))}
    for offer in await offers(groups.nights):
        if offer.code in codes:
            said = f"“{offer.title}” needs to be restored first, so nothing has changed yet."
            raise Refused(
                "against_rules", f"{said} Go to All nights and answer the message there, then open this file again."
            )


async def _row(groups: Groups, uid: str) -> NightRow | None:
    return next((row for row in await groups.rows() if row.identity == uid), None)


async def _settle(groups: Groups, id: int, file: bytes, rival: int | None = None) -> list[str]:
    """Merges the file's version of a night with the local one. `rival` is its id, if it is awaiting a choice."""
    nights, (carry_on, theirs) = groups.nights, await asyncio.to_thread(_opened, file)
    uid, title = carry_on.identity, theirs.night.details.title
    if not (row := await _row(groups, uid)):
        await nights.let_go((await nights.restore(file)).code)
        return []
    try:
        await nights.night(row)
    except Denied:
        return [f"{title} is damaged here. Go to All nights and restore it, then open this file again."]
    dropped = groups.history(id).dropped(uid)

    def settle(mine: Version) -> Settled:
        return merged(mine, theirs, dropped)

    # Phones are turned away only if there is something to change.
    mine = await version_of(nights, row)
    settled = await asyncio.to_thread(settle, mine)
    has_new_keys = row.notes.with_keys_replaced(carry_on.notes.key_turns) != row.notes
    said = [f"A link for {title} was replaced on another device, so the old link no longer works."] * has_new_keys
    if settled.version.lines != mine.lines or has_new_keys:
        mine, settled = await replace(nights, row.code, carry_on.notes, settle)
    if settled.is_a_choice:
        await groups.say(id, _chosen(uid, *((theirs, mine) if settled.is_theirs else (mine, theirs))))
    if settled.must_ask and rival is None:
        await _keep_as_a_rival(groups, uid, file, theirs)
        said.append(f"{title} was changed on two devices.")
    if rival and not settled.must_ask:
        await nights.writer.save(groups.tables.drop_rival, rival)
    if settled.is_theirs and mine.play - theirs.play:
        said.append(f"The version of {title} that was here is under Deleted nights. Its payments were kept.")
    return said


def _chosen(uid: str, kept: Version, other: Version) -> list[Said]:
    return [choice(uid, kept, other), *corrections_only_in(other, kept)]


async def _keep_as_a_rival(groups: Groups, uid: str, file: bytes, theirs: Version) -> None:
    """Of two files from one laptop, only the later needs an answer."""
    for id, night, other in await groups.nights.on_disk(groups.tables.rivals):
        if night == uid:
            waiting = await asyncio.to_thread(Version.of, other)
            if theirs.play <= waiting.play:
                return
            if waiting.play <= theirs.play:
                await groups.nights.writer.save(groups.tables.drop_rival, id)
    await groups.nights.writer.save(groups.tables.add_rival, uid, file)


async def _settle_the_rivals(groups: Groups, id: int) -> None:
    """Somebody may have chosen since, here or on another laptop."""
    for rival, night, file in await groups.nights.on_disk(groups.tables.rivals):
        if night in groups.history(id).nights:
            await _settle(groups, id, file, rival)


async def rivalries(groups: Groups, id: int) -> list[Rivalry]:
    found = []
    for rival, night, file in await groups.nights.on_disk(groups.tables.rivals):
        if night in groups.history(id).own_nights and (row := await _row(groups, night)) and not row.is_damaged:
            found += await asyncio.to_thread(_compared, rival, row.day, await version_of(groups.nights, row), file)
    return found


def _compared(id: int, day: date, mine: Version, file: bytes) -> list[Rivalry]:
    try:
        theirs = Version.of(file)
        here, there = news.describe(mine, theirs), news.describe(theirs, mine)
    except Refused:
        return []
    return [Rivalry(id, title=mine.night.details.title, day=day, seen=mine.fingerprint, here=here, there=there)]


async def choose(groups: Groups, id: int, rival: int, keep_theirs: bool, seen: str) -> None:
    """The payments of both are kept either way."""
    async with groups.lock:
        for _, uid, file in (each for each in await groups.nights.on_disk(groups.tables.rivals) if each[0] == rival):
            if uid not in groups.history(id).nights:
                continue
            if row := await _row(groups, uid):
                await _choose(groups, id, row, file, keep_theirs, seen)
            await groups.nights.writer.save(groups.tables.drop_rival, rival)
        await _settle_the_rivals(groups, id)
        await groups.follow(id)


async def _choose(groups: Groups, id: int, row: NightRow, file: bytes, keep_theirs: bool, seen: str) -> None:
    (carry_on, theirs), dropped = await asyncio.to_thread(_opened, file), groups.history(id).dropped(row.identity)

    def settle(mine: Version) -> Settled:
        if mine.fingerprint != seen:
            raise Refused("stale", "That night has just changed. Please compare the two versions again.")
        kept, other = (theirs, mine) if keep_theirs else (mine, theirs)
        return Settled(with_the_money_of(kept, other, dropped), is_theirs=keep_theirs)

    mine, _ = await replace(groups.nights, row.code, carry_on.notes, settle)
    await groups.say(id, _chosen(row.identity, *((theirs, mine) if keep_theirs else (mine, theirs))))
    if not keep_theirs:
        await groups.nights.set_deleted((await groups.nights.restore(file)).code, True)
