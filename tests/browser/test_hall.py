"""People who come and go, and paper. Numbers are those of docs/hall-scenarios.md."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import (
    Pad,
    agree,
    click,
    give_the_prizes,
    host_page,
    next_action,
    open_tab,
    press,
    set_up,
)
from tests.support.server import eventually, guests


def tick(door, name, here):
    box = door.get_by_role("checkbox", name=name)
    click(box)
    expect(box).to_be_checked(checked=here)


def walk_in(door, name, button="Add her"):
    door.get_by_label("Add a walk-in").fill(name)
    press(door, button)
    expect(door.get_by_role("checkbox", name=name)).to_be_visible()


def seated(night):
    return sorted(player for seats in night.seating() for player in seats if player)


def here(night):
    return sorted(player for player, sheet in night.summary()["players"].items() if sheet["here"])


def download(page, button):
    with page.expect_download() as saved:
        press(page, button)
    return saved.value.path().read_bytes()


def test_1_3_forty_six_guests_with_arrivals_and_leavers(devices, server):
    names, console = guests(46), host_page(devices, server)
    rows = "\r\n".join(["First name;Last name", *(name.replace(" ", ";") for name in names)])
    console.get_by_label("Or a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    console.get_by_label("Tick them in at the door").check()
    console.get_by_text("House rules", exact=True).click()
    console.get_by_label("Games", exact=True).fill("1")
    night = set_up(console, server)

    door = devices.open(console.url, storage_state=console.context.storage_state())
    next_action(door, "Door list")
    tick(door, names[1], True)  # her neighbour on the list, by mistake
    tick(door, names[1], False)
    door.get_by_label("Find a name").fill("ann abb")
    expect(door.get_by_role("checkbox")).to_have_count(1)
    door.keyboard.press("Enter")
    expect(door.get_by_role("checkbox", name="Ann Abbott")).to_be_checked()
    door.get_by_label("Find a name").fill("")
    press(door, "All are here")
    agree(door)
    expect(door.locator("#count")).to_have_text("46 here: 12 tables, 2 ghosts")
    for name in names[1:4]:
        tick(door, name, False)
    walk_in(door, "Zoe Zhang")
    expect(door.locator("#count")).to_have_text("44 here: 11 tables")
    next_action(console, "Draw the seats")

    left = []
    for round in range(1, 7):
        next_action(console, f"to start round {round}")
        expect(console.locator("h1")).to_have_text("Playing")
        assert seated(night) == here(night)
        if round in (2, 3):
            for table in (1, 5):
                left.append(next(filter(None, night.table(table)["seats"])))
                tick(door, night.sheet(left[-1])["name"], False)
            expect(console.locator("#table-1")).to_contain_text("(left: her partner rolls)")
        if round == 4:
            assert len(night.seating()) == 10
            walk_in(door, "Yan Young", "Add her: open table 11")
        click(console.locator("#table-2"))
        click(console.locator(".verdicts button").last)
        expect(console.locator("#table-2")).to_contain_text("won")
        night.finish_tables()
        next_action(console, "End the round")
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
    open_tab(console, "Door")
    walk_in(console, "Zoe Zhang", "Add her: she waits for a seat")
    night.play()
    assert len(night.seating()) == 3
    tick(console, "Zoe Zhang", True)
    assert (len(night.seating()), seated(night)) == (4, here(night))
    assert all(any(seats[team::2]) for seats in night.seating() for team in (0, 1))

    night.do("start_round")
    walk_in(console, "Yan Young")
    open_tab(console, "Round")
    press(console, re.compile("Take the ghost's seat"))
    eventually(lambda: "p14" in seated(night))


def test_a_walk_in_who_is_on_the_list_is_not_added_again(server):
    night = server.night(["Ann Abbott", "Opal Peña"])
    night.do("update_player", player="p2", here=False)
    assert "ticked in" in night.form("/speaker/door/walk-in", name="opal pena").json()["say"]
    assert "here already" in night.form("/speaker/door/walk-in", name="Ann Abbott").json()["error"]["message"]
    assert here(night) == ["p1", "p2"]


def test_an_impossible_sheet_is_queried_when_typed_and_at_the_prize(server):
    night = server.night(4, games=1, targets=[1], prizes=["most_wins"])
    night.play()
    assert "add up to 21, after 1 round" in night.form("/speaker/paper", name="Gil", wins=12, losses=9).json()["say"]
    assert "add up to 21" in night.page("/speaker")


def test_4_three_guests_cannot_change_tables(devices, server):
    night, stays = server.night(16), {"Edie Fontaine": 2, "Gus Hale": 2, "Ida Jensen": 3}
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    pad = devices.open(night.link(2))
    open_tab(console, "Door")
    for name, table in stays.items():
        press(console, f"Edit {name}")
        console.get_by_label("Changing tables").select_option(str(table))
        press(console, "Save")
        expect(console.get_by_role("checkbox", name=name)).to_contain_text("(stays)")
    night.play()
    expect(screen.locator("#seating li", has_text="★")).to_have_count(5)
    for name in stays:
        expect(screen.locator("#seating li", has_text=name)).to_contain_text(f"★ {stays[name]}")
    expect(pad.locator("#moves li", has_text="an exception")).to_have_count(3)
    for _ in range(6):
        before = {frozenset(seats[team::2]) for seats in night.seating() for team in (0, 1)}
        night.play()
        assert {"p5", "p7"} <= set(night.seating()[1]) and "p9" in night.seating()[2]
        assert not before & {frozenset(seats[team::2]) for seats in night.seating() for team in (0, 1)}


def test_friends_start_together(devices, server):
    night = server.night(24)
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Door")
    press(console, "Edit Ann Abbott")
    console.get_by_label("seat her with a friend").select_option("p24")
    press(console, "Save")
    eventually(lambda: any({"p1", "p24"} <= set(seats) for seats in night.seating()))


def test_6_the_hall_closes_or_there_is_time_for_a_fourth_game(devices, server):
    night = server.night(4)
    night.play(14)
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    expect(console.locator("#tonight")).to_contain_text(re.compile(r"At this pace you finish at \d+:\d\d"))
    press(console, "Supper break")
    press(console, "20 minutes")
    expect(screen.locator("#seating h2")).to_contain_text("Supper! Back in 19:")
    press(console, "Stop early")
    agree(console)
    expect(console.locator("h1")).to_have_text("Who has the foam die?")
    press(console, "Play on")
    expect(console.locator("#tonight")).to_contain_text("Round 15 of 18")
    night.play(4)
    press(console, "Add a game")
    next_action(console, "to start game 4")
    expect(console.locator("#tonight")).to_contain_text("Round 19 of 24")


def test_7_the_wifi_dies_for_good_and_every_sheet_is_typed_in(devices, server):
    night = server.night(4, games=2, targets=[1, 2], prizes=["most_wins"])
    night.play(2)
    night.do("start_round")
    console = devices.open(night.link("speaker"), LAPTOP)
    press(console, "Go over to paper")
    agree(console)
    for label in ("Start round 2 on paper", "Ring the bell", "Go to the prizes", "Type in the sheets"):
        next_action(console, label)
    console.get_by_label("Ann Abbott: wins").focus()
    for total in (1, 3, 0, 4, 0, 1, 2, 2, 0, 1, 2, 0):
        console.keyboard.type(f"{total}\n")
    expect(console.locator(".sheet-row", has_text="Dot Eriksen")).to_contain_text("Adds up to 3, not 4")
    console.get_by_label("Dot Eriksen: losses").fill("3")
    console.keyboard.press("Enter")
    expect(console.locator(".doubt, #imbalance")).to_have_count(0)
    press(console, "Done: on to the prizes")
    next_action(console, "Give it to Bea Castillo")
    eventually(lambda: night.summary()["phase"] == "finished")
    assert [sheet["wins"] for sheet in night.summary()["players"].values()] == [1, 4, 2, 1]


def test_8_a_wrong_winner_is_found(devices, server):
    night = server.night(8, games=1, prizes=["most_wins"])
    console = devices.open(night.link("speaker"), LAPTOP)

    def correct(round, table, team):
        open_tab(console, "History")
        press(console, f"Game 1, round {round}")
        expect(console.locator("#rounds h2")).to_have_text(f"Game 1, round {round}")
        press(console, f"Correct table {table}")
        click(console.locator(".verdicts button").nth(team))
        expect(console.locator("#steps .line").first).to_be_visible()

    night.play()
    correct(1, 2, 1)
    assert set(night.seating()[0]) == {"p1", "p3", "p6", "p8"}
    night.play(3)
    coming, wins = night.seating(), night.sheet("p5")["wins"]
    correct(1, 2, 0)
    assert (night.seating(), night.sheet("p5")["wins"]) == (coming, wins + 1)

    night = server.night(4, games=1, targets=[1], prizes=["most_wins"])
    night.play()
    night.do("award", prize="most_wins", player="p1")
    console.goto(night.link("speaker"))
    correct(1, 1, 1)
    open_tab(console, "Prizes")
    expect(console.locator(".misfit")).to_contain_text(re.compile("went to Ann Abbott.*Bea Castillo and Dot Eriksen"))
    assert night.summary()["prizes"][0]["winner"] == "p1"


def test_a_slip_is_taken_back_from_the_history(devices, server):
    night = server.night(8, start=True)
    night.do("update_player", player="p3", here=False)
    console = devices.open(night.link("speaker"))
    open_tab(console, "History")
    press(console, re.compile("Take back: Cora Dunne"))
    eventually(lambda: night.sheet("p3")["here"])


def test_9_a_list_is_imported_twice(devices, server):
    night = server.night(0)
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "Door")
    previewed = []
    for count, says in ((200, "200 guests to add"), (205, "5 guests to add; 200 on the list already")):
        names = [name.replace("1", "son") for name in guests(count)]
        rows = [
            "Name,Email,Status",
            *(f"{name},a@example.org,Attending" for name in names),
            "Zoe Zhang,z@example.org,Cancelled",
        ]
        press(console, "Add a list of guests")
        file = {"name": "tickets.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}
        console.get_by_label("Or a file").set_input_files(file)
        expect(console.locator("#preview")).to_contain_text(says)
        expect(console.locator("#preview .notice")).to_contain_text("Zoe Zhang")
        previewed += console.locator(".chips li:not(.known)").all_text_contents()
        press(console, "Add these guests")
        expect(console.get_by_role("checkbox", name=names[-1], exact=True)).to_be_visible()
        assert [sheet["name"] for sheet in night.summary()["players"].values()] == previewed == names
    assert b"example.org" not in night.file()


def test_bad_input_on_the_hosts_form_is_named_and_nothing_is_lost(devices, server):
    host = host_page(devices, server)
    host.get_by_label("Title").press("Enter")
    host.keyboard.type("Ann\nBea")
    host.get_by_text("House rules", exact=True).click()
    host.get_by_label("Games", exact=True).fill("three")
    press(host, "Set up the night")
    expect(host.locator("#toast")).to_contain_text("Games must be a whole number from 1 to 20")
    expect(host.get_by_label("Guests' names")).to_have_value("Ann\nBea")
    host.get_by_label("Or a file").set_input_files({"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-1.7\n"})
    expect(host.locator("#preview")).to_contain_text("PDF")


def test_a_night_on_paper_alone(devices, server):
    console = host_page(devices, server)
    console.get_by_text("House rules", exact=True).click()
    console.get_by_label("Games", exact=True).fill("1")
    night = set_up(console, server)
    with console.expect_popup() as opened:
        press(console, "Open the big screen")
    screen = opened.value
    console.bring_to_front()
    for round in range(1, 7):
        next_action(console, f"Start round {round}")
        expect(screen.get_by_role("img", name=f"Target {round}")).to_be_visible()
        next_action(console, "Ring the bell")
        expect(screen.locator("#bell")).to_be_visible()
    next_action(console, "Go to the prizes")
    next_action(console, "Type in the sheets")
    contender = console.locator("#contender")
    for name, *totals in (("Ann", 5, 1, 3), ("Bea", 4, 2, 1), ("Cora", 0, 6, 0)):
        for label, value in zip(("Name", "Wins", "Losses", "Buncos"), (name, *totals), strict=True):
            contender.get_by_label(label).fill(str(value))
        press(contender, "Add her sheet")
        expect(console.get_by_label(f"{name}: wins")).to_be_visible()
    press(console, "Done: on to the prizes")
    console.get_by_label("somebody who is not on the list").fill("Dot")
    next_action(console, "She has the foam die")
    expect(console.locator("h1")).to_have_text("Most Buncos")
    give_the_prizes(console)
    expect(screen.locator("#awards b")).to_have_text(["Ann", "Bea", "Cora", "Dot"])
    (notice,) = PdfReader(io.BytesIO(download(console, "Get the winners' notice"))).pages
    assert "Cora" in notice.extract_text()
    assert download(console, "Night file") == night.file()


def test_11_a_kit_printed_at_home_works_in_the_hall(devices, own_server):
    night = own_server.night(8)
    console = devices.open(night.link("speaker"), LAPTOP)
    open_tab(console, "More")
    signs = [page.extract_text() for page in PdfReader(io.BytesIO(download(console, "Get the kit (PDF)"))).pages[:2]]
    code = re.search(r"\b[B-DF-HJ-NP-TW-Z]{4}\b", signs[1])[0]
    own_server.kill()
    own_server.move()
    own_server.start()
    night.do("start_round")
    phone = devices.open(night.link("room"))
    phone.get_by_label("The four letters").fill(code)
    press(phone, "Score this table")
    Pad(phone).tap("points 0 2")
    eventually(lambda: night.table(2)["points"]["A"] == 2)


def test_the_hosts_look_reaches_the_screens(devices, server):
    night = server.night(4)
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    open_tab(console, "More")
    console.get_by_label("The event's name").fill("Dice for the Roof")
    console.get_by_label("Teal").check()
    console.get_by_label("A logo").set_input_files("src/bunco/web/icons/bunco.png")
    press(console, "Save the look")
    expect(screen.locator("h1")).to_have_text("Dice for the Roof")
    expect(screen.locator("body")).to_have_attribute("data-colour", "teal")
    eventually(lambda: screen.locator(".logo").evaluate("logo => logo.naturalWidth"))


def test_the_plan_in_the_set_up(devices, server):
    host = host_page(devices, server)
    host.get_by_text("How long will it take").click()
    host.get_by_label("Guests", exact=True).fill("46")
    press(host, "Work it out")
    expect(host.locator("#plan")).to_contain_text("12 tables, 36 dice and 46 score sheets", timeout=90_000)
    expect(host.locator("#plan .chart svg")).to_be_visible()


def test_a_large_room_puts_the_awaited_tables_first(devices, server):
    night = server.night(200, start=True)
    night.do("bell")
    for table in night.summary()["tables"]:
        if table["table"] not in (37, 48):
            night.do("result", table=table["table"], winners=table["seats"][::2])
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    assert console.locator(".table .spread b").all_text_contents()[:2] == ["Table 37", "Table 48"]
    console.get_by_label("Find a guest").fill(guests(200)[-1])
    expect(console.locator("#find a")).to_contain_text("Table 50")
    night.play()
    expect(screen.locator("#seating")).to_contain_text("Follow the sign on your table")
