from datetime import UTC, datetime, timedelta

import pytest

from bunco.game.rounds.pace import finish_time
from tests.support.engine import Game

SEVEN = datetime(2026, 3, 14, 19, tzinfo=UTC)


def at(minutes):
    return SEVEN + timedelta(minutes=minutes)


def started_at(*starts):
    """A night of six rounds, with the last of these under way."""
    game = Game(4, start=False, games=1)
    for start in starts:
        if game.night.playing:
            game.do("end_round")
        game.do("start_round", on_paper=True, at=start if isinstance(start, str) else at(start).isoformat())
    return game


@pytest.mark.parametrize(("now", "finish"), [(50, 65), (52, 65), (58, 68)])
def test_the_finish_goes_by_the_usual_round_and_not_by_a_break(now, finish):
    assert finish_time(started_at(0, 5, 45, 50).night, at(now)) == at(finish)


def test_between_rounds_all_that_are_left_count_in_full():
    game = started_at(0, 5)
    game.do("end_round")
    assert finish_time(game.night, at(12)) == at(32)
    game.do("end_night")
    assert finish_time(game.night, at(12)) is None


@pytest.mark.parametrize("starts", [(), (0,), (0, 0), (5, 0), (0, 60), (0, "after supper")])
def test_there_is_no_estimate_without_a_believable_round(starts):
    assert finish_time(started_at(*starts).night, at(70)) is None
