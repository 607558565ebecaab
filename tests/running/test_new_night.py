import pytest

from bunco.game.state.night import Night
from bunco.running.guests.list_matching import Listed
from bunco.running.list_answers import Answers
from bunco.running.setup import new_night
from bunco.running.setup.choosing import Chosen
from bunco.running.setup.practice import LEARNER, practice_game, practice_step
from tests.support.running import Evening

NAMES = ["Ann", "Bea", "Cora", "Dot", "Eve"]


def opened(opening):
    evening = Evening(0)
    evening.night = Night.opened(opening.header)
    evening.press(opening)
    return evening


@pytest.mark.parametrize(("names", "here", "seated"), [(NAMES, True, [3, 2]), (NAMES, False, []), ([], True, [])])
def test_a_list_is_seated_only_if_its_guests_are_here(names, here, seated):
    evening = opened(new_night.from_a_list("Spring", Chosen("event"), list(map(Listed, names)), here, None, Answers()))
    assert [(p.name, p.here) for p in evening.night.players.values()] == [(name, here) for name in names]
    assert list(map(len, evening.tables)) == seated


@pytest.mark.parametrize(("kind", "follow"), [("online", True), ("home", False)])
def test_rounds_follow_by_themselves_only_online(kind, follow):
    assert new_night.from_a_list("Spring", Chosen(kind), [], True, None, Answers()).notes.rounds_follow is follow


def test_the_practice_game_meets_every_rule_and_each_lesson_is_true():
    evening, said = opened(practice_game()), []
    while step := practice_step(evening.night):
        night = evening.night
        table = next((table for table in night.tables if LEARNER in table.seats), None)
        said.append((step.lesson, night.bell, table and table.call, table and table.last.outcome, night.foam_die))
        evening.press(step)

    def when(words):
        [found] = [rest for lesson, *rest in said if words in lesson]
        return found

    assert when("is called a mini Bunco") == [False, "play", "mini", None]
    assert when("The head table has 21") == [True, "once_around", "one", None]
    assert when("is a Bunco: 21") == [True, "finish_turn", "bunco", LEARNER]
    assert when("still gets one")[1] == "once_around"
    assert when("A tie!")[1] == "tie_break"
    assert when("You win the tie-break")[1] == "done"
    assert when("winners move up")[2] is None
    assert (evening.night.phase, evening.night.count_of(LEARNER, "wins")) == ("finished", 3)
    assert evening.night.ceremony.awards[0].winners == (LEARNER,) and len(said) < 45


def test_the_practice_game_explains_each_word_where_it_first_uses_it():
    evening, shown = opened(practice_game()), []
    while step := practice_step(evening.night):
        has_a_ghost = any(LEARNER in seats and None in seats for seats in evening.night.seating)
        shown.append(f"{step.lesson} {step.label}" + " ghost" * has_a_ghost + " head table" * step.shows_the_head_table)
        evening.press(step)
    explained = {
        "miss": "No ones, so that's a miss",
        "mini": "is called a mini Bunco",
        "head table": "is called the head table",
        "bell": "they ring a bell",
        "ghost": "called a ghost",
        "a Bunco": "Three of the number to roll is a Bunco",
        "foam die": "a big soft toy, the foam die",
        "roll-off": "a roll-off: each tied player rolls",
    }
    for word, explanation in explained.items():
        assert explanation in next(text for text in shown if word in text)
    assert any("roll for the ghost" in text for text in shown)
