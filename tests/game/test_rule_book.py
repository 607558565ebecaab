import pytest

from bunco.game.rules.dice import outcome_of
from bunco.game.rules.house_rules import Rules
from bunco.game.rules.terms import USUAL
from bunco.words.counts import FACES
from bunco.words.rule_book import rule_book, scoring


@pytest.mark.parametrize("wipeout", [True, False])
def test_guests_read_of_wipeouts_only_on_a_night_that_has_them(wipeout):
    rules = Rules(wipeout=wipeout)
    assert any("wipeout" in rule.text for section in rule_book(rules, USUAL) for rule in section.rules) is wipeout
    assert any("Wipeout" in row.roll for row in scoring(rules, USUAL, 2)) is wipeout


@pytest.mark.parametrize("target", range(1, 7))
def test_the_example_dice_are_what_they_are_said_to_be(target):
    outcomes = [outcome_of(row.dice, target, Rules()) for row in scoring(Rules(), USUAL, target)]
    assert outcomes == ["one", "two", "mini", "bunco", "miss"]


def test_every_target_has_its_name():
    assert [FACES[face] for face in range(1, 7)] == ["ones", "twos", "threes", "fours", "fives", "sixes"]
