"""The browser edition in a Chromium that imitates what is reported of an iPad."""

import re

import pytest
from playwright.sync_api import expect

from scripts.browser_edition import PYODIDE
from tests.support.screens import new_event, press
from tests.support.static_host import StaticHost
from tests.systems.test_browser_edition import WORKBOOK, set_up, tablet  # noqa: F401

pytestmark = pytest.mark.systems

SAFARI = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
LOSES_CHOSEN_FILES = """{
  const plainFetch = fetch;
  window.fetch = (address, init) => {
    const chosen = [...document.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
    const isLost = init?.body instanceof FormData && [...init.body.values()].some((each) => chosen.includes(each));
    return plainFetch(address, isLost ? { ...init, body: "" } : init);
  };
}"""
WAKE_UP = "() => document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def ipad(tablet):  # noqa: F811
    tablet.user_agent, tablet.has_touch = SAFARI, True
    return tablet


def test_a_home_screen_app_runs_the_show_in_its_one_window(ipad, tmp_path):
    ipad.imitations = ["navigator.standalone = true", LOSES_CHOSEN_FILES]
    with StaticHost(tmp_path / "host") as host:
        app = ipad.start(host.url)

    # Pyodide's own use of wasm-gc, which crashes iOS 18.3.
    source = (PYODIDE / "pyodide.asm.mjs").read_text()
    trampoline = bytes.fromhex(re.search(r'function getWasmTrampolineModule\(\)[^"]+"(\w+)"', source)[1])
    compiles = "(bytes) => { try { new WebAssembly.Module(new Uint8Array(bytes)) } catch (e) { return e.message } }"
    assert ipad.page.workers[0].evaluate(compiles, list(trampoline)) == "wasm-gc is not safe here"

    new_event(app, "On paper")
    app.get_by_label("Or choose a file").set_input_files(WORKBOOK)
    expect(app.locator("#preview-count")).to_contain_text("4 guests")
    press(app, "Set up the night")
    press(app, "Big screen")
    expect(app.locator(".screen")).to_be_visible()
    assert ipad.context.pages[-1] is ipad.page

    app.locator("body").evaluate(WAKE_UP)
    expect(app.locator("#toast")).to_contain_text("Auto-Lock")

    for button, words in (("Next ▶", "Welcome!"), ("Next ▶", "Find your table"), ("◀ Step back", "Welcome!")):
        ipad.page.wait_for_timeout(400)  # a quicker click is taken for a bounce
        expect(app.locator("[data-show-move][aria-busy]")).to_have_count(0)
        press(app, button)
        expect(app.locator(".screen main")).to_contain_text(words)
    press(app, "Back to the night")
    expect(app.frame_locator("#show iframe").locator("main")).to_contain_text("Welcome!")
    press(app, re.compile("^Next ▶"))
    expect(app.frame_locator("#show iframe").locator("main")).to_contain_text("Find your table")


def test_safari_suggests_installing_once_and_not_on_the_big_screen(ipad, tmp_path):
    ipad.imitations = ["navigator.standalone = false"]
    with StaticHost(tmp_path / "host") as host:
        ipad.start(f"{host.url}#/n/NONE")  # it waits for the app, so it must not meet the prompt
        ipad.page.goto(host.url)
        press(ipad.page, "Use Bunco here anyway")
        app = ipad.page.frame_locator("iframe")
        set_up(app, "On paper")
        with ipad.context.expect_page() as second:
            press(app, "Big screen")
        expect(second.value.frame_locator("iframe").locator(".screen")).to_be_visible()
        third = ipad.context.new_page()
        third.goto(host.url)
        expect(third.frame_locator("iframe").locator("#nights")).to_be_visible()
