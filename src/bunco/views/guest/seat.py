"""A guest's own seat, in the round under way or the coming one."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.state.night import Night
from bunco.running.guests.sitting_out import sitting_out
from bunco.running.situation import Place, Situation
from bunco.words.counts import FACES


class ToRoll(NamedTuple):
    number: int
    words: str


class Seat(NamedTuple):
    lead: str
    table: str
    is_the_head_table: bool  # False if the table's own name already says so
    partner: str
    against: str
    left: str | None  # online nobody passes the dice
    to_roll: ToRoll
    is_against_the_sign: bool


class SeatCard(NamedTuple):
    seat: Seat | None = None
    why_none: str = ""


def to_roll(night: Night) -> ToRoll:
    return ToRoll(night.target, words=f"{'Roll' if night.playing else 'Get ready to roll'} {FACES[night.target]}")


def seat_card(now: Situation, me: PlayerId, place: Place | None) -> SeatCard:
    night, names = now.night, now.names
    if place is None and me in sitting_out(now):
        return SeatCard(why_none="It's your turn to sit this round out. Relax, and cheer the others on!")
    if place is None:
        return SeatCard(why_none=_why_none(now, me))
    real_dice = not now.allows.app_throws
    left = names[place.left] if place.left else "A ghost"
    rolls_twice = real_dice and not place.partner and not night.rules.rewords("ghosts")
    for_the_ghost = ". A ghost is an empty seat, so you roll for your ghost too." if rolls_twice else ""
    return SeatCard(
        Seat(
            lead="You're at" if night.playing else "Next, you're at" if night.past.rounds else "You start at",
            table=night.terms.table(place.table).cap,
            is_the_head_table=place.table == 1 and night.terms.head_table != night.terms.table(1),
            partner=names[place.partner] if place.partner else "a ghost",
            against=names.pair(place.against) + for_the_ghost,
            left=left if real_dice else None,
            to_roll=to_roll(night),
            is_against_the_sign=bool(place.detour and place.detour.sign_says),
        )
    )


def _why_none(now: Situation, me: PlayerId) -> str:
    night = now.night
    if night.players[me].left:
        return f"You've left the game. To play again, ask the {now.terms.speaker}."
    if not night.players[me].here and night.present:
        return f"You aren't checked in yet. Tell the {now.terms.speaker} that you're here."
    if night.on_paper:
        return f"Roll {FACES[night.target]}, and keep score on your paper score sheet."
    if night.playing:
        return "You don't have a seat this round." + " You'll play in the next round." * (not night.is_last_round)
    if night.past.rounds and night.past.rounds[-1].on_paper:
        return f"Follow the sign on your table. Get ready to roll {FACES[night.target]}."
    return "You'll see your table here as soon as the seats are ready."
