"""Running the rounds."""

from fastapi import APIRouter
from pydantic import TypeAdapter
from starlette.responses import Response

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.game.format.commands import AnyCommand
from bunco.game.format.reading import command_from, read_as
from bunco.game.state.night import Night
from bunco.live import steady_clock
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.running.actions import Edit
from bunco.running.rounds.refused_taps import use_the_phones
from bunco.store.keys import JOIN
from bunco.views.home.among_friends import actions_in, friends_view
from bunco.views.home.prizes import home_prizes
from bunco.views.home.screen import home_screen
from bunco.views.speaker.giving_prizes import giving_prizes
from bunco.views.speaker.this_round import this_round
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import RoomVisit, SpeakerVisit, Visit, done

router = APIRouter()

_COMMANDS = TypeAdapter(list[AnyCommand], config={"defer_build": True})


async def _group_to_save(visit: Visit) -> int | None:
    """Where there are no backups, a group's night ends with the group's file, which holds every night."""
    if edition.keeps_backups or visit.night.phase != "finished" or visit.role.kind != "host":
        return None
    return (await visit.site.nights.row(visit.live.code)).group


@router.get("")
async def what_is_next(visit: RoomVisit, q: str = "") -> Response:
    group = await _group_to_save(visit)
    now = visit.live.in_full()
    is_over = now.night.played_out
    if now.allows.players_run_it:
        template = "home/prizes.html" if is_over else "home/screen.html"
        if visit.friend:
            return visit.show(template, friends_view(now, q))
        return visit.show(template, home_prizes(now) if is_over else home_screen(now, q, visit.link(JOIN)), group)
    if is_over:
        return visit.show("speaker/giving_prizes.html", giving_prizes(now, steady_clock.now(), q), group)
    reach = visit.site.reach(visit.live) if now.allows.other_devices else None
    return visit.show("speaker/this_round.html", this_round(now, q, steady_clock.now(), visit.link, reach))


@router.post("/send")
async def send(visit: RoomVisit) -> Response:
    """For every button that is just some commands."""
    form = await read_form(visit.request)
    commands = read_as(_COMMANDS, form["commands"].encode(errors="replace"))

    def build(night: Night) -> Edit:
        offered = actions_in(friends_view(visit.in_full(night))) if visit.friend else None
        if offered and not any([*map(command_from, action.commands)] == commands for action in offered):
            raise Refused("stale", "Somebody else already did that step. Check the page to see what's next.")
        return Edit(commands)

    return await visit.send(form, build)


@router.post("/hands")
async def lower_a_hand(visit: SpeakerVisit) -> Response:
    tag = (await read_form(visit.request))["tag"]
    await visit.live.edit(lambda draft: draft.note(hands={t: h for t, h in draft.notes.hands.items() if t != tag}))
    return done()


@router.post("/break")
async def call_a_break(visit: RoomVisit) -> Response:
    minutes = (await read_form(visit.request)).number("minutes", "The number of minutes", 0, 240)

    def edit(draft: Draft) -> None:
        draft.night.require("between_rounds")
        draft.notes = draft.notes.with_a_break(len(draft.night.past.rounds), minutes, steady_clock.now())

    await visit.live.edit(edit)
    return done()


@router.post("/follow")
async def rounds_follow(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    await visit.live.note(rounds_follow=form["follow"] == "yes")
    return done()


@router.post("/refused")
async def settle_refused_taps(visit: RoomVisit) -> Response:
    form = await read_form(visit.request)

    def edit(draft: Draft) -> str | None:
        report = draft.refused_taps.get(form["id"]) or visit.live.refused_taps.get(form["id"])
        if report is None:
            raise Denied("not_found", "Those taps aren't on the list anymore. Check the page again.")
        say = None
        if not report.settled and "laptop_had" in form:
            say = visit.take(draft, form, lambda night: use_the_phones(night, report, form.raw("laptop_had")))
        draft.refused_taps[report.id] = report.model_copy(update={"settled": True})
        return say

    return done(say=await visit.live.edit(edit))
