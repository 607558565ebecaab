"""Entering or correcting one table's result, in the round under way or an ended one."""

from collections import Counter
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.game.limits import MAX_COUNT, MAX_GAMES, MAX_TABLES, MAX_TARGETS
from bunco.game.state.sheets import ROLLED
from bunco.running.rounds.results import (
    RoundTable,
    enter_result,
    under_way,
)
from bunco.views.speaker.result import result_form
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.visit import SpeakerVisit, Visit

router = APIRouter()


@router.get("/result")
async def result_page(visit: SpeakerVisit, game: int, round: int, table: int) -> Response:
    if min(game, round, table) < 1:
        raise malformed("Rounds and tables are numbered from 1.")
    return visit.show("speaker/result.html", result_form(visit.now, RoundTable(game=game, round=round, table=table)))


@router.post("/result")
async def save_result(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    at = _where(visit, form)
    picked = set(form["team"].split() or form.all("seat"))
    if picked and (len(picked) != 2 or not picked <= set("1234")):
        raise malformed("Tap the two players who won.")
    seats = sorted(map(int, picked))
    rolls: dict[str, Any] = {column: _rollers(form, column) for column in ROLLED if _edited(form, column)}
    if _edited(form, "points"):
        rolls["points"] = [form.number(f"points:{team}", "Each team's points", 0, MAX_COUNT) for team in "01"]
    back = "" if under_way(visit.night, at) else f"/history?game={at.game}&round={at.round}"
    return await visit.send(form, lambda night: enter_result(night, at, form["was"], seats, rolls), go=back)


def _where(visit: Visit, form: Form) -> RoundTable:
    return RoundTable(
        game=form.number("game", visit.night.terms.game.cap, 1, MAX_GAMES),
        round=form.number("round", "Round", 1, MAX_TARGETS),
        table=form.number("table", "Table", 1, MAX_TABLES),
    )


def _edited(form: Form, column: str) -> bool:
    """A count that the Speaker left alone is not sent, so that it cannot wipe a Bunco tapped meanwhile."""
    return any(form[f"{column}:{p}"] != form[f"was-{column}:{p}"] for p in form.starting(f"{column}:"))


def _rollers(form: Form, column: str) -> list[str]:
    counts = {p: form.number(f"{column}:{p}", "Each player's count", 0, 99) for p in form.starting(f"{column}:")}
    return list(Counter(counts).elements())
