"""The forecast panel of the house rules' page. It streams its progress, then its answer."""

import asyncio
import json
import time
from collections.abc import AsyncIterator

from fastapi import Request
from starlette.responses import Response, StreamingResponse

from bunco.edition import edition
from bunco.forecast import SECONDS_A_MOVE, SECONDS_A_ROLL, Plan, nights_worth_playing
from bunco.game.errors import malformed
from bunco.game.limits import MAX_PLAYERS
from bunco.game.rounds.pace import rolls_a_night
from bunco.game.state.night import Night
from bunco.live.errors import Denied
from bunco.running.kinds import app_throws
from bunco.views.speaker.estimate import estimate
from bunco.web.http.access import site_of
from bunco.web.http.bodies import Form
from bunco.web.http.heavy import Turn, heavy_job
from bunco.web.http.render import fragment

_ROLLS = 40_000 if edition.is_slow else 120_000  # a few seconds' work
_MOST_ROLLS = 1_600_000
_AT_ONCE = 2
_USUAL = 12  # guests
_MOVE_ONLINE = 20  # seconds: the last result stays up, and then the countdown runs
_SLICE = 0.003  # seconds of work before taps get a turn


def forecast(request: Request, form: Form, night: Night, pace: float | None) -> Response:
    """`pace` is how fast this group has played so far, if that is known."""
    listed, rules = len(night.players), night.rules
    players = form.number("players", "The number of guests", 1, MAX_PLAYERS) if form["players"] else listed or _USUAL
    if rolls_a_night(players, rules) > _MOST_ROLLS:
        raise malformed(
            "That night is too long to estimate. Try fewer rounds, fewer guests or fewer points to end a round."
        )
    move = _MOVE_ONLINE if app_throws(rules) else SECONDS_A_MOVE
    plan = Plan(
        players,
        rules,
        min(200, nights_worth_playing(players, rules, _ROLLS)),
        seconds_a_roll=form.number("seconds_a_roll", "Seconds per roll", 1, 60)
        if form["seconds_a_roll"]
        else SECONDS_A_ROLL,
        seconds_a_move=form.number("seconds_a_move", "Seconds between rounds", 0, 900)
        if form["seconds_a_move"]
        else move,
        pace=None if form["seconds_a_roll"] or form["seconds_a_move"] else pace,
    )
    running = site_of(request).forecasts
    if len(running) >= _AT_ONCE:
        raise Denied("too_many_tries", "The app is busy with other estimates. Try again in a moment.")
    lines = _run(plan, running, heavy_job(needs_a_worker=False), is_a_guess=not (listed or form["players"]))
    return StreamingResponse(lines, media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


async def _run(plan: Plan, running: set[object], turn: Turn, is_a_guess: bool) -> AsyncIterator[str]:
    played, told, rested = [], 0.0, time.monotonic()
    running.add(ticket := object())
    try:
        # On the server's own thread, a little at a time, so that closing the page stops the work.
        async with turn:
            for progress, night in plan.play():
                if night:
                    played.append(night)
                if progress > told + 0.02:
                    yield json.dumps({"progress": (told := progress)}) + "\n"
                if time.monotonic() > rested + _SLICE:
                    await asyncio.sleep(0.001)
                    rested = time.monotonic()
    finally:
        running.discard(ticket)
    html = fragment("parts/estimate.html", view=estimate(plan, played, is_a_guess))
    yield json.dumps({"html": html}) + "\n"
