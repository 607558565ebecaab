"""A guest hands in a paper sheet's totals."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.limits import MAX_COUNT, MAX_PLAYERS
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.running.names.same_person import parsed
from bunco.running.prizes.claims import claimed, replaced_by
from bunco.running.prizes.sheets import sheet_columns
from bunco.store.keys import JOIN
from bunco.views.guest.claim import guests_key, phones_key
from bunco.web.http import access
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.visit import Visit, done

router = APIRouter(prefix="/n/{code}")

_COOKIE = "sheets"  # tells phones apart on a night with no guest list


def phone_of(request: Request) -> str:
    """Empty until it has handed in a sheet by name."""
    return request.cookies.get(_COOKIE, "")[:20]


async def _hand_in(visit: Visit, form: Form, key: str, name: str, player: PlayerId | None) -> Response:
    night = visit.night
    totals = {column: form.number(column, night.terms.heading(column), 0, MAX_COUNT) for column in sheet_columns(night)}

    def edit(draft: Draft) -> None:
        claims = draft.notes.claims
        if key not in claims and len(claims) >= MAX_PLAYERS:
            raise Refused("too_large", f"The app can't take more than {MAX_PLAYERS:,} score sheets in one night.")
        now = visit.now._replace(night=draft.night)
        whose = player or (claims[key].player if key in claims else None)
        claim = claimed(now, name, whose, totals, sure="sure" in form)
        replaced = set() if player else replaced_by(now, key, name, form["whose"])
        draft.note(claims={k: each for k, each in claims.items() if k not in replaced} | {key: claim})

    await visit.live.edit(edit)
    return done(say="Your totals are in. Keep your score sheet in case you win.")


@router.post("/me/claim")
async def hand_in_your_own(request: Request) -> Response:
    visit = await Visit.of(request, access.player(request))
    me = visit.live.player_of(visit.role) or ""
    return await _hand_in(visit, await read_form(request), guests_key(me), visit.now.names[me], me)


@router.post("/join/claim")
async def hand_in_by_name(request: Request) -> Response:
    visit, form = await Visit.of(request, access.speaker_or(JOIN)), await read_form(request)
    name, phone = form.name("name", "your name"), phone_of(request) or chance.new_id()
    response = await _hand_in(visit, form, phones_key(phone, parsed(name).key), name, None)
    response.set_cookie(_COOKIE, phone, path=visit.base, httponly=True, samesite="lax")
    return response


@router.post("/join/claim/withdraw")
async def withdraw(request: Request) -> Response:
    """For a name that was mistyped."""
    visit, form = await Visit.of(request, access.speaker_or(JOIN)), await read_form(request)
    key = phones_key(phone_of(request), parsed(form["name"]).key)
    await visit.live.edit(lambda draft: draft.note(claims={k: c for k, c in draft.notes.claims.items() if k != key}))
    return done(say="Those totals have been removed.")
