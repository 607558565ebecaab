"""The one list of the night's Buncos."""

import pytest

import bunco
from bunco.game.rounds.known import Known
from bunco.running.actions import Question
from bunco.running.guests.typed_names import Named
from bunco.running.next_step import next_step
from bunco.running.prizes.leaders import leaders
from bunco.running.roll_order import last_holder
from bunco.running.rounds import buncos
from bunco.running.rounds.buncos import BuncoLine, lines_of, needing_names
from bunco.running.rounds.results import RoundTable, paper_tables, rewriting
from bunco.views.guest.big_screen.footer import last_called
from tests.support.running import Evening, refusal_of

ROUND_1 = {"game": 1, "round": 1}


def in_a_hall(*rounds, **rules):
    """Each round is its rollers; "head" is a tap at the head table."""
    evening = Evening(8, start=False, games=1, targets=list(range(1, len(rounds) + 1)), **rules)
    for rollers in rounds:
        evening.do("start_round", on_paper=True, head_table=True)
        for roller in rollers.split():
            evening.do("tally", table=1, seat=1, outcome="bunco") if roller == "head" else add(
                evening, roller, head="no"
            )
        evening.do("end_round")
    return evening


def add(evening, player, line=None, **answers):
    line = line or BuncoLine(evening.night.round_index)
    return evening.press(buncos.add_bunco(evening.night, line, Named(player, []), answers))


def change(evening, at, number, player=None, to=None, **answers):
    line = lines_of(evening.night, at)[number - 1]
    guest = Named(player or line.player, [])
    return evening.press(buncos.change_bunco(evening.night, line, guest, at if to is None else to, answers))


def listed(evening, at=0):
    return " ".join((line.player or "?") + "~" * line.unsure for line in lines_of(evening.night, at))


def holder(evening):
    evening.do("buncos_caught", all=True)
    found = last_holder(evening.night)
    return found.player if found.known else "ask"


def test_a_late_bunco_goes_in_its_own_round_and_leaves_the_die_alone():
    evening = in_a_hall("p1", "p3")
    evening.do("bunco", player="p2", late=True, **ROUND_1)
    assert (listed(evening), evening.sheet("p2")[2], holder(evening)) == ("p1 p2~", 1, "p3")
    assert evening.refusal("bunco", player="p2", late=True, game=2, round=1) == "wrong_round"
    assert evening.refusal("bunco", player="p2", late=True, round=1) == "malformed"


@pytest.mark.parametrize(
    ("place", "order", "has_it"),
    [("1", "p2 p1 p3", "p3"), ("2", "p1 p2 p3", "p3"), ("3", "p1 p3 p2", "p2"), ("unsure", "p1 p3 p2~", "ask")],
)
def test_its_place_is_asked_when_the_die_hangs_on_it(place, order, has_it):
    evening = in_a_hall("p1 p3", "")
    with pytest.raises(Question) as asked:
        add(evening, "p2", BuncoLine(0))
    assert [choice.label for choice in asked.value.choices] == ["First", "Between P1 and P3", "Last", "I'm not sure"]
    add(evening, "p2", BuncoLine(0), place=place)
    assert (listed(evening), holder(evening)) == (order, has_it)


def test_one_heard_and_tapped_counts_once_even_rounds_later():
    evening = in_a_hall("p2 head", "p3")
    assert next_step(evening.now()).main.page == "buncos"
    (line,) = needing_names(evening.night)
    with pytest.raises(Question, match=r"round 1\. Is this the same roll"):
        add(evening, "p2", line)
    add(evening, "p2", line, again="same")
    assert (listed(evening), next_step(evening.now()).main.label) == ("p2", "Yes, the list is complete")


def test_a_name_for_the_head_tables_bunco_counts_from_the_tap():
    evening = in_a_hall("head p3")
    add(evening, "p1", needing_names(evening.night)[0])
    assert (listed(evening), holder(evening)) == ("p1 p3", "p3")


def test_a_call_is_not_taken_for_the_head_tables_unasked_and_undo_takes_its_name_too():
    evening = Evening(8, start=False)
    evening.do("start_round", on_paper=True, head_table=True)
    add(evening, "p7")
    evening.do("tally", table=1, seat=1, outcome="bunco")
    assert (listed(evening), last_called(evening.night)) == ("p7 ?", None)
    with pytest.raises(Question, match="at the head table"):
        add(evening, "p2")
    add(evening, "p2", head="yes")
    assert listed(evening) == "p7 p2"
    evening.do("undo", table=1)
    assert listed(evening) == "p7"


def state(evening):
    return [listed(evening, at) for at in range(len(evening.night.past.rounds))]


def at_tables():
    evening = Evening(8, games=1, targets=[1, 2])
    for table, seat in ((2, 1), (1, 2), (2, 1), (2, 2)):
        evening.do("tally", table=table, seat=seat, outcome="bunco")
    evening.finish()
    evening.do("start_round")
    evening.finish()
    return evening


def on_paper():
    evening = in_a_hall("p5 p2", "")
    add(evening, "p5", BuncoLine(0), again="new", place="3")
    add(evening, "p6", BuncoLine(0), place="4")
    return evening


@pytest.mark.parametrize("night", [at_tables, on_paper])
@pytest.mark.parametrize(
    ("edit", "after"),
    [
        (lambda e: change(e, 0, 2, "p8"), ["p5 p8 p5 p6", ""]),
        (lambda e: change(e, 0, 4, place="1"), ["p6 p5 p2 p5", ""]),
        (lambda e: change(e, 0, 1, place="3"), ["p2 p5 p5 p6", ""]),
        (lambda e: change(e, 0, 2, place="unsure"), ["p5 p5 p6 p2~", ""]),
        (lambda e: change(e, 0, 2, to=1), ["p5 p5 p6", "p2"]),
        (lambda e: e.press(buncos.remove_bunco(e.night, lines_of(e.night, 0)[0])), ["p2 p5 p6", ""]),
        (lambda e: add(e, "p1", BuncoLine(1)), ["p5 p2 p5 p6", "p1"]),
    ],
)
def test_any_line_can_be_changed_however_it_was_recorded_and_history_takes_that_back(night, edit, after):
    evening = night()
    before = state(evening)
    assert before == ["p5 p2 p5 p6", ""]
    steps = edit(evening)
    assert state(evening) == after
    assert evening.sheet("p2")[2] == " ".join(after).count("p2")
    for told in evening.history()[: len(steps)]:
        evening.press(told.take_back)
    assert state(evening) == before


def test_a_line_that_another_device_has_changed_is_refused():
    evening = in_a_hall("p1 p2")
    line = lines_of(evening.night, 0)[0]
    evening.press(removal := buncos.remove_bunco(evening.night, line))
    assert refusal_of(evening.press, removal) == refusal_of(buncos.line_at, evening.night, 0, line.key) == "stale"


def test_removing_the_head_tables_bunco_does_not_ask_for_its_name_again():
    evening = in_a_hall("head", "head")
    add(evening, "p1", needing_names(evening.night)[0])
    for at in (0, 1):
        evening.press(buncos.remove_bunco(evening.night, lines_of(evening.night, at)[0]))
    assert state(evening) == ["", ""]


def test_a_table_that_is_playing_keeps_its_own_buncos_until_it_has_winners():
    evening = Evening(8)
    evening.do("tally", table=2, seat=1, outcome="bunco")
    assert refusal_of(add, evening, "p6") == "against_rules"
    change(evening, 0, 1, "p6")
    assert (listed(evening), evening.night.tables[1].score.points) == ("p6", (0, 21))
    evening.do("result", table=2, winners=["p6", "p8"])
    add(evening, "p8")
    assert listed(evening) == "p6 p8~"


def test_a_round_whose_tables_buncos_were_changed_is_not_reopened_without_them():
    evening = Evening(8)
    evening.finish()
    add(evening, "p1", BuncoLine(0))
    assert evening.refusal("take_back", what="end_round") == "wrong_phase"


def test_a_table_on_paper_is_not_a_table_with_no_buncos():
    evening = Evening(8, games=1, targets=[1])
    evening.do("tally", table=1, seat=1, outcome="bunco")
    evening.do("result", table=1, winners=["p1", "p3"])
    for team in (0, 1):  # and a change of mind
        evening.press(paper_tables(evening.now())[2][team].action)
    evening.do("end_round")
    known = Known(evening.night)
    assert [known.shown(p, column) for p in ("p2", "p6") for column in ("wins", "buncos")] == ["0", "0", "1", "?"]
    assert "most_buncos" not in [lead.prize.key for lead in leaders(evening.night)]
    assert not last_holder(evening.night).known
    assert next_step(evening.now()).heading == "Is every Bunco on the list?"
    assert (holder(evening), Known(evening.night).shown("p6", "buncos")) == ("p1", "0")
    assert Known(evening.night).shown("p6", "minis") == "?"


def test_a_second_roll_off_names_only_those_who_are_still_in_it():
    evening = Evening(8, games=1, targets=[1], prizes=["most_wins"])
    evening.finish()
    for player, total in (("p1", 12), ("p3", 12), ("p5", 4), ("p7", 5)):
        evening.do("roll_off", prize="most_wins", player=player, total=total)
    assert next_step(evening.now()).waiting.startswith("P1 and P3 are tied again.")


def test_two_nameless_buncos_are_listed_as_they_were_tapped():
    evening = in_a_hall("head head")
    for player in ("p1", "p2"):
        add(evening, player, needing_names(evening.night)[0])
    assert (listed(evening), holder(evening)) == ("p1 p2", "p2")


def test_a_call_is_not_given_to_the_earlier_of_two_nameless_buncos_unasked():
    evening = in_a_hall("head p3 head")
    with pytest.raises(Question, match="2 Buncos that still need a name") as asked:
        add(evening, "p2", BuncoLine(0))
    add(evening, "p2", BuncoLine(0), **asked.value.choices[1].fields)
    add(evening, "p1", BuncoLine(0), head="yes")
    assert (listed(evening), holder(evening)) == ("p1 p3 p2", "p2")


def test_undoing_a_tables_result_leaves_the_speakers_changes_to_its_buncos():
    evening = Evening(8)
    for seat in (1, 2):
        evening.do("tally", table=2, seat=seat, outcome="bunco")
    evening.do("result", table=2, winners=["p5", "p7"])
    add(evening, "p8")
    change(evening, 0, 2, "p7")
    evening.press(buncos.remove_bunco(evening.night, lines_of(evening.night, 0)[0]))
    evening.do("undo", table=2)
    assert listed(evening) == "p7 p8~"
    evening.do("undo", table=2)
    assert listed(evening) == "p8"


@pytest.mark.parametrize("on_its_page", [False, True])
def test_one_added_bunco_and_new_winners_do_not_vouch_for_a_table_on_paper(on_its_page):
    evening = Evening(8, games=1, targets=[1])
    evening.do("tally", table=1, seat=1, outcome="bunco")
    evening.do("result", table=1, winners=["p1", "p3"])
    evening.press(paper_tables(evening.now())[2][0].action)
    add(evening, "p5")
    if on_its_page:
        evening.send(*rewriting(evening.night, RoundTable(game=1, round=1, table=2), {"winners": ["p6", "p8"]}))
    else:
        evening.press(paper_tables(evening.now())[2][1].action)
    evening.do("end_round")
    assert [Known(evening.night).shown(player, "buncos") for player in ("p5", "p6")] == ["1+", "?"]


@pytest.mark.parametrize(("again", "after"), [("same", "p2"), ("new", "p2 p2")])
def test_a_new_name_asks_before_it_counts_a_bunco_twice(again, after):
    evening = in_a_hall("p2 head")
    add(evening, "p1", needing_names(evening.night)[0])
    with pytest.raises(Question, match="the same roll"):
        change(evening, 0, 2, "p2")
    change(evening, 0, 2, "p2", again=again)
    assert listed(evening) == after


def test_a_head_table_bunco_that_is_called_twice_does_not_take_the_next_ones_place():
    evening = in_a_hall("head head")
    add(evening, "p1", needing_names(evening.night)[0])
    with pytest.raises(Question, match="the same roll"):
        add(evening, "p1", BuncoLine(0), head="yes")
    add(evening, "p1", BuncoLine(0), head="yes", again="same")
    assert listed(evening) == "p1 ?"


def test_the_list_is_not_whole_while_a_bunco_has_lost_its_name():
    evening = in_a_hall("p3 head")
    add(evening, "p1", needing_names(evening.night)[0])
    assert holder(evening) == "p1"
    evening.press(evening.history()[1].take_back)
    assert not (last_holder(evening.night).known or Known(evening.night).column("buncos"))
    add(evening, "p2", needing_names(evening.night)[0])
    assert last_holder(evening.night).player == "p2"


@pytest.mark.parametrize("taps", [0, 1])
def test_the_speakers_word_covers_a_table_that_gave_no_result(taps):
    evening = Evening(8, games=1, targets=[1])
    evening.do("tally", table=1, seat=1, outcome="bunco")
    evening.do("result", table=1, winners=["p1", "p3"])
    for _ in range(taps):
        evening.do("tally", table=2, team="A", points=1)
    evening.do("end_round", on_paper=True)
    assert next_step(evening.now()).heading == "Is every Bunco on the list?"
    assert holder(evening) == "p1"
    assert [Known(evening.night).shown("p6", column) for column in ("buncos", "wins")] == ["0", "?"]


@pytest.mark.parametrize("stood", [{"game": 1, "round": 2}, {"game": 1}])
def test_an_older_files_late_bunco_that_names_the_coming_round_still_replays(stood):
    evening = Evening(8, start=False)
    evening.paper_rounds(1)
    assert evening.refusal("bunco", player="p2", late=True, **stood)
    evening.lines.append({"do": "bunco", "player": "p2", "late": True, **stood})
    assert [line.player for line in lines_of(bunco.replay(evening.file()), 0)] == ["p2"]


def test_an_older_file_that_names_one_tap_twice_still_replays():
    evening = in_a_hall("head", "")
    (line,) = needing_names(evening.night)
    add(evening, "p1", line)
    again = {"player": "p2", "of": line.of, "late": True}
    assert evening.refusal("bunco", **again) == "stale"
    evening.lines.append({"do": "bunco", **again})
    assert [line.player for line in lines_of(bunco.replay(evening.file()), 0)] == ["p2"]


@pytest.mark.parametrize(("marked", "lists"), [({}, ["p1 p2~", ""]), ({"rolled_then": True}, ["p1", "p2"])])
def test_an_older_files_late_bunco_that_names_the_round_under_way_stays_where_it_was_put(marked, lists):
    evening = in_a_hall("p1", "")
    evening.lines[-1] = {"do": "bunco", "player": "p2", "late": True, "game": 1, "round": 2, **marked}
    evening.night = bunco.replay(evening.file())
    assert [listed(evening, 0), listed(evening, 1)] == lists
