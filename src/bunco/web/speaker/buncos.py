"""The list of the night's Buncos."""

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from bunco.game.errors import Refused
from bunco.game.rounds.bunco_list import rounds_begun
from bunco.running.prizes.awards import undercut_prizes
from bunco.running.prizes.prize_step import say_all_were_caught
from bunco.running.roll_order import last_holder
from bunco.running.rounds.buncos import line_at, lines_of, may_have_missed_some, places
from bunco.web.forms.bunco_form import bunco_from
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import SpeakerVisit

router = APIRouter()


@router.get("/buncos")
async def the_list(visit: SpeakerVisit) -> Response:
    night = visit.night
    return visit.page(
        "speaker/buncos.html",
        rounds=[lines_of(night, index) for index in range(len(rounds_begun(night)))],
        die_holder=last_holder(night).player,
        caught=say_all_were_caught(night) if night.played_out and may_have_missed_some(night) else None,
        undercut=undercut_prizes(visit.now),
    )


@router.get("/bunco")
async def one_line(visit: SpeakerVisit, at: int = 0, line: str = "", back: str = "") -> Response:
    night = visit.night
    try:
        found = line_at(night, at, line)
    except Refused:  # another device has changed it
        return RedirectResponse(f"{visit.base}/speaker/buncos", 303)
    return visit.page(
        "speaker/bunco.html", line=found, places=places(night, found), begun=len(rounds_begun(night)), back=back
    )


@router.post("/bunco")
async def save_a_line(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    go = "" if form["back"] else "/buncos" if "line" in form else None
    return await visit.send(form, lambda night: bunco_from(night, form), go=go)
