"""When the Wi-Fi or the laptop fails. Numbers are those of docs/hall-scenarios.md."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

import bunco
from tests.support.chromium import LAPTOP
from tests.support.screens import Pad, agree, get_ready, held_back, host_page, press
from tests.support.server import RiggedServer, Server, eventually
from tests.support.wifi import WiFi


def pad_on(wifi, devices, night, table):
    pad = Pad(devices.open(wifi.link(night.link(table))))
    pad.shows(0, 0)
    return pad


def test_20_a_phone_loses_wifi_for_a_round(devices, server):
    night = server.night(8, start=True)
    with WiFi(server) as wifi:
        pad = pad_on(wifi, devices, night, 2)
        pad.choose_keypad("rolls")
        wifi.cut()
        expect(pad.call).to_contain_text("Offline")
        pad.tap("first 2")
        pad.roll("two one miss bunco")
        pad.tap("undo")
        pad.roll("mini miss")
        pad.shows(5, 3)
        expect(pad.call).to_contain_text("Hal's turn")
        press(pad.page, "Rules")
        expect(pad.page.locator("#toast")).to_contain_text("that page can't open")
        wifi.come_back()
        pad.wait_until_sent()
        expect(pad.call).not_to_contain_text("Offline")
    sent = [command.get("outcome", command["do"]) for command in night.commands() if command.get("by") == "table"]
    assert sent == ["two", "one", "miss", "bunco", "undo", "mini", "miss"]


def test_20_a_socket_dies_without_saying_so(devices, server):
    night = server.night(8, start=True)
    with WiFi(server) as wifi:
        pad = pad_on(wifi, devices, night, 2)
        pad.tap("points 0 1")
        pad.wait_until_sent()
        wifi.go_deaf()
        night.do("bell")
        expect(pad.call).to_contain_text("Bell!", timeout=90_000)


def test_a_pad_whose_script_is_slow_to_come_misses_no_news(devices, server):
    night = server.night(8, start=True)
    pad = Pad(devices.open())
    pad.page.add_init_script(
        "sockets = 0; WebSocket = new Proxy(WebSocket, {construct: (Real, args) => (sockets++, new Real(...args))})"
    )
    with held_back(pad.page, "**/phone.js"):
        pad.page.goto(night.link(2), wait_until="commit")
        pad.page.locator("#pad").wait_for()
        # The scripts before it have run, so a socket that did not wait for it would be open by now.
        assert pad.page.evaluate("import(document.querySelector('[src$=\"main.js\"]').src).then(() => sockets)") == 0
        night.do("tally", table=2, team="A", points=2)
    pad.shows(2, 0)


def test_news_is_not_lost_when_the_address_changes_while_the_page_is_fetched(devices, server):
    night = server.night(8)
    pad = Pad(devices.open(night.link(2)))
    with held_back(pad.page, "**/table/2"):
        with pad.page.expect_request("**/table/2"):
            night.do("start_round")
        pad.page.evaluate("location.hash = 'waiting'")
    pad.shows(0, 0)


def test_21_a_phone_returns_after_the_speaker_entered_its_result(devices, server):
    night = server.night(8, start=True)
    console = devices.open(night.link("speaker"), LAPTOP)
    with WiFi(server) as wifi:
        pad = pad_on(wifi, devices, night, 2)
        wifi.cut()
        pad.tap("points 0 2")
        pad.bunco(4)
        night.play()
        night.do("start_round")
        wifi.come_back()
        pad.wait_for_round(1, 2)
        pad.shows(0, 0)
        expect(console.locator(".refused")).to_contain_text("2 taps from a phone couldn't be saved")
    expect(console.locator(".refused")).to_contain_text("Bunco: Hal Ito")
    assert not night.commands("tally")
    press(console, "Use the phone's score")
    expect(console.locator(".refused")).to_have_count(0)
    assert (night.sheet("p8")["buncos"], night.sheet("p5")["wins"]) == (1, 1)


def test_22_the_router_restarts_and_the_head_table_is_last_back(devices, server):
    night = server.night(start=True)
    with WiFi(server) as near, WiFi(server) as far:
        pads = [pad_on(wifi, devices, night, table) for table, wifi in ((1, far), (2, near), (3, near))]
        near.cut()
        far.cut()
        for pad, seat in zip(pads, (2, 1, 4), strict=True):
            pad.tap("points 0 2", "points 1 1")
            pad.bunco(seat)
            pad.tap("finish")
            agree(pad.page)
            expect(pad.call).to_contain_text("won")
        near.come_back()
        eventually(lambda: [table["call"] for table in night.summary()["tables"]] == ["play", "done", "done"])
        far.come_back()
        pads[0].wait_until_sent()
    assert [table["winners"] for table in night.summary()["tables"]] == [["p2", "p4"], ["p5", "p7"], ["p10", "p12"]]


def test_23_no_phone_can_open_the_address(devices, own_server):
    console = devices.open(own_server.night().link("speaker"), LAPTOP)
    expect(console.locator("#invite")).to_contain_text("No phone has connected yet")
    press(console, "Get help connecting")
    for advice in ("firewall", "VPN", "guest network", "Hotspot"):
        expect(console.locator("#what-to-try").get_by_text(advice)).to_be_visible()
    own_server.http.get("/", headers={"X-Forwarded-For": "192.0.2.7"})
    expect(console.locator("#test")).to_contain_text("1 phone connected")


def test_23_the_speaker_tries_the_laptops_other_address(devices, tmp_path):
    with RiggedServer(tmp_path, addresses={"192.0.2.1": "Wi-Fi", "198.51.100.1": "VPN"}) as server:
        night = server.night()
        console = devices.open(f"{server.local}/go/{night.code}/{night.speaker_key}", LAPTOP)
        get_ready(console, "Phones")
        link = console.get_by_label("Link: Test a phone")
        assert link.input_value().startswith("http://192.0.2.1:")
        press(console, "Try the address 198.51.100.1 (VPN)")
        expect(link).to_have_value(f"http://198.51.100.1:{server.port}/go/{night.code}/{night.key('room')}")


def test_24_the_laptop_comes_back_at_another_address(devices, own_server):
    night = own_server.night(8, start=True)
    pad = Pad(devices.open(night.link(2)))
    pad.tap("points 0 2")
    pad.wait_until_sent()
    own_server.kill()
    pad.bunco(2)
    own_server.move()
    own_server.start()
    assert night.table(2)["points"] == {"A": 2, "B": 0}
    console = devices.open(night.link("speaker"), LAPTOP)
    get_ready(console, "Phones")
    expect(console.get_by_label("Link: Test a phone")).to_have_value(night.link("room"))
    press(pad.page, "Options")
    press(pad.page, "Show the Speaker our score")
    expect(pad.page.locator("#totals")).to_have_text(
        "Edie & Gus: 2 Flo & Hal: 21 Buncos: Flo No result yet 1 tap not sent"
    )


def test_25_the_speakers_phone_is_lost(devices, server):
    night = server.night(4)
    lost, laptop = devices.open(night.link("speaker")), host_page(devices, server)
    laptop.goto(f"{server.url}{night.base}/speaker/phones")
    press(laptop, "Show the link: Your own phone or tablet")
    press(laptop.locator("#speaker-link"), "Turn off this link and make a new one")
    agree(laptop)
    expect(lost.locator("main")).to_contain_text("no longer works")
    link = laptop.locator("#speaker-link input")
    expect(link).not_to_have_value(night.link("speaker"))
    expect(devices.open(link.input_value()).locator("h1")).to_have_text("Ready for round 1")


def test_28_an_upgrade_under_an_open_pad(devices, tmp_path):
    package = shutil.copytree(Path(bunco.__file__).parent, tmp_path / "installed/bunco")
    with Server(tmp_path / "data", env={"PYTHONPATH": str(package.parent)}) as server:
        night = server.night(4, start=True)
        pad = Pad(devices.open(night.link(1)))
        pad.shows(0, 0)
        server.kill()
        pad.tap("points 0 2", "points 1 1")
        with (package / "web/static/phone/pad.css").open("a") as styles:
            styles.write("#call { word-spacing: 7px; }")
        server.start()
        expect(pad.call).to_have_css("word-spacing", "7px")
        eventually(lambda: pad.page.wait_for_timeout(10) or night.table(1)["points"] == {"A": 2, "B": 1})
        pad.shows(2, 1)


def test_29_the_disk_is_full(devices, tmp_path):
    with RiggedServer(tmp_path) as server:
        night = server.night(4, start=True)
        pad, console = Pad(devices.open(night.link(1))), devices.open(night.link("speaker"), LAPTOP)
        with server.disk_full():
            pad.tap("points 0 2", "points 0 1")
            expect(pad.call).to_contain_text("The app can't save")
            expect(console.get_by_role("alert").filter(has_text="disk is full")).to_be_visible()
            pad.shows(3, 0)
            assert night.table(1)["points"]["A"] == 0
        expect(console.locator("#waiting")).to_contain_text("3 to 0")
        expect(console.locator("main")).not_to_contain_text("disk is full")
