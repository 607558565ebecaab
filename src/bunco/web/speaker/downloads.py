"""Files for the Speaker: the printouts, the results and the backups."""

from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game.errors import Refused, malformed
from bunco.game.limits import MAX_TABLES
from bunco.live import recovery
from bunco.printing.contents import PARTS, Contents, Part, TallyOn
from bunco.printing.kit import make_kit
from bunco.printing.results import results_csv, results_xlsx, winners_notice
from bunco.printing.treasurer import treasurers_page, treasurers_xlsx
from bunco.printing.typeset import PageSize, Pdf
from bunco.store.keys import JOIN, Role
from bunco.views.speaker.printouts import printouts
from bunco.web.api.routes import night_file
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.heavy import aside
from bunco.web.http.render import XLSX, download, pdf
from bunco.web.http.visit import SpeakerVisit, Visit, done

router = APIRouter()


def _paper(form: Form) -> PageSize:
    return "a4" if form["paper"] == "a4" else "letter"


def _parts(form: Form) -> list[Part]:
    return [part for part in PARTS if part in form.all("parts")]


def _tally_on(form: Form) -> TallyOn:
    return "sheets" if form["tally_on"] == "sheets" else "tables"


async def _printed(visit: Visit, ending: str, make: Callable[[], Pdf]) -> Response:
    return await pdf(make, visit.night.details.title, ending)


@router.get("/printouts")
async def printouts_page(visit: SpeakerVisit) -> Response:
    """Once the host changes the form, its fields come in the address, so that the pages can be counted again."""
    form, tables = Form(visit.request.query_params.multi_items(), {}), None
    with suppress(Refused):  # the number may be half typed
        tables = form.number("tables", "Tables", 1, MAX_TABLES)
    view = printouts(visit.now, _parts(form), tables, _tally_on(form)) if "tables" in form else printouts(visit.now)
    return visit.show("speaker/printouts.html", view)


@router.post("/kit")
async def printed_kit(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    night, tables, tally_on = visit.night, form.number("tables", "Tables", 1, MAX_TABLES), _tally_on(form)
    parts, pages = _parts(form), Contents(night, tables, tally_on).pages()
    if not any(pages[part] for part in parts):
        raise malformed("Choose at least one thing to print.")
    codes = visit.live.keys.short_codes(visit.now.allows.tables_with_codes(tables))
    links = {table: visit.link(Role("table", number=table)) for table in codes} if "qr" in form else None
    join_link = visit.link(JOIN) if "qr" in form else None
    paper, terms = _paper(form), visit.now.terms
    return await _printed(
        visit,
        "-printouts.pdf",
        lambda: make_kit(
            night,
            paper=paper,
            parts=parts,
            tally_on=tally_on,
            codes=codes,
            table_links=links,
            join_link=join_link,
            tables=tables,
            terms=terms,
        ),
    )


@router.get("/results")
async def results_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/results.html", None)


@router.post("/results")
async def results(visit: SpeakerVisit) -> Response:
    form, night = await read_form(visit.request), visit.night
    if form["kind"] == "pdf":
        return await _printed(visit, "-winners.pdf", lambda: winners_notice(night, _paper(form)))
    if form["kind"] == "csv":
        return download(await aside(results_csv, night), night.details.title, "-results.csv", "text/csv")
    return download(await aside(results_xlsx, night), night.details.title, "-results.xlsx", XLSX)


@router.get("/file")
async def download_night(visit: SpeakerVisit) -> Response:
    return night_file(visit.live, await visit.site.backup(visit.live))


@router.post("/treasurer")
async def for_the_treasurer(visit: SpeakerVisit) -> Response:
    form, night = await read_form(visit.request), visit.night
    if form["kind"] == "pdf":
        return await _printed(visit, "-money.pdf", lambda: treasurers_page(night, _paper(form)))
    return download(await aside(treasurers_xlsx, night), night.details.title, "-money.xlsx", XLSX)


@router.post("/fuller")
async def use_the_fuller_backup(visit: SpeakerVisit) -> Response:
    if "no" in await read_form(visit.request):
        return done(say=await recovery.decline(visit.site.nights, visit.live.code))
    await recovery.recover(await visit.site.groups(), visit.live.code)
    return done(f"{visit.base}/speaker", "The night is restored.")
