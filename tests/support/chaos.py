"""A whole night on real pads, over a bad network, while the server is killed again and again."""

from collections import Counter
from random import Random

from playwright.sync_api import expect

from tests.support.screens import Pad, agree, click
from tests.support.wifi import WiFi

POINTS = {"miss": 0, "one": 1, "two": 2, "mini": 5, "bunco": 21}
COLUMNS = ("wins", "losses", "buncos", "minis")


class Scorekeeper:
    """Taps at random, and remembers what she tapped."""

    def __init__(self, pad, wifi, keypad, chance):
        self.pad, self.wifi, self.keypad, self.chance = pad, wifi, keypad, chance
        self.entries = []  # a seat and an outcome each

    def points(self):
        return [sum(POINTS[outcome] for seat, outcome in self.entries if seat % 2 == side) for side in (1, 0)]

    def tap(self):
        if self.entries and self.chance.random() < 0.15:
            self.pad.tap("undo")
            self.entries.pop()
        elif self.keypad == "rolls":
            self.roll()
        else:
            seat, outcome = self.chance.randint(1, 4), self.chance.choice(("one", "one", "two", "mini", "bunco"))
            outcome = "bunco" if self.keypad == "result" else outcome
            team = (seat - 1) % 2
            named = outcome in ("mini", "bunco")
            self.pad.tap(
                *(
                    [f"who {team} {outcome}", f"tally {seat} {outcome}"]
                    if named
                    else [f"points {team} {POINTS[outcome]}"]
                )
            )
            self.entries.append((seat, outcome))
        if self.keypad != "result":
            self.pad.shows(*self.points())

    def roll(self):
        if self.entries:
            seat, last = self.entries[-1]
            seat = seat % 4 + 1 if last == "miss" else seat
        else:
            seat = self.chance.randint(1, 4)
            self.pad.tap(f"first {seat}")
        outcome = self.chance.choice(("miss", *POINTS))
        self.pad.roll(outcome)
        self.entries.append((seat, outcome))

    def finish(self, seats):
        """Gives the marks that this round should leave on the sheets."""
        page, won = self.pad.page, self.chance.sample(range(4), 2)
        click(page.locator("[data-open=options]"))
        click(page.locator("[data-open=winners]"))
        for place in won:
            click(page.locator("#winners input").nth(place))
        done = page.locator("[data-when=done]:visible")
        expect(done.or_(page.locator("#ask[open]"))).to_be_visible()
        if not done.count():
            agree(page)
        expect(done).to_be_visible()
        marks = Counter((player, "wins" if place in won else "losses") for place, player in enumerate(seats))
        for seat, outcome in self.entries:
            if outcome in ("bunco", "mini"):
                marks[seats[seat - 1] or seats[seat - 3], f"{outcome}s"] += 1
        return marks


def play_a_night(server, devices, seed, games, kills_a_round):
    """Asserts that every table and every sheet equals what was tapped. Gives a count of what happened."""
    chance, count, marks = Random(seed), Counter(nights=1), Counter()
    night = server.night(11, start=True, games=games)
    with WiFi(server, 0.2, seed) as one, WiFi(server, 0.2, seed + 1) as two, WiFi(server, 0.2, seed + 2) as three:
        keepers = []
        for table, (wifi, keypad) in enumerate(((one, "count"), (two, "rolls"), (three, "result")), 1):
            keepers.append(Scorekeeper(Pad(devices.open(wifi.link(night.link(table)))), wifi, keypad, chance))
            keepers[-1].pad.choose_keypad(keypad)
        for index in range(games * 6):
            seating = night.seating()
            for keeper in keepers:
                keeper.pad.wait_for_round(index // 6 + 1, index % 6 + 1)
                keeper.entries = []
            _scramble(server, keepers, chance, kills_a_round, count)
            for keeper, seats in zip(keepers, seating, strict=True):
                marks += keeper.finish(seats)
            for number, keeper in enumerate(keepers, 1):
                keeper.wifi.come_back()
                keeper.pad.wait_until_sent()
                assert list(night.table(number)["points"].values()) == keeper.points()
            night.do("end_round")
            count["rounds"] += 1
            if index % 6 == 2:
                _lose_the_database(server, night)
                count["restores"] += 1
            if index + 1 < games * 6:
                night.do("start_round")
        count += one.count + two.count + three.count
    for player, sheet in night.summary()["players"].items():
        assert [sheet[column] for column in COLUMNS] == [marks[player, column] for column in COLUMNS]
    assert sum(command.get("by") == "table" for command in night.commands()) == count["taps"] + 3 * count["rounds"]
    assert "couldn&#39;t be saved" not in night.page("/speaker")
    return count


def _lose_the_database(server, night):
    """The pads stay open, and must carry on with the same keys."""
    server.backed_up(night)
    server.kill()
    for path in server.folder.glob("bunco.db*"):
        path.unlink()
    server.start().http.post(f"/host/nights/{night.code}/recover").raise_for_status()


def _scramble(server, keepers, chance, kills, count):
    steps = ["tap"] * 16 + ["kill"] * kills + ["cut", "mend", "reload", "sockets"]
    chance.shuffle(steps)
    for step in steps:
        keeper = chance.choices(keepers, (4, 4, 1))[0]
        if step in ("tap", "kill"):
            keeper.tap()
            count["taps"] += 1
        if step == "kill":  # with that tap on its way
            server.kill()
            keeper.tap()
            server.start()
            count.update(("taps", "kills"))
        elif step == "cut":
            keeper.wifi.cut()
            count["cuts"] += 1
        elif step == "sockets" and keeper.wifi.carries_sockets:
            keeper.wifi.block_sockets()
            count["sockets cut"] += 1
        elif step == "sockets":
            keeper.wifi.carries_sockets = True
        elif step in ("mend", "reload"):
            keeper.wifi.come_back()
        if step == "reload":
            keeper.pad.page.reload()
            count["reloads"] += 1
