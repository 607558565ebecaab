"""The Speaker changes course, mends a slip, or runs a large room. Numbers are those of docs/hall-scenarios.md."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import (
    agree,
    choose,
    click,
    get_ready,
    next_action,
    open_tab,
    press,
)
from tests.support.server import eventually, guests


def test_6_the_hall_closes_or_there_is_time_for_a_fourth_game(devices, server):
    night = server.night(4)
    night.play(14)
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    expect(console.locator("#tonight")).to_contain_text(re.compile(r"At this pace, you'll finish at \d+:\d\d"))
    press(console, "Take a break")
    press(console, "20 minutes")
    expect(screen.locator("#seating h2")).to_contain_text("Break! Back in 19:")
    press(console, "Skip to the prizes")
    agree(console)
    expect(console.locator("h1")).to_have_text("Who has the foam die?")
    press(console, "Go back and play more rounds")
    expect(console.locator("#tonight")).to_contain_text("Round 15 of 18")
    night.play(4)
    press(console, "Play one more game")
    next_action(console, "to start game 4")
    expect(console.locator("#tonight")).to_contain_text("Round 19 of 24")


def test_8_a_wrong_winner_is_found(devices, server):
    night = server.night(8, games=1, prizes=["most_wins"])
    console = devices.open(night.link("speaker"), LAPTOP)

    def correct(round, table, team, warning=None):
        open_tab(console, "History")
        press(console, f"Game 1, round {round}")
        expect(console.locator("#rounds h3")).to_have_text(f"Game 1, round {round}")
        press(console, f"Fix this score: table {table}")
        click(console.locator(".verdicts button").nth(team))
        if warning:
            expect(console.locator("#ask")).to_contain_text(warning)
            press(console, "Go ahead")
        expect(console.locator("#steps .line").first).to_be_visible()

    night.play()
    correct(1, 2, 1, "will have a different table or partner")
    assert set(night.seating()[0]) == {"p1", "p3", "p6", "p8"}
    night.play(3)
    coming, wins = night.seating(), night.sheet("p5")["wins"]
    correct(1, 2, 0)
    assert (night.seating(), night.sheet("p5")["wins"]) == (coming, wins + 1)

    night = server.night(4, games=1, targets=[1], prizes=["most_wins"])
    night.play()
    night.do("award", prize="most_wins", player="p1")
    console.goto(night.link("speaker"))
    correct(1, 1, 1, "The prize stays as given unless you undo it")
    open_tab(console, "Prizes")
    expect(console.locator(".misfit")).to_contain_text(re.compile("went to Ann Abbott.*Bea Castillo and Dot Eriksen"))
    assert night.summary()["prizes"][0]["winner"] == "p1"


def test_a_slip_is_taken_back_from_the_history(devices, server):
    night = server.night(8, start=True)
    night.do("update_player", player="p3", here=False)
    console = devices.open(night.link("speaker"))
    open_tab(console, "History")
    press(console, re.compile("Undo: Cora Dunne"))
    eventually(lambda: night.sheet("p3")["here"])


def test_a_large_room_puts_the_awaited_tables_first(devices, server):
    night = server.night(200, start=True)
    night.do("bell")
    for table in night.summary()["tables"]:
        night.do("tally", table=table["table"], team="A", points=1)
        if table["table"] not in (37, 48):
            night.do("result", table=table["table"], winners=table["seats"][::2])
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    assert console.locator(".table .spread b").all_text_contents()[:2] == ["Table 37", "Table 48"]
    console.get_by_label("Find a guest").fill(guests(200)[-1])
    expect(console.locator("#find a")).to_contain_text("Table 50")
    night.play()
    expect(screen.locator("#seating")).to_contain_text("Follow the sign on your table")


def test_in_mid_round_the_scoring_can_change_for_the_next_but_the_dice_cannot(devices, server):
    night = server.night(4)
    console = devices.open(night.link("speaker"), LAPTOP)
    get_ready(console, "Kind of night")
    night.do("start_round")
    click(console.get_by_label("Online"))
    expect(console.locator("#kind-problem")).to_contain_text("A round is being played")
    expect(console.get_by_label("A big event")).to_be_checked()
    choose(console, "Guests mark their own score sheets")
    open_tab(console, "Play")
    night.play()
    expect(console.locator("#main-action")).to_have_text("Start round 2")
