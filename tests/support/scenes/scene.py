"""One screen in one state, and how a device gets there."""

from contextlib import contextmanager
from typing import NamedTuple

from tests.support.screens import click


class Scene(NamedTuple):
    name: str
    link: str  # lets the device in
    path: str | None = None  # where it goes from there
    taps: tuple[str, ...] = ()  # selectors
    pasted: str | None = None  # a guest list
    until: str = "body"  # what to wait for
    typed: dict[str, str] | None = None  # by label
    has_the_name: bool = False  # online, a personal link lets in only one browser

    @contextmanager
    def shown(self, page):
        page.context.clear_cookies()
        if self.has_the_name:
            origin, _, code, key = self.link.rsplit("/", 3)
            page.context.add_cookies([{"name": "bunco-player", "value": key, "url": f"{origin}/n/{code}/"}])
        page.goto(self.link)
        if self.path:
            page.goto(self.link.split("/go/")[0] + self.path)
        if self.pasted:
            page.get_by_label("Guests' names").fill(self.pasted)
            page.locator("#preview-count").wait_for()
        for label, text in (self.typed or {}).items():
            page.get_by_label(label).fill(text)
        for selector in self.taps:
            click(page.locator(selector).locator("visible=true").first)
        page.locator(self.until).wait_for()
        yield
        page.goto("about:blank")  # or it would follow the night with no key


def room(night, phase):
    yield Scene(f"console-{phase}", night.link("speaker"))
    yield Scene(f"screen-{phase}", night.link("screen"))
    yield Scene(f"pad-{phase}", night.link(2))
    yield Scene(f"player-{phase}", night.link("p5"))


def speaker(night, *pages):
    for page in pages:
        yield Scene(f"speaker-{page.split('?')[0]}", night.link("speaker"), f"{night.base}/speaker/{page}")


def keypad(keypad):
    return "[data-open=options]", f"[data-tap='keypad {keypad}']"
