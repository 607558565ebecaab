"""A command names what it acts on, and an action says what else it will change."""

import pytest

from bunco.game.format.reading import command
from bunco.running.actions import Question
from bunco.running.consequences import consequences
from bunco.running.guests import seats
from bunco.running.guests.typed_names import named_guest
from bunco.running.next_step import next_step
from bunco.running.notes import RefusedTaps
from bunco.running.prizes import sheets
from bunco.running.prizes.awards import prize_lines
from bunco.running.rounds import refused_taps
from tests.support.running import Evening, after_a_round, refusal_of

TABLE_1 = {"game": 1, "round": 1, "table": 1}


def told(evening, do, **fields):
    before = evening.night
    evening.do(do, **fields)
    return " ".join(consequences(before, evening.night, evening.steps))


def swapped_by_hand():
    evening = after_a_round()
    (one, *_), (other, *_) = evening.night.coming
    evening.press(seats.swap(evening.night, seats.Chair(1, 1, one), seats.Chair(2, 1, other)))
    return evening, evening.night.coming


def test_a_correction_that_leaves_the_winners_alone_leaves_the_seats_alone():
    evening, by_hand = swapped_by_hand()
    assert told(evening, "correct", **TABLE_1, winners=["p3", "p1"], buncos=["p2"]) == ""
    assert "P2 gains 1 Bunco" in evening.story[-1].text
    evening.take_back()
    assert (evening.night.coming, evening.sheet("p2")[2]) == (by_hand, 0)


def test_a_change_of_winners_says_that_swaps_are_lost_and_its_take_back_restores_them():
    evening, by_hand = swapped_by_hand()
    assert "will change back" in told(evening, "correct", **TABLE_1, winners=["p2", "p4"])
    evening.take_back()
    assert evening.night.coming == by_hand


def test_a_swap_between_tables_in_a_round_is_taken_back_whole():
    evening = Evening()
    before = evening.night.seating
    evening.press(seats.swap(evening.night, seats.Chair(1, 1, "p1"), seats.Chair(2, 2, "p6")))
    evening.take_back()
    assert evening.night.seating == before


def test_a_correction_says_that_it_misses_a_typed_sheet_and_undercuts_a_prize():
    evening = after_a_round(4, games=1, targets=[1], prizes=["most_wins"])
    evening.do("sheet", player="p2", wins=0)
    evening.do("award", prize="most_wins", player="p1")
    said = told(evening, "correct", **TABLE_1, winners=["p2", "p4"])
    assert "Most Wins went to P1, but after this the scores will point to P4" in said
    assert "P2's score sheet was typed in, so it stays at 0 wins" in said


def test_a_prize_that_is_taken_back_keeps_its_roll_off_and_two_speakers_take_back_one():
    evening = after_a_round(4, games=1, targets=[1], prizes=["most_losses", "most_wins"])
    evening.do("award", prize="most_losses", player="p2")
    for player, total in (("p1", 9), ("p3", 12)):
        evening.do("roll_off", prize="most_wins", player=player, total=total)
    evening.do("award", prize="most_wins")
    (take_back,) = next_step(evening.now()).others
    evening.press(take_back)
    assert refusal_of(evening.press, take_back) == "stale"
    assert evening.summary["next_prize"]["winner"] == "p3"
    assert "will no longer count" not in told(evening, "roll_off", prize="most_wins", player="p1", total=3)
    assert evening.summary["next_prize"]["to_roll"] == ["p3"]
    assert "will no longer count" in told(evening, "sheet", player="p4", wins=2)


def test_two_latecomers_cannot_be_given_one_ghosts_seat():
    evening = Evening(3)
    for player in ("x", "y"):
        evening.do("add_player", player=player, name=player)
    one, other = (notice.actions[0] for notice in seats.unseated(evening.now(), 5))
    evening.press(one)
    assert refusal_of(evening.press, other) == "stale"


def test_a_second_contender_of_one_name_is_asked_about_and_gets_a_sheet_of_their_own():
    evening = Evening(0, games=1, targets=[1], prizes=["door_prize"])
    evening.paper_rounds(1)

    def type_in(typed, answer=""):
        night = evening.night
        guest = named_guest(night, "Ann", answer, lambda player: sheets.would_overwrite(night, player, typed))
        evening.press(sheets.type_a_sheet(night, guest, typed))

    type_in({"buncos": 3})
    with pytest.raises(Question) as asked:
        type_in({"wins": 1})
    type_in({"wins": 1}, **asked.value.choices[-1].fields)
    assert [evening.sheet(player) for player in evening.night.players] == [(0, 0, 3, 0), (1, 0, 0, 0)]
    assert "no guest list" in next_step(evening.now()).waiting
    evening.do("award", prize="door_prize", player="p1")
    assert prize_lines(evening.night)[0].won_with == ""


def report(taps, **saw):
    taps = [command(**TABLE_1, **tap) for tap in taps]
    saw = {"points": [0, 0], "buncos": [], "minis": [], "winners": None} | saw
    return RefusedTaps.model_validate({"id": "r", **TABLE_1, "reason": "", "taps": taps, "saw": saw})


def test_a_phone_that_agrees_with_the_laptop_adds_nothing():
    evening = Evening()
    evening.do("tally", table=1, seat=1, outcome="bunco")
    same = report([{"do": "tally", "seat": 1, "outcome": "bunco", "after": "id9"}], points=[21, 0], buncos=["p1"])
    assert not refused_taps.dispute(evening.night, same).differs


def test_a_phone_whose_entries_are_gone_is_entered_from_its_totals_unless_the_table_has_moved_on():
    evening = Evening()
    phone = report([{"do": "tally", "team": "B", "points": 1, "after": "gone"}], points=[23, 1], buncos=["p3"])
    seen = refused_taps.dispute(evening.night, phone).seen
    evening.do("tally", table=1, team="B", points=9)
    assert refusal_of(refused_taps.use_the_phones, evening.night, phone, seen) == "stale"
    evening.press(refused_taps.use_the_phones(evening.night, phone, refused_taps.dispute(evening.night, phone).seen))
    assert (evening.table()["points"], evening.sheet("p3")[2]) == ({"A": 23, "B": 1}, 1)
