"""The page of house rules. The form is built from the declarations in `HouseRules`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic.fields import FieldInfo

from bunco.game.rules.house_rules import Asked, HouseRules, Rules, Switch, Topic
from bunco.game.rules.terms import Terms, Words
from bunco.running.actions import Action
from bunco.running.guests.sitting_out import effect_on_wins
from bunco.running.setup.rule_sets import RULE_SETS
from bunco.running.situation import Situation

USUAL_WORDS: Mapping[str, str] = Words().model_dump(exclude={"tables"})

_MEANINGS = {
    "bunco": "three of the number to roll",
    "bell": "ends the round",
    "mini": "three of any other number",
    "wipeout": "three ones",
    "foam_die": "the toy you pass around",
    "game": "one set of rounds",
    "speaker": "the emcee",
    "head_table": "the top table",
}
_HEADINGS: Mapping[Topic, str] = {
    "length": "How much you'll play",
    "scoring": "Scoring",
    "ending": "Ending a round",
    "tables": "Tables and partners",
}

Control = Literal["number", "check", "radio", "targets"]


class RuleField(NamedTuple):
    name: str
    topic: Topic
    label: str
    hint: str
    control: Control
    choices: Mapping[str, str]
    switch: Switch | None
    value: int | bool | str

    @property
    def switch_name(self) -> str:
        return f"{self.name}_on"


def rule_fields(rules: Rules, t: Terms) -> list[RuleField]:
    declarations = HouseRules.model_fields.items()
    on_the_form = ((n, d, item) for n, d in declarations for item in d.metadata if isinstance(item, Asked))
    return [
        RuleField(
            name=name,
            topic=asked.topic,
            label=t.fill(asked.label),
            hint=t.fill(asked.hint),
            control=_control(name, declared, asked),
            choices={value: t.fill(words) for value, words in (asked.choices or {}).items()},
            switch=asked.switch,
            value=_shown(getattr(rules, name), declared),
        )
        for name, declared, asked in on_the_form
    ]


def _shown(value: int | bool | str | list[int], declared: FieldInfo) -> int | bool | str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    is_off = declared.annotation is int and value == declared.default == 0
    return "" if is_off else value


def _control(name: str, declared: FieldInfo, asked: Asked) -> Control:
    if name == "targets":
        return "targets"
    return "radio" if asked.choices else "check" if declared.annotation is bool else "number"


class OwnWord(NamedTuple):
    field: str
    usual: str
    meaning: str
    theirs: str  # blank if it is the usual one


class PopularRules(NamedTuple):
    name: str
    about: str
    use: Action


class RuleSection(NamedTuple):
    heading: str
    fields: list[RuleField]


class HouseRulesPage(NamedTuple):
    locked: str | None  # why the rules of play can't be changed just now
    sections: list[RuleSection]
    effect_on_wins: str | None  # of the limit on tables, which is the last field
    popular: list[PopularRules]
    words: list[OwnWord]
    table_names: str


def house_rules(now: Situation) -> HouseRulesPage:
    night = now.night
    fields, words = rule_fields(night.rules, night.terms), night.rules.words
    return HouseRulesPage(
        "The rounds are over, so these rules can't be changed."
        if night.played_out
        else "You can change these rules as soon as this round ends."
        if night.playing
        else None,
        sections=[
            RuleSection(heading, fields=[field for field in fields if field.topic == topic])
            for topic, heading in _HEADINGS.items()
        ],
        effect_on_wins=effect_on_wins(now),
        popular=[
            PopularRules(each.name, about=each.about, use=_use(key, each.name)) for key, each in RULE_SETS.items()
        ],
        words=[
            OwnWord(
                field,
                usual=usual,
                meaning=_MEANINGS[field],
                theirs="" if getattr(words, field) == usual else getattr(words, field),
            )
            for field, usual in USUAL_WORDS.items()
        ],
        table_names=", ".join(words.tables),
    )


def _use(key: str, name: str) -> Action:
    ask = f"Switch to “{name}”? This replaces your rules, your prizes and your group's own words."
    return Action("Use these rules", post="rule-set", fields={"set": key}, ask=ask)
