"""The rounds that have ended, and the score sheets that follow from them (rules 2, 13 and 20)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, get_args

from bunco.game.fields import Occupant, PlayerId, Seating, Seats, tables_of
from bunco.game.rules.terms import Column, Rolled
from bunco.game.state.credits import Credits, When
from bunco.game.state.table import Table, losers

COLUMNS: tuple[Column, ...] = ("wins", "losses", "buncos", "minis", "wipeouts", "points")
ROLLED: tuple[Rolled, ...] = get_args(Rolled)
ALWAYS_KEPT = COLUMNS[:4]  # the others are shown only if a prize needs them


class Sheet(NamedTuple):
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0
    points: int = 0

    def of(self, column: Column) -> int:
        return self[COLUMNS.index(column)]


class Record(NamedTuple):
    """What is kept of a table once its round has ended."""

    seats: Seats
    sat: frozenset[PlayerId]
    winners: tuple[Occupant, ...] | None
    buncos: Credits
    minis: Credits
    wipeouts: Credits = ()
    points: tuple[int, int] | None = None  # None if the table gave only its result
    unseen: frozenset[Rolled] = frozenset()  # it was on paper, and nobody has listed those rolls
    undone_bunco: When | None = None  # one whose second tap may still be on a phone
    before: "Record | None" = None  # as it was until its latest correction

    @staticmethod
    def of(table: Table) -> "Record":
        score = table.score
        return Record(
            seats=table.seats,
            sat=table.sat,
            winners=score.winners,
            buncos=score.buncos,
            minis=score.minis,
            wipeouts=score.wipeouts,
            points=score.points if any(score.points) or score.rolls or score.tallied else None,
            unseen=frozenset(() if score.rolls or score.tallied else ROLLED) - score.listed,
            undone_bunco=table.undone_bunco and table.undone_bunco.when,
        )

    @property
    def pairs(self) -> tuple[Seats, Seats]:
        """Winners first. They were partners, whatever the seating said."""
        if self.winners is None:
            return self.seats[0::2], self.seats[1::2]
        return self.winners, losers(self.seats, self.winners)


@dataclass(frozen=True)
class EndedRound:
    tables: tuple[Record, ...]
    on_paper: bool
    started_at: str | None
    away: frozenset[PlayerId] = frozenset()  # all through a round with no tables
    present: frozenset[PlayerId] = frozenset()  # checked in at its start or its end
    called: Credits = ()
    head_table: bool = False  # it was on paper, but the head table counted on a phone
    head_buncos: Mapping[str, When] = field(default_factory=dict)  # this and `not_buncos` are as in Round
    not_buncos: frozenset[str] = frozenset()
    relisted: bool = False  # its tables' Buncos have been changed on the list

    @cached_property
    def buncos(self) -> Credits:
        return (*self.called, *(credit for table in self.tables for credit in table.buncos))

    def rolled(self, what: Rolled) -> Credits:
        return self.buncos if what == "buncos" else tuple(c for table in self.tables for c in getattr(table, what))

    @cached_property
    def without_points(self) -> frozenset[PlayerId]:
        return frozenset(player for table in self.tables if table.points is None for player in table.sat)

    @cached_property
    def unscored(self) -> frozenset[PlayerId]:
        """Those whose table has no result."""
        return frozenset(player for table in self.tables if table.winners is None for player in table.sat)

    @cached_property
    def unseen(self) -> Mapping[Column, frozenset[PlayerId]]:
        """For each kind of roll, those who sat at a table on paper that did not list them."""
        return {what: frozenset(p for t in self.tables if what in t.unseen for p in t.sat) for what in ROLLED}

    @property
    def is_complete(self) -> bool:
        """Every table's result is on record."""
        return bool(self.tables) and not self.unscored

    @property
    def seating(self) -> Seating:
        return tuple(table.seats for table in self.tables)

    @cached_property
    def table_of(self) -> Mapping[PlayerId, int]:
        return tables_of(self.seating)

    @cached_property
    def sat_out(self) -> frozenset[PlayerId]:
        """Those who were here with no seat. On paper the app does not know."""
        return self.present.difference(self.table_of) if self.tables else frozenset()

    @cached_property
    def counts(self) -> Mapping[Column, Counter[PlayerId]]:
        """What this round put in each column of each sheet."""
        decided = [table for table in self.tables if table.winners is not None]
        pairs = [table.pairs for table in decided]
        seats = (
            (player, table.points[seat % 2])
            for table in decided
            if table.points
            for seat, player in enumerate(table.seats)
        )
        return {
            "wins": Counter(player for won, _ in pairs for player in won if player),
            "losses": Counter(player for _, lost in pairs for player in lost if player),
            "buncos": Counter(credit.player for credit in self.buncos),
            "minis": Counter(credit.player for credit in self.rolled("minis")),
            "wipeouts": Counter(credit.player for credit in self.rolled("wipeouts")),
            "points": Counter({player: points for player, points in seats if player}),
        }

    @cached_property
    def partners(self) -> Mapping[PlayerId, PlayerId]:
        partners = {}
        for table in self.tables:
            for one, other in table.pairs:
                if one and other:
                    partners[one], partners[other] = other, one
        return partners


class TypedCount(NamedTuple):
    total: int
    rounds: int  # how many had ended when it was typed in


class Caught(NamedTuple):
    """The Speaker's word on the Buncos of the rounds and tables on paper."""

    all: bool = False
    rounds: int = 0  # how many had ended when it was given
    despite: frozenset[str] = frozenset()  # the head table's taps that had no name then


@dataclass(frozen=True)
class Past:
    """Taps do not touch it, so what is worked out from it is worked out once."""

    rounds: tuple[EndedRound, ...] = ()
    typed: Mapping[tuple[PlayerId, Column], TypedCount] = field(default_factory=dict)
    caught: Caught = field(default_factory=Caught)

    @cached_property
    def totals(self) -> Mapping[Column, Counter[PlayerId]]:
        totals = {column: Counter[PlayerId]() for column in COLUMNS}
        for ended in self.rounds:
            for column in COLUMNS:
                totals[column].update(ended.counts[column])
        for player, column in self.typed:
            totals[column][player] = self.total(player, column)
        return totals

    def total(self, player: PlayerId, column: Column) -> int:
        typed = self.typed.get((player, column), TypedCount(total=0, rounds=0))
        return typed.total + sum(ended.counts[column][player] for ended in self.rounds[typed.rounds :])
