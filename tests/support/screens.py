"""The screens, used as a person uses them."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.server import HOST_KEY, Night, eventually

_GUARD = 700  # ms, which is longer than double_tap.js waits
_ALL_SENT = """Object.keys(localStorage).filter((name) => name.startsWith("bunco taps"))
    .every((name) => JSON.parse(localStorage[name]).every((tap) => tap.seq))"""
# A stand-in for thumbs, since one test cannot tap several phones at once.
TAP_WHENEVER_ASKED = """() => void setInterval(() => {
  const buttons = [...document.querySelectorAll("button:enabled")];
  buttons.find((button) => /^Roll/.test(button.textContent) && button.checkVisibility())?.click();
}, 60)"""


def click(target, **how):
    """A button that has come under the last tap takes none for a moment. A person would tap once more, as this does."""
    page = target.page
    for pause in (0, _GUARD):
        page.wait_for_timeout(pause)
        before = page.swallowed_clicks
        target.click(**how)
        page.wait_for_timeout(1)
        if page.swallowed_clicks == before:
            return
    raise AssertionError(f"{target} took no tap, even after the time for a double tap had passed.")


def control(within, name):
    """A button or a link."""
    exact = isinstance(name, str)
    return within.get_by_role("button", name=name, exact=exact).or_(within.get_by_role("link", name=name, exact=exact))


def press(within, name):
    click(control(within, name))


def choose(within, label, checked=True):
    """Taps a check box or a radio button."""
    box = within.get_by_label(label)
    click(box)
    expect(box).to_be_checked(checked=checked)


def unfold(within, heading):
    click(within.locator("summary", has_text=heading))


def next_action(console, label):
    """Taps the console's large button, once it says this."""
    press(console.locator("#main-action"), re.compile(label))


_PLACES = {
    "Guests": ("Guest list", "Seats"),
    "Play": ("This round", "Score sheets", "Buncos", "History"),
    "Prizes": ("Give the prizes", "Prize list", "Raffles", "Results"),
    "Money": ("Cash book", "Fundraising"),
}


def open_tab(console, name):
    """A place, or a page within one."""
    place = next((place for place, pages in _PLACES.items() if name in pages), name)
    press(console.get_by_role("navigation", name="Main menu"), place)
    expect(console.locator(".tabs [aria-current]")).to_have_text(place)
    if name != place and console.locator(".sections").count():
        press(console.locator(".sections"), name)
        expect(console.locator(".sections [aria-current]")).to_have_text(name)


def agree(page):
    press(page.locator("#ask"), "Yes")


def tick(door, name, here):
    box = door.get_by_role("checkbox", name=name)
    click(box)
    if not here:
        agree(door)
    expect(box).to_be_checked(checked=here)


def shouted(page, text):
    """Waits until the page has shown this in a shout, however briefly."""
    eventually(lambda: any(text in shout for shout in page.evaluate("shouts")))


@contextmanager
def held_back(page, address):
    """The page's next request to this address stays on its way until the block is over. Gives a wait for it."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)

    def caught():
        return eventually(lambda: page.wait_for_timeout(10) or held)[0]

    yield caught
    caught().continue_()


def give_the_prizes(console):
    """Taps the large button until the night is over."""
    while console.locator("h1").text_content() != "That's the night!":
        press(console.locator("#next"), re.compile("Let the app roll|Give the prize to|Draw a winner|Skip this prize"))
        expect(console.locator("[aria-busy]")).to_have_count(0)


def host_page(devices, server):
    return devices.open(f"{server.url}/go/host/{HOST_KEY}", LAPTOP)


def new_event(host, scoring="On a phone at each table", title="", extras=()):
    """Answers an event's questions, up to the one about its guests."""
    press(host, re.compile("^A big event"))
    click(host.locator("button").get_by_text(scoring, exact=True))
    for extra in extras:
        choose(host, extra)
    press(host, "Next")
    host.get_by_label("This name goes").fill(title)
    press(host, "Next")
    return host


def set_up(host, server, rules=None):
    """Sends the last question's form, goes to the round, and gives the night."""
    press(host, re.compile("^(Set up the night|Seat everyone)$"))
    host.wait_for_url("**/n/**")
    night = Night(server, host.url.split("/")[4])
    if rules:
        change_rules(host, rules)
    open_tab(host, "Play")
    return night


def get_ready(console, what):
    open_tab(console, "Get ready")
    press(console.locator(".to-do"), re.compile(f"^{what}"))
    expect(console.locator(".to-do")).to_have_count(0)


def fill_in(page, fields):
    """By label. True or False taps a box."""
    for label, value in fields.items():
        if isinstance(value, bool):
            choose(page, label, value)
        else:
            page.get_by_label(re.compile(f"^{re.escape(label)}")).fill(str(value))


def change_rules(console, rules):
    get_ready(console, "House rules")
    fill_in(console.locator("#house-rules"), rules)


class Pad:
    def __init__(self, page):
        self.page = page
        self.call = page.locator("#call")

    def key(self, tap):
        return self.page.locator(f"button[data-tap='{tap}']").locator("visible=true")

    def tap(self, *taps):
        for tap in taps:
            # The pad's keys never move, so there is no need to wait until they are still.
            click(self.key(tap).and_(self.page.locator(":enabled")), force=True)

    def roll(self, outcomes):
        self.tap(*(f"roll {outcome}" for outcome in outcomes.split()))

    def bunco(self, seat):
        self.tap(f"who {(seat - 1) % 2} bunco", f"tally {seat} bunco")

    def choose_keypad(self, keypad):
        press(self.page, "Options")
        self.tap(f"keypad {keypad}")

    def names(self):
        """First names, in the order of the seats."""
        (a, c), (b, d) = (
            re.split(r"\s+&\s+", text.strip()) for text in self.page.locator(".team .names").all_text_contents()
        )
        return [a, b, c, d]

    def wait_for_round(self, game, round):
        expect(self.page.locator(".pad .where")).to_contain_text(f"Game {game}Round {round}")

    def shows(self, a, b):
        expect(self.page.locator(".team b")).to_have_text([str(a), str(b)])

    def confirm(self):
        expect(self.key("finish")).to_contain_text("Confirm:")
        self.tap("finish")

    def wait_until_sent(self):
        eventually(lambda: self.page.evaluate(_ALL_SENT), 60)


def pick_a_name(phone, name):
    """On the join page of a night in a hall."""
    press(phone, name)
    expect(phone.locator("#ask")).to_contain_text(f"Is this you? {name}")
    agree(phone)
