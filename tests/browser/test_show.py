"""The Speaker at the microphone, with a clicker."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.screens import host_page, new_event, press, set_up
from tests.support.server import guests

_A_BREATH = 1300  # ms: a click that came sooner would be taken for a doubled one


class Clicker:
    """Its keys go to whichever of her windows has the focus, so it takes turns between them."""

    def __init__(self, page, screen):
        self.windows, self.screen, self.clicks = (page, screen), screen, 0

    def press(self, key, shows):
        window = self.windows[self.clicks % 2]
        self.clicks += 1
        window.wait_for_timeout(_A_BREATH)
        places = [each.locator("[data-clicker]") for each in self.windows]
        expect(places[0]).to_have_attribute("data-place", places[1].get_attribute("data-place"))
        window.keyboard.press(key)
        expect(self.screen.locator("main")).to_contain_text(shows)

    def on(self, *shown):
        for shows in shown:
            self.press("ArrowRight" if self.clicks % 3 else "PageDown", shows)


def pick(page, name):
    page.get_by_label("Type a few letters, then").fill(name)
    expect(page.locator("#leaders button")).to_have_text([name])
    page.keyboard.press("Enter")
    expect(page.locator("#picked")).to_contain_text(name)
    expect(page.get_by_label("Type a few letters, then")).to_have_value("")


def test_sixty_four_guests_on_paper_with_only_a_clicker_and_the_winners_names(devices, server):
    names = guests(64)
    page = new_event(host_page(devices, server), "On paper", "Spring Benefit")
    page.get_by_label("Guests' names").fill("\n".join(names))
    night = set_up(page, server, {"Games": 2, "Numbers to roll": "3"})
    screen = devices.tab(page.context, f"{server.url}{night.base}/screen")
    clicker = Clicker(page, screen)

    clicker.on("Welcome!")
    expect(page.locator("#say")).to_contain_text("Welcome to Spring Benefit")
    expect(page.frame_locator("#show iframe").locator("main")).to_contain_text("Welcome!")
    clicker.on("Find your table", "1 of 4", "2 of 4")
    clicker.press("PageUp", "1 of 4")
    clicker.on("2 of 4", "3 of 4", "4 of 4", "A practice round", "Threes!", "just practice", "This one counts")
    assert night.summary()["phase"] == "setup"

    clicker.on("Threes!")
    for _ in range(2):  # one click, doubled
        screen.wait_for_timeout(400 if _ else _A_BREATH)
        screen.keyboard.press("PageDown")
    expect(screen.locator("#bell")).to_be_visible()
    clicker.press("ArrowLeft", "Threes!")
    clicker.on("Bell!", "Break!", "Threes!", "Bell!", "Send in your totals")

    clicker.on("Stand up if you have 1 or more Buncos", "Stay standing if you have 2 or more Buncos")
    pick(page, names[40])
    clicker.on("And the winner is")
    assert names[40] not in screen.content()
    clicker.on(names[40], "Stand up if you have 1 or more wins")
    for tied in names[1:3]:
        pick(page, tied)
    clicker.on("a roll-off!")
    while len(night.commands("award")) < 2:
        place = screen.locator("#clicker").get_attribute("data-place")
        clicker.on("Most Wins")
        expect(screen.locator("#clicker")).not_to_have_attribute("data-place", place)
    for asked, winner in (("or more losses", names[7]), ("Who has the foam die?", names[8])):
        clicker.on(asked)
        pick(page, winner)
        clicker.on("And the winner is", winner)
    clicker.on("Thank you for playing!")
    expect(screen.locator("#winners b").first).to_have_text(names[40])
    winners = [award["player"] for award in night.commands("award")]
    assert winners[1] in ("p2", "p3") and winners[2:] == ["p8", "p9"] and not night.commands("sheet")


def test_a_tv_takes_no_clicks_and_stays_on_the_page_that_she_holds(devices, server):
    night = server.night(8)
    page, tv = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), LAPTOP)
    assert not tv.locator("[data-clicker]").count()
    press(page, "Keep this slide up")
    expect(tv.locator("#turning")).to_have_attribute("data-held", re.compile(r"\d"))
    shown = tv.locator("[data-leaf]:visible").inner_text()
    tv.clock.install()
    tv.evaluate("dispatchEvent(new Event('resize'))")
    tv.clock.run_for(7500)
    assert tv.locator("[data-leaf]:visible").inner_text() == shown
    press(page, "Let the slides change again")
    expect(tv.locator("#turning")).not_to_have_attribute("data-held", re.compile(r"\d"))
    shown = tv.locator("[data-leaf]:visible").inner_text()
    expect(tv.locator("[data-leaf]:visible")).not_to_have_text(shown, use_inner_text=True)
