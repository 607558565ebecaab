"""A night's candidate state: what it becomes if the next commit succeeds."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bunco.game.format.commands import AtTable, Bell, Command, TakeBack
from bunco.game.format.reading import command_line
from bunco.game.limits import MAX_PLAYERS
from bunco.game.play import check_round
from bunco.game.state.night import Night
from bunco.live import chance, steady_clock
from bunco.live.errors import Denied
from bunco.live.guest_limit import check_guests
from bunco.live.permission import check_door, check_seat, player_of
from bunco.running.incoming import Taken, take
from bunco.running.kinds import allows
from bunco.running.notes import RefusedTaps
from bunco.running.online.telling import word_of
from bunco.running.situation import Roster, Situation
from bunco.store.keys import Role
from bunco.store.records import Change, Listing

Check = Callable[[Night, Night, Sequence[Taken]], None]  # sees the night before and after, and may raise


class Receipt(NamedTuple):
    seq: int
    line: str | None  # None for a retry, whose first answer is in the database


def timestamp() -> str:
    return datetime.fromtimestamp(steady_clock.now(), UTC).isoformat(timespec="milliseconds")


def _is_scoring(command: Command, night: Night) -> bool:
    if isinstance(command, TakeBack):
        return command.what == "bell" and not night.rules.round_seconds  # only a page can bring the countdown back
    return isinstance(command, AtTable | Bell)


class Draft:
    def __init__(
        self, row_id: int, saved: Situation, saved_ids: Mapping[str, int], most_guests: int = MAX_PLAYERS
    ) -> None:
        self._row_id, self._saved, self._saved_ids = row_id, saved, saved_ids
        self._most_guests = most_guests
        self.night = saved.night
        self.notes = saved.notes
        self.steps: list[Taken] = []
        self.lines: list[str] = []
        self.ids: dict[str, int] = {}
        self.refused_taps: dict[str, RefusedTaps] = {}

    def take(self, requests: Sequence[Command], role: Role, check: Check | None = None) -> Receipt:
        """Applies the commands atomically. The first command's id identifies the batch."""
        first = requests[0]
        if seq := self.seq_of(first.id):
            return Receipt(seq=seq, line=None)
        allowed = allows(self.night, self.notes)
        if not role.speaks:
            check_round(self.night, first)
        if role.kind == "door":
            check_door(self.night, first)
        if role.kind in ("table", "player"):
            player = player_of(self.night, role)
            if role.kind == "player" and player is None:
                raise Denied("bad_key", "This link no longer works. Ask the host for a new one.")
            check_seat(self.night, allowed, first, player)
        check_guests(self._most_guests, self.night, requests)
        seq = self.night.moment + 1
        night, steps = take(self.night, requests, role.kind, timestamp(), chance, self.notes)
        if check:
            check(self.night, night, steps)
        if any(step.command.do in ("remove_player", "merge_players") for step in steps):
            self.notes = self.notes.following(dict(zip(self.night.numbered, night.numbered, strict=False)))
        if allowed.app_throws:
            told = word_of(self.now.terms, requests, self.notes.taken_back)
            if told != self.notes.taken_back:
                self.note(taken_back=told)
        self.night = night
        lines = [command_line(step.command) for step in steps]
        self.steps += steps
        self.lines += lines
        for number, step in enumerate(steps, seq):
            self.ids[step.command.id or ""] = number
        return Receipt(seq=seq, line=lines[0])

    def seq_of(self, id: str | None) -> int | None:
        return (self._saved_ids.get(id) or self.ids.get(id)) if id else None

    @property
    def now(self) -> Situation:
        roster = self._saved.roster if self.night is self._saved.night else Roster(self.night, self._saved.roster)
        return self._saved._replace(night=self.night, notes=self.notes, roster=roster)

    def note(self, **changes: Any) -> None:
        self.notes = self.notes.model_copy(update=changes)

    @property
    def only_scores(self) -> bool:
        """No command here matters beyond its own table, unless by ringing the bell or undoing it."""
        return all(_is_scoring(step.command, self.night) for step in self.steps)

    def change(self) -> Change | None:
        noted = self.notes is not self._saved.notes
        if not (self.steps or self.refused_taps or noted):
            return None
        return Change(
            night=self._row_id,
            first_seq=self._saved.night.moment + 1,
            lines=self.lines,
            notes=self.notes if noted else None,
            listing=None if self.only_scores else Listing.of(self.night),
            refused_taps=tuple(self.refused_taps.values()),
        )
