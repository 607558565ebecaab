"""Live updates. The socket only brings news: commands go by POST."""

import asyncio
import contextlib

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from ..live.audience import Listener
from ..live.errors import Denied
from ..live.room import Room
from ..store.keys import SCREEN, Role
from . import access
from .assets import build

PATH = "/n/{code}/live/{seat}"

_TURNED_AWAY = 4401
_SEND_TIMEOUT = 10


async def _admit(socket: WebSocket) -> tuple[Room, Listener]:
    code, seat = socket.path_params["code"], socket.path_params["seat"]
    if seat in ("speaker", "screen"):
        room, _, key = await access.admit(
            socket, code, access.speaker if seat == "speaker" else access.speaker_or(SCREEN)
        )
        return room, Listener(key, front=True)
    if seat == "me":
        room, role, key = await access.admit(socket, code, access.player)
        player = room.player_of(role) or ""
        room.autopilot.back(player)
        return room, Listener(key, room.table_of.get(player), player)
    if not (seat.isdecimal() and len(seat) <= 4):
        raise Denied("not_found", "There is no such table.")
    room, _, key = await access.admit(socket, code, access.speaker_or(Role("table", int(seat))))
    return room, Listener(key, int(seat))


async def listen(socket: WebSocket) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        try:
            room, listener = await _admit(socket)
        except Denied:
            # Accepted first, since a browser cannot read why a handshake was refused.
            await socket.accept()
            await socket.close(_TURNED_AWAY)
            return
        room.audience.join(listener)
        try:
            listener.tell(to_json({"type": "hello", "build": build(), "edition": room.edition}).decode())
            # With the hello, so that a phone that wakes hears the bell even if its page is slow to come.
            if news := room.news(listener.table):
                listener.tell(to_json(news).decode())
            await socket.accept()
            await _talk(socket, listener)
        finally:
            room.audience.leave(listener)


async def _talk(socket: WebSocket, listener: Listener) -> None:
    hearing = asyncio.create_task(_hear(socket, listener))
    try:
        # RuntimeError is how the server reports a send on a socket that has just closed.
        with contextlib.suppress(TimeoutError, RuntimeError):
            while message := await listener.next():
                async with asyncio.timeout(_SEND_TIMEOUT):
                    await socket.send_text(message)
            if not hearing.done():
                await socket.close(_TURNED_AWAY)
    finally:
        hearing.cancel()


async def _hear(socket: WebSocket, listener: Listener) -> None:
    """Answers the page's heartbeat, since a browser does not show it the protocol's own."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        listener.tell('{"type":"pong"}')
    listener.dismiss()
