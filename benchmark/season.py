"""A group's page, with a hundred nights behind it."""

import asyncio
import re
import time
from pathlib import Path

from benchmark.figures import Figures
from tests.support.server import Server

NIGHTS = 100


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    with Server(folder / "season") as server:
        first = server.night(24)
        first.play(18)
        server.http.post(f"/host/nights/{first.code}/again")
        untimed = re.sub(rb'"at":"[^"]*",', b"", first.file())  # or each would be refused as a copy of the first
        for _ in range(NIGHTS - 1):
            code = server.http.post("/api/nights", content=untimed).json()["code"]
            server.http.post("/host/groups/1", data={"night": code, "same": "yes"})
        for _ in range(runs):
            server.restart()
            server.http.get("/host")
            await asyncio.sleep(4)  # as long as a host takes to find the link
            start = time.perf_counter()
            page = server.http.get("/host/groups/1").text
            figures.add(f"A season of {NIGHTS} nights, first view after a start", time.perf_counter() - start, "s", 0.3)
            assert f"after {NIGHTS} nights" in page
