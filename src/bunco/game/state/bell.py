"""Where in a table's rolls the bell fell, which decides whether a tie-break has begun (rule 12).

Taps arrive late and are undone, and dice may be rolling at the bell, so that place is a guess within a range.
"""

from typing import NamedTuple


class Heard(NamedTuple):
    """`mark`, `earliest` and `latest` each count the table's rolls before the bell."""

    mark: int
    earliest: int
    latest: int
    time: int | None = None  # of the bell, in ms
    silenced_at: int | None = None  # the table's rolls when the bell was withdrawn
    untold: "Heard | None" = None  # the guess from before the table's `tie_break` answer, which it may change

    @staticmethod
    def at(rolls: int, time: int | None, before: "Heard | None") -> "Heard":
        earliest = min(rolls, before.earliest) if before else rolls
        return Heard(mark=rolls, earliest=earliest, latest=rolls + 1, time=time)

    def after_tap(self, rolls: int, tapped: int | None) -> "Heard":
        """A tap from before the bell moves the mark. An undo does not: the next roll most likely replaces that one."""
        if tapped and self.time and tapped < self.time and self.silenced_at is None:
            return Heard.at(rolls, self.time, self if self.earliest < self.mark else None)
        return self._replace(earliest=rolls) if rolls < self.earliest else self
