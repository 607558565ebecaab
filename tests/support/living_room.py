"""A night at home on one touch screen, in either edition, with its taps and its words counted."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.screens import control

FRIENDS = ["Ann", "Bea", "Cora", "Dot", "Edie", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "May"]
_FITS = """page => [...page.querySelectorAll("#content :is(button, .button)")]
  .every((each) => each.getBoundingClientRect().bottom + scrollY <= innerHeight)"""


class Hostess:
    """`app` is a page, or the browser edition's frame."""

    def __init__(self, app):
        self.app, self.taps, self.words = app, 0, []
        self.wins, self.sat_out = Counter(), []

    def tap(self, target):
        expect(target).to_be_enabled()
        target.page.wait_for_timeout(700)  # nobody's next tap comes sooner, and one that did would be a double tap
        target.tap()
        self.taps += 1

    def press(self, name, within=None):
        self.tap(control(self.app.locator(within) if within else self.app, name))

    def taps_since(self):
        taps, self.taps = self.taps, 0
        return taps

    def sees(self, heading):
        expect(self.app.locator("h1")).to_have_text(heading)
        assert self.app.locator("#page").evaluate(_FITS), f"{heading} needs scrolling"

    def read(self):
        """Every word on the page, menus and all, but those in the chairs."""
        shown = self.app.locator("#page").inner_text().split()
        return Counter(word for word in shown if re.search(r"\w", word) and word not in (*FRIENDS, "Ghost"))

    def start_the_night(self, friends):
        """Gives how many words there were to read."""
        self.sees("What kind of night?")
        words = self.read()
        self.press(re.compile("^At home"))
        self.app.get_by_label("Names").fill("\n".join(FRIENDS[:friends]))
        expect(self.app.locator("#preview-count")).to_contain_text(f"{friends} guests")
        words += self.read()
        self.press("Seat everyone")
        self.sees("Take your seats")
        seats = self.read() | Counter(self.app.locator("#speech").text_content().split())  # if the device has a voice
        if friends > 12:
            self.press("Fewer tables")
            expect(self.app.locator("#sitting-out")).to_contain_text("Most Wins")
            assert (self.read() - seats).total() <= 18  # the answer to what she has just asked for
        expect(self.app.locator(".room > .card")).to_have_count(3)
        self.sat_out += self.app.locator("#sitting-out button").all_inner_texts()
        self.press("Start round 1")
        self.sees("Roll ones")
        self.words = list((words + seats).elements())
        return len(self.words)

    def team(self, table, team):
        return self.app.locator(f"#table-{table} .team-{team}")

    def won(self, table, team):
        side = self.team(table, team)
        self.wins.update(side.get_attribute("aria-label").split(" & "))
        self.tap(side.locator("button.verdict"))

    def bunco(self, table):
        name = self.team(table, 0).get_attribute("aria-label").split(" & ")[0]
        self.tap(self.team(table, 0).locator("button.friend").first)
        self.press(re.compile("Bunco!"), "#ask")
        expect(self.team(table, 0).locator(".stars")).to_be_visible()
        return name

    def end_the_round(self):
        self.won(1, 0)
        expect(self.app.locator("#table-1 .won")).to_be_visible()
        self.sees("Who won?")
        self.won(2, 1)
        expect(self.app.locator("#table-2 .won")).to_be_visible()
        self.won(3, 0)
        self.sees("Change seats")

    def start(self, round, roll):
        self.sat_out += [name.strip("→\n") for name in self.app.locator("#sitting-out button").all_inner_texts()]
        self.press(f"Start round {round}")
        self.sees(f"Roll {roll}")

    def give_the_prizes(self):
        next = self.app.locator("#next")
        while (said := next.inner_text()).split("\n")[0] != "That's the night!":
            by_the_app = self.app.get_by_role("button", name=re.compile("Let the app roll"))
            self.tap(by_the_app if by_the_app.count() else self.app.locator("#main-action button"))
            expect(next).not_to_have_text(said, use_inner_text=True)


def play_to_the_prizes(app, friends):
    her = Hostess(app)
    assert her.start_the_night(friends) <= 80, her.words
    assert her.taps_since() <= 4
    her.end_the_round()
    her.taps_since()

    her.start(2, "twos")
    her.end_the_round()
    assert her.taps_since() == 4

    her.start(3, "threes")
    her.taps_since()
    lucky = her.bunco(3)
    assert her.taps_since() == 2
    key = control(her.team(1, 0), "+5")
    for _ in range(5):
        her.tap(key)
    her.sees("Who won?")
    her.end_the_round()

    her.press("Skip to the prizes")
    her.press("Yes", "#ask")
    her.press("Add a buy-in")
    app.get_by_label("How much").fill("4")
    her.press("Save", "#pot")
    her.sees("Did everyone put in $4?")
    her.give_the_prizes()
    expect(app.locator("#awards li").first).to_contain_text(re.compile(rf"Most Buncos: \${friends}\s*{lucky}"))
    most_wins = app.locator("#awards li b").nth(1).inner_text()
    assert her.wins[most_wins] == max(wins for name, wins in her.wins.items() if name != lucky)
    assert len(set(her.sat_out)) == len(her.sat_out) == 3 * (friends - 12)
    her.press("Plan the next night")
    expect(control(app, "Set up the night")).to_be_visible()
