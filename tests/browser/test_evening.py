"""Twelve guests and eighteen rounds, through the screens alone."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from bunco.words.counts import FACES
from tests.support.chromium import PROJECTOR
from tests.support.screens import (
    Pad,
    get_ready,
    give_the_prizes,
    host_page,
    new_event,
    next_action,
    open_tab,
    pick_a_name,
    press,
    set_up,
    shouted,
)
from tests.support.server import GUESTS


class Evening:
    """Keeps its own sheets, from the names that the pads show."""

    def __init__(self, devices, server):
        self.server, self.console = server, new_event(host_page(devices, server))
        self.console.get_by_label("Guests' names").fill("\n".join(GUESTS))
        expect(self.console.locator("#preview")).to_contain_text("12 guests to add")
        set_up(self.console, server)
        get_ready(self.console, "Phones")
        room = self.console.get_by_label("Link: Test a phone").input_value()
        self.screen = devices.open(self.console.locator("#screen-link input").input_value(), PROJECTOR)
        self.pads = []
        for code in self.console.locator("#codes a b").all_text_contents():
            phone = devices.open(room)
            phone.get_by_label("four-letter code").fill(code.lower())
            press(phone, "Start keeping score")
            self.pads.append(Pad(phone))
        self.ann = devices.open(room)
        pick_a_name(self.ann, "Ann Abbott")
        open_tab(self.console, "Play")
        self.marks, self.partners = Counter(), set()

    def start(self, game, round):
        next_action(self.console, "Ring the bell to start")
        for pad in self.pads:
            pad.wait_for_round(game, round)
        self.seats = [pad.names() for pad in self.pads]
        partners = {frozenset(seats[team::2]) for seats in self.seats for team in (0, 1)}
        assert len(frozenset.union(*partners)) == 12 and not partners & self.partners
        self.partners = partners
        hers = next(number for number, seats in enumerate(self.seats, 1) if "Ann" in seats)
        expect(self.ann.locator("#seat")).to_contain_text(f"Table {hers}")
        expect(self.screen.get_by_role("img", name=f"Roll {FACES[round]}")).to_be_visible()

    def end(self, *winning_teams):
        head, rolls, results = self.pads
        expect(self.console.locator("h1")).to_have_text("Bell! The head table reached 21")
        expect(self.screen.locator("#bell")).to_be_visible()
        expect(results.call).to_contain_text("Bell!")
        head.confirm()
        expect(rolls.call).to_contain_text("The round is over")
        rolls.confirm()
        results.tap(f"won {winning_teams[2]}")
        for seats, team in zip(self.seats, winning_teams, strict=True):
            self.marks.update((name, "wins" if seat % 2 == team else "losses") for seat, name in enumerate(seats))
        next_action(self.console, "End the round")

    def ring(self, team):
        self.pads[0].tap(*[f"points {team} 2"] * 11)

    def plain_round(self, number):
        self.pads[1].tap("first 2")
        self.pads[1].roll("two miss one miss miss miss")
        self.ring(number % 2)
        self.end(number % 2, 1, number // 3 % 2)

    def tie_break(self):
        rolls = self.pads[1]
        rolls.tap("first 1")
        rolls.roll("one miss one miss miss miss")
        self.ring(0)
        expect(self.console.locator("#waiting")).to_contain_text("table 2 (breaking a tie)")
        rolls.roll("two miss")
        expect(rolls.call).to_contain_text("tie-break", ignore_case=True)
        expect(rolls.call).to_contain_text(f"{self.seats[1][1]}'s turn")
        expect(rolls.call).to_contain_text("3 turns to go")
        rolls.roll("miss miss miss")
        self.end(0, 0, 0)

    def once_around(self):
        """The head table rings with its first roll, and table 2 has a Bunco in the turns that it is owed."""
        head, rolls, _ = self.pads
        head.bunco(3)
        shouted(self.screen, self.seats[0][2])
        expect(rolls.call).to_contain_text("hasn't had a turn")
        seat = 2 if self.seats[1][1] != self.seats[0][2] else 4
        rolls.tap(f"first {seat}")
        rolls.roll("bunco miss miss miss")
        expect(rolls.call).to_contain_text("hasn't had a turn")
        rolls.roll("miss")
        self.rollers = [self.seats[0][2], self.seats[1][seat - 1]]
        self.marks.update((name, "buncos") for name in self.rollers)
        self.end(0, 1, 1)

    def undo_a_bunco(self):
        self.pads[0].bunco(2)
        expect(self.screen.locator("#bell")).to_be_visible()
        self.pads[0].tap("undo")
        expect(self.screen.locator("#race")).to_be_visible()

    def restart(self):
        self.pads[0].tap("points 0 1")
        expect(self.console.locator("#waiting")).to_contain_text("1 to 0")
        self.server.kill()
        self.pads[0].tap("points 1 2")
        self.server.start()
        expect(self.console.locator("#waiting")).to_contain_text("1 to 2")
        self.pads[0].tap("undo", "undo")

    def twenty_fast_taps(self):
        """Hall scenario 16: no pad has been reloaded all night."""
        head = self.pads[0]
        key = head.key("points 1 1").bounding_box()
        for _ in range(20):
            head.page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
        head.shows(0, 20)
        expect(self.screen.locator(".lane b")).to_have_text(["0", "20"])


@pytest.mark.long
def test_a_whole_evening_and_16_fast_taps_in_its_last_round(devices, own_server):
    evening = Evening(devices, own_server)
    console, screen = evening.console, evening.screen
    for number in range(1, 19):
        evening.start((number - 1) // 6 + 1, (number - 1) % 6 + 1)
        if number == 1:
            evening.pads[1].choose_keypad("rolls")
            evening.pads[2].choose_keypad("result")
        {4: evening.undo_a_bunco, 9: evening.restart, 18: evening.twenty_fast_taps}.get(number, lambda: None)()
        {2: evening.tie_break, 3: evening.once_around}.get(number, lambda n=number: evening.plain_round(n))()
        if number < 18:
            expect(evening.pads[2].page.locator("#moves li")).to_have_count(4)
            expect(screen.locator("#seating li span")).to_have_text(GUESTS)

    first, holder = evening.rollers
    next_action(console, "Yes, the list is complete")  # one table gave only its winners
    next_action(console, f"Yes, {holder} ")
    for name, total in ((first, 15), (holder, 9)):
        console.get_by_label(re.compile(f"^{name} .*total")).fill(str(total))
        console.keyboard.press("Enter")
        expect(screen.locator("#roll-off li", has_text=re.compile(f"^{name} "))).to_contain_text(str(total))
    next_action(console, f"Give the prize to {first} ")
    expect(screen.locator(".reveal")).to_contain_text(re.compile(rf"Most Buncos\s+{first} \w+\s+1 Bunco"))
    give_the_prizes(console)

    winners = [name.split()[0] for name in console.locator("#awards b").all_text_contents()]
    for place, column in ((1, "wins"), (2, "losses")):
        others = [count for (name, of), count in evening.marks.items() if of == column and name not in winners[:place]]
        assert evening.marks[winners[place], column] == max(others)
    for column in ("wins", "losses", "buncos"):
        expect(evening.ann.locator(f"#{column}")).to_have_text(str(evening.marks["Ann", column]))
    open_tab(console, "Score sheets")
    rows = [row.split() for row in console.locator(".standings tr").all_inner_texts()[1:]]
    assert {row[1]: list(map(int, row[3:6])) for row in rows} == {
        name: [evening.marks[name, column] for column in ("wins", "losses", "buncos")] for name, _ in evening.marks
    }
