"""What published rule sheets pay twelve players, and that a recorded payout replays as it was written."""

import pytest

import bunco
from bunco.game.money.pot import cash_for
from tests.support.engine import Game


def after_fees(fee, pot_percent, cash):
    prizes = [{"id": f"z{n}", "name": "Prize", "for": "choice", **each} for n, each in enumerate(cash)]
    game = Game(12, games=1, targets=[1], fee=fee, pot_percent=pot_percent, prizes=prizes)
    for player in game.night.players:
        game.do("pay", player=player, cents=fee)
    game.finish()
    return game


def fixed(*dollars):
    return [{"cents": 100 * each} for each in dollars]


def shares(*percents):
    return [{"share": each} for each in percents]


@pytest.mark.parametrize(
    ("fee", "pot_percent", "cash", "pays"),
    [
        pytest.param(600, 100, fixed(25, 20, 15, 12), [25, 20, 15, 12], id="borobuncobabes"),
        pytest.param(400, 75, shares(25, 25, 10, 20, 10, 5, 5), [9, 9, 3, 7, 3, 1, 1], id="buncofun"),
        pytest.param(500, 100, fixed(20) + shares(37.5, 30, 15, 10, 7.5), [20, 15, 12, 6, 4, 3], id="ourpastimes"),
    ],
)
def test_a_rule_sheets_payouts(fee, pot_percent, cash, pays):
    game = after_fees(fee, pot_percent, cash)
    advised = list(cash_for(game.night).values())
    for number in range(len(cash)):
        game.do("award", prize=f"z{number}", player=f"p{number + 1}")
    assert advised == [given["cents"] for given in game.summary["prizes"]] == [100 * each for each in pays]


def test_a_payout_is_replayed_as_written_and_can_be_corrected():
    game = after_fees(500, 100, shares(50))
    game.do("set_raffles", raffles=[{"id": "half", "name": "50/50", "fifty_fifty": True}])
    game.do("pay", what="Tickets", cents=1001, raffle="half")
    game.do("award", prize="z0", players=["p1", "p2"], cents=1234)
    game.do("draw", raffle="half", ticket="7", cents=600, id="drawn")
    assert bunco.summarise(bunco.replay(game.file()))["money"]["paid_out"] == 2 * 1234 + 600
    game.do("update_payout", of="drawn", cents=500)
    game.do("update_payout", of=f"#{len(game.lines) - 3}", cents=1000)
    assert game.summary["money"]["paid_out"] == 2500
    assert game.refusal("update_payout", of="nothing", cents=1) == "stale"
