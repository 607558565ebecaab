"""The standings, and typing in paper sheets: all of them, or only the top scorers'."""

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.game.limits import MAX_COUNT
from bunco.game.rules.terms import Column
from bunco.game.state.sheets import COLUMNS
from bunco.live.draft import Draft
from bunco.running.names.same_person import same_person
from bunco.running.prizes.claims import accepting, owner, typed_in
from bunco.running.prizes.sheets import type_a_sheet, would_overwrite
from bunco.views.speaker.sheets import paper_sheets, standings_page
from bunco.web.forms.guest_form import named_in
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import RoomVisit, SpeakerVisit, done

router = APIRouter()


@router.get("/sheets")
async def score_sheets(visit: SpeakerVisit, by: Column = "wins", q: str = "") -> Response:
    return visit.show("speaker/standings.html", standings_page(visit.now, by, q))


@router.get("/paper")
async def paper_page(visit: SpeakerVisit, q: str = "", claim: str = "") -> Response:
    return visit.show("speaker/paper.html", paper_sheets(visit.now, q, claim))


@router.post("/paper")
async def save_a_sheet(visit: SpeakerVisit) -> Response:
    form, heading = await read_form(visit.request), visit.night.terms.heading
    is_a_row = not form["name"]  # a guest's row in the table, where emptying a box clears that total
    typed = {
        column: form.number(column, heading(column), 0, MAX_COUNT) if form[column] else None
        for column in COLUMNS
        if form[column] or (is_a_row and column in form)
    }
    if not typed:
        raise malformed("Type at least one total from the score sheet.")

    def edit(draft: Draft) -> str | None:
        if draft.seq_of(form.fingerprint(visit.request.url.path)):
            return None
        night, now = draft.night, visit.now._replace(night=draft.night, notes=draft.notes)
        key = None if is_a_row else typed_in(now, form["name"], form.raw("claim"))
        if key and same_person(form["name"], now.notes.claims[key].name):
            guest = owner(now, key, form.raw)
        else:
            guest = named_in(night, form, lambda player: would_overwrite(night, player, typed))
        say = visit.take(draft, form, lambda night: type_a_sheet(night, guest, typed))
        if key and not now.notes.claims[key].player:
            draft.note(
                claims=now.notes.claims | {key: now.notes.claims[key].model_copy(update={"player": guest.player})}
            )
        return say

    say = await visit.live.edit(edit)
    return done(f"{visit.base}/speaker" if "checked" in form else None, say)


@router.post("/paper/done")
async def sheets_are_typed(visit: RoomVisit) -> Response:
    await visit.live.note(sheets_typed_after=len(visit.night.past.rounds))
    return done(f"{visit.base}/speaker")


@router.post("/claims")
async def accept_or_drop_a_claim(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    key = form.raw("claim")

    def edit(draft: Draft) -> str | None:
        claims = dict(draft.notes.claims)
        claim, say = claims.get(key), None
        if claim and "accept" in form:
            sheet, claims[key] = accepting(
                visit.now._replace(night=draft.night, notes=draft.notes), key, form.raw("accept"), form.raw
            )
            say = visit.take(draft, form, lambda night: sheet)
        elif claim:
            claims[key] = claim.model_copy(update={"dropped": True})
        draft.note(claims=claims)
        return say

    return done(say=await visit.live.edit(edit))
