"""A player's own pages: seat, sheet, raised hand and roll-off."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.game.state.night import Night
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.live.permission import check_own_roll_off
from bunco.running.actions import Edit
from bunco.running.notes import Hand
from bunco.running.setup.practice import practice_step
from bunco.store.keys import SERVER
from bunco.views.guest.player import player_page
from bunco.web.guest.pad import device_of, may_rejoin, set_hand, show_pad, situation_for_a_phone
from bunco.web.http import access
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import Visit, done

router = APIRouter(prefix="/n/{code}/me")

_NO_NAME = "This phone hasn't joined, or your name moved to another phone. Open tonight's link and tap your name."


async def _own_visit(request: Request) -> tuple[Visit, PlayerId]:
    try:
        visit = await Visit.of(request, access.player(request))
    except Denied as denial:
        raise Denied("forbidden", _NO_NAME) if denial.code == "forbidden" else denial from None
    return visit, visit.live.player_of(visit.role) or ""


@router.get("")
async def own_page(request: Request) -> Response:
    visit, me = await _own_visit(request)
    device = await device_of(visit, visit.role, visit.now.roster.table_of.get(me))
    return visit.show("guest/player.html", player_page(situation_for_a_phone(visit), me, device, may_rejoin(visit)))


@router.get("/pad")
async def own_pad(request: Request) -> Response:
    visit, me = await _own_visit(request)
    return await show_pad(visit, visit.role, visit.now.roster.table_of.get(me))


@router.post("/hand")
async def own_hand(request: Request) -> Response:
    visit, me = await _own_visit(request)
    return await set_hand(visit, visit.role, Hand(table=visit.now.roster.table_of.get(me), player=me))


@router.post("/roll-off")
async def own_roll_off(request: Request) -> Response:
    visit, me = await _own_visit(request)
    check_own_roll_off(visit.now.allows, visit.now.terms)
    form = await read_form(request)
    id = form.fingerprint(f"roll-off {me}")
    roll = command("roll_off", prize=form["prize"], player=me, **({"id": id} if id else {}))

    def edit(draft: Draft) -> None:
        draft.take([roll], SERVER)

    await visit.live.edit(edit)
    return done()


@router.post("/practice")
async def go_on_with_the_practice(request: Request) -> Response:
    visit, _ = await _own_visit(request)
    if not visit.now.allows.is_practice:
        raise Denied("not_found", "This isn't a practice game.")

    def next_step(night: Night) -> Edit:
        return Edit(step.commands if (step := practice_step(night)) else [])

    return await visit.for_the_speaker().send(await read_form(request), next_step)
