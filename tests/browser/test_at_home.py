"""A night at home: on one tablet, and with friends' phones that drop out and change tables."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import TABLET_ON_ITS_SIDE
from tests.support.living_room import play_to_the_prizes
from tests.support.screens import Pad, click, next_action, pick_a_name, press, shouted
from tests.support.server import HOST_KEY, eventually


@pytest.mark.parametrize("friends", [12, 13])
def test_one_tablet_plays_to_the_prizes_in_few_taps_and_words(devices, own_server, friends):
    play_to_the_prizes(
        devices.open(f"{own_server.url}/go/host/{HOST_KEY}", TABLET_ON_ITS_SIDE, has_touch=True), friends
    )


def at_home(server, guests=12, **answers):
    night = server.night(guests, games=1, targets=[1, 2])
    for _ in range(2):  # the first, a change of kind, starts from the usual answers
        night.form("/speaker/kind", kind="home", **answers)
    return night


def joined(devices, night, player):
    phone = devices.open(night.link("room"))
    pick_a_name(phone, night.sheet(player)["name"])
    press(phone, "Keep score for my table")
    return Pad(phone)


def test_phones_drop_out_and_change_tables_and_the_room_never_waits(devices, server):
    night = at_home(server, phones="yes")
    head, second, third = night.seating()
    loser, dropout = joined(devices, night, head[1]), joined(devices, night, second[0])
    press(dropout.page, "Start round 1")
    for pad in (loser, dropout):
        pad.wait_for_round(1, 1)
    dropout.tap("points 0 1")
    dropout.wait_until_sent()
    dropout.page.context.set_offline(True)
    dropout.bunco(1)
    loser.bunco(1)
    loser.confirm()

    phone = loser.page
    press(phone, "All tables")
    phone.wait_for_url("**/speaker")  # and for its scripts
    click(phone.locator("#table-3 button.friend").first)  # a table on paper
    press(phone.locator("#ask"), "Bunco!")
    shouted(phone, night.sheet(third[0])["name"])
    click(phone.locator("#table-1 .team-1 button.verdict"))
    expect(phone.locator("#ask")).to_contain_text("are marked as the winners")
    press(phone.locator("#ask"), "Cancel")
    click(phone.locator("#table-2 .team-0 button.verdict"))
    expect(phone.locator("#table-2 .won")).to_be_visible()
    click(phone.locator("#table-3 .team-0 button.verdict"))
    expect(phone.locator("h1")).to_have_text("Change seats")

    # The head table's scorekeeper has lost and moved, and starts the round from her new table.
    press(phone, "← My seat")
    assert head[1] in night.seating()[2]
    press(phone, "Start round 2")
    eventually(lambda: night.summary()["phase"] == "playing")
    press(phone, "All tables")
    press(phone, re.compile("Undo the start|Erase this round"))
    next_action(phone, "Start round 2")

    dropout.page.context.set_offline(False)
    dropout.wait_for_round(1, 2)
    expect(dropout.page.locator("h1")).to_have_text("Table 1")
    assert "Speaker" not in dropout.page.locator("body").text_content()
    press(phone.locator("#alerts"), "Use the phone's score")
    dropout.bunco(2)
    dropout.confirm()
    click(phone.locator("#table-2 .team-1 button.verdict"))
    expect(phone.locator("#table-2 .won")).to_be_visible()
    click(phone.locator("#table-3 .team-1 button.verdict"))
    next_action(phone, "Yes, .* has it")
    expect(phone.locator("h1")).to_have_text("Most Buncos")
    # Only the first prize: which questions come after it depends on the dice of its roll-off.
    while not night.commands("award"):
        rolls = len(night.commands("roll_off"))
        press(phone.locator("#next"), re.compile("Let the app roll|Give the prize to"))
        eventually(lambda rolls=rolls: night.commands("award") or len(night.commands("roll_off")) > rolls)
        expect(phone.locator("[aria-busy]")).to_have_count(0)
    expect(phone.locator("#awards .given")).to_have_count(1)
    sheets = night.summary()["players"].values()
    assert (sum(sheet["wins"] for sheet in sheets), sum(sheet["buncos"] for sheet in sheets)) == (12, 4)


def test_a_latecomer_a_break_and_a_correction_stay_on_the_one_screen(devices, server):
    night = at_home(server, 7)
    tablet = devices.open(night.link("speaker"), TABLET_ON_ITS_SIDE)
    next_action(tablet, "Start round 1")
    press(tablet, "Add player")
    tablet.locator("#latecomer input").fill("Zelda")
    press(tablet.locator("#latecomer"), "Add this name")
    press(tablet, re.compile("Give .* the empty seat"))
    expect(tablet.locator(".room")).to_contain_text("Zelda")
    assert not night.commands("add_player")[-1]["walk_in"]  # so that she is asked next month too
    first = night.seating()[0]
    for table in (1, 2):
        click(tablet.locator(f"#table-{table} .team-0 button.verdict"))
        expect(tablet.locator("h1")).to_have_text("Who won?" if table == 1 else "Change seats")
    press(tablet, "Take a break")
    press(tablet, "10 minutes")
    expect(tablet.locator("#waiting")).to_contain_text("Back in")
    press(tablet, "Fix a score")
    click(tablet.locator("#table-1 .team-1 button.verdict"))
    press(tablet.locator("#ask"), re.compile("^Yes"))
    press(tablet.locator("#ask"), "Go ahead")
    expect(tablet.locator("#table-1 .team-1 .won")).to_be_visible()
    press(tablet, "Done")
    expect(tablet.locator("h1")).to_have_text("Break time")
    assert set(first[1::2]) < set(night.seating()[0])


def test_on_paper_the_screen_still_counts_rings_and_hears_buncos(devices, server):
    night = at_home(server, scoring="head_table")
    tablet = devices.open(night.link("speaker"), TABLET_ON_ITS_SIDE)
    next_action(tablet, "Start round 1")
    press(tablet.locator(".team-1"), "+2")
    expect(tablet.locator(".points")).to_have_text(["0", "2"])
    press(tablet, "Add a Bunco")
    press(tablet.locator("#call-bunco"), "Gus Hale")
    shouted(tablet, "Gus Hale")
    next_action(tablet, "Ring the bell")
    next_action(tablet, "Start round 2")
    expect(tablet.locator("h1")).to_have_text("Roll twos")
