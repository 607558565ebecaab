"""Who sits where and with whom, as the pads, the big screen and the console show it."""

from typing import NamedTuple

from ..game.fields import Occupant, PlayerId
from ..game.signs import Detour
from ..game.table import partner_seat
from ..live.room import Room


class Place(NamedTuple):
    player: PlayerId
    table: int
    seat: int
    partner: Occupant
    against: tuple[Occupant, ...]
    detour: Detour | None


def place_of(room: Room, player: PlayerId) -> Place | None:
    """In the round under way, else in the coming one."""
    table = room.table_of.get(player)
    if table is None:
        return None
    seats = room.seating[table - 1]
    seat = seats.index(player) + 1
    return Place(player, table, seat, seats[partner_seat(seat) - 1], seats[seat % 2 :: 2], room.detours.get(player))


def last_table(room: Room, player: PlayerId) -> int | None:
    rounds = room.night.book.rounds
    return rounds[-1].table_of.get(player) if rounds else None


def leaving(room: Room, table: int | None) -> list[tuple[PlayerId, Place | None]]:
    """Where those who sat at this table in the round just ended go now, winners first."""
    rounds = room.night.book.rounds
    if not (table and room.night.coming and rounds and table <= len(rounds[-1].tables)):
        return []
    return [(p, place_of(room, p)) for pair in rounds[-1].tables[table - 1].pairs for p in pair if p]
