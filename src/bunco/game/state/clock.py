"""The times that commands carry."""

from datetime import UTC, datetime

from bunco.game.format.commands import AtTable, Command
from bunco.game.state.credits import When


def instant(text: str | None) -> datetime | None:
    """A command's `at`, which in a file written by hand may be anything."""
    try:
        moment = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def id_of(command: Command, moment: int) -> str:
    """What later commands call it. One with no id of its own goes by its place in the night."""
    return command.id or f"#{moment + 1}"


def when_of(command: Command, moment: int) -> When:
    if isinstance(command, AtTable) and command.tapped:
        return When(moment, time=command.tapped, tapped=True)
    at = instant(command.at)
    return When(moment, time=round(at.timestamp() * 1000) if at else None)
