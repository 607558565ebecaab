"""The front page and the host's link, on a server that has one host."""

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from bunco.edition import edition
from bunco.live.errors import Denied
from bunco.store.keys import HOST
from bunco.web.http import access
from bunco.web.http.render import page

router = APIRouter()


@router.get("/")
async def front_page(request: Request) -> Response:
    try:
        access.admit_host(request)
    except Denied:
        return page("guest/front.html")
    return RedirectResponse(f"{edition.root}/host", 303)


@router.get("/go/host/{key:path}")
async def enter_as_host(request: Request, key: str) -> Response:
    if not access.site_of(request).keys.is_hosts(key):
        raise Denied("bad_key", "This host's link no longer works. Start Bunco again to get the new link.")
    response = RedirectResponse(f"{edition.root}/host", 303)
    access.remember(response, request, HOST, key, None)
    return response
