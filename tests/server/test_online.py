"""With the app's dice, nobody can name, undo or repeat a throw."""

from collections import Counter
from datetime import datetime
from itertools import pairwise

import pytest

from bunco.live import chance
from tests.support.server import RiggedServer, Server, eventually


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    with RiggedServer(tmp_path_factory.mktemp("online"), roll=0, ghost=600, stall=600) as server:
        yield server


def test_the_dice_are_fair():
    """Chi-squared on all 216 throws, which also finds dice that lean on one another. Fair dice fail once in 10⁹."""
    throws = Counter(tuple(chance.throw()) for _ in range(216 * 500))
    assert {face for throw in throws for face in throw} == {1, 2, 3, 4, 5, 6}
    assert len(throws) == 216
    assert 110 < sum((count - 500) ** 2 / 500 for count in throws.values()) < 370


@pytest.mark.parametrize("who", [1, "p1"])
def test_only_a_bare_roll_is_taken(patient, who):
    night = patient.night(4, start=True, dice="app")
    key, roll = night.key(who), {"do": "roll", "table": 1, "seat": 1, "id": "mine"}
    for cheat in (
        roll | {"dice": [1, 1, 1]},
        roll | {"outcome": "bunco"},
        {"do": "tally", "table": 1, "team": "A", "points": 9},
        {"do": "result", "table": 1, "winners": ["p1", "p3"]},
        {"do": "reseat", "table": 1, "seats": ["p2", "p1", "p3", "p4"]},
    ):
        assert night.send(key=key, **cheat).status_code == 403
    assert night.do(key=key, **roll) == night.do(key=key, **roll)
    assert night.send("undo", key=key, table=1).status_code == 403
    assert len(night.commands("roll")) == 1


def test_a_player_rolls_only_for_herself_or_her_ghost(patient):
    night = patient.night(3, start=True, dice="app")
    assert [night.send("roll", key=night.key(p), table=1, seat=4).status_code for p in ("p1", "p2")] == [403, 200]


def test_the_server_referees_and_enters_the_result(patient):
    night = patient.night(4, start=True, dice="app")
    key = night.key(1)
    while (table := night.table(1))["call"] != "done":
        night.do("roll", key=key, table=1, seat=table["next_seat"] or 1)
    a, b = table["points"].values()
    assert max(a, b) >= 21 and a != b
    assert table["winners"] == table["seats"][b > a :: 2]
    assert night.commands()[-1]["by"] == "server"
    assert night.send("roll", key=key, table=1, seat=1).status_code == 409


def test_a_fast_tapper_is_held_to_the_tables_pace(tmp_path):
    with RiggedServer(tmp_path, roll=0.2, stall=600) as server:
        night = server.night(4, start=True, dice="app")
        key = night.key(1)
        rolls = [night.do("roll", key=key, table=1, seat=night.table(1)["next_seat"] or 1) for _ in range(4)]
    times = [datetime.fromisoformat(roll["at"]) for roll in rolls]
    assert min(later - earlier for earlier, later in pairwise(times)).total_seconds() >= 0.19


def test_the_app_rolls_for_ghosts_and_stragglers_and_the_speaker_holds_the_next_round(tmp_path):
    with RiggedServer(tmp_path, ghost=0, stall=0, away=0, linger=0, tick=0.002) as server:
        night = server.night(6, start=True, dice="app")
        eventually(lambda: all(table["call"] == "done" for table in night.summary()["tables"]))
        assert {roll["by"] for roll in night.commands("roll")} == {"server"}
        assert night.summary()["phase"] == "playing"
        night.form("/speaker/follow", follow="yes")
        eventually(lambda: night.summary()["phase"] == "between_rounds")


def test_on_home_wifi_no_night_is_set_up_online_but_one_that_is_online_stays_so(tmp_path):
    with Server(tmp_path, public_url="http://192.168.1.9:8021") as server:
        assert "Friends in other homes can't reach" in server.http.get("/host/new?kind=online").text
        assert server.http.post("/host/nights", data={"kind": "online"}).status_code == 422
        assert server.night(4).form("/speaker/kind", kind="online").status_code == 422
        assert server.night(4, dice="app").form("/speaker/kind", kind="online", pause="9").status_code == 200
