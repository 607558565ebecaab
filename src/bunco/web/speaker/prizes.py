"""Giving the prizes."""

from fastapi import APIRouter
from pydantic import TypeAdapter
from starlette.responses import Response

from bunco.game.fields import Id
from bunco.game.format.reading import command, read_as
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.guests.typed_names import Named
from bunco.running.prizes.claims import has_handed_in
from bunco.running.prizes.die_questions import hand_over_the_die
from bunco.running.prizes.prize_step import give_to
from bunco.web.forms.guest_form import named_in
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.visit import RoomVisit, Visit, done

router = APIRouter()

_PLAYERS = TypeAdapter(list[Id])


def _named(visit: Visit, night: Night, form: Form) -> Named:
    """A name may be that of somebody who is known only by totals sent from a phone."""
    return named_in(night, form, lambda _: has_handed_in(visit.now, form["name"]))


@router.post("/foam-die")
async def say_who_has_the_die(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    since = read_as(_PLAYERS, (form["since"] or "[]").encode(errors="replace"))
    await visit.send(
        form, lambda night: hand_over_the_die(night, None if "nobody" in form else _named(visit, night, form), since)
    )
    return await confirm_the_die(visit)


@router.post("/foam-die/confirm")
async def confirm_the_die(visit: RoomVisit) -> Response:
    if visit.night.played_out:
        await visit.live.note(die_confirmed_after=len(visit.night.past.rounds))
    return done()


@router.post("/roll-off/call")
async def call_a_roll_off(visit: RoomVisit) -> Response:
    await visit.live.note(roll_off_called=(await read_form(visit.request)).raw("tie"))
    return done()


@router.post("/roll-off")
async def type_a_roll_off(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    total = form.number("total", "The total of three dice", 3, 18)
    roll = command("roll_off", prize=form["prize"], player=form.raw("player"), total=total)
    return await visit.send(form, lambda night: Edit([roll]))


@router.post("/award")
async def overrule(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    return await visit.send(
        form, lambda night: give_to(form["prize"], _named(visit, night, form), drawn="drawn" in form)
    )
