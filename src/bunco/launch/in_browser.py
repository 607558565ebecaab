"""The app with no server: `browser/engine.js` hands it each request. Whoever has the device is the host."""

import asyncio
import gc
import sys
from collections.abc import Callable
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from starlette.formparsers import MultiPartParser
from starlette.types import Message

from bunco.live.nights import Nights
from bunco.live.online import Tempo
from bunco.store.folder import DataFolder
from bunco.web.app import create_app
from bunco.web.http.assets import WEB
from bunco.web.http.host_keys import OwnKey
from bunco.web.http.network import Network
from bunco.web.http.render import keep_compiled_in
from bunco.web.http.site import OneHost, Site

Headers = list[tuple[str, str]]


class Engine:
    def __init__(self, data: str, origin: str) -> None:
        MultiPartParser.spool_max_size = sys.maxsize  # a file on disk would need a thread
        keep_compiled_in(WEB / "compiled")
        folder = DataFolder(Path(data))
        key = folder.host_key()
        hosting = OneHost(Site(Nights(folder, Tempo()), OwnKey(folder, key), Network("127.0.0.1", 0, origin)))
        self._host = urlsplit(origin).netloc
        self._app = create_app(hosting)
        self._cookies: dict[str, dict[str, str]] = {"/": {"bunco-host": key}}  # by path
        self._minding = asyncio.ensure_future(hosting.mind())
        gc.freeze()
        gc.enable()

    async def answer(self, request: Any, start: Callable[[int, str], None], more: Callable[[bytes], None]) -> None:
        """`start` gets the status and the headers, one on each line, and `more` each piece of the body."""
        path, body = unquote(request.path), request.body.to_bytes()
        jar = (pair for within, pairs in self._cookies.items() if path.startswith(within) for pair in pairs.items())
        headers = [*request.headers.to_py(), ("host", self._host), ("cookie", "; ".join(map("=".join, jar)))]
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "method": request.method,
            "scheme": "http",
            "path": path,
            "query_string": request.query.encode(),
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers],
        }

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                pairs = [(name.decode(), value.decode("latin-1")) for name, value in message["headers"]]
                self._keep_cookies(pairs)
                start(message["status"], "\n".join(map(":".join, pairs)))
            elif message.get("body"):
                more(message["body"])

        await self._app(scope, receive, send)

    def _keep_cookies(self, headers: Headers) -> None:
        """A browser takes none from a service worker."""
        for cookie in (
            each for name, value in headers if name == "set-cookie" for each in SimpleCookie(value).values()
        ):
            self._cookies.setdefault(cookie["path"], {})[cookie.key] = cookie.value
