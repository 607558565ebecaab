"""The web app, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.types import ASGIApp

from . import api, api_docs, assets, front, host, join, pad, player, screen, speaker
from .errors import explain_errors
from .fast_lane import FastLane
from .guard import Guard
from .site import Site


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    hall = app.state.site.hall

    async def mind_the_laptop() -> None:
        while True:
            await asyncio.sleep(600)
            hall.mind_the_laptop()

    minding = asyncio.create_task(mind_the_laptop())
    yield
    minding.cancel()
    await hall.close()


def routed(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_lifespan)
    app.state.site = site
    app.state.tries = join.Tries()
    explain_errors(app)
    # Routes are tried in order, so the busiest come first.
    for part in (player, pad, assets, api, screen, speaker, join, front, host, api_docs):
        app.include_router(part.router)
    return app


def create_app(site: Site) -> ASGIApp:
    return Guard(FastLane(routed(site)), site)
