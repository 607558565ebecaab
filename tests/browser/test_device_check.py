"""Saving a file on each kind of device, and "Check this device"."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

import bunco
from tests.support.screens import host_page, press
from tests.support.server import HOST_KEY

# An app on an iPad's Home Screen, where only the share sheet can save a file.
ON_A_HOME_SCREEN = """
Object.defineProperties(navigator, { standalone: { value: true }, maxTouchPoints: { value: 5 } });
window.refusal = null;
navigator.share = async ({ files: [file] }) => {
  if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
  if (refusal) throw new DOMException("", refusal);
  window.shared = { name: file.name, text: await file.text() };
};
"""


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def open_the_check(page):
    press(page, "Settings")
    press(page, "Check this device")
    expect(page.get_by_label("Send this report")).not_to_have_value("")


def test_on_a_home_screen_a_file_goes_to_the_share_sheet(devices, server):
    night, page, downloads = server.night(4), host_page(devices, server), []
    page.on("download", lambda download: downloads.append(download))
    page.add_init_script(ON_A_HOME_SCREEN)
    page.reload()
    for refusal, said in (("AbortError", "wasn't saved"), ("DataError", "couldn't save the file"), (None, "")):
        page.evaluate("(name) => { refusal = name }", refusal)
        press(page.locator(f"#night-{night.code}"), "Save a backup")
        press(page, "Open the list")
        expect(page.locator("#toast")).to_contain_text(said)
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared["name"] == "Spring-Bunco.bunco.jsonl"
    assert len(bunco.replay(shared["text"].encode()).players) == 4
    assert not downloads


def test_the_check_tries_everything_and_its_report_is_private(devices, server):
    night, page, asked = server.night(4), host_page(devices, server), []
    page.add_init_script("Object.defineProperty(navigator, 'wakeLock', { value: { request: async () => ({}) } })")
    page.on("request", lambda request: asked.append(request.url))
    open_the_check(page)
    press(page, "Test the memory")
    expect(page.get_by_text("✓ This device remembers")).to_be_visible()

    file = downloaded(page, "Save a test file")
    expect(page.locator("#toast")).to_have_text("Look in your downloads for Bunco-test.jsonl")
    page.get_by_label("Now open").set_input_files({"name": "old.jsonl", "mimeType": "text/plain", "buffer": b"{}"})
    expect(page.locator("#toast")).to_contain_text("isn't the test file")
    page.get_by_label("Now open").set_input_files(file)
    expect(page.get_by_text("both work")).to_be_visible()

    (sheet,) = PdfReader(io.BytesIO(downloaded(page, "Make a test page").read_bytes())).pages
    assert "printing works" in sheet.extract_text()
    press(page.locator("#printing"), "Yes")
    press(page, "Ring the bell")
    expect(page.locator("body.audible")).to_be_visible()
    press(page.locator("#sound"), "No")
    expect(page.get_by_text("Turn the volume up")).to_be_visible()
    press(page, "Test the screen")
    press(page.locator("#awake"), "Yes")

    press(page, "Copy the report")
    expect(page.locator("#toast")).to_have_text("Copied.")
    report = page.get_by_label("Send this report").input_value()
    assert [line.split(": ")[1] for line in report.splitlines()[1:6]] == ["works", "works", "works", "failed", "works"]
    origin = page.evaluate("location.origin")
    assert not any(private in report for private in (HOST_KEY, night.code, "Spring", origin))
    assert all(url.removeprefix("blob:").startswith(origin) for url in asked)


def test_the_check_says_what_to_do_when_nothing_works(devices, own_server):
    page = host_page(devices, own_server)
    page.add_init_script("Object.defineProperty(navigator, 'wakeLock', { value: undefined })")
    open_the_check(page)
    own_server.kill()
    for button, advice in (
        ("Test the memory", "couldn't save anything"),
        ("Make a test page", "couldn't make the test page"),
        ("Test the screen", "Auto-Lock"),
    ):
        press(page, button)
        expect(page.get_by_text(advice)).to_be_visible()
