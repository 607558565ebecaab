"""Who may do what, on the API, the pages and the sockets."""

import json
import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.routes import routes
from tests.support.server import HOST_KEY, bearer

SPEAKERS = {"host", "speaker"}
SCORERS = SPEAKERS | {"table 1", "table 2", "player at 1", "player at 2"}
INSIDE = SCORERS | {"screen", "room", "door"}
EVERYONE = INSIDE | {"nobody", "a guess", "another night's speaker"}

# The first that fits. A new route that fits none fails the test, so it cannot be left open by oversight.
WHO_MAY = {
    r"/|/healthz|/docs|/handbook.*|/openapi.json|/static/.*": EVERYONE,
    r"/host(/.*)?|/api/nights": {"host"},
    r"/api/nights/CODE/commands": INSIDE,  # to be read; which commands, below
    r"/api/nights/CODE.*|/n/CODE/speaker.*": SPEAKERS,
    r"/n/CODE/table/1(/hand)?": SPEAKERS | {"table 1"},
    r"/n/CODE/(throw|saved-taps|set-aside)": SCORERS,
    r"/n/CODE/me.*": {"player at 1", "player at 2"},
    r"/n/CODE/door.*": SPEAKERS | {"door"},
    r"/n/CODE/poll/1": SPEAKERS | {"table 1"},
    r"/n/CODE/screen": SPEAKERS | {"screen"},
    r"/n/CODE/join/link/1.*": {"player at 1"},
    r"/n/CODE/join.*": SPEAKERS | {"room"},
    r"/n/CODE/(rules|logo)": INSIDE,
}
# These would quit the server, or write to the tester's own desktop.
NOT_AS_HOST = ("/host/quit", "/host/icon", "/host/nights/CODE/delete")


def keys_of(night):
    return {
        "host": HOST_KEY,
        "speaker": night.speaker_key,
        "table 1": night.key(1),
        "table 2": night.key(2),
        "player at 1": night.key("p1"),
        "player at 2": night.key("p5"),
        "screen": night.key("screen"),
        "room": night.key("room"),
        "door": night.key("door"),
        "nobody": None,
        "a guess": "speaker-" + "a" * 24,
        "another night's speaker": night.server.night(0).speaker_key,
    }


@pytest.fixture(scope="module")
def stranger(server):
    with httpx.Client(base_url=server.local, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def online(server):
    night = server.night(8, dice="app")
    return night, keys_of(night)


@pytest.mark.parametrize(("method", "path"), [route for route in routes() if not route[1].startswith("/go/")])
def test_every_route_lets_in_only_its_roles(online, stranger, method, path):
    night, keys = online
    may = next(roles for pattern, roles in WHO_MAY.items() if re.fullmatch(pattern, path))
    ways = [bearer] if path.startswith("/api/") else [bearer, lambda key: {"Cookie": f"bunco-any={key}"}]
    for who, key in keys.items():
        for way in ways if (who, path in NOT_AS_HOST) != ("host", True) else ():
            stranger.cookies.clear()
            answer = stranger.request(method, path.replace("CODE", night.code), headers=way(key) if key else {})
            assert answer.status_code < 500
            assert (answer.status_code not in (401, 403)) == (who in may), (who, answer.text)


@pytest.mark.parametrize(
    ("command", "may"),
    [
        ({"do": "tally", "table": 1, "team": "A", "points": 1}, {"table 1", "player at 1"}),
        ({"do": "roll", "table": 2, "seat": 3, "outcome": "one"}, {"table 2", "player at 2"}),
        ({"do": "undo", "table": 2}, {"table 2", "player at 2"}),
        ({"do": "result", "table": 2, "winners": ["p1", "p2"]}, {"table 2", "player at 2"}),
        ({"do": "reseat", "table": 1, "seats": ["p2", "p1", "p3", "p4"]}, {"table 1", "player at 1"}),
        ({"do": "reseat", "table": 1, "seats": ["p1", "p2", "p3", "nobody"]}, set()),
        ({"do": "add_player", "player": "new", "name": "Ann"}, {"door"}),
        ({"do": "update_player", "player": "p1", "name": "Ann"}, set()),
        ({"do": "correct", "game": 1, "round": 1, "table": 1, "buncos": ["p1"]}, set()),
        ({"do": "sheet", "player": "p1", "wins": 9}, set()),
        ({"do": "foam_die", "player": "p1"}, set()),
        ({"do": "set_rules", "rules": {"games": 1}}, set()),
        ({"do": "decorate", "colour": "teal"}, set()),
        ({"do": "roll_off", "prize": "most_wins", "player": "p1"}, set()),
        ({"do": "award", "prize": "most_wins"}, set()),
        ({"do": "take_back", "what": "bell"}, set()),
        *(({"do": do}, set()) for do in ("seat", "start_round", "bell", "end_round", "end_night")),
    ],
    ids=lambda value: value["do"] if isinstance(value, dict) else "",
)
def test_every_command_is_taken_only_from_its_roles(server, command, may):
    night = server.night(8, start=True)
    let_in = {
        who for who, key in keys_of(night).items() if night.send(key=key, **command).status_code not in (401, 403)
    }
    assert let_in == SPEAKERS | may


@pytest.mark.parametrize(
    ("seat", "may"),
    [
        ("speaker", SPEAKERS),
        ("screen", SPEAKERS | {"screen"}),
        ("door", SPEAKERS | {"door"}),
        ("1", SPEAKERS | {"table 1"}),
        ("me", {"player at 1", "player at 2"}),
    ],
)
def test_every_socket_speaks_only_to_its_roles(online, seat, may):
    night, keys = online

    def hears(key):
        with night.socket(seat, key) as socket:
            try:
                return json.loads(socket.recv(20))["type"] == "hello"
            except ConnectionClosed:
                return False

    assert {who for who, key in keys.items() if hears(key)} == may


def test_a_players_key_follows_her_to_her_next_table(server):
    night = server.night(8)
    night.play()
    night.do("start_round")
    tap = {"key": night.key("p5"), "team": "A", "points": 1}
    assert [night.send("tally", table=table, **tap).status_code for table in (1, 2)] == [200, 403]


@pytest.mark.parametrize(
    ("who", "tag", "seat"), [("speaker",) * 3, ("screen",) * 3, (2, "table2", 2), ("p3", "player3", "me")]
)
def test_a_replaced_key_is_shut_out_at_once(server, stranger, who, tag, seat):
    night = server.night(8)
    old, untouched = night.key(who), night.key(1)
    with night.socket(seat, old) as socket, pytest.raises(ConnectionClosed):
        night.form("/speaker/keys", tag=tag)
        while socket.recv(20):
            pass
    assert stranger.get(f"/go/{night.code}/{old}").status_code == 401
    assert stranger.get(f"/go/{night.code}/{untouched}").status_code == 303


def test_a_link_moves_its_key_into_a_cookie_and_no_key_is_logged(server, stranger):
    night = server.night(4)
    answer = stranger.get(f"/go/{night.code}/{night.key('p1')}")
    assert answer.headers["location"] == f"{night.base}/me"
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert not any(key in server.log() for key in (HOST_KEY, night.key("p1"), night.speaker_key))


def test_wrong_short_codes_run_out_and_right_ones_do_not(server):
    night = server.night(8)
    room = night.key("room")
    code = re.search(r"2: <b>(\w{4})</b>", night.page("/speaker/phones"))[1]
    for _ in range(70):
        assert night.form("/join/table", room, code=f" {code.lower()} ").json()["go"] == f"{night.base}/table/2"
    statuses = [night.form("/join/table", room, code="AAAA").status_code for _ in range(120)]
    assert statuses[:60] == [422] * 60
    assert 429 in statuses


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("192.168.1.5:80", 200),
        ("[::1]:80", 200),
        ("bunco.test", 200),
        ("other.test", 403),
        ("", 403),
    ],
)
def test_the_host_header(stranger, host, status):
    assert stranger.get("/healthz", headers={"Host": host}).status_code == status


def test_another_sites_page_is_refused(server):
    night = server.night(4)
    answer = server.http.post(
        f"{night.api}/commands", json={"do": "start_round"}, headers={"Origin": "http://other.test"}
    )
    assert answer.json()["error"]["code"] == "bad_origin"
    with pytest.raises(InvalidStatus):
        night.socket("speaker", HOST_KEY, origin="http://other.test")


def test_pages_carry_a_strict_policy(stranger):
    policy = stranger.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


AMONG_FRIENDS = (
    r"/n/CODE/speaker(|/send|/fix|/break|/refused|/home/(points|winners|totals|name|latecomer)"
    r"|/foam-die.*|/roll-off.*|/award|/paper/done)"
)


def test_at_home_a_friends_phone_opens_only_what_the_room_needs(server, stranger):
    night = server.night(8, start=True)
    night.form("/speaker/kind", kind="home")
    keys = {who: key for who, key in keys_of(night).items() if who in INSIDE - SPEAKERS}
    for method, path in (route for route in routes() if route[1].startswith("/n/CODE/speaker")):
        is_shared = bool(re.fullmatch(AMONG_FRIENDS, path)) or (method, path) == ("POST", "/n/CODE/speaker/bunco")
        for who, key in keys.items():
            answer = stranger.request(method, path.replace("CODE", night.code), headers=bearer(key))
            assert (answer.status_code not in (401, 403)) == (is_shared and who in SCORERS), (who, path)
    page = stranger.get(f"{night.base}/speaker", headers=bearer(keys["player at 2"])).text
    assert "Roll ones" in page and "/go/" not in page and "/speaker/prepare" not in page


def test_at_home_a_friends_phone_sends_only_the_commands_that_it_is_offered(server):
    night = server.night(8)

    def send(**command):
        return night.form("/speaker/send", key=night.key("p8"), commands=json.dumps([command])).status_code

    start = {"do": "start_round", "game": 1, "round": 1}
    assert send(**start) == 403
    night.form("/speaker/kind", kind="home", phones="yes")
    assert (send(do="pay", what="Wine", cents=-500), send(do="end_night"), send(**start)) == (409, 409, 200)


def test_the_doors_key_checks_in_and_adds_and_sends_nothing_else(server):
    night = server.night(4)
    key = night.key("door")
    night.do("update_player", key=key, player="p1", here=False)
    night.do("add_player", key=key, player="new", name="New")
    for do, fields in (
        ("update_player", {"player": "p1", "name": "Other"}),
        ("add_player", {"player": "x", "name": "X", "stays_at": 1}),
        ("remove_player", {"player": "p1"}),
        ("start_round", {}),
        ("reseat", {"table": 1, "seats": ["p2", "new", "p3", "p4"]}),
    ):
        assert night.send(do, key=key, **fields).status_code == 403


def test_the_door_can_only_mark_a_guest_as_paid_or_undo_that(server):
    night = server.night(4, fee=2000)
    door = night.key("door")
    night.do("update_player", player="p2", prepaid=True)
    night.do("pay", what="Hall", cents=-100, id="hall")
    listed = night.commands("pay")[0]["id"]
    for fields in (
        {"cents": -5_000_000},
        {"cents": 2000},
        {"player": "p1", "cents": 1999},
        {"player": "p1", "cents": 0},
        {"player": "p1", "cents": -2000},
        {"player": "p2", "cents": -2000},
        {"player": "p2", "cents": 2000},
    ):
        assert night.send("pay", key=door, **fields).status_code == 403, fields
    for payment in ("hall", listed):
        assert night.send("update_payment", key=door, payment=payment, removed=True).status_code == 403
    night.do("pay", key=door, player="p1", cents=2000, method="check", id="marked")
    assert night.send("update_payment", key=door, payment="marked", cents=1).status_code == 403
    night.do("update_payment", key=door, payment="marked", removed=True)
    for cents in (2000, -2000):
        night.do("pay", key=door, player="p3", cents=cents)
    assert night.summary()["money"]["taken"] == 1900
