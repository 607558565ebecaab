"""Parties, the plan for round 1, and a seating that keeps its word or says that it cannot."""

from random import Random

import pytest

from bunco.game.fields import tables_of
from bunco.game.seating.proposals import close_the_gaps
from bunco.running.actions import Question
from bunco.running.consequences import afterword
from bunco.running.guests import door, parties
from bunco.running.guests.seats import seating_warnings
from bunco.running.guests.walk_ins import walk_in
from bunco.running.next_step import next_step
from tests.support.running import Evening, adding, after_a_round


def at(evening):
    return tables_of(evening.night.laid_out)


def moved(before, evening):
    return {player for player, table in at(evening).items() if before.get(player, table) != table}


def friends_at_table_1():
    evening = Evening(12, start=False)
    evening.do("update_player", player="p4", sits_with="p3")
    return evening


def test_fixing_a_third_guest_moves_one_who_has_no_wish():
    evening = friends_at_table_1()
    evening.do("update_player", player="p9", stays_at=1)
    assert {"p3", "p4", "p9"} <= evening.tables[0]


def test_a_friend_follows_one_who_is_fixed_and_joins_one_who_is_seated():
    evening = friends_at_table_1()
    evening.do("update_player", player="p3", stays_at=3)
    assert {"p3", "p4"} <= evening.tables[2]
    evening.send(
        {"do": "update_player", "player": "p5", "here": False},
        {"do": "add_player", "player": "late", "name": "L", "sits_with": "p3"},
    )
    assert {"p3", "p4", "late"} <= evening.tables[2]
    assert seating_warnings(evening.now()) == []


def test_a_wish_that_cannot_be_kept_is_said_at_once():
    evening = friends_at_table_1()
    evening.do("update_player", player="p3", stays_at=1)
    before = evening.night
    evening.do("update_player", player="p4", stays_at=2)
    assert "P3 and P4 want to sit together, but aren't at the same table" in afterword(
        before, evening.night, [evening.steps[0].command]
    )
    assert len(seating_warnings(evening.now())) == 1


def test_friends_whom_the_speaker_parts_stay_parted():
    evening = friends_at_table_1()
    evening.do("reseat", table=1, seats=["p1", "p2", "p3", "p12"])
    evening.do("reseat", table=3, seats=["p9", "p10", "p11", "p4"])
    evening.do("update_player", player="p6", here=False)
    assert (at(evening)["p3"], at(evening)["p4"]) == (1, 3)


@pytest.mark.parametrize("seed", range(25))
def test_parties_of_any_size_are_drawn_together(seed):
    chance, evening = Random(seed), Evening(0, seed=seed)
    sizes = [chance.choice([2, 2, 3, 4, 4, 5, 8]) for _ in range(10)] + [1] * 14
    members = [(f"g{party}-{n}", f"Party {party}") for party, size in enumerate(sizes) for n in range(size)]
    evening.send(
        *({"do": "add_player", "player": id, "name": id, "party": party} for id, party in members), {"do": "seat"}
    )
    assert seating_warnings(evening.now()) == []
    assert min(map(len, evening.tables)) >= 2


def test_parties_are_picked_on_one_page_without_a_new_draw():
    evening = Evening(16, start=False)
    before = at(evening)
    evening.press(parties.make_a_party(evening.night, ["p1", "p2", "p9"]))
    evening.press(parties.make_a_party(evening.night, ["p13", "p2"]))
    assert {"p1", "p2", "p9", "p13"} in evening.tables
    assert len(moved(before, evening)) == 4
    evening.press(parties.leave_their_parties(evening.night, ["p9"]))
    assert parties.parties(evening.now())["P1’s party"] == ["p1", "p13", "p2"]


def test_one_whose_table_is_not_in_use_stays_where_they_first_sat():
    evening = Evening(12, start=False)
    evening.do("update_player", player="p1", stays_at=4)
    assert "isn't in use" in seating_warnings(evening.now())[0]
    for here in (True, True, False, False):
        evening.do("start_round")
        evening.finish()
        evening.send(
            {
                "do": "update_player" if "late" in evening.night.players else "add_player",
                "player": "late",
                "name": "L",
                "here": here,
            }
        )
        assert at(evening)["p1"] == 1
    assert seating_warnings(evening.now()) == []


@pytest.mark.parametrize("players", [16, 17, 18])
def test_unticking_and_ticking_again_changes_nothing(players):
    evening = Evening(players, start=False)
    evening.send({"do": "seat"}, {"do": "start_round"})
    evening.finish()
    seats = evening.night.coming
    for player in list(evening.night.players):
        for here in (False, True):
            evening.do("update_player", player=player, here=here)
        assert evening.night.coming == seats


def test_the_door_says_who_must_move_and_where_a_guest_goes():
    evening = after_a_round(16)
    before, tables = evening.night, at(evening)
    evening.press(walk_in(evening.night, ["Zed"], here=True))
    (mover,) = moved(tables, evening)
    assert afterword(before, evening.night, [evening.steps[0].command]) == f"{mover.upper()} moves to table 5."
    assert door.welcome(before, evening.night) == ("Zed", "Table 5")


def test_all_are_here_passes_over_one_who_has_left_and_walk_ins_are_listed_last():
    evening = after_a_round()
    evening.do("update_player", player="p1", here=False)
    evening.press(walk_in(evening.night, ["Al Abbott"], here=False))
    with pytest.raises(Question, match="P1"):
        door.all_are_here(evening.night)
    evening.press(door.all_are_here(evening.night, left_too="no"))
    assert [guest.here for guest in door.door_list(evening.now(), "")] == [False, *[True] * 8]
    assert door.door_list(evening.now(), "")[-1].name == "Al Abbott"


def planned(guests, seed=0):
    evening = Evening(0, seed=seed)
    evening.send(*adding([f"Guest{n}" for n in range(guests)], here=False), {"do": "seat", "expected": True})
    return evening


def test_the_plan_stands_while_guests_arrive_and_starts_with_one_tap():
    evening = planned(11)
    plan = at(evening)
    for player in plan:
        assert evening.do("update_player", player=player, here=True) == ["update_player"]
    evening.press(walk_in(evening.night, ["Zed"], here=True))
    assert (len(at(evening)), moved(plan, evening)) == (12, set())
    evening.press(next_step(evening.now()).main)
    assert (evening.summary["phase"], moved(plan, evening)) == ("playing", set())


def test_a_second_import_adds_tables_to_the_plan_and_moves_nobody():
    evening = planned(12)
    plan = at(evening)
    evening.send({"do": "remove_player", "player": "p1"}, *adding(["A", "B"], False, evening.night))
    assert (len(at(evening)), moved(plan, evening)) == (13, set())


@pytest.mark.parametrize("seed", range(15))
def test_closing_the_gaps_moves_only_those_whose_table_closes_or_who_keep_somebody_company(seed):
    evening, chance = planned(40, seed), Random(seed)
    plan = at(evening)
    came = chance.sample(list(plan), chance.randrange(30, 40))
    evening.send(*({"do": "update_player", "player": player, "here": True} for player in came))
    tables = close_the_gaps(evening.night)
    evening.press(next_step(evening.now()).main)
    displaced = sum(plan[player] > len(tables) for player in came)
    lonely = sum(max(0, 2 - sum(plan[player] == n + 1 for player in came)) for n in range(len(tables)))
    assert (set(at(evening)), len(tables)) == (set(came), -(-len(came) // 4))
    assert len(moved(plan, evening)) == max(displaced, lonely)


def test_a_party_whose_table_closes_moves_together_if_it_can():
    evening = Evening(0)
    guests = [
        {"do": "add_player", "player": f"p{n}", "name": "G", "here": False, "party": f"Order {n // 2}"}
        for n in range(12)
    ]
    ids = [guest["player"] for guest in guests]
    evening.send(*guests, {"do": "seat", "expected": True, "tables": [ids[:4], ids[4:8], ids[8:]]})
    evening.send(*({"do": "update_player", "player": player, "here": True} for player in (*ids[2:6], *ids[8:])))
    evening.press(next_step(evening.now()).others[0])
    assert (len(evening.tables), seating_warnings(evening.now())) == (2, [])


@pytest.mark.parametrize("seed", range(20))
def test_couples_stay_together_as_the_gaps_close_and_the_late_arrive(seed):
    evening = Evening(0, seed=seed)
    guests = [{"player": f"p{n}", "name": "G", "party": f"C{n // 2}" if n < 20 else None} for n in range(40)]
    evening.send(*({"do": "add_player", "here": False, **guest} for guest in guests), {"do": "seat", "expected": True})
    late = Random(seed).sample(list(evening.night.players), 5)
    evening.send(*({"do": "update_player", "player": p, "here": True} for p in evening.night.players if p not in late))
    evening.press(next_step(evening.now()).main)
    for player in late:
        assert seating_warnings(evening.now()) == []
        evening.do("update_player", player=player, here=True)
