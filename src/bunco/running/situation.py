"""The current state of a night, with the lookups that screens use most computed once."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from bunco.game.fields import Occupant, PlayerId, tables_of
from bunco.game.rules.terms import USUAL, Term, Terms
from bunco.game.seating.proposals import tables_for
from bunco.game.seating.signs import Detour, detours
from bunco.game.state.night import Night
from bunco.game.state.table import partner_seat
from bunco.running.kinds import Allows, allows
from bunco.running.names.shown import Names
from bunco.running.notes import Notes, RefusedTaps


class Place(NamedTuple):
    player: PlayerId
    table: int
    seat: int
    partner: Occupant
    against: tuple[Occupant, ...]
    left: Occupant  # who gets the dice next
    detour: Detour | None


class Roster:
    """Who is on the list and where they sit. Scoring changes none of it."""

    names: Names
    numbers: dict[PlayerId, int]  # of each guest's link, from 1

    def __init__(self, night: Night, before: "Roster | None" = None) -> None:
        if before and before.names.players is night.players:
            self.names, self.numbers = before.names, before.numbers
        else:
            self.names = Names(night.players)
            self.numbers = {player: number for number, player in enumerate(night.numbered, 1) if player}
        self.seating, self._limit = night.laid_out, night.rules.most_tables
        self.table_of = tables_of(self.seating)
        self.detours = {detour.player: detour for detour in detours(night)}

    @property
    def most_tables(self) -> int:
        """The tables that the guest list could fill within the limit, or the tables in use if more. At least one."""
        return max(1, tables_for(len(self.numbers), self._limit), len(self.seating))

    def place_of(self, player: PlayerId) -> Place | None:
        """In the round under way, else in the coming one."""
        table = self.table_of.get(player)
        if table is None:
            return None
        seats = self.seating[table - 1]
        seat = seats.index(player) + 1
        partner, against = seats[partner_seat(seat) - 1], seats[seat % 2 :: 2]
        return Place(
            player,
            table=table,
            seat=seat,
            partner=partner,
            against=against,
            left=seats[seat % 4],
            detour=self.detours.get(player),
        )


class Situation(NamedTuple):
    night: Night
    notes: Notes
    roster: Roster
    refused_taps: Mapping[str, RefusedTaps] = MappingProxyType({})
    pads: Collection[int] = ()  # tables that have had a pad open in this round
    cut_off: Collection[int] = ()  # tables whose pad has lost touch in this round
    other_devices: bool = True  # whether other devices can reach this one
    connected: Collection[PlayerId] = ()  # online, while `waits_for_phones`

    @staticmethod
    def of(night: Night, notes: Notes | None = None) -> "Situation":
        return Situation(night=night, notes=notes or Notes(), roster=Roster(night))

    @property
    def allows(self) -> Allows:
        return allows(self.night, self.notes, self.other_devices)

    @property
    def terms(self) -> Terms:
        """At home and online there is no Speaker, so the word is "host", unless the group has its own."""
        t = self.night.terms
        return t if self.allows.has_a_show or t.speaker != USUAL.speaker else t._replace(speaker=Term("host"))

    @property
    def names(self) -> Names:
        return self.roster.names

    @property
    def on_a_break(self) -> bool:
        return self.night.phase == "between_rounds" and self.notes.break_after == len(self.night.past.rounds)

    def break_left(self, time: float) -> float | None:
        """Never more than the whole break, even if the clock was set back while Bunco was not running."""
        return min(self.notes.break_ends - time, 60 * self.notes.break_minutes) if self.on_a_break else None

    @property
    def break_ends(self) -> float | None:
        return self.notes.break_ends if self.on_a_break else None
