"""The clock that rings the bell in a timed round."""

import asyncio
import contextlib

from bunco.game.errors import Refused
from bunco.game.format.reading import command_from
from bunco.game.play import this_round
from bunco.live import steady_clock
from bunco.live.errors import Denied
from bunco.live.online import Playable
from bunco.live.score_news import round_token
from bunco.running.big_screen import time_left
from bunco.store.keys import SERVER


class RoundTimer:
    """It rings once in a round, so that the Speaker can undo that bell."""

    def __init__(self, live: Playable) -> None:
        self._live = live
        self._token = ""
        self._task: asyncio.Task[None] | None = None
        self.follow()

    def follow(self) -> None:
        night = self._live.now.night
        if round_token(night) != self._token:
            self.stop()
            self._token = round_token(night)
            if (seconds := time_left(night, steady_clock.now())) is not None:
                self._task = asyncio.create_task(self._ring_in(seconds))

    async def _ring_in(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        night = self._live.now.night
        if not night.bell:
            with contextlib.suppress(Refused, Denied):
                await self._live.send([command_from(this_round(night, "bell"))], SERVER)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
