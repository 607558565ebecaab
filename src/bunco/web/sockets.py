"""Live updates. A socket only brings news: commands go by POST. Where sockets fail, a page polls for the same."""

import asyncio
import contextlib
from typing import Annotated

from fastapi import APIRouter, Query, Request, WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.live.audience import Listener
from bunco.live.errors import Denied
from bunco.live.live_night import LiveNight
from bunco.running.online.telling import waits_for_phones
from bunco.store.keys import DOOR, SCREEN, Role
from bunco.web.http import access
from bunco.web.http.assets import build
from bunco.web.http.stall_watch import StallWatch

PATH = "/n/{code}/live/{seat}"

router = APIRouter()

_TURNED_AWAY, _PAGE_CLOSED = 4401, 1001
_SEND_TIMEOUT = 10
_POLL_WAIT, _POLL_GRACE = 5, 4  # seconds
_AT_THE_FRONT = {"screen": SCREEN, "door": DOOR}


async def _admit(socket: HTTPConnection) -> tuple[LiveNight, Listener]:
    code, seat = socket.path_params["code"], socket.path_params["seat"]
    if seat == "speaker":
        live, _, key = await access.admit_to_the_room(socket, code)
        return live, Listener(key, front=True)
    if seat in _AT_THE_FRONT:
        live, _, key = await access.admit(socket, code, access.speaker_or(_AT_THE_FRONT[seat]))
        return live, Listener(key, front=True)
    if seat == "me":
        live, role, key = await access.admit(socket, code, access.player(socket))
        player = live.player_of(role) or ""
        await live.welcome(player)
        return live, Listener(key, live.roster.table_of.get(player), player, pad="pad" in socket.query_params)
    if not (seat.isdecimal() and len(seat) <= 4):
        raise Denied("not_found", "There's no table with that number.")
    live, _, key = await access.admit(socket, code, access.speaker_or(Role("table", number=int(seat))))
    return live, Listener(key, int(seat), pad=True)


def _greet(live: LiveNight, listener: Listener) -> None:
    live.audience.join(listener)
    if live.closed:
        listener.dismiss()
    if listener.player and waits_for_phones(live.now):
        live.audience.tell_the_front()
    listener.tell(to_json({"type": "hello", "build": build(), "revision": live.revision}).decode())
    # With the hello, so that a phone that wakes hears the bell even if its page is slow to come.
    if news := live.news(listener.table):
        listener.tell(to_json(news).decode())


@router.get("/n/{code}/poll/{seat}")
async def poll(request: Request, page: Annotated[str, Query(max_length=40)] = "", turn: int = 0) -> Response:
    """What a socket would have brought since that page last asked. It waits a while for something to say."""
    live, listener = await _admit(request)
    if not page:
        raise malformed("A poll must name its page.")
    polls: dict[object, tuple[Listener, asyncio.TimerHandle, int]] = request.app.state.polls
    which = live, listener.key, page

    def forget() -> None:
        live.audience.leave(polls.pop(which)[0])

    if which in polls:
        earlier, lapse, last_turn = polls[which]
        lapse.cancel()
        if turn > last_turn:
            listener = earlier
        else:  # a browser repeats a request whose connection broke, and the first may have taken news with it
            _greet(live, listener)
            live.audience.leave(earlier)
    else:
        _greet(live, listener)
    polls[which] = listener, asyncio.get_running_loop().call_later(_POLL_WAIT + _POLL_GRACE, forget), turn
    first: str | None = '{"type":"pong"}'
    with contextlib.suppress(TimeoutError):
        first = await asyncio.wait_for(listener.next(), _POLL_WAIT)
    if first is None:
        raise Denied("too_many_tries", "This page lost its connection. Please reload it.")
    return Response(
        f"[{','.join([first, *listener.waiting()])}]", 200, {"Cache-Control": "no-store"}, "application/json"
    )


async def listen(socket: WebSocket) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        try:
            live, listener = await _admit(socket)
        except Denied:
            # Accepted first, since a browser cannot read why a handshake was refused.
            await socket.accept()
            await socket.close(_TURNED_AWAY)
            return
        _greet(live, listener)
        try:
            await socket.accept()
            await _talk(socket, listener)
        finally:
            live.audience.leave(listener)
            if waits_for_phones(live.now):
                live.audience.tell_the_front()


async def _talk(socket: WebSocket, listener: Listener) -> None:
    hearing = asyncio.create_task(_hear(socket, listener))
    try:
        # RuntimeError is how the server reports a send on a socket that has just closed.
        with contextlib.suppress(TimeoutError, RuntimeError):
            async with asyncio.timeout(None) as deadline:
                with contextlib.closing(StallWatch(deadline, _SEND_TIMEOUT)) as watch:
                    while message := await listener.next():
                        with watch:
                            await socket.send_text(message)
            if not hearing.done():
                await socket.close(_TURNED_AWAY)
    finally:
        hearing.cancel()


async def _hear(socket: WebSocket, listener: Listener) -> None:
    """Answers the page's heartbeat, since a browser does not show it the protocol's own."""
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        listener.tell('{"type":"pong"}')
    listener.said_goodbye = message.get("code") == _PAGE_CLOSED
    listener.dismiss()
