"""Online play: the server keeps the pace, rolls for ghosts and stragglers, and moves the night on."""

import asyncio
import contextlib
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.format.commands import AtTable, Command, Roll
from bunco.game.format.reading import command
from bunco.game.state.night import Night
from bunco.game.state.table import Table
from bunco.live.audience import Audience
from bunco.live.errors import Denied
from bunco.live.score_news import round_token
from bunco.running.follow_ups import results_due
from bunco.running.prizes.prize_doubts import announced_contest
from bunco.running.situation import Situation
from bunco.store.keys import SERVER, Role


class Tempo(NamedTuple):
    """In seconds."""

    roll: float = 2.0  # the least between two rolls at a table
    ghost: float = 2.5
    stall: float = 20.0  # how long a player is waited for
    away: float = 5.0  # the same, once the app has had to roll for that player
    linger: float = 5.0  # how long the last result stays up
    unwatched: float = 180.0  # how long a request for a name outlasts its page, which sleeps during a video call
    request: float = 1800.0  # the longest that such a request lasts
    tick: float = 0.2


class Playable(Protocol):
    """An open night, as online play sees it."""

    now: Situation
    audience: Audience

    async def send(self, commands: Sequence[Command], role: Role) -> Any: ...


class OnlinePlay:
    def __init__(self, live: Playable, tempo: Tempo) -> None:
        self.tempo = tempo
        self._live = live
        self._away: set[PlayerId] = set()
        self._turnstiles: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._task: asyncio.Task[None] | None = None
        self._restart_clocks()
        self._start_or_stop()

    def _restart_clocks(self) -> None:
        self._phase_since = self._scored_at = time.monotonic()
        self._rolled_at: dict[int, float] = {}

    def saw(self, before: Night, commands: Sequence[Command]) -> None:
        night = self._live.now.night
        if not self._live.now.allows.app_throws:
            self.stop()
            return
        # Between rounds any step, such as lifting the pause, gives everyone the whole wait again.
        if round_token(before) != round_token(night) or not night.playing:
            self._restart_clocks()
        for step in commands:
            if isinstance(step, AtTable):
                self._rolled_at[step.table] = self._scored_at = time.monotonic()
            if isinstance(step, Roll) and night.playing and (who := night.tables[step.table - 1].seats[step.seat - 1]):
                (self._away.add if step.by == "server" else self._away.discard)(who)
        self._start_or_stop()

    def back(self, player: PlayerId) -> None:
        self._away.discard(player)

    def _start_or_stop(self) -> None:
        night, allows = self._live.now.night, self._live.now.allows
        if not allows.app_throws or night.phase == "finished" or allows.is_practice:
            self.stop()
        elif self._task is None:
            self._task = asyncio.create_task(self._run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    @contextlib.asynccontextmanager
    async def paced(self, table: int) -> AsyncIterator[None]:
        """Holds a roll back until the table's pace allows it."""
        async with self._turnstiles[table]:
            await asyncio.sleep(self._ready_in(table))
            yield

    def _ready_in(self, table: int) -> float:
        return max(0, self._rolled_at.get(table, -math.inf) + self.tempo.roll - time.monotonic())

    def news(self, number: int) -> dict[str, Any]:
        """For the countdown on the phones: seconds until the app rolls."""
        if not self._live.now.allows.app_throws:
            return {}
        return {"rollsIn": max(0, self._due(number) - time.monotonic())}

    def starts_in(self) -> float | None:
        """Seconds until the next round starts by itself, if it will."""
        if self._live.now.night.phase != "between_rounds" or not self._moves_on():
            return None
        return max(0, self._phase_since + self._live.now.notes.pause - time.monotonic())

    def _moves_on(self) -> bool:
        now = self._live.now
        return now.allows.app_throws and now.notes.rounds_follow and not now.on_a_break

    def _next_seat(self, table: Table) -> int:
        return table.next_seat or next((seat for seat, who in enumerate(table.seats, 1) if who), 1)

    def _due(self, number: int) -> float:
        night = self._live.now.night
        table = night.tables[number - 1]
        roller = table.seats[self._next_seat(table) - 1]
        if roller is None or not night.players[roller].here:
            wait = self.tempo.ghost
        else:
            wait = self.tempo.away if roller in self._away else self.tempo.stall
        return self._rolled_at.get(number, self._phase_since) + wait

    def _commands_due(self) -> Iterator[Command]:
        night, now = self._live.now.night, time.monotonic()
        game, round = night.game_and_round
        for number, table in enumerate(night.tables, 1):
            if table.awaited and now >= self._due(number) and table.call != "over" and not table.score.tallied:
                seat = self._next_seat(table)
                yield command("roll", table=number, seat=seat, after=table.last.id, game=game, round=round)
        if now >= self._scored_at + self.tempo.linger:
            yield from results_due(night)
            if night.tables and self._moves_on() and not any(table.awaited for table in night.tables):
                yield command("end_round", game=game, round=round)
        # With every phone gone, the app would otherwise play out the night alone.
        if not self._live.audience.phones:
            return
        if self.starts_in() == 0:
            yield command("start_round", game=game, round=round)
        waited = now - self._phase_since
        if night.played_out and waited >= self.tempo.stall and (contest := announced_contest(self._live.now)):
            # In a roll-off, wait three times as long for a player whose phone is connected.
            here = self._live.audience.players() if waited < 3 * self.tempo.stall else set()
            yield from (
                command("roll_off", prize=contest.prize.key, player=p) for p in contest.to_roll if p not in here
            )

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(self.tempo.tick)
            await asyncio.gather(*map(self._send, list(self._commands_due())))

    async def _send(self, due: Command) -> None:
        # A player may have been quicker, or the disk may be full: the next tick looks again.
        with contextlib.suppress(Refused, Denied):
            await self._live.send([due], SERVER)
