"""A guest list, as the host's and the door's forms send it. The preview and the save read it alike."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from bunco.game.errors import Refused, malformed
from bunco.game.fields import PlayerId
from bunco.game.format.reading import header
from bunco.game.state.night import Night
from bunco.guest_list import MAX_BYTES, GuestList, GuestListError, read_guests, read_pasted
from bunco.running.guests.imports import Difference, difference
from bunco.running.guests.list_matching import Listed
from bunco.running.guests.typed_names import Named, named_guest
from bunco.running.list_answers import Answers
from bunco.views.speaker.guest_import import PreviewView, preview_view
from bunco.web.forms.list_choices import Choices
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.heavy import aside
from bunco.web.http.render import fragment

_NO_ANSWERS = Answers()


async def read_guest_form(request: Request) -> Form:
    return await read_form(request, MAX_BYTES, "A guest list")


def read_list(form: Form, earlier: Answers) -> GuestList | None:
    answers = Choices.of(form).onto(earlier)
    if "file" in form.files:
        filename, data = form.files["file"]
        return read_guests(data, filename, answers)
    return read_pasted(form.raw("names"), answers) if form["names"] else None


async def guest_list(form: Form, earlier: Answers = _NO_ANSWERS) -> GuestList | None:
    try:
        return await aside(read_list, form, earlier)
    except GuestListError as error:
        raise Refused("too_large" if error.too_large else "malformed", error.message) from None


async def answered_list(form: Form, earlier: Answers = _NO_ANSWERS) -> GuestList | None:
    """Refuses a list that still has a question for the host."""
    found = await guest_list(form, earlier)
    if question := next((each for each in found.asked if each.is_open), None) if found else None:
        raise malformed(f"Your list isn't saved yet. Please answer this first: {question.question}")
    return found


def listed_in(found: GuestList | None, answers: Answers = _NO_ANSWERS) -> list[Listed]:
    """In the list's own order, with those who it says are not coming."""
    if found is None:
        return []
    entries = [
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
    ]
    for row in found.skipped:
        gone = Listed("", cents=0 if row.refunded else None, refunded=row.refunded, coming=False)
        entries += [(row.row, gone._replace(name=name, is_left_out=not row.cancelled)) for name in row.names]
    return [
        entry._replace(counts_seats=found.counts_seats, booking=answers.booking(found.references.get(row, "")))
        for row, entry in sorted(entries, key=lambda each: each[0])
    ]


def against(night: Night, earlier: Answers, found: GuestList | None, form: Form) -> Difference:
    return difference(night, listed_in(found, earlier), Choices.of(form).guests, earlier)


async def preview(request: Request, night: Night | None = None, earlier: Answers = _NO_ANSWERS) -> Response:
    try:
        form = await read_guest_form(request)
        found = await guest_list(form, earlier)
    except Refused as refusal:
        return _shown(PreviewView(problem=refusal.message))
    if not found:
        return _shown(PreviewView())
    night = night or Night.opened(header("New", {}))

    def compare() -> Response:
        changes = against(night, earlier, found, form)
        return _shown(PreviewView(preview=preview_view(night, found, changes, Choices.of(form).method)))

    return await aside(compare)


def _shown(view: PreviewView) -> Response:
    return HTMLResponse(fragment("parts/guest_preview.html", view=view))


def named_in(night: Night, form: Form, is_taken: Callable[[PlayerId], bool] | None = None) -> Named:
    """The guest whom a form picks from its list, or names in its box."""
    if form.raw("player") and not form["name"]:
        return Named(player=night.player(form.raw("player")).id, adding=[])
    return named_guest(night, form.name("name", "a name"), form.raw("answer"), is_taken)
