import pytest

from bunco.forecast import Plan
from bunco.game.rules.house_rules import Rules


def forecast(players, nights, rules=Rules(), **seconds):  # noqa: B008 - rules are frozen
    plan = Plan(players, rules, nights, **seconds)
    return plan.forecast([night for _, night in plan.play() if night])


def test_twelve_players_agree_with_the_known_figures():
    """Each margin is about three standard errors at this many nights."""
    found = forecast(12, 200)
    assert found["rolls_to_bell_mean"] == pytest.approx(49.86, abs=1)
    assert found["tie_break_rounds"] == pytest.approx(0.08, abs=0.015)
    assert found["roll_off_nights"] == pytest.approx(0.73, abs=0.1)
    assert found["holder_has_won_nights"] == pytest.approx(0.36, abs=0.1)
    assert found["buncos_mean"] * 200 == pytest.approx(found["rolls"] / 216, rel=0.06)
    assert sum(bar["nights"] for bar in found["chart"]) == 200


@pytest.mark.parametrize(("players", "nights", "share"), [(48, 20, 0.35), (200, 6, 0.83)])
def test_tie_breaks_in_larger_rooms(players, nights, share):
    assert forecast(players, nights)["tie_break_rounds"] == pytest.approx(share, abs=0.1)


def test_the_length_follows_the_rules_and_the_stated_seconds():
    found = forecast(46, 2, Rules(games=1, bell_at=1), seconds_a_roll=0, seconds_a_move=120)
    assert found["minutes"] == {"short": 10, "typical": 10, "long": 10}
    assert found["rolls_to_bell_mean"] < 6
    assert (found["tables"], found["ghosts"], found["dice"], found["sheets"]) == (12, 2, 36, 46)
