"""The host's pages, a group, and the nights that are unlike the main one."""

import re

from tests.support.scenes.event import moving, one_phone, the_show
from tests.support.scenes.extras import benefit, doubts, own_night, too_few_tables
from tests.support.scenes.home import at_home
from tests.support.scenes.scene import Scene
from tests.support.scenes.shared import on_a_shared_server
from tests.support.server import HOST_KEY, Night, guests


def elsewhere(server):
    yield from too_few_tables(server)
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
    yield from one_phone(server)
    yield from benefit(server, host)
    yield from own_night(server)
    yield from moving(server)
    yield from the_show(server)
    yield from at_home(server)
    yield from doubts(server)
    online = server.night(guests(8), start=True, title="Friday night online", dice="app")
    online.do("roll", table=1, seat=1, dice=[1, 4, 1])
    yield Scene("pad-online", online.link("p1"), has_the_name=True)
    yield Scene("console-online", online.link("speaker"))
    yield Scene("handbook", host, "/handbook/at-home")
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
    yield from on_a_shared_server()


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
