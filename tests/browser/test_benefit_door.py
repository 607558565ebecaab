"""A benefit's list, from the ticket site's export to the seating chart and through the door."""

import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.chromium import LAPTOP
from tests.support.screens import (
    agree,
    choose,
    click,
    get_ready,
    host_page,
    new_event,
    next_action,
    open_tab,
    press,
    set_up,
)
from tests.support.server import GUESTS, bearer
from tests.support.ticket_export import ticket_export


def choose_file(page, text):
    file = {"name": "orders.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("Or choose a file").set_input_files(file)


def answer(page, about, label):
    click(page.get_by_role("radiogroup", name=about).get_by_label(label, exact=True))


def test_a_question_is_answered_once_and_before_the_list_is_saved(devices, server):
    host = new_event(host_page(devices, server))
    rows = ["Ann Lee,Player", "Bo Ray,Cheering Section", *(f"{name},Player" for name in GUESTS)]
    choose_file(host, "\n".join(["Name,Ticket type", *rows]))
    expect(host.locator("#please-answer")).to_contain_text("answer the question")
    press(host, "Set up the night")
    expect(host.locator("#new-night-problem")).to_contain_text("Please answer this first")
    question = host.get_by_role("radiogroup", name="Cheering Section (1)")
    expect(question).to_be_in_viewport()
    expect(question.get_by_role("radio").first).to_be_focused()
    answer(host, "Cheering Section (1)", "Doesn't play")
    expect(host.locator("#preview-count")).to_have_text("13 guests to add")
    host.get_by_label("Guests in row 2").fill("Ann Lee; Al Lee")
    host.keyboard.press("Tab")
    expect(host.locator("#preview-count")).to_have_text("14 guests to add")
    night = set_up(host, server)

    host.goto(f"{server.url}{night.base}/speaker/guests")
    later = ["Name,Ticket type", "Cy Orr,Cheering Section", "Di Fox,Player", *reversed(rows)]
    choose_file(host, "\n".join(",".join(reversed(row.split(","))) for row in later))
    expect(host.locator("#preview-count")).to_have_text("1 guest to add; 14 unchanged")
    press(host, "Save the list")
    expect(host.get_by_role("checkbox", name="Di Fox")).to_be_visible()
    assert [sheet["name"] for sheet in night.summary()["players"].values()] == ["Ann Lee", "Al Lee", *GUESTS, "Di Fox"]


def test_ninety_six_tickets_to_a_printed_chart_and_through_the_door(devices, server):
    text, parties = ticket_export()
    host = new_event(host_page(devices, server))
    choose_file(host, text)
    count = host.locator("#preview-count")
    expect(count).to_have_text("96 guests to add")
    expect(host.locator("#preview")).not_to_contain_text("@")
    answer(host, "Raffle tickets (40)", "Plays")
    expect(count).to_have_text("136 guests to add")
    answer(host, "Raffle tickets (40)", "Doesn't play")
    expect(count).to_have_text("96 guests to add")
    choose(host, "Check guests in at the door")
    night = set_up(host, server)

    open_tab(host, "Seats")
    press(host, "Plan seats for the whole list")
    expect(host.locator("#chairs fieldset")).to_have_count(24)
    get_ready(host, "Printouts")
    for part in ("Table signs", "Score sheets One", "Table tally sheets", "Door list", "The rules on one page"):
        choose(host, part, checked=False)
    for part in ("The fine points", "The Speaker's script"):
        choose(host, part, checked=False)
    with host.expect_download() as download:
        press(host, "Get the printouts (PDF)")
    chart = " ".join(" ".join(page.extract_text().split()) for page in PdfReader(download.value.path()).pages)
    printed = {name: int(re.search(rf"(?<!of ){name} ?(\d+)", chart)[1]) for party in parties for name in party}
    assert all(len({printed[name] for name in party}) == 1 for party in parties)

    helper = devices.open(night.link("door"))
    for name in parties[0]:
        helper.get_by_label("Find a name").fill(name)
        helper.keyboard.press("Enter")
        expect(helper.locator(".welcome")).to_have_text(f"{name}Table {printed[name]}")
        expect(helper.get_by_label("Find a name")).to_have_value("")
    expect(helper.get_by_role("checkbox", name=parties[0][2])).to_contain_text("Uses a walker")
    expect(helper.get_by_role("link", name="Edit")).to_have_count(0)
    ids = {sheet["name"]: id for id, sheet in night.summary()["players"].items()}
    no_shows = [party[0] for party in parties[24:29]]
    for name in printed.keys() - {*parties[0], *no_shows}:
        night.do("update_player", key=night.key("door"), player=ids[name], here=True)
    helper.get_by_label("Add a walk-in").fill("Al Aaron")
    press(helper, "Add this guest")
    expect(helper.get_by_role("checkbox").last).to_contain_text("Al Aaron")

    open_tab(host, "Play")
    next_action(host, "Stop waiting, and seat those who are here")
    next_action(host, "to start round 1")
    expect(host.locator("h1")).to_have_text("Playing")
    seated = {player: number for number, seats in enumerate(night.seating(), 1) for player in seats}
    moved = [name for name, table in printed.items() if name not in no_shows and seated[ids[name]] != table]
    assert (len(night.seating()), len(seated)) == (23, 92)
    assert len(moved) <= 6


def test_the_host_puts_a_list_right_and_imports_it_again(devices, server):
    night = server.night(0)
    console = devices.open(night.link("speaker"), LAPTOP)
    count = console.locator("#preview-count")

    def names():
        return [sheet["name"] for sheet in night.summary()["players"].values()]

    console.goto(f"{server.url}{night.base}/speaker/guests")
    choose_file(console, "%PDF-1.7")
    expect(console.locator("#preview")).to_contain_text("PDF")
    press(console, "Don't use this file")
    console.get_by_label("Guests' names").fill("Name,Guests\nAnn Lee,2\nTom & Jerry,1\nGarden Club,1")
    expect(console.locator("#questions li")).to_have_count(1)
    console.locator("#role-1").select_option("quantity")
    console.get_by_label("Guests in row 3").fill("Tom Fox; Jerry Fox")
    click(console.get_by_label("4", exact=True))
    expect(console.locator("#questions", has_text="Tom")).to_have_count(0)
    expect(count).to_have_text("4 guests to add")
    press(console, "Save the list")
    expect(console.get_by_role("checkbox", name="Jerry Fox")).to_be_checked()
    assert names() == ["Ann Lee", "Guest of Ann Lee", "Tom Fox", "Jerry Fox"]

    night.do("update_player", player="p2", name="Flo Ray")
    toms, anns = night.key("p3"), night.key("p1")
    phone = devices.open(night.link("p3"))
    press(console, "Add a list of guests")
    choose_file(console, "Name,Qty,Status\nAnn Lee,2,Paid\nTom Fox,1,Refunded\nJerry Fox,1,Paid\nAnnie Lee,1,Paid")
    expect(count).to_have_text("1 guest to add, 1 to remove; 3 unchanged")
    press(console, "Save the list")
    expect(phone.locator("body")).to_contain_text("no longer works")
    assert [server.http.get(f"{night.base}/me", headers=bearer(key)).status_code for key in (toms, anns)] == [401, 200]

    annies = night.key("p5")
    press(console, "Edit Ann Lee")
    console.get_by_label("other name on the list").select_option(label="Annie Lee")
    press(console, "Combine the two names")
    press(console, "Combine them")
    expect(console.locator("#toast")).to_contain_text("now one guest")
    assert "Ann Lee" in server.http.get(f"{night.base}/me", headers=bearer(annies)).text
    open_tab(console, "Guests")
    press(console, "Edit Jerry Fox")
    press(console, "Remove from the guest list")
    agree(console)
    expect(console.get_by_role("checkbox")).to_have_count(2)
    assert names() == ["Ann Lee", "Flo Ray"]


def test_a_party_is_picked_on_one_page(devices, server):
    night = server.night(12)
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Seats")
    press(console, "Choose who sits together")
    for name in ("Ann Abbott", "Flo Gupta", "Lou Mbeki"):
        click(console.get_by_label(name))
    press(console, "Seat them together")
    expect(console.locator("#made")).to_contain_text("Ann Abbott’s party")
    assert any({"p1", "p6", "p12"} <= set(seats) for seats in night.seating())
