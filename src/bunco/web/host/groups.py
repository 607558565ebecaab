"""A group that plays again and again, and its season."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from starlette.responses import Response

from ... import season
from ...game.commands import Command
from ...game.errors import malformed
from ...game.night import Night
from ...game.reading import command, header
from ...live.errors import Denied
from ...live.hall import Hall
from ...store.records import Group, NightRow, Notes
from ..access import site_of
from ..bodies import read_form
from ..render import XLSX, download, page
from ..visit import done

router = APIRouter(prefix="/host")


class Season(NamedTuple):
    group: Group
    rows: list[NightRow]  # oldest first
    members: list[season.Member]


def _same_again(night: Night) -> list[Command]:
    look = night.look
    commands = [command("decorate", colour=look.colour, logo=look.logo, gifts=dict(look.gifts))]
    sheets = night.sheets()
    for player in night.players.values():
        came = player.here or any(sheets[player.id])
        commands.append(command("add_player", player=player.id, name=player.name, here=came))
        if player.stays_at:
            commands.append(command("update_player", player=player.id, stays_at=player.stays_at))
    anyone_came = night.present or any(map(any, sheets.values()))
    return [*commands, command("seat")] if anyone_came else commands


@router.post("/nights/{code}/again")
async def same_group_again(request: Request, code: str) -> Response:
    hall = site_of(request).hall
    row = await hall.row(code)
    night = await hall.night(row)
    group = row.group or await hall.on_disk(hall.database.add_group, night.look.title)
    await hall.on_disk(hall.database.set_group, code, group)
    notes = Notes(rounds_follow=row.notes.rounds_follow, pause=row.notes.pause)
    room = await hall.create(header(night.look.title, night.rules.model_dump()), _same_again(night), notes, group)
    return done(f"/n/{room.code}/speaker", "Same guests, same rules. Untick anyone who is away under Door.")


async def _group(hall: Hall, id: int) -> Group:
    group = (await hall.on_disk(hall.database.groups)).get(id)
    if group is None:
        raise Denied("not_found", "There is no such group on this laptop.")
    return group


async def _season(hall: Hall, id: int) -> Season:
    group = await _group(hall, id)
    rows = [row for row in reversed(await hall.on_disk(hall.database.nights)) if row.group == id and not row.deleted]
    return Season(group, rows, season.members([await hall.night(row) for row in rows], group.merges))


@router.get("/groups/{id}")
async def group_page(request: Request, id: int) -> Response:
    hall = site_of(request).hall
    group, rows, members = await _season(hall, id)
    loose = [r for r in await hall.on_disk(hall.database.nights) if not (r.group or r.deleted or r.notes.practice)]
    played = len({place for member in members for place in member.sheets})
    records = season.records(members)
    return page("host/group.html", group=group, rows=rows, members=members, records=records, played=played, loose=loose)


@router.get("/groups/{id}/season.xlsx")
async def season_spreadsheet(request: Request, id: int) -> Response:
    from ...paper.spreadsheet import workbook

    group, rows, members = await _season(site_of(request).hall, id)
    totals: list[list[str | int | float]] = [
        ["Name", "Nights", "Rounds", "Wins", "Losses", "Buncos", "Prizes", "Wins a round", "Buncos a round"]
    ]
    nights: list[list[str | int | float]] = [["Date", "Night", "Name", "Wins", "Losses", "Buncos", "Minis"]]
    for m in members:
        counts = [m.total("wins"), m.total("losses"), m.total("buncos"), m.prizes]
        totals.append([m.name, len(m.sheets), m.rounds, *counts, round(m.rate("wins"), 3), round(m.rate("buncos"), 3)])
    for place, row in enumerate(rows):
        played = (member for member in members if place in member.sheets)
        nights += ([row.created_at[:10], row.blurb.title, m.name, *m.sheets[place]] for m in played)
    return download(workbook({"Season": totals, "Nights": nights}), group.name, "-season.xlsx", XLSX)


@router.post("/groups/{id}")
async def change_group(request: Request, id: int) -> Response:
    hall, form = site_of(request).hall, await read_form(request)
    group = await _group(hall, id)
    if "night" in form:
        await hall.on_disk(hall.database.set_group, (await hall.row(form["night"])).code, id)
    elif "part" in form:
        group = group._replace(merges={old: new for old, new in group.merges.items() if old != form["part"]})
    elif "into" in form:
        if not (form["name"] and form["into"]) or season.spelling(form["name"]) == season.spelling(form["into"]):
            raise malformed("Choose two different names to merge.")
        group = group._replace(merges=season.merged(group.merges, form["name"], form["into"]))
    else:
        group = group._replace(name=form.name("title", "the group's name"))
    await hall.on_disk(hall.database.save_group, group)
    return done(say="Saved.")
