"""Entering or correcting one table's result, in the round under way or an ended one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from bunco.game.errors import Refused, malformed
from bunco.game.format.commands import Command
from bunco.game.format.reading import Fields, command
from bunco.game.play import this_round
from bunco.game.rounds.corrections import ended_index
from bunco.game.state.night import Night, at_table
from bunco.game.state.sheets import ROLLED, Record
from bunco.game.state.table import Table
from bunco.running.actions import Action, Edit
from bunco.running.situation import Situation


class RoundTable(NamedTuple):
    """One table in one round."""

    game: int
    round: int
    table: int


def result_page(game: int, round: int, table: int) -> str:
    return f"result?game={game}&round={round}&table={table}"


def under_way(night: Night, at: RoundTable) -> Table | None:
    if night.playing and not night.on_paper and night.game_and_round == (at.game, at.round):
        return night.tables[at_table(len(night.tables), at.table)]
    return None


def record_at(night: Night, at: RoundTable) -> Record:
    if table := under_way(night, at):
        return Record.of(table)
    records = night.past.rounds[ended_index(night, at.game, at.round)].tables
    return records[at_table(len(records), at.table)]


def rewriting(night: Night, at: RoundTable, changes: Mapping[str, Any], lists: Collection[str] = ()) -> list[Command]:
    """The commands that give that table these winners, rolls or points; none if it has them.

    `lists` names the rolls of which every one is known to be on record, though the table tapped none itself.
    """
    record = record_at(night, at)
    has: dict[str, Any] = {
        "winners": record.winners or (),
        "buncos": [credit.player for credit in record.buncos],
        "minis": [credit.player for credit in record.minis],
        "wipeouts": [credit.player for credit in record.wipeouts],
    }
    news = {field: value for field, value in changes.items() if field in has and Counter(value) != Counter(has[field])}
    if "points" in changes and tuple(changes["points"]) != record.points:
        news["points"] = changes["points"]
    elif record.points and record.winners:
        has["points"] = record.points
    if not news or not under_way(night, at):
        return [command("correct", **at._asdict(), **news)] if news else []
    if not (record.winners or "winners" in news):
        raise malformed("Choose the winners too, then save again.")
    undo = [command("undo", **at._asdict())] if record.winners else []
    kept = {field: value for field, value in has.items() if field in lists or field not in record.unseen}
    return [*undo, command("result", **at._asdict(), **(kept | news))]


def enter_result(night: Night, at: RoundTable, seen: str, seats: Sequence[int], rolls: Mapping[str, Any]) -> Edit:
    """`seen` is the `winners_seen` that the form was drawn with, and `seats` are the winners', if it names any."""
    record = record_at(night, at)
    if seen != winners_seen(record):
        table = night.terms.table(at.table)
        raise Refused("stale", f"Somebody else just entered {table}'s result. Check it before you change it.")
    winners = {"winners": [record.seats[seat - 1] for seat in seats]} if seats else {}
    return Edit(rewriting(night, at, {**rolls, **winners}))


def winners_seen(record: Record) -> str:
    return repr(record.winners)


def scored_by_hand(now: Situation, at: RoundTable) -> Table | None:
    """The table, if the Speaker can take over its pad."""
    return None if now.allows.app_throws else under_way(now.night, at)


def undo_at(now: Situation, at: RoundTable) -> Action | None:
    table = scored_by_hand(now, at)
    if not (table and table.last.before):
        return None
    undo = {"do": "undo", **at._asdict(), "after": table.last.id}
    return Action("Undo this table's result" if table.done else "Undo this table's last tap", commands=[undo])


class Verdict(NamedTuple):
    """One pair at a table on paper, and the tap that makes them its winners."""

    names: str
    won: bool
    action: Action


def paper_tables(now: Situation) -> dict[int, list[Verdict]]:
    """Once the bell has rung, the tables that have tapped nothing. They keep their places as results come in."""
    night, found = now.night, {}
    may_be_on_paper = night.bell and not night.on_paper and not now.allows.app_throws
    for number, table in enumerate(night.tables if may_be_on_paper else (), 1):
        scored = table.last.before if table.done else table.last
        if any(table.seats) and scored and not scored.before:
            found[number] = [_verdict(now, number, table, team) for team in (0, 1)]
    return found


def _verdict(now: Situation, number: int, table: Table, team: int) -> Verdict:
    place = {"table": number, "after": table.last.id}
    result = this_round(now.night, "result", table=number, winners=table.team(team))
    listed = (what for what in ROLLED if what in table.score.listed)
    kept: Fields = {what: [credit.player for credit in getattr(table.score, what)] for what in listed}
    kept |= {"points": table.score.points} if any(table.score.points) else {}
    undo = this_round(now.night, "undo", **place)
    won = Counter(table.score.winners or ()) == Counter(table.team(team))
    commands = [] if won else [undo, result | kept] if table.done else [result | place]
    names = " & ".join(now.names.short(table.seats)[team::2])
    return Verdict(names=names, won=won, action=Action(names, commands=commands))
