"""What a night will be like, found by playing many with the real engine."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from bunco.game.format.commands import Roll
from bunco.game.format.reading import FORMAT, VERSION, Header, command
from bunco.game.play import apply
from bunco.game.prizes import barred, next_prize
from bunco.game.rounds.pace import rolls_a_night, rolls_in_time
from bunco.game.rules.house_rules import Rules
from bunco.game.seating import proposals
from bunco.game.state.night import Night

SECONDS_A_ROLL = 4.0
SECONDS_A_MOVE = 90.0
_BARS = 12


class Played(NamedTuple):
    """One simulated night."""

    rolls: int
    rolls_to_bell: int
    longest_tables: int  # the rolls of each round's slowest table, added up
    buncos: int
    tie_break_rounds: int
    rolled_off: bool
    holder_had_won: bool


class Simulator:
    """All tables roll at one pace, so each has had as many rolls as the head table when the bell rings."""

    def __init__(self, players: int, rules: Rules, seed: int, seconds_a_roll: float = SECONDS_A_ROLL) -> None:
        self._rolls_in_time = rolls_in_time(rules, seconds_a_roll)
        self._chance = Random(seed)
        self._players, self._start = players, Night.opened(Header(format=FORMAT, version=VERSION, rules=rules))
        self._throws = [[a, b, c] for a in range(1, 7) for b in range(1, 7) for c in range(1, 7)]
        self._rolls: dict[tuple[int, int, int], Roll] = {}

    def night(self) -> Iterator[Played | bool]:
        """True after each round but the last, and False every few milliseconds, so that a caller keeps control."""
        for number in range(len(self._start.players), self._players):
            self._start = apply(self._start, command("add_player", player=f"p{number}", name=f"Guest {number}"))
            yield False
        night = self._start
        rolls = to_bell = longest = tie_breaks = 0
        while not night.played_out:
            night, ringing_roll, tied = yield from self._round(night)
            counts = [table.score.rolls for table in night.tables]
            rolls, longest = rolls + sum(counts), longest + max(counts)
            to_bell, tie_breaks = to_bell + ringing_roll, tie_breaks + tied
            night = apply(night, command("end_round"))
            if not night.played_out:
                yield True
        buncos = night.counts("buncos").total()
        rolled_off, holder_had_won = self._prizes(night)
        yield Played(
            rolls=rolls,
            rolls_to_bell=to_bell,
            longest_tables=longest,
            buncos=buncos,
            tie_break_rounds=tie_breaks,
            rolled_off=rolled_off,
            holder_had_won=holder_had_won,
        )

    def _round(self, night: Night) -> Generator[bool, None, tuple[Night, int, bool]]:
        lots = self._chance.sample(list(night.players), len(night.players))
        seats = proposals.draw(night, lots) if proposals.needs_a_draw(night) else proposals.propose(night)
        night = apply(apply(night, command("seat", tables=seats)), command("start_round"))
        tables = range(1, len(seats) + 1)
        while not night.bell:
            yield False
            if night.tables[0].score.rolls == self._rolls_in_time:
                night = apply(night, command("bell"))
                break
            for number in reversed(tables):
                night = self._roll(night, number)
        ringing_roll, tied = night.tables[0].score.rolls, False
        busy = list(tables)
        while busy := [number for number in busy if night.tables[number - 1].call != "over"]:
            yield False
            for number in busy:
                tied |= night.tables[number - 1].call == "tie_break"
                night = self._roll(night, number)
        for number, table in enumerate(night.tables, 1):
            night = apply(night, command("result", table=number, winners=table.team(table.score.leader or 0)))
        return night, ringing_roll, tied

    def _roll(self, night: Night, table: int) -> Night:
        key = table, night.tables[table - 1].next_seat or 1, self._chance.randrange(216)
        if key not in self._rolls:
            roll = Roll(do="roll", table=table, seat=key[1], dice=self._throws[key[2]])
            if len(self._rolls) > 50_000:
                return apply(night, roll)
            self._rolls[key] = roll
        return apply(night, self._rolls[key])

    def _prizes(self, night: Night) -> tuple[bool, bool]:
        rolled_off = holder_had_won = False
        while contest := next_prize(night):
            rolled_off |= bool(contest.to_roll)
            holder_had_won |= contest.prize.follows_the_die and night.foam_die in barred(
                contest.prize, night.ceremony.awards
            )
            # A roll-off is fair, so a random pick among the tied stands in for it.
            winner = self._chance.choice(contest.tied) if contest.tied else None
            night = apply(night, command("award", prize=contest.prize.key, player=winner))
        return rolled_off, holder_had_won


@dataclass(frozen=True)
class Plan:
    players: int
    rules: Rules
    nights: int
    seed: int = 1
    seconds_a_roll: float = SECONDS_A_ROLL
    seconds_a_move: float = SECONDS_A_MOVE
    pace: float | None = None  # a group's own, from `pace_of`. It overrides the two fields above.

    def play(self) -> Iterator[tuple[float, Played | None]]:
        """Every few milliseconds: the share of the work that is done, and a night if one has just ended."""
        simulator = Simulator(self.players, self.rules, self.seed, self.seconds_a_roll)
        done = 0
        for step in (step for _ in range(self.nights) for step in simulator.night()):
            done += step is not False
            yield done / (self.nights * self.rules.rounds), step if isinstance(step, Played) else None

    def forecast(self, played: list[Played]) -> dict[str, Any]:
        def mean(of: Callable[[Played], float]) -> float:
            return fmean(map(of, played))

        rounds, tables = self.rules.rounds, proposals.tables_for(self.players, self.rules.most_tables)
        moving = (rounds - 1) * self.seconds_a_move
        minutes = sorted((night.longest_tables * self.seconds_a_roll + moving) / 60 for night in played)
        if self.pace:
            stretch = self.pace * rolls_a_night(4, self.rules) / 60 / minutes[len(minutes) // 2]
            minutes = [length * stretch for length in minutes]
        return {
            "players": self.players,
            "nights": len(played),
            "seed": self.seed,
            "seconds_a_roll": self.seconds_a_roll,
            "seconds_a_move": self.seconds_a_move,
            "tables": tables,
            "ghosts": max(0, tables * 4 - self.players),
            "dice": tables * 3,
            "sheets": self.players,
            "rolls": sum(night.rolls for night in played),
            "rolls_to_bell_mean": mean(lambda night: night.rolls_to_bell) / rounds,
            "buncos_mean": mean(lambda night: night.buncos),
            "tie_break_rounds": mean(lambda night: night.tie_break_rounds) / rounds,
            "roll_off_nights": mean(lambda night: night.rolled_off),
            "holder_has_won_nights": mean(lambda night: night.holder_had_won),
            "minutes": {
                name: round(minutes[int(share * len(minutes))])
                for name, share in (("short", 0.1), ("typical", 0.5), ("long", 0.9))
            },
            "chart": _bars(minutes),
        }


def nights_worth_playing(players: int, rules: Rules, rolls: int) -> int:
    """As many as take about that many rolls, and at least one."""
    return max(1, min(1000, int(rolls / rolls_a_night(players, rules))))


def _bars(minutes: list[float]) -> list[dict[str, int]]:
    width = max(1, math.ceil((minutes[-1] - minutes[0]) / _BARS))
    width = width if width < 4 else 5 * math.ceil(width / 5)
    return [
        {"from": start, "to": start + width, "nights": sum(start <= length < start + width for length in minutes)}
        for start in range(int(minutes[0] // width * width), int(minutes[-1]) + 1, width)
    ]


def duration(minutes: int) -> str:
    return f"{minutes // 60} h {minutes % 60:02} min" if minutes >= 60 else f"{minutes} min"
