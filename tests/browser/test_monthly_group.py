"""A group through three nights on two laptops."""

import re

from playwright.sync_api import expect

from tests.support.screens import click, host_page, press, set_up
from tests.support.server import GUESTS, Night, Server

SUE = "Sue Silva"


def same_group_again(page, server, away=None):
    press(page, "Plan the next night")
    if away:
        box = page.get_by_role("checkbox", name=away)
        click(box)
        expect(box).to_be_checked()
        page.get_by_label(f"Sub for {away}").fill(SUE)
    press(page, "Set up the night")
    page.wait_for_url("**/invite")
    return Night(server, page.url.split("/")[4])


def hand_over(giver, button, taker, server):
    with giver.expect_download() as download:
        press(giver, button)
    taker.goto(f"{server.url}/host")
    press(taker, "Restore a night")
    taker.get_by_label("Choose the file").set_input_files(download.value.path())
    press(taker, "Restore from this file")
    taker.wait_for_url("**/groups/1")


def pay_and_give_the_prize(night):
    """Four fees of $5 come in, and $15 goes out."""
    night.form("/speaker/money/all-paid")
    night.do("award", prize="door")


def standings(page):
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator("#standings tr").all()[1:]]
    return {name: (nights, int(rounds), int(wins)) for name, nights, rounds, wins, *_ in rows}


def test_three_nights_on_two_laptops_add_up(devices, tmp_path):
    with Server(tmp_path / "ann") as anns, Server(tmp_path / "bea") as beas:
        ann, bea = host_page(devices, anns), host_page(devices, beas)
        press(ann, re.compile("^At home"))
        ann.get_by_label("Names").fill("\n".join(GUESTS[:4]))
        january = set_up(ann, anns)
        january.do("decorate", title="January Bunco")
        prizes = [{"id": "door", "name": "Door", "for": "draw", "cents": 1500}]
        january.do("set_rules", rules={"games": 1, "targets": [1, 2], "fee": 500, "prizes": prizes})
        january.form("/speaker/kind", kind="event")
        january.play(2)
        pay_and_give_the_prize(january)

        ann.goto(f"{anns.url}/host")
        february = same_group_again(ann, anns, away=GUESTS[3])
        ann.get_by_label("Who's hosting").fill(GUESTS[1])
        ann.keyboard.press("Enter")
        expect(ann.get_by_label("Tap this reminder")).to_have_value(
            re.compile(r"February Bunco is on .* Bea .* Bring \$5")
        )
        hand_over(ann, "Save the group's file", bea, beas)

        february = Night(beas, february.code)
        assert {guest["name"] for guest in february.summary()["players"].values()} == {*GUESTS[:3], SUE}
        for _ in range(2):
            february.do("start_round", on_paper=True)
            february.do("end_round")
        february.do("sheet", player="p1", wins=2, losses=0, buncos=0)
        pay_and_give_the_prize(february)
        bea.reload()
        expect(bea.locator("#left-out")).to_contain_text("Rounds scored on paper at February Bunco")
        assert standings(bea)[GUESTS[0]][:2] == ("2 of 2", 2)
        for player, wins in (("p2", 1), ("p3", 1), ("p4", 0)):
            february.do("sheet", player=player, wins=wins, losses=2 - wins, buncos=0)
        bea.get_by_label("What it's for").fill("New dice")
        bea.get_by_label("Amount").fill("3.50")
        press(bea, "Record money out")
        expect(bea.locator("#in-the-kitty")).to_have_text("$6.50")

        for _ in range(2):
            hand_over(bea, "Save the group's file", ann, anns)
        march = same_group_again(ann, anns)
        assert {guest["name"] for guest in march.summary()["players"].values()} == set(GUESTS[:4])
        march.play(2)
        pay_and_give_the_prize(march)

        ann.goto(f"{anns.url}/host/groups/1")
        season = standings(ann)
        assert {name: row[:2] for name, row in season.items()} == {
            **dict.fromkeys(GUESTS[:3], ("3 of 3", 6)),
            GUESTS[3]: ("2 of 3", 4),
            f"{SUE} (sub)": ("1 of 3", 2),
        }
        assert sum(wins for *_, wins in season.values()) == 12
        expect(ann.locator("#in-the-kitty")).to_have_text("$11.50")
        expect(ann.locator("#nights .dated")).to_have_count(3)
        expect(ann.locator("#left-out")).to_have_count(0)


def test_both_hosts_play_one_night_and_one_of_them_chooses(devices, tmp_path):
    with Server(tmp_path / "ann") as anns, Server(tmp_path / "bea") as beas:
        anns.night(4).play()
        ann, bea = host_page(devices, anns), host_page(devices, beas)
        night = same_group_again(ann, anns)
        hand_over(ann, "Save the group's file", bea, beas)
        for server, rounds, cents in ((anns, 1, 1000), (beas, 2, 500)):
            Night(server, night.code).play(rounds)
            Night(server, night.code).do("pay", player="p1", cents=cents)
        press(bea, f"Edit {GUESTS[0]}")
        bea.get_by_label("Name", exact=True).fill("Annie Abbott")
        bea.keyboard.press("Tab")
        expect(bea.locator("h1")).to_have_text("Annie Abbott")
        click(bea.get_by_role("link", name="Back to"))
        hand_over(bea, "Save the group's file", ann, anns)
        expect(ann.locator("#news")).to_contain_text("Ann Abbott is now spelled Annie Abbott.")
        press(ann, "Keep the other device's version")
        expect(ann.locator("[id^=rival-]")).to_have_count(0)
        assert standings(ann)["Annie Abbott"][:2] == ("2 of 2", 3)
        expect(ann.locator("#in-the-kitty")).to_have_text("$15")


def test_a_groups_settings_are_saved_as_they_are_typed(devices, tmp_path):
    with Server(tmp_path) as server:
        server.night(4).play()
        host = host_page(devices, server)
        same_group_again(host, server)
        host.goto(f"{server.url}/host/groups/1")
        host.get_by_label("How often").select_option("first")
        host.get_by_label("Day of the week").select_option(label="Thursday")
        host.get_by_label("The group's name").fill("Lucky Dice")
        host.keyboard.press("Enter")
        expect(host.locator("h1")).to_have_text("Lucky Dice")
        press(host, "Start a new season")
        press(host, "Start the new season")
        expect(host.locator("h1")).to_have_text("Lucky Dice: Season 2")
        expect(host.get_by_label("Day of the week")).to_have_value("3")
        host.goto(f"{server.url}/host/groups/1?season=1")
        click(host.get_by_role("button", name="Change how this night counts").first)
        press(host, "Move this night to Season 2")
        expect(host.locator("#nights .dated")).to_have_count(1)
