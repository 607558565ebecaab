"""Finds or installs the programs that the tests drive: a browser, nginx and Caddy."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from scripts.environment import TOOLS, program, run

# Debian's headless build of Chromium runs the tests on half the processor time of the full one.
_DEBIANS_BROWSERS = ("chromium-headless-shell", "chromium")
_UNPACKED = TOOLS / "caddy"


def installed_browser() -> str | None:
    """None leaves Playwright to use its own."""
    on_path = map(shutil.which, (*_DEBIANS_BROWSERS, "chromium-browser", "google-chrome", "chrome"))
    return os.environ.get("BUNCO_TEST_BROWSER") or next(filter(None, on_path), None)


def installed_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def installed_caddy() -> str | None:
    return shutil.which("caddy") or shutil.which("caddy", path=_UNPACKED / "usr/bin")


def install_from_debian(*packages: str) -> None:
    """Tries only where it needs no password. The caller looks to see whether it worked."""
    if not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not shutil.which("sudo"):
        return
    print("Installing", *packages, flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    subprocess.call([*apt, "install", "--yes", "--no-install-recommends", *packages], stdout=subprocess.DEVNULL)


def provide_browser() -> None:
    for package in _DEBIANS_BROWSERS:
        if not installed_browser():
            install_from_debian(package, "fonts-dejavu-core")
    if not installed_browser():
        failure = "No browser. Install Chromium or Chrome, or name one in BUNCO_TEST_BROWSER."
        run(program("python"), "-m", "playwright", "install", "chromium", failure=failure)


def _unpack_caddy() -> None:
    """Debian's package is not installed, since that would start a web server on port 80."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.call(["apt-get", "-qq", "-o", "APT::Sandbox::User=root", "download", "caddy"], cwd=folder)
        for package in Path(folder).glob("*.deb"):
            _UNPACKED.mkdir(parents=True, exist_ok=True)
            subprocess.call(["dpkg-deb", "--extract", package, _UNPACKED])


def provide_proxies() -> None:
    if not installed_nginx():
        install_from_debian("nginx-light", "openssl", "curl")
    if not installed_caddy() and shutil.which("apt-get"):
        _unpack_caddy()
        if not installed_caddy():
            install_from_debian("openssl", "curl")  # which also renews apt's lists
            _unpack_caddy()
