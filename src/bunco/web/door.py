"""The door, for the Speaker and for a helper whose link opens nothing else."""

from collections.abc import Callable

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from bunco.game.limits import MAX_CENTS
from bunco.game.state.night import Night
from bunco.guest_list import names_in
from bunco.live.draft import Draft
from bunco.running.actions import Edit
from bunco.running.guests import door, walk_ins
from bunco.running.guests.sitting_out import who_sits_out
from bunco.running.money.fees import change_the_mark, mark_paid
from bunco.store.keys import DOOR
from bunco.views.speaker.door import door_view
from bunco.web.http import access
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.visit import SpeakerVisit, Visit

router = APIRouter(prefix="/n/{code}")


async def _at_the_door(request: Request) -> Visit:
    return await Visit.of(request, access.speaker_or(DOOR))


@router.get("/speaker/door")
async def speakers_door(visit: SpeakerVisit, q: str = "") -> Response:
    return visit.show("speaker/door.html", door_view(visit.now, q))


@router.get("/door")
async def helpers_door(request: Request, q: str = "") -> Response:
    visit = await _at_the_door(request)
    return visit.show("door.html", door_view(visit.now, q, for_a_helper=True))


async def _let_in(visit: Visit, form: Form, build: Callable[[Night], Edit]) -> Response:
    def edit(draft: Draft) -> dict[str, object]:
        before = draft.night
        say = visit.take(draft, form, build)
        welcome = door.welcome(before, draft.night)
        if welcome and not welcome[1] and draft.night.laid_out:
            say = f"There's no seat yet for {welcome[0]}. The {draft.night.terms.speaker} will find one."
            say = who_sits_out(draft.now) or say
        elif welcome and not (welcome[1] or say) and draft.night.phase in ("playing", "between_rounds"):
            say = f"{welcome[0]} can take a ghost's seat, or wait for one to open up."
        return {"say": say, "welcome": welcome}

    return JSONResponse(await visit.live.edit(edit))


@router.post("/door/check")
async def check_in_or_out(request: Request) -> Response:
    visit, form = await _at_the_door(request), await read_form(request)
    return await _let_in(visit, form, lambda night: door.check(night, form.raw("player"), form["here"] == "yes"))


@router.post("/door/walk-in")
async def walk_in(request: Request) -> Response:
    visit, form = await _at_the_door(request), await read_form(request)
    names = names_in(form.name("name", "a name"))
    return await _let_in(visit, form, lambda night: walk_ins.walk_in(night, names, "wait" not in form, form.raw))


@router.post("/door/paid")
async def has_paid(request: Request) -> Response:
    visit, form = await _at_the_door(request), await read_form(request)
    seen = form.number("due", "The amount due", 1, MAX_CENTS)
    return await visit.send(form, lambda night: mark_paid(night, form.raw("player"), seen))


@router.post("/door/payment")
async def correct_how_they_paid(request: Request) -> Response:
    visit, form = await _at_the_door(request), await read_form(request)
    return await visit.send(form, lambda night: change_the_mark(night, form.raw("payment"), form["answer"]))


@router.post("/speaker/door/all")
async def all_are_here(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    return await visit.send(form, lambda night: door.all_are_here(night, form["left"]))
