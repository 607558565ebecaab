"""400 tables and 1,600 sockets, against the real server in another process."""

import asyncio
import contextlib
import random
import sys
import time
from collections.abc import AsyncIterator
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import psutil

from benchmark.crowd import Crowd, Scorer, until
from benchmark.figures import Figures
from benchmark.wire import Line
from tests.support.server import Server

_SECONDS = 3
_STEADY = 150  # taps a second


async def _flat_out(server: Server, scorers: list[Scorer], lanes: int, crowd: Crowd | None) -> tuple[float, float]:
    """Taps a second, and the server's processor time for each, with that many in flight."""
    lines = [await Line.open(server.port) for _ in range(lanes)]
    process = psutil.Process(server.process.pid)
    taps, start, used = 0, time.perf_counter(), sum(process.cpu_times()[:2])

    async def lane(line: Line, mine: list[Scorer]) -> None:
        nonlocal taps
        for scorer in cycle(mine):
            if time.perf_counter() > start + _SECONDS:
                break
            await scorer.tap(line)
            taps += 1
        line.transport.close()

    await asyncio.gather(*(lane(line, scorers[n::lanes]) for n, line in enumerate(lines)))
    if crowd:
        await crowd.all_shown()
    return taps / (time.perf_counter() - start), (sum(process.cpu_times()[:2]) - used) / taps


@contextlib.asynccontextmanager
async def steady_taps(*crowds: Crowd, a_second: int = _STEADY) -> AsyncIterator[list[float]]:
    """Taps by the clock, however slow the answers. Gives the time from when each was due to each phone's hearing."""
    tables = [(crowd, table) for crowd in crowds for table in range(len(crowd.scorers))]
    lines = [await Line.open(crowd.night.server.port) for crowd, _ in tables]
    turns = [asyncio.Lock() for _ in lines]
    delays: list[float] = []
    going = True

    async def tap(place: int, due: float) -> None:
        crowd, table = tables[place]
        async with turns[place]:
            await crowd.scorers[table].tap(lines[place])
            await crowd.shown_at(table)
            delays.append(max(phone.heard_at for phone in crowd.at[table]) - due)

    async def keep_time() -> None:
        due = time.perf_counter()
        async with asyncio.TaskGroup() as taps:
            for place in cycle(random.Random(1).sample(range(len(lines)), len(lines))):
                await asyncio.sleep((due := due + 1 / a_second) - time.perf_counter())
                if not going:
                    return
                taps.create_task(tap(place, min(due, time.perf_counter())))

    ticking = asyncio.create_task(keep_time())
    yield delays
    going = False
    await ticking
    for line in lines:
        line.transport.close()


async def _bell(crowd: Crowd) -> float:
    start = time.perf_counter()
    await crowd.speak('{"do":"bell"}')
    await until(lambda: all(b'"bell":true' in phone.score for phone in reversed(crowd.phones)))
    took = max(phone.heard_at for phone in crowd.phones) - start
    await crowd.speak('{"do":"take_back","what":"bell"}')
    await until(lambda: all(b'"bell":false' in phone.score for phone in reversed(crowd.phones)))
    return took


async def _reconnect(crowd: Crowd) -> float:
    crowd.disconnect()
    await asyncio.sleep(0.5)
    async with steady_taps(crowd):
        start = time.perf_counter()
        await crowd.connect()
        for phone in crowd.phones:
            phone.refresh()
        await crowd.settle()
        return time.perf_counter() - start


async def _next_seats(crowd: Crowd, neighbours: Crowd) -> float:
    """Nobody taps between rounds, so the taps come from another night on the same server."""
    await asyncio.to_thread(crowd.night.finish_tables)
    async with steady_taps(neighbours):
        start = time.perf_counter()
        await crowd.speak('{"do":"end_round"}')
        await until(lambda: all(phone.fetched_at > start for phone in reversed(crowd.phones)))
        took = time.perf_counter() - start
    start = time.perf_counter()
    await crowd.speak('{"do":"start_round"}')
    await until(lambda: all(phone.fetched_at > start for phone in reversed(crowd.phones)))
    await crowd.settle()
    crowd.take_seats()
    return took


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    with Server(folder / "live") as server, Server(folder, (sys.executable, "-m", "benchmark.bare")) as bare:
        large, small = (Crowd(server.night(guests, start=True)) for guests in (1600, 64))
        for crowd in (large, small):
            crowd.take_seats()
            await crowd.connect()
        for _ in range(runs):
            yardstick, _ = await _flat_out(bare, large.scorers, 400, None)
            large.take_seats()
            rate, _ = await _flat_out(server, large.scorers, 400, large)
            figures.add("Taps a second on bare FastAPI", yardstick)
            figures.add("Taps a second, saved and shown", rate)
            figures.add("The second over the first", rate / yardstick, least=0.3)
            (_, few), (_, many) = [await _flat_out(server, crowd.scorers, 16, crowd) for crowd in (small, large)]
            figures.add("Processor time for a tap, 400 tables over 16", many / few, most=1.3)
            async with steady_taps(large) as delays:
                await asyncio.sleep(5)
            figures.add("Tap to its table's phones, 99th percentile", quantiles(delays, n=100)[98] * 1000, "ms", 100)
            figures.add("Bell to the last phone", await _bell(large) * 1000, "ms", 250)
            figures.add("All phones reconnect and fetch their page", await _reconnect(large), "s", 5)
            figures.add("All phones fetch their next seat", await _next_seats(large, small), "s", 5)
        for crowd in (large, small):
            crowd.disconnect()
            await crowd.settle()
