"""Setting up and drawing raffles."""

from fastapi import APIRouter
from starlette.responses import JSONResponse, RedirectResponse, Response

from bunco.game.errors import malformed
from bunco.game.limits import MAX_RAFFLES, MAX_WINNERS
from bunco.running.money import drawing, entries, raffle_list
from bunco.running.money.raffle_list import RaffleDetails
from bunco.views.speaker.raffles import guesses_view, raffle_view, raffles_view
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.render import fragment
from bunco.web.http.visit import SpeakerVisit

router = APIRouter()


@router.get("/raffles")
async def raffles_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/raffles.html", raffles_view(visit.now))


@router.post("/raffles/preview")
async def preview_raffles(visit: SpeakerVisit) -> Response:
    guesses = raffle_list.read_raffles((await read_form(visit.request))["lines"])
    return JSONResponse({"preview": fragment("parts/raffle_preview.html", base=visit.base, view=guesses_view(guesses))})


def _details(form: Form, row: str) -> RaffleDetails:
    name = form.name(f"name:{row}", "a raffle's name")
    if not form[f"winners:{row}"]:
        raise malformed(f"How many winners does “{name}” have? Type the number under “How many.”")
    return RaffleDetails(
        name,
        donor=form.optional_name(f"donor:{row}", "a donor's name"),
        winners=form.number(f"winners:{row}", f"The number of winners for “{name}”", 1, MAX_WINNERS),
        fifty_fifty=f"fifty_fifty:{row}" in form,
    )


@router.post("/raffles")
async def add_raffles(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    wanted = [_details(form, row) for row in form.starting("name:")[: MAX_RAFFLES + 1] if form[f"name:{row}"]]
    return await visit.send(form, lambda night: raffle_list.add_raffles(night, wanted, form.raw), go="/raffles")


@router.get("/raffle")
async def raffle_page(visit: SpeakerVisit, id: str = "") -> Response:
    if view := raffle_view(visit.night, id):
        return visit.show("speaker/raffle.html", view)
    return RedirectResponse(f"{visit.base}/speaker/raffles", 303)


@router.post("/raffle")
async def save_a_raffle(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    id, wanted = form.raw("raffle"), _details(form, "0")
    return await visit.send(form, lambda night: raffle_list.change_raffle(night, id, wanted, form.raw), go="/raffles")


@router.post("/raffles/remove")
async def remove_raffles(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    return await visit.send(form, lambda night: raffle_list.remove_raffle(night, form.raw("raffle")), go="/raffles")


@router.post("/raffles/sales")
async def add_ticket_sales(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    if not (cents := form.cents("amount", "The ticket sales")):
        raise malformed("Type how much the tickets brought in.")
    return await visit.send(form, lambda night: entries.record_sales(night, form.raw("raffle"), cents, form.method()))


@router.post("/raffles/draw")
async def draw_a_raffle(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    typed = None if "by_app" in form else form.name("ticket", "the ticket number or the name")
    id, number = form.raw("raffle"), form.number("number", "The winner's number", 1, MAX_WINNERS)
    return await visit.send(form, lambda night: drawing.draw(night, id, number, typed, form.raw("instead_of"), form))
