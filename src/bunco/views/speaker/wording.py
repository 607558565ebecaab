"""The page on which a group rewords or drops the lines of its rules, and adds its own."""

from typing import NamedTuple

from bunco.game.rules.house_rules import Rules
from bunco.game.rules.wording import prize_line
from bunco.running.actions import Action
from bunco.running.situation import Situation
from bunco.words.rule_book import Rule, usual_book


class LineForm(NamedTuple):
    key: str
    text: str  # blank if it is dropped
    usual: str | None  # None while guests read the usual line
    effect: str | None
    drop: Action | None
    put_back: Action | None


class LineForms(NamedTuple):
    heading: str
    lines: list[LineForm]


class WordingPage(NamedTuple):
    sections: list[LineForms]
    own_lines: str


def wording_page(now: Situation) -> WordingPage:
    rules = now.night.rules
    sections = [
        LineForms(heading, lines=[_form(rules, line) for line in lines if line.text or rules.rewords(line.key)])
        for heading, lines in usual_book(rules, now.terms)
    ]
    return WordingPage(sections, own_lines="\n".join(rules.lines))


def _form(rules: Rules, line: Rule) -> LineForm:
    text, is_theirs = rules.wording.get(line.key, line.in_full), rules.rewords(line.key)
    drop = Action("Remove this line", post="wording", fields={"line": line.key, "text": ""})
    put_back = Action("Put the usual line back", post="wording", fields={"line": line.key, "usual": "yes"})
    return LineForm(
        line.key,
        text=text,
        usual=line.in_full if is_theirs else None,
        effect=_effect(rules, line.key) if is_theirs else None,
        drop=drop if text else None,
        put_back=put_back if is_theirs else None,
    )


def _effect(rules: Rules, key: str) -> str | None:
    """What the app does differently once this line is reworded, since it can't interpret the new text."""
    t = rules.terms
    after_the_bell = "The score pad shows your line, and the players tell it when they're finished."
    effects = {
        **dict.fromkeys(("finish_turn", "once_around", "tie_break"), after_the_bell),
        **{prize_line(prize.key): f"The app will ask you who wins {prize.label}." for prize in rules.prize_list},
        "foam_die": f"The app will ask you who has the {t.foam_die}.",
        "prize_ties": "When players tie for a prize, the app will ask you to pick the winner.",
        "movement": "The table signs show your line instead of their arrows.",
    }
    return effects.get(key)
