"""The table pad, for a table's own link or for a player who scores wherever she sits."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import TypeAdapter
from starlette.responses import JSONResponse, Response

from ..game.commands import AtTable
from ..game.dice import outcome_of
from ..game.errors import Refused, malformed
from ..game.fields import PlayerId
from ..game.limits import MAX_COMMAND_BYTES
from ..game.prizes import next_prize
from ..game.reading import read_as
from ..game.signs import sign
from ..game.table import credited
from ..live import chance
from ..live.draft import Draft
from ..live.errors import Denied
from ..store.keys import Role
from ..store.records import Hand, SetAside
from . import access
from .bodies import read_body, read_form
from .moves import last_table, leaving, place_of
from .visit import Visit, done

router = APIRouter(prefix="/n/{code}")

_REPORT = TypeAdapter(SetAside)
_UNDOABLE = 8  # saved entries that a freshly loaded pad can undo with no network
_MOST_SET_ASIDE = 5_000


def _scorer(role: Role) -> bool:
    return role.speaks or role.kind in ("table", "player")


def pad_state(visit: Visit, table: int | None, role: Role) -> dict[str, Any] | None:
    """All that the pad needs to go on scoring this round with no network."""
    night = visit.night
    score = visit.room.news(table, _UNDOABLE)
    if not (score and table and night.playing):
        return None
    seats = night.tables[table - 1].seats
    game, round = night.game_and_round
    return {
        "night": visit.room.code,
        "key": visit.room.keys.key(role),
        "me": visit.room.player_of(role),
        "game": game,
        "round": round,
        "target": night.target,
        "bellAt": night.rules.bell_at,
        "practice": visit.room.notes.practice,
        "app": night.rules.dice == "app",
        "seats": seats,
        "names": visit.room.names.short(seats),
        "credited": [credited(seats, seat, night.rules) for seat in (1, 2, 3, 4)],
        "effects": {outcome: effect._asdict() for outcome, effect in night.playing.effects.items()},
        "score": score,
    }


def pad_page(visit: Visit, table: int | None, role: Role, me: PlayerId | None) -> Response:
    room, night = visit.room, visit.night
    state = pad_state(visit, table, role)
    came_from = last_table(room, me) if me else table
    return visit.page(
        "pad.html" if state else "pad_waiting.html",
        seat="me" if me else table,
        table=table,
        me=me,
        state=state,
        hand_up=role.tag in room.notes.hands,
        place=place_of(room, me) if me else None,
        sign=sign(night.rules.movement, table, len(night.tables)) if state and table else None,
        stayers=[p for p in state["seats"] if p and night.players[p].stays_at] if state else [],
        came_from=came_from,
        leaving=leaving(room, came_from),
        contest=None if state else next_prize(night),
    )


async def _table_visit(request: Request, table: int) -> Visit:
    visit = await Visit.of(request, access.speaker_or(Role("table", table)))
    if not 1 <= table <= visit.room.most_tables:
        raise Denied("not_found", f"This night has no table {table}.")
    return visit


@router.get("/table/{table:int}")
async def table_pad(request: Request) -> Response:
    table = request.path_params["table"]
    return pad_page(await _table_visit(request, table), table, Role("table", table), None)


@router.post("/table/{table:int}/hand")
async def table_hand(request: Request, table: int) -> Response:
    return await set_hand(await _table_visit(request, table), Role("table", table), Hand(table=table))


async def set_hand(visit: Visit, role: Role, hand: Hand) -> Response:
    up = (await read_form(visit.request))["up"] == "yes"

    def edit(draft: Draft) -> None:
        others = {tag: raised for tag, raised in draft.notes.hands.items() if tag != role.tag}
        draft.note(hands=others | ({role.tag: hand} if up else {}))

    await visit.room.edit(edit)
    return done(say="The Speaker can see your hand." if up else None)


@router.post("/throw")
async def throw(request: Request) -> Response:
    """For a table with no dice that is counting points. It is not recorded: the table taps what it is worth."""
    night = (await Visit.of(request, _scorer)).night
    dice = chance.throw()
    return JSONResponse({"dice": dice, "outcome": outcome_of(dice, night.target, night.rules)})


@router.post("/set-aside")
async def set_aside(request: Request) -> Response:
    """Any scorer may report on any table, since a phone carries its unsent taps along as its owner moves."""
    room = (await Visit.of(request, _scorer)).room
    report = read_as(_REPORT, await read_body(request, MAX_COMMAND_BYTES, "A report"))
    if report.settled or not all(isinstance(tap, AtTable) for tap in report.taps):
        raise malformed("Only a table's own taps can be set aside.")

    def edit(draft: Draft) -> None:
        if len(room.set_aside) >= _MOST_SET_ASIDE:
            raise Refused("too_large", f"A night keeps {_MOST_SET_ASIDE:,} sets of refused taps at most.")
        if report.id not in room.set_aside:
            draft.set_aside[report.id] = report

    await room.edit(edit)
    return done()
