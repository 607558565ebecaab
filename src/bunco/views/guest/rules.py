"""Tonight's rules."""

from typing import NamedTuple

from bunco.running.situation import Situation
from bunco.views.prize_board import PrizeRow, prize_board
from bunco.words.counts import FACES
from bunco.words.rule_book import RollWorth, Section, rule_book, scoring
from bunco.words.short_rules import Topic, short_rules


class RulesPage(NamedTuple):
    back_to: str
    number_to_roll: str
    rolls: list[RollWorth]
    prizes: list[PrizeRow]
    topics: list[Topic]
    fine_points: list[Section]


def rules_page(now: Situation, back_to: str, for_the_speaker: bool = False) -> RulesPage:
    night, board = now.night, prize_board(now)
    # The rules name the prizes already. Show the board only if it adds what is won, or who donated it.
    adds_something = any(row.title != prize.label for row, prize in zip(board, night.prizes, strict=True))
    return RulesPage(
        back_to=back_to,
        number_to_roll=FACES[night.target],
        rolls=scoring(night.rules, night.terms, night.target),
        prizes=board if adds_something else [],
        topics=short_rules(night.rules, now.terms),
        fine_points=rule_book(night.rules, now.terms) if for_the_speaker else [],
    )
