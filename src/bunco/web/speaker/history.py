"""What has happened, in plain words, with a way to mend each thing."""

from fastapi import APIRouter
from starlette.responses import Response

from ...game.errors import Refused
from ...game.mending import ended_index
from ...game.play import apply
from ...game.reading import command_from
from ...game.story import Event
from ...live.room import Room
from ..visit import SpeakerVisit

router = APIRouter()

_TOLD = 40


def _latest(room: Room) -> list[Event]:
    """Newest first, each keeping its reversal only while that would still work."""
    events, overtaken = [], set()
    for event in list(reversed(room.story))[:_TOLD]:
        usable = event.subject not in overtaken and _would_work(room, event)
        events.append(event if usable else event._replace(reversal=None))
        overtaken.add(event.subject)
    return events


def _would_work(room: Room, event: Event) -> bool:
    try:
        return bool(event.reversal and apply(room.night, command_from(event.reversal)))
    except Refused:
        return False


@router.get("/history")
async def history(visit: SpeakerVisit, game: int = 0, round: int = 0) -> Response:
    night = visit.night
    shown = ended_index(night, game, round) if min(game, round) > 0 else len(night.book.rounds) - 1
    return visit.page("speaker/history.html", events=_latest(visit.room), shown=shown)
