"""Paper sheets and the printed kit. Numbers are those of docs/hall-scenarios.md."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from bunco.words.counts import FACES
from tests.support.chromium import LAPTOP
from tests.support.screens import (
    Pad,
    agree,
    get_ready,
    give_the_prizes,
    host_page,
    new_event,
    next_action,
    open_tab,
    press,
    set_up,
)
from tests.support.server import eventually


def download(page, button):
    with page.expect_download() as saved:
        press(page, button)
    return saved.value.path().read_bytes()


def test_an_impossible_sheet_is_queried_when_typed_and_at_the_prize(server):
    night = server.night(4, games=1, targets=[1], prizes=["most_wins"])
    night.play()
    assert (
        "add up to 21, but you've played only 1 round"
        in night.form("/speaker/paper", name="Gil", answer="new", wins=12, losses=9).json()["say"]
    )
    assert "add up to 21" in night.page("/speaker")


def test_7_the_wifi_dies_for_good_and_every_sheet_is_typed_in(devices, server):
    night = server.night(4, games=2, targets=[1, 2], prizes=["most_wins"])
    night.play(2)
    night.do("start_round")
    console = devices.open(night.link("speaker"), LAPTOP)
    press(console, "End this round and switch to paper")
    agree(console)
    for label in ("Start round 2", "Ring the bell", "Go to the prizes", "Type in score sheets"):
        press(console.locator("#next"), re.compile(label))
    console.get_by_label("Ann Abbott: wins").focus()
    for total in (1, 3, 0, 4, 0, 1, 2, 2, 0, 1, 2, 0):
        console.keyboard.type(f"{total}\n")
    expect(console.locator(".sheet-row", has_text="Dot Eriksen")).to_contain_text("Wins and losses add up to 3, not 4")
    console.get_by_label("Dot Eriksen: losses").fill("3")
    console.keyboard.press("Enter")
    expect(console.locator(".doubt, #imbalance")).to_have_count(0)
    press(console, "I'm done, go to the prizes")
    next_action(console, "Give the prize to Bea Castillo")
    eventually(lambda: night.summary()["phase"] == "finished")
    assert [sheet["wins"] for sheet in night.summary()["players"].values()] == [1, 4, 2, 1]


def test_a_night_on_paper_alone(devices, server):
    console = new_event(host_page(devices, server), "On paper")
    night = set_up(console, server, {"Games": 1})
    with console.expect_popup() as opened:
        press(console, "Big screen")
    screen = opened.value
    console.bring_to_front()
    for round in range(1, 7):
        next_action(console, f"Start round {round}")
        expect(screen.get_by_role("img", name=f"Roll {FACES[round]}")).to_be_visible()
        next_action(console, "Ring the bell")
        expect(screen.locator("#bell")).to_be_visible()
    next_action(console, "Go to the prizes")
    press(console, "Type in score sheets")
    contender = console.locator("#contender")
    for name, *totals in (("Ann", 5, 1, 3), ("Bea", 4, 2, 1), ("Cora", 0, 6, 0)):
        for label, value in zip(("Name", "Wins", "Losses", "Buncos"), (name, *totals), strict=True):
            contender.get_by_label(label).fill(str(value))
        press(contender, "Save these totals")
        expect(console.get_by_label(f"{name}: wins")).to_be_visible()
    press(console, "I'm done, go to the prizes")
    console.get_by_label("a name that isn't on the list").fill("Dot")
    next_action(console, "Save who has the foam die")
    expect(console.locator("h1")).to_have_text("Most Buncos")
    give_the_prizes(console)
    expect(screen.locator("#winners b")).to_have_text(["Ann", "Bea", "Cora", "Dot"])
    (notice,) = PdfReader(io.BytesIO(download(console, "Get the winners' page"))).pages
    assert "Cora" in notice.extract_text()
    open_tab(console, "Results")
    assert download(console, "Save a backup of the whole night").splitlines()[1:] == night.file().splitlines()[1:]


def test_the_page_count_follows_her_choices_and_is_that_of_the_pdf(devices, own_server):
    console = devices.open(own_server.night(8).link("speaker"), LAPTOP)
    get_ready(console, "Printouts")
    total = console.locator("#total")
    expect(total).to_contain_text("11 pages in all")
    console.get_by_label("On the back of their own").check()
    expect(console.locator("#part-sheets")).to_contain_text("5 pages")
    expect(console.locator("#part-tallies")).to_be_hidden()
    console.get_by_label("On a tally sheet at each table").check()
    expect(console.locator("#part-tallies")).to_be_visible()
    expect(total).to_contain_text("11 pages in all")
    console.get_by_label("On the back of their own").check()
    console.get_by_label("Name tags").check()
    console.get_by_label("Table signs").uncheck()
    console.get_by_label("Tables", exact=True).fill("3")
    expect(total).to_contain_text("14 pages in all")
    expect(total).to_contain_text("The last 2 pages are name tags")
    assert len(PdfReader(io.BytesIO(download(console, "Get the printouts (PDF)"))).pages) == 14


def test_11_a_kit_printed_at_home_works_in_the_hall(devices, own_server):
    night = own_server.night(8)
    console = devices.open(night.link("speaker"), LAPTOP)
    get_ready(console, "Printouts")
    signs = [
        page.extract_text() for page in PdfReader(io.BytesIO(download(console, "Get the printouts (PDF)"))).pages[:2]
    ]
    code = re.search(r"\b[B-DF-HJ-NP-TW-Z]{4}\b", signs[1])[0]
    own_server.kill()
    own_server.move()
    own_server.start()
    night.do("start_round")
    phone = devices.open(night.link("room"))
    phone.get_by_label("four-letter code").fill(code)
    press(phone, "Start keeping score")
    Pad(phone).tap("points 0 2")
    eventually(lambda: night.table(2)["points"]["A"] == 2)
