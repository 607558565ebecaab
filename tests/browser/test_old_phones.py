"""Phones that lack something: imitated by taking it away before the page's scripts run."""

from playwright.sync_api import expect

from tests.support.screens import Pad, agree, click, press
from tests.support.server import eventually
from tests.support.wifi import WiFi

IOS_15_0 = """
for (const name of ["showModal", "close", "open", "returnValue"]) delete HTMLDialogElement.prototype[name];
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete Navigator.prototype.vibrate;
history.replaceState = ((real, left) => (...given) => {
  if (left-- < 0) throw new DOMException("too often", "SecurityError");
  real.apply(history, given);
})(history.replaceState, 3);
"""


def old_phone(devices, link, script=IOS_15_0):
    page = devices.open()
    page.add_init_script(script)
    page.goto(link)
    return page


def test_with_no_dialogs_or_request_submit_a_table_scores_swaps_and_names_its_winners(devices, server):
    night = server.night(16, start=True)
    pad = Pad(old_phone(devices, night.link(2)))
    expect(pad.page.locator("#options")).to_be_hidden()
    for dialog, seats in (("Swap two players' seats", (0, 2)), ("Pick winners by name", (0, 1))):
        press(pad.page, "Options")
        press(pad.page, dialog)
        for seat in seats:
            click(pad.page.locator("dialog[open] input").nth(seat))
        if dialog.startswith("Swap"):
            expect(pad.page.locator("#team-0")).to_contain_text("Gus & Edie")
            pad.bunco(2)
    agree(pad.page)
    assert eventually(lambda: night.table(2)["winners"]) == ["p7", "p6"]
    assert night.sheet("p6")["buncos"] == 1

    console = old_phone(devices, night.link("speaker"))
    console.goto(f"{server.url}{night.base}/speaker/result?game=1&round=1&table=3")
    click(console.locator(".verdicts button").last)
    assert eventually(lambda: night.table(3)["winners"]) == ["p10", "p12"]
    joining = old_phone(devices, night.link("room"))
    joining.get_by_role("searchbox").press_sequentially("lou mbeki")
    expect(joining.locator(".choices button")).to_have_count(1)


def test_a_phone_that_is_too_old_is_told_to_use_paper(devices, server):
    page = old_phone(devices, server.night(4, start=True).link(1), "CSS.supports = () => false")
    expect(page.get_by_text("keep score on your paper sheet")).to_be_visible()
    expect(page.locator("#pad")).to_be_hidden()


def test_with_no_sockets_a_pad_hears_the_bell_and_the_next_round_and_is_offline_only_when_cut(devices, server):
    night = server.night(8, start=True)
    with WiFi(server) as wifi:
        wifi.block_sockets()
        pad = Pad(devices.open(wifi.link(night.link(2))))
        pad.tap("points 0 1")
        night.do("bell")
        expect(pad.page.locator("#call-title")).to_have_text("Bell!")
        night.play()
        night.do("start_round")
        expect(pad.page.locator("#call-title")).to_have_text("Roll twos")
        assert "phone not connected" not in night.page("/speaker")
        wifi.cut()
        expect(pad.call).to_contain_text("Offline")
        night.do("bell")
        wifi.come_back()
        expect(pad.page.locator("#call-title")).to_have_text("Bell!")


def test_a_pad_rings_out_loud_if_asked_and_holds_the_screen_on_where_it_may(devices, server):
    night = server.night(8, start=True)
    script = """window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
        navigator.audioSession = {}; navigator.wakeLock = { request: async (what) => (window.held = what, {}) };"""
    page = old_phone(devices, night.link(2), script)
    press(page, "Options")
    press(page, "Hear the bell on this phone")
    tried = eventually(lambda: page.evaluate("notes"))
    night.do("bell")
    eventually(lambda: page.evaluate("notes") > tried)
    assert page.evaluate("[navigator.audioSession.type, held]") == ["playback", "screen"]
