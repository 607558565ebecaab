"""The link in a group's reminder leads here."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.group.members import Member
from bunco.group.next_night import sub_called
from bunco.group.overview import Overview
from bunco.live.errors import Denied
from bunco.live.group_nights import take_a_reply
from bunco.store.keys import REPLY
from bunco.views.guest.replies import replies_page
from bunco.web.http import access
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import Visit, done

router = APIRouter(prefix="/n/{code}/reply")


async def _admit(request: Request) -> tuple[Visit, int]:
    """Returns the visit and the id of the night's group."""
    visit = await Visit.of(request, access.speaker_or(REPLY))
    if not (id := (await visit.site.nights.row(visit.live.code)).group):
        raise Denied("not_found", "This night isn't taking replies. Please call the host.")
    return visit, id


@router.get("")
async def who_is_coming(request: Request, who: str = "") -> Response:
    visit, id = await _admit(request)
    group, _ = await (await visit.site.groups()).overview(id)
    return visit.show("shared/replies.html", replies_page(visit.now, visit.live.code, group, who))


@router.post("")
async def reply(request: Request) -> Response:
    (visit, id), form = await _admit(request), await read_form(request)

    def plays(group: Overview, regular: Member) -> Member | None:
        match form["answer"]:
            case "coming" | "none":
                return regular
            case "away":
                return None
            case "sub":
                return sub_called(group, visit.live.row.identity, form.name("sub", "your sub's name"), "is", form.raw)
        raise malformed("Tap one of the answers.")

    groups, is_undone = await visit.site.groups(), form["answer"] == "none"
    dropped = await take_a_reply(groups, id, visit.live, form.raw("who"), plays, form["same"], is_undone)
    return done(say=dropped and f"{dropped} is off the list now. Please let {dropped} know.")
