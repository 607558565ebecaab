"""What has happened, with an undo for each step that can still be undone."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import tables_of
from bunco.game.format.reading import Fields, command_from
from bunco.game.play import apply, this_round
from bunco.game.seating.turns import left_over
from bunco.game.state.night import Night
from bunco.running.actions import Action
from bunco.words.money import dollars
from bunco.words.story import Event

TOLD = 40  # at a time


class Told(NamedTuple):
    event: Event
    take_back: Action | None


def latest_steps(night: Night, story: Sequence[Event], count: int = TOLD) -> list[Told]:
    """Newest first."""
    told, overtaken = [], set()
    for event in _swaps_joined(_payments_joined(reversed(story))[:count]):
        commands = [] if event.subject in overtaken else _as_far_as_works(night, event.reversal)
        # The round to open again is the one before this, so a page that has fallen behind must not send it.
        commands = [this_round(night, **each) if each.get("what") == "end_round" else each for each in commands]
        told.append(Told(event, take_back=Action("Undo", commands=commands) if commands else None))
        overtaken.add(event.subject)
    return told


def _payments_joined(events: Iterable[Event]) -> list[Event]:
    """Payments that were recorded together, as from a list, are one step."""
    joined: list[Event] = []
    for (at, are_payments), group in groupby(events, key=lambda event: (event.at, event.cents is not None)):
        together = list(group)
        if at and are_payments and len(together) > 1:
            text = f"{len(together)} payments were recorded, for {dollars(sum(e.cents or 0 for e in together))} in all."
            together = [together[0]._replace(text=text, reversal=[back for e in together for back in e.reversal])]
        joined += together
    return joined


def _swaps_joined(events: Sequence[Event]) -> list[Event]:
    """A swap between two tables is two commands, but one step, and half of it must not be undone alone."""
    joined: list[Event] = []
    for event in events:
        later = joined[-1] if joined else None
        if later and event.at and later.at == event.at and all(e.subject.startswith("seats ") for e in (event, later)):
            joined[-1] = later._replace(text=f"{event.text} {later.text}", reversal=[*later.reversal, *event.reversal])
        else:
            joined.append(event)
    return joined


def _as_far_as_works(night: Night, reversal: Sequence[Fields]) -> list[Fields]:
    """Seats are put back only while they would seat those who are here, as far as the tables allow."""
    for place, fields in enumerate(reversal):
        try:
            night = apply(night, command_from(fields))
        except Refused:
            return list(reversal[:place])
        if place and fields["do"] == "seat" and night.coming and _leaves_somebody_out(night):
            return list(reversal[:place])
    return list(reversal)


def _leaves_somebody_out(night: Night) -> bool:
    here = len(night.present)
    return here - len(tables_of(night.coming)) > left_over(night.rules, here)
