"""Two versions of one night, from two laptops or from a backup: which of them stands, with the payments of both."""

import hashlib
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple

from bunco.game import nightfile
from bunco.game.errors import Refused
from bunco.game.format.commands import Command, Pay, UpdatePayment
from bunco.game.format.guest import Player
from bunco.game.format.reading import command_line, header_line, read_command, read_header
from bunco.game.limits import MAX_NAME
from bunco.game.money.cash_book import FEE, payer, taken
from bunco.game.play import record
from bunco.game.replay import Replay
from bunco.game.state.night import Night
from bunco.group.facts import Said, short_digest


def _payment(line: bytes) -> Pay | UpdatePayment | None:
    with suppress(Refused):
        if b"pay" in line and isinstance(command := read_command(line), Pay | UpdatePayment):
            return command
    return None


class Version:
    def __init__(self, header: str, lines: list[bytes]) -> None:
        self.header, self.lines = header, lines
        self.keys: list[str] = []  # for each command, the same in every version that has it
        self.money: dict[str, Pay | UpdatePayment] = {}
        times = Counter[bytes]()
        for line in lines:
            payment = _payment(line)
            # A payment that is carried over may have to name its guest differently.
            text = f"{payment.id} {payment.at}".encode() if payment and payment.id else line
            times[text] += 1
            self.keys.append(hashlib.blake2b(b"%d %b" % (times[text], text), digest_size=8).hexdigest())
            if payment:
                self.money[self.keys[-1]] = payment
        self.play = set(self.keys) - self.money.keys()

    @staticmethod
    def of(file: bytes) -> "Version":
        """Refuses a file that does not replay."""
        header, numbered = nightfile.read_night(file)
        played = Replay(Night.opened(header))
        version = Version(header_line(header), lines=list(nightfile.play_lines(played, numbered)))
        version.night = played.night
        return version

    @cached_property
    def night(self) -> Night:
        return nightfile.replay(b"\n".join([self.header.encode(), *self.lines]))

    @property
    def fingerprint(self) -> str:
        return short_digest(sorted(self.keys))

    @property
    def is_played(self) -> bool:
        return bool(self.night.past.rounds or self.night.playing)

    def shares_with(self, other: "Version") -> bool:
        """One is a copy of the other, or has its payments. A line with no time might be alike by chance."""
        return not {key for key, line in zip(self.keys, self.lines, strict=True) if b'"at"' in line}.isdisjoint(
            other.keys
        )


def with_the_money_of(chosen: Version, other: Version, dropped: Collection[str] = ()) -> Version:
    """`chosen`, with each payment that only `other` has, and with none that was dropped."""
    have = set(chosen.keys)
    missing = [command for key, command in other.money.items() if key not in have and key not in dropped]
    if not missing and not any(key in dropped for key in chosen.money):
        return chosen
    night, lines = Night.opened(read_header(chosen.header)), []
    for key, line in zip(chosen.keys, chosen.lines, strict=True):
        if key not in chosen.money:
            night = record(night, read_command(line))
            lines.append(line)
        elif key not in dropped and (after := _tried(night, chosen.money[key])):
            night = after
            lines.append(line)
    ids = {command.id for line in lines if (command := read_command(line)).id}
    shared = {command.id for command in other.money.values()}
    listed = Counter((each.player, each.listed) for each in night.payments if each.listed and each.id not in shared)
    for command in missing:
        if isinstance(command, Pay):
            command = _as_known_here(command, other.night, night)
            # Both laptops imported one list, which told each of the same payment.
            if command.from_list and listed[command.player, command.cents] > 0:
                listed[command.player, command.cents] -= 1
                continue
        if command.id not in ids and (after := _tried(night, command)):
            night = after
            lines.append(command_line(command).encode())
    return Version(chosen.header, lines=lines)


def _tried(night: Night, command: Command) -> Night | None:
    """None for the correction of a payment that is not there."""
    with suppress(Refused):
        return record(night, command)
    return None


def _as_known_here(payment: Pay, theirs: Night, night: Night) -> Pay:
    """The two laptops may have given one id to different walk-ins, or to different raffles."""
    changes: dict[str, str | None] = {}
    if payment.player:
        heirs = (each.player for each in theirs.payments if each.id == payment.id)
        guest = payer(theirs, next(heirs, None) or payment.player)
        changes["player"] = _same_guest(guest, night)
        if changes["player"] is None and payment.what == FEE:
            changes["what"] = f"Entry fee from {guest.name}"[:MAX_NAME]
    if payment.raffle:
        name = next((raffle.name for raffle in theirs.raffles if raffle.id == payment.raffle), None)
        changes["raffle"] = next((each.id for each in night.raffles if each.pays_half and each.name == name), None)
    return payment.model_copy(update={field: new for field, new in changes.items() if new != getattr(payment, field)})


def _same_guest(guest: Player, night: Night) -> str | None:
    guests = (*night.players.values(), *night.removed)
    if guest.member:
        return next((each.id for each in guests if each.member == guest.member), None)
    return next((each.id for each in guests if each.id == guest.id and each.rows[0].name == guest.rows[0].name), None)


def choice(night: str, kept: Version, other: Version, money_too: bool = False) -> Said:
    """The fact that one version was chosen, so that the other does not come back with the next file."""
    ours, theirs = (set(each.keys) if money_too else each.play for each in (kept, other))
    return {"about": "choice", "night": night, "kept": sorted(ours - theirs), "dropped": sorted(theirs - ours)}


def corrections_only_in(dropped: Version, kept: Version) -> list[Said]:
    """A corrected name belongs to the group, so it is kept even if the version that corrected it is not."""
    unchanged = {(guest.member, guest.name) for guest in kept.night.players.values() if guest.member}
    return [
        {"about": "person", "person": guest.member, "name": guest.name}
        for guest in dropped.night.players.values()
        if guest.rows and guest.name != guest.rows[0].name and (guest.member, guest.rows[0].name) in unchanged
    ]


class Settled(NamedTuple):
    version: Version  # with the payments of both
    is_theirs: bool = False
    must_ask: bool = False  # then it is this laptop's, until the host has chosen
    is_a_choice: bool = False  # changes of the other's were set aside


def merged(mine: Version, theirs: Version, dropped: set[str]) -> Settled:
    """Symmetric, so both laptops reach the same result."""
    both = (mine, theirs), (theirs, mine)
    with_news = [one for one, other in both if one.play - other.play - dropped]
    winner: Version | None = None
    if not with_news:
        winner = min(both, key=lambda pair: _rank(pair[0], pair[1], dropped))[0]
    elif len(with_news) == 1:
        # New play that builds on dropped commands would bring them back, so the host must choose.
        is_tainted = any(one is with_news[0] and (one.play - other.play) & dropped for one, other in both)
        winner = None if is_tainted else with_news[0]
    elif mine.is_played != theirs.is_played:
        winner = mine if mine.is_played else theirs
    elif not mine.is_played and _set_up(mine.night) == _set_up(theirs.night):
        winner = min(mine, theirs, key=lambda each: sorted(each.play))
    chosen, other = (theirs, mine) if winner is theirs else (mine, theirs)
    return Settled(
        with_the_money_of(chosen, other, dropped),
        is_theirs=winner is theirs,
        must_ask=winner is None,
        is_a_choice=winner is not None and len(with_news) == 2,
    )


def _rank(one: Version, other: Version, dropped: set[str]) -> tuple[int, int, list[bytes]]:
    lacks = other.money.keys() - one.money.keys() - dropped
    return len(one.play & dropped), len(lacks) + len(one.money.keys() & dropped), one.lines


def _set_up(night: Night) -> object:
    guests = [guest.model_dump_json(exclude={"id", "rows"}) for guest in night.players.values()]
    return night.details._replace(sponsors={}), list(night.details.sponsors), night.rules, sorted(guests), night.raffles


def money_only_in(version: Version, other: Version) -> int | None:
    """What going back to `other` would take out of the cash book. None if it has every payment."""
    if version.money.keys() <= other.money.keys():
        return None
    return taken(with_the_money_of(other, version).night) - taken(other.night)


class Rivalry(NamedTuple):
    """Two versions of a night, for the host to choose between."""

    id: int
    title: str
    day: date
    seen: str  # so that a choice is not made against a version that has changed since
    here: list[str]
    there: list[str]
