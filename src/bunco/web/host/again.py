"""Planning a group's next night from an earlier one."""

from datetime import date

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.edition import edition
from bunco.game.format.reading import command
from bunco.group import next_night
from bunco.group.overview import Overview
from bunco.live.group_nights import set_up_again
from bunco.views.host.again import again_form
from bunco.web.host.groups import today
from bunco.web.host.once import once
from bunco.web.http.access import site_of
from bunco.web.http.bodies import read_form
from bunco.web.http.render import page
from bunco.web.http.visit import done
from bunco.web.speaker.invite import when_and_where

router = APIRouter(prefix="/host/nights/{code}/again")


@router.get("")
async def again_page(request: Request, code: str) -> Response:
    site = site_of(request)
    groups = await site.groups()
    row = await site.nights.row(code)
    view = again_form(code, row.group, await groups.overview_for(row), today())
    return page("host/again.html", view=view, seen=len(await site.nights.on_disk(site.nights.database.nights)))


@router.post("")
async def play_again(request: Request, code: str) -> Response:
    site, form = site_of(request), await read_form(request)

    when, groups = when_and_where(form), await site.groups()
    command("decorate", **when)  # refuses an invalid date
    away = {id: form[f"for:{id}"] and form.name(f"for:{id}", "a name") for id in form.all("away")}

    def plan(group: Overview) -> next_night.NextNight:
        suggested = next_night.suggestion(group, today())
        day = date.fromisoformat(when["date"]) if when["date"] else suggested.day
        is_suggested = form["title"] in ("", suggested.title)
        title = next_night.title_on(day, group) if is_suggested else form.name("title", "the night's name")
        next_night.check_none_is_waiting(group, agreed="another" in form)
        if when["place"] == suggested.place and when["host"] != suggested.host:
            when["place"] = next_night.place_of(when["host"], group)
        uid = next_night.uid_for(group, day)
        subs = next_night.subs_for(group, uid, away, form.raw)
        return next_night.NextNight(uid, title=title, when=when, playing=next_night.who_plays(group, subs), subs=subs)

    live = await once(request, form, lambda: set_up_again(groups, code, plan))
    return done(f"{edition.root}/n/{live.code}/speaker/invite")
