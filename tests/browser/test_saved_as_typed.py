"""What she types is saved as she goes, or she is told that it is not."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.screens import choose, click, host_page, new_event, open_tab, press, set_up
from tests.support.server import guests


def type_in(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")


def test_a_sum_typed_as_a_gift_becomes_the_prizes_cash(devices, server):
    page = devices.open(server.night(8).link("speaker"), LAPTOP)
    open_tab(page, "Prizes")
    page.get_by_label("The prize for Most Wins").fill("A pie")
    type_in(page, "The prize for Most Buncos", "$20")
    press(page, "Yes, from the cash box")
    expect(page.get_by_label("A gift to go with the cash for Most Buncos")).to_have_value("")
    page.reload()
    expect(page.get_by_label("The prize for Most Wins")).to_have_value("A pie")


def test_the_fee_a_price_a_name_and_the_goal_are_saved(devices, server):
    night = server.night(8, fee=500)
    page = devices.open(night.link("speaker"), LAPTOP)
    open_tab(page, "Money")
    type_in(page, "Each guest pays", "lots")
    expect(page.locator("#fee-problem")).to_contain_text("must be in dollars")
    type_in(page, "Each guest pays", "8")
    expect(page.locator("#fee-problem")).to_be_hidden()
    open_tab(page, "Guests")
    press(page, "Edit Ann Abbott")
    expect(page.locator("#payments h2")).to_have_text("Owes $8")
    type_in(page, "A special price", "6")
    expect(page.locator("#payments h2")).to_have_text("Owes $6")
    press(page, "Record a payment")
    expect(page.locator("#payments h2")).to_have_text("Has paid $6")
    page.locator("[name=name]").fill("Annie Abbott")
    page.keyboard.press("Tab")
    expect(page.locator("h1")).to_have_text("Annie Abbott")
    page.goto(f"{server.url}{night.base}/speaker/cause")
    type_in(page, "Your goal", "2000")
    expect(page.locator("#toast")).to_contain_text("Saved.")
    page.reload()
    expect(page.get_by_label("Your goal")).to_have_value("$2,000")


def test_a_raffle_is_drawn_again_and_undone(devices, server):
    night = server.night(8)
    night.do("set_raffles", raffles=[{"id": "r", "name": "A quilt"}])
    night.do("draw", raffle="r", ticket="12")
    page = devices.open(night.link("speaker"), LAPTOP)
    page.goto(f"{server.url}{night.base}/speaker/raffles")
    press(page, "Draw again or undo")
    type_in(page, "A quilt: another ticket", "13")
    expect(page.locator(".won")).to_have_text("Ticket 13")
    press(page, "Draw again or undo")
    press(page, "Undo this drawing")
    expect(page.locator(".won", has_text="Ticket 13")).to_have_count(0)


def speakers_page(devices, server, night, address):
    page = devices.open(night.link("speaker"), LAPTOP)
    page.goto(f"{server.url}{night.base}/speaker/{address}")
    return page


def test_a_refused_change_does_not_swallow_the_next_tap_on_another_page(devices, server):
    page = speakers_page(devices, server, server.night(8), "house-rules")
    page.locator("[name=games]").fill("lots")
    page.keyboard.press("Tab")
    expect(page.locator("#rules-problem")).to_be_visible()
    press(page, "Play")
    press(page, "Leave without saving")
    page.locator("#main-action button").click()
    expect(page.locator("#table-1")).to_have_attribute("href", re.compile("result"), timeout=5000)


def test_a_field_that_only_holds_the_focus_does_not_undo_another_devices_change(devices, server):
    night = server.night(8)
    page = speakers_page(devices, server, night, "invite")
    type_in(page, "The night's name", "Fall Bunco")
    expect(page.locator(".event")).to_have_text("Fall Bunco")
    night.do("decorate", title="Winter Bunco")
    expect(page.locator(".event")).to_have_text("Winter Bunco")
    page.locator("[name=place]").fill("The hall")
    page.keyboard.press("Tab")
    expect(page.locator("#tell textarea")).to_contain_text("The hall")
    assert page.locator(".event").inner_text() == "Winter Bunco"


def test_a_change_that_she_cancels_does_not_look_saved(devices, server):
    page = speakers_page(devices, server, server.night(8), "prize-list")
    type_in(page, "The prize for Most Buncos", "$20")
    press(page, "Cancel")
    expect(page.get_by_label("The prize for Most Buncos")).to_have_value("", timeout=5000)


def test_what_is_typed_with_no_connection_is_saved_when_it_comes_back(devices, server):
    page = speakers_page(devices, server, server.night(8), "invite")
    page.route("**/speaker/invite", lambda route: route.abort())
    type_in(page, "The night's name", "Fall Bunco")
    expect(page.locator("#unsaved")).to_contain_text("Not saved yet")
    page.unroute("**/speaker/invite")
    expect(page.locator(".event")).to_have_text("Fall Bunco", timeout=8000)


def sheets_page(devices, server):
    page = new_event(host_page(devices, server), "On paper")
    page.get_by_label("Guests' names").fill("\n".join(guests(8)))
    night = set_up(page, server)
    page.goto(f"{server.url}{night.base}/speaker/paper")
    return page, page.locator("[data-autosave] [name=wins]")


def type_a_total(box, total):
    box.fill(total)
    box.press("Enter")


def warns_on_closing(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def cut_off_saves(page, address):
    page.route(address, lambda route: route.abort() if route.request.method == "POST" else route.continue_())


def test_rows_that_could_not_be_sent_wait_and_hold_up_the_prizes(devices, server):
    page, wins = sheets_page(devices, server)
    cut_off_saves(page, "**/speaker/paper")
    for row, total in ((0, "5"), (0, "6"), (0, "5"), (1, "7")):
        type_a_total(wins.nth(row), total)
    expect(page.locator("#unsaved")).to_contain_text("Not saved yet")
    assert warns_on_closing(page)
    press(page, re.compile("^I'm done"))
    expect(page.locator("#ask")).to_contain_text("2 changes that you made aren't saved")
    press(page, "Stay here")
    page.unroute("**/speaker/paper")
    expect(page.locator("#unsaved")).to_be_empty()
    assert not warns_on_closing(page)
    page.reload()
    expect(wins.nth(0)).to_have_value("5")
    expect(wins.nth(1)).to_have_value("7")


def test_a_refused_row_does_not_look_saved(devices, server):
    page, wins = sheets_page(devices, server)
    type_a_total(wins.nth(0), "1o")
    type_a_total(wins.nth(1), "7")
    expect(page.locator("#unsaved")).to_contain_text("Not saved: ")
    press(page, re.compile("^I'm done"))
    press(page, "Stay here")
    type_a_total(wins.nth(0), "10")
    expect(page.locator("#unsaved")).to_be_empty()


def test_a_tick_that_could_not_be_sent_is_lost_only_if_she_agrees(devices, server):
    page = speakers_page(devices, server, server.night(8), "house-rules")
    box = page.locator("#house-rules [type=checkbox]").first
    was = box.is_checked()
    cut_off_saves(page, "**/speaker/rules")
    click(box)
    press(page, "Play")
    press(page, "Stay here")
    expect(box).to_be_checked(checked=not was)
    press(page, "Play")
    press(page, "Leave without saving")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Play")
    expect(page.locator("#unsaved")).to_be_empty()
    page.go_back()
    expect(box).to_be_checked(checked=was)


def test_a_change_made_offline_is_saved_when_the_network_is_back(devices, server):
    page = speakers_page(devices, server, server.night(8), "invite")
    page.context.set_offline(True)
    type_in(page, "The night's name", "Fall Bunco")
    expect(page.locator("#unsaved")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator(".event")).to_have_text("Fall Bunco")
    expect(page.locator("#unsaved")).to_be_empty()


def test_a_form_with_its_own_button_asks_before_it_is_left_except_by_cancel(devices, server):
    night = server.night(8)
    night.do("set_raffles", raffles=[{"id": "r", "name": "A quilt"}])
    page = speakers_page(devices, server, night, "raffles")
    press(page, "Edit A quilt")
    name = page.locator("form[action$='/raffle'] input:not([type=hidden])").first
    name.fill("A red quilt")
    assert warns_on_closing(page)
    for leave in (lambda: press(page, "Play"), lambda: page.evaluate("history.back()")):
        leave()
        expect(page.locator("#ask[open]")).to_contain_text("Leave without saving?")
        press(page, "Stay here")
        expect(name).to_have_value("A red quilt")
    press(page, "Cancel")
    page.get_by_label("Raffle prizes").fill("A pie")
    press(page, "Review and add these")
    expect(page.locator("#raffle-preview")).to_contain_text("Is this right?")
    press(page, "Play")
    press(page, "Leave without saving")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Play")


def test_nothing_is_asked_when_nothing_would_be_lost(devices, server):
    page = speakers_page(devices, server, server.night(8), "raffles")
    page.get_by_label("Raffle prizes").fill("A cake")
    press(page, "Review and add these")
    expect(page.locator("#add-raffles")).to_be_hidden()
    press(page, "Cancel")
    page.get_by_label("Raffle prizes").fill("A pie")
    press(page, "Review and add these")
    click(page.locator("#raffle-preview button.primary"))
    page.get_by_label("A pie: ticket or name").fill("12")
    page.get_by_label("A pie: ticket or name").fill("")
    open_tab(page, "Guests")
    page.locator("[data-search]").fill("Ann")
    open_tab(page, "Play")
    host = new_event(host_page(devices, server), title="Fall Bunco")
    host.get_by_label("Guests' names").fill("Ann")
    choose(host, "Check guests in")
    press(host, "← Back")
    expect(host.get_by_label("This name goes")).to_have_value("Fall Bunco")
