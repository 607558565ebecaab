"""What a roll of three dice is worth (rules 5 and 6)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bunco.game.rules.house_rules import Rules

Outcome = Literal["bunco", "mini", "two", "one", "miss", "wipeout"]

_BY_HITS: tuple[Outcome, ...] = ("miss", "one", "two", "bunco")


class Effect(NamedTuple):
    points: int
    ends_turn: bool
    wipes: bool = False


def outcome_of(dice: Sequence[int], target: int, rules: Rules) -> Outcome:
    if dice[0] == dice[1] == dice[2] != target:
        return "wipeout" if rules.wipeout and dice[0] == 1 else "mini"
    return _BY_HITS[dice.count(target)]


def effects(target: int, rules: Rules) -> dict[Outcome, Effect]:
    """Every outcome that a round with this target can produce."""
    possible: dict[Outcome, Effect] = {
        "miss": Effect(0, ends_turn=True),
        "one": Effect(1, ends_turn=False),
        "two": Effect(2, ends_turn=False),
        "mini": Effect(rules.mini_points, ends_turn=rules.mini_ends_turn),
        "bunco": Effect(rules.bunco_points, ends_turn=rules.bunco_ends_turn),
    }
    if outcome_of((1, 1, 1), target, rules) == "wipeout":
        possible["wipeout"] = Effect(0, ends_turn=True, wipes=True)
    return possible
