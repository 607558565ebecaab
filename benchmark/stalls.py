"""The longest that one request holds up another table's tap, in a night of 400 guests."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmark.crowd import Crowd, Scorer
from benchmark.figures import Figures
from benchmark.wire import Line
from tests.support.pictures import picture
from tests.support.server import Night, Server, bearer, guests

_RULES = {"games": 3, "targets": "1-6", "bell_at": 21, "bunco_points": 21, "mini_points": 5, "once_around": "yes"}
_PLACE = {"game": 2, "round": 1, "table": 9}


def requests(night: Night) -> dict[str, Callable[[], object]]:
    http, photo = night.server.http, picture("Logo", (6000, 4000), "JPEG")
    export = "\n".join(
        ["Order,Name,Email,Qty", *(f"{n // 3},{name},{n}@example.org,1" for n, name in enumerate(guests(400)))]
    )
    saw = {"points": [0, 0], "buncos": ["p1"] * 200, "minis": ["p1"] * 200, "winners": None}
    report = {**_PLACE, "reason": "", "taps": [{"do": "undo", **_PLACE}] * 2000, "saw": saw}
    reports = [(json.dumps(report | {"id": str(n)}), bearer(night.key(n // 2 + 1))) for n in range(100)]
    pages = ("", "/door", "/seats", "/sheets", "/history", "/phones", "/links", "/parties", "/money", "/paper")
    return {
        "the Speaker's pages": lambda: [night.page(f"/speaker{page}") for page in pages],
        "a forecast": lambda: night.form("/speaker/plan", players=400, seconds_a_roll=4, seconds_a_move=90),
        "a guest list's preview": lambda: night.form("/speaker/guests/preview", names=export),
        "a 160 kB name": lambda: night.form("/speaker/guests/preview", names="A" + "\u0323\u0301" * 40_000),
        "a new night of 400": lambda: http.post("/host/nights", data={"kind": "event", "names": export}),
        "a 24 megapixel logo": lambda: http.post(
            f"{night.base}/speaker/theme", data={"color": "teal"}, files={"logo": ("a", photo)}
        ),
        "printouts, results and backup": lambda: [
            night.form("/speaker/kit", parts=["signs", "door"], tables=100),
            night.form("/speaker/results", kind="xlsx"),
            night.page("/speaker/file"),
        ],
        "100 large reports of refused taps": lambda: [
            *(http.post(f"{night.base}/set-aside", content=body, headers=key) for body, key in reports),
            night.page("/speaker"),
        ],
    }


async def slowest_tap(scorer: Scorer, line: Line, work: Awaitable[object]) -> float:
    asking, slowest = asyncio.ensure_future(work), 0.0
    while not asking.done():
        start = time.perf_counter()
        await scorer.tap(line)
        slowest = max(slowest, time.perf_counter() - start)
        await asyncio.sleep(0.005)
    await asking
    return slowest


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    for run in range(runs):
        with Server(folder / f"stalls-{run}") as server:
            night = server.night(400)
            night.play(6)
            night.do("start_round")
            crowd, line = Crowd(night), await Line.open(server.port)
            crowd.take_seats()
            await asyncio.sleep(3)  # the server is still compiling its templates
            for name, request in requests(night).items():
                slowest = await slowest_tap(crowd.scorers[1], line, asyncio.to_thread(request))
                figures.add(f"Slowest tap during {name}", slowest * 1000, "ms", 100)
            line.transport.close()
