"""A night's date, and the reminder that tells the group of it."""

from collections.abc import Mapping
from datetime import UTC, date, datetime

from bunco.game.format.reading import command
from bunco.game.state.clock import instant
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.kinds import app_throws
from bunco.words.days import clock_time, long_day
from bunco.words.money import dollars

USUAL_CLOSING = "If you can't come, please let the host know."
_EARLY, _LATE = 14, 90  # days from the planned date. Beyond them it is likelier that the laptop's clock is wrong.


def local_day(at: str | None) -> date | None:
    """In the laptop's own time zone."""
    when = instant(at)
    return (
        when.astimezone().date()
        if when and datetime(1971, 1, 1, tzinfo=UTC) < when < datetime(3000, 1, 1, tzinfo=UTC)
        else None
    )


def day_of(night: Night) -> date | None:
    """The day of play, unless the host has corrected it. Before play starts, the planned day."""
    details, first = night.details, night.past.rounds[0] if night.past.rounds else night.playing
    given, played = (
        date.fromisoformat(details.date) if details.date else None,
        local_day(first.started_at if first else None),
    )
    is_near = given and played and -_EARLY <= (played - given).days <= _LATE
    return played if details.date_is_a_plan and is_near else given or played


def change_details(night: Night, wanted: Mapping[str, str | None]) -> Edit:
    """Sends only the changed fields, because setting the date again would stop it following the day of play."""
    has = night.details._asdict() | {"date": day.isoformat() if (day := day_of(night)) else None}
    changes = {field: value for field, value in wanted.items() if value != has[field]}
    return Edit([command("decorate", **changes)] if changes else [], say="Saved.")


def reminder(night: Night, closing: str | None = None, zone: str = "", reply_link: str | None = None) -> str:
    asking = f"Are you coming? Tap here to let us know: {reply_link}" if reply_link else None
    return " ".join(filter(None, (when_and_where(night, zone), closing or (None if asking else USUAL_CLOSING), asking)))


def when_and_where(night: Night, zone: str = "") -> str:
    details, day = night.details, day_of(night)
    at = f" at {clock_time(details.time)} {zone}".rstrip() if details.time else ""
    sentences = [
        f"{details.title} is on {long_day(day)}{at}." if day else f"{details.title} is coming up.",
        details.host and f"{details.host} is hosting.",
        details.place and f"Where: {details.place.rstrip('.')}.",
        "We're playing online, and the host will send you a link to join." if app_throws(night.rules) else None,
        f"Bring {dollars(night.rules.fee)}." if night.rules.fee else None,
    ]
    return " ".join(filter(None, sentences))
