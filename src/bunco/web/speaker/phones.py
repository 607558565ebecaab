"""Getting phones in: the test, the address, the links, and replacing a link."""

import re

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.running.online.joining import with_answer, with_link_replaced
from bunco.store.keys import SPEAKER
from bunco.views.speaker.phones import personal_links, phones
from bunco.web.http import access
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import SpeakerVisit, done

router = APIRouter()


@router.get("/phones")
async def phones_page(visit: SpeakerVisit, table: int = 0) -> Response:
    codes = visit.live.keys.short_codes(visit.now.roster.most_tables)
    return visit.show("speaker/phones.html", phones(visit.now, visit.site.reach(visit.live), visit.link, codes, table))


@router.get("/links")
async def links_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/links.html", personal_links(visit.now, visit.site.reach(visit.live), visit.link))


@router.post("/address")
async def choose_the_address(visit: SpeakerVisit) -> Response:
    ip = (await read_form(visit.request))["ip"]
    if ip not in [address.ip for address in visit.site.network.addresses()]:
        raise malformed("This laptop no longer has that address. Try another one.")
    visit.site.network.chosen_ip = ip
    visit.site.nights.tell_the_speakers()
    return done(say=f"The QR codes now lead to {ip}.")


@router.post("/keys")
async def replace_a_key(visit: SpeakerVisit) -> Response:
    tag = (await read_form(visit.request))["tag"]
    if not re.fullmatch(r"speaker|screen|room|door|reply|(table|player)[1-9][0-9]{0,3}", tag):
        raise malformed("There is no such link to replace.")
    live = visit.live

    def edit(draft: Draft) -> None:
        draft.notes = with_link_replaced(draft.night, draft.notes, tag, chance.key_step())

    await live.edit(edit)
    response = done(say="The new link is ready. The old link no longer works.")
    if tag == "speaker":
        access.remember(response, visit.request, SPEAKER, live.keys.key(SPEAKER), live.code)
    return response


@router.post("/names")
async def answer_a_request_for_a_name(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)

    def edit(draft: Draft) -> None:
        now = draft.now._replace(connected=visit.live.audience.players())
        draft.notes = with_answer(now, form["token"], form["allow"], "sure" in form, chance.key_step())

    await visit.live.edit(edit)
    return done()


@router.post("/wifi")
async def name_the_wifi(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    name, password = form["name"], form.raw("password")
    if len(name.encode(errors="replace")) > 32 or len(password) > 63 or not (name + password).isprintable():
        raise malformed("A Wi-Fi name can have up to 32 characters, and a password up to 63. Check what you typed.")
    await visit.live.note(wifi=(name, password) if name else None)
    return done(say="Saved.")
