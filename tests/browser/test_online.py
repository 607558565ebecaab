"""Friends on their own phones, with the app's dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.screens import (
    TAP_WHENEVER_ASKED,
    click,
    get_ready,
    held_back,
    host_page,
    next_action,
    open_tab,
    press,
    set_up,
)
from tests.support.server import GUESTS, RiggedServer, Server, eventually


def by_own_link(devices, night, player):
    phone = devices.open(night.link(player))
    press(phone, re.compile("^Play as"))
    phone.wait_for_url("**/me/pad")
    return phone


@pytest.mark.long
def test_eight_browsers_play_a_game_to_the_prizes(devices, tmp_path):
    with RiggedServer(tmp_path, roll=0.01, stall=3, away=0.3, linger=0.3, tick=0.05) as server:
        console = host_page(devices, server)
        press(console, re.compile("^Online"))
        console.get_by_label("Names").fill("\n".join(GUESTS[:8]))
        night = set_up(console, server, {"Games": 1, "Points that end a round": 7})
        get_ready(console, "Kind of night")
        console.get_by_label("Seconds between rounds").fill("3")
        open_tab(console, "Play")
        link = console.get_by_label("the link for everyone").input_value()
        phones = [devices.open(link) for _ in range(8)]
        for phone, name in zip(phones, GUESTS, strict=False):
            press(phone, name)
            phone.wait_for_url("**/me/pad")
            phone.evaluate(TAP_WHENEVER_ASKED)
        next_action(console, "to start round 1")

        def reach(round):
            eventually(lambda: console.wait_for_timeout(50) or night.summary()["round"] >= round, 120)

        reach(2)
        address, dropout = phones[0].url, phones[0]
        dropout.goto("about:blank")
        reach(3)
        assert any(roll["by"] == "server" for roll in night.commands("roll"))
        dropout.goto(address)
        dropout.evaluate(TAP_WHENEVER_ASKED)
        reach(4)
        server.restart()
        reach(6)
        expect(console.locator("h1")).to_have_text("Most Buncos", timeout=120_000)
        for prize in ("Most Buncos", "Most Wins", "Most Losses", "Last Bunco"):
            expect(console.locator("h1")).to_have_text(prize)
            next_action(console, "Give the prize to|Draw a winner|Skip this prize")
        for phone in phones:
            expect(phone.locator("#awards")).to_contain_text("Thank you for playing")
        won = [prize for prize in night.summary()["prizes"] if prize["winner"]]
        assert len(won) >= 3
        assert sum(phone.locator("#won").count() for phone in phones) == len(won)
        assert {sheet["wins"] + sheet["losses"] for sheet in night.summary()["players"].values()} == {6}
        assert {result["by"] for result in night.commands("result")} == {"server"}
        # How many the app rolled for a slow phone depends on the machine.
        assert {roll["table"] for roll in night.commands("roll") if roll["by"] == "player"} == {1, 2}


def test_a_stalling_player_sees_the_countdown(devices, tmp_path):
    with RiggedServer(tmp_path, stall=15) as server:
        night = server.night(4, start=True, dice="app")
        night.do("roll", table=1, seat=1, dice=[1, 2, 3])
        hers, other = by_own_link(devices, night, "p1"), by_own_link(devices, night, "p2")
        expect(hers.locator(".finish button")).to_have_text(re.compile(r"Roll! Or the app will in \d+"))
        expect(other.locator(".finish button")).to_have_text(re.compile(r"Waiting for \w+: \d+|Roll! The app"))


def test_a_player_throws_her_own_roll_off(devices, server):
    night = server.night(4, games=1, targets=[1], dice="app", prizes=["most_wins"])
    night.play()
    phone = by_own_link(devices, night, "p3")
    press(phone, "Roll for the prize")
    expect(phone.locator("#roll-off .die")).to_have_count(3)
    assert [roll["player"] for roll in night.commands("roll_off")] == ["p3"]
    assert night.form("/me/roll-off", night.key("p3"), prize="most_wins").status_code == 409


def test_a_practice_game_teaches_the_whole_game(devices, own_server):
    page, lessons = host_page(devices, own_server), []
    press(page, "Learn to play")
    expect(page.locator("#call")).to_contain_text("You and Cora are partners")
    while (button := page.locator("[data-post*='/me/practice']")).count():
        lessons.append(page.locator("#call, #lesson").inner_text())
        assert page.locator("#call, #lesson").evaluate("box => box.scrollHeight <= box.clientHeight"), lessons[-1]
        seen = page.locator("#page").get_attribute("data-seen")
        click(button)
        expect(page.locator("#page")).not_to_have_attribute("data-seen", seen)
    for words in ("practice", "mini Bunco", "head table has 21", "a ghost", "is a Bunco: 21", "foam die", "A tie!"):
        assert any(words in lesson for lesson in lessons), words
    expect(page.locator("#won")).to_contain_text("Most Buncos")
    press(page, "Play again")
    expect(page.locator("#call")).to_contain_text("tries to roll ones")
    press(page, "Quit practice")
    expect(page.locator("h1")).to_have_text("What kind of night?")
    expect(page.locator("#nights")).to_have_count(0)


def test_a_name_that_is_taken_needs_the_speakers_yes(devices, server):
    night = server.night(0, dice="app")
    console = devices.open(night.link("speaker"), LAPTOP)
    ann, bea, new_phone = (devices.open(night.link("room")) for _ in range(3))
    for phone, name in ((ann, "Ann"), (bea, "Bea")):
        phone.get_by_label("Your name").fill(name)
        press(phone, "Join")
        phone.wait_for_url("**/me/pad*")
    for label in ("Not Bea? Pick your own name", "Ann"):
        press(bea, label)
    expect(console.locator("#alerts")).to_contain_text("Bea's phone is asking to play as Ann")
    press(console.locator("#alerts"), "No")
    expect(bea.locator("h1")).to_have_text("The host said no")

    new_phone.get_by_label("Your name").fill("ann")
    press(new_phone, "Join")
    press(new_phone, "Yes, I've changed phones")
    expect(console.locator("#alerts")).to_contain_text("Ann is connected on another phone right now")
    press(console, "Let this phone join")
    press(console, "Yes, switch phones")
    press(new_phone, "Play as Ann")
    expect(new_phone.locator("h1")).to_have_text("Ann")
    expect(ann.get_by_text("your name moved to another phone")).to_be_visible()
    assert len(night.summary()["players"]) == 2
    assert "Table codes" not in night.page("/speaker/phones")


def test_a_phone_that_took_the_wrong_name_gives_it_up(devices, server):
    night = server.night(4, dice="app")
    phone = devices.open(night.link("room"))
    phone.get_by_label("Your name").fill("Ann")
    for label in ("Join", "I'm Ann Abbott", "Not Ann Abbott? Pick your own name", "Bea Castillo"):
        press(phone, label)
    press(phone, "I'm Bea Castillo, not Ann Abbott")
    expect(phone.locator("h1")).to_have_text("Bea Castillo")
    assert night.form("/join/name", night.key("room"), player="p1").json()["go"].endswith("/me/pad")


def test_a_second_browser_with_a_personal_link_asks_and_can_think_better_of_it(devices, server):
    night = server.night(4, dice="app")
    console, first = devices.open(night.link("speaker"), LAPTOP), by_own_link(devices, night, "p1")
    second = devices.open(night.link("p1"))
    press(second, "Ask to play as Ann Abbott")
    expect(console.locator("#alerts")).to_contain_text("is connected on another phone right now")
    press(second, "I'm not Ann Abbott")
    expect(console.locator("#alerts")).to_have_text("")
    press(second, "Ask to play as Ann Abbott")
    first.goto("about:blank")
    expect(console.locator("#alerts")).to_contain_text("old phone isn't connected")
    press(console, "Let this phone join")
    press(second, "Play as Ann Abbott")
    expect(second.locator("h1")).to_have_text("Ann Abbott")


def test_a_player_is_taken_to_the_dice_and_told_of_a_take_back(devices, server):
    night = server.night(4, dice="app")
    phone = by_own_link(devices, night, "p2")
    press(phone, "My sheet")
    expect(phone.locator("#not-me")).to_contain_text("Ask the host for your own")
    night.do("start_round")
    press(phone.locator(".pad"), "My sheet")
    phone.locator("#sheet").wait_for()
    night.do("roll", table=1, seat=1, dice=[2, 3, 4])
    expect(phone.locator("#call")).to_contain_text("Your turn")
    night.do("take_back", what="start_round", force=True)
    expect(phone.locator("#taken-back")).to_contain_text("The host undid the start of the round")


def test_a_host_who_is_playing_sees_that_a_friend_needs_her(devices, server):
    night = server.night(8, dice="app")
    host = devices.open(night.link("speaker"))
    press(host, "Ring the bell to start round 1")
    expect(host.locator("#ask")).to_contain_text("Nobody has joined yet")
    host.goto(night.link("p1"))
    press(host, re.compile("^Play as"))
    night.do("start_round")
    host.locator("#pad").wait_for()
    night.form("/me/hand", key=night.key("p8"), up="yes")
    press(host, "A friend needs you")
    expect(host.locator("#alerts")).to_contain_text("Hal")
    expect(host.get_by_label("the link for everyone")).to_be_visible()


def test_a_phone_that_was_out_of_touch_is_still_taken_to_the_dice(devices, server):
    night = server.night(4, dice="app")
    phone = by_own_link(devices, night, "p2")
    for command, fields in (("start_round", {}), ("roll", {"table": 1, "seat": 1, "dice": [2, 3, 4]})):
        with held_back(phone, "**/socket.js*"):
            press(phone, "My sheet")
            phone.locator("#sheet").wait_for()
            night.do(command, **fields)
        phone.locator("#pad").wait_for()
    expect(phone.locator("#call")).to_contain_text("Your turn")
    press(phone, "My sheet")
    night.do("roll", table=1, seat=2, dice=[5, 5, 5])
    expect(phone.locator("#sheet")).to_contain_text("Minis: 1")


def test_a_dropout_does_not_hold_up_a_roll_off(tmp_path):
    with RiggedServer(tmp_path, stall=2, tick=0.05) as server:
        night = server.night(4, games=1, targets=[1], dice="app", prizes=["most_wins"])
        night.play()
        with night.socket("me", night.key("p1")) as present:
            present.recv(20)
            assert "Roll for Ann" not in night.page("/speaker")
            assert eventually(lambda: night.commands("roll_off"))[0]["player"] == "p3"


@pytest.mark.parametrize(("address", "warned"), [("http://192.168.1.9:8021", True), ("https://bunco.test", False)])
def test_the_speaker_is_told_if_friends_elsewhere_cannot_open_the_link(tmp_path, address, warned):
    with Server(tmp_path, public_url=address) as server:
        assert ("Friends in other homes can't join" in server.night(4, dice="app").page("/speaker")) == warned
