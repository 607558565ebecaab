"""A guest's own page: their seat and their score sheet."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.rounds.known import Known
from bunco.game.rules.terms import Column
from bunco.running.actions import Action
from bunco.running.prizes.sheets import Box, sheet_boxes
from bunco.running.situation import Place, Situation
from bunco.views.guest.between import Between, between
from bunco.views.guest.ending import Ending, ending
from bunco.views.guest.phone import Device, Phone, WrongName, phone, wrong_name
from bunco.views.guest.room import start_the_round
from bunco.views.guest.seat import SeatCard, seat_card
from bunco.words.counts import FACES

_LARGE_TOTALS = 3


class Total(NamedTuple):
    column: Column
    heading: str
    figure: str


class ScoreSheet(NamedTuple):
    totals: list[Total]
    other_totals: list[Total]
    numbers_to_roll: tuple[int, ...]
    games: list[list[Box]]
    is_partly_on_paper: bool


class ToPad(NamedTuple):
    label: str
    # With these, the page goes back to the dice by itself when a round starts or the guest's turn comes.
    seat: int | None = None
    is_my_turn: bool = False


class PlayerPage(NamedTuple):
    phone: Phone
    announce: str
    between: Between
    start: Action | None
    ending: Ending | None
    seat: SeatCard | None
    to_pad: ToPad | None
    sheet: ScoreSheet
    has_a_sound_switch: bool
    wrong_name: WrongName | None


def player_page(now: Situation, me: PlayerId, device: Device, may_rejoin: bool) -> PlayerPage:
    """`may_rejoin` is for a phone that holds the link for joining."""
    night, allows = now.night, now.allows
    place, around = now.roster.place_of(me), phone(now, device)
    return PlayerPage(
        phone=around,
        announce=_announce(now, place) if place else "",
        between=between(now, me),
        start=start_the_round(now),
        ending=ending(now, me),
        seat=None if night.played_out else seat_card(now, me, place),
        to_pad=_to_pad(now, place) if place and not night.played_out else None,
        sheet=_sheet(now, me),
        has_a_sound_switch=not (night.played_out or allows.app_throws or around.always_rings),
        wrong_name=wrong_name(now, me, may_rejoin),
    )


def _announce(now: Situation, place: Place) -> str:
    return f"{now.night.terms.table(place.table).cap}, with {now.names[place.partner]}. Roll {FACES[now.night.target]}."


def _to_pad(now: Situation, place: Place) -> ToPad:
    if not now.allows.app_throws:
        return ToPad("Keep score for my table")
    if not now.night.playing:
        return ToPad("Back to the dice")
    return ToPad(
        "Back to the dice", seat=place.seat, is_my_turn=now.night.tables[place.table - 1].score.next_seat == place.seat
    )


def _sheet(now: Situation, me: PlayerId) -> ScoreSheet:
    night, known, boxes = now.night, Known(now.night), sheet_boxes(now, me)
    totals = [Total(each, heading=night.terms.heading(each), figure=known.shown(me, each)) for each in night.columns]
    rounds = len(night.rules.targets)
    return ScoreSheet(
        totals=totals[:_LARGE_TOTALS],
        other_totals=[total for total in totals[_LARGE_TOTALS:] if total.figure not in ("0", "?")],
        numbers_to_roll=tuple(night.rules.targets),
        games=[boxes[first : first + rounds] for first in range(0, len(boxes), rounds)],
        is_partly_on_paper=not (known.box(me, "buncos") and known.box(me, "wins")),
    )
