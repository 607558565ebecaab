"""The browser edition in Chromium, beside the laptop's. It needs the build that `scripts.other_systems` makes."""

import asyncio
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmark.figures import Figures
from tests.support.screens import new_event, next_action, open_tab, press
from tests.support.server import Server
from tests.support.static_host import StaticHost, Tablet

# As a pad sends it. The answer comes once it is stored.
_TAP = """async (pad) => {
  const [{ night, key }, start] = [JSON.parse(pad.dataset.state), performance.now()];
  const body = JSON.stringify({ do: "tally", table: 1, team: Math.random() < 0.5 ? "A" : "B", points: 1 });
  const headers = { Authorization: `Bearer ${key}` };
  const address = `${document.body.dataset.root}/api/nights/${night}/commands`;
  const answer = await fetch(address, { method: "POST", body, headers });
  if (!(await answer.json()).seq) throw new Error("The tap was refused.");
  return performance.now() - start;
}"""


def _in_a_browser(figures: Figures, folder: Path, runs: int) -> None:
    with sync_playwright() as playwright, Tablet(playwright, folder / "profile") as tablet:
        with StaticHost(folder / "host") as host:
            tablet.start(host.url).get_by_text("What kind of night?").wait_for()
            figures.add("Browser edition: fetched before the first night", host.bytes_sent() / 1e6, "MB", 15)
        for run in range(runs):
            tablet.context.close()
            server, start = Server(folder / f"beside-{run}"), time.perf_counter()
            with server:
                server.http.get("/host")
                native = time.perf_counter() - start
            app = tablet.start(host.url)
            app.get_by_text("What kind of night?").wait_for()
            shown = "performance.timeOrigin + performance.getEntriesByType('navigation')[0].domInteractive"
            warm = app.locator("body").evaluate(f"() => {shown} - top.performance.timeOrigin") / 1000
            figures.add("Browser edition: a warm start, offline", warm, "s")
            figures.add("The same, over the laptop's launch", warm / native, most=4)
            new_event(app, "On paper, with this device at the head table")
            press(app, "Set up the night")
            open_tab(app, "Play")
            next_action(app, "to start round 1")
            press(app, "Keep their score on this device")
            taps = [tablet.page.wait_for_timeout(200) or app.locator("#pad").evaluate(_TAP) for _ in range(20)]
            figures.add("Browser edition: a tap is stored, median of 20", median(taps), "ms", 50)


async def measure(figures: Figures, folder: Path, runs: int) -> None:
    await asyncio.to_thread(_in_a_browser, figures, folder, runs)
