"""The links in QR codes, and the pages that any key opens."""

import base64

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from bunco.live.errors import Denied
from bunco.views.guest.rules import rules_page
from bunco.web.guest import personal_link
from bunco.web.http import access
from bunco.web.http.visit import Visit, home_of

router = APIRouter()


@router.get("/go/{code}/{key}")
async def enter(request: Request, code: str, key: str) -> Response:
    """Moves the key into a cookie, so that it is in no address that a projector or a Referer would show."""
    live = await access.site_of(request).nights.open(code)
    if offered := personal_link.offer(request, live, key):
        return offered
    role = live.role_with(key)
    if role is None:
        raise Denied("bad_key", f"This link no longer works. Ask the {live.now.terms.speaker} for a new one.")
    response = RedirectResponse(home_of(live, role), 303)
    access.remember(response, request, role, key, code)
    return response


@router.get("/n/{code}/rules")
async def rules(request: Request) -> Response:
    visit = await Visit.of(request, access.anyone)
    view = rules_page(visit.now, home_of(visit.live, visit.role), for_the_speaker=visit.role.speaks)
    return visit.show("guest/rules.html", view)


@router.get("/n/{code}/logo")
async def logo(request: Request, of: str = "") -> Response:
    """The night's own, or that of a sponsor."""
    details = (await Visit.of(request, access.anyone)).night.details
    address = details.sponsors[of].picture if of in details.sponsors else details.logo
    if address is None:
        raise Denied("not_found", "This night has no logo.")
    kind, _, text = address.removeprefix("data:").partition(";base64,")
    try:
        picture = base64.b64decode(text)
    except ValueError:
        raise Denied("not_found", "This night's logo is damaged.") from None
    return Response(picture, 200, {"Cache-Control": "private, max-age=86400"}, kind)
