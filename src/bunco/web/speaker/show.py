"""Running the big screen."""

from functools import partial

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game.errors import Refused
from bunco.game.format.reading import command_from
from bunco.game.state.night import Night
from bunco.live import steady_clock
from bunco.live.draft import Draft
from bunco.running.actions import Edit, Question
from bunco.running.consequences import check_consequences
from bunco.running.show.clicks import click
from bunco.running.show.stand_up import add_a_leader, not_to_pick
from bunco.web.forms.guest_form import named_in
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import SpeakerVisit, done

router = APIRouter()


@router.post("/show")
async def take_a_click(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)

    def edit(draft: Draft) -> None:
        now, time = visit.in_full(draft.night)._replace(notes=draft.notes), steady_clock.now()
        if taken := click(now, form["move"], form["place"], time, visit.live.turning_since):
            if taken.commands:
                check = partial(check_consequences, agreed=form.raw("agreed"))
                draft.take([command_from(fields) for fields in taken.commands], visit.role, check)
            draft.notes = taken.noted(draft.notes, draft.night, time)

    try:
        await visit.live.edit(edit)
    except Question:
        if "in_public" not in form:
            raise
        raise Refused(
            "needs_force", "There's a question to answer first. Tap Next on your own page, not the big screen."
        ) from None
    return done()


@router.post("/show/leader")
async def pick_a_leader(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)

    def edit(night: Night) -> Edit:
        may_have_namesakes = set() if night.has_guest_list else not_to_pick(night)
        return add_a_leader(night, form["prize"], named_in(night, form, may_have_namesakes.__contains__))

    return await visit.send(form, edit)
