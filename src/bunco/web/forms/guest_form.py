"""A guest list, as the host's and the door's forms send it. The preview and the save read it the same way."""

import asyncio
from collections.abc import Callable
from typing import Literal

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.game.fields import Method, PlayerId
from bunco.game.night import Night
from bunco.game.reading import header, read_as
from bunco.guest_list import MAX_BYTES, ROLE_LABELS, Choices, GuestList, GuestListError, read_guests, read_pasted
from bunco.running.imports import Difference, difference
from bunco.running.list_matching import Listed
from bunco.running.typed_names import Named, named_guest
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.render import fragment


async def read_guest_form(request: Request) -> Form:
    return await read_form(request, MAX_BYTES, "A guest list")


class _Changes(Choices):
    guests: dict[str, bool] = Field(default={})  # by `Fate.key`
    method: Method | Literal[""] = ""


_CHANGES = TypeAdapter(_Changes)


def _changes(form: Form) -> _Changes:
    return read_as(_CHANGES, (form.raw("choices") or "{}").encode(errors="replace"))


def _read(form: Form) -> GuestList | None:
    if "file" in form.files:
        filename, data = form.files["file"]
        return read_guests(data, filename, _changes(form))
    return read_pasted(form.raw("names"), _changes(form)) if form["names"] else None


async def guest_list(form: Form) -> GuestList | None:
    try:
        return await edition.aside(_read, form)
    except GuestListError as error:
        raise Refused("too_large" if error.too_large else "malformed", error.message) from None


def listed_in(found: GuestList | None) -> list[Listed]:
    """In the list's own order, with those who it says are not coming."""
    if found is None:
        return []
    coming = (
        (
            g.row,
            Listed(
                g.name,
                party=g.party,
                note=g.note,
                prepaid=g.paid and not g.owes_more,
                cents=g.cents,
                refunded=g.refunded,
                price=g.price,
                method=g.method,
            ),
        )
        for g in found.guests
    )
    gone = (
        (row.row, Listed(name, cents=0 if row.refunded else None, refunded=row.refunded, coming=False))
        for row in found.skipped
        for name in (row.names if row.cancelled else ())
    )
    entries = sorted((*coming, *gone), key=lambda each: each[0])
    return [entry._replace(counts_seats=found.counts_seats) for _, entry in entries]


def against(night: Night, found: GuestList | None, form: Form) -> Difference:
    return difference(night, listed_in(found), _changes(form).guests)


def paid_by(form: Form) -> Method | None:
    """The host's word on how the list's payments were made, if she gave it."""
    return _changes(form).method or None


async def preview(request: Request, night: Night | None = None) -> Response:
    try:
        form = await read_guest_form(request)
        found = await guest_list(form)
    except Refused as refusal:
        return HTMLResponse(fragment("parts/guest_preview.html", problem=refusal.message, found=None))
    night = night or Night.opened(header("New", {}))
    changes = await asyncio.to_thread(against, night, found, form)
    return HTMLResponse(
        await asyncio.to_thread(
            fragment,
            "parts/guest_preview.html",
            problem=None,
            found=found,
            changes=changes,
            is_first=not night.numbered,
            fee=night.rules.fee,
            method=paid_by(form),
            roles=ROLE_LABELS,
        )
    )


def named_in(night: Night, form: Form, is_taken: Callable[[PlayerId], bool] | None = None) -> Named:
    """The guest whom a form picks from its list, or names in its box."""
    if form.raw("player") and not form["name"]:
        return Named(player=night.player(form.raw("player")).id, adding=[])
    return named_guest(night, form.name("name", "a name"), form.raw("answer"), is_taken)
