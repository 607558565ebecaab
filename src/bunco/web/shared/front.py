"""A shared server's front page, and the links that lead in from it."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from bunco.live.errors import Denied
from bunco.store.keys import HOST
from bunco.web.http import access
from bunco.web.http.render import page
from bunco.web.http.visit import done
from bunco.web.shared.host_site import EARLIER, groups_held
from bunco.web.shared.lobby import lobby_of
from bunco.web.shared.rations import address_of

router = APIRouter()


def _key_held(request: Request) -> str | None:
    with suppress(Denied):
        return next(filter(lobby_of(request).hosts.with_key, access.keys_sent(request)), None)
    return None


def _become(response: Response, request: Request, key: str) -> Response:
    """Signs in as the key's host. The previous key is kept too, since it may be saved nowhere else."""
    if (earlier := _key_held(request)) and earlier != key:
        access.keep_cookie(response, request, EARLIER, earlier)
    access.remember(response, request, HOST, key, None)
    return response


@router.get("/")
async def front_page(request: Request) -> Response:
    lobby = lobby_of(request)
    if _key_held(request):
        return RedirectResponse("/host", 303)
    groups = {group.id: group.name for group in groups_held(lobby.hosts, request)}
    return page("shared/front.html", is_open=lobby.policy.is_open, groups=groups)


@router.post("/start")
async def start_as_a_host(request: Request) -> Response:
    lobby = lobby_of(request)
    if not lobby.policy.is_open:
        raise Denied("forbidden", "This server is by invitation. Ask whoever runs it for a host's link.")
    if _key_held(request):
        return done("/host")
    allowed = lobby.rations.new_hosts[address_of(request.scope)]
    if allowed.left < 1:
        raise Denied(
            "too_many_tries", "Several new hosts have just signed up from this network. Please try again in an hour."
        )
    allowed.spend(1)
    return _become(done("/host/welcome"), request, await asyncio.to_thread(lobby.hosts.add))


@router.get("/go/host/{key:path}")
async def enter_as_host(request: Request, key: str) -> Response:
    access.site_of(request)  # the lobby has checked the key
    return _become(RedirectResponse("/host", 303), request, key)


@router.post("/switch-back")
async def switch_back(request: Request) -> Response:
    if not lobby_of(request).hosts.with_key(earlier := request.cookies.get(EARLIER, "")):
        raise Denied("bad_key", "That link no longer works. Ask whoever sent it for a new one.")
    return _become(done("/host"), request, earlier)


@router.get("/go/group/{key}")
async def enter_a_group(request: Request, key: str) -> Response:
    site = access.site_of(request)
    id = site.keys.group_opened_by(key) or 0
    await asyncio.to_thread(lobby_of(request).hosts.name_group, id, (await site.groups()).history(id).group.name)
    response = RedirectResponse(f"/host/groups/{id}", 303)
    access.keep_cookie(response, request, f"{access.COOKIE}group{id}", key)
    return response
