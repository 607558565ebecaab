"""The browser edition's files, which are its only backups."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

import bunco
from tests.support.chromium import TABLET_ON_ITS_SIDE
from tests.support.living_room import Hostess
from tests.support.server import eventually
from tests.support.static_host import StaticHost, Tablet

pytestmark = pytest.mark.systems

# No test can work the real picker, so this one gives a real file in the site's private folder.
PICKER = """
window.chosen = async () => (await navigator.storage.getDirectory()).getFileHandle("ours.jsonl", { create: true });
window.showSaveFilePicker = chosen;
const files = FileSystemFileHandle.prototype, { createWritable } = files;
files.queryPermission = async () => (top.hasLapsed ? "prompt" : "granted");
files.requestPermission = async () => {
  if (navigator.userActivation.isActive) top.hasLapsed = false;
  return files.queryPermission();
};
files.createWritable = function () {
  return top.isUnplugged ? Promise.reject(new DOMException("", "NotFoundError")) : createWritable.call(this);
};
"""
# A file cannot be read just as it is replaced.
READ = "async () => (await (await chosen()).getFile()).text().catch(() => '')"
SET_A_GOAL = """async (body, code) => {
  const sent = { method: "POST", body: new URLSearchParams({ goal: "500" }) };
  return (await fetch(`${body.dataset.root}/n/${code}/speaker/cause`, sent)).ok;
}"""
AS_IF_THE_FILE_WERE_FULLER = """() => navigator.locks.query().then(async function fill({ held }) {
  if (held.some((lock) => lock.name.includes(" file of "))) return fill(await navigator.locks.query());
  localStorage[Object.keys(localStorage).find((key) => key.includes("lines in the file"))] = 9999;
})"""
AS_ANOTHER_NIGHTS = """async (body, code) => {
  const other = body.querySelector(`[data-copy-of]:not([data-copy-of="${code}"])`).dataset.copyOf;
  const [file, opening] = [await chosen(), indexedDB.open(`bunco ${body.dataset.root} chosen files`)];
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const files = opening.result.transaction("files", "readwrite").objectStore("files");
  files.delete(code);
  files.put(file, other);
  await new Promise((resolve) => (files.transaction.oncomplete = resolve));
}"""


@pytest.fixture
def tablet(tmp_path):
    expect.set_options(timeout=60_000)
    with (
        sync_playwright() as playwright,
        Tablet(playwright, tmp_path / "profile", TABLET_ON_ITS_SIDE, has_touch=True) as device,
    ):
        yield device


def file_comes_to_hold(tablet, rounds):
    def holds():
        text = tablet.page.evaluate(READ)
        return text and len(bunco.replay(text.encode()).past.rounds) == rounds

    eventually(holds, seconds=60)


def test_a_chosen_file_is_kept_up_to_date_and_the_first_page_knows_which_nights_have_one(tablet, tmp_path):
    with StaticHost(tmp_path / "host") as host:
        app = tablet.start(host.url)
        tablet.context.add_init_script(PICKER)
        tablet.page.evaluate(f"() => {{ {PICKER} }}")
        her = Hostess(app)
        her.start_the_night(12)
        expect(app.locator("#offer-a-file")).to_have_count(0)
        her.end_the_round()
        her.press("All nights")
        expect(app.locator("#nights")).to_contain_text("has no backup yet")
        her.press(re.compile("^Continue Bunco night"))
        expect(app.locator("#offer-a-file")).to_be_in_viewport(ratio=1)
        her.press("Keep a backup file")
        her.press("Choose a place")
        file_comes_to_hold(tablet, rounds=1)
        expect(app.locator("#offer-a-file")).to_be_hidden()

        tablet.page.evaluate("hasLapsed = true")
        her.press("Start round 2")
        expect(app.locator("#file-lapsed")).to_be_visible()
        her.press("Continue saving")
        expect(app.locator("#file-lapsed")).to_be_hidden()
        her.end_the_round()
        file_comes_to_hold(tablet, rounds=2)

        # As if an older copy had been restored over the night: the fuller file is left alone until she chooses again.
        app.locator("body").evaluate(AS_IF_THE_FILE_WERE_FULLER)
        her.press("Take a break")
        her.press("5 minutes")
        her.press("Keep a backup file")
        her.press("Don't keep a file for this night")
        her.press("Get ready")
        her.press("Keep a backup file after all")
        her.press("Choose a place")
        expect(app.locator("#change-of-mind")).to_be_hidden()
        her.press("Play")

        tablet.page.evaluate("isUnplugged = true")
        her.press("Skip to the prizes")
        her.press("Yes", "#ask")
        expect(app.locator("#file-failed")).to_be_visible()
        her.give_the_prizes()
        expect(app.locator("#file-saved")).to_be_hidden()
        her.press("All nights")
        expect(app.locator("#nights")).to_contain_text("This night has changed")
        with tablet.page.expect_download() as download:
            her.press("Save a backup")
        assert re.fullmatch(r"Bunco-night-\d{4}-\d\d-\d\d\.bunco\.jsonl", download.value.suggested_filename)
        expect(app.locator("#nights")).to_contain_text("sent to your downloads")
        her.press("Open Bunco night")
        expect(app.locator("#file-failed")).to_be_visible()
        tablet.page.evaluate("isUnplugged = false")
        her.press("Try again")
        expect(app.locator("#file-saved")).to_be_visible()

        her.press("Plan the next night")
        her.press("Set up the night")
        her.press("All nights")
        expect(app.get_by_text("Saved in ours.jsonl")).to_have_count(1)
        expect(app.get_by_text("has no backup yet")).to_have_count(1)
        her.tap(app.locator("#nights article", has_text="Saved in").get_by_role("link", name="Open"))
        with tablet.page.expect_download():
            her.press("Save the group's file")
        her.press("All nights")
        expect(app.get_by_text("sent to your downloads")).to_have_count(2)

        # A change that leaves the stage, the rounds and the number of guests as they were.
        code = app.locator("#nights article", has_text="Finished").get_attribute("id").removeprefix("night-")
        assert app.locator("body").evaluate(SET_A_GOAL, code)
        tablet.page.wait_for_url("**/#/host")
        tablet.page.reload()
        expect(app.locator(f"#night-{code}")).to_contain_text("This night has changed")
        expect(app.get_by_text("sent to your downloads")).to_have_count(1)

        # Another night was given this file before, and no longer has it.
        app.locator("body").evaluate(AS_ANOTHER_NIGHTS, code)
        her.tap(app.locator(f"#night-{code}").get_by_role("link", name="Open"))
        her.press("Keep a backup file")
        her.press("Choose a place")
        expect(app.locator("#file-saved")).to_be_visible()
        her.press("All nights")
        expect(app.locator(f"#night-{code}")).to_contain_text("Saved in ours.jsonl")
        expect(app.get_by_text("has no backup yet")).to_have_count(1)

        her.press("Settings")
        her.press("Check this device")
        her.press("Test the memory")
        # Whether the browser promises to keep what it stores is up to the browser.
        expect(app.locator("#storing").get_by_role("status")).to_contain_text(re.compile("remembers|It works for now"))
