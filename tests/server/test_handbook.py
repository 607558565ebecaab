"""The handbook, against the pages that the app really shows."""

import html
import itertools
import re
from pathlib import Path

import httpx
import pytest

from bunco.web.handbook import CONTENTS
from tests.support import scenes
from tests.support.server import Server

PAGES = {path.stem: path.read_text("utf-8") for path in (Path(__file__).parents[2] / "docs/handbook").glob("*.md")}


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    """Every scene's page, by name."""
    found = {}
    with Server(tmp_path_factory.mktemp("handbook")) as server, httpx.Client(trust_env=False) as device:
        for scene in itertools.chain(scenes.evening(server), scenes.elsewhere(server)):
            device.cookies.clear()
            page = device.get(scene.link.replace("bunco.test", "127.0.0.1"), follow_redirects=True)
            found[scene.name] = (device.get(page.url.join(scene.path)) if scene.path else page).text
    del found["handbook"], found["api"]
    return found


def labels(page):
    """The whole text of each button, link and heading, or of its bold first line."""
    parts = re.findall(r"<(button|a|h[123])\b[^>]*>(.*?)</\1>", page, re.S)
    texts = [text for _, inner in parts for text in (inner, *re.findall(r"<b>(.*?)</b>", inner, re.S))]
    return {" ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", text, flags=re.S)).split()) for text in texts}


def test_what_it_puts_in_bold_is_on_a_screen(screens):
    shown = set().union(*map(labels, screens.values()))
    named = {" ".join(words.split()) for page in PAGES.values() for words in re.findall(r"\*\*(.*?)\*\*", page, re.S)}
    assert len(named) > 30
    assert named - shown == set()


def test_every_link_to_it_and_in_it_opens_a_part_that_exists(screens, server):
    pages = [*screens.values(), *(server.http.get(f"/handbook/{name}").text for name in PAGES)]
    links = {link for page in pages for link in re.findall(r'(?:href|src)="(/handbook[^"]*)"', page)}
    assert len(links) > 25
    for address, _, part in (link.partition("#") for link in links):
        answer = server.http.get(address)
        assert answer.status_code == 200 and (not part or f'id="{part}"' in answer.text), (address, part)


@pytest.mark.parametrize(
    ("screen", "part"),
    [
        ("home-race", "at-home"),
        ("console-playing", "big-event#running-the-show"),
        ("console-online", "online#playing"),
        ("console-roll-off", "money-and-prizes#prizes"),
        ("speaker-history", "trouble#scores"),
        ("speaker-raffles", "money-and-prizes#raffles"),
        ("season", "groups#the-groups-page"),
        ("host-restore", "trouble#the-laptop"),
    ],
)
def test_help_opens_the_part_for_that_screen(screens, screen, part):
    assert f'href="/handbook/{part}">Help<' in screens[screen]


def test_it_lists_every_page_and_holds_nothing_for_programmers():
    assert set(PAGES) == {"start", *CONTENTS}
    assert [name for name, page in PAGES.items() if re.search(r"`|JSON|tests/|python3|\]\(\.\./", page)] == []
