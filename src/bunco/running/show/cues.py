"""Where the show is. With no cue from the Speaker, the big screen follows the night and changes slides itself."""

from functools import lru_cache
from typing import NamedTuple

from bunco.game.rules.house_rules import Rules
from bunco.game.state.night import Night
from bunco.running.notes import CueName, Showing
from bunco.running.situation import Situation
from bunco.words.lesson import lessons

A_PAGE = 7  # seconds
_LEFT_ALONE = 300  # seconds after which, before play, the screen goes back to turning through everything
PRACTICE: tuple[CueName, ...] = ("practice", "practice_roll", "practice_bell")


class Cue(NamedTuple):
    name: CueName
    number: int = 0  # of a lesson; or how many steps harder than at first it is to stay standing


AUTO = Cue("auto")
NEW_SEATS = Cue("tables", number=1)  # after the introduction, when a click has seated the room


def stamp_of(night: Night) -> str:
    ceremony = night.ceremony
    return f"{night.round_index} {night.phase} {night.bell} {len(ceremony.awards)} {len(night.draws)}"


def last_shown(now: Situation) -> Showing | None:
    showing = now.notes.showing
    return showing if showing and now.allows.has_a_show and showing.stamp == stamp_of(now.night) else None


def seconds_until_it_turns(now: Situation, time: float) -> float | None:
    """Until the screen resumes changing slides by itself. None if the cue stays until the next click."""
    shown = last_shown(now)
    if not shown or shown.held is not None or now.night.phase != "setup" or shown.cue in ("auto", *PRACTICE):
        return None
    return max(0, shown.at + _LEFT_ALONE - time)


def cue_at(now: Situation, time: float) -> Cue:
    night, shown, earlier = now.night, last_shown(now), now.notes.showing
    if (
        not shown
        and earlier
        and (earlier.cue, earlier.stamp) == ("raffle", stamp_of(night._replace(draws=night.draws[:-1])))
    ):
        return Cue("drawn")  # the Speaker has typed the winning ticket
    if shown is None or seconds_until_it_turns(now, time) == 0:
        return AUTO
    cue = Cue(shown.cue, number=shown.number)
    return AUTO if cue.name == "lesson" and cue not in introduction(now.night) else cue  # the rules have changed


@lru_cache(64)
def _lesson_count(rules_json: str) -> int:
    """Every page asks several times. The key is JSON because `Rules` is not hashable."""
    rules = Rules.model_validate_json(rules_json)
    return len(lessons(rules, rules.terms))


def introduction(night: Night) -> list[Cue]:
    taught = [Cue("lesson", number=number) for number in range(_lesson_count(night.rules.model_dump_json()))]
    practice = [] if night.playing else list(map(Cue, PRACTICE))
    return [Cue("welcome"), Cue("tables"), *taught, *practice, Cue("ready") if night.phase == "setup" else AUTO]


def practice_ring(cue: Cue) -> str | None:
    """The screens sound the bell when this changes, as they do for a real round."""
    return {"practice_roll": "practice|open", "practice_bell": "practice|bell"}.get(cue.name)
