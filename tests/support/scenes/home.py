"""A night at home."""

from tests.support.scenes.scene import Scene


def at_home(server):
    night = server.night(13, title="Thursday at home", games=1, most_tables=3)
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
