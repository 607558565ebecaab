"""Read, play and summarise a Bunco night. These names are public; the rest of the package is internal."""

from collections.abc import Mapping
from typing import Any

from bunco.game import play as _play
from bunco.game.errors import Refused
from bunco.game.format import reading as _reading
from bunco.game.nightfile import replay
from bunco.game.state.night import Night
from bunco.game.summary import summarise

__all__ = ["Night", "Refused", "apply", "replay", "summarise"]


def apply(night: Night, command: Mapping[str, Any]) -> Night:
    """The night after one command, given as in a night file. Raises Refused if it cannot be taken."""
    return _play.apply(night, _reading.command_from(command))
