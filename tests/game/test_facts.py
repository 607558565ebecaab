"""A night file holds facts: what was accepted once replays, whatever the referee would advise today."""

import contextlib
from random import Random

import pytest

import bunco
from bunco.game import prizes
from bunco.game.state.night import Ceremony
from tests.support.engine import Game

PRIZES = ["most_wins", "most_buncos", "most_losses"]


def at_most_minis():
    """Ann has only minis. Bo and Cy have a round each, and no minis."""
    game = Game(4, start=False, games=1, targets=[1], prizes=["most_minis", "most_wins"])
    game.do("start_round", on_paper=True)
    game.do("end_round")
    game.do("sheet", player="p1", minis=5)
    game.do("sheet", player="p2", wins=1)
    game.do("sheet", player="p3", losses=1)
    return game


def recorded(game, *commands):
    game.lines += commands
    return bunco.summarise(bunco.replay(game.file()))


def throw(player, total):
    return {"do": "roll_off", "prize": "most_minis", "player": player, "total": total}


def test_a_sheet_with_only_minis_wins_most_minis():
    assert at_most_minis().summary["next_prize"] == {
        "prize": "most_minis",
        "tied": ["p1"],
        "to_roll": [],
        "winner": "p1",
    }


def test_a_roll_off_that_an_earlier_referee_called_for_replays_and_its_award_stands():
    game = at_most_minis()
    assert game.refusal(**throw("p2", 9)) == "not_in_roll_off"
    summary = recorded(game, throw("p2", 9), throw("p3", 12), {"do": "award", "prize": "most_minis", "player": "p3"})
    assert summary["prizes"] == [{"prize": "most_minis", "winner": "p3", "winners": ["p3"], "cents": 0}]
    assert summary["next_prize"]["winner"] == "p2"


def test_a_throw_that_is_not_due_decides_nothing():
    game = at_most_minis()
    game.do("sheet", player="p2", minis=5)
    summary = recorded(game, throw("p3", 18), throw("p1", 4), throw("p1", 17))
    assert summary["next_prize"]["to_roll"] == ["p2"]
    assert recorded(game, throw("p2", 5))["next_prize"]["winner"] == "p2"


def test_taking_back_a_throw_that_has_lapsed_under_todays_advice_replays():
    game = at_most_minis()
    take_back = {"do": "take_back", "what": "roll_off"}
    assert game.refusal(**take_back) == "nothing_to_undo"
    # This sheet left the earlier referee's tie as it was, but changes today's leader.
    summary = recorded(game, throw("p2", 9), {"do": "sheet", "player": "p4", "minis": 6}, take_back)
    assert summary["next_prize"]["winner"] == "p4"


def a_leader_only_today():
    """An earlier referee passed over Ann, whose sheet was then emptied."""
    game = at_most_minis()
    game.do("award", prize="most_minis", player="p3")
    game.do("sheet", player="p1", forget=["minis"])
    return game


def test_removing_a_guest_whom_only_todays_referee_names_replays():
    game, removal = a_leader_only_today(), {"do": "remove_player", "player": "p1"}
    assert game.refusal(**removal) == "against_rules"
    assert list(recorded(game, removal)["players"]) == ["p2", "p3", "p4"]


def test_removing_a_guest_whose_throw_lapsed_only_for_an_earlier_referee_replays():
    game = at_most_minis()
    recorded(game, throw("p4", 9), {"do": "remove_player", "player": "p4"})
    assert bunco.replay(game.file()).ceremony.throws == ()


def test_removing_a_winner_never_replays():
    game = at_most_minis()
    game.do("award", prize="most_minis", player="p4")
    with pytest.raises(bunco.Refused, match="P4 has already played"):
        recorded(game, {"do": "remove_player", "player": "p4"})


def test_joining_a_guest_whom_only_todays_referee_names_leaves_the_way_back_open():
    game = a_leader_only_today()
    game.do("sheet", player="p2", forget=["wins"])
    game.do("sheet", player="p3", forget=["losses"])
    game.do("merge_players", player="p1", into="p4")
    backs = ({"do": "take_back", "what": what} for what in ("award", "end_round"))
    assert recorded(game, *backs)["phase"] == "playing"


def test_a_round_opens_again_once_its_roll_off_has_been_taken_back():
    game, back = Game(4, games=1, targets=[1], prizes=["most_wins"]), {"do": "take_back", "what": "end_round"}
    game.finish()
    game.do("roll_off", prize="most_wins", player="p1", total=9)
    assert game.refusal(**back) == "wrong_phase"
    game.do("take_back", what="roll_off")
    game.do(**back)
    assert game.night.ceremony == Ceremony()


def another_referee(night, prize, out):
    """Names guests for no good reason, and changes its mind as sheets are typed."""
    whim = Random(f"{prize.key} {len(night.past.typed)}")
    return tuple(player for player in night.players if whim.random() < 0.5 and player not in out)


def a_step_at_the_prizes(game, chance):
    prize = (game.summary["next_prize"] or {"prize": "most_wins"})["prize"]
    one, other = (f"p{number}" for number in chance.sample(range(1, 9), 2))
    return chance.choice(
        [
            *[{"do": "roll_off", "prize": prize, "player": one, "total": chance.randint(9, 11)}] * 3,
            {"do": "award", "prize": prize, "player": one},
            *({"do": "take_back", "what": what} for what in ("award", "roll_off", "end_round", "merge")),
            {"do": "end_round"},
            *({"do": "sheet", "player": "p1", **typed} for typed in ({"wins": 1}, {"forget": ["wins"]})),
            {"do": "remove_player", "player": one},
            {"do": "merge_players", "player": one, "into": other},
            {"do": "add_player", "player": one, "name": one},
            {"do": "set_rules", "rules": {"prizes": chance.sample(PRIZES, 2)}},
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_whatever_another_referee_accepted_replays_with_the_same_prizes(seed, monkeypatch):
    chance = Random(seed)
    for _ in range(60):
        with monkeypatch.context() as earlier:
            earlier.setattr(prizes, "best_for", another_referee)
            game = Game(8, start=False, games=1, targets=[1], prizes=PRIZES)
            game.do("start_round", on_paper=True)
            game.do("end_round")
            for _ in range(40):
                with contextlib.suppress(bunco.Refused):
                    game.do(**a_step_at_the_prizes(game, chance))
            then = game.summary
        now = recorded(game)
        assert all(now[fact] == then[fact] for fact in ("phase", "players", "prizes"))
