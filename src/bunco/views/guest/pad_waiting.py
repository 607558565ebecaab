"""The score pad while it has no round to score: who goes where, and who comes next."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.running.actions import Action
from bunco.running.guests.seats import last_table, leaving
from bunco.running.guests.sitting_out import SITS_OUT, sitting_out
from bunco.running.situation import Place, Situation
from bunco.views.guest.between import Between, between
from bunco.views.guest.ending import Ending, ending
from bunco.views.guest.phone import Device, Phone, WrongName, phone, wrong_name
from bunco.views.guest.room import start_the_round
from bunco.views.guest.seat import SeatCard, ToRoll, seat_card, to_roll
from bunco.words.rule_book import bell_comes, briefly


class Move(NamedTuple):
    name: str
    to: str
    partner: str | None = None
    is_an_exception: bool = False


class Coming(NamedTuple):
    pairs: list[str]
    exceptions: list[str]
    how_to_sit: str


class WaitingPage(NamedTuple):
    phone: Phone
    announce: str
    has_my_sheet: bool
    wrong_name: WrongName | None  # only before play starts. Later it is on the guest's sheet.
    between: Between
    start: Action | None
    ending: Ending | None
    seat: SeatCard | None
    moves: list[Move]
    to_roll: ToRoll | None
    coming: Coming | None
    why_nobody_comes: str | None


def waiting_page(now: Situation, device: Device, may_rejoin: bool = False) -> WaitingPage:
    night, me, around = now.night, device.me, phone(now, device)
    place = now.roster.place_of(me) if me else None
    came_from = last_table(night, me) if me else device.table
    leavers = leaving(now, came_from)
    goes_on = not night.played_out
    table = device.table if goes_on and not me else None
    coming = _coming(now, table) if table else None
    return WaitingPage(
        phone=around,
        announce=_announce(now, place, leavers),
        has_my_sheet=bool(me),
        wrong_name=wrong_name(now, me, may_rejoin) if me and night.phase == "setup" else None,
        between=between(now, me),
        start=start_the_round(now),
        ending=ending(now, me),
        seat=seat_card(now, me, place) if me and goes_on else None,
        moves=[_move(now, *each, came_from) for each in leavers] if goes_on and not now.allows.is_practice else [],
        to_roll=to_roll(night) if table and not leavers else None,
        coming=coming,
        why_nobody_comes=_why_nobody_comes(now, around.always_rings) if table and not coming else None,
    )


def _announce(now: Situation, mine: Place | None, leavers: list[tuple[PlayerId, Place | None]]) -> str:
    names, t = now.names, now.night.terms
    if mine:
        return f"Next: {t.table(mine.table)}, with {names[mine.partner]}."
    return "".join(f"{names[player]} to {t.table(place.table)}. " for player, place in leavers if place)


def _move(now: Situation, player: PlayerId, place: Place | None, came_from: int | None) -> Move:
    if place is None:
        return Move(now.names[player], to=SITS_OUT if player in sitting_out(now) else "No seat")
    return Move(
        now.names[player],
        to="Stays" if place.table == came_from else now.night.terms.table(place.table).cap,
        partner=now.names[place.partner],
        is_an_exception=bool(place.detour),
    )


def _coming(now: Situation, table: int) -> Coming | None:
    if not now.night.coming or table > len(now.night.coming):
        return None
    seats, detours = now.night.coming[table - 1], now.roster.detours
    return Coming(
        pairs=[now.names.pair(seats[team::2]) for team in (0, 1)],
        exceptions=[
            f"{now.names[player]} {'sits here, not where the sign says' if detours[player].sign_says else 'joins you'}."
            for player in seats
            if player in detours
        ],
        how_to_sit=briefly(now.night.rules, "seats", "Partners sit facing each other."),
    )


def _why_nobody_comes(now: Situation, rings_the_bell: bool) -> str:
    t = now.terms
    if now.roster.seating and not now.night.planning:
        return "Nobody plays at this table this round."
    if now.night.playing:
        return "For this round, keep score on your paper score sheets."
    if rings_the_bell:
        return f"This device counts the {t.head_table}'s points. It will {t.ring} {bell_comes(now.night.rules)}."
    return f"Waiting for the {t.speaker} to seat everyone."
