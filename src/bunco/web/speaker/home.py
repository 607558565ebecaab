"""What the home screen sends."""

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from bunco.game.format.reading import command
from bunco.game.limits import MAX_COUNT, MAX_POINTS, MAX_TABLES
from bunco.guest_list import names_in
from bunco.live.draft import Draft
from bunco.running.guests.walk_ins import walk_in
from bunco.running.home import scores
from bunco.running.home.friends import tap_a_name
from bunco.running.money.friends_pot import everyone_paid, set_the_pot
from bunco.running.rounds.results import RoundTable
from bunco.views.home.screen import ended_round
from bunco.web.forms.bunco_form import round_in
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.visit import RoomVisit, SpeakerVisit, Visit, done

router = APIRouter()


def _table(visit: Visit, form: Form) -> RoundTable:
    return scores.table_in(visit.night, round_in(form), form.number("table", "The table", 1, MAX_TABLES))


def _answers(form: Form) -> dict[str, str]:
    return {key: form.raw(key) for key in ("means", "instead_of", "place")}


@router.get("/fix")
async def an_ended_round(visit: RoomVisit, round: int | None = None) -> Response:
    if view := ended_round(visit.now, round):
        return visit.show("home/fix.html", view)
    return RedirectResponse(f"{visit.base}/speaker", 303)


@router.post("/home/points")
async def count_points(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    team, points = form.number("team", "The team", 0, 1), form.number("points", "The points", 1, MAX_POINTS)
    return await visit.send(form, lambda night: scores.count_points(_table(visit, form), team, points))


@router.post("/home/winners")
async def say_who_won(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    at, team = _table(visit, form), form.number("team", "The team", 0, 1)
    return await visit.send(form, lambda night: scores.say_who_won(visit.in_full(night), at, team, _answers(form)))


@router.post("/home/totals")
async def give_totals(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    at, points = _table(visit, form), [form.number(f"points:{n}", "Each team's points", 0, MAX_COUNT) for n in "01"]
    return await visit.send(form, lambda night: scores.give_totals(visit.in_full(night), at, points, _answers(form)))


@router.post("/home/name")
async def tap_on_a_name(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    index, player = round_in(form) if form["round"] else None, form.raw("player")
    return await visit.send(form, lambda night: tap_a_name(visit.in_full(night), index, player, _answers(form)))


@router.post("/home/latecomer")
async def add_a_friend(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)
    names = names_in(form.name("name", "a name"))
    return await visit.send(
        form, lambda night: walk_in(night, names, True, form.raw, is_a_regular=night.has_guest_list)
    )


@router.post("/home/tables")
async def limit_the_tables(visit: SpeakerVisit) -> Response:
    """The host is asking for new seats, so there is no warning that the seats will change."""
    most = (await read_form(visit.request)).number("most", "The number of tables", 1, MAX_TABLES)

    def edit(draft: Draft) -> None:
        limit = most if 4 * most < len(draft.night.players) else 0  # no limit if all fit, so latecomers get seats
        draft.take([command("set_rules", rules={"most_tables": limit})], visit.role)

    await visit.live.edit(edit)
    return done()


@router.post("/home/pot")
async def have_a_pot(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    cents = form.cents("fee", "The amount each friend puts in")
    return await visit.send(form, lambda night: set_the_pot(night, cents))


@router.post("/home/paid")
async def fill_the_pot(visit: SpeakerVisit) -> Response:
    return await visit.send(await read_form(visit.request), everyone_paid)


@router.post("/home/phones")
async def let_phones_in(visit: SpeakerVisit) -> Response:
    await visit.live.note(phones_at_home=True)
    return done()
