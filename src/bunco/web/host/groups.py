"""A group's page: its seasons, its nights, its kitty and its file."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from typing import get_args

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.edition import edition
from bunco.game.errors import malformed
from bunco.game.limits import MAX_LINE
from bunco.group import edits
from bunco.group.facts import Rhythm, Said
from bunco.group.group_file import ENDING
from bunco.group.overview import Overview
from bunco.live import chance, group_files
from bunco.views.host.group import LooseNight, News, group_page
from bunco.web.http.access import admit_host, hosts_key, site_of
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.heavy import aside, heavy_job
from bunco.web.http.render import XLSX, download, holding, page, pdf
from bunco.web.http.visit import done

router = APIRouter(prefix="/host/groups/{id:int}")


def today() -> date:
    return datetime.now(UTC).astimezone().date()


def new_id(request: Request, form: Form) -> str:
    """The same for two taps on one button, and different on every other page and laptop."""
    return form.fingerprint(request.url.path) or chance.new_id()


async def change(request: Request, edit: Callable[[Overview], Iterable[Said]], go: str | None = None) -> Response:
    """`go` is where to go afterwards, from the group's own address."""
    id = request.path_params["id"]
    await (await site_of(request).groups()).change(id, edit)
    return done(None if go is None else f"{edition.root}/host/groups/{id}{go}", "Saved.")


@router.get("")
async def the_group(request: Request, id: int, season: int = 0) -> Response:
    site, is_hers = site_of(request), bool(hosts_key(request))
    groups = await site.groups()
    group, damaged = await groups.overview(id, season)
    rows = await groups.rows()
    unfinished = {row.code for row in rows if row.listing.phase != "finished"}
    loose = [
        LooseNight(row.code, title=row.listing.title, day=row.day)
        for row in rows
        if is_hers and not (row.group or row.deleted or row.is_practice)
    ]
    reports = await groups.nights.on_disk(groups.tables.news, id)
    news = News(damaged, rivalries=await group_files.rivalries(groups, id), reports=reports)
    around = {"link": site.group_link(id), "is_hers": is_hers, "seen": chance.new_id()}
    return await asyncio.to_thread(
        lambda: page("host/group.html", 200, view=group_page(id, group, news, loose, unfinished), **around)
    )


@router.get("/season.xlsx")
async def season_spreadsheet(request: Request, id: int, season: int = 0) -> Response:
    from bunco.printing.season import season_xlsx

    group, _ = await (await site_of(request).groups()).overview(id, season)
    return download(await aside(season_xlsx, group), group.name, "-season.xlsx", XLSX)


@router.post("/schedule")
async def hosting_schedule(request: Request, id: int) -> Response:
    from bunco.printing.schedule import schedule_page

    form, (group, _) = await read_form(request), await (await site_of(request).groups()).overview(id)
    return await pdf(
        lambda: schedule_page(group, today(), "a4" if form["paper"] == "a4" else "letter"), group.name, "-schedule.pdf"
    )


@router.get("/file")
async def group_file(request: Request, id: int) -> Response:
    groups = await site_of(request).groups()
    name, rows = groups.history(id).group.name, await groups.rows(id)
    # Read first, so that a change made meanwhile is not taken to be in the file.
    progress = await groups.nights.on_disk(groups.nights.database.progress, rows)
    async with heavy_job():
        file = download(await group_files.group_file(groups, id), name, ENDING, "application/x-ndjson")
    return holding(file, {code: progress[code] for code in progress if code not in groups.nights.damaged})


@router.post("/news")
async def put_the_news_away(request: Request, id: int) -> Response:
    groups = await site_of(request).groups()
    await groups.nights.writer.save(groups.tables.set_news, id, [])
    return done()


@router.post("/choice")
async def choose_a_version(request: Request, id: int) -> Response:
    groups, form = await site_of(request).groups(), await read_form(request)
    groups.history(id)
    rival = form.number("rival", "The version", 1, 10**8)
    await group_files.choose(groups, id, rival, keep_theirs=form["keep"] == "theirs", seen=form["here"])
    return done(say="Saved, with the payments from both. The other version is under “Restore a night”.")


@router.post("")
async def change_a_night(request: Request, id: int) -> Response:
    groups, form = await site_of(request).groups(), await read_form(request)
    groups.history(id)
    row, season = (
        await groups.nights.row(form["night"]),
        form.number("season", "The season", 1, 1000) if form["season"] else None,
    )
    if "out" in form or "leave" in form or row.group == id:
        said = (
            {"belongs": False}
            if "leave" in form
            else {"counted": "out" not in form} | ({"season": season} if season else {})
        )
        return await change(
            request, lambda group: [{"about": "night", "night": row.identity, **said}] * (row.group == id)
        )
    admit_host(request)  # the group's link opens no night outside the group
    await groups.add_night(id, row.code, form["same"], season)
    return done(say="Saved.")


@router.post("/seasons")
async def start_or_undo_a_season(request: Request, id: int) -> Response:
    form = await read_form(request)
    latest, name = form.number("latest", "The season", 1, 999), form.optional_name("name", "the season's name")
    if "undo" in form:
        return await change(request, lambda group: [{"about": "season", "number": latest, "removed": True}], go="")
    return await change(request, lambda group: edits.new_season(group, latest, name, today()), go="")


@router.post("/words")
async def name_the_group(request: Request, id: int) -> Response:
    form = await read_form(request)
    wanted = {"name": form.name("title", "the group's name"), "reminder": " ".join(form["reminder"].split()) or None}
    if len(wanted["reminder"] or "") > MAX_LINE:
        raise malformed(f"The reminder's last line can have {MAX_LINE} characters at most.")

    def edit(group: Overview) -> list[Said]:
        said = {field: value for field, value in wanted.items() if value != getattr(group.history.group, field)}
        return [{"about": "group", **said}] if said else []

    return await change(request, edit)


@router.post("/rhythm")
async def say_when_it_meets(request: Request, id: int) -> Response:
    form = await read_form(request)
    rhythm = form["rhythm"] if form["rhythm"] in get_args(Rhythm) else None
    said = {"about": "group", "rhythm": rhythm, "weekday": form.number("weekday", "The day", 0, 6)}
    return await change(request, lambda group: [said])


@router.post("/kitty")
async def record_in_the_kitty(request: Request, id: int) -> Response:
    form = await read_form(request)
    if entry := form.raw("entry"):
        said = {"about": "kitty", "entry": entry, "removed": "remove" in form}
        return await change(request, lambda group: [said] * (entry in group.history.kitty))
    what, cents = form.name("what", "what it's for"), form.signed_cents()
    return await change(
        request, lambda group: edits.record_in_the_kitty(group, new_id(request, form), today(), what, cents)
    )
