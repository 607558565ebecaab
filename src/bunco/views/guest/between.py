"""The news at the top of a phone that is not keeping score: the bell, raffles, and the practice game's lesson."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.running.money.drawing import latest_winners
from bunco.running.setup.practice import practice_step
from bunco.running.situation import Situation
from bunco.words.rule_book import at_the_bell

_LATEST = 3


class RaffleRow(NamedTuple):
    raffle: str
    winner: str


class Raffles(NamedTuple):
    latest: list[RaffleRow]
    earlier: list[RaffleRow]
    in_all: int
    cheer: str | None  # a key for the latest drawing, if this phone's guest won it


class Lesson(NamedTuple):
    text: str
    button: str


class Between(NamedTuple):
    awaits_the_bell: bool
    bell_has_rung: bool
    at_the_bell: list[str]
    raffles: Raffles | None
    donate_at: str | None
    lesson: Lesson | None
    practice_is_over: bool


def between(now: Situation, me: PlayerId | None) -> Between:
    night, is_practice = now.night, now.allows.is_practice
    is_a_pause = now.on_a_break or night.played_out
    step = practice_step(night) if is_practice else None
    return Between(
        awaits_the_bell=bool(night.playing),
        bell_has_rung=night.bell,
        at_the_bell=at_the_bell(night.rules),
        raffles=_raffles(now, me) if is_a_pause else None,
        donate_at=night.details.donate_at if is_a_pause else None,
        lesson=Lesson(step.lesson, button=step.label) if step and not night.playing else None,
        practice_is_over=is_practice and not step,
    )


def _raffles(now: Situation, me: PlayerId | None) -> Raffles | None:
    if not (winners := latest_winners(now.night, now.names)):
        return None
    rows = [
        RaffleRow(each.raffle.name, winner="You!" if me and each.drawn.player == me else each.winner)
        for each in winners
    ]
    last = winners[0].drawn
    return Raffles(
        latest=rows[:_LATEST],
        earlier=rows[_LATEST:],
        in_all=len(rows),
        cheer=f"raffle {last.id}" if me and last.player == me else None,
    )
