"""The browser edition's static folder, under a path of its own."""

import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

import bunco
from tests.browser.test_themes import BORDER
from tests.support.chromium import TABLET_ON_ITS_SIDE
from tests.support.living_room import play_to_the_prizes
from tests.support.pictures import picture
from tests.support.screens import (
    change_rules,
    choose,
    click,
    get_ready,
    new_event,
    next_action,
    open_tab,
    press,
)
from tests.support.server import GUESTS, Night, eventually
from tests.support.static_host import PATH, StaticHost, Tablet

pytestmark = pytest.mark.systems

WORKBOOK = Path(__file__).parents[1] / "data" / "guest-lists" / "exports" / "heading-as-guest.xlsx"
NEEDS_PHONES = re.compile("phone|scan|online|laptop", re.IGNORECASE)


@pytest.fixture
def tablet(tmp_path):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright, Tablet(playwright, tmp_path / "profile") as device:
        yield device


def saved(tablet, app, button):
    with tablet.page.expect_download() as download:
        press(app, button)
    return download.value.path().read_bytes()


def set_up(app, scoring):
    new_event(app, scoring)
    app.get_by_label("Guests' names").fill("\n".join(GUESTS[:4]))
    press(app, "Set up the night")
    change_rules(app, {"Games": 1, "Numbers to roll": "1, 2"})
    open_tab(app, "Play")
    expect(app.locator("h1")).to_have_text("Ready for round 1")


def offers_nothing_that_needs_phones(app):
    assert not NEEDS_PHONES.search(app.locator("#page").text_content())
    assert not app.locator(".qr, [href*=phones]").count()


def test_a_night_is_played_to_the_prizes_through_a_kill_and_with_no_network(tablet, tmp_path, server):
    with StaticHost(tmp_path / "host") as host:
        app = tablet.start(host.url)
        set_up(app, "On this device")
        assert host.bytes_sent() < 15_000_000
        for tab in ("Get ready", "Guests", "Seats", "Prizes", "Play"):
            open_tab(app, tab)
            offers_nothing_that_needs_phones(app)
        press(app, "Rules")
        tablet.page.wait_for_url("**/rules")
        tablet.page.reload()
        press(app, "← Back")
        next_action(app, "to start round 1")
        next_action(app, "Ring the bell")
        click(app.locator("#paper-tables button").first)
        expect(app.locator("h1")).to_have_text("All tables are done")
        tablet.kill()

    app = tablet.start(host.url)
    press(app, re.compile("^Continue Bunco night"))
    next_action(app, "End the round")
    with tablet.context.expect_page() as second:
        press(app, "Big screen")
    screen = tablet.heard(second.value).frame_locator("iframe")
    expect(screen.locator(".which").first).to_contain_text("Round 2")
    offers_nothing_that_needs_phones(screen)
    next_action(app, "to start round 2")
    next_action(app, "Ring the bell")
    expect(screen.locator(".screen.ringing")).to_be_visible()

    # The window that runs the engine goes, and the other carries on.
    tablet.page.close()
    tablet.page, app = second.value, screen
    click(app.get_by_role("link", name="Back to the night"))
    click(app.locator("#paper-tables button").first)
    next_action(app, "go to the prizes")
    while (heading := app.locator("#next").inner_text()).split("\n")[0] != "That's the night!":
        by_the_app = app.get_by_role("button", name=re.compile("Let the app roll"))
        click(by_the_app if by_the_app.count() else app.locator("#main-action button"))
        expect(app.locator("#next")).not_to_have_text(heading, use_inner_text=True)
    next_action(app, "winners' page")
    expect(app.locator("#toast")).to_have_text(re.compile("^Printing isn't set up yet"))

    file = saved(tablet, app, "Save the night's file")
    summary = bunco.summarise(bunco.replay(file))
    assert (summary["phase"], sum(sheet["wins"] for sheet in summary["players"].values())) == ("finished", 4)
    on_a_laptop = Night(server, server.http.post("/api/nights", content=file).json()["code"])
    assert on_a_laptop.summary()["prizes"] == summary["prizes"]


def test_workbooks_pictures_printing_groups_and_practice_work(tablet, tmp_path, own_server):
    with StaticHost(tmp_path / "host") as host:
        app = tablet.start(host.url)
        press(app, "Settings")
        press(app, "Set up printing now (26 MB)")
        expect(app.get_by_text("Printing works with no internet")).to_be_visible()

    press(app, "All nights")
    new_event(app, "On paper")
    old_file = {"name": "list.csv", "mimeType": "text/csv", "buffer": "José Peña\nAnn Lee".encode("cp1252")}
    app.get_by_label("Or choose a file").set_input_files(old_file)
    expect(app.get_by_label("Guests in row 1")).to_have_value("José Peña")
    app.get_by_label("Or choose a file").set_input_files(WORKBOOK)
    expect(app.locator("#preview-count")).to_contain_text("4 guests")
    press(app, "Set up the night")
    change_rules(app, {"Games": 1})
    press(app, "Estimate the time")
    expect(app.locator("#plan")).to_contain_text("For 4 guests")
    get_ready(app, "Date, reminder and theme")
    choose(app, "Harvest")
    expect(app.locator("body")).to_have_attribute("data-trim", "border")
    assert app.locator(".top").evaluate(BORDER, "::after") == "harvest.svg"
    logo = {"name": "logo.jpg", "mimeType": "image/jpeg", "buffer": picture("Logo", (3000, 2000), "JPEG")}
    app.get_by_label("Add a logo").set_input_files(logo)
    expect(app.locator("img.logo")).to_have_js_property("naturalWidth", 800)
    offers_nothing_that_needs_phones(app)
    get_ready(app, "Printouts")
    kit = PdfReader(io.BytesIO(saved(tablet, app, "Get the printouts (PDF)")))
    assert kit.pages[0].images and not NEEDS_PHONES.search(" ".join(page.extract_text() for page in kit.pages))

    first = own_server.night(4, title="From the laptop")
    first.play(2)
    own_server.http.post(f"/host/nights/{first.code}/again")
    group = {
        "name": "group.jsonl",
        "mimeType": "text/plain",
        "buffer": own_server.http.get("/host/groups/1/file").content,
    }
    press(app, "All nights")
    press(app, "Restore a night")
    app.get_by_label("Choose the file").set_input_files(group)
    press(app, "Restore from this file")
    expect(app.locator("#standings")).to_contain_text(GUESTS[0])
    assert saved(tablet, app, "Get a spreadsheet").startswith(b"PK")
    press(app, "Plan the next night")
    press(app, "Set up the night")
    press(app, "Set up another night too")
    back = saved(tablet, app, "Save the group's file")
    assert "not played yet" in own_server.http.post("/host/restore", files={"file": ("group", back)}).json()["say"]

    app = tablet.window(host.url)
    press(app, "Help")
    expect(app.locator("h1")).to_have_text("The handbook")
    press(app, "← Back")
    press(app, "Learn to play")
    press(app, "Roll")
    expect(app.locator("#points-0")).to_have_text("1")
    tablet.page.wait_for_url("**/me/pad*")
    tablet.page.reload()
    expect(app.locator("#points-0")).to_have_text("1")
    press(app, "Roll")
    expect(app.locator("#page")).to_contain_text("No ones, so that's a miss")


def test_printing_is_fetched_unasked_and_in_silence(tablet, tmp_path):
    tablet.saves_data = False
    with StaticHost(tmp_path / "host") as host:
        tablet.start(host.url)
        eventually(lambda: tablet.page.evaluate("fetch('library/typst?if-here').then((answer) => answer.ok)"), 60)
        assert "printing" not in tablet.page.locator("#news").text_content()


def test_full_storage_is_reported_and_an_update_waits_for_the_night(tablet, tmp_path):
    with StaticHost(tmp_path / "host") as host:
        app = tablet.start(host.url)
        set_up(app, "On paper, with this device at the head table")
        next_action(app, "to start round 1")
        press(app, "Keep their score on this device")
        click(app.locator("[data-tap='points 0 2']"))
        press(app, "Host's page")
        expect(app.locator("#waiting")).to_contain_text("2 to 0")

        (engine,) = tablet.page.workers
        engine.evaluate("""() => {
          self.put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
        }""")
        next_action(app, "Ring the bell")
        expect(app.locator("#cannot-save")).to_contain_text("storage is full")
        engine.evaluate("() => void (IDBObjectStore.prototype.put = self.put)")
        expect(app.locator("#cannot-save")).to_have_count(0)
        expect(app.locator("h1")).to_have_text("Playing, with scores on paper")
        next_action(app, "Ring the bell")
        expect(app.locator("h1")).to_have_text("Bell!")

        worker = host.folder / "worker.js"
        worker.write_text(re.sub(r'(version\\": \\")\w+', r"\1newer", worker.read_text()))
        tablet.page.reload()
        expect(tablet.page.locator("#news")).to_contain_text("An update is ready")
        next_action(app, "Start round 2")
        expect(app.locator("h1")).to_have_text("Playing, with scores on paper")
        tablet.context.close()

    app = tablet.start(host.url)
    press(app, re.compile("^Continue Bunco night"))
    expect(app.locator(".where")).to_contain_text("Round 2")
    versions = [name.split()[-1] for name in tablet.page.evaluate("caches.keys()") if " files " in name]
    assert versions == ["newer"]


def test_a_window_that_is_paused_gives_way_and_can_overwrite_nothing(tablet, tmp_path):
    with StaticHost(tmp_path / "host") as host:
        first = tablet.start(host.url)
        set_up(first, "On paper")
        debugger = tablet.context.new_cdp_session(tablet.page)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
        tablet.page.workers[0].evaluate("() => void close()")
        second = tablet.window(host.url)
        press(second, "Open Bunco night")
        next_action(second, "Start round 1")
        debugger.send("Debugger.disable")
        expect(first.locator("h1")).to_have_text("Playing, with scores on paper")

        tablet.page.evaluate(
            """(name) => new Promise((done) => {
          indexedDB.open(name).onsuccess = ({ target }) => {
            const transaction = target.result.transaction("owner", "readwrite");
            transaction.objectStore("owner").put("another engine", 0);
            transaction.oncomplete = done;
          };
        })""",
            f"bunco {PATH} nights",
        )
        next_action(second, "Ring the bell")
        expect(second.locator("#cannot-save")).to_contain_text("won't save anything")


@pytest.mark.parametrize("friends", [12, 13])
def test_a_night_at_home_is_played_to_the_prizes_in_few_taps_and_words(tmp_path, friends):
    expect.set_options(timeout=60_000)
    with (
        sync_playwright() as playwright,
        Tablet(playwright, tmp_path / "profile", TABLET_ON_ITS_SIDE, has_touch=True) as tablet,
        StaticHost(tmp_path / "host") as host,
    ):
        play_to_the_prizes(tablet.start(host.url), friends)
