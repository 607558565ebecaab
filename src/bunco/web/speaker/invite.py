"""The night's name, date and theme, and telling the group."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.game.limits import MAX_PICTURE_BYTES
from bunco.group import replies
from bunco.group.overview import Overview
from bunco.printing.calendar_file import calendar_file
from bunco.printing.pictures import as_an_address
from bunco.running.setup.when import change_details, day_of, reminder
from bunco.store.keys import REPLY
from bunco.views.speaker.get_ready import invitation
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.heavy import aside
from bunco.web.http.render import download
from bunco.web.http.visit import SpeakerVisit, Visit

router = APIRouter()


def when_and_where(form: Form) -> dict[str, str | None]:
    named = {field: form.name(field, f"the {field}") if form[field] else None for field in ("host", "place")}
    return {"date": form["date"] or None, "time": form["time"][:5] or None, **named}


async def _group(visit: Visit) -> tuple[int | None, Overview | None]:
    id = (await visit.site.nights.row(visit.live.code)).group
    return id, (await (await visit.site.groups()).overview(id))[0] if id else None


def _reply_link(visit: Visit, group: Overview | None) -> str | None:
    """Only a shared server is still there when the regulars read the reminder."""
    return visit.link(REPLY) if group and visit.site.is_shared and replies.is_open(visit.night) else None


@router.get("/invite")
async def invite(visit: SpeakerVisit) -> Response:
    id, group = await _group(visit)
    view = invitation(
        visit.now, visit.live.code, group, id if visit.role.kind == "host" else None, _reply_link(visit, group)
    )
    return visit.show("speaker/invite.html", view)


@router.post("/invite")
async def say_when_and_where(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    wanted = when_and_where(form) | ({"title": form.name("title", "a name")} if "title" in form else {})
    return await visit.send(form, lambda night: change_details(night, wanted))


@router.post("/theme")
async def change_the_theme(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request, MAX_PICTURE_BYTES, "A picture")
    wanted: dict[str, str | None] = {"colour": form["color"]} if "color" in form else {}
    if "logo" in form.files:
        wanted["logo"] = await aside(as_an_address, form.files["logo"][1], 800)
    elif "no_logo" in form:
        wanted["logo"] = None
    return await visit.send(form, lambda night: change_details(night, wanted))


@router.get("/calendar")
async def calendar(
    visit: SpeakerVisit,
    offset: Annotated[int, Query(ge=-1440, le=1440)] = 0,
    zone: Annotated[str, Query(max_length=80)] = "",
) -> Response:
    """The host's browser gives her zone's name, and how many minutes it is ahead of UTC on the night."""
    if not (day := day_of(visit.night)):
        raise malformed("Give the night a date first.")
    _, group = await _group(visit)
    about = reminder(visit.night, group.history.group.reminder if group else None, zone, _reply_link(visit, group))
    event = calendar_file(
        visit.night, day, timedelta(minutes=offset), visit.live.row.identity, datetime.now(UTC), about
    )
    return download(event, visit.night.details.title, ".ics", "text/calendar")
