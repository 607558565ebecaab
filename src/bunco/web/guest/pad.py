"""The score pad, for a table's own link or for a player who scores at each table in turn."""

from typing import cast

from fastapi import APIRouter, Request
from pydantic import TypeAdapter
from starlette.responses import JSONResponse, Response

from bunco.game.errors import malformed
from bunco.game.fields import Id
from bunco.game.format.commands import AtTable
from bunco.game.format.reading import read_as
from bunco.game.limits import MAX_COMMAND_BYTES
from bunco.game.rules.dice import outcome_of
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.running.notes import Hand, RefusedTaps
from bunco.running.rounds.refused_taps import check_room_for
from bunco.running.situation import Situation
from bunco.store.keys import JOIN, Role
from bunco.views.guest.pad import pad_page
from bunco.views.guest.pad_state import Connection, Score
from bunco.views.guest.pad_waiting import waiting_page
from bunco.views.guest.phone import Device
from bunco.web.http import access
from bunco.web.http.bodies import read_body, read_form
from bunco.web.http.visit import Visit, done

router = APIRouter(prefix="/n/{code}")

_REPORT = TypeAdapter(RefusedTaps)
_IDS = TypeAdapter(list[Id])
_UNDOABLE = 8  # saved entries that a freshly loaded pad can undo with no network


def _scorer(role: Role) -> bool:
    return role.speaks or role.kind in ("table", "player")


async def device_of(visit: Visit, role: Role, table: int | None) -> Device:
    """Keys are slow to check, so that is done only where the host is likely to be on a score pad."""
    allows, me = visit.now.allows, visit.live.player_of(role)
    return Device(
        me=me,
        table=table,
        hand_is_up=role.tag in visit.live.notes.hands,
        is_the_hosts=(allows.app_throws or not allows.other_devices)
        and await access.also_speaks(visit.request, visit.live.code),
    )


def situation_for_a_phone(visit: Visit) -> Situation:
    """Whether a roll-off is announced can depend on who is connected, which costs more to find."""
    return visit.live.in_full() if visit.night.played_out else visit.now


def may_rejoin(visit: Visit) -> bool:
    """Whether this phone has the link for joining, and so can pick another name."""
    return any(map(access.speaker_or(JOIN), access.roles_held(visit.request, visit.live)))


async def show_pad(visit: Visit, role: Role, table: int | None) -> Response:
    live, device = visit.live, await device_of(visit, role, table)
    if live.night.playing and (score := live.news(table, _UNDOABLE)):
        connection = Connection(night=live.code, key=live.keys.key(role), score=cast(Score, score))
        return visit.show("guest/pad.html", pad_page(visit.now, device, connection))
    # Keys are slow to check, and the answer is only used before play starts.
    rejoins = live.night.phase == "setup" and may_rejoin(visit)
    return visit.show("guest/pad_waiting.html", waiting_page(situation_for_a_phone(visit), device, rejoins))


async def _table_visit(request: Request, table: int) -> Visit:
    visit = await Visit.of(request, access.speaker_or(Role("table", number=table)))
    if not 1 <= table <= visit.now.roster.most_tables:
        raise Denied("not_found", f"This night has no {visit.night.terms.table(table)}.")
    return visit


@router.get("/table/{table:int}")
async def table_pad(request: Request) -> Response:
    table = request.path_params["table"]
    return await show_pad(await _table_visit(request, table), Role("table", number=table), table)


@router.post("/table/{table:int}/hand")
async def table_hand(request: Request, table: int) -> Response:
    return await set_hand(await _table_visit(request, table), Role("table", number=table), Hand(table=table))


async def set_hand(visit: Visit, role: Role, hand: Hand) -> Response:
    up = (await read_form(visit.request))["up"] == "yes"

    def edit(draft: Draft) -> None:
        others = {tag: raised for tag, raised in draft.notes.hands.items() if tag != role.tag}
        draft.note(hands=others | ({role.tag: hand} if up else {}))

    await visit.live.edit(edit)
    return done(say=f"We've told the {visit.now.terms.speaker} that you need help." if up else None)


@router.post("/throw")
async def throw(request: Request) -> Response:
    """For a table with no dice that is counting points. It is not recorded: the table taps what it is worth."""
    night = (await Visit.of(request, _scorer)).night
    dice = chance.throw()
    return JSONResponse({"dice": dice, "outcome": outcome_of(dice, night.target, night.rules)})


@router.post("/saved-taps")
async def saved_taps(request: Request) -> Response:
    """Returns the position of each of these taps that the night has, so a phone can tell what a restore lost."""
    live = (await Visit.of(request, _scorer)).live
    ids = read_as(_IDS, await read_body(request, MAX_COMMAND_BYTES, "A list of taps"))
    return JSONResponse({id: live.ids[id] for id in ids if id in live.ids})


@router.post("/set-aside")
async def refused_taps(request: Request) -> Response:
    """Any scorer may report on any table, since a phone carries its unsent taps along as its owner moves."""
    visit = await Visit.of(request, _scorer)
    live, report = visit.live, read_as(_REPORT, await read_body(request, MAX_COMMAND_BYTES, "A report"))
    if report.settled or not all(isinstance(tap, AtTable) for tap in report.taps):
        raise malformed("Only a table's own taps can be set aside.")

    def edit(draft: Draft) -> None:
        if report.id not in live.refused_taps:
            mine = report.model_copy(update={"by": visit.role.tag})
            check_room_for(mine, (*live.refused_taps.values(), *draft.refused_taps.values()))
            draft.refused_taps[report.id] = mine

    await live.edit(edit)
    return done()
