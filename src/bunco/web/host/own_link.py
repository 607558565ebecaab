"""Replacing the host's link."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.store.keys import HOST
from bunco.web.http import access
from bunco.web.http.visit import done

router = APIRouter(prefix="/host")


@router.post("/key")
async def replace_host_key(request: Request) -> Response:
    site, old = access.site_of(request), access.hosts_key(request) or ""
    key = await site.keys.replace()
    site.nights.turn_away(old)
    keep = " Be sure to save it." * site.is_shared
    response = done(say=f"Your old link no longer works. This device has the new one.{keep}")
    access.remember(response, request, HOST, key, None)
    return response
