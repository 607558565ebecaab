"""The least HTTP and WebSocket that will do. A full client would cost more than the server that it measures."""

import asyncio
import contextlib
import re
from collections.abc import Callable

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Line(asyncio.Protocol):
    """One kept HTTP connection, for one request at a time."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._buffer = b""
        self._answer: asyncio.Future[int] | None = None

    @classmethod
    async def open(cls, port: int) -> "Line":
        transport, line = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        line.transport = transport
        return line

    def ask(self, path: str, key: str, body: str = "", headers: str = "") -> asyncio.Future[int]:
        """Gives the status, once the whole answer is in."""
        self._answer = asyncio.get_running_loop().create_future()
        self.transport.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
            f"{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return self._answer

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        head, ended, rest = self._buffer.partition(b"\r\n\r\n")
        length = int(stated[1]) if (stated := _LENGTH.search(head)) else 0
        if ended and len(rest) >= length and self._answer:
            self._buffer = rest[length:]
            self._answer.set_result(int(head[9:12]))

    def connection_lost(self, error: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionError("The server closed the connection."))


class Socket(Line):
    _hear: Callable[[bytes], None]
    _upgraded = False

    async def listen(self, path: str, key: str, hear: Callable[[bytes], None]) -> None:
        self._hear = hear
        upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        status = await self.ask(path, key, headers=f"{upgrade}Sec-WebSocket-Key: {'A' * 22}==\r\n")
        assert status == 101, status

    def data_received(self, data: bytes) -> None:
        if not self._upgraded:
            super().data_received(data)
            self._upgraded, data = bool(self._answer and self._answer.done()), b""
        self._buffer += data
        while self._upgraded and len(frames := self._buffer) >= 2:
            start, length = (4, int.from_bytes(frames[2:4])) if frames[1] == 126 else (2, frames[1])
            if len(frames) < start + length:
                return
            message, self._buffer = frames[start : start + length], frames[start + length :]
            if frames[0] == 0x89:  # a ping, answered with a pong under a mask of zeros
                self.transport.write(bytes((0x8A, 0x80 | length, 0, 0, 0, 0)) + message)
            elif frames[0] == 0x81:
                self._hear(message)


async def fetch(port: int, path: str, key: str) -> None:
    """On a new connection, which is the dearer case."""
    line = await Line.open(port)
    with contextlib.closing(line.transport):
        status = await line.ask(path, key)
    assert status == 200, (path, status)
