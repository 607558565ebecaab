"""Who sits where, and the parties that start together."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.running.actions import Action
from bunco.running.guests import seats
from bunco.running.guests.parties import parties
from bunco.running.guests.sitting_out import effect_on_wins, sitting_out
from bunco.running.situation import Situation


class Pick(NamedTuple):
    name: str
    value: str  # the table, the seat and who is in it


class TableCard(NamedTuple):
    number: int
    title: str
    is_done: bool
    teams: list[list[Pick]]


class Moved(NamedTuple):
    name: str
    to: str


class SeatsView(NamedTuple):
    heading: str
    lead: str
    others: list[Action]
    main: Action | None  # while nobody has a seat
    warnings: list[str]
    tables: list[TableCard]
    no_seat: list[Pick]
    sitting_out: list[Pick]
    effect_on_wins: str | None
    off_the_signs: list[Moved]
    tip: str | None


def seats_view(now: Situation) -> SeatsView:
    night, names, is_seated, in_a_room = now.night, now.names, bool(now.roster.seating), not now.allows.app_throws
    offers = list(filter(None, (seats.lay_out(night), seats.seat_afresh(now))))
    main = offers.pop() if offers and not is_seated else None
    if in_a_room and night.phase == "setup" and night.players:
        offers.insert(0, Action("Choose who sits together", page="parties"))
    waiting = names.by_surname(seats.without_a_seat(now)) if is_seated else []
    staying = " If a guest can't change tables, go to Guest list and tap Edit by the name." if in_a_room else ""
    return SeatsView(
        heading="Seats in this round" if night.playing else "The plan for round 1" if night.planning else "Seats",
        lead="Tap two people to swap them." if is_seated else "Nobody has a seat yet.",
        others=offers,
        main=main,
        warnings=seats.seating_warnings(now),
        tables=[_table(now, number) for number in range(1, len(now.roster.seating) + 1)],
        no_seat=[Pick(names[player], value=f"0 0 {player}") for player in waiting],
        sitting_out=[Pick(names[player], value=f"0 0 {player}") for player in names.by_surname(sitting_out(now))],
        effect_on_wins=effect_on_wins(now),
        off_the_signs=_off_the_signs(now) if in_a_room else [],
        tip=f"Partners are listed together.{staying}" if is_seated else None,
    )


def _table(now: Situation, number: int) -> TableCard:
    night = now.night
    is_done = bool(night.playing and night.tables[number - 1].done)

    def pick(seat: int) -> Pick:
        player = now.roster.seating[number - 1][seat - 1]
        stays = " (stays put)" if player and night.players[player].stays_at else ""
        return Pick(now.names[player] + stays, value=f"{number} {seat} {player or ''}")

    title = night.terms.table(number).cap + (": finished" if is_done else "")
    return TableCard(number, title=title, is_done=is_done, teams=[[pick(1), pick(3)], [pick(2), pick(4)]])


def _off_the_signs(now: Situation) -> list[Moved]:
    table = now.night.terms.the_table
    return [
        Moved(
            now.names[player],
            to=f"goes to {table(each.table)}, not {table(each.sign_says)}."
            if each.sign_says
            else f"joins in at {table(each.table)}.",
        )
        for player, each in now.roster.detours.items()
    ]


class PartyGuest(NamedTuple):
    player: PlayerId
    number: int
    name: str


class PartiesView(NamedTuple):
    alone: list[PartyGuest]
    parties: dict[str, list[PartyGuest]]  # by name
    warnings: list[str]


def parties_view(now: Situation) -> PartiesView:
    found = {
        party: [PartyGuest(player, number=now.roster.numbers[player], name=now.names[player]) for player in members]
        for party, members in parties(now).items()
    }
    return PartiesView(
        alone=found[None],
        parties={party: members for party, members in found.items() if party},
        warnings=seats.unmet_wishes(now.night, now.names)[:5],
    )
