"""Chooses the big screen's stage, and what goes around it."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.running.show.clicks import place_of
from bunco.running.show.cues import A_PAGE, PRACTICE, Cue, cue_at, last_shown, practice_ring, seconds_until_it_turns
from bunco.running.situation import Situation
from bunco.views.guest.big_screen import cued, prizes, rounds
from bunco.views.guest.big_screen.footer import Footer, prize_footer, round_footer
from bunco.views.guest.big_screen.timing import lingers, raffle_is_up
from bunco.views.spoken import Saying, sayings

Stage = rounds.RoundStage | prizes.PrizeStage | prizes.RaffleDrawn | cued.Headline


class Turning(NamedTuple):
    """By the laptop's clock, so that every screen is on the same page."""

    seconds_a_page: int = A_PAGE
    seconds_so_far: float = 0
    held: int | None = None


class BigScreen(NamedTuple):
    stage: Stage
    part: str  # of the night. When it changes, the page is drawn afresh and not patched.
    announcement: str
    lingers: float  # seconds until the stage changes by itself, or 0
    spoken: str  # by a screen reader
    sayings: Sequence[Saying]  # for the room to hear
    panel: rounds.RoundPanel | None = None
    footer: Footer | None = None
    cheers: Sequence[rounds.Cheer] = ()
    turning: Turning = Turning()
    ring: str | None = None  # of a practice round
    clicks_from: str | None = None  # the show's place, if this is the Speaker's own screen
    is_small: bool = False  # the preview on the Speaker's page

    @property
    def is_ringing(self) -> bool:
        return isinstance(self.stage, rounds.Bell)


def big_screen(now: Situation, time: float, join: str, turning_since: float = 0, is_hers: bool = False) -> BigScreen:
    """`join` is the guests' link, which is shown only if this night has a use for it."""
    cue, shown = cue_at(now, time), last_shown(now)
    return (_as_cued(now, time, join, cue) or _left_alone(now, time, join))._replace(
        turning=Turning(seconds_so_far=max(0, time - turning_since), held=shown.held if shown else None),
        clicks_from=place_of(now, time) if is_hers and now.allows.has_a_show else None,
    )


def _as_cued(now: Situation, time: float, join: str, cue: Cue) -> BigScreen | None:
    beside = cued.beside_the_panel(now, cue, join)
    if (stage := beside or cued.on_its_own(now, cue)) is None:
        return None
    panel = rounds.round_panel(now, beside, join) if beside else None
    screen = _showing(now, time, stage, cue.name, "")._replace(lingers=seconds_until_it_turns(now, time) or 0)
    if cue.name in PRACTICE:
        return screen._replace(panel=panel and panel._replace(game="Just a", round="Practice"), ring=practice_ring(cue))
    is_a_prize = cue.name in ("stand_up", "prize", "winner")
    return screen._replace(
        panel=panel, footer=prize_footer(now) if is_a_prize else round_footer(now) if panel else None
    )


def _left_alone(now: Situation, time: float, join: str) -> BigScreen:
    if raffle_is_up(now.night, time):
        drawn = prizes.raffle_drawn(now)
        return _showing(now, time, drawn, "raffle", f"{drawn.title}: {drawn.winner}")
    return _at_the_prizes(now, time, join) if now.night.played_out else _in_the_rounds(now, time, join)


def _showing(now: Situation, time: float, stage: Stage, part: str, spoken: str) -> BigScreen:
    return BigScreen(
        stage,
        part=part,
        announcement=now.notes.announcement,
        lingers=lingers(now.night, time),
        spoken=spoken,
        sayings=sayings(now),
    )


def _in_the_rounds(now: Situation, time: float, join: str) -> BigScreen:
    stage, buncos = rounds.round_stage(now, time, join), rounds.latest_buncos(now.night)
    spoken = f"{now.night.terms.bunco.cap}: {now.names[buncos[0].player]}" if buncos else ""
    return _showing(now, time, stage, now.night.phase, spoken)._replace(
        panel=rounds.round_panel(now, stage, join),
        footer=round_footer(now),
        cheers=rounds.cheers(now),
    )


def _at_the_prizes(now: Situation, time: float, join: str) -> BigScreen:
    stage, latest = prizes.ceremony_stage(now, time, join), prizes.latest_prize(now)
    spoken = f"{latest.prize.label}: {now.names.few(latest.winners, 4)}" if latest and latest.winners else ""
    footer = None if isinstance(stage, prizes.Finale) else prize_footer(now)
    return _showing(now, time, stage, "prizes", spoken)._replace(footer=footer)
