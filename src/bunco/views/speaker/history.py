"""History: one ended round's results, and the latest steps."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bunco.game.state.sheets import Record
from bunco.running.actions import Action
from bunco.running.history import TOLD, latest_steps
from bunco.running.names.shown import Names
from bunco.running.prizes.awards import undercut_prizes
from bunco.running.rounds.buncos import lines_of
from bunco.running.rounds.results import result_page
from bunco.running.situation import Situation
from bunco.views.speaker.buncos import BuncoRow, bunco_rows
from bunco.words.story import Event


class RoundLink(NamedTuple):
    game: int
    round: int
    is_shown: bool


class TableResult(NamedTuple):
    table: int
    outcome: str
    buncos: str  # who rolled any
    page: str  # where it is corrected


class EndedRound(NamedTuple):
    heading: str
    games: Mapping[int, list[RoundLink]]  # every round that has ended
    tables: list[TableResult]  # none if it was played on paper
    buncos: list[BuncoRow]  # only if it was


class Step(NamedTuple):
    text: str
    at: str | None
    undo: Action | None


class HistoryPage(NamedTuple):
    warnings: list[str]
    round: EndedRound | None
    steps: list[Step]
    more_steps: int | None  # how many to ask for, to see earlier ones


def history_page(now: Situation, story: Sequence[Event], index: int | None = None, steps: int = TOLD) -> HistoryPage:
    """Shows the round at `index`, or else the last that has ended."""
    ended = len(now.night.past.rounds)
    return HistoryPage(
        warnings=undercut_prizes(now),
        round=_ended_round(now, ended - 1 if index is None else index) if ended else None,
        steps=[Step(event.text, at=event.at, undo=undo) for event, undo in latest_steps(now.night, story, steps)],
        more_steps=steps * 4 if len(story) > steps else None,
    )


def _ended_round(now: Situation, index: int) -> EndedRound:
    night, names = now.night, now.names
    records, shown = night.past.rounds[index].tables, night.rules.game_and_round(index)
    every = map(night.rules.game_and_round, range(len(night.past.rounds)))
    return EndedRound(
        night.terms.when(*shown).cap,
        games={
            game: [RoundLink(game, round=round, is_shown=(game, round) == shown) for _, round in rounds]
            for game, rounds in groupby(every, key=lambda each: each[0])
        },
        tables=[
            TableResult(
                table,
                outcome=_outcome(names, record),
                buncos=names.listed(credit.player for credit in record.buncos) if record.buncos else "",
                page=result_page(*shown, table),
            )
            for table, record in enumerate(records, 1)
        ],
        buncos=[] if records else bunco_rows(now, lines_of(night, index)),
    )


def _outcome(names: Names, record: Record) -> str:
    if record.winners:
        return f"{names.pair(record.pairs[0])} beat {names.pair(record.pairs[1])}."
    return f"No winners were entered for {names.listed(record.seats)}."
