"""Popular rules and prizes to start from, and sharing a night's rules as a file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bunco.game.errors import Refused
from bunco.game.format.reading import command, command_line, header, header_line
from bunco.game.rules.prize_list import key_of
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.setup.house_rules import change_rules
from bunco.words.money import dollars


class RuleSet(NamedTuple):
    name: str
    about: str
    rules: Mapping[str, Any]


def _share(measure: str, name: str, share: int) -> dict[str, Any]:
    return {"id": measure, "name": name, "for": measure, "share": share}


RULE_SETS = {
    "usual": RuleSet(
        "The usual night", about="Three games of six rounds each, and four prizes with no cash.", rules={}
    ),
    "monthly": RuleSet(
        "The monthly group",
        about="Four games. Everyone pays $5, and the money is split among five prizes.",
        rules={
            "games": 4,
            "fee": 500,
            "prizes": [
                _share("most_buncos", "Most Buncos", 35),
                _share("most_wins", "Most Wins", 25),
                _share("last_bunco", "Last Bunco", 20),
                _share("most_losses", "Most Losses", 10),
                _share("draw", "Door Prize", 10),
            ],
        },
    ),
    "snake_eyes": RuleSet(
        "Snake Eyes",
        about="Rolling three ones wipes out your team's points, and the unluckiest player gets a prize. "
        "The tables are named High, Middle and Low.",
        rules={
            "wipeout": True,
            "movement": "ladder",
            "words": {"wipeout": "Snake Eyes", "mini": "baby Bunco", "tables": ["High", "Middle", "Low"]},
            "prizes": [
                "most_buncos",
                "most_wins",
                "most_losses",
                {"id": "most_wipeouts", "name": "Most Snake Eyes", "for": "most_wipeouts", "ties": "draw"},
            ],
        },
    ),
    "benefit": RuleSet(
        "A quick fundraiser",
        about="Two games, with two-minute rounds on a timer. To break a tie, everyone rolls once.",
        rules={"games": 2, "round_seconds": 120, "once_around": False, "tie_break": "roll"},
    ),
}


def ready(rule_set: RuleSet) -> Night:
    return Night.opened(header(rule_set.name, rule_set.rules))


def gifts_of(night: Night) -> dict[str, str]:
    keys = set(map(key_of, night.rules.prizes))
    return {key: gift for key, gift in night.details.gifts.items() if key in keys}


def take_the_rules_of(night: Night, other: Night) -> Edit:
    """Keeps this night's kind of dice. Also keeps its fee and its limit on tables, if `other` has none."""
    if night.played_out:
        raise Refused("wrong_phase", "The rounds are over, so it's too late to change the rules.")
    wanted = other.rules.model_dump(mode="json", exclude={"preset", "dice"})
    if not other.rules.fee:
        del wanted["fee"], wanted["pot_percent"]
    if not other.rules.most_tables:
        del wanted["most_tables"]
    keys = set(map(key_of, other.rules.prizes))
    gifts, donors = ({k: said[k] for k in keys & said.keys()} for said in (night.details.gifts, night.details.donors))
    details = command("decorate", gifts=gifts | gifts_of(other), donors=donors)
    fee, say = other.rules.fee or night.rules.fee, f"You're now using the rules from “{other.details.title}”."
    if fee:
        say += f" The entry fee is {'still' if fee == night.rules.fee else 'now'} {dollars(fee)}."
    return Edit([*change_rules(night, wanted).commands, details], say=say)


def rules_file(night: Night) -> bytes:
    """A night file with no guests in it."""
    lines = [
        header_line(header(night.details.title, night.rules.model_dump())),
        command_line(command("decorate", gifts=gifts_of(night))),
    ]
    return "".join(f"{line}\n" for line in lines).encode()
