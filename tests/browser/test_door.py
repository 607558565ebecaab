"""People who come, go or cannot move, and the guest list. Numbers are those of docs/hall-scenarios.md."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import (
    agree,
    choose,
    click,
    give_the_prizes,
    host_page,
    new_event,
    next_action,
    open_tab,
    press,
    set_up,
    tick,
)
from tests.support.server import eventually, guests


def walk_in(door, name, button="Add this guest"):
    door.get_by_label("Add a walk-in").fill(name)
    press(door, button)
    expect(door.get_by_role("checkbox", name=name)).to_be_visible()


def seated(night):
    return sorted(player for seats in night.seating() for player in seats if player)


def here(night):
    return sorted(player for player, sheet in night.summary()["players"].items() if sheet["here"])


def test_1_3_forty_six_guests_with_arrivals_and_leavers(devices, server):
    names, console = guests(46), new_event(host_page(devices, server))
    rows = "\r\n".join(["First name;Last name", *(name.replace(" ", ";") for name in names)])
    console.get_by_label("Or choose a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    choose(console, "Check guests in at the door")
    night = set_up(console, server, {"Games": 1})

    door = devices.open(console.url, storage_state=console.context.storage_state())
    next_action(door, "Go to the guest list")
    tick(door, names[1], True)  # her neighbour on the list, by mistake
    tick(door, names[1], False)
    door.get_by_label("Find a name").fill("ann abb")
    expect(door.get_by_role("checkbox")).to_have_count(1)
    door.keyboard.press("Enter")
    expect(door.get_by_role("checkbox", name="Ann Abbott")).to_be_checked()
    door.get_by_label("Find a name").fill("")
    press(door, "Check everyone in")
    agree(door)
    press(door, "Yes, check them in too")
    expect(door.locator("#count")).to_have_text("46 here: 12 tables, 2 ghosts")
    for name in names[1:4]:
        tick(door, name, False)
    walk_in(door, "Zoe Zhang")
    expect(door.locator("#count")).to_have_text("44 here: 11 tables")
    next_action(console, "Seat everyone at random")

    left = []
    for round in range(1, 7):
        next_action(console, f"to start round {round}")
        expect(console.locator("h1")).to_have_text("Playing")
        assert seated(night) == here(night)
        if round in (2, 3):
            for table in (1, 5):
                left.append(next(filter(None, night.table(table)["seats"])))
                tick(door, night.sheet(left[-1])["name"], False)
            expect(console.locator("#table-1")).to_contain_text("(went home, so partner rolls)")
        if round == 4:
            assert len(night.seating()) == 10
            walk_in(door, "Yan Young", "Add this guest and set up table 11")
        click(console.locator("#table-2"))
        click(console.locator(".verdicts button").last)
        expect(console.locator("#table-2")).to_contain_text("won")
        night.finish_tables()
        next_action(console, "End the round")
    next_action(console, "Yes, the list is complete")
    next_action(console, "Nobody has it")
    expect(console.locator("h1")).to_have_text("Most Buncos")
    for player in night.summary()["next_prize"]["to_roll"][1:]:
        night.do("roll_off", prize="most_buncos", player=player, total=3)
    give_the_prizes(console)

    sheets = night.summary()["players"]
    rounds = {player: sheet["wins"] + sheet["losses"] for player, sheet in sheets.items()}
    assert [rounds.pop(player) for player in (*left, "p2", "p3", "p4", "p48")] == [2, 2, 3, 3, 0, 0, 0, 2]
    assert set(rounds.values()) == {6}
    assert not {award["winner"] for award in night.summary()["prizes"]} & {"p2", "p3", "p4"}


def test_2_a_thirteenth_guest(devices, server):
    night = server.night(12)
    night.play(3)
    night.do("start_round")
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Guests")
    walk_in(console, "Zoe Zhang", "Add this guest to wait for a seat")
    night.play()
    assert len(night.seating()) == 3
    tick(console, "Zoe Zhang", True)
    assert (len(night.seating()), seated(night)) == (4, here(night))
    assert all(any(seats[team::2]) for seats in night.seating() for team in (0, 1))

    night.do("start_round")
    walk_in(console, "Yan Young")
    open_tab(console, "Play")
    press(console, re.compile("Give .* the empty seat"))
    eventually(lambda: "p14" in seated(night))


def test_a_walk_in_who_is_on_the_list_is_not_added_again(server):
    night = server.night(["Ann Abbott", "Opal Peña"])
    night.do("update_player", player="p2", here=False)
    assert "checked in" in night.form("/door/walk-in", name="opal pena").json()["say"]
    assert "already on the list" in night.form("/door/walk-in", name="Ann Abbott").json()["ask"]
    assert here(night) == ["p1", "p2"]


def test_4_three_guests_cannot_change_tables(devices, server):
    night, stays = server.night(16), {"Edie Fontaine": 2, "Gus Hale": 2, "Ida Jensen": 3}
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    pad = devices.open(night.link(2))
    open_tab(console, "Guests")
    for name, table in stays.items():
        press(console, f"Edit {name}")
        console.get_by_label("Can this guest change tables?").select_option(str(table))
        expect(console.locator("#toast")).to_contain_text("Saved.")
        open_tab(console, "Guests")
        expect(console.get_by_role("checkbox", name=name)).to_contain_text("(stays put)")
    night.play()
    expect(screen.locator("#seating li", has_text="★")).to_have_count(5)
    for name in stays:
        expect(screen.locator("#seating li", has_text=name)).to_contain_text(f"★ {stays[name]}")
    expect(pad.locator("#moves li", has_text="Not the usual move")).to_have_count(3)
    for _ in range(6):
        before = {frozenset(seats[team::2]) for seats in night.seating() for team in (0, 1)}
        night.play()
        assert {"p5", "p7"} <= set(night.seating()[1]) and "p9" in night.seating()[2]
        assert not before & {frozenset(seats[team::2]) for seats in night.seating() for team in (0, 1)}


def test_friends_start_together(devices, server):
    night = server.night(24)
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Guests")
    press(console, "Edit Ann Abbott")
    console.get_by_label("sit with a friend").select_option("p24")
    eventually(lambda: any({"p1", "p24"} <= set(seats) for seats in night.seating()))


def test_9_a_list_is_imported_twice(devices, server):
    night = server.night(0)
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Guests")
    for count, says in ((200, "200 guests to add"), (205, "5 guests to add; 200 unchanged")):
        names = [name.replace("1", "son") for name in guests(count)]
        rows = [
            "Name,Email,Status",
            *(f"{name},a@example.org,Attending" for name in names),
            "Zoe Zhang,z@example.org,Cancelled",
        ]
        press(console, "Add a list of guests")
        file = {"name": "tickets.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}
        console.get_by_label("Or choose a file").set_input_files(file)
        expect(console.locator("#preview")).to_contain_text(says)
        expect(console.locator("#preview .out", has_text="Zoe Zhang")).to_be_visible()
        press(console, "Save the list")
        expect(console.get_by_role("checkbox", name=f"{names[-1]} Table")).to_be_visible()
        assert [sheet["name"] for sheet in night.summary()["players"].values()] == names
    assert b"example.org" not in night.file()
