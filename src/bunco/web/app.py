"""The web app, put together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI
from starlette.types import ASGIApp

from bunco.web import door, handbook, host, sockets, speaker
from bunco.web.api import docs, routes
from bunco.web.guest import claim, front, join, pad, player, screen
from bunco.web.http import assets
from bunco.web.http.errors import explain_errors
from bunco.web.http.guard import Guard
from bunco.web.http.site import Hosting

_LAPTOP = (host.on_a_laptop,)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    minding = asyncio.create_task(app.state.hosting.mind())
    yield
    minding.cancel()
    await app.state.hosting.close()


def routed(own: Sequence[APIRouter] = _LAPTOP) -> FastAPI:
    """`own` are the routes that only this kind of server has."""
    # Addresses hold keys, so none may be reported anywhere. Looking for a reporter also slows every request.
    app = FastAPI(openapi_url=None, lifespan=_lifespan, telemetry={"tracing": False, "metrics": False, "logs": False})
    app.state.wrong_codes = join.wrong_codes()
    app.state.polls = {}
    explain_errors(app)
    # Routes are tried in order, so the busiest come first. Taps and sockets have no parameters for FastAPI to solve,
    # and its doing so costs as much as the tap itself.
    app.add_route(routes.COMMANDS, routes.send_a_command, methods=["POST"])
    app.router.add_websocket_route(sockets.PATH, sockets.listen)
    for part in (
        player,
        pad,
        sockets,
        assets,
        routes,
        screen,
        speaker,
        door,
        join,
        claim,
    ):
        app.include_router(part.router)
    for router in (*own, front.router, host.router, handbook.router, docs.router):
        app.include_router(router)
    return app


def create_app(hosting: Hosting, own: Sequence[APIRouter] = _LAPTOP) -> ASGIApp:
    app = routed(own)
    app.state.hosting = hosting
    return Guard(app, hosting)
