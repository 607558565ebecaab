"""A theme on open pages, and a sponsor's slide on the big screen."""

import pytest
from playwright.sync_api import expect

from bunco.printing.pictures import as_an_address
from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.pictures import picture
from tests.support.screens import choose

BORDER = """async (part, side) => {
  const address = getComputedStyle(part, side).backgroundImage.split('"')[1];
  if (address) await Object.assign(new Image(), { src: address }).decode();
  return address?.split("/").pop();
}"""
# Of the picture itself, without the room that it leaves empty in its box.
SHARE_OF_THE_SCREEN = """async (picture) => {
  await picture.decode();
  // Turned and measured in one go, or the screen's own clock could turn it back.
  for (const leaf of document.querySelectorAll("[data-leaf]")) leaf.hidden = !leaf.matches(".slide");
  const [box, wide, high] = [picture.getBoundingClientRect(), picture.naturalWidth, picture.naturalHeight];
  return (wide * high * Math.min(box.width / wide, box.height / high) ** 2) / (innerWidth * innerHeight);
}"""


@pytest.mark.parametrize("at_home", [False, True])
def test_one_tap_dresses_every_open_page_and_another_undresses_it(devices, server, at_home):
    night = server.night(8)
    if at_home:
        night.form("/speaker/kind", kind="home", phones="yes")
    console, joining = (devices.open(night.link("speaker"), LAPTOP) for _ in range(2))
    console.goto(f"{server.url}{night.base}/speaker/invite")
    places = [
        (devices.open(night.link("screen"), PROJECTOR), "header", "::before"),
        (devices.open(night.link("speaker"), LAPTOP), ".top", "::after"),
        (devices.open(night.link(1)), ".top", "::after"),
    ]
    for label, name, border in (("Pink ribbon", "pink-ribbon", "pink-ribbon.svg"), ("Teal", "teal", None)):
        choose(console, label)
        for page, part, side in places:
            expect(page.locator("body")).to_have_attribute("data-color", name)
            assert page.locator(part).evaluate(BORDER, side) == border
        joining.goto(f"{server.url}{night.base}/join")  # it has no key, so it does not follow the night
        assert joining.locator(".banner").evaluate(BORDER, "::after") == border


@pytest.mark.parametrize("is_over", [False, True])
def test_a_sponsors_slide_fills_the_screen_but_for_an_announcement(devices, server, is_over):
    night = server.night(8, games=1, targets=[1], prizes=["door_prize"])
    night.do("sponsor", sponsor="s", name="Books", slide=True, picture=as_an_address(picture("Books"), 800))
    if is_over:
        night.play()
        night.do("award", prize="door_prize")
    night.form("/speaker/announce", text="Auction closes at 8")
    screen = devices.open(night.link("screen"), PROJECTOR)
    screen.locator(".slide").wait_for(state="attached")
    assert screen.locator(".slide img").evaluate(SHARE_OF_THE_SCREEN) > 0.95
    screen.locator("#announcement").click(trial=True)  # nothing lies over it
