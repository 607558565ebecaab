"""Counting the head table's points, and saying who won at a table."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bunco.game.errors import malformed
from bunco.game.format.reading import command
from bunco.game.rules.terms import Rolled
from bunco.game.state.night import Night
from bunco.game.state.sheets import ROLLED
from bunco.game.state.table import Table
from bunco.running.actions import Choice, Edit, Question
from bunco.running.rounds.results import RoundTable, record_at, rewriting, under_way, winners_seen
from bunco.running.situation import Situation


def table_in(night: Night, index: int, table: int) -> RoundTable:
    game, round = night.rules.game_and_round(index)
    return RoundTable(game=game, round=round, table=table)


def tapped_rolls(night: Night) -> list[Rolled]:
    """The rolls that are recorded by tapping a name. The screen is their only record, so its lists are complete."""
    return [what for what in ROLLED if what == "buncos" or what in night.tracked]


def is_counting(now: Situation, number: int, table: Table) -> bool:
    """Whether the app has the table's full score. The points from a mini that was tapped by name don't show that."""
    has_points = any(each.kind == "roll" or (each.kind == "tally" and not each.seat) for each in table.entries())
    return number == 1 or number in now.pads or has_points


def count_points(at: RoundTable, team: int, points: int) -> Edit:
    return Edit([command("tally", **at._asdict(), team="AB"[team], points=points)])


def give_totals(now: Situation, at: RoundTable, points: Sequence[int], answers: Mapping[str, str]) -> Edit:
    if points[0] == points[1]:
        raise malformed("That's a tie. Keep playing until one team is ahead, then type the totals.")
    return say_who_won(now, at, int(points[1] > points[0]), answers, points)


def say_who_won(
    now: Situation, at: RoundTable, team: int, answers: Mapping[str, str], points: Sequence[int] = ()
) -> Edit:
    """Asks first if this contradicts the table's own result or count."""
    night, record = now.night, record_at(now.night, at)
    winners, table = record.seats[team::2], under_way(night, at)
    pair, where = now.names.pair(winners), night.terms.the_table(at.table)
    if answers.get("instead_of") != winners_seen(record):
        yes = [Choice(f"Yes, {pair} won", fields={"instead_of": winners_seen(record)})]
        if record.winners and Counter(record.winners) != Counter(winners):
            raise Question(f"{now.names.pair(record.winners)} are marked as the winners at {where}. Change that?", yes)
        is_counted = table and not (table.done or points or at.table in now.cut_off)
        if table and is_counted and is_counting(now, at.table, table) and table.score.leader == 1 - team:
            theirs, others = table.score.points[team], table.score.points[1 - team]
            raise Question(f"{pair} are behind on the screen, {theirs} to {others}. Did they win?", yes)
    changes = {"winners": winners, **({"points": points} if points else {})}
    return Edit(rewriting(night, at, changes, lists=tapped_rolls(night)))
