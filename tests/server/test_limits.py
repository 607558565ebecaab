"""Each limit is refused by name."""

import http.client
import json

import pytest

from tests.support.server import HOST_KEY, bearer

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
