"""Runs the web app on a data folder until it is told to quit."""

import asyncio
import contextlib
import gc
import logging
import os
import re
import socket
import sys
import threading
import time
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import uvicorn
from starlette.types import ASGIApp

from bunco.launch.connections import LimitedConnection
from bunco.launch.listening import allow_many_phones, bind, listen
from bunco.live.nights import Nights
from bunco.live.online import Tempo
from bunco.store.folder import DataFolder, FolderError
from bunco.store.hosts import FILE as HOSTS_FILE
from bunco.web.app import create_app
from bunco.web.http.host_keys import OwnKey
from bunco.web.http.network import Network
from bunco.web.http.render import compile_ahead
from bunco.web.http.site import OneHost, Site


class Options(NamedTuple):
    data: Path
    host: str = "0.0.0.0"
    port: int | None = None
    public_url: str | None = None
    tempo: Tempo = Tempo()


class AlreadyRunning(Exception):
    def __init__(self, host_link: str) -> None:
        self.host_link = host_link


def host_link(url: str, key: str) -> str:
    return f"{url}/go/host/{quote(key, safe='')}"


class _NoKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/go/\S+", "/go/…", super().format(record))


def log_to(path: Path) -> None:
    """Never to the console: on Windows a click in it stops every write, and the server with it."""
    handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(_NoKeys("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, listener: socket.socket, folder: DataFolder, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            http=LimitedConnection,
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=4096,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self.listener, self.folder, self._on_ready = listener, folder, on_ready
        self._address: tuple[str, int] = listener.getsockname()[:2]

    def quit(self) -> None:
        self.should_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([self.listener])
        # The collector need not walk the app itself, nor wake for every few taps.
        gc.freeze()
        gc.set_threshold(20_000, 3, 300)
        # A thread that reads a list or makes a spreadsheet then keeps a tap waiting for less.
        sys.setswitchinterval(0.001)
        self._on_ready()
        # Once the first page is out, or the two would share the processor.
        asyncio.get_running_loop().call_later(1, threading.Thread(target=compile_ahead, daemon=True).start)

    async def on_tick(self, counter: int) -> bool:
        # On Windows, a phone that resets its connection as it is accepted closes the listener (CPython bug 93821).
        if self.listener.fileno() == -1:
            with contextlib.suppress(OSError):
                self.listener = bind(*self._address)
                loop = asyncio.get_running_loop()
                self.servers = [await loop.create_server(self._protocol, sock=self.listener, backlog=4096)]
        if counter % 10 == 0:
            now = time.monotonic()
            for connection in list(self.server_state.connections):
                if isinstance(connection, LimitedConnection):
                    connection.drop_if_stalled(now)
        return await super().on_tick(counter)

    def _protocol(self) -> asyncio.Protocol:
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)


def prepare(options: Options, on_ready: Callable[[Network, str], None]) -> Server:
    """Claims the folder and the port. `on_ready` also gets the host's key. Raises AlreadyRunning or FolderError."""
    folder, fixed_key = DataFolder(options.data), os.environ.get("BUNCO_HOST_KEY", "").strip()
    if (folder.path / HOSTS_FILE).exists():
        raise FolderError(f"{folder.path} is a shared server's folder. Start it with “bunco serve --shared”.")
    if not folder.claim():
        raise AlreadyRunning(_link_to_the_first(folder, fixed_key))
    try:
        log_to(folder.log)
        allow_many_phones()
        nights = Nights(folder, options.tempo)
        listener = listen(options.host, options.port, urlsplit(folder.address()).port)
        keys, network = OwnKey(folder, fixed_key), Network(options.host, listener.getsockname()[1], options.public_url)
        folder.note_address(network.local_url)
    except OSError as error:
        raise FolderError(f"Bunco cannot write to {folder.path}: {error.strerror}.") from None
    site = Site(nights, keys, network)
    server = Server(create_app(OneHost(site)), listener, folder, lambda: on_ready(network, keys.key))
    site.quit = server.quit
    return server


def _link_to_the_first(folder: DataFolder, fixed_key: str) -> str:
    # After a double-click on the icon, the first one may still be starting.
    for _ in range(50):
        address = urlsplit(folder.address())
        if address.port:
            with contextlib.suppress(OSError), socket.create_connection((address.hostname, address.port), 1):
                return host_link(folder.address(), fixed_key or folder.host_key())
        time.sleep(0.1)
    raise FolderError(f"Another Bunco is using {folder.path} and does not answer. Quit it, then start again.")


def run(server: Server) -> None:
    try:
        with contextlib.suppress(KeyboardInterrupt):
            server.run()
    finally:
        server.folder.release()
