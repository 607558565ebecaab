"""What the laptop can do to a night: die, fill up, be started twice, or damage the database."""

import contextlib
import itertools
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import bunco
from bunco.store.folder import FolderError, write_atomically
from bunco.store.migrations import STEPS, migrate
from tests.support.server import HOST_KEY, Night, RiggedServer, Server, eventually, run_bunco


def test_every_acknowledged_tap_outlives_a_kill(own_server):
    night, acknowledged, dead = own_server.night(16, start=True), [], threading.Event()
    ids = map(str, itertools.count())

    def tap(table):
        while not dead.is_set():
            with contextlib.suppress(httpx.TransportError):
                acknowledged.append(night.do("tally", id=f"{table}-{next(ids)}", table=table, team="A", points=1)["id"])

    for goal in (50, 100, 150):
        dead.clear()
        with ThreadPoolExecutor(4) as pool:
            tapping = pool.map(tap, (1, 2, 3, 4))
            try:
                eventually(lambda goal=goal: len(acknowledged) >= goal)
                own_server.kill()
            finally:
                dead.set()
            list(tapping)
        own_server.start()
    saved = [command["id"] for command in night.commands("tally")]
    assert set(acknowledged) <= set(saved)
    assert len(saved) == len(set(saved)) == sum(table["points"]["A"] for table in night.summary()["tables"])


def test_a_failed_commit_changes_nothing(tmp_path):
    with RiggedServer(tmp_path) as server:
        night = server.night(4, start=True)
        before, tap = night.summary(), {"id": "waiting", "table": 1, "team": "A", "points": 2}
        with server.disk_full():
            answer = night.send("tally", **tap)
            assert (answer.status_code, answer.json()["error"]["code"]) == (503, "not_saved")
            assert night.summary() == before
        night.do("tally", **tap)
        server.restart()
        assert night.table(1)["points"]["A"] == 2


def test_each_round_is_backed_up_and_restores_on_a_spare_laptop(own_server, server):
    night = own_server.night()
    night.play(2)

    def backup():
        files = [path.read_bytes() for path in (own_server.folder / "backups").glob(f"*-{night.code}.bunco.jsonl")]
        return files and bunco.summarise(bunco.replay(files[0])) == night.summary() and files[0]

    answer = server.http.post("/host/restore", files={"file": ("backup.bunco.jsonl", eventually(backup))})
    assert Night(server, answer.json()["go"].split("/")[2]).summary() == night.summary()


def test_a_backup_that_fails_half_way_leaves_the_last_one_whole(tmp_path):
    def failing():
        yield b"half"
        raise OSError

    write_atomically(tmp_path / "backup", [b"whole"])
    with pytest.raises(OSError):
        write_atomically(tmp_path / "backup", failing())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]


def test_a_second_bunco_opens_the_first(server, tmp_path):
    opened = tmp_path / "opened"
    second = run_bunco("--data", server.folder, BUNCO_HOST_KEY=HOST_KEY, BROWSER=f"sh -c 'echo %s > {opened}'")
    assert (second.returncode, "already running" in second.stdout) == (0, True)
    assert opened.read_text().strip() == f"{server.local}/go/host/{HOST_KEY}"


def test_a_damaged_database_points_to_the_backups(tmp_path):
    (tmp_path / "bunco.db").write_bytes(b"not a database" * 100)
    done = run_bunco("serve", "--data", tmp_path, "--host", "127.0.0.1")
    assert done.returncode == 2
    assert "is damaged" in done.stderr and str(tmp_path / "backups") in done.stderr
    assert (tmp_path / "bunco.db").read_bytes() == b"not a database" * 100


def test_one_damaged_night_leaves_the_others_open(tmp_path):
    with Server(tmp_path) as server:
        damaged, sound = server.night(4), server.night(4)
        server.kill()
        with contextlib.closing(sqlite3.connect(tmp_path / "bunco.db")) as database, database:
            database.execute("UPDATE commands SET line = 'garbage' WHERE night = 1 AND seq = 2")
        server.start()
        assert "backups" in damaged.summary()["error"]["message"]
        assert len(sound.summary()["players"]) == 4


def test_migrations_run_in_order_whole_or_not_at_all():
    database = sqlite3.connect(":memory:", isolation_level=None)
    migrate(database)
    with pytest.raises(sqlite3.OperationalError):
        migrate(database, (*STEPS, "CREATE TABLE later (a); nonsense;"))
    migrate(database, (*STEPS, "CREATE TABLE later (a);"))
    assert database.execute("PRAGMA user_version").fetchone() == (len(STEPS) + 1,)
    with pytest.raises(FolderError, match="newer Bunco"):
        migrate(database)
