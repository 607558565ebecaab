"""What a score pad loads, and how soon a tap shows in a browser slowed four times."""

import asyncio
from pathlib import Path
from statistics import median

from benchmark.figures import Figures
from tests.support.chromium import Devices, chromium
from tests.support.screens import Pad
from tests.support.server import Server

_BYTES = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""
# From the finger's lifting to just after the frame that holds the new score.
_TIME_TAPS = """window.delays = [];
addEventListener("pointerup", ({ timeStamp }) => { window.lifted = timeStamp }, true);
const note = () => delays.push(performance.now() - lifted);
addEventListener("click", () => requestAnimationFrame(() => setTimeout(note)))"""


def _in_a_browser(figures: Figures, folder: Path, runs: int) -> None:
    with Server(folder / "pad") as server, chromium() as browser, Devices(browser) as devices:
        for _ in range(runs):
            pad = Pad(devices.open(server.night(start=True).link(2), reduced_motion="no-preference"))
            pad.shows(0, 0)
            figures.add("All that a score pad loads", pad.page.evaluate(_BYTES) / 1000, "kB", 100)
            pad.page.context.new_cdp_session(pad.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            pad.page.evaluate(_TIME_TAPS)
            for points in range(1, 21):
                pad.key("points 0 1").tap()
                pad.page.wait_for_timeout(200)
                pad.shows(points, 0)
            figures.add("A tap shows, median of 20", median(pad.page.evaluate("delays")), "ms", 50)
            pad.page.close()


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    await asyncio.to_thread(_in_a_browser, figures, folder, runs)
