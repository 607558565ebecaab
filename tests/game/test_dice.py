"""Known answers: the rule sheet's table, and the exact figures that follow from it."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import bunco
from tests.support.engine import Game

THROWS = [list(dice) for dice in product(range(1, 7), repeat=3)]


def every_roll(target, **rules):
    """For each of the 216: points, Buncos, minis, and whether she rolls again."""
    night = Game(4, targets=[target], **rules).night
    for dice in THROWS:
        summary = bunco.summarise(bunco.apply(night, {"do": "roll", "table": 1, "seat": 1, "dice": dice}))
        (table,), sheet = summary["tables"], summary["players"]["p1"]
        yield table["points"]["A"], sheet["buncos"], sheet["minis"], table["next_seat"] == 1


@pytest.mark.parametrize("target", range(1, 7))
def test_all_216_rolls(target):
    rolls = list(every_roll(target))
    assert Counter(rolls) == {
        (21, 1, 0, True): 1,
        (5, 0, 1, True): 5,
        (2, 0, 0, True): 15,
        (1, 0, 0, True): 75,
        (0, 0, 0, False): 120,
    }
    assert all(roll[0] == dice.count(target) for dice, roll in zip(THROWS, rolls, strict=True) if len(set(dice)) > 1)
    assert rolls[THROWS.index([target] * 3)][1] == 1


def test_an_average_turn():
    rolls = list(every_roll(1))
    length = 1 / Fraction(sum(not again for *_, again in rolls), 216)
    assert length == Fraction(9, 5)
    assert length * Fraction(sum(roll[0] for roll in rolls), 216) == Fraction(151, 120)
    assert length * Fraction(sum(roll[1] for roll in rolls), 216) == Fraction(1, 120)


def test_the_average_rolls_to_the_bell():
    chances = {points: count / 216 for points, count in Counter(roll[0] for roll in every_roll(1)).items()}
    miss = chances.pop(0)

    def until_a_miss(ours, theirs):
        return 1 + sum(chance * to_the_bell(ours + points, theirs) for points, chance in chances.items())

    @cache
    def to_the_bell(ours, theirs):
        return 0 if ours >= 21 else (until_a_miss(ours, theirs) + miss * until_a_miss(theirs, ours)) / (1 - miss**2)

    assert to_the_bell(0, 0) == pytest.approx(49.859753, abs=1e-6)


def test_house_points_and_a_mini_that_ends_the_turn():
    rolls = Counter(every_roll(3, bunco_points=25, mini_points=7, mini_ends_turn=True))
    assert rolls[25, 1, 0, True] == 1
    assert rolls[7, 0, 1, False] == 5


@pytest.mark.parametrize(("target", "minis", "misses"), [(1, 5, 120), (2, 4, 121)])
def test_three_ones_wipe_out_unless_they_are_a_bunco(target, minis, misses):
    rolls = Counter(every_roll(target, wipeout=True))
    assert (rolls[21, 1, 0, True], rolls[5, 0, 1, True], rolls[0, 0, 0, False]) == (1, minis, misses)
