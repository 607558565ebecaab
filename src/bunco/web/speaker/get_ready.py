"""Get ready, and changing the kind of night."""

from fastapi import APIRouter
from starlette.responses import Response

from bunco.live.draft import Draft
from bunco.running.setup.choosing import choose_again
from bunco.views.speaker.get_ready import get_ready, kind_page
from bunco.web.forms.kind_form import check_reach, chosen_in, friends_can_reach
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import SpeakerVisit, done

router = APIRouter()


@router.get("/prepare")
async def what_to_get_ready(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/prepare.html", get_ready(visit.now))


@router.get("/kind")
async def kind_of_night(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/kind.html", kind_page(visit.now, friends_can_reach(visit.site)))


@router.post("/kind")
async def change_the_kind(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    wanted = chosen_in(form)
    if wanted.kind != visit.now.allows.kind:
        check_reach(wanted, visit.site)
    pause = {"pause": form.number("pause", "The seconds between rounds", 3, 600)} if "pause" in form else {}

    def edit(draft: Draft) -> str | None:
        change, notes = choose_again(draft.now, wanted, is_sure="sure" in form)
        say = visit.take(draft, form, lambda night: change)
        draft.notes = notes.model_copy(update=pause)
        return say

    return done(say=await visit.live.edit(edit))
