"""`bunco` as a host starts it: from a terminal, from its icon, and as a demo."""

import configparser
import contextlib
import os
import re
import shlex
import socket
import subprocess

import httpx
import pytest

from tests.support.server import BUNCO, Server, bearer, eventually, free_port, run_bunco


@contextlib.contextmanager
def started(command, folder):
    """Gives the process, and the link that it opened in a stand-in for the browser."""
    opened = folder / "opened"
    opened.unlink(missing_ok=True)
    env = os.environ | {"BROWSER": f"sh -c 'echo %s > {opened}'", "BUNCO_HOST_KEY": ""}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, eventually(lambda: opened.exists() and opened.read_text().strip(), 60)
        finally:
            process.kill()


def test_it_opens_the_hosts_page_quits_from_there_and_moves_off_a_busy_port(tmp_path):
    command = [*BUNCO, "--host", "127.0.0.1", "--data", tmp_path / "data"]
    with (
        started([*command, "--port", str(free_port())], tmp_path) as (process, link),
        httpx.Client(trust_env=False) as browser,
    ):
        page = browser.get(link, follow_redirects=True)
        assert "What kind of night?" in page.text
        assert "Good night" in browser.post(f"{page.url}/quit").text
        assert process.wait(30) == 0
        printed = process.stdout.read()
        assert link in printed and "For phones" in printed and "█" in printed
    with socket.create_server(("127.0.0.1", page.url.port)):
        with started(command, tmp_path) as (_, moved):
            assert httpx.URL(moved).port != page.url.port
            assert httpx.URL(moved).path == httpx.URL(link).path
        refused = run_bunco("serve", "--host", "127.0.0.1", "--data", tmp_path / "data", "--port", page.url.port)
        assert (refused.returncode, "Choose another --port" in refused.stderr) == (2, True)


def test_the_hosts_own_key_can_be_replaced(tmp_path):
    command = [*BUNCO, "--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data"]
    with started(command, tmp_path) as (_, link), httpx.Client(trust_env=False, follow_redirects=True) as browser:
        host = browser.get(link).url
        browser.post(f"{host}/key")
        assert (browser.get(host).status_code, browser.get(link).status_code) == (200, 401)


def test_the_desktop_icon_starts_bunco_on_the_same_folder(tmp_path):
    (tmp_path / "Desktop").mkdir()
    with Server(tmp_path / "Ann's nights", env={"HOME": str(tmp_path)}) as server:
        assert server.http.post("/host/icon").is_success
        (icon,) = (tmp_path / "Desktop").iterdir()
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(icon)
        assert entry["Desktop Entry"]["Terminal"] == "false"
        with started(shlex.split(entry["Desktop Entry"]["Exec"]), tmp_path) as (_, link):
            assert link.startswith(f"{server.local}/go/host/")


@pytest.mark.long
def test_the_demo_plays_a_whole_night(tmp_path):
    with started([*BUNCO, "demo", "--port", "0", "--seconds-a-roll", "0"], tmp_path) as (process, opened):
        printed = ""
        while "prizes have been given" not in printed:
            printed += (line := process.stdout.readline())
            assert line, printed
        assert re.search(r"Big screen +(\S+)", printed)[1] == opened
        url, code, key = re.search(r"Speaker's page +(\S+)/go/(\w+)/(\S+)", printed).groups()
        summary = httpx.get(f"{url}/api/nights/{code}", headers=bearer(key), trust_env=False).json()
        process.terminate()
        process.wait(30)
    assert summary["phase"] == "finished"
    assert {sheet["wins"] + sheet["losses"] for sheet in summary["players"].values()} == {18}
