"""A group's people."""

from typing import get_args

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from bunco.edition import edition
from bunco.game.errors import malformed
from bunco.group import edits
from bunco.group.facts import Footing
from bunco.live import chance
from bunco.live.group_nights import pass_on_a_name
from bunco.views.host.people import person_page
from bunco.web.host.groups import change, new_id
from bunco.web.http.access import site_of
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.render import page

router = APIRouter(prefix="/host/groups/{id:int}")

_FOOTINGS: tuple[Footing, ...] = get_args(Footing)


def _footing(form: Form) -> Footing:
    for footing in (footing for footing in _FOOTINGS if footing == form["footing"]):
        return footing
    raise malformed("Choose whether this is a regular or a sub.")


@router.get("/person")
async def one_person(request: Request, id: int, person: str = "") -> Response:
    group, _ = await (await site_of(request).groups()).overview(id)
    if view := person_page(id, group, person):
        return page("host/person.html", view=view, seen=chance.new_id())
    return RedirectResponse(f"{edition.root}/host/groups/{id}", 303)


@router.post("/people")
async def add_a_person(request: Request, id: int) -> Response:
    form = await read_form(request)
    person, name, footing = new_id(request, form), form.name("name", "a name"), _footing(form)
    return await change(request, lambda group: edits.add_person(group, person, name, footing, "another" in form))


@router.post("/person")
async def save_a_person(request: Request, id: int) -> Response:
    form = await read_form(request)
    person, name, footing = form.raw("person"), form.name("name", "a name"), _footing(form)
    answer = await change(request, lambda g: edits.change_person(g, person, name, footing, "hosts" in form))
    await pass_on_a_name(await site_of(request).groups(), id, person)
    return answer


@router.post("/turns")
async def give_every_regular_a_turn(request: Request, id: int) -> Response:
    return await change(request, edits.all_take_turns)


@router.post("/sooner")
async def host_sooner(request: Request, id: int) -> Response:
    form = await read_form(request)
    return await change(request, lambda group: edits.host_sooner(group, form.raw("person")))


@router.post("/same")
async def join_or_separate(request: Request, id: int) -> Response:
    form = await read_form(request)
    person, into = form.raw("person"), form.raw("into")
    if "separate" in form:
        return await change(request, lambda group: edits.separate(group, person))
    if "different" in form:
        return await change(request, lambda group: edits.tell_apart(group, person))
    return await change(request, lambda group: edits.join(group, person, into, "agreed" in form))
