"""Slips and coincidences at the tables, on a sound network. Numbers are those of docs/hall-scenarios.md."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import (
    Pad,
    agree,
    click,
    control,
    give_the_prizes,
    held_back,
    host_page,
    next_action,
    open_tab,
    pick_a_name,
    press,
    shouted,
)
from tests.support.server import eventually


def test_5_other_partners_and_other_tables(devices, server):
    night = server.night(8, start=True)
    pad, console = Pad(devices.open(night.link(2))), devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Seats")
    click(console.get_by_label("Dot Eriksen"))
    click(console.get_by_label("Hal Ito"))
    expect(pad.page.locator("#team-1")).to_contain_text("Flo & Dot")
    night.do("bell")
    expect(pad.call).to_contain_text("Bell!")
    pad.tap("finish")
    for name in ("Edie", "Dot"):
        click(pad.page.locator("#winners").get_by_label(name))
    expect(pad.call).to_contain_text("Edie & Dot won")
    pad.wait_until_sent()
    night.play()
    assert [night.sheet(player)["wins"] for player in ("p5", "p4", "p7", "p6")] == [1, 1, 0, 0]


def test_a_fresh_copy_of_the_page_never_hides_the_keys(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open(night.link(2)))
    expect(pad.key("points 0 1")).to_be_visible()
    pad.page.evaluate("""() => {
        window.flickers = 0;
        new MutationObserver((changes) => (flickers += changes.length))
            .observe(document.querySelector("[data-when=count]"), { attributeFilter: ["hidden"] });
    }""")
    press(pad.page, "Ask for help")
    expect(control(pad.page, "Cancel help")).to_be_visible()
    assert pad.page.evaluate("flickers") == 0


def test_a_table_swaps_its_own_seats(devices, server):
    pad = Pad(devices.open(server.night(4, start=True).link("p1")))
    press(pad.page, "Keep score for my table")
    press(pad.page, "Options")
    press(pad.page, "Swap two players' seats")
    for name in ("Bea", "Cora"):
        click(pad.page.locator("#swap").get_by_label(name))
    expect(pad.page.locator("#team-0")).to_contain_text("Ann & Bea")


def test_12_every_device_reloads(devices, server):
    night = server.night(4, start=True)
    pad = Pad(devices.open(night.link(1)))
    console, screen, player = (devices.open(night.link(who), LAPTOP) for who in ("speaker", "screen", "p2"))
    for round in (1, 2):
        pad.wait_for_round(1, round)
        pad.tap("points 0 2", "points 1 1")
        pad.bunco(1)
        for page in (pad.page, console, screen, player):
            page.reload()
        pad.shows(23, 1)
        pad.confirm()
        next_action(console, "End the round")
        expect(screen.locator("#seating")).to_be_visible()
        for page in (pad.page, console, screen, player):
            page.reload()
        next_action(console, "Ring the bell to start")
    assert {sheet["wins"] + sheet["losses"] for sheet in night.summary()["players"].values()} == {2}
    assert len(night.commands("tally")) == 6


def test_13_every_bunco_counts_for_its_roller(devices, server):
    night = server.night(start=True)
    screen = devices.open(night.link("screen"), PROJECTOR)
    two, three = Pad(devices.open(night.link("p5"))), Pad(devices.open(night.link(3)))
    press(two.page, "Keep score for my table")
    two.tap("who 1 bunco")
    three.tap("who 0 bunco")
    two.tap("tally 2 bunco")
    three.tap("tally 3 bunco")
    for name in ("Flo Gupta, table 2", "Kit Larsen, table 3"):
        shouted(screen, name)
    night.do("bell")
    expect(two.call).to_contain_text("Bell!")
    two.bunco(4)
    expect(screen.locator("#leaders")).to_contain_text("Has the foam dieHal Ito")
    assert [night.sheet(player)["buncos"] for player in ("p5", "p6", "p8", "p11")] == [0, 1, 1, 1]


def test_14_a_double_tap_or_two_helpers_do_it_once(devices, server):
    night = server.night(4, games=1, targets=[1, 2], prizes=["door_prize", "most_wins"])
    speaker, helper = (devices.open(night.link("speaker"), LAPTOP) for _ in range(2))
    for label, do, times in (
        ("to start round 1", "start_round", 1),
        ("End the round", "end_round", 1),
        ("to start round 2", "start_round", 2),
        ("End the round", "end_round", 2),
        ("Draw a winner", "award", 1),
    ):
        if do == "end_round":
            night.finish_tables()
        buttons = [control(page.locator("#main-action"), re.compile(label)) for page in (speaker, helper)]
        for button in buttons:
            expect(button).to_be_enabled()
        with held_back(speaker, "**/speaker/send"), held_back(helper, "**/speaker/send"):
            for button in buttons:
                button.dblclick()
        for page in (speaker, helper):
            expect(page.locator("[aria-busy]")).to_have_count(0)
            expect(page.locator("#toast .bad")).to_have_count(0)
        assert len(night.commands(do)) == times
    assert not night.commands("bell")


def test_15_two_phones_tap_the_same_roll_or_undo(devices, server):
    night = server.night(8, start=True)
    one, other = Pad(devices.open(night.link(2))), Pad(devices.open(night.link(2)))
    one.tap("points 1 1")
    expect(other.call).to_contain_text("on another phone")
    for tap, points in (("points 0 2", (2, 1)), ("undo", (0, 1))):
        with held_back(other.page, "**/commands"):
            other.tap(tap)
            agree(other.page)
            one.tap(tap)
            one.wait_until_sent()
        other.wait_until_sent()
        expect(other.page.locator("#toast")).to_contain_text("Someone else changed this table's score first")
        expect(one.page.locator("#toast")).to_contain_text("Another phone is scoring this table too")
        for pad in (one, other):
            pad.shows(*points)
        assert tuple(night.table(2)["points"].values()) == points


@pytest.mark.parametrize(("tap", "points"), [("points 0 2", 3), ("undo", 0)])
def test_15_the_second_phone_taps_it_a_moment_later(devices, server, tap, points):
    night = server.night(8, start=True)
    one, other = Pad(devices.open(night.link(2))), Pad(devices.open(night.link(2)))
    one.tap("points 1 1", "points 0 1", tap)
    one.wait_until_sent()
    other.shows(points, 1)
    other.tap(tap)
    expect(other.page.locator("#ask")).to_contain_text("Another phone is scoring this table")
    press(other.page, "No")
    other.tap("points 1 2")
    agree(other.page)
    other.shows(points, 3)
    other.tap("points 1 2")
    one.shows(points, 5)


def test_an_answer_that_is_heard_late_is_not_taken_for_the_next_questions(devices, server):
    night = server.night(8, start=True)
    one, other = Pad(devices.open(night.link(2))), Pad(devices.open(night.link(2)))
    one.tap("points 0 1")
    other.shows(1, 0)
    other.tap("points 0 1")
    # A browser says that a dialog has closed only later, and on a busy phone the next tap can come first.
    control(other.page.locator("#ask"), "No").evaluate("""(no) => {
        no.click();
        document.querySelector("[data-tap='points 1 2']").click();
    }""")
    agree(other.page)
    one.shows(1, 2)


def test_a_guest_who_scans_again_carries_on(devices, server):
    night = server.night()
    phone = devices.open(night.link("room"))
    pick_a_name(phone, "Flo Gupta")
    expect(phone.locator("#seat")).to_be_visible()
    phone.goto(night.link("room"))
    press(phone, "Keeping score? Type the code on your table's sign")
    expect(phone.get_by_label("four-letter code")).to_be_focused()
    press(phone, "Continue as Flo Gupta")
    expect(phone.locator("#seat")).to_contain_text("Table 2")


def test_17_a_mistapped_bunco_at_the_head_table(devices, server):
    night = server.night(8, start=True)
    head, other = Pad(devices.open(night.link(1))), Pad(devices.open(night.link(2)))
    screen, player = devices.open(night.link("screen"), PROJECTOR), devices.open(night.link("p1"))
    head.tap("points 0 2")
    head.bunco(1)
    expect(other.call).to_contain_text("Bell!")
    expect(screen.locator("#bell")).to_be_visible()
    expect(player.locator("#buncos")).to_have_text("1")
    head.tap("undo")
    for page in (screen, other.page, player):
        shouted(page, "Keep playing!")
    expect(player.locator("#buncos")).to_have_text("0")
    summary = night.summary()
    assert (summary["bell"], summary["foam_die"], summary["tables"][0]["points"]["A"]) == (False, None, 2)


def test_a_late_copy_of_a_guests_page_does_not_bring_back_a_false_bell(devices, server):
    night, held = server.night(8, start=True), []
    night.do("bell")
    guest = devices.open(night.link("p5"))
    late = guest.evaluate("fetch(location.href).then((answer) => answer.text())")
    guest.route(re.compile(r"/me(\?|$)"), lambda route: held.append(route), times=1)
    night.do("update_player", player="p6", name="Zelda")
    eventually(lambda: guest.wait_for_timeout(10) or held)
    night.do("take_back", what="bell")
    shouted(guest, "Keep playing!")
    held[0].fulfill(body=late, content_type="text/html")
    expect(guest.locator("#seat")).to_contain_text("Zelda")
    expect(guest.locator("#rung")).to_be_hidden()


def test_18_the_bell_rings_while_the_scorekeeper_is_behind(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open(night.link(2)))
    pad.choose_keypad("rolls")
    pad.tap("first 1")
    pad.roll("one miss miss miss miss miss")
    pad.wait_until_sent()
    night.do("bell")
    expect(pad.call).to_contain_text("The round is over")
    pad.roll("two miss")
    expect(pad.key("finish")).to_have_text("Confirm: Flo & Hal won")
    pad.wait_until_sent()
    assert (night.table(2)["points"], night.table(2)["winners"]) == ({"A": 1, "B": 2}, None)


def test_19_who_rolled_it_is_open_while_the_round_moves_on(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open(night.link(2)))
    pad.tap("who 0 bunco")
    night.play()
    night.do("start_round")
    pad.wait_for_round(1, 2)
    expect(pad.page.get_by_role("dialog")).to_have_count(0)
    assert not night.commands("tally")


def test_the_pad_asks_before_a_result_with_the_bell_off(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open(night.link(1)))
    pad.tap("points 0 1", "finish")
    expect(pad.page.locator("#ask")).to_contain_text("This will ring the bell for everyone")
    press(pad.page, "No")
    pad.tap("points 0 1", "finish")
    agree(pad.page)
    eventually(lambda: night.table(1)["winners"] == ["p1", "p3"])
    assert night.table(1)["points"]["A"] == 2


def test_26_a_pocket_tap_can_be_taken_back(devices, server):
    night = server.night(4, title="Pocket night")
    console = devices.open(night.link("speaker"))
    next_action(console, "to start round 1")
    next_action(console, "^Ring the bell$")
    press(console, "Undo the bell")
    press(console, "Undo the start of this round")
    expect(console.locator("h1")).to_have_text("Ready for round 1")

    host = host_page(devices, server)
    press(host.locator(f"#night-{night.code}"), "Delete")
    agree(host)
    expect(console.locator("main")).to_contain_text("may have deleted it")
    press(host, "Restore a night")
    press(host.locator("#deleted p", has_text="Pocket night"), "Bring this night back")
    expect(host.locator(f"#night-{night.code}")).to_be_visible()
    assert night.seating() == [["p1", "p2", "p3", "p4"]]


def test_27_every_screen_agrees_in_every_phase(devices, server):
    night = server.night(8, games=1, targets=[4, 5], prizes=["most_buncos", "most_wins"])
    pages = console, screen, pad, player = [
        devices.open(night.link(who), LAPTOP) for who in ("speaker", "screen", 2, "p5")
    ]

    def all_show(*texts):
        for page, text in zip(pages, texts * 4, strict=False):
            expect(page.locator("#page")).to_contain_text(text, use_inner_text=True)

    all_show("Edie Fontaine")
    night.do("start_round")
    night.do("tally", table=1, team="A", points=14)
    all_show("14 to 0", "14", "Roll fours", "You're at")
    night.do("tally", table=1, seat=1, outcome="bunco")
    all_show(re.compile("Bell!|The bell has rung"))
    night.play()
    all_show("Round 2")
    for page in pages:
        expect(page.get_by_role("img", name="Roll fives").first).to_be_visible()
    night.play()
    all_show("Give the prize to Ann Abbott", "Prize time", "Time for the prizes", "Time for the prizes")
    give_the_prizes(console)
    for award in night.summary()["prizes"]:
        all_show(night.sheet(award["winner"])["name"])
    all_show("That's the night", "Thank you", "Thank you", "Thank you")
    for page in (screen, pad, player):
        expect(page.locator("[data-tap], #to-pad, .where .die")).to_have_count(0)


def test_a_raised_hand_reaches_the_speaker_and_is_lowered(devices, server):
    night = server.night(8, start=True)
    player, console = devices.open(night.link("p6")), devices.open(night.link("speaker"))
    press(player, "Ask for help")
    click(control(console.locator(".hand", has_text="Flo Gupta, table 2"), "I've helped them"))
    expect(control(player, "Ask for help")).to_be_visible()


def test_the_app_throws_for_a_table_with_no_dice(devices, server):
    night = server.night(4, start=True)
    pad = Pad(devices.open(night.link(1)))
    pad.choose_keypad("rolls")
    pad.tap("first 2")
    press(pad.page, "Options")
    pad.tap("throw")
    dice = pad.page.locator("#throw-dice .die")
    expect(dice).to_have_count(3)
    (roll,) = night.commands("roll")
    assert ([int(die.get_attribute("aria-label")) for die in dice.all()], roll["seat"]) == (roll["dice"], 2)


def test_a_live_update_leaves_a_half_typed_name_and_the_focus_alone(devices, server):
    night = server.night(4)
    door = devices.open(night.link("speaker"))
    open_tab(door, "Guests")
    door.get_by_label("Add a walk-in").press_sequentially("Mae Ng")
    night.do("add_player", player="late", name="Aaron Aardvark")
    expect(door.locator("#count")).to_contain_text("5 here")
    door.keyboard.type("uyen\n")
    expect(door.get_by_role("checkbox", name="Mae Nguyen")).to_be_checked()


# The clicks carry their own times, so that a slow machine cannot stretch the gaps.
TAPS_AT = """(key, times) => times.forEach((value) => {
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
    key.dispatchEvent(Object.defineProperty(click, "timeStamp", { value }));
})"""


def test_14_a_double_tap_enters_one_roll(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open(night.link(2)))
    pad.choose_keypad("rolls")
    pad.tap("first 1")
    pad.key("roll bunco").evaluate(TAPS_AT, [1_000_000, 1_000_120])
    pad.key("roll miss").evaluate(TAPS_AT, [1_002_000, 1_002_120, 1_002_600])
    pad.wait_until_sent()
    assert [roll["outcome"] for roll in night.commands("roll")] == ["bunco", "miss", "miss"]


def test_undo_asks_again_who_rolls_first(devices, server):
    pad = Pad(devices.open(server.night(4, start=True).link(1)))
    pad.choose_keypad("rolls")
    pad.tap("first 2", "undo")
    expect(pad.key("undo")).to_be_disabled()
    pad.tap("first 3")
    expect(pad.call).to_contain_text("Cora's turn")
