"""A host's own settings on a shared server: her link, her space, and taking everything away."""

import asyncio
import io
import math
import zipfile
from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from bunco.game.errors import malformed
from bunco.game.limits import MB
from bunco.group.group_file import ENDING
from bunco.live import group_files, recovery
from bunco.live.errors import Denied
from bunco.live.group_nights import replace_the_speakers_links
from bunco.store.backup_files import file_name
from bunco.views.host.server import ServerSettings
from bunco.web.host import HOST_ONLY
from bunco.web.http import access
from bunco.web.http.bodies import read_form
from bunco.web.http.heavy import heavy_job
from bunco.web.http.render import download, fragment, page, safe_name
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
    """Each file in it opens in any Bunco."""
    site, zipped = _site(request), io.BytesIO()
    groups = await site.groups()
    async with heavy_job():
        with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:

            async def put(name: str, data: bytes) -> None:
                await asyncio.to_thread(archive.writestr, name, data)

            for row in (row for row in await groups.rows() if not (row.is_practice or row.is_damaged)):
                name = file_name(row.listing.title, row.created_at, row.code)
                with suppress(Denied, ValueError):  # a damaged night is in its backup, below
                    await put(
                        f"{'Deleted nights' if row.deleted else 'Nights'}/{name}",
                        b"".join(await site.nights.stored(row)),
                    )
            for offer in await recovery.offers(site.nights):
                if offer.backup:
                    await put(
                        f"Backups/{offer.backup.path.name}", await asyncio.to_thread(offer.backup.path.read_bytes)
                    )
            for id, history in list(groups.histories.items()):
                await put(
                    f"Groups/{safe_name(history.group.name)}-{id}{ENDING}", await group_files.group_file(groups, id)
                )
    return download(zipped.getvalue(), "Bunco", "-everything.zip", "application/zip")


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
    if (await read_form(request))["sure"].casefold() != "erase":
        raise malformed("Nothing was erased. To go ahead, type the word erase in the box.")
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
