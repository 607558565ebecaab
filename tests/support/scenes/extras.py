"""Money, raffles, own prizes, and what goes wrong."""

from bunco.game.rules.prize_list import usual_name
from bunco.game.rules.terms import USUAL
from bunco.printing.pictures import as_an_address
from tests.support.pictures import picture
from tests.support.scenes.scene import Scene, speaker
from tests.support.ticket_export import ticket_export


def benefit(server, host):
    night, (text, _) = server.night(0, title="Benefit night"), ticket_export()
    night.form("/speaker/guests", names=text, check_in="yes")
    first = "Name,Guests,RSVP,Paid\nAnn Lee,2,Yes,$70\nTom & Jerry,1,Hmm,\nBo Ray,1,No,"
    yield Scene("list-first", host, "/host/new?kind=event&step=guests", pasted=first)
    again = "\n".join(text.splitlines()[:14]).replace("Completed", "Cancelled", 2) + "\n9,Zed Young,,2,Gold,Completed,"
    yield Scene("list-again", night.link("speaker"), f"{night.base}/speaker/guests", pasted=again)
    night.do("seat", expected=True)
    night.do("update_player", player="p1", party=None)
    yield from speaker(night, "parties")
    yield Scene("door-helper", night.link("door"), taps=("[aria-checked=false]",), until=".welcome")
    yield Scene("console-door-open", night.link("speaker"))


def own_night(server):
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
    yield from speaker(night, "prize-list", "prize?id=most_wins", "cause", "payment?id=sales", "raffle?id=baskets")
    yield Scene("guest-owes", night.link("speaker"), f"{night.base}/speaker/guest?id=p1")
    yield Scene("guest-paid", night.link("speaker"), f"{night.base}/speaker/guest?id=p3")
    typed = {"Raffle prizes": "20 gift baskets\nWine basket from Vino Shop\n8 x 10 photo frame\n50/50"}
    preview = {"taps": ("text=Review and add these",), "until": "#raffle-preview form"}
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
    yield from speaker(night, "raffles", "money", "payout?id=half-drawn")
    night.do("end_night")
    night.do("award", prize="most_buncos", player="p2")
    night.do("award", prize="most_wins", players=["p1", "p3"])
    yield Scene("screen-own-split", night.link("screen"))
    yield Scene("console-own-prizes", night.link("speaker"))


def doubts(server):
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


def too_few_tables(server):
    night = server.night(13, most_tables=3, head_winners_stay_partners=True, tie_break="first_point")
    night.do("seat", tables=[[f"p{4 * table + seat}" for seat in (1, 2, 3, 4)] for table in range(3)])
    yield Scene("player-sitting-out", night.link("p13"))
    night.play()
    yield Scene("screen-sitting-out", night.link("screen"))
    for page in ("seats", "house-rules", "door"):
        yield Scene(f"sitting-out-{page}", night.link("speaker"), f"{night.base}/speaker/{page}")
