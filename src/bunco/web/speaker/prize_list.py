"""Making the list of prizes."""

from typing import Any, get_args

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from bunco.game.errors import malformed
from bunco.game.rules.prize_list import Measure, Ties
from bunco.running.setup import own_prizes
from bunco.views.speaker.prize_list import prize_list_view, prize_view
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.visit import SpeakerVisit

router = APIRouter()


@router.get("/prize-list")
async def prize_list(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/prize_list.html", prize_list_view(visit.night))


@router.get("/prize")
async def prize_page(visit: SpeakerVisit, id: str = "") -> Response:
    if view := prize_view(visit.night, id):
        return visit.show("speaker/prize.html", view)
    return RedirectResponse(f"{visit.base}/speaker/prize-list", 303)


def _cash(form: Form) -> dict[str, Any]:
    if "%" not in form["cash"]:
        cents = form.cents("cash", "The cash, unless it's a percent like 25%,")
        return {"cents": cents} if cents else {}
    share = own_prizes.share_in(form["cash"])
    if share is None:
        raise malformed("A share of the pot must be from 0% to 100%.")
    return {"share": share}


@router.post("/prize")
async def save_a_prize(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    if form["for"] not in get_args(Measure) or form["ties"] not in get_args(Ties):
        raise malformed("Choose what the prize is for.")
    fields = {
        "name": form.optional_name("name", "a name"),
        "for": form["for"],
        "ties": form["ties"],
        "extra": "extra" in form,
    }
    wanted = own_prizes.Wanted(
        fields | _cash(form), gift=form.optional_name("gift", "a gift"), donor=form.optional_name("donor", "a name")
    )
    return await visit.send(form, lambda night: own_prizes.save_prize(night, form.raw("id"), wanted), go="/prize-list")


@router.post("/prize/move")
async def move_a_prize(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    if form["to"] not in ("up", "down", "off"):
        raise malformed("A prize can move up, down or off the list.")
    by = {"up": -1, "down": 1}.get(form["to"])
    return await visit.send(form, lambda night: own_prizes.move_prize(night, form.raw("id"), by))


@router.post("/gifts")
async def say_what_the_prizes_are(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    gifts = {p.key: form.name(f"gift:{p.key}", "a prize") for p in visit.night.prizes if form[f"gift:{p.key}"]}
    return await visit.send(form, lambda night: own_prizes.describe_gifts(night, gifts, form["cash"]))
