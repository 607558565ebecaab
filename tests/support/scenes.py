"""Every screen in every phase, for the accessibility tests and the screenshots."""

import json
import re
from contextlib import contextmanager
from typing import NamedTuple

from bunco.game.rules.prize_list import usual_name
from bunco.game.rules.terms import USUAL
from bunco.printing.pictures import as_an_address
from tests.support.pictures import picture
from tests.support.screens import click
from tests.support.server import HOST_KEY, Night, guests
from tests.support.ticket_export import ticket_export

AWKWARD = [
    "<b>Ann</b>", "=1+1", "#panic()", "O'Neil", "Nguyễn Thị Minh Khai", "W" * 60, "Mary Smith", "Mary Smith",
    "Wilhelmina Featherstonehaugh-Cholmondeley", "Marie-Antoinette de la Croix-Beaumont", "Bo",
]  # fmt: skip

TURN_TO = """(shown) => document.querySelectorAll("[data-leaf]").forEach((leaf, at) => leaf.hidden = at !== shown)"""


class Scene(NamedTuple):
    name: str
    link: str  # lets the device in
    path: str | None = None  # where it goes from there
    taps: tuple[str, ...] = ()  # selectors
    pasted: str | None = None  # a guest list
    until: str = "body"  # what to wait for
    typed: dict[str, str] | None = None  # by label
    has_the_name: bool = False  # online, a personal link lets in only one browser

    @contextmanager
    def shown(self, page):
        page.context.clear_cookies()
        if self.has_the_name:
            origin, _, code, key = self.link.rsplit("/", 3)
            page.context.add_cookies([{"name": "bunco-player", "value": key, "url": f"{origin}/n/{code}/"}])
        page.goto(self.link)
        if self.path:
            page.goto(self.link.split("/go/")[0] + self.path)
        if self.pasted:
            page.get_by_label("Guests' names").fill(self.pasted)
            page.locator("#preview-count").wait_for()
        for label, text in (self.typed or {}).items():
            page.get_by_label(label).fill(text)
        for selector in self.taps:
            click(page.locator(selector).locator("visible=true").first)
        page.locator(self.until).wait_for()
        yield
        page.goto("about:blank")  # or it would follow the night with no key


def _room(night, phase):
    yield Scene(f"console-{phase}", night.link("speaker"))
    yield Scene(f"screen-{phase}", night.link("screen"))
    yield Scene(f"pad-{phase}", night.link(2))
    yield Scene(f"player-{phase}", night.link("p5"))


def _speaker(night, *pages):
    for page in pages:
        yield Scene(f"speaker-{page.split('?')[0]}", night.link("speaker"), f"{night.base}/speaker/{page}")


def _keypad(keypad):
    return "[data-open=options]", f"[data-tap='keypad {keypad}']"


def evening(server, names=12, **rules):
    night = server.night(names, title="St Anne's Spring Bunco", **rules)
    night.do("decorate", gifts={"most_buncos": "a spa day", "most_wins": "a hamper"})
    yield from _room(night, "setup")
    yield Scene("join", night.link("room"))
    yield Scene("rules", night.link("room"), f"{night.base}/rules")
    yield Scene("fine-points", night.link("speaker"), f"{night.base}/rules")
    yield from _speaker(
        night,
        "door",
        "guests",
        "guest?id=p1",
        "seats",
        "phones?table=1",
        "links",
        "prepare",
        "kind",
        "house-rules",
        "printouts",
    )
    night.do("set_rules", rules={"wording": {"roll_miss": "No points? Pass the dice.", "speaker": ""}})
    yield from _speaker(night, "wording")
    yield Scene("speaker-link", night.link("speaker"), f"{night.base}/speaker/phones", ("[data-open=door-link]",))
    night.do("update_player", player="p6", stays_at=2)
    night.play(2)
    night.do("start_round")
    night.do("tally", table=1, team="A", points=14)
    night.do("tally", table=1, team="B", points=9)
    night.do("tally", table=3, seat=1, outcome="bunco")
    for seat, outcome in ((1, "two"), (1, "miss"), (2, "one"), (2, "one")):
        night.do("roll", table=2, seat=seat, outcome=outcome)
    night.form("/table/3/hand", up="yes")
    yield from _room(night, "playing")
    yield Scene("pad-who", night.link(2), taps=("[data-tap='who 0 bunco']",))
    yield Scene("pad-options", night.link(2), taps=("[data-open=options]",))
    yield Scene("pad-result", night.link(2), taps=_keypad("result"))
    yield Scene("pad-rolls", night.link(2), taps=_keypad("rolls"))
    yield from _speaker(night, "result?game=1&round=3&table=3")
    night.do("tally", table=1, team="A", points=7)
    night.do("result", table=3, winners=night.table(3)["seats"][::2])
    yield from _room(night, "bell")
    yield Scene("pad-count-bell", night.link(1), taps=_keypad("count"))
    yield Scene("pad-done", night.link(3))
    night.form("/speaker/hands", tag="table3")
    night.play()
    yield from _room(night, "between")
    yield from _speaker(night, "sheets", "history", "paper")
    night.form("/speaker/break", minutes=20)
    yield from _room(night, "break")
    night.do("end_night")
    yield from _room(night, "foam-die")
    night.form("/speaker/foam-die/confirm")
    night.do("award", prize="most_buncos")
    for player in ("p1", "p5", "p7"):
        night.do("sheet", player=player, wins=4)
    night.do("roll_off", prize="most_wins", player="p1", dice=[6, 5, 2])
    yield from _room(night, "roll-off")
    night.do("roll_off", prize="most_wins", player="p5", dice=[6, 5, 4])
    night.do("roll_off", prize="most_wins", player="p7", dice=[1, 5, 2])
    night.do("award", prize="most_wins")
    yield from _room(night, "reveal")
    night.do("award", prize="most_losses", player="p10")
    night.do("award", prize="last_bunco", player=None)
    yield from _room(night, "finished")
    yield Scene("speaker-results", night.link("speaker"), f"{night.base}/speaker/results")
    server.http.post(f"/host/nights/{night.code}/again")


def _one_phone(server):
    night = server.night(24, title="Benefit night", games=1, targets=[3, 4])
    night.form("/speaker/kind", kind="event", scoring="head_table")
    yield Scene("console-head-setup", night.link("speaker"))
    night.do("start_round", on_paper=True, head_table=True)
    night.do("tally", table=1, team="B", points=12)
    night.do("bunco", player="p9")
    yield Scene("pad-head", night.link(1))
    yield Scene("screen-head", night.link("screen"))
    yield Scene("console-head", night.link("speaker"))
    yield Scene("console-call-bunco", night.link("speaker"), f"{night.base}/speaker?q=an", ("[data-open=call-bunco]",))
    night.do("tally", table=1, seat=1, outcome="bunco")
    yield Scene("screen-head-bell", night.link("screen"))
    yield Scene("console-head-bell", night.link("speaker"))
    night.do("end_round")
    night.do("end_night")
    yield Scene("console-caught", night.link("speaker"))
    night.do("bunco", player="p4", late=True)
    yield Scene("buncos", night.link("speaker"), f"{night.base}/speaker/buncos")
    yield Scene("buncos-change", night.link("speaker"), f"{night.base}/speaker/bunco?at=0&line=2+p4")
    night.do("buncos_caught", all=False)
    for player, buncos in (("p2", 2), ("p3", 1)):
        night.form("/me/claim", key=night.key(player), wins=1, losses=0, buncos=buncos)
    night.form("/speaker/wifi", name="Saint Mary Parish Hall Visitors", password="bunco-night-" * 5)
    yield Scene("screen-hand-in", night.link("screen"))
    yield Scene("player-claim", night.link("p4"))
    yield Scene("speaker-claims", night.link("speaker"), f"{night.base}/speaker/paper")
    night.form("/speaker/paper/done")
    night.form("/speaker/foam-die", player="p9")
    yield Scene("console-check-claim", night.link("speaker"))


def _moving(server):
    """Its bell rang long ago."""
    lines = [{"format": "bunco-night", "version": 1}, {"do": "start_round", "on_paper": True}]
    night_file = "\n".join(map(json.dumps, [*lines, {"do": "bell", "at": "2020-01-01T20:00:00Z"}]))
    night = Night(server, server.http.post("/api/nights", content=night_file).json()["code"])
    yield Scene("screen-moving", night.link("screen"))
    night.do("end_round")
    night.do("end_night")
    yield Scene("join-claim", night.link("room"))


def _the_show(server):
    night = server.night(64, title="Benefit night", games=1, targets=[1, 2])
    night.form("/speaker/kind", kind="event", scoring="paper")
    night.do("set_raffles", raffles=[{"id": "quilt", "name": "A handmade quilt", "donor": "The Sewing Circle"}])
    for part in ("lesson", "practice"):
        night.form("/speaker/show", move=part)
        yield from _room_sees(night, part)
    night.form("/speaker/show", move="forward")
    yield Scene("screen-show-practicing", night.link("screen"))
    for _ in range(2):
        night.do("start_round", on_paper=True)
        night.do("end_round")
    for part in ("raffles", "prizes"):
        night.form("/speaker/show", move=part)
        yield from _room_sees(night, part)
    night.form("/speaker/show/leader", prize="most_buncos", player="p7")
    yield Scene("console-show-picked", night.link("speaker"))


def _room_sees(night, part):
    yield Scene(f"console-show-{part}", night.link("speaker"))
    yield Scene(f"screen-show-{part}", night.link("screen"))


def _at_home(server):
    night = server.night(13, title="Thursday at home", games=1, targets=[3, 4], most_tables=3)
    night.form("/speaker/kind", kind="home", phones="yes")
    night.do("decorate", colour="harvest")
    night.do("seat")
    host = night.link("speaker")
    yield Scene("home-first-seats", host)
    yield Scene("home-phones", host, taps=("[data-open=phones]",))
    yield Scene("pad-home-start", night.link(1))
    night.do("start_round")
    night.do("tally", table=1, team="A", points=14)
    yield Scene("home-race", host)
    yield Scene("home-name", host, taps=("#table-2 button.friend",), until="#ask[open]")
    night.do("tally", table=2, seat=2, outcome="bunco")
    night.do("result", table=1, winners=night.seating()[0][::2])
    yield Scene("home-results", host)
    yield Scene("home-friend", night.link(2), f"{night.base}/speaker")
    yield Scene("pad-home-done", night.link(1))
    for table, seats in list(enumerate(night.seating(), 1))[1:]:
        night.do("result", table=table, winners=seats[1::2])
    yield Scene("home-moves", host)
    yield Scene("home-fix", host, f"{night.base}/speaker/fix")
    night.form("/speaker/home/pot", fee="5")
    night.do("end_night")
    yield Scene("home-pot", host)


def _benefit(server, host):
    night, (text, _) = server.night(0, title="Benefit night"), ticket_export()
    night.form("/speaker/guests", names=text, check_in="yes")
    first = "Name,Guests,RSVP,Paid\nAnn Lee,2,Yes,$70\nTom & Jerry,1,Hmm,\nBo Ray,1,No,"
    yield Scene("list-first", host, "/host/new?kind=event&step=guests", pasted=first)
    again = "\n".join(text.splitlines()[:14]).replace("Completed", "Cancelled", 2) + "\n9,Zed Young,,2,Gold,Completed,"
    yield Scene("list-again", night.link("speaker"), f"{night.base}/speaker/guests", pasted=again)
    night.do("seat", expected=True)
    night.do("update_player", player="p1", party=None)
    yield from _speaker(night, "parties")
    yield Scene("door-helper", night.link("door"), taps=("[aria-checked=false]",), until=".welcome")
    yield Scene("console-door-open", night.link("speaker"))


def _own_night(server):
    shares = {"most_buncos": 30, "most_wins": 20, "even": 10, "most_points": 10, "first_mini": 5, "choice": 5}
    prizes = [
        {"id": key, "name": usual_name(key, USUAL), "for": key, "share": share, "ties": "split"}
        for key, share in shares.items()
    ]
    night = server.night(
        12,
        title="Hospice benefit",
        games=1,
        targets=[1, 2],
        round_seconds=900,
        fee=2500,
        pot_percent=40,
        prizes=[*prizes, "door_prize"],
        words={"tables": ["High", "Middle", "Low"]},
    )
    night.do(
        "decorate",
        colour="pink-ribbon",
        gifts={"door_prize": "a quilt"},
        donors={"door_prize": "the Sewing Circle"},
        goal=200_000,
        donate_at="https://example.org/give",
    )
    for number in range(3, 13):
        night.do("pay", player=f"p{number}", cents=2500, method=("cash", "cash", "check", "online")[number % 4])
    night.do("update_player", player="p2", prepaid=True, note="Needs a chair with arms")
    night.do("pay", player="p3", cents=2500, method="cash", id="twice")
    raffles = [
        {"id": "baskets", "name": "Gift basket", "count": 3},
        {"id": "spa", "name": "A spa day", "donor": "Rose Salon"},
        {"id": "half", "name": "50/50", "fifty_fifty": True},
    ]
    night.do("set_raffles", raffles=raffles)
    night.do("pay", what="50/50 tickets", cents=18_100, method="cash", raffle="half", id="sales")
    for what, cents in (("Raffle tickets", 64_000), ("Hall", -15_000)):
        night.do("pay", what=what, cents=cents, method="cash")
    for name, slide in (("Corner Bakery", False), ("Lakeside Dental", False), ("Main Street Books", True)):
        night.do(
            "sponsor",
            sponsor=name,
            name=name,
            picture=as_an_address(picture(name), 800),
            slide=slide,
            table=1 if "Bakery" in name else None,
        )
    night.form("/speaker/announce", text="Auction closes at 8")
    yield Scene("screen-own-setup", night.link("screen"))
    yield Scene("door-fees", night.link("door"))
    yield from _speaker(night, "prize-list", "prize?id=most_wins", "cause", "payment?id=sales", "raffle?id=baskets")
    yield Scene("guest-owes", night.link("speaker"), f"{night.base}/speaker/guest?id=p1")
    yield Scene("guest-paid", night.link("speaker"), f"{night.base}/speaker/guest?id=p3")
    typed = {"What is being raffled": "20 gift baskets\nWine basket from Vino Shop\n8 x 10 photo frame\n50/50"}
    preview = {"taps": ("text=Next: check the list",), "until": "#raffle-preview form"}
    yield Scene("raffles-preview", night.link("speaker"), f"{night.base}/speaker/raffles", typed=typed, **preview)
    night.do("start_round")
    yield Scene("screen-own-timed", night.link("screen"))
    yield Scene("pad-own-timed", night.link(2))
    night.play()
    night.form("/speaker/break", minutes=20)
    night.do("draw", raffle="baskets", player="p5")
    night.do("draw", raffle="half", ticket="0412", id="half-drawn")
    yield Scene("screen-own-raffle", night.link("screen"))
    yield Scene("player-own-break", night.link("p5"))
    yield from _speaker(night, "raffles", "money", "payout?id=half-drawn")
    night.do("end_night")
    night.do("award", prize="most_buncos", player="p2")
    night.do("award", prize="most_wins", players=["p1", "p3"])
    yield Scene("screen-own-split", night.link("screen"))
    yield Scene("console-own-prizes", night.link("speaker"))


def _doubts(server):
    night = server.night(8, start=True)
    for seat in (1, 2, 3, 4):
        night.do("roll", table=2, seat=seat, outcome="miss")
    night.do("tally", table=1, seat=1, outcome="bunco")
    night.do("roll", table=2, seat=1, outcome="one")
    yield Scene("pad-tie-break", night.link(2))
    yield Scene("pad-rollers", night.link(1), taps=("[data-open=options]", "[data-tap=rollers]"))
    place = {"game": 1, "round": 1, "table": 1}
    saw = {"points": [23, 1], "buncos": ["p3"], "minis": [], "winners": ["p1", "p3"]}
    report = {"id": "late", **place, "reason": "", "taps": [{"do": "undo", **place}], "saw": saw}
    server.http.post(f"{night.base}/set-aside", json=report)
    yield Scene("console-versions", night.link("speaker"))


def _too_few_tables(server):
    night = server.night(13, most_tables=3, head_winners_stay_partners=True, tie_break="first_point")
    night.do("seat", tables=[[f"p{4 * table + seat}" for seat in (1, 2, 3, 4)] for table in range(3)])
    yield Scene("player-sitting-out", night.link("p13"))
    night.play()
    yield Scene("screen-sitting-out", night.link("screen"))
    for page in ("seats", "house-rules", "door"):
        yield Scene(f"sitting-out-{page}", night.link("speaker"), f"{night.base}/speaker/{page}")


def elsewhere(server):
    yield from _too_few_tables(server)
    host = f"{server.url}/go/host/{HOST_KEY}"
    yield Scene("front", server.url)
    for step in ("scoring", "extras", "title"):
        yield Scene(f"new-{step}", host, f"/host/new?kind=event&step={step}")
    yield Scene("new-home", host, "/host/new?kind=home", typed={"Names": "Ann\nBea\nCora\nDot"}, until="#preview-count")
    yield Scene("new-online", host, "/host/new?kind=online")
    yield Scene("host-restore", host, "/host/restore")
    yield Scene("host-settings", host, "/host/device")
    yield Scene("host-device-check", host, "/host/device/check")
    yield Scene("sorry", f"{server.url}/go/NOSUCH/key")
    yield Scene("api", f"{server.url}/docs")
    paper = server.night(0, title="Paper night")
    paper.form("/speaker/kind", kind="event", scoring="paper")
    yield Scene("paper-devices", paper.link("speaker"), f"{paper.base}/speaker/phones")
    yield Scene("console-paper-setup", paper.link("speaker"))
    yield Scene("screen-paper-setup", paper.link("screen"))
    paper.do("start_round", on_paper=True)
    yield Scene("console-paper", paper.link("speaker"))
    yield Scene("screen-paper", paper.link("screen"))
    paper.do("end_round")
    paper.do("end_night")
    paper.form("/speaker/paper", name="Ann", wins=1)
    paper.form("/speaker/paper/done")
    yield Scene("console-paper-foam-die", paper.link("speaker"))
    yield from _one_phone(server)
    yield from _benefit(server, host)
    yield from _own_night(server)
    yield from _moving(server)
    yield from _the_show(server)
    yield from _at_home(server)
    yield from _doubts(server)
    online = server.night(guests(8), start=True, title="Friday from online", dice="app")
    online.do("roll", table=1, seat=1, dice=[1, 4, 1])
    yield Scene("pad-online", online.link("p1"), has_the_name=True)
    yield Scene("console-online", online.link("speaker"))
    yield Scene("handbook", host, "/handbook")
    yield Scene("pad-practice", host, taps=("text=Learn to play", "#pad #call"))
    online.form("/join/name", online.key("room"), player="p2")
    waiting = online.form("/join/name", online.key("room"), player="p2").json()["go"]
    yield Scene("join-asked", online.link("room"), waiting)
    yield Scene("personal-link", online.link("p3"))
    yield Scene("personal-link-taken", online.link("p2"))
    yield Scene("console-asked", online.link("speaker"))
    group = server.night(12, title="Thursday group")
    group.play(3)
    group.do("pay", cents=6000)
    group.do("start_round", on_paper=True)
    group.do("end_round")
    yield Scene("again", host, f"/host/nights/{group.code}/again", taps=("[name=away]",))
    when = {"date": "2031-02-13", "time": "19:00", "host": "Bea Castillo", "place": "4 Elm Street"}
    again = server.http.post(f"/host/nights/{group.code}/again", data=when).json()["go"]
    yield Scene("invite", host, again)
    yield Scene("host", host)
    yield from _two_laptops(server, host, Night(server, again.split("/")[2]))


def _two_laptops(server, host, night):
    """The other laptop's file is this one's, with a command changed."""
    page = re.search(r'href="(/host/groups/\d+)">Thursday group', server.http.get("/host").text)[1]
    server.http.post(f"{page}/turns")
    night.play(2)
    first, *lines = server.http.get(f"{page}/file").content.splitlines()
    lines[-2] = lines[-2].replace(b'"by":"host"', b'"by":"speaker"')
    night.do("add_player", player="walk-in", name="Ann Abbott", walk_in=True)
    server.http.post("/host/restore", files={"file": ("group", b"\n".join([first, *lines]))})
    yield Scene("season", host, page)
    yield Scene("season-new", host, page, taps=("[data-open=new-season]",))
    yield Scene("season-change", host, page, taps=("[data-open^=change-]",))
    yield Scene("season-person", host, page, taps=("[aria-label='Edit Bea Castillo']",), until="#person")
