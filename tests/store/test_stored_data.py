"""What each release stored must open for good. Never change tests/data/stored: add the next version beside it."""

import contextlib
import html
import json
import re
import shutil
import sqlite3
from pathlib import Path

import pytest

import bunco
from bunco.game.money.cash_book import owing
from bunco.running.money.entries import other_entries
from bunco.running.money.statement import statement
from tests.support.server import Night, Server, bearer

V1 = Path(__file__).parent.parent / "data" / "stored" / "v1"
KNOWN = json.loads((V1 / "known.json").read_bytes())
V2 = V1.with_name("v2")
KNOWN_2 = json.loads((V2 / "known.json").read_bytes())


def holds(found, expected):
    """A later version may add keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    with Server(shutil.copytree(V1 / "folder", tmp_path_factory.mktemp("v1") / "folder")) as server:
        yield server


def test_the_night_file():
    summary = bunco.summarise(bunco.replay((V1 / "spring.bunco.jsonl").read_bytes()))
    assert holds(summary, KNOWN["summaries"][KNOWN["finished"]])


def test_the_folders_nights(old):
    assert all(holds(Night(old, code).summary(), summary) for code, summary in KNOWN["summaries"].items())
    assert Night(old, KNOWN["finished"]).file() == (V1 / "spring.bunco.jsonl").read_bytes()
    assert old.http.post(f"/host/nights/{KNOWN['deleted']}/bring-back").is_success
    assert len(Night(old, KNOWN["deleted"]).summary()["players"]) == 4


def test_links_and_printed_codes_still_work(old):
    night = Night(old, KNOWN["playing"])
    assert old.http.get(f"/api/nights/{KNOWN['finished']}", headers=bearer(KNOWN["speaker_key"])).is_success
    assert night.form("/join/table", code=KNOWN["table_2_code"]).json()["go"] == f"{night.base}/table/2"
    night.do("tally", key=KNOWN["table_2_key"], table=2, team="A", points=2, id="before-the-upgrade")
    assert night.table(2)["points"]["A"] == 2


def test_hands_refused_taps_and_the_season_are_kept(old):
    console = Night(old, KNOWN["playing"]).page("/speaker")
    assert "Help needed: table 1" in console and "1 tap from a phone" in console
    ann = re.search(r'href="([^"]+)" aria-label="Edit Ann Abbott"', old.http.get("/host/groups/1").text)[1]
    assert "Neil” counts as Ann Abbott" in old.http.get(ann).text


def test_a_groups_file_of_version_1(own_server):
    file = (V1.parent / "group-v1" / "spring.bunco-group.jsonl").read_bytes()
    assert "2 nights and" in own_server.http.post("/host/restore", files={"file": ("group", file)}).json()["say"]
    page = own_server.http.get("/host/groups/1").text
    assert "8 regulars" in page and "Zoë Wałek" in page


def test_a_night_with_money_pays_what_it_paid_whatever_the_advice_is_now(monkeypatch):
    monkeypatch.setattr("bunco.game.money.pot.cash_for", None)
    monkeypatch.setattr("bunco.game.money.raffles.cash_of", None)
    night = bunco.replay((V2 / "january.bunco.jsonl").read_bytes())
    monkeypatch.undo()
    assert holds(bunco.summarise(night), KNOWN_2["summaries"][KNOWN_2["january"]])
    assert owing(night) == {}  # two of them paid before the fee was raised
    assert [line.title for line in other_entries(night)] == ["50/50", "Hall", "50/50"]  # and no struck-out tea
    book = statement(night)
    assert [(each.label, each.cents) for each in book.came_in] == [
        ("Entry fees from 7 guests", 16_500),
        ("50/50", 9525),
    ]


def test_the_nights_of_a_folder_of_version_2(tmp_path):
    with Server(shutil.copytree(V2 / "folder", tmp_path / "folder")) as server:
        assert all(holds(Night(server, code).summary(), summary) for code, summary in KNOWN_2["summaries"].items())
        assert "$42.62" in Night(server, KNOWN_2["january"]).page("/speaker/raffles")


def holds_the_group_of_version_2(server):
    page = server.http.get("/host/groups/1").text
    rows = page.split('id="standings"')[1].split("</table>")[0].split("<tr>")[2:]
    cells = (re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row, re.S) for row in rows)
    assert [[html.unescape(re.sub("<.*?>", "", cell)).strip() for cell in row] for row in cells] == KNOWN_2["standings"]
    assert f'in-the-kitty">{KNOWN_2["kitty"]}<' in page
    assert all(words in page for words in ("Thursday Rollers", "8 regulars, 2 subs", "host: <b>Flo Gupta"))
    january = f"/api/nights/{KNOWN_2['january']}"
    assert server.http.get(january, headers=bearer(KNOWN_2["replaced_speaker_key"])).status_code == 401


@pytest.mark.parametrize("damage", ["SELECT 1", "UPDATE groups SET book = 'garbage'"])
def test_the_group_of_a_folder_of_version_2(tmp_path, damage):
    folder = shutil.copytree(V2 / "folder", tmp_path / "folder")
    with contextlib.closing(sqlite3.connect(folder / "bunco.db")) as database, database:
        database.execute(damage)
    with Server(folder) as server:
        holds_the_group_of_version_2(server)
        server.restart()
        holds_the_group_of_version_2(server)


def test_the_groups_file_of_that_release(own_server):
    own_server.http.post("/host/restore", files={"file": ("group", (V2 / "thursday.bunco-group.jsonl").read_bytes())})
    holds_the_group_of_version_2(own_server)
