"""A saved night of 1,600 players and every roll: opening it, the memory that it takes, and starting beside it."""

import asyncio
import json
import time
from pathlib import Path
from random import Random

import psutil

from benchmark.crowd import Crowd
from benchmark.figures import Figures
from benchmark.wire import fetch
from tests.support.engine import Game
from tests.support.server import HOST_KEY, Night, Server


def every_roll(guests: int) -> tuple[list[str], int]:
    """The lines of 18 rounds, and how many of them make 9. The last round is left open."""
    chance, game, half = Random(1), Game(guests), 0

    def enter(do: str, number: int, **fields: object) -> None:
        game_number, round = game.night.game_and_round
        stamp = {"id": f"phone-{game.night.moment:09}", "at": "2026-01-01T20:00:00.000+00:00", "by": "table"}
        after = game.night.tables[number - 1].last.id
        game.do(do, table=number, game=game_number, round=round, after=after, **stamp, **fields)

    for index in range(18):
        while busy := [n for n, table in enumerate(game.night.tables, 1) if table.call != "over"]:
            for number in busy:
                dice = [chance.randint(1, 6) for _ in range(3)]
                enter("roll", number, seat=game.night.tables[number - 1].next_seat or 1, dice=dice)
        half = len(game.lines) if index == 8 else half
        if index < 17:
            for number, table in enumerate(game.night.tables, 1):
                enter("result", number, winners=table.team(table.score.leader))
            game.do("end_round")
            game.next_round()
    return list(map(json.dumps, game.lines)), half


async def _open(night: Night, other: Night) -> tuple[float, float]:
    """How long it took, and the slowest answer that another night gave meanwhile."""
    start, slowest = time.perf_counter(), 0.0
    opening = asyncio.create_task(fetch(night.server.port, f"{night.base}/speaker", HOST_KEY))
    while not opening.done():
        asked = time.perf_counter()
        await fetch(other.server.port, f"{other.base}/table/1", HOST_KEY)
        slowest = max(slowest, time.perf_counter() - asked)
        await asyncio.wait([opening], timeout=0.05)
    await opening
    return time.perf_counter() - start, slowest


def _launch(server: Server) -> float:
    server.kill()
    start = time.perf_counter()
    server.start().http.get("/host").raise_for_status()
    return time.perf_counter() - start


def _megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    lines, half = every_roll(1600)
    figures.add("Commands in the saved night", len(lines) - 1)
    with Server(folder / "saved") as server:
        for _ in range(runs):
            figures.add("Launch to first page, with no nights", _launch(server), "s", 1.5)
        for _ in range(runs):
            server.restart()
            file, start = "\n".join(lines).encode(), time.perf_counter()
            whole = Night(server, server.http.post("/api/nights", content=file).json()["code"])
            figures.add("Restore it from its file", time.perf_counter() - start, "s")
            figures.add("Memory after that", _megabytes(server), "MB", 400)
        first_half = Night(server, server.http.post("/api/nights", content="\n".join(lines[:half])).json()["code"])
        other = server.night(12, start=True)
        for _ in range(runs):
            figures.add("Launch to first page, with those nights saved", _launch(server), "s", 1.5)
            other.page("/table/1")
            took, slowest = await _open(whole, other)
            figures.add("Open it", took, "s")
            figures.add("Slowest answer from another night meanwhile", slowest * 1000, "ms")
            crowd = Crowd(whole)
            await crowd.connect()
            for page in crowd.phones + crowd.front:
                page.refresh()
            await crowd.settle()
            whole.file()
            figures.add("Memory with it open and 1,600 phones", _megabytes(server), "MB", 400)
            crowd.disconnect()
            took_half, _ = await _open(first_half, other)
            figures.add("Time to open a command, whole night over half", took / len(lines) / (took_half / half))
