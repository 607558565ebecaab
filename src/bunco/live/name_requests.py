"""Online, withdraws a request for a name once its page has been closed, or it has grown old."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Protocol

from bunco.game.fields import PlayerId
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.live.online import Tempo
from bunco.running.notes import Notes
from bunco.running.online.joining import without_request
from bunco.running.situation import Situation


class Editable(Protocol):
    now: Situation

    async def edit(self, edit: Callable[[Draft], None]) -> None: ...


class NameRequests:
    """The times are not stored, so after a restart every request has its whole time again."""

    def __init__(self, live: Editable, tempo: Tempo) -> None:
        self._live, self._tempo = live, tempo
        self._made_at: dict[str, float] = {}  # both by token
        self._seen_at: dict[str, float] = {}
        self._task: asyncio.Task[None] | None = None
        self.follow()

    def follow(self) -> None:
        """Called when the notes have changed."""
        tokens, now = [asking.token for asking in self._live.now.notes.asking.values()], time.monotonic()
        self._made_at = {token: self._made_at.get(token, now) for token in tokens}
        self._seen_at = {token: self._seen_at.get(token, now) for token in tokens}
        if not tokens:
            self.stop()
        elif self._task is None:
            self._task = asyncio.create_task(self._run())

    def saw_the_page(self, player: PlayerId | None) -> None:
        """The page that waits for that name fetches itself every second."""
        if asking := self._live.now.notes.asking.get(player or ""):
            self._seen_at[asking.token] = time.monotonic()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def _lapsed(self, notes: Notes) -> list[PlayerId]:
        now = time.monotonic()
        return [
            player
            for player, asking in notes.asking.items()
            if now - self._made_at.get(asking.token, now) > self._tempo.request
            or (asking.allowed is None and now - self._seen_at.get(asking.token, now) > self._tempo.unwatched)
        ]

    def _withdraw(self, draft: Draft) -> None:
        for player in self._lapsed(draft.notes):
            draft.notes = without_request(draft.notes, player)

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(self._tempo.tick)
            if self._lapsed(self._live.now.notes):
                with contextlib.suppress(Denied):  # the disk may be full: the next tick looks again
                    await self._live.edit(self._withdraw)
