"""The game in a few pictures, by this night's rules, for the big screen before the first round."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bunco.game.rules.house_rules import Rules
from bunco.game.rules.terms import Terms
from bunco.words.counts import FACES
from bunco.words.rule_book import RollWorth, bell_comes, briefly, movement, scoring, the_die

Picture = Literal["rolls", "partners", "tables"]


class Lesson(NamedTuple):
    heading: str
    picture: Picture | None
    words: str
    rows: Sequence[RollWorth] = ()


def lessons(rules: Rules, t: Terms) -> list[Lesson]:
    target = rules.target(0)
    rows = {row.key: row for row in scoring(rules, t, target) if briefly(rules, row.key, row.roll)}
    every = [
        Lesson(
            f"Roll three dice for {FACES[target]}",
            picture="rolls",
            rows=[rows[key] for key in ("roll_one", "roll_two", "roll_miss") if key in rows],
            words=briefly(rules, "turn", "Keep rolling as long as you score."),
        ),
        Lesson(
            "Three alike is special",
            picture="rolls",
            rows=[rows[key] for key in ("roll_bunco", "roll_mini", "roll_wipeout") if key in rows],
            words=_joined(
                briefly(rules, "yell", f"Rolled {t.bunco.a}? Yell “{t.bunco.cap}!”"),
                briefly(rules, "foam_die", the_die(rules, t)),
            ),
        ),
        _playing_a_round(rules, t),
        Lesson(
            "Then change tables"
            + ("" if rules.rewords("partners") or rules.head_winners_stay_partners else " and partners"),
            picture=None if rules.rewords("movement") else "tables",
            words=movement(rules, t),
        ),
    ]
    return [lesson for lesson in every if lesson.rows or lesson.words]


def _playing_a_round(rules: Rules, t: Terms) -> Lesson:
    when = bell_comes(rules) if rules.round_seconds else f"when the {t.head_table} reaches {rules.bell_at}"
    words = _joined(
        "" if rules.rewords("credit") else "You and your partner add your points together.",
        briefly(rules, "bell", f"{t.bell_rings.cap} {when}."),
        briefly(rules, "winning", "At each table, the higher score wins."),
    )
    if rules.rewords("seats"):
        return Lesson("Playing a round", picture=None, words=words)
    return Lesson("Your partner sits across from you", picture="partners", words=words)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
