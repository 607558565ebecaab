from bunco.running.setup.house_rules import change_rules, one_more_game, play_on
from tests.support.running import Evening, after_a_round, fields

CLIMBED = [{"p1", "p3", "p5", "p7"}, {"p2", "p4", "p6", "p8"}]


def test_the_form_sends_only_the_rules_that_changed():
    night = after_a_round().night
    same = night.rules.model_dump(mode="json", exclude={"preset"})
    assert change_rules(night, same).commands == []
    assert fields(change_rules(night, same | {"bell_at": 30, "games": 2}).commands) == [
        {"do": "set_rules", "rules": {"bell_at": 30, "games": 2}}
    ]


def test_a_game_is_added_between_rounds_up_to_the_limit():
    evening = after_a_round(games=19)
    more = one_more_game(evening.night)
    assert evening.press(more) == ["set_rules"]
    assert evening.night.rules.games == 20
    assert one_more_game(evening.night) is None


def test_no_game_is_added_before_the_first_round_or_during_one():
    assert one_more_game(Evening(start=False).night) is None
    evening = after_a_round()
    evening.do("start_round")
    assert one_more_game(evening.night) is None


def test_playing_on_after_an_early_stop_keeps_the_length_and_seats_the_room():
    evening = after_a_round()
    evening.do("end_night")
    evening.press(play_on(evening.night))
    assert (evening.night.rules.games, evening.night.game_and_round, evening.tables) == (3, (1, 2), CLIMBED)


def test_playing_on_after_the_last_round_adds_a_game():
    evening = after_a_round(games=1, targets=[1])
    evening.press(play_on(evening.night))
    assert (evening.night.rules.games, evening.night.game_and_round, evening.tables) == (2, (2, 1), CLIMBED)


def test_a_night_that_went_over_to_paper_plays_on_with_no_seats():
    evening = after_a_round(games=1, targets=[1, 2])
    evening.paper_rounds(1)
    assert evening.press(play_on(evening.night)) == ["set_rules"]


def test_there_is_no_playing_on_once_a_prize_is_given_or_at_the_limit():
    evening = after_a_round(games=1, targets=[1])
    evening.do("award", prize="most_buncos", player="p1")
    assert play_on(evening.night) is None
    longest = Evening(0, games=20, targets=[1])
    longest.paper_rounds(20)
    assert play_on(longest.night) is None
