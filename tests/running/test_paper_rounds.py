"""Rounds on paper with one phone, Buncos that are called out, sheets handed in, and a night with no Speaker."""

import pytest

from bunco.game.prizes import next_prize
from bunco.game.rounds.known import Known
from bunco.running import big_screen
from bunco.running.actions import Question, TotalQuestion
from bunco.running.next_step import next_step
from bunco.running.prizes import claims
from bunco.running.roll_order import last_holder
from bunco.running.rounds.scoring import seats_for_tables
from bunco.views.guest.big_screen.timing import lingers
from tests.support.running import Evening, after_a_round, refusal_of


def with_one_phone(players=8, **rules):
    evening = Evening(players, start=False, **rules)
    evening.do("start_round", on_paper=True, head_table=True)
    return evening


@pytest.mark.parametrize("players", [0, 8])
def test_the_head_table_counts_to_the_bell_and_the_round_needs_no_result(players):
    evening = with_one_phone(players)
    evening.do("tally", table=1, team="B", points=20)
    assert (evening.table()["seats"], evening.summary["bell"]) == ([None] * 4, False)
    evening.do("tally", table=1, seat=2, outcome="mini")
    assert (evening.table()["points"], evening.summary["bell"]) == ({"A": 0, "B": 25}, True)
    assert evening.refusal("tally", table=2, team="A", points=1) == "unknown_table"
    assert evening.press(next_step(evening.now()).main) == ["end_round", "start_round"]
    assert (evening.summary["round"], len(evening.night.tables)) == (2, 1)
    assert not any(map(any, evening.night.sheets().values()))


def test_head_table_and_bunco_are_only_for_a_round_on_paper():
    assert Evening(start=False).refusal("start_round", head_table=True) == "malformed"
    assert Evening(start=False).refusal("bunco", player="p1") == "wrong_phase"
    assert Evening().refusal("bunco", player="p1") == "against_rules"


def test_a_called_bunco_counts_and_moves_the_die_but_is_whole_only_if_all_were_caught():
    evening = with_one_phone(games=1, targets=[1])
    for player in ("p2", "p2", "p5", "p7"):
        evening.do("bunco", player=player)
    evening.do("take_back", what="bunco")
    assert (evening.sheet("p2")[2], evening.summary["foam_die"]) == (2, "p5")
    assert evening.refusal("take_back", what="start_round") == "needs_force"
    evening.do("end_round")
    assert not (Known(evening.night).column("buncos") or last_holder(evening.night).known)
    evening.press(next_step(evening.now()).main)
    known = Known(evening.night)
    assert (known.column("buncos"), known.column("wins"), last_holder(evening.night).player) == (True, False, "p5")


def test_names_that_come_with_called_buncos_are_no_guest_list():
    evening = with_one_phone(0)
    evening.send({"do": "add_player", "player": "x", "name": "Ann"}, {"do": "bunco", "player": "x"})
    evening.do("end_round")
    evening.paper_rounds(1)
    assert not evening.night.has_guest_list
    assert refusal_of(seats_for_tables, evening.night) == "bad_seating"


def test_going_back_to_tables_ends_the_round_on_paper_and_draws_seats():
    evening = with_one_phone()
    evening.do("bell")
    assert evening.send(*seats_for_tables(evening.night)) == ["end_round", "seat"]
    assert evening.now().allows.scoring == "tables"


def test_the_bell_of_a_round_on_paper_gives_way_to_changing_tables():
    evening = with_one_phone()
    evening.do("bell")
    assert [lingers(evening.night, evening.time / 1000 + later) for later in (5, 25)] == [15, 0]


def played_on_paper():
    evening = Evening(start=False, games=1, targets=[1, 2, 3, 4], prizes=["most_wins"])
    evening.paper_rounds(4)
    return evening


def claim(evening, player, wins, losses, buncos=0, sure=False):
    return claims.claimed(evening.now(), player, player, {"wins": wins, "losses": losses, "buncos": buncos}, sure)


def test_totals_that_cannot_be_right_are_refused_and_unlikely_ones_are_queried():
    evening = played_on_paper()
    assert refusal_of(claim, evening, "p1", 3, 2, sure=True) == "malformed"
    for totals in ((2, 1), (2, 2, 9)):
        with pytest.raises(Question):
            claim(evening, "p1", *totals)
        assert claim(evening, "p1", *totals, sure=True)


def test_only_the_leading_claims_are_checked_and_none_counts_until_accepted():
    evening = played_on_paper()
    handed_in = {p: claim(evening, p, wins, 4 - wins) for p, wins in (("p1", 2), ("p2", 3), ("p3", 4))}
    evening.do("sheet", player="p8", wins=3)

    def step():
        return next_step(evening.now(claims=handed_in, sheets_typed_after=4)).main

    assert (step().fields["claim"], evening.sheet("p3")[0]) == ("p3", 0)
    del handed_in["p3"]
    assert refusal_of(claims.accepting, evening.now(claims=handed_in), "p2", "4 wins", {}.get) == "stale"
    evening.press(claims.accepting(evening.now(claims=handed_in), "p2", step().fields["accept"], {}.get)[0])
    assert (step().label, next_prize(evening.night).tied) == ("Start the roll-off", ("p2", "p8"))
    assert refusal_of(claim, evening, "p2", 4, 0) == "against_rules"


def test_a_round_that_has_been_built_on_cannot_be_opened_again():
    evening = after_a_round()
    evening.do("sheet", player="p1", wins=1)
    assert evening.refusal("take_back", what="end_round") == "wrong_phase"
    evening.do("start_round")
    assert evening.refusal("take_back", what="end_round") == "nothing_to_undo"


def test_a_tie_on_zero_is_left_and_a_roll_off_asks_for_real_dice_and_shows_its_leader():
    evening = after_a_round(24, games=1, targets=[1], prizes=["most_buncos", "most_wins"])
    evening.press(next_step(evening.now()).main)
    assert evening.awarded == {"most_buncos": None}
    for total in (17, *[5] * 9):
        asked = next_step(evening.now()).main
        assert isinstance(asked, TotalQuestion)
        evening.do("roll_off", **asked.fields, total=total)
    board = big_screen.roll_off_board(next_prize(evening.night))
    assert (board.throws[0].player, board.to_roll, board.more) == ("p1", ("p21", "p23"), 4)


def test_a_claim_of_more_buncos_than_were_caught_is_checked_before_the_prize():
    evening = with_one_phone(games=1, targets=[1], prizes=["most_buncos", "most_wins"])
    evening.send({"do": "bunco", "player": "p1"}, {"do": "end_round"}, {"do": "buncos_caught", "all": True})
    with pytest.raises(Question, match="0 Buncos"):
        claim(evening, "p3", 1, 0, 2)
    handed_in = {"p3": claim(evening, "p3", 1, 0, 2, sure=True)}
    assert next_step(evening.now(claims=handed_in, sheets_typed_after=1)).main.fields["claim"] == "p3"
    evening.do("sheet", player="p3", wins=1, losses=0, buncos=0)
    assert "0 Buncos. The Speaker has corrected your totals" in claims.how_it_stands(evening.night, handed_in["p3"])


def test_with_no_list_one_name_from_two_phones_is_asked_about():
    evening = Evening(0, games=1, targets=[1])
    evening.paper_rounds(1)
    first = claims.claimed(evening.now(), "Sue Park", None, {"wins": 1, "losses": 0, "buncos": 0}, sure=False)
    now = evening.now(claims={"one": first})
    with pytest.raises(Question):
        claims.replaced_by(now, "two", "sue park", "")
    assert [claims.replaced_by(now, "two", "sue park", answer) for answer in ("mine", "other")] == [{"one"}, set()]
    evening.do("add_player", player="x", name="Sue Park")
    evening.do("sheet", player="x", wins=0, losses=1, buncos=0)
    assert claims.is_open(evening.night, first)
