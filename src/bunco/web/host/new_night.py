"""Setting up a new night."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.edition import edition
from bunco.game.errors import malformed
from bunco.live import chance
from bunco.running.list_answers import Answers
from bunco.running.setup.new_night import from_a_list
from bunco.views.host.new_night import new_night
from bunco.web.forms import guest_form
from bunco.web.forms.kind_form import check_reach, chosen_in, friends_can_reach
from bunco.web.forms.list_choices import Choices
from bunco.web.host.once import once
from bunco.web.http.access import site_of
from bunco.web.http.bodies import Form
from bunco.web.http.render import page
from bunco.web.http.visit import done
from bunco.words.counts import counted

router = APIRouter(prefix="/host")


@router.get("/new")
async def next_question(request: Request) -> Response:
    site, asked = site_of(request), Form(request.query_params.multi_items(), {})
    view = new_night(chosen_in(asked), asked["title"], asked["step"], edition.has_phones, friends_can_reach(site))
    seen = len(await site.nights.on_disk(site.nights.database.nights))
    return page("host/new_night.html", view=view, is_shared=site.is_shared, seen=seen)


@router.post("/preview")
async def preview_guests(request: Request) -> Response:
    return await guest_form.preview(request)


@router.post("/nights")
async def set_up_the_night(request: Request) -> Response:
    form = await guest_form.read_guest_form(request)
    chosen, title = chosen_in(form), form.optional_name("title", "the event's name") or "Bunco night"
    check_reach(chosen, site_of(request))
    found, choices = await guest_form.answered_list(form), Choices.of(form)
    if "needs_names" in form and not (found and found.guests):
        raise malformed("Type everyone's name first, one on each line.")
    answers = choices.onto(Answers(salt=chance.new_id()))
    listed = guest_form.listed_in(found, answers)
    opening = from_a_list(title, chosen, listed, "check_in" not in form, choices.method, answers)
    live = await once(request, form, lambda: site_of(request).nights.create(opening))
    rows = {each.row for each in found.skipped} - {each.row for each in found.guests} if found else ()
    left_out = f"We left out {counted(len(rows), 'row')} of your list." if rows else None
    # An event is set up days ahead, and has more to get ready.
    return done(f"{edition.root}/n/{live.code}/speaker{'/prepare' * live.now.allows.has_a_door}", left_out)
