"""A host's link, her settings, the operator's commands, and damage."""

import html
import io
import re
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from bunco.game import nightfile
from bunco.store.hosts import Hosts
from tests.support.server import Night, eventually, run_bunco
from tests.support.shared import Host, SharedServer


def browser(server, address="192.0.2.1"):
    headers = {"X-Forwarded-For": address}
    return httpx.Client(base_url=server.local, trust_env=False, follow_redirects=True, headers=headers)


def test_the_operator_invites_lists_relinks_and_removes_while_it_runs(tmp_path):
    with SharedServer(tmp_path) as server:
        link = server.operator("invite", "--name", "Ann").stdout.strip()
        ann = Host(server, link.removeprefix(f"{server.url}/go/host/"), 1)
        night = ann.night(4)
        assert re.search(r"^ +1 .* 1 +[\d.]+  Ann$", server.operator("hosts").stdout, re.MULTILINE)
        with night.socket("speaker", ann.key) as socket, pytest.raises(ConnectionClosed):
            again = Host(server, server.operator("relink", 1).stdout.strip().rpartition("/")[2], 1)
            assert ann.http.get(night.api).status_code == 401
            while socket.recv(20):
                pass
        assert again.http.get(night.api).status_code == 200
        assert server.operator("remove", 2, "--yes").returncode == 2
        assert server.operator("remove", 1, "--yes").returncode == 0
        assert not ann.folder.exists()
        assert (again.http.get("/host").status_code, again.http.get(night.api).status_code) == (401, 404)
        with browser(server) as visitor:
            assert "Start as a new host" not in visitor.get("/").text
            assert visitor.post("/start").status_code == 403
        assert server.http.get("/host").status_code == 401  # BUNCO_HOST_KEY is set, and means nothing here
    assert "--shared" in run_bunco("serve", "--data", tmp_path).stderr


def test_a_laptops_folder_is_not_made_a_shared_one(tmp_path):
    (tmp_path / "bunco.db").touch()
    assert "one host's nights" in run_bunco("invite", "--data", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["bunco.db"]


def test_on_an_open_server_a_visitor_starts_once_and_an_address_five_times(shared):
    with browser(shared, "2001:db8::1") as visitor:
        assert [visitor.post("/start").json()["go"] for _ in range(2)] == ["/host/welcome", "/host"]
        assert visitor.cookies["bunco-host"] in visitor.get("/host/welcome").text
    statuses = []
    for address in (*(f"2001:db8::{n}" for n in range(2, 7)), "2001:db8:1::1"):
        with browser(shared, address) as visitor:
            statuses.append(visitor.post("/start").status_code)
    assert statuses == [200, 200, 200, 200, 429, 200]


def test_opening_another_hosts_link_has_a_way_back(shared):
    ann, bob = shared.host(), shared.host()
    ann.night(4, title="Ann's night")
    with browser(shared) as device:
        device.get(f"/go/host/{ann.key}")
        page = device.get(f"/go/host/{bob.key}").text
        assert "s night" not in page and "switch-back" in page
        device.post("/switch-back")
        assert "Ann&#39;s night" in device.get("/").text


def test_she_replaces_her_link_and_her_guests_keep_theirs(shared):
    ann = shared.host()
    night = ann.night(4)
    guest = night.key("p1")
    with browser(shared) as device:
        device.get(f"/go/host/{ann.key}")
        device.post("/host/key")
        assert night.code in device.get("/host").text
        assert device.get(f"/go/{night.code}/{guest}").status_code == 200
    assert ann.http.get("/host").status_code == 401


def test_she_downloads_everything_and_erases_everything(shared):
    ann, bob = shared.host(), shared.host()
    (group, night), his = ann.group(), bob.night(4)
    group_key = ann.group_key(group)
    archive = zipfile.ZipFile(io.BytesIO(ann.http.get("/host/everything").content))
    assert sorted(name.split("/")[0] for name in archive.namelist()) == ["Groups", "Nights", "Nights"]
    assert all(nightfile.replay(archive.read(name)).players for name in archive.namelist() if "Nights" in name)
    assert ann.http.post("/host/erase", data={"sure": "yes"}).status_code == 422
    with night.socket("speaker", ann.key) as socket:
        socket.recv(20)
        assert "open right now" in ann.http.post("/host/erase", data={"sure": "Erase"}).json()["ask"]
        assert "Everything is erased" in ann.http.post("/host/erase", data={"sure": "Erase", "anyway": "yes"}).text
    assert not ann.folder.exists()
    for path in ("/host", night.api, f"/go/group/{group_key}"):
        assert ann.http.get(path).status_code in (401, 404)
    assert his.summary()["phase"] == "setup"


def test_everything_opens_on_a_laptop_as_it_comes_however_often(shared, own_server):
    ann = shared.host()
    ann.group()
    ann.night(4, title="Alone")
    ann.http.post(f"/host/nights/{ann.night(4, title='Unwanted').code}/delete")
    file = {"file": ("everything.zip", ann.http.get("/host/everything").content)}
    for _ in range(2):
        assert own_server.http.post("/host/restore", files=file).json()["go"] == "/host"
        home = own_server.http.get("/host").text
        assert (home.count('id="night-'), home.count(": standings"), "Unwanted" in home) == (3, 1, False)
    for bad in (file["file"][1][:200], _zipped("notes.txt"), _zipped("Nights/a.bunco.jsonl")):
        assert own_server.http.post("/host/restore", files={"file": ("a.zip", bad)}).status_code == 422


def _zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "Hello")
    return file.getvalue()


def test_no_visitor_can_quit_it_or_see_its_paths(shared):
    ann = shared.host()
    assert [ann.http.post(path).status_code for path in ("/host/quit", "/host/icon")] == [404, 404]
    for path in ("/host", "/host/restore", "/host/device", f"{ann.night(4).base}/speaker/phones"):
        assert not re.search(f"Quit|[tT]h(e|is) laptop|{shared.folder}", ann.http.get(path).text), path


def test_a_laptop_shows_none_of_this(server):
    for method, path in (("POST", "/start"), ("GET", "/host/everything"), ("POST", "/host/erase")):
        assert server.http.request(method, path).status_code == 404
    assert "on-a-server" not in server.http.get("/host").text


def test_damage_stops_nobody_else_and_she_gets_her_nights_back(tmp_path):
    with SharedServer(tmp_path) as server:
        ann, bob, cora = (server.host() for _ in range(3))
        hers, his = ann.night(4), bob.night(4)
        cora.night(4)
        groups_link = f"/go/group/{ann.group_key(ann.group()[0])}"
        eventually(lambda: len(list(ann.folder.glob("backups/*.jsonl"))) == 4)
        server.kill()
        for path in ann.folder.glob("bunco.db*"):
            path.write_bytes(b"damage" * 1000)
        with closing(sqlite3.connect(cora.folder / "bunco.db")) as sql:
            sql.execute("PRAGMA user_version = 99")
        server.start()
        refusal = cora.http.get("/host")
        assert refusal.status_code == 503 and str(tmp_path) not in refusal.text
        his.do("start_round")
        assert f"/host/nights/{hers.code}/recover" in ann.http.get("/host").text
        ann.http.post(f"/host/nights/{hers.code}/recover")
        assert ann.http.get(groups_link).status_code == 303
        assert Night(ann, hers.code).key("p1") and len(hers.summary()["players"]) == 4


def test_nothing_is_erased_unless_a_time_is_set_and_has_been_stated_for_that_long(tmp_path):
    def days_pass(table, column):
        with closing(sqlite3.connect(tmp_path / "hosts.db")) as sql, sql:
            sql.execute(f"UPDATE {table} SET {column} = {column} - 31 * 86400")

    with SharedServer(tmp_path) as server:
        ann, bob = server.host(), server.host()
        ann.night(4)
        assert "erased" not in bob.http.get("/host").text
        days_pass("hosts", "used_at")
        server.options = ("--erase-after", "30")
        server.restart()
        assert "erased only if nobody opens them for 30 days" in bob.http.get("/host").text
        eventually(lambda: _used(tmp_path) == {bob.id})
        assert ann.folder.exists()
        days_pass("expiry", "since")
        server.restart()
        eventually(lambda: not ann.folder.exists())
        assert (ann.http.get("/host").status_code, bob.http.get("/host").status_code) == (401, 200)


def _used(folder):
    with closing(sqlite3.connect(folder / "hosts.db")) as sql:
        return {id for (id,) in sql.execute("SELECT id FROM hosts WHERE used_at >= created_at")}


def test_a_phone_that_only_scans_the_code_counts_as_connected_to_that_night(shared):
    ann = shared.host()
    night, other = ann.night(4), ann.night(4)
    with browser(shared) as phone:
        phone.get(f"/go/{night.code}/{night.key('room')}")
    assert "1 phone connected" in night.page("/speaker/phones")
    assert "No phone has connected" in other.page("/speaker/phones")


def test_time_for_which_the_server_was_down_erases_nobody(tmp_path):
    with closing(Hosts(tmp_path)) as hosts:
        hosts.add()
        hosts.set_expiry(30)
        with closing(sqlite3.connect(tmp_path / "hosts.db")) as sql:
            sql.executescript("UPDATE hosts SET used_at = 0; UPDATE expiry SET since = 0, running_at = 0")
        assert hosts.expired()
        hosts.set_expiry(30)
        assert not hosts.expired()


def test_a_host_can_email_her_link_to_herself(tmp_path):
    with SharedServer(tmp_path) as server:
        ann = server.host()
        address = re.search(r'href="(mailto:[^"]*)"', ann.http.get("/host/welcome").text)[1]
        assert parse_qs(urlsplit(html.unescape(address)).query)["body"][0].endswith(f"\r\n{ann.link}")
