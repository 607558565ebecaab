"""Backups, and getting a night back from one."""

import contextlib
import json
import re
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest

import bunco
from tests.support.server import Night, Server, eventually


def test_there_is_one_from_the_start_named_for_the_night_and_it_follows_every_change(tmp_path):
    with Server(tmp_path, env={"TZ": "<+14>-14"}) as server:
        night = server.night(4, title="St Anne's: spring/fall")
        day = datetime.now(timezone(timedelta(hours=14))).date()
        assert server.backed_up(night).name == f"{day}-St-Annes-spring-fall-{night.code}.bunco.jsonl"
        night.play()
        night.do("sheet", player="p1", wins=1)
        night.do("decorate", title="Fall")
        assert bunco.summarise(bunco.replay(server.backed_up(night).read_bytes())) == night.summary()
        eventually(lambda: [path.name for path in server.backups(night)] == [f"{day}-Fall-{night.code}.bunco.jsonl"])
        assert b"carry_on" not in night.file()


def test_a_spare_laptop_carries_on_with_the_same_signs_links_and_way_of_scoring(own_server, server):
    night = own_server.night(8)
    night.form("/speaker/keys", tag="table2")
    night.play(2)
    night.form("/speaker/kind", kind="home", phones="yes")
    backup = own_server.http.get(f"/host/nights/{night.code}/file").content
    answer = server.http.post("/host/restore", files={"file": ("backup.bunco.jsonl", backup)})
    spare = Night(server, answer.json()["go"].split("/")[2])
    assert (spare.code, spare.summary(), spare.key(2)) == (night.code, night.summary(), night.key(2))
    codes = [re.findall(r"<b>([A-Z]{4})</b>", each.page("/speaker/phones")) for each in (night, spare)]
    assert codes[0] == codes[1] != []
    assert "Start round 3" in spare.page("/table/1")
    assert server.http.post("/api/nights", content=backup).json()["code"] != night.code


def lose_the_end_of(server, night):
    """As when the database's log is cut short."""
    server.backed_up(night)
    server.kill()
    with contextlib.closing(sqlite3.connect(server.folder / "bunco.db")) as database, database:
        database.execute("DELETE FROM commands WHERE seq > 18")
    server.start()


@pytest.mark.parametrize("wanted", [True, False])
def test_a_fuller_backup_is_offered_and_never_overwritten(own_server, wanted):
    night = own_server.night(8)
    night.play(6)
    whole, key = night.summary(), night.key(1)
    lose_the_end_of(own_server, night)
    assert "has lost some of its scores" in own_server.http.get("/host").text
    night.do("add_player", player="walk-in", name="Zed")
    own_server.backed_up(night)
    own_server.restart()
    assert "Restore from the backup" in night.page("/speaker")
    night.form("/speaker/fuller", **({} if wanted else {"no": "yes"}))
    assert (night.summary() == whole, night.key(1)) == (wanted, key)
    own_server.backed_up(night)
    own_server.restart()
    assert "fuller" not in night.page("/speaker") and "offer-" not in own_server.http.get("/host").text
    assert len(list(own_server.folder.glob("backups/earlier/*"))) == 1 + wanted  # the backup that gave way is kept too


def test_a_night_that_went_with_the_log_is_offered(own_server):
    night = own_server.night(8)
    night.play(2)
    whole = night.summary()
    own_server.backed_up(night)
    own_server.kill()
    (own_server.folder / "bunco.db-wal").unlink()
    assert "</b> is missing." in own_server.start().http.get("/host").text
    with ThreadPoolExecutor(2) as pool:
        assert all(
            answer.is_success for answer in pool.map(own_server.http.post, [f"/host/nights/{night.code}/recover"] * 2)
        )
    assert night.summary() == whole
    assert own_server.http.get("/host").text.count('id="night-') == 1


@pytest.mark.parametrize("gone", [".", "bunco.db-wal"])
def test_a_data_folder_that_is_deleted_in_mid_night_is_written_anew(own_server, gone):
    night, path = own_server.night(4, start=True), own_server.folder / gone
    own_server.backed_up(night)
    path.rename(own_server.folder.with_name("taken"))
    shutil.rmtree(own_server.folder.with_name("taken"), ignore_errors=True)
    night.do("tally", table=1, team="A", points=2)
    eventually(lambda: "made it again" in night.page("/speaker"))
    night.do("tally", table=1, team="B", points=1)
    eventually(lambda: own_server.backups(night))
    own_server.restart()
    assert night.table(1)["points"] == {"A": 2, "B": 1}


def test_where_it_cannot_be_written_anew_taps_are_refused_until_it_can(own_server):
    night, folder = own_server.night(4, start=True), own_server.folder
    own_server.backed_up(night)
    own_server.process.send_signal(signal.SIGSTOP)
    folder.rename(folder.with_name("taken"))
    folder.touch()
    own_server.process.send_signal(signal.SIGCONT)
    eventually(lambda: night.send("bell").status_code == 503)
    assert "is missing, and" in night.page("/speaker")
    folder.unlink()
    eventually(lambda: night.send("tally", id="once", table=1, team="A", points=1).is_success)
    own_server.restart()
    assert night.table(1)["points"]["A"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE commands SET line = 'garbage' WHERE night = 1 AND seq = 7",
        "DELETE FROM commands WHERE night = 1 AND seq = 2",
        "UPDATE nights SET notes = CAST(x'ff00' AS TEXT) WHERE id = 1",
        "UPDATE nights SET header = '{', blurb = '' WHERE id = 1",
    ],
)
def test_damage_stays_within_its_night_whose_backup_is_offered(own_server, damage):
    night = own_server.night(4, title="Damaged")
    night.play()
    sound = Night(own_server, own_server.http.post(f"/host/nights/{night.code}/again").json()["go"].split("/")[2])
    whole = night.summary()
    own_server.backed_up(night)
    own_server.kill()
    with contextlib.closing(sqlite3.connect(own_server.folder / "bunco.db")) as database, database:
        database.execute(damage)
        database.execute("UPDATE facts SET fact = 'garbage'")
        database.execute("UPDATE digests SET digest = 'garbage'")
        database.execute("INSERT INTO set_aside VALUES (2, 'a', 'garbage')")
    own_server.start()
    assert "is damaged, so" in own_server.http.get("/host/groups/1").text
    assert night.summary()["error"]["code"] == "damaged"
    assert len(sound.summary()["players"]) == 4
    assert "Restore it from the backup" in own_server.http.get("/host").text
    own_server.http.post(f"/host/nights/{night.code}/recover")
    assert night.summary() == whole
    assert "is damaged" not in own_server.http.get("/host/groups/1").text


def test_a_night_that_is_deleted_while_it_opens_takes_no_command(own_server):
    lines = [{"format": "bunco-night", "version": 1}, *[{"do": "decorate", "title": "Long"}] * 20_000]
    night = Night(
        own_server, own_server.http.post("/api/nights", content="\n".join(map(json.dumps, lines))).json()["code"]
    )
    own_server.restart()
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(night.summary)
        own_server.http.post(f"/host/nights/{night.code}/delete")
        opening.result()
    assert night.send("add_player", player="a", name="A").status_code == 404


def tamper(server, statement):
    server.kill()
    with contextlib.closing(sqlite3.connect(server.folder / "bunco.db")) as database, database:
        database.execute(statement)
    server.start()


@pytest.mark.parametrize("cut", [0, 30])
def test_a_damaged_night_comes_back_with_all_that_can_be_read(own_server, cut):
    night = own_server.night(4, start=True)
    backup = own_server.backed_up(night)
    night.do("tally", table=1, team="A", points=3)
    backup.write_bytes(backup.read_bytes()[: -cut or None])
    tamper(own_server, "UPDATE nights SET notes = 'garbage'")
    own_server.http.post(f"/host/nights/{night.code}/recover")
    assert night.table(1)["points"]["A"] == 3


def test_a_later_file_can_take_the_place_of_an_earlier_one(own_server, server):
    night = server.night(4)

    def restore(**answer):
        file = server.http.get(f"/host/nights/{night.code}/file").content
        return own_server.http.post("/host/restore", data=answer, files={"file": ("night", file)}).json()

    restore()
    night.play(2)
    assert "is already here" in restore()["ask"]
    assert "print new table signs" in restore(keep="both")["say"]
    assert "signs still work" in restore(keep="file")["say"]
    assert Night(own_server, night.code).summary() == night.summary()


def test_backups_that_are_deleted_are_written_again_for_nights_that_are_not_open(own_server):
    night = own_server.night(4)
    own_server.restart()
    (own_server.folder / "backups").rename(own_server.folder / "gone")
    assert eventually(lambda: own_server.backups(night))


def test_a_season_survives_the_loss_of_the_database(own_server):
    first = own_server.night(4)
    first.play()
    second = Night(own_server, own_server.http.post(f"/host/nights/{first.code}/again").json()["go"].split("/")[2])
    own_server.http.post("/host/groups/1/kitty", data={"what": "Float", "amount": "12", "direction": "in"})
    for night in (first, second):
        own_server.backed_up(night)
    own_server.kill()
    for path in own_server.folder.glob("bunco.db*"):
        path.unlink()
    own_server.start()
    for night in (first, second):
        own_server.http.post(f"/host/nights/{night.code}/recover")
    page = own_server.http.get("/host/groups/1").text
    assert "$12" in page and first.code in page and second.code in page


@pytest.mark.parametrize("trouble", ["an older database", "damaged facts"])
def test_a_group_and_its_keys_are_mended_from_the_backups(own_server, tmp_path, trouble):
    first = own_server.night(4)
    own_server.http.post(f"/host/nights/{first.code}/again")
    with contextlib.closing(sqlite3.connect(own_server.folder / "bunco.db")) as database:
        database.execute("VACUUM INTO ?", (str(tmp_path / "older.db"),))
    own_server.http.post("/host/groups/1/kitty", data={"what": "Dues", "amount": "140", "direction": "in"})
    first.form("/speaker/keys", tag="speaker")
    eventually(lambda: any(b'"key_turns": {"speaker"' in path.read_bytes() for path in own_server.backups(first)))
    if trouble == "damaged facts":
        tamper(own_server, "UPDATE facts SET fact = CAST(x'ff00' AS TEXT)")
    else:
        own_server.kill()
        for path in own_server.folder.glob("bunco.db*"):
            path.unlink()
        (tmp_path / "older.db").rename(own_server.folder / "bunco.db")
        own_server.start()
    own_server.http.post("/host/groups/1/kitty", data={"what": "Dice", "amount": "5", "direction": "out"})
    page = own_server.http.get("/host/groups/1").text
    assert 'in-the-kitty">$135<' in page and "restored it from its backup" in page
    assert first.send("decorate", key=first.speaker_key).status_code == 401
