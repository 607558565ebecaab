from itertools import product

import pytest

from bunco.running.guests import seats
from bunco.running.guests.seats import Chair
from bunco.running.situation import Roster
from tests.support.running import Evening, after_a_round, refusal_of


def chair(evening, player):
    place = evening.now().roster.place_of(player)
    return Chair(place.table, place.seat, player) if place else Chair(0, 0, player)


def swap(evening, one, other):
    return evening.press(seats.swap(evening.night, chair(evening, one), chair(evening, other)))


@pytest.mark.parametrize("start", [False, True])
def test_a_swap_moves_those_two_and_nobody_else(start):
    for one, other in product(["p1", "p4", "p6"], ["p2", "p5", "p12"]):
        evening, trade = Evening(12, start), {one: other, other: one}
        expected = tuple(tuple(trade.get(player, player) for player in table) for table in evening.night.seating)
        swap(evening, one, other)
        assert evening.night.seating == expected


def test_somebody_with_no_seat_is_swapped_in():
    evening = Evening()
    evening.do("add_player", player="new", name="New")
    assert swap(evening, "new", "p2") == ["reseat"]
    assert evening.night.seating == (("p1", "new", "p3", "p4"), ("p5", "p6", "p7", "p8"))
    assert seats.without_a_seat(evening.now()) == ["p2"]


def test_a_leaver_can_change_chairs_but_not_tables():
    evening = Evening()
    evening.do("update_player", player="p1", here=False)
    swap(evening, "p1", "p2")
    assert evening.night.seating[0] == ("p2", "p1", "p3", "p4")
    swap(evening, "p1", "p5")
    assert evening.night.seating == (("p2", "p5", "p3", "p4"), (None, "p6", "p7", "p8"))


@pytest.mark.parametrize(
    "pick", [Chair(1, 2, "p3"), Chair(1, 2, None), Chair(3, 1, "p5"), Chair(1, 5, "p4"), Chair(1, 0, "p4")]
)
def test_a_swap_from_a_page_that_is_out_of_date_is_refused(pick):
    assert refusal_of(seats.swap, Evening().night, Chair(1, 1, "p1"), pick) == "stale"


def test_seating_afresh_undoes_swaps():
    evening = after_a_round()
    by_the_signs = evening.night.coming
    swap(evening, "p1", "p2")
    evening.press(seats.seat_afresh(evening.now()))
    assert evening.night.coming == by_the_signs
    assert seats.seat_afresh(Evening().now()) is None
    assert seats.seat_afresh(Evening(0).now()) is None


def test_old_partners_are_warned_of():
    evening = after_a_round(4)
    assert seats.seating_warnings(evening.now()) == []
    evening.do("seat", tables=[["p1", "p2", "p3", "p4"]])
    first, second = seats.seating_warnings(evening.now())
    assert "Table 1" in first and "P1 & P3" in first and "P2 & P4" in second


def test_two_ghosts_as_partners_are_warned_of_but_not_an_empty_table():
    evening = Evening(2, start=False)
    evening.do("seat", tables=[[None] * 4, ["p1", None, "p2", None]])
    (warning,) = seats.seating_warnings(evening.now())
    assert "Table 2" in warning and "ghosts" in warning


@pytest.mark.parametrize(("guest", "stays_at", "warnings"), [("p1", 1, 0), ("p1", 2, 1), ("p5", 1, 1)])
def test_moving_a_guest_who_cannot_move_is_warned_of(guest, stays_at, warnings):
    evening = Evening()
    evening.do("update_player", player=guest, stays_at=stays_at)
    assert len(seats.seating_warnings(evening.now())) == warnings


def with_latecomers():
    evening = Evening(9, start=False)
    evening.do("seat", tables=[["p1", "p2", "p3", None], ["p4", "p5", None, None], ["p6", "p7", "p8", "p9"]])
    evening.do("start_round")
    for player in ("late", "later"):
        evening.do("add_player", player=player, name=player)
    return evening


def test_a_latecomer_is_offered_a_seat_where_the_ghosts_are_thickest():
    evening = with_latecomers()
    assert len(seats.unseated(evening.now(), 5)) == 2
    (notice,) = seats.unseated(evening.now(), 1)
    evening.press(*notice.actions)
    assert evening.night.seating[1] == ("p4", "p5", "late", None)


def test_a_latecomer_is_not_offered_a_table_that_is_done():
    evening = with_latecomers()
    evening.do("result", table=2, winners=["p4", "p5"])
    evening.press(*seats.unseated(evening.now(), 1)[0].actions)
    assert evening.night.seating[0] == ("p1", "p2", "p3", "late")
    evening.press(*seats.unseated(evening.now(), 1)[0].actions)
    assert not evening.night.players["later"].here


def test_nobody_lacks_a_seat_in_a_round_on_paper():
    evening = Evening(start=False)
    evening.do("start_round", on_paper=True)
    assert seats.unseated(evening.now(), 5) == []


def test_a_table_is_told_where_its_players_go_winners_first():
    evening = Evening(7)
    evening.finish(lambda table: table[1::2])
    now = evening.now()
    assert [(player, place.table) for player, place in seats.leaving(now, 2)] == [("p6", 1), ("p5", 2), ("p7", 2)]
    assert seats.leaving(now, 3) == seats.leaving(now, None) == []
    assert seats.last_table(evening.night, "p6") == 2
    evening.do("start_round")
    assert seats.leaving(evening.now(), 2) == []
    evening.finish()
    assert seats.last_table(evening.night, "p6") == 1
    assert {player for player, _ in seats.leaving(evening.now(), 1)} >= {"p2", "p4", "p6"}


def test_a_place_names_the_partner_and_the_opponents():
    roster = Evening(7).now().roster
    assert [roster.place_of(player)[1:5] for player in ("p5", "p6", "p7", "p4")] == [
        (2, 1, "p7", ("p6", None)),
        (2, 2, None, ("p5", "p7")),
        (2, 3, "p5", ("p6", None)),
        (1, 4, "p2", ("p1", "p3")),
    ]


def test_a_roster_built_on_the_last_one_sees_a_new_guest():
    evening = Evening()
    before = evening.now().roster
    evening.do("add_player", player="new", name="New")
    roster = Roster(evening.night, before)
    assert (roster.names["new"], roster.numbers["new"], roster.most_tables) == ("New", 9, 3)
