import re

import pytest

from bunco.game.rounds.known import Known
from bunco.guest_list import names_in
from bunco.running.actions import Question
from bunco.running.consequences import afterword
from bunco.running.guests import door
from bunco.running.guests.seats import moves_to_announce
from bunco.running.guests.typed_names import named_guest
from bunco.running.guests.walk_ins import walk_in
from bunco.running.next_step import next_step
from tests.support.running import Evening, adding, after_a_round, fields, refusal_of


def guests(*names, here=True):
    evening = Evening(0)
    evening.send(*adding(names, here))
    return evening


@pytest.mark.parametrize(
    ("here", "figures"), [(0, []), (1, [1, 1, 3]), (8, [8, 2]), (10, [10, 3, 2]), (15, [15, 4, 1])]
)
def test_the_head_count_gives_guests_tables_and_ghosts(here, figures):
    assert list(map(int, re.findall(r"\d+", door.head_count(Evening(here, start=False).night)))) == figures


def test_new_ids_pass_over_those_that_are_taken():
    evening = Evening(0)
    evening.do("add_player", player="p2", name="Ann")
    evening.send(*adding(["Bea", "Cora"], False, evening.night))
    assert [(p.name, p.here) for p in evening.night.players.values()] == [
        ("Ann", True),
        ("Bea", False),
        ("Cora", False),
    ]


@pytest.mark.parametrize("here", [True, False])
def test_a_walk_in_is_added(here):
    edit = walk_in(guests("Ann").night, ["Bea"], here)
    assert fields(edit.commands) == [{"do": "add_player", "player": "p2", "name": "Bea", "here": here, "walk_in": True}]


def typed(evening, text, *choices):
    """At the door, picking these answers in turn."""
    answers = {}
    for choice in choices:
        with pytest.raises(Question) as asked:
            walk_in(evening.night, names_in(text), True, answers.get)
        answers |= asked.value.choices[choice].fields
    evening.press(walk_in(evening.night, names_in(text), True, answers.get))
    return [(guest.name, guest.party) for guest in evening.night.present]


def test_a_walk_in_who_was_expected_is_checked_in_and_namesakes_are_asked_about():
    evening = guests("Bo Ray", "Ann Lee", "Ann Lee", here=False)
    assert typed(evening, "Ray, BO") == [("Bo Ray", None)]
    typed(evening, "ann lee", 1)
    assert [guest.id for guest in evening.night.present] == ["p1", "p3"]
    assert typed(evening, "Bo Ray", -1)[-1] == ("Bo Ray", None)
    assert len(evening.night.players) == 4


@pytest.mark.parametrize(("choice", "here"), [(0, ["p1", "p2"]), (1, ["p3", "p4"]), (2, ["p5", "p6"])])
def test_a_plus_one_is_not_a_namesakes_companion(choice, here):
    evening = guests(*["Ann Lee", "Guest of Ann Lee"] * 2, here=False)
    for player, party in zip(evening.night.players, "AABB", strict=True):
        evening.do("update_player", player=player, party=party)
    typed(evening, "Ann Lee +1", choice)
    assert [guest.id for guest in evening.night.present] == here


@pytest.mark.parametrize(
    ("text", "choices", "names"),
    [
        ("Bob & Sue Ray", (), ["Bob Ray", "Sue Ray"]),
        ("Ann Fox +1", (), ["Ann Fox", "Guest of Ann Fox"]),
        ("Thabo & Jerry", (0,), ["Thabo", "Jerry"]),
        ("Cy Orr +2", (), ["Cy Orr", "Guest of Cy Orr", "Guest of Cy Orr"]),
    ],
)
def test_walk_ins_who_come_together_each_get_a_seat_and_start_together(text, choices, names):
    assert typed(guests("Cy Orr", here=False), text, *choices) == [(name, f"{names[0]}’s party") for name in names]


def test_check_in_can_be_turned_on_and_off_and_everyone_keeps_their_table():
    evening = Evening(8, start=False)
    tables = evening.night.coming
    evening.press(door.list_switches(evening.night)[0].actions[0])
    assert (evening.night.present, evening.night.plan, len(door.awaited(evening.night))) == ([], tables, 8)
    evening.press(door.list_switches(evening.night)[0].actions[0])
    assert (len(evening.night.present), evening.night.laid_out) == (8, tables)


def test_a_name_that_came_with_a_bunco_makes_no_guest_list_until_the_host_says_so():
    evening = Evening(0, games=1, targets=[1])
    evening.do("start_round", on_paper=True)
    barbra = named_guest(evening.night, "Barbra")
    evening.send(*barbra.adding, {"do": "bunco", "player": barbra.player}, {"do": "take_back", "what": "bunco"})
    evening.do("end_round")
    evening.do("remove_player", player=barbra.player)
    evening.take_back()
    evening.do("sheet", player=barbra.player, wins=1)
    assert not (evening.night.has_guest_list or Known(evening.night).column("wins"))
    evening.press(door.list_switches(evening.night)[0].actions[0])
    assert Known(evening.night).column("wins")
    evening.take_back()
    assert not evening.night.has_guest_list


@pytest.mark.parametrize("party", [["p1"], ["p1", "p2"], ["p1", "p2", "p3"]])
def test_fixing_a_guest_at_a_table_of_two_couples_parts_nobody(party):
    evening = Evening(12, start=False)
    parties = [party, ["p5", "p7"], ["p6", "p8"]]
    evening.send(*({"do": "update_player", "player": p, "party": each[0]} for each in parties for p in each))
    evening.do("update_player", player="p1", stays_at=2)
    assert "p1" in evening.tables[1] and evening.tables[2] == {"p9", "p10", "p11", "p12"}
    assert all(any(set(each) <= table for table in evening.tables) for each in parties)


def test_the_speaker_is_told_when_one_who_cannot_change_tables_has_to():
    evening = after_a_round(9)
    evening.do("update_player", player="p9", stays_at=3)
    evening.do("update_player", player="p1", here=False)
    assert "P9 should stay at table 3, which isn't in use" in moves_to_announce(evening.now())[0].text


def test_closing_the_gaps_says_where_the_walk_ins_sit():
    evening = guests("Ann", "Bea", "Cora", "Dot", here=False)
    evening.do("seat", expected=True)
    evening.send(*({"do": "update_player", "player": f"p{n}", "here": True} for n in (1, 2, 3)))
    typed(evening, "Zed Young")
    before = evening.night
    evening.press(next_step(evening.now()).main)
    assert afterword(before, evening.night, [step.command for step in evening.steps]) == "Zed Young sits at table 1."


def test_joining_two_entries_keeps_a_wish_to_sit_with_a_friend():
    evening = Evening(9, start=False)
    evening.do("update_player", player="p9", sits_with="p5")
    evening.press(door.merge(evening.night, "p9", "p1", sure=True))
    assert evening.night.players["p1"].sits_with == "p5"
    assert any({"p1", "p5"} <= table for table in evening.tables)


def test_everyone_is_checked_in_at_once():
    evening = guests("Ann", "Bea", "Cora", here=False)
    evening.do("update_player", player="p2", here=True)
    assert len(evening.press(door.all_are_here(evening.night))) == 2
    assert len(evening.night.present) == 3


def test_a_guests_form_sends_only_what_changed():
    night = Evening(start=False).night
    assert door.change_guest(night, "p1", {"name": "P1", "stays_at": None}).commands == []
    assert fields(door.change_guest(night, "p1", {"name": "P1", "stays_at": 2}).commands) == [
        {"do": "update_player", "player": "p1", "stays_at": 2}
    ]
    assert refusal_of(door.change_guest, night, "nobody", {}) == "unknown_player"


def test_friends_are_drawn_together_only_before_the_first_round():
    evening = Evening(16, start=False)
    evening.press(door.change_guest(evening.night, "p1", {"sits_with": "p16"}))
    assert any({"p1", "p16"} <= table for table in evening.tables)
    for later in (Evening(), after_a_round()):
        assert later.press(door.change_guest(later.night, "p1", {"sits_with": "p8"})) == ["update_player"]


def test_a_typed_name_finds_one_guest_or_adds_one():
    evening = guests("Ann Lee", "Ann Lee", "Bea Cole")
    assert named_guest(evening.night, "bea cole") == ("p3", [])
    assert named_guest(evening.night, "Ann Lee (2)") == ("p2", [])
    for typed, offered in (("Ann Lee", 2), ("Bea", 1), ("Bea Coal", 1), ("Cora", 0)):
        with pytest.raises(Question) as asked:
            named_guest(evening.night, typed)
        assert len(asked.value.choices) == offered + 1
    new = named_guest(evening.night, "Cora", door.NEW)
    evening.send(*new.adding)
    assert (evening.night.players[new.player].name, evening.night.players[new.player].here) == ("Cora", True)


def test_a_guest_can_be_handed_the_die_checked_out_and_checked_in():
    evening = Evening()

    def actions():
        return door.guest_actions(evening.now(), evening.night.players["p2"])

    evening.press(actions()[1])
    assert evening.night.foam_die == "p2"
    for here in (False, True):
        (toggle,) = actions()
        evening.press(toggle)
        assert evening.night.players["p2"].here is here


@pytest.mark.parametrize(
    ("players", "start", "opens"), [(8, True, 3), (12, True, 4), (7, True, None), (8, False, None)]
)
def test_the_door_knows_when_one_more_guest_opens_a_table(players, start, opens):
    assert door.door_count(Evening(players, start).now()).opens_table == opens


def test_the_door_counts_who_is_expected_and_sees_the_tables_change():
    evening = Evening()
    evening.do("add_player", player="new", name="New", here=False)
    count = door.door_count(evening.now())
    assert (count.expected, count.tables_differ) == (1, False)
    evening.do("update_player", player="new", here=True)
    count = door.door_count(evening.now())
    assert (count.expected, count.tables_differ, count.opens_table) == (0, True, None)


def test_a_walk_in_is_not_let_in_unasked_on_a_namesakes_ticket():
    evening = Evening(0)
    evening.do("add_player", player="jo", name="Jo Bell", here=False, prepaid=True)
    with pytest.raises(Question, match="Who is this"):
        walk_in(evening.night, ["Jo Bell"], here=True)
