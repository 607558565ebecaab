"""The list of nights, and restoring and deleting them."""

from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.edition import edition
from bunco.game.errors import malformed
from bunco.game.limits import MAX_NIGHT_BYTES
from bunco.group.facts import History
from bunco.group.group_file import is_a_group
from bunco.live import everything, group_files, recovery
from bunco.live.errors import Denied
from bunco.running.setup.practice import LEARNER, practice_game
from bunco.views.host.first_page import first_page, restoring
from bunco.web.api.routes import night_file
from bunco.web.host.once import once
from bunco.web.http import access
from bunco.web.http.bodies import read_form
from bunco.web.http.heavy import heavy_job
from bunco.web.http.render import page
from bunco.web.http.visit import done, home_of

router = APIRouter(prefix="/host")


@router.get("")
async def host_page(request: Request) -> Response:
    site = access.site_of(request)
    groups: dict[int, History] = {}
    with suppress(Denied):  # a full disk must not keep the host from her nights
        groups = (await site.groups()).histories
    rows = await site.nights.on_disk(site.nights.database.nights)
    view = first_page(rows, {id: history.group.name for id, history in groups.items()})
    progress = {} if edition.keeps_backups else await site.nights.on_disk(site.nights.database.progress, rows)
    offers = await recovery.offers(site.nights)
    server = site.on_a_server(request)
    return page("host/home.html", view=view, progress=progress, offers=offers, server=server, seen=len(rows))


@router.get("/restore")
async def restore_page(request: Request) -> Response:
    nights = access.site_of(request).nights
    rows = await nights.on_disk(nights.database.nights)
    has_backups_to_open = edition.keeps_backups and not nights.folder.is_shared
    view = restoring(rows, str(nights.folder.backups) if has_backups_to_open else None)
    return page("host/restore.html", view=view, seen=len(rows))


@router.post("/practice")
async def practice(request: Request) -> Response:
    live = await access.site_of(request).nights.create(practice_game())
    role = live.role_of(LEARNER)
    response = done(home_of(live, role))
    access.remember(response, request, role, live.keys.key(role), live.code)
    return response


@router.post("/restore")
async def restore(request: Request) -> Response:
    form = await read_form(request, MAX_NIGHT_BYTES, "A night's file")
    if "file" not in form.files:
        raise malformed("First choose the file to restore. Its name usually ends in .jsonl.")
    groups, file = await access.site_of(request).groups(), form.files["file"][1]
    async with heavy_job():
        if everything.is_a_zip(file):
            return done(f"{edition.root}/host", await everything.take_in(groups, file))
        if is_a_group(file):
            id, news = await group_files.take_in(groups, file)
            return done(f"{edition.root}/host/groups/{id}", " ".join(news[:2]))
        live, same_signs = await once(request, form, lambda: recovery.restore_a_file(groups, file, form["keep"]))
    signs = "Your table signs still work" if same_signs else "You'll need to print new table signs"
    phones = f" {signs}. Ask guests to scan the code on the big screen again." if edition.has_phones else ""
    return done(f"{edition.root}/n/{live.code}/speaker", f"The night is restored.{phones}")


@router.post("/nights/{code}/recover")
async def recover(request: Request, code: str) -> Response:
    site = access.site_of(request)
    if "no" in await read_form(request):
        return done(say=await recovery.decline(site.nights, code))
    live = await recovery.recover(await site.groups(), code)
    return done(f"{edition.root}/n/{live.code}/speaker", "The night is restored.")


@router.get("/nights/{code}/file")
async def download_night(request: Request, code: str) -> Response:
    site = access.site_of(request)
    live = await site.nights.open(code)
    return night_file(live, await site.backup(live))


@router.post("/nights/{code}/delete")
async def delete(request: Request, code: str) -> Response:
    groups, form = await access.site_of(request).groups(), await read_form(request)
    await groups.set_deleted(code, True, agreed="agreed" in form)
    return done(say="The night is deleted. To bring it back, tap “Restore a night”.")


@router.post("/nights/{code}/bring-back")
async def bring_back(request: Request, code: str) -> Response:
    await (await access.site_of(request).groups()).set_deleted(code, False)
    return done(f"{edition.root}/host", "The night is back.")
