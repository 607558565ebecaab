"""Size and time limits on a request that is still arriving, which uvicorn lacks."""

import asyncio
import time

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024
SILENCE, WHOLE = 20, 300  # seconds that an unfinished request may be silent, and may take in all

_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 39\r\nconnection: close\r\n\r\n"
_WHY = b"A request's head may be 64 kB at most.\n"


class LimitedConnection(HttpToolsProtocol):
    _began: float | None  # None once the request has fully arrived

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._began = self._heard = time.monotonic()
        self._head: int | None = 0  # None once the head is in

    def data_received(self, data: bytes) -> None:
        self._heard = time.monotonic()
        self._began = self._began or self._heard
        if self._head is not None and self._head + len(data) > MAX_HEAD:
            room = MAX_HEAD - self._head
            self._head = MAX_HEAD
            super().data_received(data[:room])
            if self._head == MAX_HEAD:
                self.transport.write(_TOO_LARGE + _WHY)
                self.transport.close()
            elif not self.transport.is_closing():
                self.data_received(data[room:])
            return
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._began, self._head = None, 0
        super().on_message_complete()

    def drop_if_stalled(self, now: float) -> None:
        if self._began is not None and (
            now - self._heard > SILENCE or now - self._began > (WHOLE if self._head is None else SILENCE)
        ):
            self.transport.abort()
