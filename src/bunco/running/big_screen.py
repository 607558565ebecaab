"""What the big screen shares with the phones and the timer: a roll-off's board, and the time that is left."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.prizes import Contest
from bunco.game.state.clock import instant
from bunco.game.state.night import Night, Throw

_BOARD = 8


class Board(NamedTuple):
    """As much of a roll-off as fits on a screen."""

    again: bool
    throws: Sequence[Throw]  # highest first
    to_roll: Sequence[PlayerId]
    more: int


def roll_off_board(contest: Contest | None) -> Board | None:
    if contest is None or not contest.attempts:
        return None
    go = sorted(contest.attempts[-1], key=lambda throw: -throw.total)
    throws = go[: _BOARD - min(len(contest.to_roll), _BOARD // 2)]
    to_roll = contest.to_roll[: _BOARD - len(throws)]
    more = len(go) + len(contest.to_roll) - len(throws) - len(to_roll)
    return Board(again=len(contest.attempts) > 1, throws=throws, to_roll=to_roll, more=more)


def seconds_left(since: int | None, lasts: int, time: float) -> float:
    """`since` is in milliseconds, as the night stores it."""
    return min(lasts, max(0, since / 1000 + lasts - time)) if since else 0


def time_left(night: Night, time: float) -> float | None:
    """Seconds until a timed round's bell. The timer rings only once, so this is None after its bell is undone."""
    started = instant(night.playing.started_at) if night.playing and night.rules.round_seconds else None
    if started is None or night.bell:
        return None
    left = seconds_left(round(started.timestamp() * 1000), night.rules.round_seconds, time)
    return None if not left and night.playing and night.playing.bell_time else left
