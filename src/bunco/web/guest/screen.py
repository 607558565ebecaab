"""The big screen."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.live import steady_clock
from bunco.store.keys import JOIN, SCREEN
from bunco.views.guest.big_screen.screen import big_screen
from bunco.web.http import access
from bunco.web.http.visit import Visit

router = APIRouter()


@router.get("/n/{code}/screen")
async def screen_page(request: Request, small: str = "") -> Response:
    visit = await Visit.of(request, access.speaker_or(SCREEN))
    live = visit.live
    is_the_hosts = not small and await access.also_speaks(request, live.code)
    view = big_screen(live.in_full(), steady_clock.now(), visit.link(JOIN), live.turning_since, is_the_hosts)
    return visit.show("big_screen/screen.html", view._replace(is_small=bool(small)))
