"""Setting up a night, and getting it ready."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.screens import (
    change_rules,
    choose,
    get_ready,
    held_back,
    host_page,
    new_event,
    open_tab,
    press,
    set_up,
)
from tests.support.server import eventually, guests


def test_an_event_is_asked_one_thing_at_a_time_and_going_back_loses_nothing(devices, server):
    host = new_event(host_page(devices, server), "On paper", "Dice for the Roof", ["Raffles"])
    host.get_by_label("Guests' names").fill("Ann\nBea")
    press(host, "← Back")
    expect(host.get_by_label("This name goes")).to_have_value("Dice for the Roof")
    press(host, "← Back")
    expect(host.get_by_label("Raffles")).to_be_checked()
    press(host, "Next")
    press(host, "Next")
    expect(host.locator("#preview-count")).to_have_text("2 guests to add")
    host.get_by_label("Or choose a file").set_input_files({"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-1.7\n"})
    expect(host.locator("#preview")).to_contain_text("PDF")
    press(host, "Don't use this file")
    night = set_up(host, server)
    expect(host.locator(".tabs a")).to_have_text(["Get ready", "Guests", "Play", "Prizes", "Money"])
    assert (night.summary()["title"], len(night.summary()["players"])) == ("Dice for the Roof", 2)
    for page in ("/speaker", "/speaker/prepare", "/speaker/phones", "/speaker/printouts", "/screen"):
        assert not re.search("Scan to|Test a phone|Table codes|code to join", night.page(page)), page
    host.goto(f"{server.url}/host/new?kind=home")
    expect(host.get_by_label("Names")).to_have_value("")


def test_a_bad_rule_is_named_and_she_stays_to_put_it_right(devices, server):
    night = server.night(4)
    console = devices.open(night.link("speaker"), LAPTOP)
    change_rules(console, {"Games": "three"})
    press(console, "Play")
    expect(console.locator("#rules-problem")).to_contain_text("Games must be a whole number from 1 to 20")
    console.get_by_label("Games", exact=True).fill("2")
    open_tab(console, "Play")
    expect(console.locator("#tonight")).to_contain_text("Round 1 of 12")


def test_the_name_and_theme_reach_the_screens_and_the_printouts_with_no_button(devices, server):
    night = server.night(4)
    console, screen = devices.open(night.link("speaker"), LAPTOP), devices.open(night.link("screen"), PROJECTOR)
    get_ready(console, "Date, reminder and theme")
    choose(console, "Teal")
    console.get_by_label("Add a logo").set_input_files("src/bunco/web/icons/bunco.png")
    expect(screen.locator("body")).to_have_attribute("data-color", "teal")
    eventually(lambda: screen.locator(".logo").evaluate("logo => logo.naturalWidth"))
    console.get_by_label("The night's name").fill("Dice for the Roof")
    get_ready(console, "Printouts")
    with console.expect_download() as printouts:
        press(console, "Get the printouts (PDF)")
    assert "Dice for the Roof" in PdfReader(printouts.value.path()).pages[0].extract_text()
    expect(screen.locator("h1")).to_have_text("Dice for the Roof")


def test_the_estimate_says_what_to_bring(devices, server):
    console = devices.open(server.night(4, games=1).link("speaker"), LAPTOP)
    get_ready(console, "House rules")
    console.get_by_label("Number of guests").fill("46")
    press(console, "Estimate the time")
    expect(console.locator("#plan")).to_contain_text("12 tables, 36 dice, 46 score sheets", timeout=90_000)


@contextmanager
def answered_during_a_press(page, address, target):
    """The answer to the block's request reaches the page while the mouse is down on the target."""
    answered = page.expect_request_finished(lambda request: request.url.endswith(address), timeout=90_000)
    with answered, held_back(page, f"**{address}") as caught:
        yield
        caught()
        target.hover()
        # With the page's clock stopped, a slow machine cannot make it a long press, which is not waited for.
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.mouse.down()
    page.wait_for_timeout(300)
    page.mouse.up()
    page.clock.resume()


def test_a_late_forecast_does_not_take_a_click(devices, server):
    console = devices.open(server.night(4, games=1).link("speaker"), LAPTOP)
    get_ready(console, "House rules")
    box = console.get_by_label("“mini”")
    with answered_during_a_press(console, "/speaker/plan", box):
        console.get_by_label("Number of guests").fill("4")
        console.keyboard.press("Enter")
    expect(box).to_be_focused()


def test_a_late_preview_does_not_take_a_click_or_move_what_was_clicked(devices, server):
    host = new_event(host_page(devices, server))
    box = host.get_by_label("Check guests in")
    with answered_during_a_press(host, "/host/preview", box):
        host.get_by_label("Guests' names").fill("\n".join(guests(12)))
        box.evaluate("box => box.scrollIntoView({ block: 'end' })")  # so that the page has room to scroll further
        was = box.bounding_box()["y"]
    expect(host.locator("#preview-count")).to_have_text("12 guests to add")
    expect(box).to_be_checked()
    assert box.bounding_box()["y"] == pytest.approx(was, abs=2)


def test_names_pasted_before_the_scripts_have_come_get_their_preview(devices, server):
    host = new_event(host_page(devices, server))
    host.wait_for_url("**title=*")
    with held_back(host, "**/guest_preview.js*") as caught:
        host.reload(wait_until="commit")
        caught()
        host.get_by_label("Guests' names").fill("Ann\nBea")
    expect(host.locator("#preview-count")).to_have_text("2 guests to add")


def test_the_preview_does_not_move_the_names_while_they_are_typed(devices, server):
    host = new_event(host_page(devices, server))
    names = host.get_by_label("Guests' names")
    choose(host, "Check guests in")
    with held_back(host, "**/host/preview"):
        names.fill("\n".join(guests(12)))
        names.scroll_into_view_if_needed()
        was = names.bounding_box()["y"]
    expect(host.locator("#preview-count")).to_have_text("12 guests to add")
    assert names.bounding_box()["y"] == was
