"""The documented routes, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import bunco
from bunco.game.rules.house_rules import Rules
from tests.support.server import Night

CASES = Path(__file__).parent.parent / "data" / "cases"


def code_of(answer):
    return answer.status_code, answer.json()["error"]["code"]


@pytest.mark.parametrize("name", ["whole-night", "rough-night", "paper-night-prizes"])
def test_a_restored_night_gives_its_summary_and_its_file_back(server, name):
    created = server.http.post("/api/nights", content=(CASES / f"{name}.bunco.jsonl").read_bytes())
    night, expected = Night(server, created.json()["code"]), json.loads((CASES / f"{name}.summary.json").read_bytes())
    assert night.summary().items() >= expected.items()
    assert bunco.summarise(bunco.replay(night.file())) == night.summary()


def test_a_header_is_saved_with_every_rule_spelled_out(server):
    header = json.dumps({"format": "bunco-night", "version": 1, "rules": {"games": 1}}, indent=2)
    night = Night(server, server.http.post("/api/nights", content=header).json()["code"])
    rules = json.loads(night.file())["rules"]
    assert (rules["games"], rules["bell_at"], rules["movement"], set(rules)) == (
        1,
        21,
        "climb",
        set(Rules.model_fields),
    )


def test_a_refused_file_names_its_line(server):
    answer = server.http.post("/api/nights", content=(CASES / "refused/out-of-turn.bunco.jsonl").read_bytes())
    assert code_of(answer) == (409, "out_of_turn")
    assert answer.json()["error"]["message"].startswith("line ")


def test_the_server_stamps_and_fills_in_a_command(server):
    night = server.night(start=True)
    answer = night.send("roll", key=night.key(2), table=2, seat=1, by="speaker", at="1999-01-01").json()
    saved = answer["command"]
    assert (saved["by"], len(saved["dice"])) == ("table", 3)
    assert saved["id"] and saved["at"] > "2020"
    assert night.commands()[answer["seq"] - 1] == saved


def test_a_retry_gets_its_first_answer_even_in_a_later_round(server):
    night = server.night(start=True)
    tap = {"key": night.key("p5"), "id": "once", "table": 2, "seat": 1, "game": 1, "round": 1}
    first = night.send("roll", **tap).json()
    night.play(2)
    assert night.send("roll", **tap).json() == first
    assert code_of(night.send("roll", **tap | {"seat": 2})) == (409, "id_reused")
    assert len(night.commands("roll")) == 1


def test_of_many_taps_on_one_state_just_one_counts(server):
    night = server.night(start=True)
    after = night.table(2)["last"]
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda _: night.send("tally", table=2, team="A", points=1, after=after), range(24)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 23
    assert night.table(2)["points"]["A"] == 1


def test_a_seating_follows_a_round_but_not_one_on_paper_or_the_last(server):
    night = server.night(games=1, targets=[1, 2, 3])
    night.play()
    assert [command["do"] for command in night.commands()[-2:]] == ["end_round", "seat"]
    night.do("start_round")
    night.do("end_round", on_paper=True)
    assert night.seating() == []
    night.do("seat")
    night.play()
    assert (night.commands()[-1]["do"], night.summary()["phase"]) == ("end_round", "prizes")


def test_with_nobody_here_there_is_no_proposal(server):
    night = server.night(2, start=True)
    for player in ("p1", "p2"):
        night.do("update_player", player=player, here=False)
    night.play()
    assert night.seating() == []
    assert code_of(night.send("seat")) == (409, "bad_seating")


def test_awards_are_filled_in_by_the_referee_or_by_lot(server):
    night = server.night(4, games=1, targets=[1], prizes=["most_wins", "last_bunco", "door_prize"])
    night.play()
    assert code_of(night.send("award", prize="most_wins")) == (409, "no_winner_yet")
    night.do("roll_off", prize="most_wins", player="p1", total=18)
    night.do("roll_off", prize="most_wins", player="p3", total=3)
    night.do("update_player", player="p4", here=False)
    winners = [night.do("award", prize=prize)["player"] for prize in ("most_wins", "last_bunco", "door_prize")]
    assert (winners[0], sorted(winners[1:])) == ("p1", ["p2", "p3"])


def test_keys_cover_every_table_that_the_list_could_fill_and_stay_out_of_the_file(server):
    night = server.night(9, seat=False)
    keys = server.http.get(f"{night.api}/keys").json()
    assert (list(keys["tables"]), len(keys["players"])) == (["1", "2", "3"], 9)
    secrets = [*keys["tables"].values(), *keys["players"].values(), keys["screen"], night.speaker_key]
    assert not any(key.encode() in night.file() for key in secrets)


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b'{"do": "tally", "table": NaN}', b'{"do": "add_player", "player": "x", "name": "\\ud800"}'],
)
def test_a_malformed_body(server, body):
    assert code_of(server.http.post(f"{server.night(0).api}/commands", content=body)) == (422, "malformed")


def test_unknown_addresses_and_methods(server):
    assert code_of(server.http.get("/api/nights/NOSUCH")) == (404, "not_found")
    assert code_of(server.http.get("/api/nothing")) == (404, "not_found")
    assert code_of(server.http.delete("/api/nights")) == (405, "wrong_method")
