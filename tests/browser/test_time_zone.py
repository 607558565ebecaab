"""The host's browser is in another time zone than the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP


@pytest.mark.parametrize("is_online", [True, False])
def test_the_calendar_file_and_an_online_reminder_have_her_zone_as_of_the_night(devices, server, is_online):
    night = server.night(4, **({"dice": "app"} if is_online else {}))
    page = devices.open(night.link("speaker"), LAPTOP, timezone_id="America/Chicago")
    page.goto(f"{server.url}{night.base}/speaker/invite")
    for day, zone, starts in (
        ("2037-02-09", "Central Standard Time", "20370210T013000Z"),
        ("2037-07-09", "Central Daylight Time", "20370710T003000Z"),
    ):
        night.do("decorate", date=day, time="19:30")
        expect(page.locator("#tell")).to_have_attribute("data-starts", f"{day}T19:30")
        said = f"at 7:30 pm {zone}." if is_online else "at 7:30 pm."
        expect(page.locator("#tell textarea")).to_have_value(re.compile(re.escape(said)))
        with page.expect_download() as download:
            page.get_by_role("link", name="Add to my calendar").click()
        event = download.value.path().read_text().replace("\n ", "")
        assert f"DTSTART:{starts}" in event and zone in event
