from typing import get_args

import pytest

from bunco.game.format.commands import AnyCommand
from tests.support.running import Evening, after_a_round


def in_mid_round():
    evening = Evening()
    evening.roll("bunco mini", table=2)
    return evening


def on_paper():
    evening = Evening(start=False)
    evening.do("start_round", on_paper=True, head_table=True)
    evening.do("bunco", player="p3")
    return evening


def between_rounds():
    evening = in_mid_round()
    evening.finish()
    return evening


def at_the_prizes():
    evening = after_a_round(games=1, targets=[1], prizes=["most_losses", "most_wins"])
    evening.do("award", prize="most_losses", player="p2")
    evening.do("roll_off", prize="most_wins", player="p1", total=9)
    return evening


def before_a_roll_off():
    return after_a_round(games=1, targets=[1])


def state(evening):
    return evening.summary, dict(evening.night.players), evening.night.ceremony


ROUND_1 = {"game": 1, "round": 1, "table": 2}
CHANGES = [
    (between_rounds, "update_player", {"player": "p1", "name": "Ann"}),
    (in_mid_round, "update_player", {"player": "p1", "here": False}),
    (in_mid_round, "update_player", {"player": "p1", "stays_at": 2, "sits_with": "p2"}),
    (between_rounds, "seat", {"tables": [["p8", "p7", "p6", "p5"], ["p4", "p3", "p2", "p1"]]}),
    (in_mid_round, "reseat", {"table": 2, "seats": ["p6", "p5", None, "p8"]}),
    (between_rounds, "start_round", {}),
    (in_mid_round, "recredit", {"table": 2, "bunco": 1, "was": "p5", "player": "p6"}),
    (on_paper, "bunco", {"player": "p3"}),
    (on_paper, "end_round", {}),
    (in_mid_round, "bell", {}),
    (in_mid_round, "result", {"table": 2, "winners": ["p6", "p8"], "buncos": ["p6"]}),
    (in_mid_round, "foam_die", {"player": "p1"}),
    (between_rounds, "correct", {**ROUND_1, "winners": ["p6", "p8"]}),
    (between_rounds, "correct", {**ROUND_1, "buncos": ["p5", "p6"], "minis": []}),
    (between_rounds, "sheet", {"player": "p5", "wins": 0, "buncos": 4}),
    (between_rounds, "set_rules", {"rules": {"games": 5, "wipeout": True}}),
    (between_rounds, "set_rules", {"rules": {"movement": "circle"}}),
    (at_the_prizes, "roll_off", {"prize": "most_wins", "player": "p3", "dice": [1, 2, 3]}),
    (before_a_roll_off, "award", {"prize": "most_buncos", "player": "p3"}),
]


@pytest.mark.parametrize(("scene", "do", "fields"), CHANGES, ids=[do for _, do, _ in CHANGES])
def test_a_take_back_reverses_its_change(scene, do, fields):
    evening = scene()
    before = state(evening)
    evening.do(do, **fields)
    assert state(evening) != before
    event = evening.steps[0].event
    evening.press(next(told.take_back for told in evening.history() if told.event is event))
    assert state(evening) == before


def test_every_command_is_accounted_for():
    commands = {get_args(model.model_fields["do"].annotation)[0] for model in get_args(get_args(AnyCommand)[0])}
    tested_below = {
        "update_payment",
        "update_payout",
        "tie_break",
        "buncos_caught",
        "update_bunco",  # in test_buncos.py
        "add_player",
        "end_night",
        "roll",
        "tally",
        "undo",
        "end_round",
        "take_back",
        "decorate",
        "remove_player",  # in test_imports.py, as is the next
        "merge_players",
        "pay",  # in test_money.py, as are the next two
        "draw",
        "set_raffles",
        "sponsor",
        "guest_list",  # in test_door.py
        "leaders",  # in test_show.py
    }
    assert commands == {do for _, do, _ in CHANGES} | tested_below


def test_taking_back_a_new_guest_removes_the_guest():
    evening = after_a_round(7)
    before = evening.night.coming
    evening.do("add_player", player="new", name="New")
    evening.take_back()
    assert "new" not in evening.night.players and evening.night.coming == before


def test_undoing_a_removal_keeps_a_friends_wish_to_sit_together():
    evening = Evening(start=False)
    evening.do("update_player", player="p2", sits_with="p1")
    evening.do("remove_player", player="p1")
    evening.take_back()
    assert evening.night.players["p2"].sits_with == "p1"


def test_taking_back_an_early_stop_returns_to_the_rounds():
    evening = after_a_round()
    evening.do("end_night")
    evening.take_back()
    assert (evening.night.phase, evening.night.game_and_round) == ("between_rounds", (1, 2))


def test_plain_scoring_and_decoration_are_not_told_but_an_undone_bunco_is():
    evening = Evening()
    told = len(evening.story)
    evening.roll("bunco one")
    evening.do("tally", table=2, team="A", points=3)
    evening.do("decorate", title="Spring")
    evening.do("undo", table=1)
    assert len(evening.story) == told
    evening.do("undo", table=1)
    assert len(evening.story) == told + 1


def test_an_undo_and_a_take_back_have_no_way_back_and_an_ended_round_has_only_its_end():
    evening = Evening()
    evening.do("result", table=2, winners=["p5", "p7"])
    evening.do("undo", table=2)
    evening.do("bell")
    evening.take_back()
    assert [told.take_back for told in evening.history()[:4]] == [None] * 4
    evening.finish()
    assert [bool(told.take_back) for told in evening.history()[:4]] == [False, True, False, False]


def test_a_later_step_on_the_same_subject_rules_out_the_earlier():
    evening = Evening()
    for player, name in (("p2", "Bea"), ("p1", "Ann"), ("p1", "Anne")):
        evening.do("update_player", player=player, name=name)
    assert [bool(told.take_back) for told in evening.history()[:3]] == [True, False, True]


def test_a_take_back_that_would_be_refused_is_not_offered():
    evening = Evening()
    assert evening.history()[0].take_back
    evening.roll("one")
    assert evening.history()[0].take_back is None


def test_only_the_latest_forty_are_told_newest_first():
    evening = Evening(50)
    assert [told.event for told in evening.history()] == evening.story[:-41:-1]


def test_a_corrected_payment_or_payout_is_taken_back():
    evening = Evening(4, start=False)
    evening.do("set_raffles", raffles=[{"id": "r", "name": "50/50", "fifty_fifty": True}])
    evening.send(
        {"do": "pay", "cents": 900, "raffle": "r", "id": "sales"}, {"do": "draw", "raffle": "r", "id": "drawn"}
    )
    before = evening.night.payments, evening.night.draws
    for change in (
        {"do": "update_payment", "payment": "sales", "cents": 5, "method": "check", "raffle": None},
        {"do": "update_payment", "payment": "sales", "removed": True},
        {"do": "update_payout", "of": "drawn", "cents": 500},
    ):
        evening.send(change)
        assert (evening.night.payments, evening.night.draws) != before
        evening.take_back()
        assert (evening.night.payments, evening.night.draws) == before
