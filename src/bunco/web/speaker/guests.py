"""The guest list: importing one, its parties, and one guest's details."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from bunco.game.errors import malformed
from bunco.game.format.reading import command
from bunco.game.limits import MAX_TABLES
from bunco.game.state.night import Night
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.running.actions import Edit
from bunco.running.guests import door, parties
from bunco.running.guests.imports import add_a_list, arrive_here
from bunco.views.speaker.guest import guest_view
from bunco.views.speaker.guest_import import import_view
from bunco.views.speaker.seats import parties_view
from bunco.web.forms import guest_form
from bunco.web.forms.list_choices import Choices
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import SpeakerVisit, done

router = APIRouter()


@router.get("/guests")
async def guest_list_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/guests.html", import_view(visit.now))


@router.post("/guests/preview")
async def preview_guests(visit: SpeakerVisit) -> Response:
    return await guest_form.preview(visit.request, visit.night, visit.now.notes.list_answers)


@router.post("/guests")
async def import_guests(visit: SpeakerVisit) -> Response:
    form = await guest_form.read_guest_form(visit.request)
    found, choices = await guest_form.answered_list(form, visit.now.notes.list_answers), Choices.of(form)
    if not (found and (found.guests or any(row.cancelled for row in found.skipped))):
        raise malformed("There are no names to add. Type or paste the names, or choose a file.")

    def save(draft: Draft) -> str | None:
        earlier = draft.notes.list_answers.salted(chance.new_id())
        here = arrive_here(draft.night, check_in="check_in" in form, here_now="here" in form)
        changes = guest_form.against(draft.night, earlier, found, form)
        say = visit.take(draft, form, lambda night: add_a_list(night, changes, here, choices.method))
        draft.note(list_answers=choices.onto(earlier))
        return say

    return done(f"{visit.base}/speaker/door", await visit.live.edit(save))


@router.get("/guest")
async def guest_page(visit: SpeakerVisit, id: str) -> Response:
    if id not in visit.night.players:
        return RedirectResponse(f"{visit.base}/speaker/door", 303)  # it was open when that guest was removed
    role = visit.live.role_of(id)
    return visit.show("speaker/guest.html", guest_view(visit.now, id, visit.link(role), role.tag))


@router.post("/guest")
async def save_guest(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    wanted: dict[str, Any] = {"name": form.name("name", "a name")}
    if "stays_at" in form:
        wanted["stays_at"] = form.number("stays_at", "The table", 1, MAX_TABLES) if form["stays_at"] else None
    if "note" in form:
        wanted["note"] = form.optional_name("note", "a note")
    if "sits_with" in form:
        wanted["sits_with"] = form.raw("sits_with") or None
    in_a_group = (await visit.site.nights.row(visit.live.code)).group is not None

    def build(night: Night) -> Edit:
        stands_in = in_a_group and door.stands_in(night.player(form.raw("player")), wanted["name"], form["who"])
        return door.change_guest(night, form.raw("player"), wanted | ({"member": chance.new_id()} if stands_in else {}))

    def save(draft: Draft) -> str | None:
        was = draft.night.player(form.raw("player"))
        say = visit.take(draft, form, build)
        if was.member and (member := draft.night.player(was.id).member) != was.member:
            draft.notes = draft.notes.with_a_sub(was.member, member)
        return say

    return done(say=await visit.live.edit(save))


@router.post("/guest/remove")
async def remove_guest(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    removal = command("remove_player", player=form.raw("player"))
    return await visit.send(
        form, lambda night: Edit([removal], say="Removed. You can undo that under History."), go="/door"
    )


@router.post("/guest/merge")
async def merge_guests(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    if not form["double"]:
        raise malformed("First choose this guest's other name on the list.")
    return await visit.send(
        form, lambda night: door.merge(night, form.raw("double"), form.raw("player"), "sure" in form)
    )


@router.get("/parties")
async def parties_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/parties.html", parties_view(visit.now))


@router.post("/parties")
async def change_parties(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    change = parties.leave_their_parties if "leave" in form else parties.make_a_party
    return await visit.send(form, lambda night: change(night, form.all("player")))
