"""Importing a list again, and removing and joining guests."""

import pytest

import bunco
from bunco.game.rounds.known import Known
from bunco.group.digest import digest
from bunco.running.actions import Question
from bunco.running.guests import door
from bunco.running.guests.imports import add_a_list, difference
from bunco.running.guests.list_matching import Listed
from bunco.running.notes import Claim, Notes
from bunco.web.forms.guest_form import against
from tests.support.lists import ListedNight
from tests.support.running import Evening, adding, after_a_round

ANN, PLUS = "Ann Lee", "Guest of Ann Lee"


def listed(*names):
    evening = Evening(0)
    evening.send(*adding(names, here=False))
    return evening


def again(evening, names, not_coming=(), **ticks):
    entries = [Listed(name, counts_seats=True) if isinstance(name, str) else name for name in names]
    entries += [Listed(name, coming=False) for name in not_coming]
    ticks = {f"{kind} {player}": True for player in ticks for kind in ("cancelled", "missing", "removed")}
    if (edit := add_a_list(evening.night, difference(evening.night, entries, ticks), False)).commands:
        evening.press(edit)
    return [guest.name for guest in evening.night.players.values()]


def test_the_new_are_added_and_the_cancelled_removed():
    evening = listed(ANN, "Bo O’Neil", "Cy Orr", "Di Fox")
    after = again(evening, ["Lee, Ann", "bo o'neil", ANN], not_coming=["Cy Orr"])
    assert after == [ANN, "Bo O’Neil", "Di Fox", ANN]
    assert again(evening, [ANN, ANN], p4=True) == [ANN, "Bo O’Neil", ANN]


def test_a_companion_who_was_renamed_stays_so_until_the_seat_is_given_up():
    evening = listed(ANN, PLUS, PLUS)
    evening.do("update_player", player="p2", name="Flo Fox")
    assert again(evening, [ANN, PLUS, PLUS]) == again(evening, [ANN, "Flo Fox", PLUS]) == [ANN, "Flo Fox", PLUS]
    assert again(evening, [ANN, PLUS]) == [ANN, "Flo Fox"]
    assert again(evening, [], not_coming=[ANN]) == ["Flo Fox"]
    assert again(evening, [ANN], p2=True) == [ANN]


def test_a_guest_who_was_removed_or_joined_does_not_come_back_unasked():
    evening = listed(ANN, "Annie Lee", "Cy Orr")
    evening.send({"do": "merge_players", "player": "p2", "into": "p1"}, {"do": "remove_player", "player": "p3"})
    assert again(evening, [ANN, "Annie Lee", "Cy Orr"]) == [ANN]
    assert again(evening, [ANN, "Annie Lee", "Cy Orr"], p3=True) == again(evening, [ANN, "Cy Orr"]) == [ANN, "Cy Orr"]


def test_a_newcomer_joins_the_party_of_the_rest_of_the_order():
    evening = listed(ANN, "Bo Ray")
    evening.do("update_player", player="p1", party="Rollers")
    again(evening, [Listed(name, party="Cy Orr’s party") for name in ("Cy Orr", ANN)])
    assert [guest.party for guest in evening.night.players.values()] == ["Rollers", None, "Rollers"]


def test_one_who_has_played_cannot_be_removed_or_cancelled():
    evening = after_a_round()
    assert evening.refusal("remove_player", player="p1") == Evening().refusal("remove_player", player="p1")
    assert evening.refusal("remove_player", player="p1") == "against_rules"
    assert "P1" in again(evening, [], not_coming=["P1"])


def test_a_removed_guest_is_in_no_seat_wish_or_next_night_and_history_brings_them_back():
    evening = Evening(9, start=False)
    evening.do("update_player", player="p2", sits_with="p1")
    evening.do("remove_player", player="p1")
    assert (len(evening.tables), evening.night.players["p2"].sits_with) == (2, None)
    assert "p1" not in repr(evening.summary) + repr(digest(evening.night)).lower()
    assert evening.now().roster.numbers["p2"] == 2
    evening.take_back()
    assert (len(evening.night.present), len(evening.tables)) == (9, 3)


def twice_on_the_list():
    """p1 plays round 1 and wins it with a Bunco. In round 2 she is checked in again, as "double"."""
    evening = Evening()
    evening.roll("bunco")
    evening.finish()
    evening.send(
        {"do": "update_player", "player": "p1", "here": False}, {"do": "add_player", "player": "double", "name": "D"}
    )
    evening.do("start_round")
    seat = evening.night.tables[0].seats.index("double")
    evening.do("tally", table=1, seat=seat + 1, outcome="bunco")
    assert evening.refusal("merge_players", player="double", into="p1") == "wrong_phase"
    evening.finish(lambda seats: seats[seat % 2 :: 2] if "double" in seats else seats[::2])
    return evening


def test_two_entries_are_joined_after_playing_and_can_be_parted_at_once():
    evening = twice_on_the_list()
    before, seats = evening.summary, evening.tables
    evening.press(door.merge(evening.night, "double", "p1", sure=True))
    assert (evening.sheet("p1")[:3], evening.summary["foam_die"]) == ((2, 0, 2), "p1")
    assert evening.tables == [{"p1" if p == "double" else p for p in table} for table in seats]
    assert "double" not in repr(evening.summary)
    assert bunco.summarise(bunco.replay(evening.file())) == evening.summary
    evening.take_back()
    assert evening.summary == before


def test_where_both_had_a_seat_only_one_result_counts():
    evening = after_a_round()
    with pytest.raises(Question, match=r"1 round\. There, only P1's"):
        door.merge(evening.night, "p6", "p1", sure=False)
    evening.do("merge_players", player="p6", into="p1")
    assert evening.sheet("p1")[:2] == (1, 0)
    assert sorted(map(len, evening.tables)) == [3, 4]
    evening.do("correct", game=1, round=1, table=2, winners=[None, "p8"])
    assert (evening.sheet("p8")[:2], evening.refusal("take_back", what="merge")) == ((1, 0), "nothing_to_undo")


def test_a_claim_follows_its_guest():
    notes = Notes(claims={f"player {p}": Claim(name=p, player=p, totals={}, rounds=1) for p in "ab"})
    assert list(notes.following({"a": None, "b": "c", "c": "c"}).claims) == ["player c"]


def test_a_guest_who_played_on_paper_under_a_second_entry_was_not_away():
    evening = Evening(4, start=False)
    evening.do("add_player", player="listed", name="Peg Oakes", here=False)
    evening.do("add_player", player="walk_in", name="Margaret Oakes")
    evening.paper_rounds(2)
    assert Known(evening.night).shown("listed", "wins") == "0"
    evening.do("merge_players", player="walk_in", into="listed")
    assert Known(evening.night).shown("listed", "wins") == "?"


def test_namesakes_with_no_booking_do_not_change_places():
    night, first_cancels = ListedNight(), "Mary Lee - cancelled\nMary Lee"
    for text, left in [
        ("Mary Lee\nMary Lee", {"p1", "p2"}),
        (first_cancels, {"p2"}),
        (first_cancels, {"p2"}),
        ("Mary Lee", {"p2"}),
        ("Mary Lee\nMary Lee", {"p1", "p2"}),
        (first_cancels, {"p2"}),
    ]:
        night.save(text)
        assert night.night.players.keys() == left


ORDERS = "Order ID,Name,Quantity,Total\n"
MARY, OTHERS = "101,Mary Lee,2,$70\n", "103,Cy Orr,1,$35\n104,Di Fox,1,$35\n"


def changes(night, text):
    preview = night.preview(text)
    return against(night.night, night.answers, preview.found, preview.form)


def test_a_name_alone_does_not_say_which_namesake_has_cancelled():
    night = ListedNight()
    everyone = night.save(night.preview(f"{ORDERS}{MARY}102,Mary Lee,2,$70\n{OTHERS}").answer("also in", "Another"))
    found = changes(night, "Mary Lee - refunded")
    assert [(fate.label, fate.ticked) for fate in found.cancelled] == [("Mary Lee (1)", False)]
    assert "Mary Lee (2)" in [fate.label for fate in found.missing]
    assert not found.payments
    assert night.save("Mary Lee - refunded") == everyone


@pytest.mark.parametrize(
    ("text", "in_doubt"),
    [
        ("Mary Lee - paid $70", ["Mary Lee: $35"]),
        ("Cy Orr - paid $10", []),
        ("Name,Email,Paid\nMary Lee,mary@example.org,$20", []),
        ("Name,Quantity,Total\nMary Lee,1,$35", []),
    ],
)
def test_a_list_from_elsewhere_leaves_an_orders_money_and_seats_alone(text, in_doubt):
    night = ListedNight()
    night.save(ORDERS + MARY + OTHERS)
    found = changes(night, text)
    assert not (found.payments or found.cancelled)
    assert [fate.label for fate in found.second_payments] == in_doubt
    assert changes(night, "Mary Lee - refunded").money_out == 7000


@pytest.mark.parametrize(
    ("now", "companion"), [("101,Zoe Kay,2,$70\n", "Guest of Zoe Kay"), ("101,Zoe Kay; Flo Fox,2,$70\n", "Flo Fox")]
)
def test_a_ticket_that_is_passed_on_is_somebody_elses_and_the_companion_stays_one(now, companion):
    night = ListedNight()
    night.save(ORDERS + MARY + OTHERS)
    night.do("update_player", player="p1", member="mary")
    assert [fate.label for fate in changes(night, ORDERS + now + OTHERS).passed_on] == [
        "Zoe Kay takes Mary Lee's place"
    ]
    assert night.save(ORDERS + now + OTHERS)[:2] == ["Zoe Kay", companion]
    assert night.night.players["p1"].member is None


def test_a_guest_who_cancels_and_comes_after_all_is_the_same_guest():
    night = ListedNight()
    night.save("Ann Lee\nBo Ray")
    night.do("update_player", player="p1", member="ann", sits_with="p2", stays_at=1)
    before = night.night.players["p1"]
    assert night.save("Ann Lee - cancelled\nBo Ray") == ["Bo Ray"]
    night.save("Ann Lee\nBo Ray")
    assert night.night.players["p1"] == before
