"""The host rewords, drops and puts back a line of the rules."""

from playwright.sync_api import expect

from tests.support.screens import click, press

SUDDEN = "A tie is sudden death."


def test_a_line_is_saved_as_she_types_and_she_hears_of_a_setting_that_overtakes_it(devices, server):
    night = server.night(4)
    console = devices.open(night.link("speaker"))
    console.goto(f"{server.url}{night.base}/speaker/house-rules")
    press(console, "Reword the rules")
    line = console.locator("[data-line=tie_break]")
    box = line.locator("textarea")
    box.fill(SUDDEN)
    box.blur()
    expect(line).to_contain_text("The usual line: If the teams are tied")
    assert SUDDEN in night.page("/rules") and "All four" not in night.page("/rules")

    press(console, "House rules")
    click(console.get_by_label("Everyone gets just one roll"))
    expect(console.locator("#ask-text")).to_contain_text(SUDDEN)
    press(console, "Go ahead")

    press(console, "Reword the rules")
    click(line.get_by_text("Remove this line"))
    expect(box).to_have_value("")
    click(line.get_by_text("Put the usual line back"))
    expect(line).not_to_contain_text("The usual line:")
    assert "all four players roll once more" in box.input_value()
