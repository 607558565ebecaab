"""How long a night will take, and what to bring. The odds are left to `bunco simulate`."""

from typing import NamedTuple

from bunco.forecast import Plan, Played, duration
from bunco.running.kinds import app_throws
from bunco.words.counts import counted, listed


class Estimate(NamedTuple):
    guests: str
    is_a_guess: bool  # at the number of guests
    length: str
    spread: str | None  # None if too few nights were simulated to say
    bring: str
    pace: str


def estimate(plan: Plan, played: list[Played], is_a_guess: bool) -> Estimate:
    found, t = plan.forecast(played), plan.rules.terms
    minutes, needs = found["minutes"], [counted(found["tables"], "table"), f"{found['dice']} dice"]
    needs += [counted(found["sheets"], "score sheet"), "pencils", t.bell.a, f"the {t.foam_die}"]
    return Estimate(
        counted(plan.players, "guest"),
        is_a_guess=is_a_guess,
        length=duration(minutes["typical"]),
        spread=f"{duration(minutes['short'])} to {duration(minutes['long'])}" if len(played) >= 10 else None,
        bring="a phone or computer for each player, and your usual video call"
        if app_throws(plan.rules)
        else listed(needs),
        pace="at your group's own pace"
        if plan.pace
        else f"at {plan.seconds_a_roll:g} seconds per roll and {plan.seconds_a_move:g} seconds between rounds",
    )
