"""A shared server takes fewer guests than the game does."""

from collections.abc import Sequence

from bunco.game.errors import Refused
from bunco.game.format.commands import Command
from bunco.game.limits import MAX_PLAYERS
from bunco.game.state.night import Night


def check_guests(most: int, night: Night, coming: Sequence[Command] = ()) -> None:
    """Before the commands are judged, since judging thousands would keep other hosts waiting."""
    added = sum((each.do == "add_player") - (each.do == "remove_player") for each in coming)
    if most < MAX_PLAYERS and (added > 0 or not coming) and len(night.players) + added > most:
        raise Refused("too_large", f"A night on this server can have {most:,} guests. For more, run Bunco on a laptop.")
