"""The operator's backup and restore."""

import shutil
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bunco.store import server_backup
from bunco.store.folder import RESTORING
from bunco.store.hosts import Hosts
from tests.support.server import bearer, eventually, run_bunco
from tests.support.shared import SharedServer, reply_key


def restart_from(server, file):
    server.kill()
    shutil.rmtree(server.folder)
    done = run_bunco("restore", file, "--data", server.folder)
    assert done.returncode == 0, done.stderr
    server.start()


def test_a_backup_made_during_play_has_every_tap_from_before_it_and_the_same_links(tmp_path):
    file, stop = tmp_path / "bunco.zip", threading.Event()
    with SharedServer(tmp_path / "data") as server, ThreadPoolExecutor() as pool:
        hosts = [server.host() for _ in range(3)]
        group, next_night = hosts[0].group()
        nights = [host.night(8, start=True) for host in hosts]
        links = [f"/go/host/{host.key}" for host in hosts] + [f"/go/{each.code}/{each.key(2)}" for each in nights]
        links += [f"/go/group/{hosts[0].group_key(group)}", f"/go/{next_night.code}/{reply_key(next_night)}"]
        answered = {night: [] for night in nights}

        def tap(night):
            while len(answered[night]) < 2000 and not stop.wait(0.01):
                answered[night].append(night.do("tally", table=2, team="A", points=1))

        tapping = [pool.submit(tap, night) for night in nights]
        try:
            eventually(lambda: all(len(taps) > 20 for taps in answered.values()))
            before = {night: list(taps) for night, taps in answered.items()}
            done = server.operator("backup", file)
        finally:
            stop.set()
            for each in tapping:
                each.result()
        assert "3 hosts" in done.stdout and not done.stderr and file.stat().st_mode & 0o777 == 0o600
        assert sorted(path.name for path in tmp_path.iterdir()) == ["bunco.zip", "data"]
        restart_from(server, file)
        assert server.folder.stat().st_mode & 0o777 == 0o700
        assert [server.http.get(link).status_code for link in links] == [303] * len(links)
        for night in nights:
            kept = night.commands("tally")
            assert len(before[night]) <= len(kept) and kept == answered[night][: len(kept)]
            assert len(answered[night]) > len(before[night])
            night.do("tally", table=2, team="B", points=1)
        assert not list(server.folder.rglob("*-fuller-*"))


def test_hosts_and_nights_come_and_go_while_it_is_made(tmp_path, monkeypatch):
    with SharedServer(tmp_path / "data") as server:
        ann, bea, cora = (server.host() for _ in range(3))
        erased, playing, *_ = ann.night(4), ann.night(4), bea.night(4), cora.night(4)
        take, later = server_backup._Copier._take_snapshot, {}

        def meanwhile(copier, database):
            if database.parent == ann.folder:
                playing.play()
                ann.backed_up(playing)
                later["group"], later["night"] = ann.group()
            elif database.parent == cora.folder:
                ann.http.post(f"/host/nights/{erased.code}/delete").raise_for_status()
                ann.http.post("/host/erase-deleted").raise_for_status()
                for host in (bea, cora):  # one has been copied, and one is being
                    host.http.post("/host/erase", data={"sure": "erase"}).raise_for_status()
                later["host"] = server.host()
            take(copier, database)

        monkeypatch.setattr(server_backup._Copier, "_take_snapshot", meanwhile)
        assert server_backup.back_up(server.folder, tmp_path / "bunco.zip") == (2, [])
        restart_from(server, tmp_path / "bunco.zip")
        assert [path.name for path in server.folder.glob("hosts/*")] == [str(ann.id)]
        assert erased.page("/speaker") and later["night"].page("/speaker") and ann.group_key(later["group"])
        assert playing.commands("end_round") and not list(server.folder.rglob("*-fuller-*"))
        assert [host.http.get("/host").status_code for host in (bea, cora, later["host"])] == [401, 401, 200]


@pytest.mark.parametrize("offset", [0, 8192])
def test_a_damaged_host_is_copied_as_she_is_and_stops_nothing(tmp_path, offset):
    with SharedServer(tmp_path / "data") as server:
        ann, bea = server.host(), server.host()
        ann.night(4)
        night = bea.night(4)
        server.process.terminate()
        server.process.wait()
        with (ann.folder / "bunco.db").open("r+b") as database:
            database.seek(offset)
            database.write(damage := b"rubbish!" * 512)
        done = server.operator("backup", tmp_path / "bunco.zip")
        assert done.returncode == 0 and f"{ann.folder}/bunco.db is damaged" in done.stderr
        assert len(done.stderr.splitlines()) == 1 and not list(bea.folder.glob("bunco.db-*"))
        restart_from(server, tmp_path / "bunco.zip")
        assert damage in (ann.folder / "bunco.db").read_bytes() and list(ann.folder.glob("backups/*.jsonl"))
        assert night.page("/speaker")


@pytest.fixture
def data(tmp_path):
    """A shared server's folder, backed up to bunco.zip beside it, whose one host is long overdue."""
    with closing(Hosts(tmp_path / "data")) as hosts:
        hosts.add()
        hosts.set_expiry(30)
        with closing(sqlite3.connect(hosts.path / "hosts.db")) as sql:
            sql.executescript("UPDATE hosts SET used_at = 0; UPDATE expiry SET since = 0")
        assert hosts.expired()
    server_backup.back_up(tmp_path / "data", tmp_path / "bunco.zip")
    return tmp_path / "data"


def test_a_restore_starts_the_time_for_erasing_afresh(data, tmp_path):
    server_backup.restore(tmp_path / "bunco.zip", tmp_path / "new")
    with closing(Hosts(tmp_path / "new")) as hosts:
        hosts.set_expiry(30)
        assert hosts.all() and not hosts.expired()


def refused(*arguments):
    done = run_bunco(*arguments)
    assert done.returncode == 2
    return done.stderr


def test_a_bad_file_restores_nothing(data, tmp_path):
    good, bad, empty = (tmp_path / "bunco.zip").read_bytes(), tmp_path / "bad.zip", tmp_path / "empty"
    empty.mkdir()
    assert "No such file" in refused("restore", bad, "--data", tmp_path / "new")
    for content in (b"words", good[:-30], good[:60] + bytes(20) + good[80:]):
        bad.write_bytes(content)
        assert "damaged, or was not made by" in refused("restore", bad, "--data", empty)
    for name in ("Nights/a.bunco.jsonl", "hosts.db"):
        with zipfile.ZipFile(bad, "w") as archive:
            archive.writestr(name, "words")
        assert "damaged, or was not made by" in refused("restore", bad, "--data", tmp_path / "new")
    assert not list(empty.iterdir()) and not (tmp_path / "new").exists()
    assert "not empty" in refused("restore", tmp_path / "bunco.zip", "--data", data)


def test_nothing_starts_on_a_restore_that_was_cut_short(tmp_path):
    (tmp_path / RESTORING).mkdir()
    for command in (["invite"], ["serve", "--host", "127.0.0.1"]):
        assert "has not finished" in refused(*command, "--data", tmp_path)


def test_a_backup_that_fails_leaves_the_last_one(data, tmp_path):
    good = (file := tmp_path / "bunco.zip").read_bytes()
    assert "outside" in refused("backup", data / "hosts.db", "--data", data)
    assert "can write to" in refused("backup", tmp_path / "nowhere/bunco.zip", "--data", data)
    assert "data folders" in refused("backup", file, "--data", tmp_path / "nowhere")
    with (data / "hosts.db").open("r+b") as database:
        database.seek(-4096, 2)
        database.write(b"rubbish!" * 512)
    assert "hosts.db is damaged" in refused("backup", file, "--data", data)
    assert file.read_bytes() == good and sorted(tmp_path.iterdir()) == [file, data]


def test_a_laptops_folder(own_server, tmp_path):
    night = own_server.night(4, start=True)
    file, key = night.file(), night.key(1)
    assert run_bunco("backup", tmp_path / "bunco.zip", "--data", own_server.folder).returncode == 0
    restart_from(own_server, tmp_path / "bunco.zip")
    assert night.file() == file and own_server.http.get(f"{night.base}/table/1", headers=bearer(key)).is_success
