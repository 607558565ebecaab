"""The room knows something that the record does not: the screens say so, and ask."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import Pad, agree, click, next_action, open_tab, press
from tests.support.server import eventually
from tests.support.wifi import WiFi


def offline_pad(wifi, devices, night, table):
    pad = Pad(devices.open(wifi.link(night.link(table))))
    pad.shows(0, 0)
    pad.tap("points 1 1", "undo")
    pad.wait_until_sent()
    return pad


def contender(console, name, **totals):
    form = console.locator("#contender")
    form.get_by_label("Name").fill(name)
    for column, total in totals.items():
        form.get_by_label(column.title()).fill(str(total))
    return form


def test_a_night_that_goes_over_to_paper_claims_nothing_and_asks(devices, server):
    names = ["Ann Abbott", "Ann Baker", "Cora Dunne", "Dot Eriksen"]
    night = server.night(names, start=True, games=1, targets=[1, 2, 3], prizes=["most_buncos", "last_bunco"])
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    phone = devices.open(night.link("p1"))
    for seat in (1, 2):
        night.do("tally", table=1, seat=seat, outcome="bunco")
    night.play()
    expect(screen.locator("#leaders")).to_contain_text("Has the foam dieAnn Baker")
    for _ in range(2):
        night.do("start_round", on_paper=True)
        expect(phone.locator("#buncos")).to_have_text("1+")
        expect(screen.locator("#paper")).to_be_visible()
        expect(screen.get_by_text("Has the foam die")).to_have_count(0)
        night.do("end_round")
    expect(screen.locator("#hand-in")).to_be_visible()
    expect(phone.locator("#awards")).to_be_visible()
    expect(phone.locator("#roll-off")).to_have_count(0)

    press(console, "Type in score sheets")
    press(contender(console, "Cora", buncos=4), "Save these totals")
    press(console.locator("#ask"), "Cora Dunne")
    expect(console.get_by_label("Cora Dunne: Buncos")).to_have_value("4")
    expect(console.get_by_label("Cora Dunne: wins")).to_have_value("")
    contender(console, "Ann", buncos=2)
    press(console, "I'm done, go to the prizes")
    press(console.locator("#ask"), "Ann Baker")
    console.locator("#main-action").get_by_label("Who has it?").select_option(label="Cora Dunne")
    next_action(console, "Save who has the foam die")
    expect(console.locator("#waiting")).to_contain_text("So far, Cora Dunne is ahead with 4 Buncos")
    next_action(console, "Give the prize to Cora Dunne")
    console.get_by_label("Who had the foam die before Cora Dunne?").select_option(label="Dot Eriksen")
    next_action(console, "Save who had it before")
    next_action(console, "Give the prize to Dot Eriksen")
    expect(screen.locator(".reveal")).to_contain_text("held the foam die")
    assert [sheet["buncos"] for sheet in night.summary()["players"].values()] == [1, 2, 4, 0]


def test_a_wrong_name_on_a_bunco_is_changed_on_the_pad_and_the_console(devices, server):
    night = server.night(8, start=True)
    head, console = Pad(devices.open(night.link(1))), devices.open(night.link("speaker"), LAPTOP)
    head.bunco(1)
    head.wait_until_sent()
    night.do("tally", table=2, seat=1, outcome="bunco")
    press(head.page, "Options")
    head.tap("rollers", "recredit 1 2")
    head.shows(0, 21)
    head.wait_until_sent()
    click(console.locator("#table-1"))
    click(console.get_by_role("link", name="Change Bea Castillo's Bunco"))
    console.get_by_label("Who rolled it?").select_option(label="Dot Eriksen")
    press(console, "Save")
    expect(console.locator("#buncos b")).to_have_text(["Dot Eriksen", "Edie Fontaine"])
    summary = night.summary()
    assert (summary["bell"], summary["foam_die"], night.sheet("p4")["buncos"]) == (True, "p5", 1)
    assert not any("Keep playing" in shout for shout in head.page.evaluate("shouts"))


def test_an_offline_head_table_rings_and_its_version_replaces_the_laptops(devices, server):
    night = server.night(8, start=True)
    console = devices.open(night.link("speaker"), LAPTOP)
    with WiFi(server) as wifi:
        pad = offline_pad(wifi, devices, night, 1)
        wifi.cut()
        expect(pad.call).to_contain_text("listen for it")
        expect(console.locator("#waiting")).to_contain_text("phone isn't connected")
        pad.tap("points 0 2", "points 1 1")
        pad.bunco(3)
        expect(pad.call).to_contain_text("Ring the bell!")
        night.do("tally", table=2, seat=2, outcome="bunco")
        night.do("tally", table=1, team="A", points=2)
        night.do("tally", table=1, seat=1, outcome="bunco")
        wifi.come_back()
        expect(console.locator(".versions .card")).to_contain_text(["23 to 0", "23 to 1"])
        press(console, "Use the phone's score")
        pad.shows(23, 1)
    assert [night.sheet(player)["buncos"] for player in ("p1", "p3")] == [0, 1]
    assert night.summary()["foam_die"] == "p6"


def test_the_table_says_whether_a_tie_break_has_begun_and_plays_on_after_a_false_bell(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open(night.link(2)))
    pad.choose_keypad("rolls")
    pad.tap("first 1")
    pad.roll("miss miss miss miss")
    pad.wait_until_sent()
    night.do("bell")
    expect(pad.call).to_contain_text("tie-break", ignore_case=True)
    pad.roll("one")
    expect(pad.call).to_contain_text("Are you playing a tie-break?")
    pad.tap("tie-break no")
    pad.roll("miss")
    expect(pad.call).to_contain_text("The round is over")
    pad.confirm()
    pad.wait_until_sent()
    night.do("take_back", what="bell")
    pad.tap("play-on")
    pad.roll("two")
    pad.shows(1, 2)


def test_a_double_tap_does_not_press_what_appears_under_it(devices, server):
    night = server.night(4, start=True)
    pad = Pad(devices.open(night.link(1)))
    pad.choose_keypad("rolls")
    pad.page.wait_for_timeout(700)
    pad.key("first 4").dblclick()
    expect(pad.call).to_contain_text("Dot's turn")
    pad.choose_keypad("count")
    pad.tap("who 0 mini")
    pad.page.wait_for_timeout(700)
    pad.key("tally 3 mini").dblclick()
    pad.page.wait_for_timeout(700)
    pad.key("points 1 1").click(click_count=3)
    pad.shows(5, 3)
    expect(pad.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("scorers", [(1, 2), ("p1", "p6")])
def test_two_pads_in_one_browser_keep_their_own_tables_and_taps(devices, server, scorers):
    night = server.night(8, start=True)
    one = Pad(devices.open())
    two = Pad(devices.tab(one.page.context))
    for pad, who in zip((one, two), scorers, strict=True):
        pad.page.goto(night.link(who))
        if isinstance(who, str):
            press(pad.page, "Keep score for my table")
    for round in (1, 2):
        for pad in (one, two):
            pad.wait_for_round(1, round)
        for pad in (one, two) * 4:
            pad.tap("points 0 1")
        for pad in (one, two):
            pad.shows(4, 0)
            pad.wait_until_sent()
        assert [night.table(number)["points"]["A"] for number in (1, 2)] == [4, 4]
        night.play()
        night.do("start_round")


def test_after_a_swap_of_seats_the_dice_stay_with_the_roller(devices, server):
    night = server.night(4, start=True)
    pad = Pad(devices.open(night.link(1)))
    pad.choose_keypad("rolls")
    pad.tap("first 1")
    pad.roll("two")
    pad.wait_until_sent()
    press(pad.page, "Options")
    press(pad.page, "Swap two players' seats")
    for name in ("Ann", "Bea"):
        click(pad.page.locator("#swap").get_by_label(name))
    expect(pad.page.locator("#ask")).to_contain_text("Bea & Cora 2")
    agree(pad.page)
    expect(pad.page.locator("#team-0")).to_contain_text("Bea & Cora")
    expect(pad.call).to_contain_text("Ann rolls againAnn scored 2")


def test_a_button_first_saves_the_name_typed_beside_it_and_a_draw_is_asked_about(devices, server):
    night = server.night(4)
    night.do("update_player", player="p1", here=False)
    console = devices.open(night.link("speaker"), LAPTOP)
    console.goto(f"{server.url}{night.base}/speaker/guest?id=p1")
    console.get_by_label("Name", exact=True).fill("Anne Abbott")
    press(console, "Ann is here now")
    eventually(lambda: night.sheet("p1")["here"])
    assert night.sheet("p1")["name"] == "Anne Abbott"
    open_tab(console, "Seats")
    drawn = len(night.commands("seat"))
    press(console, "Shuffle the seats")
    expect(console.locator("#ask")).to_contain_text("swaps you've made will be lost")
    press(console, "Cancel")
    expect(console.locator("[aria-busy]")).to_have_count(0)
    assert len(night.commands("seat")) == drawn
