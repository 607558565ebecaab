"""Setting up a night, one question at a time. The address carries the answers so far, so Back loses none."""

from typing import Literal, NamedTuple
from urllib.parse import urlencode

from bunco.game.rules.terms import USUAL
from bunco.running.kinds import Kind
from bunco.running.setup.choosing import Chosen
from bunco.views import options
from bunco.views.options import Answer

Step = Literal["scoring", "extras", "title", "guests", "names", "out_of_reach"]

_STEPS: dict[Kind, tuple[Step, ...]] = {
    "home": ("names",),
    "event": ("scoring", "extras", "title", "guests"),
    "online": ("names",),
}
_ASKS_FOR = {"scoring": "scoring", "extras": "extra", "title": "title"}


class NewNight(NamedTuple):
    step: Step
    progress: str
    back: str  # under /host
    carried: list[tuple[str, str]]  # the other answers, and which step is next
    answers: list[Answer]
    title: str
    needs_names: bool
    checks_in: bool


def new_night(chosen: Chosen, title: str, step: str, other_devices: bool, reaches_other_homes: bool) -> NewNight:
    is_out_of_reach = chosen.kind == "online" and not reaches_other_homes
    steps: tuple[Step, ...] = ("out_of_reach",) if is_out_of_reach else _STEPS[chosen.kind]
    place = next((number for number, each in enumerate(steps) if each == step), 0)
    given: list[tuple[str, str]] = [("kind", chosen.kind), ("scoring", chosen.scoring)]
    given += [("extra", each) for each in chosen.extras]
    given += [("title", title)] if title else []
    carried = [(name, value) for name, value in given if name != _ASKS_FOR.get(steps[place])]
    return NewNight(
        steps[place],
        progress=f"Question {place + 1} of {len(steps)}" if steps[1:] else "",
        back=f"/new?{urlencode([*given, ('step', steps[place - 1])])}" if place else "",
        carried=carried + [("step", following) for following in steps[place + 1 : place + 2]],
        answers=options.scorings(chosen, USUAL, other_devices)
        if steps[place] == "scoring"
        else options.extras(chosen, USUAL),
        title=title,
        needs_names=chosen.kind == "home",
        checks_in="money" in chosen.extras,
    )
