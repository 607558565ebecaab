"""Starting a round in the way that the room keeps score, and changing that."""

from bunco.game.errors import Refused
from bunco.game.format.commands import Command
from bunco.game.format.reading import Fields, command
from bunco.game.state.night import Night
from bunco.running.notes import Scoring


def start_as(scoring: Scoring) -> Fields:
    return {
        "do": "start_round",
        **({} if scoring == "tables" else {"on_paper": True}),
        **({"head_table": True} if scoring == "head_table" else {}),
    }


def under_way() -> Refused:
    return Refused("wrong_phase", "A round is being played. You can make this change as soon as it ends.")


def seats_for_tables(night: Night) -> list[Command]:
    """Scoring at every table needs seats, so a round on paper has to end first."""
    if night.played_out or night.laid_out or (night.phase == "setup" and not night.present):
        return []
    if not (night.present and night.has_guest_list):
        todo = "check everyone in" if night.has_guest_list else "add everyone's name and mark the list as complete"
        raise Refused("bad_seating", f"To keep every table's score here, first go to Guests and {todo}.")
    if night.playing and not night.bell:
        raise under_way()
    if night.on_paper and night.is_last_round:
        return []
    return [*([command("end_round")] if night.on_paper else []), command("seat")]
