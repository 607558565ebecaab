"""The quick way to record a Bunco that has just been called out."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.running.situation import Situation

_ALL_LISTED, _FOUND = 16, 6


class Callers(NamedTuple):
    """The guests that match what has been typed so far."""

    at: int  # the round, from 0 through the whole night
    players: list[PlayerId]
    more: int
    can_add: bool


def callers(now: Situation, search: str) -> Callers | None:
    """In a round on paper, and until the next one starts."""
    night, search = now.night, search.strip()
    index = len(night.past.rounds) - (not night.playing)
    if not (night.on_paper or (night.phase == "between_rounds" and not night.past.rounds[-1].tables)):
        return None
    found = sorted(now.names.matching(search), key=lambda player: not night.players[player].here)
    return Callers(
        at=index,
        players=found[:_FOUND] if search else found if len(found) <= _ALL_LISTED else [],
        more=len(found) - _FOUND if search else 0,
        can_add=bool(search) and not (now.names.called(search) or (found and night.has_guest_list)),
    )
