"""The night is restored from an older copy, while a phone knows more (hall scenario 30)."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.screens import Pad, press
from tests.support.server import eventually
from tests.support.wifi import WiFi


def a_pad_ahead_of_its_backup(devices, server, through=lambda link: link):
    """The backup has 0 to 2, and the pad 21 to 2."""
    night = server.night(8, start=True)
    pad = Pad(devices.open(through(night.link(2))))
    pad.tap("points 1 2")
    pad.wait_until_sent()
    backup = server.http.get(f"/host/nights/{night.code}/file").content  # a tap alone writes no backup
    pad.bunco(1)
    pad.wait_until_sent()

    def restore():
        answer = server.http.post("/host/restore", data={"keep": "file"}, files={"file": ("night", backup)})
        assert "signs still work" in answer.json()["say"]

    return night, pad, restore


def both_have(night, pad, a, b):
    pad.shows(a, b)
    eventually(lambda: pad.page.wait_for_timeout(10) or night.table(2)["points"] == {"A": a, "B": b})


@pytest.mark.parametrize(("answer", "points"), [("Use this phone's score", 21), ("Use the saved score", 0)])
def test_30_the_table_picks_a_score_and_plays_on(devices, server, answer, points):
    night, pad, restore = a_pad_ahead_of_its_backup(devices, server)
    restore()
    expect(pad.page.locator("#ask")).to_contain_text("This phone has 21 to 2, with 1 Bunco. The saved score is 0 to 2.")
    press(pad.page, answer)
    both_have(night, pad, points, 2)
    pad.tap("points 0 1")
    both_have(night, pad, points + 1, 2)
    assert "couldn&#39;t be saved" not in night.page("/speaker")


def test_30_taps_made_offline_wait_behind_the_lost_ones_and_outlast_a_reload(devices, server):
    with WiFi(server) as wifi:
        night, pad, restore = a_pad_ahead_of_its_backup(devices, server, wifi.link)
        wifi.cut()
        pad.tap("points 0 1", "points 1 1")
        restore()
        for _ in range(5):  # so that the night's length gives nothing away
            night.do("tally", table=1, team="A", points=1)
        wifi.come_back()
        expect(pad.page.locator("#ask")).to_contain_text("missing 3 taps")
        pad.page.reload()
        press(pad.page, "Use this phone's score")
        both_have(night, pad, 22, 3)


def test_30_the_speaker_is_offered_a_round_that_the_pad_no_longer_shows(devices, server):
    night, pad, restore = a_pad_ahead_of_its_backup(devices, server)
    pad.page.goto("about:blank")
    restore()
    night.play()
    pad.page.goto(night.link(2))
    console = devices.open(night.link("speaker"), LAPTOP)
    press(console, "Use the phone's score")
    eventually(lambda: night.sheet("p5")["buncos"] == 1)
