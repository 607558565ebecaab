import pytest

from bunco.running.next_step import next_step, pace_switch, state_of, table_order
from bunco.running.rounds.scoring import seats_for_tables
from tests.support.running import Evening, after_a_round, refusal_of


def does(action):
    """In short, as in "end_round on_paper", or the page that it opens."""
    words = [
        word
        for sent in action.commands
        for word in (sent["do"], sent.get("what"), *(flag for flag in ("on_paper", "force") if sent.get(flag)))
    ]
    return action.page or " ".join(filter(None, words))


def offers(evening):
    """The main action first."""
    step = next_step(evening.now())
    return [does(action) for action in (step.main, *step.others)]


def test_a_night_with_no_guests_is_played_on_paper():
    assert offers(Evening(0)) == ["start_round on_paper"]
    assert offers(Evening(0, dice="app")) == ["phones"]


def test_from_the_door_to_the_draw_to_the_bell():
    evening = Evening(0)
    evening.do("add_player", player="ann", name="Ann", here=False)
    assert offers(evening) == ["door", "start_round on_paper"]
    evening.do("update_player", player="ann", here=True)
    assert offers(evening) == ["seat", "door", "start_round on_paper"]
    evening.press(next_step(evening.now()).main)
    assert offers(evening) == ["start_round", "seats", "start_round on_paper"]


def test_stopping_early_needs_a_round_and_a_second_thought():
    evening = after_a_round()
    assert offers(evening) == ["start_round", "seats", "start_round on_paper", "end_night"]
    assert next_step(evening.now()).others[-1].ask


def test_the_start_names_the_round_or_the_new_game():
    evening, labels = Evening(4, start=False, targets=[1, 2]), []
    for _ in range(4):
        start = next_step(evening.now()).main
        labels.append(" ".join(start.label.split()[-2:]))
        evening.press(start)
        evening.finish()
    assert labels == ["round 1", "round 2", "game 2", "round 2"]


def test_a_break_lapses_when_play_goes_on():
    evening = after_a_round()
    assert next_step(evening.now(break_after=1)).heading == "Break"
    assert evening.now(break_after=1, break_ends=99).break_ends == 99
    evening.do("start_round")
    assert not evening.now(break_after=1).on_a_break
    evening.finish()
    assert evening.now(break_after=1, break_ends=99).break_ends is None


def test_a_button_left_over_from_the_last_round_is_refused():
    evening = Evening(start=False)
    start = next_step(evening.now()).main
    evening.press(start)
    evening.finish()
    assert refusal_of(evening.press, start) == "wrong_round"


def test_from_the_bell_through_each_result_to_the_end_of_the_round():
    evening = Evening()
    assert offers(evening) == ["bell", "take_back start_round", "end_round on_paper"]
    evening.do("bell")
    assert offers(evening) == ["result?game=1&round=1&table=1", "take_back bell", "end_round on_paper"]
    evening.do("result", table=1, winners=["p1", "p3"])
    assert offers(evening)[0] == "result?game=1&round=1&table=2"
    evening.do("result", table=2, winners=["p5", "p7"])
    assert offers(evening) == ["end_round"]


def test_wiping_scores_is_asked_about_first():
    evening = Evening()
    assert not next_step(evening.now()).others[0].ask
    evening.roll("one", table=2)
    back = next_step(evening.now()).others[0]
    assert back.ask and does(back) == "take_back start_round force"


def test_the_speaker_is_told_the_head_tables_score_and_whether_it_rang_the_bell():
    evening = Evening()
    evening.do("tally", table=1, team="A", points=20)
    assert "20 to 0" in next_step(evening.now()).waiting
    evening.do("bell")
    assert "21" not in next_step(evening.now()).heading
    evening.do("tally", table=1, team="A", points=1)
    assert "21" in next_step(evening.now()).heading


def test_online_there_is_no_paper():
    assert offers(Evening(start=False, dice="app")) == ["start_round", "seats"]
    assert offers(Evening(dice="app")) == ["bell", "take_back start_round"]


def test_a_paper_night_costs_two_taps_a_round():
    evening, pressed = Evening(0, games=1, targets=[1, 2, 3]), []
    for _ in range(7):
        pressed.append(offers(evening)[0])
        evening.press(next_step(evening.now()).main)
    assert pressed == ["start_round on_paper", *["bell", "end_round start_round on_paper"] * 2, "bell", "end_round"]
    assert evening.night.phase == "prizes"


def test_a_paper_night_can_pause_and_go_back_to_phones():
    evening = after_a_round()
    evening.do("start_round", on_paper=True)
    assert offers(evening) == ["bell", "take_back start_round"]
    evening.do("bell")
    assert offers(evening)[1:] == ["end_round", "take_back bell"]
    evening.do("end_round")
    assert offers(evening) == ["start_round on_paper", "end_night"]
    evening.send(*seats_for_tables(evening.night))
    assert offers(evening)[0] == "start_round"


def test_a_table_with_no_taps_is_not_said_to_owe_turns():
    evening = Evening()
    evening.roll("bunco")
    assert [state_of(evening.now(), table) for table in (1, 2)] == ["giving everyone a turn", "no result yet"]


@pytest.mark.parametrize(("follow", "asks"), [(True, "no"), (False, "yes")])
def test_the_pace_is_switched_only_online(follow, asks):
    assert [action.fields for action in pace_switch(Evening(dice="app").now(rounds_follow=follow))] == [
        {"follow": asks}
    ]
    assert pace_switch(Evening().now(rounds_follow=follow)) == []


def test_awaited_tables_come_first_only_when_not_all_fit():
    evening = Evening(12)
    evening.do("result", table=1, winners=["p1", "p3"])
    assert table_order(evening.now(), 3) == [1, 2, 3]
    assert table_order(evening.now(), 2) == [2, 3, 1]
    evening.finish()
    assert table_order(evening.now(), 2) == [1, 2, 3]
