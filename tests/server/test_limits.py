"""Each limit is refused by name."""

import contextlib
import http.client
import json
import socket
import struct
import zlib

import pytest
from websockets.exceptions import ConnectionClosed

import bunco
from bunco.guest_list import read_pasted
from bunco.live.audience import MAX_PAGES
from bunco.printing.pictures import shrunk
from tests.support.engine import Game
from tests.support.server import HOST_KEY, RiggedServer, bearer

MB = 1024 * 1024


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ({"do": "add_player", "player": "new", "name": "A" * 81}, "80"),
        ({"do": "add_player", "player": "n" * 65, "name": "Ann"}, "64"),
        ({"do": "bell", "id": "n" * 65}, "64"),
        ({"do": "decorate", "title": "A" * 81}, "80"),
        ({"do": "set_rules", "rules": {"games": 21}}, "20"),
        ({"do": "set_rules", "rules": {"targets": [1] * 61}}, "60"),
        ({"do": "set_rules", "rules": {"bell_at": 1000}}, "999"),
        ({"do": "set_rules", "rules": {"bunco_points": 1000}}, "999"),
        ({"do": "sheet", "player": "p1", "wins": 10_000}, "9999"),
    ],
)
def test_a_field_past_its_limit(server, command, limit):
    answer = server.night(4).send(**command)
    assert answer.status_code == 422
    assert limit in answer.json()["error"]["message"]


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("{api}/commands", 1),
        ("/host/nights", 10),
        ("{base}/speaker/guests", 10),
        ("/api/nights", 256),
        ("/host/restore", 256),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(server, path, limit):
    night = server.night(0)
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    headers = bearer(HOST_KEY) | {"Content-Length": str((limit + 1) * MB)}
    connection.request("POST", path.format(api=night.api, base=night.base), headers=headers)
    answer = connection.getresponse()
    assert answer.status == 413
    assert f"{limit} MB" in json.load(answer)["error"]["message"]
    connection.close()


def test_a_body_of_unstated_length_is_cut_off(server):
    answer = server.http.post(f"{server.night(0).api}/commands", content=iter([b" " * MB, b" "]))
    assert answer.status_code == 413


def test_deep_nesting(server):
    answer = server.http.post(f"{server.night(0).api}/commands", content=b'{"do":' + b"[" * 500_000)
    assert (answer.status_code, answer.json()["error"]["message"]) == (422, "This JSON is nested too deeply.")


def test_a_list_that_would_pass_4000_guests_adds_nobody(server):
    night = server.night(3999, seat=False)
    answer = night.form("/speaker/guests", names="Yan Young\nZoe Zhang")
    assert "4,000" in answer.json()["error"]["message"]
    assert len(night.summary()["players"]) == 3999


def test_a_long_head_and_a_long_number_are_refused(server):
    night = server.night(4)
    with socket.create_connection(("127.0.0.1", server.port), 20) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nX: " + b"x" * 66_000)
        assert connection.recv(200).startswith(b"HTTP/1.1 431")
    assert server.http.get(f"{night.base}/table/{'9' * 5000}").status_code == 404


def test_an_unfinished_request_is_dropped(tmp_path):
    with RiggedServer(tmp_path, silence=0.2) as server:
        starts = (b"", b"GET / HT", b"POST /api/nights HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n")
        for start in (*starts[:2], starts[2] + f"Authorization: Bearer {HOST_KEY}\r\n\r\n{{".encode()):
            with socket.create_connection(("127.0.0.1", server.port), 20) as connection:
                connection.sendall(start)
                with contextlib.suppress(ConnectionResetError):
                    assert connection.recv(1) == b""


def test_one_key_keeps_only_so_many_sockets(server):
    night = server.night(4)
    key = night.key(1)
    with contextlib.ExitStack() as stack:
        oldest, *_ = [stack.enter_context(night.socket(1, key)) for _ in range(MAX_PAGES + 1)]
        with pytest.raises(ConnectionClosed):
            for _ in range(5):
                oldest.recv(20)


def test_a_table_has_only_so_many_buncos_but_a_night_that_has_more_still_opens():
    game, bunco_tap = Game(8), {"do": "tally", "table": 2, "seat": 1, "outcome": "bunco"}
    for _ in range(200):
        game.do(**bunco_tap)
    assert (
        game.refusal(**bunco_tap)
        == game.refusal("result", table=1, winners=["p1", "p2"], buncos=["p1"] * 201)
        == "too_large"
    )
    game.lines.append(bunco_tap)
    assert bunco.summarise(bunco.replay(game.file()))["players"]["p5"]["buncos"] == 201


def test_one_phones_reports_do_not_crowd_out_anothers(server):
    night, place = server.night(8, start=True), {"game": 1, "round": 1, "table": 1}
    saw = {"points": [0, 0], "buncos": [], "minis": [], "winners": None}

    def report(id, key):
        body = {"id": id, **place, "reason": "", "taps": [{"do": "undo", **place}], "saw": saw}
        return server.http.post(f"{night.base}/set-aside", json=body, headers=bearer(key)).status_code

    key = night.key(1)
    assert [report(str(number), key) for number in range(41)] == [200] * 40 + [413]
    assert report("honest", night.key(2)) == 200


def test_practice_games_take_one_anothers_place(own_server):
    first, *_, last = [own_server.http.post("/host/practice").json()["go"].split("/")[2] for _ in range(11)]
    assert [own_server.http.get(f"/api/nights/{code}").status_code for code in (first, last)] == [404, 200]


def test_a_forecast_that_would_never_end_is_refused(server):
    answer = server.night(12, bell_at=999, wipeout=True).form("/speaker/plan")
    assert "too long to estimate" in answer.json()["error"]["message"]


def test_a_vast_picture_is_not_opened_and_a_vast_name_is_skipped():
    header = struct.pack(">IIBBBBB", 40_000, 40_000, 1, 0, 0, 0, 0)
    chunks = (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in ((b"IHDR", header), (b"IDAT", b""), (b"IEND", b""))
    )
    with pytest.raises(bunco.Refused, match="50 megapixels"):
        shrunk(b"\x89PNG\r\n\x1a\n" + b"".join(chunks), 800)
    found = read_pasted("Ann Lee\nA" + "\u0323\u0301" * 80_000)
    assert ([guest.name for guest in found.guests], len(found.skipped)) == (["Ann Lee"], 1)
