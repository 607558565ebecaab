"""A hall that is mostly on paper. Each test counts the taps that it takes."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import (
    Pad,
    agree,
    click,
    host_page,
    new_event,
    next_action,
    open_tab,
    pick_a_name,
    press,
    set_up,
    shouted,
)
from tests.support.server import eventually, guests


class Taps:
    """Counts the taps that a page takes."""

    def __init__(self, page):
        self.page = page
        page.evaluate("window.taps = 0; addEventListener('click', (event) => taps += event.isTrusted)")

    def since_last(self):
        return self.page.evaluate("[taps, taps = 0][0]")


def new_night(devices, server, names, scoring):
    host = new_event(host_page(devices, server), scoring)
    host.get_by_label("Guests' names").fill("\n".join(names))
    return host, set_up(host, server, {"Games": 1, "Numbers to roll": "1, 2, 3"})


def hand_in(phone, **totals):
    for column, total in totals.items():
        phone.get_by_label(column.title()).fill(str(total))
    press(phone, "Send my totals")


def test_ninety_six_guests_and_one_phone(devices, server):
    names = guests(96)
    console, night = new_night(devices, server, names, "On paper, with a phone at the head table")
    screen, head = devices.open(night.link("screen"), PROJECTOR), Pad(devices.open(night.link(1)))
    expect(screen.locator(".lesson").first).to_contain_text("Roll three dice for ones")
    speaker = Taps(console)
    for round in (1, 2, 3):
        next_action(console, f"tart round {round}")
        head.wait_for_round(1, round)
        head.tap("points 0 2", "points 1 1")
        expect(screen.locator("#race")).to_contain_text(re.compile(r"Team A2.*Team B1", re.S))
        head.tap("who 1 bunco")
        expect(screen.locator("#bell")).to_contain_text("Then add up" if round == 3 else "Then change tables")
        expect(console.locator("h1")).to_have_text("Bell!")
        assert speaker.since_last() == 1

    for round in (1, 2):  # nobody remembers
        press(console.locator("#alerts .notice", has_text=f"round {round}"), "Add the name")
        press(console, "Remove this Bunco")
        agree(console)
        open_tab(console, "Play")
    press(console, "Add a Bunco")
    console.keyboard.type("lou mbe")
    expect(console.locator("#callers button")).to_have_count(1)
    console.keyboard.press("Enter")
    press(console, "Yes")
    shouted(screen, "Lou Mbeki")
    next_action(console, "Go to the prizes")
    press(console, "Not sure, so go by the score sheets")
    expect(screen.locator("#hand-in")).to_be_visible()

    phone = devices.open(night.link("room"))
    pick_a_name(phone, names[95])
    hand_in(phone, wins=3, losses=1, buncos=2)
    expect(phone.locator("#claim-problem")).to_contain_text("add up to 4, but we played 3 rounds")
    hand_in(phone, losses=0)
    expect(phone.locator("#claim")).to_contain_text("3 wins, 0 losses and 2 Buncos")
    for number in range(1, 90):
        wins = {1: 3, 2: 0}.get(number, 1 + number % 2)
        assert night.form(
            "/me/claim", key=night.key(f"p{number}"), wins=wins, losses=3 - wins, buncos=0, sure="yes"
        ).is_success
    assert not night.commands("sheet")
    speaker.since_last()
    press(console, "Go to the prizes")
    console.locator("#main-action").get_by_label("Who has it?").select_option(label="Lou Mbeki")
    next_action(console, "Save who has the foam die")
    for winner in (names[95], names[0], names[1]):
        expect(console.locator("#waiting")).to_contain_text(f"{winner} sent these totals")
        next_action(console, "Yes, the totals match")
        next_action(console, f"Give the prize to {winner}")
    next_action(console, "Give the prize to Lou Mbeki")
    expect(screen.locator("#winners b")).to_have_text([names[95], names[0], names[1], "Lou Mbeki"])
    assert (speaker.since_last(), len(night.commands("sheet"))) == (9, 3)


def test_a_paper_table_takes_one_tap_on_the_console(devices, server):
    night = server.night(96, start=True)
    console = devices.open(night.link("speaker"), LAPTOP)
    expect(console.locator("#waiting")).to_have_text("Ring the bell when the head table reaches 21.")
    night.do("tally", table=1, team="A", points=21)
    night.do("result", table=1, winners=["p1", "p3"])
    speaker = Taps(console)
    for table in range(2, 25):
        click(console.locator(f"#paper-table-{table} button").nth(table % 2))
    expect(console.locator("h1")).to_have_text("All tables are done")
    assert speaker.since_last() == 23
    click(console.locator("#paper-table-2 button").last)
    eventually(lambda: night.table(2)["winners"] == ["p6", "p8"])
