"""A host's own settings on a shared server: her link, her space, and taking everything away."""

import asyncio
import math

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from bunco.game.errors import malformed
from bunco.game.limits import MB
from bunco.live import everything
from bunco.live.group_nights import replace_the_speakers_links
from bunco.running.actions import Choice, Question
from bunco.views.host.server import ServerSettings
from bunco.web.host import HOST_ONLY
from bunco.web.http import access
from bunco.web.http.bodies import read_form
from bunco.web.http.heavy import heavy_job
from bunco.web.http.render import download, fragment, page
from bunco.web.http.visit import done
from bunco.web.shared.host_site import HostSite
from bunco.web.shared.lobby import lobby_of

router = APIRouter(prefix="/host", dependencies=HOST_ONLY)


def _site(request: Request) -> HostSite:
    site = access.site_of(request)
    assert isinstance(site, HostSite)
    return site


def _link(request: Request) -> str:
    return f"{_site(request).network.url}/go/host/{access.hosts_key(request)}"


@router.get("/welcome")
async def welcome(request: Request) -> Response:
    return page("shared/welcome.html", link=_link(request))


@router.get("/device")
async def settings_page(request: Request) -> Response:
    site = _site(request)
    rows = [row for row in await site.nights.on_disk(site.nights.database.nights) if not row.is_practice]
    await site.measure()
    view = ServerSettings(
        _link(request),
        megabytes=math.ceil(site.size / MB),
        most_megabytes=site.policy.limits.megabytes,
        nights=sum(not row.deleted for row in rows),
        most_nights=site.policy.limits.nights,
        deleted=sum(row.deleted for row in rows),
        erased_after=site.policy.erase_after,
    )
    return page("shared/settings.html", view=view)


@router.get("/everything")
async def download_everything(request: Request) -> Response:
    groups = await _site(request).groups()
    async with heavy_job():
        return download(await everything.zipped(groups), "Bunco", "-everything.zip", "application/zip")


@router.post("/erase-deleted")
async def erase_the_deleted_nights(request: Request) -> Response:
    site = _site(request)
    async with heavy_job():
        await site.nights.erase_the_deleted()
        await asyncio.to_thread(site.folder.erase_the_damaged)
    await site.measure()
    return done(say="Your deleted nights are erased.")


@router.post("/erase")
async def erase_everything(request: Request) -> Response:
    form = await read_form(request)
    if form["sure"].casefold() != "erase":
        raise malformed("Nothing was erased. To go ahead, type the word erase in the box.")
    if (watched := _site(request).nights.watched()) and "anyway" not in form:
        said = f"Someone has “{watched[0].night.details.title}” open right now, and would lose it."
        raise Question(said, [Choice("Erase everything anyway", fields={"anyway": "yes"})])
    await lobby_of(request).erase(_site(request).id, staying=1)
    response = JSONResponse({"page": fragment("shared/erased.html")}, headers={"Clear-Site-Data": '"storage"'})
    response.delete_cookie(f"{access.COOKIE}host")
    return response


@router.post("/groups/{id:int}/link")
async def replace_a_groups_link(request: Request, id: int) -> Response:
    site = _site(request)
    (groups := await site.groups()).history(id)
    async with heavy_job():
        await asyncio.to_thread(site.hosts.new_group_key, id)
        site.turn_away_the_lapsed()
        await replace_the_speakers_links(groups, id)
    return done(say="The old link no longer works. Send this new one to the next host.")
