"""Nights that the database has lost, or has less of than their backups do, and getting them back."""

import asyncio
import contextlib
from typing import Literal, NamedTuple

from bunco.game.errors import Refused
from bunco.game.format.reading import header, header_line, read_command, read_header
from bunco.game.nightfile import read_night
from bunco.game.replay import Replay
from bunco.game.state.night import Night
from bunco.group.versions import Settled, Version, choice, money_only_in, with_the_money_of
from bunco.live.errors import Denied
from bunco.live.groups import Groups
from bunco.live.live_night import LiveNight
from bunco.live.nights import Nights
from bunco.live.replacing import replace, version_of
from bunco.running.actions import Choice, Question
from bunco.store.backup_files import Backup, backups_in, carry_on_in, lengths_claimed, retire, retire_all
from bunco.store.records import NightRow
from bunco.words.counts import counted
from bunco.words.money import dollars


class Offer(NamedTuple):
    code: str
    title: str
    why: Literal["missing", "behind", "damaged"]
    backup: Backup | None
    rounds_here: int = 0


async def offers(nights: Nights) -> list[Offer]:
    rows = {row.code: row for row in await nights.on_disk(nights.database.nights)}
    claimed = await asyncio.to_thread(lengths_claimed, nights.folder.backups)
    missing = [each for code in claimed if code not in rows for each in await _backups(nights, code)]
    fullest = {each.code: each for each in sorted(missing, key=lambda each: each.commands)}
    found = [Offer(code, title=each.title, why="missing", backup=each) for code, each in fullest.items()]
    for row in rows.values():
        if not row.deleted and (offer := await _offer_instead_of(nights, row, claimed.get(row.code))):
            found.append(offer)
    return found


async def _offer_instead_of(nights: Nights, row: NightRow, claimed: float | None) -> Offer | None:
    title = row.listing.title
    if row.is_damaged or row.code in nights.damaged:
        backups = await _backups(nights, row.code)
        return Offer(row.code, title=title, why="damaged", backup=backups[-1] if backups else None)
    # The rest are not read through, or the host's page would slow down with every night.
    if claimed is None or claimed <= (length := await nights.length(row)):
        return None
    backups = await _backups(nights, row.code)
    fuller = [each for each in backups if each.is_kept_aside] or [each for each in backups if each.commands > length]
    if not fuller:
        return None
    return Offer(row.code, title=title, why="behind", backup=fuller[-1], rounds_here=row.listing.rounds)


async def _backups(nights: Nights, code: str) -> list[Backup]:
    """The fullest comes last."""
    found = await asyncio.to_thread(backups_in, nights.folder.backups, code)
    return sorted((each for each in found if each.code == code), key=lambda each: each.commands)


async def _offer(nights: Nights, code: str) -> Offer | None:
    return next((offer for offer in await offers(nights) if offer.code == code), None)


async def recover(groups: Groups, code: str) -> LiveNight:
    """Returns the night unchanged if there is nothing to recover, as after a double tap."""
    nights = groups.nights
    async with nights.recovering:
        offer = await _offer(nights, code)
        if offer is None:
            return await nights.open(code)
        row = None if offer.why == "missing" else await nights.row(code)
        try:
            file = await _best_of(nights, offer, row)
            if row and offer.why == "behind":
                live = await _go_over_to(groups, row, file, keeps_money=True)
            else:
                live = await nights.restore(file, instead_of=row)
            # A backup from before they held keys comes back under another code.
            if offer.backup and (offer.backup.is_kept_aside or live.code != code) and offer.backup.path.exists():
                await asyncio.to_thread(retire, offer.backup.path)
        except OSError as error:
            raise Denied("not_saved", f"The backup couldn't be used: {error.strerror}.") from None
        live.fuller = None
        await groups.welcome(live.row, was.group if (was := carry_on_in(read_night(file)[0])) else None)
        return live


async def decline(nights: Nights, code: str) -> str:
    """Returns a message for the host."""
    async with nights.recovering:
        offer = await _offer(nights, code)
        if not (offer and offer.backup) or offer.why == "damaged":
            return "That's already been taken care of, maybe on another device."
        live = await nights.open(code) if offer.why == "behind" else None
        with contextlib.suppress(OSError):
            await asyncio.to_thread(retire_all, nights.folder.backups, code, only_aside=bool(live))
        if live:
            live.fuller = None
            live.audience.tell_the_front()
        return "We won't ask again. The backup is still in the backups folder, under “earlier”."


async def _best_of(nights: Nights, offer: Offer, row: NightRow | None) -> bytes:
    """A night file of all that can be read: from the backup, or from a damaged night's own rows if they go further."""
    versions = []
    if offer.backup:
        first, *lines = (await asyncio.to_thread(offer.backup.path.read_bytes)).split(b"\n")
        versions.append(lines)
    if row and offer.why == "damaged":
        first = first if offer.backup else _header_of(row)
        versions.append(await nights.lines(row))
    sound = [await asyncio.to_thread(_up_to_the_damage, first, lines) for lines in versions]
    return b"\n".join([first, *max(sound, key=len)])


def _header_of(row: NightRow) -> bytes:
    try:
        return header_line(read_header(row.header)).encode()
    except Refused:
        return header_line(header(f"{row.listing.title[:50]} (its rules were lost)", {})).encode()


def _up_to_the_damage(first: bytes, lines: list[bytes]) -> list[bytes]:
    played = Replay(Night.opened(read_header(first)))
    with contextlib.suppress(Refused):
        for line in lines:
            played.record(read_command(line))
    return lines[: played.moment]


async def restore_a_file(groups: Groups, data: bytes, keep: str) -> tuple[LiveNight, bool]:
    """Also returns whether the printed signs still work. If the night already exists, `keep` says which to keep."""
    nights, was = groups.nights, carry_on_in(read_night(data)[0])
    here = next((row for row in await groups.rows() if was and row.identity == was.identity), None)
    if not (was and here) or keep == "both":
        live = await nights.restore(data)
        await groups.welcome(live.row, was.group if was and not here else None)
        return live, was is not None and was.code == live.code
    theirs = await asyncio.to_thread(Version.of, data)  # so that a damaged file displaces nothing
    if here.is_damaged or here.code in nights.damaged:
        live = await nights.restore(data, instead_of=here)
    elif not (here.deleted or keep):
        raise _which_to_keep(
            here, theirs, await asyncio.to_thread(money_only_in, await version_of(nights, here), theirs)
        )
    else:
        live = await _go_over_to(groups, here, data, keeps_money=keep != "exactly")
    await groups.welcome(live.row, was.group)
    return live, was.secret == live.row.secret.hex()


def _which_to_keep(here: NightRow, theirs: Version, cents: int | None) -> Question:
    said = f"“{here.listing.title}” is already here, with {counted(here.listing.rounds, 'round')} played."
    said += f" The file has {counted(len(theirs.night.past.rounds), 'round')}."
    said += " Using the file will change the night on the group's other devices too." if here.group else ""
    choices = [Choice("Replace this night with the file", fields={"keep": "file"})]
    if cents is not None:
        said += f" The night here has payments that the file doesn't have ({dollars(cents)} in all)."
        choices = [
            Choice("Use the file, and keep those payments", fields={"keep": "file"}),
            Choice("Use the file, and erase those payments", fields={"keep": "exactly"}),
        ]
    return Question(said, [*choices, Choice("Keep both, as two separate nights", fields={"keep": "both"})])


async def _go_over_to(groups: Groups, row: NightRow, file: bytes, keeps_money: bool) -> LiveNight:
    """The group is told, so that what is undone here does not come back from another laptop."""
    nights, was = groups.nights, carry_on_in(read_night(file)[0])
    theirs = await asyncio.to_thread(Version.of, file)

    def settle(mine: Version) -> Settled:
        return Settled(with_the_money_of(theirs, mine) if keeps_money else theirs, is_theirs=True)

    async with groups.lock:
        mine, settled = await replace(nights, row.code, was.notes if was else row.notes, settle)
        if row.group and mine.keys != settled.version.keys:
            await groups.say(row.group, [choice(row.identity, settled.version, mine, money_too=True)])
        await nights.set_deleted(row.code, False)
    return await nights.open(row.code)
