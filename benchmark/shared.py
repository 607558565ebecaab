"""A shared server: 500 nights at home at once, 10,000 idle hosts, and one host who asks for all that she may."""

import asyncio
import os
import shutil
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from statistics import quantiles

import psutil

from benchmark import stalls
from benchmark.crowd import Crowd
from benchmark.figures import Figures
from benchmark.live import steady_taps
from benchmark.saved import every_roll
from benchmark.wire import Line, fetch
from tests.support.server import Night, guests
from tests.support.shared import Host, SharedServer

_IDLE, _PLAYING = 10_000, 500
# At each table. A roll takes 4 seconds, and two in five score.
_SECONDS_A_TAP = {"counting points": 10, "tapping every roll": 4}


def _start(server: SharedServer, host: Host) -> float:
    server.kill()
    began = time.perf_counter()
    server.start()
    host.http.get("/host").raise_for_status()
    return time.perf_counter() - began


def _add_idle_hosts(server: SharedServer, model: Host) -> None:
    """Each has a copy of one host's folder, and a night's code of her own in the server's list."""
    with closing(sqlite3.connect(server.folder / "hosts.db")) as sql, sql:
        for _ in range(_IDLE):
            row = "(NULL, randomblob(32), randomblob(16), '', :now, :now)"
            id = sql.execute(f"INSERT INTO hosts VALUES {row}", {"now": time.time()}).lastrowid
            sql.execute("INSERT INTO codes VALUES (?, ?)", (f"{id:06}", id))
            shutil.copytree(model.folder, model.folder.with_name(str(id)))
    os.sync()  # or the taps that are timed next would wait for the disk to take all those copies


def _at_home(server: SharedServer) -> Crowd:
    night = server.host().night(12)
    night.form("/speaker/kind", kind="home", phones="yes").raise_for_status()
    night.do("start_round")
    crowd = Crowd(night)
    crowd.take_seats()
    del crowd.front[1:]  # a home has no big screen
    night.server.http.close()
    return crowd


def _at_her_limits(night: Night) -> dict[str, Callable[[], Awaitable[object]]]:
    host, file = night.server, "\n".join(every_roll(400)[0]).encode()
    one_by_one = {
        **stalls.requests(night),
        "a list of 4,000": lambda: night.form("/speaker/guests/preview", names="\n".join(guests(4000))),
        "a restore": lambda: host.http.post("/host/restore", files={"file": ("a", file)}).raise_for_status(),
        "everything": lambda: host.http.get("/host/everything").raise_for_status(),
    }

    def pdf() -> object:
        return night.form("/speaker/kit", parts=["signs", "door"], tables=100)

    return {name: lambda work=work: asyncio.to_thread(work) for name, work in one_by_one.items()} | {
        "200 pages at once": lambda: asyncio.gather(
            *(fetch(host.port, f"{night.base}/speaker/{page}", host.key) for page in ("door", "sheets") * 100)
        ),
        "6 PDFs at once": lambda: asyncio.gather(*(asyncio.to_thread(pdf) for _ in range(6))),
    }


async def _beside_a_greedy_host(server: SharedServer) -> tuple[float, str]:
    night, neighbor = server.host().night(400), _at_home(server)
    night.play(6)
    night.do("start_round")
    line = await Line.open(server.port)
    found = [
        (await stalls.slowest_tap(neighbor.scorers[1], line, work()), name)
        for name, work in _at_her_limits(night).items()
    ]
    line.transport.close()
    return max(found)


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    with SharedServer(folder / "shared") as server:
        first = server.host()
        first.night(12).play(3)
        for _ in range(runs):
            figures.add("Shared: launch to a host's page, 1 host", _start(server, first), "s")
        _add_idle_hosts(server, first)
        for _ in range(runs):
            figures.add("Shared: the same, 10,000 hosts", _start(server, first), "s")
        await asyncio.sleep(3)  # the server is still compiling its templates
        for _ in range(runs):
            slowest, during = await _beside_a_greedy_host(server)
            print(f"The slowest tap beside a host at her limits was during {during}.")
            figures.add("Shared: slowest tap beside a host at her limits", slowest * 1000, "ms", 100)
        server.restart()
        crowds = []
        for _ in range(_PLAYING):
            crowds.append(_at_home(server))
            await crowds[-1].connect()
        for crowd in crowds:
            crowd.front[0].refresh()  # as its host has, who is looking at it
            await crowd.settle()
        for _ in range(runs):
            for way, seconds in _SECONDS_A_TAP.items():
                async with steady_taps(*crowds, a_second=3 * _PLAYING // seconds) as delays:
                    await asyncio.sleep(15)
                ended = time.perf_counter()
                await asyncio.gather(*(crowd.settle() for crowd in crowds))
                figures.add(f"Shared: 500 nights {way}, the hosts' screens catch up", time.perf_counter() - ended, "s")
                slow = quantiles(delays, n=100)[98] * 1000
                figures.add(f"Shared: 500 nights {way}, tap to phones, 99th percentile", slow, "ms", 100)
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
            figures.add("Shared: memory with 500 nights and 6,000 phones", memory, "MB", 1000)
        for crowd in crowds:
            crowd.disconnect()
            await crowd.settle()
