"""The answers to each question about the kind of night, whether it is being set up or changed."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bunco.game.rules.terms import Terms
from bunco.running.setup.choosing import Chosen
from bunco.words.kinds import EXTRAS, KINDS, SCORING, SCORING_ON_ONE_DEVICE, Option


class Answer(NamedTuple):
    value: str
    label: str
    about: str
    is_chosen: bool = False
    is_fixed: bool = False  # it can't be unchecked


def _answers(options: Mapping[str, Option], chosen: Collection[str], t: Terms) -> list[Answer]:
    return [
        Answer(value, label=t.fill(option.label), about=t.fill(option.about), is_chosen=value in chosen)
        for value, option in options.items()
    ]


def kinds(chosen: Chosen | None, t: Terms) -> list[Answer]:
    return _answers(KINDS, [chosen.kind] if chosen else [], t)


def scorings(chosen: Chosen, t: Terms, other_devices: bool) -> list[Answer]:
    """An event is offered paper first, and a night at home its one device."""
    if chosen.kind == "online":
        return []
    if chosen.kind == "home":
        return _answers(SCORING_ON_ONE_DEVICE, [chosen.scoring], t)[::-1]
    return _answers(SCORING if other_devices else SCORING_ON_ONE_DEVICE, [chosen.scoring], t)


def extras(chosen: Chosen, t: Terms, in_use: Collection[str] = ()) -> list[Answer]:
    return [
        each._replace(about="You're already using this, so it stays on.", is_fixed=True)
        if each.value in in_use
        else each
        for each in _answers(EXTRAS, chosen.extras, t)
    ]
