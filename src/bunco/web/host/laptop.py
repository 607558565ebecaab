"""The app on this laptop: its settings, its desktop icon, and quitting."""

import asyncio
import logging

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from bunco.live.errors import Denied
from bunco.web.host.desktop import make_icon
from bunco.web.http import access
from bunco.web.http.render import fragment, page
from bunco.web.http.visit import done

router = APIRouter(prefix="/host")
log = logging.getLogger(__name__)


@router.get("/device")
async def device_page(request: Request) -> Response:
    return page("host/device.html", key_is_fixed=access.site_of(request).keys.is_fixed)


@router.post("/icon")
async def desktop_icon(request: Request) -> Response:
    try:
        await asyncio.to_thread(make_icon, access.site_of(request).nights.folder)
    except Exception as error:  # each system's own desktop has its own ways to fail
        log.exception("The desktop icon could not be made")
        raise Denied("not_saved", f"The app couldn't make the icon: {error}") from None
    return done(say="There's now a Bunco icon on your desktop. Double-click it next time.")


@router.post("/quit")
async def quit(request: Request) -> Response:
    access.site_of(request).quit()
    return JSONResponse({"page": fragment("host/goodbye.html")})
