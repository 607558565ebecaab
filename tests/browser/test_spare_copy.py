"""A hall on a shared server loses the internet, and the night goes on in another edition."""

import re
import shutil
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import bunco
from tests.support.chromium import LAPTOP
from tests.support.screens import Pad, click, host_page, new_event, next_action, open_tab, press, set_up
from tests.support.server import Night, Server, eventually, guests
from tests.support.shared import SharedServer

SAVE, LOST = "Save the night's file", "The connection is lost"
_KEPT = """import(document.querySelector('[src$="main.js"]').src.replace("page/main", "spare/kept"))
  .then((kept) => kept.keptCopies())
  .then((copies) => copies.map(({ code, data }) => [code, new TextDecoder().decode(data)]))"""
_WORKERS = "navigator.serviceWorker.getRegistrations().then((all) => all.filter((each) => each.active).length)"


def secure(server):
    """Unlike bunco.test, 127.0.0.1 may have a service worker."""
    server.url = server.local
    return server


@pytest.fixture
def server(tmp_path):
    with secure(SharedServer(tmp_path / "shared")) as running:
        yield running


def kept(page):
    return dict(page.evaluate(_KEPT))


def has_kept(page, night, seconds=10):
    """By default, sooner than the usual gap between two fetches."""
    commands = night.file().decode().split("\n", 1)[1]
    eventually(lambda: kept(page).get(night.code, "").endswith(commands), seconds)


def console_of(devices, night):
    console = devices.open(night.server.link, LAPTOP)
    console.goto(f"{night.server.url}{night.base}/speaker")
    has_kept(console, night)
    eventually(lambda: console.evaluate(_WORKERS))
    return console


def saved(page):
    with page.expect_download() as download:
        press(page, SAVE)
    assert download.value.suggested_filename.endswith(".bunco.jsonl")
    return Path(download.value.path())


def table_codes(night):
    return re.findall(r": <b>([A-Z]{4})</b>", night.page("/speaker/phones"))


@contextmanager
def proxy_with_nobody_behind_it(port, status):
    class Refusal(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Refusal) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_the_night_goes_on_on_a_laptop(devices, server, tmp_path):
    host = server.host()
    console = devices.open(host.link, LAPTOP)
    console.goto(f"{server.url}/host/new?kind=event&step=title")
    expect(console.locator("#needs-the-internet")).to_contain_text("need the internet all night")
    console.go_back()
    new_event(console, title="Hall Bunco").locator("textarea").fill("\n".join(guests(12)))
    night = set_up(console, host)
    open_tab(console, "Get ready")
    expect(console.get_by_text("This device keeps a spare copy")).to_be_visible()
    open_tab(console, "Play")
    next_action(console, "round 1")
    eventually(lambda: night.summary()["phase"] == "playing")
    night.play(2)
    has_kept(console, night)
    before, codes = night.summary(), table_codes(night)
    expect(console.locator("#cut-off")).to_be_hidden()

    server.kill()
    expect(console.locator("#cut-off")).to_contain_text(re.compile(r"from \d+:\d\d\s[AP]M .*, before game 1, round 3"))
    first = saved(console)
    failed = []
    console.on("requestfailed", lambda request: "/spare-copy/" in request.url and failed.append(request.url))
    console.reload()
    expect(console.locator("h1")).to_have_text(LOST)
    expect(console.locator("#copies")).to_contain_text(re.compile("Hall Bunco.*before game 1, round 3", re.DOTALL))
    second = saved(console)
    assert first.read_bytes() == second.read_bytes()
    assert not failed

    with Server(tmp_path / "laptop") as laptop:
        spare = host_page(devices, laptop)
        press(spare, "Restore a night")
        spare.locator("[type=file]").set_input_files(second)
        press(spare, "Restore from this file")
        spare.wait_for_url("**/n/**")
        restored = Night(laptop, spare.url.split("/")[4])
        assert restored.summary()["players"] == before["players"]
        assert (restored.code, table_codes(restored)) == (night.code, codes)
        next_action(spare, "round 3")
        pad = Pad(devices.open(restored.link("room")))
        pad.page.locator("[name=code]").fill(codes[1])
        click(pad.page.locator("#table-code button"))
        pad.tap("points 0 2")
        eventually(lambda: pad.page.wait_for_timeout(10) or restored.table(2)["points"]["A"] == 2)

    server.start()
    expect(console.locator("h1")).to_have_text("Ready for round 3")


def test_taps_are_fetched_seldom_but_the_last_is_not_missed(devices, server):
    night = server.host().night(start=True)
    console, fetched = console_of(devices, night), []
    console.on("request", lambda request: request.url.endswith("/file") and fetched.append(request))
    pad = Pad(devices.open(night.link(2)))
    for _ in range(5):
        pad.tap("points 0 1")
        pad.wait_until_sent()
        console.wait_for_timeout(400)
    has_kept(console, night, 30)
    assert len(fetched) <= 2

    pad.tap("points 0 2")
    expect(console.get_by_role("link", name=re.compile("^Table 2"))).to_contain_text("7")
    press(console, "All nights")
    console.wait_for_url("**/host")
    has_kept(console, night)


def test_an_error_never_takes_the_copys_place(devices, server):
    night = server.host().night(start=True)
    console = console_of(devices, night)
    before = kept(console)
    for status in (502, 200):
        console.route("**/file", lambda route, _, status=status: route.fulfill(status=status, body="<h1>Sign in</h1>"))
        with console.expect_response("**/file"):
            night.play()
        console.wait_for_timeout(300)
        assert kept(console) == before


def test_a_copy_that_could_not_be_kept_is_not_claimed(devices, server):
    night = server.host().night()
    console = devices.open(night.server.link, LAPTOP)
    console.add_init_script("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }")
    console.goto(f"{server.url}{night.base}/speaker/prepare")
    expect(console.get_by_text("couldn't keep a spare copy")).to_be_visible()
    expect(console.get_by_text("This device keeps a spare copy")).to_be_hidden()
    eventually(lambda: console.evaluate(_WORKERS))
    server.kill()
    for _ in ("the open page", "the offline page"):
        expect(console.get_by_text("has no spare copy")).to_be_visible()
        expect(console.get_by_role("button", name=SAVE)).to_have_count(0)
        console.reload()


def test_five_nights_are_kept_until_she_erases_everything(devices, server):
    host = server.host()
    nights = [host.night(4) for _ in range(6)]
    console = console_of(devices, nights[0])
    for night in nights[1:]:
        console.goto(f"{server.url}{night.base}/speaker")
        has_kept(console, night)
    assert kept(console).keys() == {night.code for night in nights[1:]}
    console.goto(f"{server.url}/host/device")
    click(console.locator("[data-open]", has_text="Erase everything"))
    console.locator("[name=sure]").fill("erase")
    console.keyboard.press("Enter")
    expect(console.locator("h1")).to_have_text("Everything is erased")
    assert (kept(console), console.evaluate(_WORKERS)) == ({}, 0)


def test_the_worker_stands_in_for_a_proxys_error_or_silence_and_for_nothing_else(devices, server):
    night = server.host().night(start=True)
    console, answered = console_of(devices, night), set()
    console.on("response", lambda response: response.from_service_worker and answered.add(response.url))
    console.reload()
    open_tab(console, "History")
    console.goto(f"{server.url}{night.base}/screen")
    with console.expect_download():
        console.evaluate("(address) => location.assign(address)", f"{night.base}/speaker/file")
    assert answered == {f"{server.url}{night.base}/speaker"}

    console.goto("about:blank")
    server.kill()
    for status, path in ((502, "/host"), (503, f"{night.base}/speaker/history"), (504, "/")):
        with proxy_with_nobody_behind_it(server.port, status):
            console.goto(server.url + path)
            expect(console.get_by_role("button", name=SAVE)).to_be_visible()
    with socket.create_server(("127.0.0.1", server.port)):
        console.goto(night.server.link)
        expect(console.locator("h1")).to_have_text(LOST)


def test_the_offline_page_outlasts_an_upgrade(devices, tmp_path):
    package = shutil.copytree(Path(bunco.__file__).parent, tmp_path / "installed/bunco")
    with secure(SharedServer(tmp_path / "data", env={"PYTHONPATH": str(package.parent)})) as server:
        console = console_of(devices, server.host().night())
        old = console.evaluate("caches.keys()")
        server.kill()
        console.reload()
        with (package / "web/static/style/base.css").open("a") as styles:
            styles.write("h1 { word-spacing: 7px; }")
        server.start()
        expect(console.locator("h1")).to_have_text("Ready for round 1")
        eventually(lambda: len(names := console.evaluate("caches.keys()")) == 1 and names != old)
        server.kill()
        console.reload()
        expect(console.get_by_role("heading", name=LOST)).to_have_css("word-spacing", "7px")
        assert saved(console).stat().st_size


def test_nobody_else_has_any_of_it(server, tmp_path):
    host = server.host()
    night = host.night()
    night.form("/speaker/kind", kind="home", phones="yes", sure="yes")
    assert "spare/" in night.page("/speaker")
    assert "needs-the-internet" not in night.page("/speaker/prepare")
    friends = host.http.get(f"{night.base}/speaker", headers={"Authorization": f"Bearer {night.key('p1')}"})
    practice = Night(host, host.http.post("/host/practice").json()["go"].split("/")[2])
    pages = [friends.raise_for_status().text, practice.page("/speaker"), night.page("/screen")]
    with Server(tmp_path / "laptop") as laptop:
        pages += [
            laptop.http.get(path).raise_for_status().text for path in ("/host", "/host/new?kind=event&step=title")
        ]
        pages.append(laptop.night().page("/speaker/prepare"))
        assert laptop.http.get("/spare-copy.js").status_code == 404
    for page in pages:
        assert not re.search("spare|needs-the-internet", page)
