"""`bunco`, `bunco serve` and `bunco demo`."""

import contextlib
import html
import os
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from bunco.cli.exits import fail
from bunco.live.gc_pause import gc_paused

if TYPE_CHECKING:
    from bunco.web.http.network import Network

EVERYWHERE = "0.0.0.0"

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="The port. By default 8021, or the next one free.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where nights are kept.")]
PublicUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="The address for links, such as https://bunco.example.org.")
]


def serve(
    host: Host = EVERYWHERE,
    port: Port = None,
    data: Data = None,
    public_url: PublicUrl = None,
    shared: Annotated[bool, typer.Option("--shared", help="Serve many hosts, each with a link from “invite”.")] = False,
    is_open: Annotated[bool, typer.Option("--open", help="With --shared: any visitor can start as a host.")] = False,
    erase_after: Annotated[
        int | None, typer.Option(min=1, metavar="DAYS", help="With --shared: erase a host who is away that long.")
    ] = None,
    most_mb: Annotated[int | None, typer.Option(min=5, help="With --shared: each host's storage.")] = None,
    most_nights: Annotated[int | None, typer.Option(min=1, help="With --shared: each host's nights.")] = None,
) -> None:
    """Start the server without opening a browser. BUNCO_HOST_KEY sets the host's key."""
    if not shared:
        if is_open or erase_after or most_mb or most_nights:
            fail("--open, --erase-after, --most-mb and --most-nights need --shared.")
        return start(host, port, data, public_url, open_browser=False)
    if data is None:
        fail("--shared needs a folder of its own. Name one with --data.")
    with gc_paused():
        from bunco.launch import server
        from bunco.launch.shared import prepare
        from bunco.store.folder import FolderError
        from bunco.store.limits import Limits
        from bunco.web.shared.host_site import Policy

    def ready(network: "Network") -> None:
        print(f"Bunco is running at {network.url}\nTo add a host: bunco invite --data {data}", flush=True)

    usual = Limits()
    limits = usual._replace(megabytes=most_mb or usual.megabytes, nights=most_nights or usual.nights)
    options = server.Options(data=data, host=host, port=port, public_url=_origin(public_url))
    try:
        server.run(prepare(options, Policy(limits, is_open=is_open, erase_after=erase_after), ready))
    except FolderError as error:
        fail(str(error))


def start(host: str, port: int | None, data: Path | None, public_url: str | None, open_browser: bool) -> None:
    from bunco.store.folder import FolderError

    origin, is_from_an_icon = _origin(public_url), open_browser and not _has_a_terminal()
    try:
        _run(host, port, data, origin, open_browser)
    except FolderError as error:
        if is_from_an_icon:
            _show_in_a_browser(str(error))
        fail(str(error))
    except Exception as error:
        if is_from_an_icon:
            _show_in_a_browser(f"Try again. If this page comes back, show this to whoever set Bunco up: {error!r}")
        raise


def _run(host: str, port: int | None, data: Path | None, origin: str | None, open_browser: bool) -> None:
    with gc_paused():
        from bunco.launch import server
        from bunco.launch.home import data_folder

    def ready(network: "Network", key: str) -> None:
        link = server.host_link(network.local_url, key)
        _announce(network, link, options.data.absolute())
        if open_browser:
            _open(link)

    try:
        options = server.Options(data=data_folder(data), host=host, port=port, public_url=origin)
        server.run(server.prepare(options, ready))
    except server.AlreadyRunning as first:
        print(f"Bunco is already running on this data folder. The host's page: {_shown(first.host_link)}")
        if open_browser:
            webbrowser.open(first.host_link)


def _has_a_terminal() -> bool:
    """Not `isatty`, which on Windows is also true of NUL."""
    try:
        os.get_terminal_size(sys.stderr.fileno())
    except (OSError, ValueError):
        return False
    return True


def _origin(url: str | None) -> str | None:
    if url is None:
        return None
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    return fail("--public-url must be like https://bunco.example.org, with no path after the name.")


def _open(link: str) -> None:
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _show_in_a_browser(message: str) -> None:
    """Started from the desktop icon, there is no terminal to read."""
    with contextlib.suppress(OSError):
        with tempfile.NamedTemporaryFile("w", suffix=".html", encoding="utf-8", delete=False) as file:
            file.write(f'<meta charset="utf-8"><h1>Bunco could not start</h1><p>{html.escape(message)}')
        webbrowser.open(Path(file.name).as_uri())


def _shown(link: str) -> str:
    """Where the key comes from the environment, the output is likely a service's log, so it is left out."""
    return link.rsplit("/", 1)[0] + "/KEY (from BUNCO_HOST_KEY)" if os.environ.get("BUNCO_HOST_KEY") else link


def _announce(network: "Network", link: str, folder: Path) -> None:
    import segno

    others = [network.url_at(address.ip) for address in network.addresses()]
    print(f"Bunco is running. Press Ctrl+C to quit, or use the host's page.\n\n  Host's page  {_shown(link)}")
    for url in dict.fromkeys([network.url, *others]):
        print(f"  For phones   {url}")
    print(f"  Data folder  {folder}\n\nScan this to check that a phone can reach the laptop:")
    # The half blocks of the small code are not in cp1252. The large one is only colored spaces.
    has_blocks = b"?" not in "▀▄█".encode(sys.stdout.encoding, "replace")
    segno.make(network.url).terminal(sys.stdout, compact=has_blocks, border=2)
    sys.stdout.flush()


def demo(
    port: Port = None,
    seconds_a_roll: Annotated[float, typer.Option(min=0, max=60, help="How fast the tables roll.")] = 0.5,
    host: Annotated[str, typer.Option(help="The address to listen on. Use 0.0.0.0 to let phones in.")] = "127.0.0.1",
) -> None:
    """Watch simulated tables play a whole night. Nothing is kept."""
    from bunco.launch import server
    from bunco.launch.demo import Demo
    from bunco.store.folder import FolderError

    def play(network: "Network", key: str) -> None:
        with contextlib.suppress(OSError):  # the server has quit
            night = Demo(network.local_url, key, seconds_a_roll)
            print("A demo night is playing. Press Ctrl+C to quit.\n")
            print("\n".join(f"  {name:14} {link}" for name, link in night.links.items()), flush=True)
            _open(night.links["Big screen"])
            night.play()
            print("\nThe prizes have been given. The pages stay open until you quit.", flush=True)

    def ready(network: "Network", key: str) -> None:
        threading.Thread(target=play, args=(network, key), daemon=True).start()

    with tempfile.TemporaryDirectory(prefix="bunco-demo-", ignore_cleanup_errors=True) as folder:
        try:
            server.run(server.prepare(server.Options(Path(folder), host=host, port=port), ready))
        except FolderError as error:
            fail(str(error))
