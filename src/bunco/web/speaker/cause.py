"""Fundraising: the goal and the sponsors. Also announcements to the room."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.game.format.reading import command
from bunco.game.limits import MAX_PICTURE_BYTES, MAX_TABLES
from bunco.live import chance
from bunco.printing.pictures import as_an_address
from bunco.running.actions import Edit
from bunco.views.speaker.cause import cause_view
from bunco.web.http.bodies import read_form
from bunco.web.http.heavy import aside
from bunco.web.http.visit import SpeakerVisit, done

router = APIRouter()


@router.get("/cause")
async def cause_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/cause.html", cause_view(visit.now))


@router.post("/cause")
async def set_the_cause(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    address = (
        form["donate_at"] if "://" in form["donate_at"] or not form["donate_at"] else f"https://{form['donate_at']}"
    )
    cause = command("decorate", goal=form.cents("goal", "The goal"), donate_at=address or None)
    return await visit.send(form, lambda night: Edit([cause], say="Saved."))


@router.post("/sponsor")
async def add_a_sponsor(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request, MAX_PICTURE_BYTES, "A picture")
    fields: dict[str, Any] = {"name": form.name("name", "the sponsor's name"), "slide": "slide" in form}
    if form["table"]:
        fields["table"] = form.number("table", "The table", 1, MAX_TABLES)
    if "picture" in form.files:
        fields["picture"] = await aside(as_an_address, form.files["picture"][1], 1600 if fields["slide"] else 800)
    elif fields["slide"]:
        raise malformed("Choose a picture to fill the big screen first.")
    sponsor = command("sponsor", sponsor=chance.new_id(), **fields)
    return await visit.send(form, lambda night: Edit([sponsor], say="Saved."))


@router.post("/sponsor/remove")
async def remove_a_sponsor(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    removal = command("sponsor", sponsor=form.raw("sponsor"))
    return await visit.send(form, lambda night: Edit([removal]))


@router.post("/announce")
async def announce(visit: SpeakerVisit) -> Response:
    text = (await read_form(visit.request)).optional_name("text", "an announcement")
    await visit.live.note(announcement=text or "")
    return done(say="Your announcement is on the big screen and the phones." if text else None)
