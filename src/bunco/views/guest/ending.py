"""What a phone shows once the rounds are over."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.state.night import Night
from bunco.running.big_screen import roll_off_board
from bunco.running.prizes.awards import prize_lines
from bunco.running.prizes.prize_doubts import announced_contest
from bunco.running.situation import Situation
from bunco.views.guest.claim import HandIn, own_sheet
from bunco.views.prize_board import PrizeRow, prize_board


class MyPrize(NamedTuple):
    key: str
    title: str


class ThrowRow(NamedTuple):
    name: str
    dice: Sequence[int]
    total: int


class RollOff(NamedTuple):
    prize: str
    key: str
    throws: list[ThrowRow]
    rolls_by_phone: bool
    rolls_real_dice: bool
    waits_for: str | None


class Ending(NamedTuple):
    won: list[MyPrize]
    hand_in: HandIn | None
    roll_off: RollOff | None
    heading: str
    prizes: list[PrizeRow]


def ending(now: Situation, me: PlayerId | None) -> Ending | None:
    night = now.night
    if not night.played_out:
        return None
    return Ending(
        won=_won(night, me) if me else [],
        hand_in=own_sheet(now, me) if me else None,
        roll_off=_roll_off(now, me),
        heading="Time for the prizes" if night.phase == "prizes" else "Thank you for playing!",
        prizes=prize_board(now),
    )


def _won(night: Night, me: PlayerId) -> list[MyPrize]:
    # The whole room fetches this page at once, and few have won.
    if not any(me in award.winners for award in night.ceremony.awards):
        return []
    return [
        MyPrize(line.prize.key, title=": ".join(filter(None, (line.prize.label, line.reward))))
        for line in prize_lines(night)
        if me in line.winners
    ]


def _roll_off(now: Situation, me: PlayerId | None) -> RollOff | None:
    contest = announced_contest(now)
    if contest is None or (board := roll_off_board(contest)) is None:
        return None
    allows = now.allows
    is_mine = me in contest.to_roll and not allows.is_practice  # there the lesson's button rolls for everyone
    lead = "Tied" if allows.is_practice else "Still to roll"
    return RollOff(
        contest.prize.label,
        key=contest.prize.key,
        throws=[ThrowRow(now.names[each.player], dice=each.dice or (), total=each.total) for each in board.throws],
        rolls_by_phone=is_mine and allows.app_throws,
        rolls_real_dice=is_mine and not allows.app_throws,
        waits_for=f"{lead}: {now.names.few(contest.to_roll, 8)}" if contest.to_roll and not is_mine else None,
    )
