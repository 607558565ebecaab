"""A room of simulated phones, with a console and a big screen, that listen and fetch as the real pages do."""

import asyncio
import itertools
import time
from collections.abc import Callable

from benchmark.wire import Line, Socket, fetch
from tests.support.server import Night

_IDS = itertools.count()


async def until(check: Callable[[], object]) -> None:
    async with asyncio.timeout(120):
        while not check():  # noqa: ASYNC110 - an event for each phone would cost more
            await asyncio.sleep(0.002)


class Page:
    def __init__(self, night: Night, path: str, seat: str, key: str) -> None:
        self.port, self.key = night.server.port, key
        self.path, self.live = f"{night.base}{path}", f"{night.base}/live/{seat}"
        self.score = b""
        self.heard_at = self.fetched_at = 0.0
        self.fetching: asyncio.Task[None] | None = None
        self._stale = False

    async def connect(self) -> None:
        socket = await Socket.open(self.port)
        assert isinstance(socket, Socket)
        self.transport = socket.transport
        await socket.listen(self.live, self.key, self._hear)

    def _hear(self, message: bytes) -> None:
        if message.startswith(b'{"type":"score"'):
            self.score, self.heard_at = message, time.perf_counter()
        elif message.startswith(b'{"type":"changed"'):
            self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if self.fetching is None or self.fetching.done():
            self.fetching = asyncio.create_task(self._fetch())

    async def _fetch(self) -> None:
        while self._stale:
            self._stale = False
            await fetch(self.port, self.path, self.key)
            self.fetched_at = time.perf_counter()


class Scorer:
    """Enters every roll at one table, with the fields that a pad sends."""

    def __init__(self, night: Night, table: dict, key: str, when: str) -> None:
        self.path, self.key, self.when = f"{night.api}/commands", key, when
        self.number, self.last, self.seat = table["table"], table["last"], table["next_seat"] or 1

    async def tap(self, line: Line) -> None:
        serial = next(_IDS)
        # The head table only misses, or the bell would ring.
        outcome = "one" if serial % 9 < 4 and self.number > 1 else "miss"
        body = (
            f'{{"do":"roll","id":"phone-{serial:09}",{self.when},"table":{self.number},'
            f'"after":"{self.last}","seat":{self.seat},"outcome":"{outcome}"}}'
        )
        self.last, self.seat = f"phone-{serial:09}", self.seat % 4 + 1 if outcome == "miss" else self.seat
        status = await line.ask(self.path, self.key, body)
        assert status == 200, f"A tap was refused: {status}"


class Crowd:
    """At each table, one phone has the pad open and three have their own sheets."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.keys = night.server.http.get(f"{night.api}/keys").json()
        self.by_player = {
            player: Page(night, "/me" if place % 4 else "/me/pad", "me", key)
            for place, (player, key) in enumerate(self.keys["players"].items())
        }
        self.phones = list(self.by_player.values())
        self.front = [Page(night, f"/{name}", name, night.server.key) for name in ("speaker", "screen")]

    def take_seats(self) -> None:
        summary = self.night.summary()
        tables, when = summary["tables"], f'"game":{summary["game"]},"round":{summary["round"]}'
        self.scorers = [Scorer(self.night, t, self.keys["tables"][str(t["table"])], when) for t in tables]
        self.at = [[self.by_player[player] for player in table["seats"]] for table in tables]

    async def connect(self) -> None:
        await asyncio.gather(*(page.connect() for page in self.phones + self.front))

    def disconnect(self) -> None:
        for page in self.phones + self.front:
            page.transport.abort()

    async def settle(self) -> None:
        """Waits for the pages that are being fetched, and raises if one failed."""
        await asyncio.gather(*(page.fetching for page in self.phones + self.front if page.fetching))

    async def all_shown(self) -> None:
        for table in range(len(self.at)):
            await self.shown_at(table)

    async def shown_at(self, table: int) -> None:
        """Waits until all four phones have that table's latest tap."""
        last = self.scorers[table].last.encode()
        await until(lambda: all(last in phone.score for phone in self.at[table]))

    async def speak(self, body: str) -> None:
        line = await Line.open(self.night.server.port)
        assert await line.ask(f"{self.night.api}/commands", self.night.server.key, body) == 200
        line.transport.close()
