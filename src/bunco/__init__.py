"""Read, play and summarise a Bunco night. These names are public; the rest of the package is internal."""

from collections.abc import Mapping
from typing import Any

from .game import play as _play
from .game import reading as _reading
from .game.errors import Refused
from .game.night import Night
from .game.nightfile import replay
from .game.summary import summarise

__all__ = ["Night", "Refused", "apply", "replay", "summarise"]


def apply(night: Night, command: Mapping[str, Any]) -> Night:
    """The night after one command, given as in a night file. Raises Refused if it cannot be taken."""
    return _play.apply(night, _reading.command_from(command))
