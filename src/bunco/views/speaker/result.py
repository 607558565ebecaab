"""The form for one table's result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bunco.game.rounds.bunco_list import begun_index
from bunco.game.rules.terms import Column
from bunco.game.state.sheets import ROLLED, Record
from bunco.running.actions import Action
from bunco.running.rounds.buncos import lines_of
from bunco.running.rounds.results import RoundTable, record_at, scored_by_hand, under_way, undo_at, winners_seen
from bunco.running.situation import Situation
from bunco.views.speaker.buncos import BuncoRow, bunco_rows
from bunco.words.counts import counted


class Team(NamedTuple):
    names: str
    seats: str  # as the form sends them
    won: str


class CountBox(NamedTuple):
    field: str
    label: str
    value: str


class Roller(NamedTuple):
    name: str
    boxes: list[CountBox]


class ResultForm(NamedTuple):
    heading: str
    when: str
    hidden: Mapping[str, str]
    winners: str | None
    teams: list[Team]
    buncos: list[BuncoRow]
    columns: list[str]
    rollers: list[Roller]
    points: list[CountBox]
    saves_counts_alone: bool  # False at a table still playing, whose counts are sent with the winners
    seats: list[str]
    undo: Action | None
    pad: int | None  # the table, if the Speaker can take over its score pad


def result_form(now: Situation, at: RoundTable) -> ResultForm:
    night, names, t = now.night, now.names, now.night.terms
    record, playing = record_at(night, at), under_way(night, at)
    pairs = [names.pair(record.seats[team::2]) for team in (0, 1)]
    so_far = playing.score.points if playing and playing.score.best else None
    columns = [column for column in night.columns if column in ROLLED]
    lines = lines_of(night, begun_index(night, at.game, at.round))
    return ResultForm(
        t.table(at.table).cap,
        when=t.when(at.game, at.round).cap,
        hidden={"game": str(at.game), "round": str(at.round), "table": str(at.table), "was": winners_seen(record)},
        winners=names.pair(record.winners) if record.winners else None,
        teams=[
            Team(
                pair,
                seats=f"{team + 1} {team + 3}",
                won=f"won? They have {counted(so_far[team], 'point')}" if so_far else "won",
            )
            for team, pair in enumerate(pairs)
        ],
        buncos=bunco_rows(now, (line for line in lines if line.table == at.table)),
        columns=[t.heading(column) for column in columns],
        rollers=_rollers(now, record, columns),
        points=[
            CountBox(
                f"points:{team}", label=f"Points for {pair}", value=str(record.points[team]) if record.points else ""
            )
            for team, pair in enumerate(pairs)
            if "points" in night.columns
        ],
        saves_counts_alone=bool(record.winners) or not playing,
        seats=[names[player] for player in record.seats],
        undo=undo_at(now, at),
        pad=at.table if scored_by_hand(now, at) else None,
    )


def _rollers(now: Situation, record: Record, columns: Sequence[Column]) -> list[Roller]:
    """Those who left the table during the round come last."""
    return [
        Roller(
            now.names[player],
            boxes=[
                CountBox(
                    f"{column}:{player}",
                    label=f"{now.names[player]}: {now.night.terms.mark(column).many}",
                    value=str(sum(credit.player == player for credit in getattr(record, column))),
                )
                for column in columns
            ],
        )
        for player in (*filter(None, record.seats), *sorted(record.sat - set(record.seats)))
    ]
