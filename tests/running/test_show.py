"""The running order, click by click."""

import pytest

from bunco.game.prizes import next_prize
from bunco.running.actions import Question
from bunco.running.big_screen import time_left
from bunco.running.guests.typed_names import Named, named_guest
from bunco.running.next_step import next_step
from bunco.running.notes import Notes
from bunco.running.prizes.awards import undercut
from bunco.running.show.clicks import click, place_of
from bunco.running.show.cues import cue_at
from bunco.running.show.stand_up import add_a_leader, not_to_pick
from bunco.running.situation import Situation
from bunco.views.guest.big_screen.screen import big_screen
from bunco.views.speaker.show import show
from tests.support.running import START, Evening, refusal_of


class Hall(Evening):
    def __init__(self, players=16, scoring="paper", **rules):
        super().__init__(players, start=False, **({"games": 1, "targets": [1, 2]} | rules))
        self.notes, self.clock = Notes(scoring=scoring), 1000.0

    def now(self):
        return Situation.of(self.night, self.notes)

    def click(self, *moves, after=5):
        """Gives the commands that the last one came to, or None if it was ignored."""
        for move in moves:
            self.clock += after
            if (taken := click(self.now(), move, place_of(self.now(), self.clock), self.clock, 1000)) is None:
                return None
            did = self.send(*taken.commands) if taken.commands else []
            self.notes = taken.noted(self.notes, self.night, self.clock)
        return did

    @property
    def cue(self):
        return cue_at(self.now(), self.clock).name

    @property
    def screen(self):
        return big_screen(self.now(), self.clock, "link")

    def pick(self, *players):
        for player in players:
            self.press(add_a_leader(self.night, next_prize(self.night).prize.key, Named(player, adding=[])))

    def at_the_prizes(self):
        self.paper_rounds(self.night.rules.rounds)
        self.click("prizes")
        return self


def test_the_introduction_changes_nothing_in_the_night_and_goes_both_ways():
    hall, seen = Hall(), []
    while hall.cue != "ready":
        assert hall.click("forward") == []
        assert show(hall.now(), hall.clock).say
        seen.append((hall.cue, hall.screen.ring))
    assert [cue for cue, _ in seen] == [
        "welcome", "tables", *["lesson"] * 4, "practice", "practice_roll", "practice_bell", "ready"
    ]  # fmt: skip
    assert [ring for _, ring in seen if ring] == ["practice|open", "practice|bell"]
    hall.click("back", "back")
    assert (hall.cue, hall.screen.stage.slides[0].folio) == ("lesson", "How to play · 4 of 4")


def test_left_alone_the_screen_turns_again_unless_she_holds_it():
    hall = Hall()
    hall.click("lesson")
    assert len(hall.screen.stage.slides) == 1 and hall.screen.lingers == 300
    hall.clock += 300
    assert hall.cue == "auto" and len(hall.screen.stage.slides) > 4
    hall.click("forward", "hold")
    hall.clock += 3600
    assert hall.cue == "lesson" and hall.screen.turning.held is not None
    hall.click("turn")
    assert hall.screen.turning.held is None


def state(hall):
    return hall.night.round_index, bool(hall.night.playing), hall.night.bell, hall.night.ceremony.awards


def test_every_click_that_rings_or_gives_is_undone_by_one_click_back_and_is_not_doubled():
    hall = Hall(games=2, prizes=["most_wins", "door_prize"])
    hall.click("games")
    did = set()
    while hall.cue != "thanks":
        if hall.cue == "stand_up":
            hall.pick("p3")
        before, commands = state(hall), hall.click("forward")
        if not {"start_round", "bell", "award"} & set(commands):
            continue
        did |= set(commands)
        after = state(hall)
        assert hall.click("forward", after=0.4) is None and state(hall) == after
        hall.click("back", after=0.4)
        # Before a start, the round that had been rung stays ended.
        assert state(hall) == ((before[0] + 1, False, False, ()) if "end_round" in commands else before)
        hall.click("forward")
        assert state(hall)[:3] == after[:3] and len(state(hall)[3]) == len(after[3])
    assert did == {"start_round", "bell", "end_round", "award"} and hall.notes.break_after == 2


def test_two_devices_that_saw_the_same_page_move_the_show_once():
    hall = Hall()
    seen = place_of(hall.now(), hall.clock)
    hall.click("forward")
    assert click(hall.now(), "forward", seen, hall.clock + 5, 0) is None


def test_a_click_never_wipes_scores_or_skips_a_tables_result():
    hall = Hall(8, scoring="tables")
    hall.click("games", "forward")
    hall.do("tally", table=2, team="A", points=1)
    assert refusal_of(hall.click, "back") == "wrong_phase"
    hall.click("forward")
    assert hall.night.bell and refusal_of(hall.click, "forward") == "wrong_phase"


def test_the_room_stands_up_and_the_winners_name_waits_for_her_click():
    hall = Hall(games=3, targets=[1, 2, 3, 4, 5, 6]).at_the_prizes()
    assert hall.screen.stage.words == "Stand up if you have 4 or more Buncos"
    hall.click("back")
    assert hall.screen.stage.words == "Stand up if you have 3 or more Buncos"
    hall.click("forward", "forward")
    assert hall.screen.stage.words == "Stay standing if you have 5 or more Buncos"
    hall.pick("p9")
    hall.click("forward")
    assert hall.screen.stage.words == "And the winner is…" and "P9" not in repr(hall.screen)
    hall.click("forward")
    assert (hall.screen.stage.winner, hall.screen.stage.won_with) == ("P9", "")
    assert not hall.night.past.typed and not undercut(hall.night)
    hall.click("forward")
    assert "already won" in hall.screen.stage.below and refusal_of(hall.pick, "p9") == "already_won"


def test_those_left_standing_together_roll_off_and_a_prize_taken_back_keeps_them():
    hall = Hall().at_the_prizes()
    hall.pick("p2", "p5")
    hall.click("forward")
    assert hall.screen.stage.to_roll == ["P2", "P5"]
    while hall.click("forward") == ["roll_off"]:
        pass
    (won,) = hall.night.ceremony.awards
    hall.click("back")
    assert won.winner in ("p2", "p5") and next_prize(hall.night).winner == won.winner


def test_the_rooms_word_lapses_if_the_prizes_change_places():
    hall = Hall().at_the_prizes()
    hall.pick("p2")
    hall.do("set_rules", rules={"prizes": ["most_wins", "most_buncos"]})
    assert next_prize(hall.night).tied == ()


def test_a_click_draws_a_raffle_from_the_guests_only_once_she_has_said_so():
    hall = Hall()
    hall.do("set_raffles", raffles=[{"id": "r", "name": "Baskets", "count": 3}])
    hall.paper_rounds(1)
    hall.click("break", "raffles")
    assert refusal_of(hall.click, "forward") == "wrong_phase"
    hall.do("draw", raffle="r", ticket="412")
    assert hall.cue == "drawn"
    assert hall.click("forward", "draw") == hall.click("forward", "forward") == ["draw"]
    assert hall.click("back") == ["take_back"] and hall.cue == "raffle"


def test_a_night_at_home_has_no_show():
    now = Evening().now(no_speaker=True)
    assert show(now, 0) is None and refusal_of(click, now, "forward", "", 0, 0) == "against_rules"


def test_a_timed_bell_that_is_undone_leaves_no_clock_and_no_promise():
    evening = Evening(round_seconds=60)
    later = START.timestamp() + 600
    assert time_left(evening.night, later) == 0
    evening.do("bell")
    evening.do("take_back", what="bell")
    assert time_left(evening.night, later) is None and "by itself" not in next_step(evening.now()).waiting


def test_a_click_back_after_the_last_round_leaves_a_raffle_from_the_break_alone():
    hall = Hall(prizes=["door_prize"])
    hall.do("set_raffles", raffles=[{"id": "r", "name": "Basket"}])
    hall.paper_rounds(1)
    hall.do("draw", raffle="r", ticket="412")
    hall.paper_rounds(1)
    assert refusal_of(hall.click, "back") == "wrong_phase"
    hall.click("forward", "back")
    assert hall.cue == "auto" and hall.night.draws


def test_a_drawing_is_undone_only_while_the_room_sees_it():
    hall = Hall()
    hall.do("set_raffles", raffles=[{"id": "r", "name": "Basket"}])
    hall.paper_rounds(1)
    hall.do("draw", raffle="r", ticket="412")
    hall.do("end_night")
    assert hall.click("back") == [] and hall.click("back") == ["take_back"]


def test_a_click_that_seats_the_room_shows_the_seats_and_goes_on_to_the_game():
    hall = Hall(0, scoring="tables")
    for number in range(8):
        hall.do("add_player", player=f"p{number}", name=f"P{number}")
    assert hall.click("games", "forward") == ["seat"] and hall.screen.stage.kind == "seating"
    hall.click("back")
    assert hall.cue == "ready"
    hall.do("seat", tables=[["p0", "p1", "p2", "p3"], ["p4", "p5", "p6", "p7"]])
    assert hall.click("forward") == ["start_round"]


def test_the_show_does_not_start_over_after_the_room_is_seated():
    for wait in (5, 600):
        hall = Hall(0, scoring="tables")
        for number in range(8):
            hall.do("add_player", player=f"p{number}", name=f"P{number}")
        hall.click("games", "forward")
        hall.click("forward", after=wait)
        assert hall.night.playing or hall.cue == "ready"


def test_a_picked_guest_who_is_merged_stays_picked_unless_that_guest_has_won():
    hall = Hall().at_the_prizes()
    for twin in ("a", "b"):
        hall.do("add_player", player=twin, name=twin, walk_in=True)
    hall.pick("a", "p5")
    hall.do("merge_players", player="a", into="p2")
    assert next_prize(hall.night).tied == ("p2", "p5")
    hall.do("award", prize="most_buncos", player="p2")
    hall.pick("b", "p5")
    hall.do("merge_players", player="b", into="p2")
    assert next_prize(hall.night).tied == ("p5",)


def test_a_click_back_in_a_roll_off_undoes_a_roll_and_not_the_prize_before():
    hall = Hall().at_the_prizes()
    hall.do("award", prize="most_buncos", player="p1")
    hall.pick("p2", "p5")
    hall.do("roll_off", prize="most_wins", player="p2", total=9)
    hall.click("back")
    assert hall.night.ceremony.awards and not hall.night.ceremony.throws


def test_going_back_from_the_first_prize_shows_the_code_for_handing_in_sheets_again():
    hall = Hall().at_the_prizes()
    while hall.cue != "auto":
        hall.click("back")
    assert hall.screen.stage.kind == "hand_in"


def test_with_no_guest_list_a_new_name_can_be_picked_though_it_begins_like_another():
    hall = Hall(0).at_the_prizes()
    hall.press(add_a_leader(hall.night, "most_buncos", named_guest(hall.night, "Annette")))
    hall.click("forward", "back", "back")
    guests = show(hall.now(), hall.clock, "Ann").picking.guests
    assert [(each.fields.get("name"), each.is_the_match) for each in guests] == [(None, True), ("Ann", False)]


def test_the_namesake_of_a_winner_or_of_a_picked_guest_is_asked_about():
    hall = Hall(0).at_the_prizes()
    mary = named_guest(hall.night, "Mary")
    hall.press(add_a_leader(hall.night, "most_buncos", mary))
    assert mary.player in not_to_pick(hall.night)
    hall.click("forward", "forward", "forward")
    with pytest.raises(Question, match="Who is Mary"):
        named_guest(hall.night, "Mary", in_doubt=not_to_pick(hall.night).__contains__)


def test_a_night_with_no_prizes_promises_none():
    hall = Hall(prizes=[])
    hall.paper_rounds(2)
    assert show(hall.now(), hall.clock).say == ["That was the last round."]


def test_a_stray_click_back_does_not_draw_the_lots_again():
    hall = Hall(64, prizes=["door_prize"])
    hall.do("set_raffles", raffles=[{"id": "r", "name": "A quilt"}])
    hall.paper_rounds(2)
    hall.click("raffles", "draw")
    drawn = hall.screen.stage.winner
    hall.click("back", "forward")
    assert hall.screen.stage.winner == drawn
    hall.click("forward", "forward")
    won = hall.screen.stage
    hall.click("back", "forward")
    assert hall.screen.stage == won and won.won_with == "drawn at random"


def test_a_stray_click_back_keeps_a_typed_ticket_and_the_app_draws_only_the_raffle_that_she_chose():
    hall = Hall()
    hall.do("set_raffles", raffles=[{"id": name, "name": name} for name in ("quilt", "basket", "spa")])
    hall.click("raffles")
    hall.do("draw", raffle="quilt", ticket="4417")
    hall.click("back", "forward")
    assert hall.screen.stage.winner == "Ticket 4417"
    hall.click("forward", "draw", "forward")
    assert refusal_of(hall.click, "forward") == "wrong_phase"


def test_a_guest_who_has_won_is_found_and_marked_so_that_a_namesake_is_not_picked_for_her():
    hall = Hall().at_the_prizes()
    hall.pick("p9")
    hall.click("forward", "forward", "forward")
    assert [each.label for each in show(hall.now(), hall.clock, "P9").picking.guests] == ["P9 (already won)"]


def test_keeping_a_slide_up_is_offered_only_while_the_screen_would_change_by_itself():
    hall = Hall()

    def offered():
        hold = show(hall.now(), hall.clock).hold
        return hold and hold.actions[0].fields["move"]

    assert offered() == "hold"
    hall.click("hold")
    assert offered() == "turn"
    hall.click("lesson")
    assert offered() == "hold"
    hall.click("practice")
    assert offered() is None
    hall.at_the_prizes()
    assert offered() is None


def test_the_script_follows_the_big_screen_into_a_roll_off():
    hall = Hall(prizes=["most_buncos", "most_wins"]).at_the_prizes()
    hall.do("award", prize="most_buncos", player="p1")
    hall.pick("p2", "p3")
    hall.do("roll_off", prize="most_wins", player="p2", total=9)
    (line,) = show(hall.now(), hall.clock).say
    assert line.startswith("For Most Wins, it's a tie between P2 and P3!")
