"""Handles one click of Next or Back. Whatever a stray or doubled click does, one click back can undo."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.errors import Refused
from bunco.game.format.reading import Fields
from bunco.game.state.night import Night
from bunco.running.notes import Notes, Showing
from bunco.running.show import moves
from bunco.running.show.cues import A_PAGE, cue_at, last_shown, stamp_of
from bunco.running.show.moves import Move, Stuck
from bunco.running.situation import Situation

_DOUBLED = 1.2  # seconds within which a second click forward is the first one's echo, if either changes the night


def place_of(now: Situation, time: float) -> str:
    """A token for the show's position. A click sends it back, so two devices can't both advance from one place."""
    night, cue = now.night, cue_at(now, time)
    word = night.ceremony.rooms_word
    return f"{stamp_of(night)} {now.on_a_break} {len(night.ceremony.throws)} {word and len(word.leaders)} {cue}"


class Click(NamedTuple):
    move: Move
    held: int | None = None
    went_back: bool = False

    @property
    def commands(self) -> Sequence[Fields]:
        return self.move.commands

    def noted(self, notes: Notes, night: Night, time: float) -> Notes:
        """`night` is as its commands left it."""
        move, changes = self.move, dict(self.move.notes)
        if move.break_minutes is not None:
            notes = notes.with_a_break(len(night.past.rounds), move.break_minutes, time)
        changes["showing"] = Showing(
            cue=move.to.name,
            number=move.to.number,
            stamp=stamp_of(night),
            at=time,
            did_something=bool(move.commands),
            went_back=self.went_back,
            held=self.held,
        )
        return notes.model_copy(update=changes)


def click(now: Situation, wanted: str, seen: str, time: float, turning_since: float) -> Click | None:
    """`wanted` is forward, back, hold, turn, draw or a part of the running order. None is a click to ignore."""
    if not now.allows.has_a_show:
        raise Refused("against_rules", "Only a big event has slides to step through.")
    cue, shown = cue_at(now, time), last_shown(now)
    if seen and seen != place_of(now, time):
        return None
    if wanted in ("hold", "turn"):
        return Click(Move("", to=cue), held=int((time - turning_since) // A_PAGE) if wanted == "hold" else None)
    move = _move(now, wanted, time)
    if isinstance(move, Stuck):
        raise Refused("wrong_phase", move.why)
    is_an_echo = shown and 0 <= time - shown.at < _DOUBLED and (move.commands or shown.did_something)
    # Back is the fix for a stray click, so it is ignored only right after another Back.
    if is_an_echo and (wanted == "forward" or (wanted == "back" and shown and shown.went_back)):
        return None
    return Click(move, went_back=wanted == "back")


def _move(now: Situation, wanted: str, time: float) -> Move | Stuck:
    if wanted in ("forward", "back"):
        return (moves.forward if wanted == "forward" else moves.back)(now, cue_at(now, time))
    if wanted == "draw" and (line := moves.next_raffle(now)):
        return moves.by_the_app(line)
    _, jump = moves.parts(now).get(wanted, ("", None))
    return jump or Stuck("You can't jump to that part of the night right now.")
