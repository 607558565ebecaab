"""What each kind of night allows, and changing it."""

import pytest

from bunco.running.actions import Question
from bunco.running.notes import Notes
from bunco.running.setup.choosing import Chosen, choose_again, chosen_so_far
from bunco.running.situation import Situation
from tests.support.running import Evening, refusal_of


@pytest.mark.parametrize(
    ("dice", "stored", "kind", "scoring", "phones_join"),
    [
        ("real", "{}", "event", "tables", True),
        ("real", '{"way": "paper"}', "event", "paper", False),
        ("real", '{"way": "head_table"}', "event", "head_table", False),
        ("real", '{"no_speaker": true}', "home", "tables", True),
        ("real", '{"no_speaker": true, "way": "head_table"}', "home", "head_table", False),
        ("app", '{"no_speaker": true, "way": "paper"}', "online", "tables", True),
    ],
)
def test_a_night_from_an_earlier_release_is_the_kind_that_fits_it(dice, stored, kind, scoring, phones_join):
    notes = Notes.model_validate_json(stored)
    allows = Situation.of(Evening(4, start=False, dice=dice).night, notes).allows
    assert (allows.kind, allows.scoring, allows.phones_join) == (kind, scoring, phones_join)
    assert Notes.model_validate_json(notes.model_dump_json()) == notes and '"way"' in notes.model_dump_json()


def changed(evening, notes, wanted):
    edit, notes = choose_again(Situation.of(evening.night, notes), wanted, is_sure=True)
    if edit.commands:
        evening.press(edit)
    return Situation.of(evening.night, notes)


@pytest.mark.parametrize("first", ["home", "event", "online"])
@pytest.mark.parametrize("then", ["home", "event", "online"])
def test_any_kind_becomes_any_other_between_rounds_and_can_play_on(first, then):
    evening = Evening(8, start=False)
    now = changed(evening, Notes(), Chosen(first, scoring="paper"))
    evening.do("start_round", on_paper=now.allows.scoring == "paper")
    evening.finish() if evening.night.tables else evening.do("end_round")
    now = changed(evening, now.notes, Chosen(then))
    assert (now.allows.kind, now.allows.scoring, now.notes.rounds_follow) == (then, "tables", then == "online")
    assert evening.do("start_round") and len(evening.night.tables) == 2


def test_a_round_on_paper_is_not_cut_short_by_a_change_of_mind():
    evening = Evening(8, start=False)
    evening.do("start_round", on_paper=True)
    assert refusal_of(choose_again, evening.now(scoring="paper"), Chosen("event")) == "wrong_phase"
    evening.do("bell")
    assert changed(evening, Notes(scoring="paper"), Chosen("event")).night.coming


def test_a_change_that_would_move_everyone_in_mid_evening_asks_first():
    evening = Evening(8, start=False)
    evening.do("start_round", on_paper=True)
    evening.do("bell")
    with pytest.raises(Question, match=r"This round will end\. Everyone will get a new seat"):
        choose_again(evening.now(scoring="paper"), Chosen("event"))


def test_phones_that_are_scoring_go_on_when_an_event_becomes_a_night_at_home():
    assert changed(Evening(8), Notes(), Chosen("home")).allows.phones_join


@pytest.mark.parametrize(("scoring", "tables"), [("tables", 5), ("head_table", 1), ("paper", 0)])
def test_only_tables_that_score_on_a_phone_have_a_code(scoring, tables):
    assert Evening(20, start=False).now(scoring=scoring).allows.tables_with_codes(5) == tables


def test_her_answer_stands_while_there_are_no_names_yet():
    now = Evening(0).now()
    assert (chosen_so_far(now).scoring, now.allows.scoring) == ("tables", "paper")


def test_an_extra_in_use_is_still_wanted_though_its_fixed_box_is_not_sent():
    evening = Evening(8, start=False)
    evening.do("set_raffles", raffles=[{"id": "r", "name": "A quilt"}])
    now = changed(evening, Notes(extras=["raffles"]), Chosen("event", extras=["sponsors"]))
    assert now.notes.for_next_time().extras == ["raffles", "sponsors"]
