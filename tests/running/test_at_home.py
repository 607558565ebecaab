"""What the home screen's taps come to."""

import pytest

from bunco.game.money.pot import cash_for
from bunco.game.rounds.known import Known
from bunco.running.actions import Question
from bunco.running.home.friends import tap_a_name
from bunco.running.home.scores import give_totals, say_who_won, table_in
from bunco.running.home.steps import false_bells, room_step
from bunco.running.money.fees import all_have_paid
from bunco.running.money.friends_pot import count_the_pot, everyone_paid, set_the_pot
from bunco.running.money.prize_cash import has_cash_prizes, prize_money
from bunco.views.home.among_friends import actions_in, friends_view
from bunco.views.home.prizes import home_prizes
from bunco.views.home.screen import ended_round, home_screen
from tests.support.running import Evening, refusal_of


class Home(Evening):
    no_speaker, has_phones = True, False

    def now(self, **notes):
        return super().now(no_speaker=True, **{"phones_at_home": self.has_phones} | notes)

    def won(self, table, team, index=0, **answers):
        return self.press(say_who_won(self.now(), table_in(self.night, index, table), team, answers))

    def meanings(self, player, index=0):
        return {each.label: each.fields for each in asked(tap_a_name, self.now(), index, player, {}).choices}

    def tap(self, player, meaning, index=0):
        return self.press(tap_a_name(self.now(), index, player, self.meanings(player, index)[meaning]))

    def buncos(self):
        return {player: self.night.count_of(player, "buncos") for player in self.night.players if self.sheet(player)[2]}


def asked(function, *arguments, **named):
    with pytest.raises(Question) as question:
        function(*arguments, **named)
    return question.value


def test_the_last_winners_end_the_round_and_every_sheet_is_complete():
    home = Home()
    assert home.won(1, 0) == ["result"] and home.night.bell
    assert home.won(2, 1) == ["result", "end_round", "seat"]
    assert Known(home.night).column("buncos") and room_step(home.now()).main.label == "Start round 2"


def test_a_bunco_rings_the_bell_only_at_the_head_table_and_goes_with_its_points():
    home = Home()
    home.tap("p6", "Bunco!")
    assert not home.night.bell and home.night.tables[1].score.points == (0, 0)
    home.tap("p2", "Bunco!")
    assert home.night.bell and home.night.tables[0].score.points == (0, 21)
    home.tap("p2", "Remove a Bunco")
    assert not home.night.bell and home.night.tables[0].score.points == (0, 0)
    home.won(1, 0)
    home.won(2, 0)
    assert home.buncos() == {"p6": 1} and home.night.past.rounds[0].tables[1].points is None


@pytest.mark.parametrize("results", [0, 1, 2, 3])
def test_a_bunco_can_be_added_and_removed_however_far_the_round_has_got(results):
    home = Home(12)
    home.do("bell")
    for table in range(1, results + 1):
        home.won(table, 0)
    home.tap("p5", "Bunco!")
    home.tap("p5", "Another Bunco!")
    home.tap("p5", "Remove a Bunco")
    for table in range(results + 1, 4):
        home.won(table, 0)
    assert home.buncos() == {"p5": 1}


def test_a_phone_that_starts_counting_late_finds_the_buncos_points():
    home = Home()
    home.has_phones = True
    home.tap("p6", "Bunco!")
    assert home.night.tables[1].score.points == (0, 21)
    home.won(1, 0)
    home.won(2, 0)  # on paper they may still have won, so nobody is asked
    assert [team.points for team in ended_round(home.now(), 0).cards[1].teams] == [None, None]
    assert home.buncos() == {"p6": 1}


def test_a_bunco_can_be_added_to_the_last_round_at_the_prizes():
    home = at_the_prizes()
    home.tap("p6", "Bunco!")
    assert home.buncos() == {"p6": 1}


def test_two_phones_that_heard_one_shout_record_it_once():
    home = Home()
    answer = home.meanings("p6")["Bunco!"]
    home.press(tap_a_name(home.now(), 0, "p6", answer))
    assert "Another Bunco!" in [each.label for each in asked(tap_a_name, home.now(), 0, "p6", answer).choices]


def test_other_rolls_are_offered_only_where_they_count():
    assert list(Home().meanings("p6")) == ["Bunco!", "P6 has left"]
    assert ["Wipeout!" in Home(wipeout=True, targets=[2]).meanings(each) for each in ("p1", "p6")] == [True, False]
    home = Home(foam_die_on="minis")
    home.tap("p6", "Mini!")
    home.won(1, 0)
    home.won(2, 1)
    home.tap("p1", "Mini!")
    assert [home.night.count_of(each, "minis") for each in ("p1", "p6", "p7")] == [1, 1, 0]
    assert Known(home.night).column("minis")


def test_winners_that_a_table_confirmed_are_not_reversed_without_a_question():
    home = Home(12)
    home.won(1, 0)
    home.do("result", table=2, winners=["p5", "p7"], buncos=["p5"])
    question = asked(home.won, 2, 1)
    assert question.text == "P5 & P7 are marked as the winners at table 2. Change that?"
    home.won(2, 1, **question.choices[0].fields)
    assert home.night.tables[1].score.winners == ("p6", "p8") and len(home.night.tables[1].score.buncos) == 1


def test_winners_who_are_behind_on_the_count_are_asked_about():
    home = Home()
    home.do("tally", table=1, team="A", points=21)
    assert "behind on the screen, 0 to 21" in asked(home.won, 1, 1).text


def test_a_prize_for_points_takes_each_teams_total():
    home = Home(4, prizes=[{"id": "top", "name": "Top score", "for": "most_points"}])
    at = table_in(home.night, 0, 1)
    assert refusal_of(give_totals, home.now(), at, [9, 9], {}) == "malformed"
    home.press(give_totals(home.now(), at, [12, 23], {}))
    assert (home.night.count_of("p2", "points"), home.night.count_of("p2", "wins")) == (23, 1)


@pytest.mark.parametrize(
    "rung",
    [
        {"do": "bell"},
        {"do": "tally", "table": 1, "team": "A", "points": 21},
        {"do": "result", "table": 1, "winners": ["p1", "p3"]},
    ],
)
def test_any_bell_can_be_undone_and_a_table_that_stopped_for_it_is_mentioned(rung):
    home = Home(12)
    home.send(rung)
    home.won(2, 0)
    home.press(room_step(home.now()).others[0])
    (notice,) = false_bells(home.night)
    assert not home.night.bell and notice.text.startswith("Table 2 picked its winners, but the round wasn't over yet")
    home.press(notice.actions[0])
    assert not false_bells(home.night) and not home.night.tables[1].done


def test_undoing_the_start_asks_first_if_it_would_wipe_a_bunco():
    home = Home()
    assert room_step(home.now()).others[0].ask is None
    home.tap("p6", "Bunco!")
    assert "Erase" in room_step(home.now()).others[0].ask


def test_the_pot_is_counted_once_before_the_prizes_share_it():
    home = Home(start=False)
    home.press(set_the_pot(home.night, 500))
    home.do("start_round")
    home.won(1, 0)
    home.won(2, 0)
    home.tap("p8", "P8 has left")
    assert count_the_pot(home.now()).waiting == "With 8 friends tonight, that makes $40."
    home.press(everyone_paid(home.night))
    assert not everyone_paid(home.night).commands
    assert (count_the_pot(home.now()), prize_money(home.night)) == (None, 4000)


def at_the_prizes(pot=0):
    home = Home(start=False, games=1, targets=[2])
    home.press(set_the_pot(home.night, pot))
    home.do("start_round")
    home.won(1, 0)
    home.won(2, 0)
    return home


def test_three_equal_shares_use_up_the_pot_and_a_snack_does_not_count_it():
    home = Home(start=False, games=1, targets=[2], prizes=["most_buncos", "most_wins", "most_losses"])
    home.press(set_the_pot(home.night, 600))
    home.do("pay", what="Snacks", cents=-1000)
    assert count_the_pot(home.now())
    home.press(everyone_paid(home.night))
    assert list(cash_for(home.night).values()) == [1600] * 3


def test_playing_for_fun_after_all_leaves_no_shares():
    home = Home(start=False)
    for cents in (500, 0):
        home.press(set_the_pot(home.night, cents))
    assert not has_cash_prizes(home.night)


def test_no_prize_can_be_given_before_the_pot_is_counted():
    home = at_the_prizes(pot=500)
    now = home.now(die_confirmed_after=1)
    assert not home_prizes(now).prizes.other_answers
    assert friends_view(now).prizes.waiting.endswith("The host does this step on the main screen.")
    home.press(all_have_paid(home.night))
    assert home_prizes(home.now(die_confirmed_after=1)).prizes.other_answers


@pytest.mark.parametrize("cents", [0, 1000])
def test_a_pot_that_has_been_paid_does_not_pretend_to_change(cents):
    home = at_the_prizes(pot=500)
    home.press(all_have_paid(home.night))
    assert refusal_of(set_the_pot, home.night, cents) == "against_rules"


def test_only_the_host_can_add_a_game():
    now = at_the_prizes().now()
    offered = [[action.label for action in actions_in(view(now))] for view in (home_prizes, friends_view)]
    assert ["Play one more game" in labels for labels in offered] == [True, False]


def test_a_night_with_no_names_can_pause_and_stop_early():
    home = Home(0, start=False)
    home.send({"do": "start_round", "on_paper": True}, {"do": "bell"})
    home.press(room_step(home.now()).others[-1])
    assert home_screen(home.now()).may_take_a_break
    home.press(room_step(home.now()).others[0])
    assert home.night.played_out


def test_a_mini_tapped_by_name_is_not_taken_for_its_tables_score():
    home = Home(foam_die_on="minis")
    home.tap("p6", "Mini!")
    home.won(1, 0)
    assert [team.points for team in home_screen(home.now()).cards[1].teams] == [None, None]
    assert "end_round" in home.won(2, 0)


def test_a_roll_that_has_been_scored_over_is_removed_after_the_result():
    home = Home(foam_die_on="minis")
    home.tap("p1", "Mini!")
    home.do("tally", table=1, team="A", points=1)
    assert refusal_of(home.tap, "p1", "Remove a mini") == "against_rules"
    home.won(1, 0)
    home.tap("p1", "Remove a mini")
    assert home.night.count_of("p1", "minis") == 0
