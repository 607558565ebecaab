"""A big event, from the door to the prizes."""

import json

from tests.support.scenes.scene import Scene, keypad, room, speaker
from tests.support.server import Night


def evening(server, names=12, **rules):
    night = server.night(names, title="St. Anne's Spring Bunco", **rules)
    night.do("decorate", gifts={"most_buncos": "a spa day", "most_wins": "a gift basket"})
    yield from room(night, "setup")
    yield Scene("join", night.link("room"))
    yield Scene("rules", night.link("room"), f"{night.base}/rules")
    yield Scene("fine-points", night.link("speaker"), f"{night.base}/rules")
    yield from speaker(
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
    yield from speaker(night, "wording")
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
    yield from room(night, "playing")
    yield Scene("pad-who", night.link(2), taps=("[data-tap='who 0 bunco']",))
    yield Scene("pad-options", night.link(2), taps=("[data-open=options]",))
    yield Scene("pad-result", night.link(2), taps=keypad("result"))
    yield Scene("pad-rolls", night.link(2), taps=keypad("rolls"))
    yield from speaker(night, "result?game=1&round=3&table=3")
    night.do("tally", table=1, team="A", points=7)
    night.do("result", table=3, winners=night.table(3)["seats"][::2])
    yield from room(night, "bell")
    yield Scene("pad-count-bell", night.link(1), taps=keypad("count"))
    yield Scene("pad-done", night.link(3))
    night.form("/speaker/hands", tag="table3")
    night.play()
    yield from room(night, "between")
    yield from speaker(night, "sheets", "history", "paper")
    night.form("/speaker/break", minutes=20)
    yield from room(night, "break")
    night.do("end_night")
    yield from room(night, "foam-die")
    night.form("/speaker/foam-die/confirm")
    night.do("award", prize="most_buncos")
    for player in ("p1", "p5", "p7"):
        night.do("sheet", player=player, wins=4)
    night.do("roll_off", prize="most_wins", player="p1", dice=[6, 5, 2])
    yield from room(night, "roll-off")
    night.do("roll_off", prize="most_wins", player="p5", dice=[6, 5, 4])
    night.do("roll_off", prize="most_wins", player="p7", dice=[1, 5, 2])
    night.do("award", prize="most_wins")
    yield from room(night, "reveal")
    night.do("award", prize="most_losses", player="p10")
    night.do("award", prize="last_bunco", player=None)
    yield from room(night, "finished")
    yield Scene("speaker-results", night.link("speaker"), f"{night.base}/speaker/results")
    server.http.post(f"/host/nights/{night.code}/again")


def one_phone(server):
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


def moving(server):
    """Its bell rang long ago."""
    lines = [{"format": "bunco-night", "version": 1}, {"do": "start_round", "on_paper": True}]
    night_file = "\n".join(map(json.dumps, [*lines, {"do": "bell", "at": "2020-01-01T20:00:00Z"}]))
    night = Night(server, server.http.post("/api/nights", content=night_file).json()["code"])
    yield Scene("screen-moving", night.link("screen"))
    night.do("end_round")
    night.do("end_night")
    yield Scene("join-claim", night.link("room"))


def the_show(server):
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
