"""Online, players can't see what the host does, and the host can't see who is still there. This tells them."""

from collections.abc import Sequence

from bunco.game.format import commands as c
from bunco.game.rules.terms import Terms
from bunco.running.online.joining import somebody_waits
from bunco.running.situation import Situation

_TAKEN_BACK = {
    "start_round": "the start of the round, and every roll in it",
    "bell": "the {t.bell}",
    "end_round": "the end of the round",
    "roll_off": "the last roll of the roll-off",
    "award": "the last prize",
}


def word_of(t: Terms, taken: Sequence[c.Command], told: str) -> str:
    """What the players are told after these commands. `told` is what they are being told now."""
    for command in taken:
        if isinstance(command, c.TakeBack) and command.what in _TAKEN_BACK:
            did = f"undid {t.fill(_TAKEN_BACK[command.what])}"
        elif isinstance(command, c.Undo | c.Correct):
            did = "undid a roll or a result" if command.do == "undo" else "corrected a result"
            did += f" at {t.table(command.table)}"
        else:
            told = "" if command.do in ("end_round", "award") else told
            continue
        said = f"The {t.speaker} {did}"
        told = f"{said}, again." if told == f"{said}." else f"{said}."
    return told


def waits_for_phones(now: Situation) -> bool:
    """The host needs to know whose phones are connected for a roll-off, and before moving a name to a new phone."""
    return (now.night.played_out or somebody_waits(now.notes)) and now.allows.app_throws
