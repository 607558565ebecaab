"""The rules as guests read them, on one side of a page. Each line is the rule book's own, or its short form."""

from typing import NamedTuple

from bunco.game.rules.house_rules import Rules
from bunco.game.rules.terms import Terms
from bunco.words.rule_book import rule_book


class Topic(NamedTuple):
    heading: str
    picture: str  # a drawing in printing/templates/drawings.typ
    lines: list[str]


def short_rules(rules: Rules, t: Terms) -> list[Topic]:
    """A group's own lines have no short form, so guests get them in full."""
    pictures = {
        "Getting started": "star" if rules.rewords("seats") else "partners",
        "Your turn": "dice",
        "The end of a round": "bell" if t.bell.lower().endswith("bell") else "star",
        "Changing tables": "tables",
        "Prizes": "rosette",
    }
    topics = []
    for heading, section in rule_book(rules, t):
        lines = [rule.text if rule.short is None else rule.short for rule in section]
        topics.append(Topic(heading, picture=pictures.get(heading, "star"), lines=list(filter(None, lines))))
    return [topic for topic in topics if topic.lines]
