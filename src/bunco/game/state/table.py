"""One table's round: its entries, its score and the referee's call (rules 4 to 13)."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import Occupant, PlayerId, Seats
from bunco.game.rules.dice import Effect, Outcome
from bunco.game.rules.house_rules import Rules
from bunco.game.rules.terms import Rolled
from bunco.game.state.bell import Heard
from bunco.game.state.credits import Credit, Credits, When

Call = Literal["done", "play", "bell", "tie_break", "once_around", "finish_turn", "over"]


class Score(NamedTuple):
    """Where a table stands after one of its entries."""

    points: tuple[int, int] = (0, 0)
    best: int = 0  # the most that either team has had, since a wipeout does not unring the bell
    rolls: int = 0
    turns: int = 0
    mid_turn: bool = False
    next_seat: int | None = None
    tallied: bool = False
    buncos: Credits = ()
    minis: Credits = ()
    wipeouts: Credits = ()
    winners: tuple[Occupant, ...] | None = None
    listed: frozenset[Rolled] = frozenset()  # the rolls of which its result listed every one

    @property
    def leader(self) -> int | None:
        """0 for team A, 1 for team B."""
        a, b = self.points
        return None if a == b else int(b > a)


class Entry(NamedTuple):
    """Entries form a chain, each with the score it led to, so a tap or an undo costs one step."""

    kind: Literal["start", "roll", "tally", "result"]
    id: str | None
    score: Score
    before: "Entry | None" = None
    team: int | None = None
    seat: int | None = None
    outcome: Outcome | None = None
    dice: Sequence[int] | None = None
    roller: Occupant = None  # who had that seat then
    tapped: int | None = None
    when: When | None = None  # of a Bunco
    depth: int = 0  # how many come before it


def team_of(seat: int) -> int:
    return (seat - 1) % 2


def partner_seat(seat: int) -> int:
    return (seat + 1) % 4 + 1


def credited(seats: Seats, seat: int, rules: Rules) -> Occupant:
    """Whose sheet gets a Bunco, a mini or a wipeout rolled from this seat (rules 3 and 7)."""
    if seats[seat - 1] is None and rules.ghost_bunco == "partner":
        return seats[partner_seat(seat) - 1]
    return seats[seat - 1]


def losers(seats: Seats, winners: Sequence[Occupant]) -> Seats:
    rest = list(seats)
    for winner in winners:
        if winner not in rest:
            raise Refused("not_at_table", "Choose two of the four players at that table as the winners.")
        rest.remove(winner)
    return tuple(rest)


def scored(
    score: Score, team: int, effect: Effect, outcome: Outcome | None, credit: Credit | None, seat: int | None
) -> Score:
    """The score after a roll from `seat`, or after a tally if there is none."""
    a, b = score.points
    total = 0 if effect.wipes else (b if team else a) + effect.points
    ends = effect.ends_turn
    return Score(
        points=(a, total) if team else (total, b),
        best=total if total > score.best else score.best,
        rolls=score.rolls + 1 if seat else score.rolls,
        turns=score.turns + ends if seat else score.turns,
        mid_turn=not ends if seat else False,
        next_seat=seat % 4 + 1 if seat and ends else seat,
        tallied=not seat,
        buncos=(*score.buncos, credit) if credit and outcome == "bunco" else score.buncos,
        minis=(*score.minis, credit) if credit and outcome == "mini" else score.minis,
        wipeouts=(*score.wipeouts, credit) if credit and outcome == "wipeout" else score.wipeouts,
    )


class Undone(NamedTuple):
    """A Bunco that was undone, and may be about to be tapped again for somebody else."""

    when: When
    grace: int  # how many other entries may come first

    def after(self, entry: Entry) -> "Undone | None":
        return self._replace(grace=self.grace - 1) if self.grace and entry.outcome != "bunco" else None


class Table(NamedTuple):
    seats: Seats
    sat: frozenset[PlayerId]  # everyone who has had a seat here in this round
    last: Entry
    heard: Heard | None = None  # None until the bell first rings
    undone_bunco: Undone | None = None
    early_result: bool = False  # it was entered on a bell that proved false
    turns_due: int = 4  # before it may stop: none if there is no once-around
    first_point: bool = False  # a tie-break ends as soon as a team is ahead

    @property
    def score(self) -> Score:
        return self.last.score

    @property
    def done(self) -> bool:
        return self.last.kind == "result"

    @property
    def awaited(self) -> bool:
        """The round cannot end without this table's result."""
        return not self.done and any(self.seats)

    @property
    def next_seat(self) -> int | None:
        return None if self.done else self.score.next_seat

    def team(self, team: int) -> Seats:
        return self.seats[team::2]

    def entries(self) -> Iterator[Entry]:
        """Those that stand, latest first."""
        entry = self.last
        while entry.before:
            yield entry
            entry = entry.before

    def reseated(self, seats: Seats, next_seat: int | None) -> "Table":
        last = self.last
        if next_seat and last.score.next_seat:
            last = last._replace(score=last.score._replace(next_seat=next_seat))
        return self._replace(seats=seats, sat=self.sat | set(filter(None, seats)), last=last)

    @property
    def bell(self) -> bool:
        return self.heard is not None and self.heard.silenced_at is None

    @property
    def done_on_a_false_bell(self) -> bool:
        return self.done and self.heard is not None and (self.early_result or not self.bell)

    def _since(self, mark: int) -> list[Score]:
        """The score at a bell that came after that many rolls, and after each roll since."""
        since_bell = []
        for entry in self.entries():
            if entry.score.rolls < min(mark, self.score.rolls):
                break
            if entry.kind == "roll":
                since_bell.append(entry.score)
        if since_bell and not (mark or self.turns_due):
            since_bell.append(Score())  # the bell found it at 0 to 0
        return since_bell[::-1]

    def _is_a_tie(self, score: Score) -> bool:
        return not score.mid_turn and score.turns >= self.turns_due and score.leader is None

    def _went_to_first_point(self, mark: int) -> bool:
        return self.first_point and any(map(self._is_a_tie, self._since(mark)))

    def owed(self, mark: int) -> int:
        """The tie-break turns still to play, if the bell came after that many rolls (rule 12)."""
        if self.first_point:
            return int(self.score.leader is None and self._went_to_first_point(mark))
        owed = 0
        for score in self._since(mark):
            if not score.mid_turn:
                owed = max(0, owed - 1)
            if not owed and self._is_a_tie(score):
                owed = 4
        return owed

    @property
    def tie_break_turns(self) -> int:
        return self.owed(self.heard.mark) if self.heard and self.bell else 0

    @property
    def tie_break_in_doubt(self) -> bool:
        """The turns owed depend on just where the bell fell, which only the table knows."""
        heard = self.heard
        if not (heard and self.bell) or self.done or self.score.tallied:
            return False
        return len({self.owed(heard.earliest), self.owed(heard.mark), self.owed(heard.latest)}) > 1

    @property
    def call(self) -> Call:
        if self.done:
            return "done"
        if not (self.heard and self.bell):
            return "play"
        if self.score.tallied or not (self.turns_due or self.score.rolls):
            return "bell"
        if self.tie_break_turns:
            return "tie_break"
        if self.score.turns < self.turns_due:
            return "once_around"
        return "finish_turn" if self.score.mid_turn and not self._went_to_first_point(self.heard.mark) else "over"
