"""Many hosts on one server, through deploy/Caddyfile with TLS."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.caddy import caddy
from tests.support.chromium import LAPTOP
from tests.support.screens import TAP_WHENEVER_ASKED, Pad, click, next_action, pick_a_name, press, set_up
from tests.support.server import GUESTS, RIGGED, Night, eventually, free_port
from tests.support.shared import Host, SharedServer

FAR_APART, AT_HOME, SUE = GUESTS[8:], GUESTS[:8], "Sue Silva"
TEMPO = {"TEMPO": json.dumps({"roll": 0.01, "stall": 120, "linger": 0.3, "tick": 0.05})}


def new_night(page, host, kind, names, **rules):
    """One round, and one prize that no tie can hold up."""
    press(page, re.compile(f"^{kind}"))
    page.get_by_label("Names").fill("\n".join(names))
    night = set_up(page, host) if kind == "Online" else seat_everyone(page, host)
    night.do("set_rules", rules={"games": 1, "targets": [1], "prizes": ["door_prize"], **rules})
    return night


def seat_everyone(page, host):
    press(page, "Seat everyone")
    return night_on(page, host, "**/n/**")


def night_on(page, host, address):
    page.wait_for_url(address)
    return Night(host, page.url.split("/")[4])


def draw_the_prize(page, night):
    next_action(page, "Draw a winner")
    expect(page.locator("h1")).to_have_text("That's the night!")
    summary = night.summary()
    expect(page.locator("#awards")).to_contain_text(summary["players"][summary["prizes"][0]["winner"]]["name"])


def winners(night):
    return {id for id, sheet in night.summary()["players"].items() if sheet["wins"]}


def copied(page, label):
    return re.search(r"https://\S+", page.get_by_label(label).input_value())[0]


@pytest.mark.long
def test_two_hosts_play_through_a_crash_and_a_group_passes_to_its_next_host(devices, tmp_path):
    port, visit = free_port(), partial(devices.open, ignore_https_errors=True)
    address = f"https://bunco.test:{port}"
    with (
        SharedServer(tmp_path / "data", "--open", program=RIGGED, public_url=address, env=TEMPO) as server,
        caddy(tmp_path, port, server.port) as log,
    ):
        # Ida is invited, and hosts online. The two rolls before the crash cannot reach her bell.
        link = server.operator("invite").stdout.strip()
        ida, idas = visit(link, LAPTOP), Host(server, link.rsplit("/")[-1])
        online = new_night(ida, idas, "Online", FAR_APART, bell_at=24)
        friends = {}
        for id, sheet in online.summary()["players"].items():
            friends[id] = visit(copied(ida, "the link for everyone"))
            press(friends[id], sheet["name"])
            friends[id].wait_for_url("**/me/pad*")

        # Ann starts from the front page, and hosts at home with a phone at each table.
        ann = visit(address, LAPTOP)
        press(ann, "Start as a new host")
        anns = Host(server, copied(ann, "tap your link to copy").rsplit("/")[-1])
        press(ann, re.compile("^I've saved it"))
        home = new_night(ann, anns, "At home", AT_HOME)
        for label in ("Use phones", "Let phones join", "Close"):
            press(ann, label)
        seats, pads = home.seating(), []
        for table in seats:
            phone = visit(home.link("room"))  # as in the QR code
            pick_a_name(phone, home.sheet(table[0])["name"])
            press(phone, "Keep score for my table")
            pads.append(Pad(phone))
        head, second = pads

        next_action(ida, "[Ss]tart round 1")
        next_action(ann, "Start round 1")
        press(friends[online.seating()[0][0]], re.compile("^Roll"))
        eventually(lambda: online.commands("roll"))
        online.do("roll", table=1, seat=online.table(1)["next_seat"], dice=[1, 1, 2])  # so that there is a score
        head.tap("points 0 1", "points 0 1")
        second.tap("points 1 1")
        for pad in pads:
            pad.wait_until_sent()
        before, points = (online.file(), home.file()), online.table(1)["points"]

        server.kill()
        second.tap("points 1 1", "points 0 1")  # while Caddy has only errors to give
        server.start()
        second.wait_until_sent()
        assert online.file() == before[0] and home.file().startswith(before[1])
        assert [home.table(n)["points"] for n in (1, 2)] == [{"A": 2, "B": 0}, {"A": 1, "B": 2}]
        head.shows(2, 0)
        second.shows(1, 2)
        for phone in friends.values():
            Pad(phone).shows(points["A"], points["B"])
        for phone in friends.values():
            phone.evaluate(TAP_WHENEVER_ASKED)

        head.bunco(1)
        for pad in pads:
            pad.confirm()
        draw_the_prize(ann, home)
        assert winners(home) == {*seats[0][0::2], *seats[1][1::2]} and home.sheet(seats[0][0])["buncos"] == 1
        eventually(lambda: ida.wait_for_timeout(50) or online.commands("end_round"), 120)
        draw_the_prize(ida, online)
        assert len(winners(online)) == 2 and {each["by"] for each in online.commands("roll")[2:]} == {"player"}
        for phone in friends.values():
            expect(phone.locator("#awards")).to_contain_text("Thank you for playing")
        assert AT_HOME[0] not in ida.content() and ida.goto(f"{address}{home.base}/speaker").status == 401
        for page in (ida, *friends.values(), head.page, second.page):
            page.close()

        # Ann sets up next month, and sends the reminder to all and the group's link to Bea.
        press(ann, "Plan the next night")
        press(ann, "Set up the night")
        next_month = night_on(ann, anns, "**/invite")
        regular = visit(copied(ann, "Tap this reminder"))
        for name, answer in ((AT_HOME[1], "I'm coming"), (AT_HOME[2], "I can't come"), (AT_HOME[3], None)):
            press(regular, re.compile(f"^{name}"))
            if not answer:
                regular.get_by_label("my sub is").fill(SUE)
            press(regular, answer or "Put my sub on the list")
            expect(regular.locator("#thanks")).to_be_visible()
            press(regular, re.compile("Back to all the names"))
        expect(ann.locator("#replies")).to_contain_text(re.compile(f"Coming.*Can't come.*Sub: {SUE}", re.S))
        press(ann, "Get the link for the next host")
        bea = visit(group_link := copied(ann, "send it only to the next host"), LAPTOP)

        click(bea.locator(f"#nights a[href*='{next_month.code}']").first)
        seated = {next_month.sheet(id)["name"] for table in next_month.seating() for id in table if id}
        assert seated == {*AT_HOME[:2], *AT_HOME[4:], SUE}
        expect(bea.locator(".room")).to_contain_text("Sue")
        next_action(bea, "Start round 1")
        for table, then in ((1, "Who won?"), (2, "Door")):
            click(bea.locator(f"#table-{table} .team-0 button.verdict"))
            expect(bea.locator("h1")).to_contain_text(then)
        draw_the_prize(bea, next_month)
        assert bea.goto(f"{address}/host").status == 401
        ann.reload()
        expect(ann.locator("#standings tr", has_text=AT_HOME[1])).to_contain_text("2 of 2")
        expect(ann.locator("#standings tr", has_text=SUE)).to_contain_text("1 of 2")

        logged = log.read_text()
        assert '"status":502' in logged
        assert not [key for key in (idas.key, anns.key, group_link.rsplit("/")[-1]) if key in logged]
