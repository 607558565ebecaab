"""Online, a personal link only offers its name. A tap takes the name, so a message's preview of the link does not."""

import re
from typing import NamedTuple

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from bunco.edition import edition
from bunco.game.fields import PlayerId
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.live.live_night import LiveNight
from bunco.store.keys import JOIN, Role
from bunco.views.guest.join import link_page
from bunco.web.guest import picking
from bunco.web.http import access
from bunco.web.http.visit import Visit, done, home_of

router = APIRouter(prefix="/link/{guest:int}")

_OFFER = "offer"  # a cookie that holds the link's key, under a name that `access` does not take for a key
_PERSONAL = re.compile(r"player([1-9][0-9]{0,3})-[a-z2-7]{24}")


def _page(live: LiveNight, guest: int) -> str:
    return f"{edition.root}/n/{live.code}/join/link/{guest}"


def offer(request: Request, live: LiveNight, key: str) -> Response | None:
    """None for any other link. A replaced key is redirected too: only the next page can see the phone's new key."""
    if not (live.now.allows.app_throws and (personal := _PERSONAL.fullmatch(key))):
        return None
    page = _page(live, int(personal[1]))
    response = RedirectResponse(page, 303)
    is_secure = request.url.scheme == "https"
    response.set_cookie(_OFFER, key, max_age=24 * 3600, path=page, secure=is_secure, httponly=True, samesite="lax")
    return response


class _Offer(NamedTuple):
    visit: Visit
    page: str
    player: PlayerId


def _is_invited(request: Request, live: LiveNight, player: PlayerId) -> bool:
    role = live.role_with(request.cookies.get(_OFFER, ""))
    return role is not None and live.player_of(role) == player


async def _offer_to(request: Request) -> _Offer:
    """Approving a request replaces the link's key, so a phone that asked for the name is let in too."""
    live, guest = await access.site_of(request).nights.open(request.path_params["code"]), request.path_params["guest"]
    player = live.player_of(Role("player", number=guest)) if 1 <= guest <= len(live.night.numbered) else None
    if not player or not (
        _is_invited(request, live, player)
        or player in picking.names_held(request, live)
        or player == picking.asked_for(request, live.notes)
    ):
        raise Denied("bad_key", f"This link no longer works. Ask the {live.now.terms.speaker} for a new one.")
    return _Offer(Visit(request, access.Pass(live=live, role=JOIN, key="")), page=_page(live, guest), player=player)


@router.get("")
async def offer_the_name(request: Request, asked: str = "") -> Response:
    visit, page, player = await _offer_to(request)
    live = visit.live
    if player in picking.names_held(request, live):
        role = live.role_of(player)
        response = RedirectResponse(home_of(live, role), 303)
        access.remember(response, request, role, live.keys.key(role), live.code)
        return await picking.withdraw(visit, response)
    is_asking = picking.asked_for(request, live.notes) == player
    live.name_requests.saw_the_page(player if is_asking else None)
    view = link_page(visit.now, page, player, is_asking, picking.has_lapsed(request, live.notes, asked))
    return visit.show("guest/personal_link.html", view)


@router.post("/name")
async def take_the_name(request: Request) -> Response:
    visit, page, player = await _offer_to(request)
    if not visit.now.allows.app_throws:
        return picking.let_in(visit, visit.live.role_of(player))
    held, by_link = picking.names_held(request, visit.live), _is_invited(request, visit.live, player)

    def edit(draft: Draft) -> str | None:
        return picking.pick(draft, player, held, picking.asked_for(request, draft.notes), by_link)

    token = await visit.live.edit(edit)
    return picking.wait(visit, page, token) if token else picking.let_in(visit, visit.live.role_of(player))


@router.post("/withdraw")
async def withdraw_the_request(request: Request) -> Response:
    visit, page, _ = await _offer_to(request)
    return await picking.withdraw(visit, done(page))
