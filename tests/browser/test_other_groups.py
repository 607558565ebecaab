"""Eight groups' published rule sheets, each set up through the screens and played to its prizes."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PROJECTOR
from tests.support.screens import Pad, agree, click, get_ready, host_page, new_event, open_tab, press, set_up
from tests.support.server import eventually, guests

BUNCOS, WINS, LOSSES, LAST = "The most Buncos", "The most wins", "The most losses", "The last Bunco"
DRAW, FUZZY_DIE = "A name drawn at random", "The last wipeout"
FOUR_GAMES, WIPEOUTS = {"Games": "4"}, {"Three ones wipe out": True}
# Each prize is what it is for, its name, and its cash.
SHEETS = {
    "borobuncobabes": {
        "rules": FOUR_GAMES | {"A mini Bunco ends": True, "A Bunco ends": True},
        "words": {"“mini”": "baby"},
        "fee": ("$6", "100%"),
        "prizes": [(BUNCOS, "", "$25"), (WINS, "", "20"), (LOSSES, "", "15,00"), (LAST, "Travel Bag", "$12")],
    },
    "mistyvisions": {
        "rules": FOUR_GAMES | WIPEOUTS,
        "words": {"“game”": "set"},
        "lines": "Dessert is after two sets.\nEach mini wins a small gift.",
        "prizes": [(BUNCOS, "", ""), (WINS, "", ""), (LOSSES, "", ""), ("The most wipeouts", "", "")],
    },
    "mhbunco": {
        "rules": {"Numbers to roll": "2 to 6"} | WIPEOUTS,
        "words": {
            "“wipeout”": "Snake Eyes",
            "“mini”": "Trips",
        },
        "lines": "If you are away, find a sub.",
        "fee": ("5",),
    },
    "buncogameshop": {
        "rules": WIPEOUTS | {"Winners stay. Losers move up": True, "Whoever rolls a wipeout": True},
        "words": {"“foam die”": "fuzzy die"},
        "prizes": [
            *((measure, "", "") for measure in (BUNCOS, WINS, LOSSES, "The most minis")),
            ("The most even wins and losses", "50/50", ""),
            *((measure, "", "") for measure in ("The first Bunco", LAST)),
            (FUZZY_DIE, "The Fuzzy Die", ""),
            *[(DRAW, "", "")] * 3,
            ("Whoever the Speaker chooses", "Most 1-2-3s", ""),
        ],
    },
    "buncofun": {
        "rules": FOUR_GAMES,
        "words": {"“game”": "set", "“foam die”": "fuzzy die"},
        "fee": ("$4", "$3"),
        "prizes": [
            (BUNCOS, "", "25%"),
            (WINS, "", "25%"),
            (LOSSES, "", "10%"),
            ("The most points", "Highest Score", "20%"),
            (LAST, "", "10%"),
            (DRAW, "", "5%"),
            (DRAW, "", "5%"),
        ],
    },
    "newadventuresinlife": {"rules": {"Points for a Bunco": "6", "Winners at the head table go to the last": True}},
    "ourpastimes": {
        "fee": ("5",),
        "prizes": [(WINS, "", cash) for cash in ("$20", "37.5%", "30%", "15%", "10%", "7.5%")],
    },
    "citizenofeastalabama": {"rules": {"End each round": True, "Seconds in each round": "45", "Games": "1"}},
}


def fill_in(page, answers):
    for label, answer in answers.items():
        field = page.get_by_label(re.compile(f"^\\s*{re.escape(label)}|{re.escape(label)} table\\.$"))
        click(field.first) if answer is True else field.first.fill(answer)


def make_the_prizes(console, prizes):
    open_tab(console, "Prizes")
    for left in (3, 2, 1, 0):
        click(console.get_by_role("button", name="Remove").first)
        agree(console)
        expect(console.locator(".listed")).to_have_count(left)
    for measure, name, cash in prizes:
        press(console, "Add a prize")
        console.get_by_label("What it's for").select_option(label=measure)
        fill_in(console, {"Name of the prize": name, "Cash": cash})
        press(console, "Save the prize")
    expect(console.locator(".listed")).to_have_count(len(prizes))


def play(night, chance):
    while (summary := night.summary())["phase"] != "prizes":
        night.do("start_round")
        outcomes = ["bunco", "mini", *(["wipeout"] if summary["rules"]["wipeout"] and summary["target"] > 1 else [])]
        for table in (3, 2, 1):
            night.do("tally", table=table, seat=chance.randint(1, 4), outcome=chance.choice(outcomes))
            night.do("tally", table=table, team=chance.choice("AB"), points=chance.randint(1, 20))
        night.finish_tables(chance.randrange(2))
        if night.summary()["phase"] == "playing":
            night.do("end_round")


@pytest.mark.long
@pytest.mark.parametrize("source", SHEETS)
def test_a_sheet_is_set_up_and_played_to_its_prizes(devices, server, source):
    sheet, console = SHEETS[source], new_event(host_page(devices, server), extras=["Tickets"])
    console.get_by_label("Guests' names").fill("\n".join(guests(12)))
    expect(console.locator("#preview")).to_contain_text("12 guests")
    click(console.get_by_label("Check guests in"))  # tickets turn it on
    night = set_up(console, server)
    get_ready(console, "House rules")
    fill_in(console, sheet.get("rules", {}))
    if "prizes" in sheet:
        make_the_prizes(console, sheet["prizes"])
    if "fee" in sheet:
        open_tab(console, "Money")
        fill_in(console, dict(zip(("Each guest pays", "How much of that"), sheet["fee"], strict=False)))
        console.keyboard.press("Enter")
        press(console, "Mark the rest who are here as paid in cash")
        agree(console)
        expect(console.locator("#owing")).to_contain_text("Everyone has paid")
    if "words" in sheet:
        get_ready(console, "House rules")
        fill_in(console, sheet["words"])
        press(console, "Reword the rules")
        console.get_by_label("Add your own rules").fill(lines := sheet.get("lines", ""))
        open_tab(console, "Play")
        assert all(
            line in night.page("/rules") for said in (*sheet["words"].values(), lines) for line in said.splitlines()
        )

    open_tab(console, "Play")
    play(night, Random(source))
    console.goto(f"{server.url}{night.base}/speaker")
    while (heading := console.locator("h1").text_content()) != "That's the night!":
        if heading == "Most 1-2-3s":
            console.locator("#main-action").get_by_label("Who wins this prize?").select_option(index=1)
        press(console.locator("#next"), re.compile("^Yes,|Let the app roll|^Give |Draw a winner"))
        expect(console.locator("[aria-busy]")).to_have_count(0)
    summary = night.summary()
    winners = {prize["winner"] for prize in summary["prizes"]} - {None}
    assert len(winners) == len(summary["prizes"]) == len(sheet.get("prizes", "four"))
    assert [prize["cents"] > 0 for prize in summary["prizes"]] == [
        bool(cash) for *_, cash in sheet.get("prizes", [[""]] * 4)
    ]
    if "fee" in sheet:
        open_tab(console, "Money")
        left = summary["money"]["taken"] - summary["money"]["paid_out"]
        expect(console.locator("#in-hand")).to_have_text(f"${left / 100:.2f}")


def test_a_benefit_takes_fees_at_the_door_draws_raffles_and_tells_the_room(devices, server):
    night = server.night(
        8, fee=2000, wipeout=True, targets=[2], prizes=[{"id": "w", "name": "W", "for": "most_wipeouts"}]
    )
    console, door = host_page(devices, server), devices.open(night.link("door"))
    screen, phone = devices.open(night.link("screen"), PROJECTOR), devices.open(night.link("p1"))
    press(door, "Ann Abbott: $20 due")
    expect(door.get_by_role("button", name="Ann Abbott: ✓ Cash")).to_be_visible()
    press(door, "Ann Abbott: ✓ Cash")
    press(door, "Ann Abbott paid by check")
    expect(door.get_by_role("button", name="Ann Abbott: ✓ Check")).to_be_visible()
    console.goto(f"{server.url}{night.base}/speaker")
    press(console, "Put a message on the big screen")
    console.get_by_label("Your message").fill("Auction closes at 8")
    press(console, "Show the message")
    for page in (screen, phone):
        expect(page.locator("#announcement")).to_have_text("Auction closes at 8")
    night.do("start_round")
    Pad(devices.open(night.link(1))).tap("who 0 wipeout", "tally 3 wipeout")
    eventually(lambda: night.sheet("p3")["wipeouts"])
    night.play()
    night.form("/speaker/break", minutes=10)
    get_ready(console, "Kind of night")
    click(console.get_by_label("Raffles"))
    open_tab(console, "Raffles")
    console.get_by_label("Raffle prizes").fill("2 gift baskets")
    press(console, "Review and add these")
    console.get_by_label("How many").fill("2")
    console.get_by_label("Given by").fill("Vino Shop")
    press(console, "Add this raffle")
    console.get_by_label("Gift baskets: ticket").fill("0412")
    console.keyboard.press("Enter")
    expect(screen.locator(".reveal")).to_contain_text(re.compile("Gift baskets .1 of 2.*Ticket 0412.*Vino Shop", re.S))
    press(console, "Draw again or undo")
    console.get_by_label("Gift baskets: another ticket").fill("ann abbott")
    console.keyboard.press("Enter")
    expect(screen.locator(".winner")).to_have_text("Ann Abbott")
    expect(phone.locator("#raffles")).to_contain_text("Gift baskets: You!")
