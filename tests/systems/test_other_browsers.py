"""A round in real Firefox and real WebKit."""

import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

from scripts.other_systems import GECKODRIVER
from tests.support.server import eventually
from tests.support.static_host import NAME, StaticHost
from tests.systems.test_browser_edition import WORKBOOK

pytestmark = pytest.mark.systems

WATCH = """window.faults = [];
for (const type of ["error", "unhandledrejection"]) addEventListener(type, (e) => faults.push(e.message ?? e.reason))"""
# As Firefox is reported to when offline, though not every release does. Every worker imports this file first.
REFUSE_A_WORKERS_FETCH = """(async () => {
  const files = await caches.open((await caches.keys()).find((name) => name.includes(" files ")));
  const kept = await files.match("channels.js");
  const refusal = "if (!self.document) self.fetch = async () => { throw new TypeError('NetworkError') };";
  await files.put("channels.js", new Response(refusal + (await kept.text()), kept));
})().then(arguments[0])"""
NEW_NIGHT = "#/host/new?kind=event&scoring=paper&step=guests"
CHOOSE = """found.files = ((chosen) => (chosen.items.add(new File([new Uint8Array(%s)], "list.xlsx")), chosen.files))(
    new DataTransfer()), found.dispatchEvent(new Event("input", { bubbles: true }))"""


def firefox(host=None):
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = "/usr/bin/firefox-esr"
    options.set_preference("network.proxy.type", 0)
    if host:
        options.set_preference("network.dns.localDomains", NAME)
        options.accept_insecure_certs = True
    # System access is for Work Offline, which is in Firefox's own menu.
    service = webdriver.FirefoxService(str(GECKODRIVER), service_args=["--allow-system-access"])
    return webdriver.Firefox(options, service)


def webkit(host=None):
    (browser, *_) = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location, options.page_load_strategy = str(browser), "none"
    options.add_argument("--automation")
    if host:
        options.add_argument(f"--proxy=http://127.0.0.1:{host.port}")
        options.accept_insecure_certs = True
    return webdriver.WebKitGTK(options=options, service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture
def display(monkeypatch):
    """A screen and a message bus of WebKit's own."""
    with (
        subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24"], stdout=subprocess.PIPE, text=True
        ) as screen,
        subprocess.Popen(["dbus-daemon", "--session", "--print-address"], stdout=subprocess.PIPE, text=True) as bus,
    ):
        monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
        for name in ("NO_AT_BRIDGE", "WEBKIT_DISABLE_COMPOSITING_MODE"):
            monkeypatch.setenv(name, "1")
        monkeypatch.setenv("SE_OFFLINE", "true")
        monkeypatch.setenv("SE_AVOID_STATS", "true")
        yield
        screen.terminate()
        bus.terminate()


class Window:
    def __init__(self, driver):
        self.driver = driver

    def _try(self, step):
        def attempt():
            try:
                return step()
            except WebDriverException:
                return None

        return eventually(attempt, 120)

    def open(self, link, ready):
        self.driver.get(link)
        self.shows(*ready)
        self._try(lambda: self.driver.execute_script("return document.readyState === 'complete'"))
        self.driver.execute_script(WATCH)

    def in_the_frame(self, selector, text, then="true"):
        """WebKit's driver loses hold of a frame that is still loading, so this goes through the page."""
        script = f"""const found = document.querySelector("iframe").contentDocument.querySelector(arguments[0]);
            return found.ownerDocument.readyState === "complete" &&
                found.textContent.includes(arguments[1]) && ({then}, true)"""
        self._try(lambda: self.driver.execute_script(script, selector, text))

    def shows(self, selector, text):
        self._try(lambda: text in self.driver.find_element(By.CSS_SELECTOR, selector).text)

    def tap(self, selector):
        time.sleep(0.7)  # a quicker tap on something new is taken for half of a double tap
        self._try(
            lambda: next(
                (
                    each.click() or True
                    for each in self.driver.find_elements(By.CSS_SELECTOR, selector)
                    if each.is_displayed()
                ),
                None,
            )
        )


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_round_is_played(server, display, start):
    night = server.night(4, games=1, targets=[1, 2])
    with start() as driver:
        window = Window(driver)
        window.open(night.link("speaker").replace(server.url, server.local), ("h1", "Ready"))
        window.tap("#main-action button")
        window.shows("h1", "Playing")
        assert driver.execute_script("return window.faults") == []
        window.open(night.link(1).replace(server.url, server.local), ("#call", "Roll ones"))
        for selector in ("[data-tap='points 1 2']", "[data-tap='who 0 bunco']", "[data-tap='tally 3 bunco']"):
            window.tap(selector)
        window.shows("#call", "Bell!")
        for selector in ("[data-open=options]", "[data-open=winners]", "#winners [value='1']", "#winners [value='3']"):
            window.tap(selector)
        window.shows("#call", "Ann & Cora won")
        eventually(lambda: night.table(1)["winners"])
        night.do("end_round")
        night.do("start_round")
        window.shows("#call", "Roll twos")
        assert driver.execute_script("return window.faults") == []
    assert (night.sheet("p3")["wins"], night.sheet("p3")["buncos"], night.sheet("p2")["losses"]) == (1, 1, 1)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_the_browser_edition_starts_offline_and_keeps_a_night(display, start, tmp_path):
    with ExitStack() as online, start(host := online.enter_context(StaticHost(tmp_path / "host"))) as driver:
        window = Window(driver)
        driver.get(host.url + NEW_NIGHT)
        window.in_the_frame("button.primary.big", "Set up", "found.click()")
        window.in_the_frame("#page[data-night]", "Bunco night")
        if start is firefox:
            driver.execute_async_script(REFUSE_A_WORKERS_FETCH)
        driver.get("about:blank")
        eventually(lambda: driver.current_url == "about:blank")
        online.close()
        if start is firefox:
            with driver.context(driver.CONTEXT_CHROME):
                driver.execute_script("Services.io.offline = true")
        driver.get(host.url)
        window.in_the_frame("article h3", "Bunco night")

        # A workbook is read as a PDF is made: by a second worker, with a library of its own.
        driver.execute_script("location.hash = arguments[0]", NEW_NIGHT)
        window.in_the_frame("input[type=file][data-previewed]", "", CHOOSE % list(WORKBOOK.read_bytes()))
        window.in_the_frame("#preview-count", "4 guests")
