"""The state of a night. It never changes in place: each command makes a new one."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import Method, Occupant, PlayerId, Seating
from bunco.game.format.commands import Raffle, Sponsor
from bunco.game.format.guest import Player
from bunco.game.format.reading import Header
from bunco.game.rules.dice import Effect, Outcome
from bunco.game.rules.house_rules import Rules
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Column, Rolled, Terms
from bunco.game.state.credits import Credit, Credits, HandOver, When, in_order
from bunco.game.state.sheets import ALWAYS_KEPT, COLUMNS, Past, Sheet
from bunco.game.state.table import Table

Phase = Literal["setup", "playing", "between_rounds", "prizes", "finished"]
BEFORE_A_ROUND: tuple[Phase, ...] = ("setup", "between_rounds")

_AT_THE_END = ("wins", "losses", "points")
_NOW: dict[Phase, str] = {
    "setup": "the first round hasn't started",
    "playing": "a round is being played",
    "between_rounds": "the round has ended and the next one hasn't started",
    "prizes": "the rounds are over and the prizes are being given",
    "finished": "the night is over",
}


class Details(NamedTuple):
    title: str
    colour: str = "berry"  # the name of its theme
    logo: str | None = None  # a data: address
    gifts: Mapping[str, str] = MappingProxyType({})  # by the prize's key
    donors: Mapping[str, str] = MappingProxyType({})
    goal: int = 0  # in cents
    donate_at: str | None = None
    sponsors: Mapping[str, Sponsor] = MappingProxyType({})
    date: str | None = None
    date_is_a_plan: bool = False  # it was set ahead, so the day of play replaces it
    time: str | None = None
    host: str | None = None
    place: str | None = None


class Round(NamedTuple):
    """The round under way."""

    tables: tuple[Table, ...]
    target: int
    effects: Mapping[Outcome, Effect]
    started_at: str | None
    rung_by_hand: bool = False
    bell: bool = False
    entries_at_bell: int = 0  # the head table's, when the bell last rang
    bell_time: int | None = None
    on_paper: bool = False  # then its only table, if any, is the head table, with nobody named
    called: Credits = ()  # the Buncos that were called out, on paper
    away: frozenset[PlayerId] = frozenset()  # at the start of a round on paper
    present: frozenset[PlayerId] = frozenset()  # at its start
    not_buncos: frozenset[str] = frozenset()  # the head table's taps that the Speaker has taken off the list

    @property
    def head_buncos(self) -> Mapping[str, When]:
        """When a nameless head table tapped each, by the entry's id. Oldest first."""
        entries = list(self.tables[0].entries()) if self.on_paper and self.tables else []
        return {entry.id: entry.when for entry in reversed(entries) if entry.when and entry.id}


class Throw(NamedTuple):
    """One roll in a roll-off."""

    player: PlayerId
    total: int
    dice: tuple[int, ...] | None


class Won(NamedTuple):
    id: str
    prize: str
    winners: tuple[PlayerId, ...]  # several if it was split, and none if it was skipped
    tied: tuple[PlayerId, ...]  # the leaders, on the sheets as they stood then
    throws: tuple[Throw, ...]
    drawn: bool = False
    time: int | None = None
    extra: bool = False
    cents: int = 0  # for each winner
    pot: int = 0  # as it stood when that sum was settled
    rooms_word: "RoomsWord | None" = None

    @property
    def winner(self) -> Occupant:
        return self.winners[0] if self.winners else None


class Payment(NamedTuple):
    id: str
    cents: int
    what: str
    player: PlayerId | None
    at: str | None
    method: Method | None = None
    raffle: str | None = None
    price: int = 0  # what that guest was being asked for at the time
    listed: int = 0  # what a guest list said, however the host has corrected it since
    in_full: bool = False
    removed: bool = False


class Drawn(NamedTuple):
    """One draw of a raffle. If that winner is drawn again, the later draw stands."""

    id: str
    raffle: str
    number: int  # which of the raffle's winners, from 1
    player: Occupant
    ticket: str | None
    cents: int
    sales: int  # a 50/50's for each winner, as they stood when that sum was settled
    time: int | None


class RoomsWord(NamedTuple):
    """Who the room said led for a prize, after that many rounds."""

    prize: str
    rounds: int
    leaders: tuple[PlayerId, ...]


class Ceremony(NamedTuple):
    stopped_early: bool = False
    awards: tuple[Won, ...] = ()
    tied: tuple[PlayerId, ...] = ()  # whom the throws are between
    throws: tuple[Throw, ...] = ()
    restored: int = 0  # how many of them came back with a prize that was taken back
    rooms_word: RoomsWord | None = None


class Night(NamedTuple):
    """Everything that a night's commands have led to."""

    details: Details
    rules: Rules
    moment: int = 0  # how many commands have been recorded
    playing: Round | None = None
    players: Mapping[PlayerId, Player] = MappingProxyType({})
    numbered: tuple[Occupant, ...] = ()  # the owner of each personal link, by number. None is reused.
    removed: tuple[Player, ...] = ()
    has_guest_list: bool = False  # without one, the app knows only those who were named for a Bunco or a sheet
    check_in: bool = False  # guests are expected until the door says that they are here
    coming: Seating = ()
    plan: Seating = ()  # round 1, as it was laid out for those who were expected
    seated_before: tuple[Seating, ...] = ()  # the coming seating, before each of the door's latest changes
    before_merge: "Night | None" = None  # kept until anything else happens
    past: Past = Past()
    handed_die: tuple[HandOver, ...] = ()
    ceremony: Ceremony = Ceremony()
    payments: tuple[Payment, ...] = ()
    raffles: tuple[Raffle, ...] = ()
    draws: tuple[Drawn, ...] = ()
    just_ended: Round | None = None  # kept until the next round starts, so that its end can be taken back

    @staticmethod
    def opened(header: Header) -> "Night":
        return Night(details=Details(title=header.title), rules=header.rules)

    @property
    def terms(self) -> Terms:
        return self.rules.terms

    @property
    def prizes(self) -> list[Prize]:
        """Tonight's, in the order in which they are given."""
        return self.rules.prize_list

    def prize(self, key: str) -> Prize:
        return next(prize for prize in self.prizes if prize.key == key)

    @property
    def tracked(self) -> set[Column]:
        """What a prize or the foam die depends on."""
        needed = (column for prize in self.prizes for column in (prize.column, *prize.columns) if column)
        return {self.rules.foam_die_on, *needed}

    @property
    def columns(self) -> tuple[Column, ...]:
        """The columns shown in the standings and results."""
        tracked = self.tracked
        return tuple(column for column in COLUMNS if column in ALWAYS_KEPT or column in tracked)

    @property
    def phase(self) -> Phase:
        if self.playing:
            return "playing"
        if self.played_out:
            return "finished" if len(self.ceremony.awards) >= len(self.rules.prizes) else "prizes"
        return "between_rounds" if self.past.rounds else "setup"

    @property
    def played_out(self) -> bool:
        return self.ceremony.stopped_early or len(self.past.rounds) >= self.rules.rounds

    @property
    def round_index(self) -> int:
        """From 0, through the whole night: the round under way, else the coming one, else the last."""
        return len(self.past.rounds) - (not self.playing and self.played_out)

    @property
    def is_last_round(self) -> bool:
        return self.round_index + 1 == self.rules.rounds

    @property
    def game_and_round(self) -> tuple[int, int]:
        return self.rules.game_and_round(self.round_index)

    @property
    def target(self) -> int:
        return self.rules.target(self.round_index)

    @property
    def bell(self) -> bool:
        return self.playing is not None and self.playing.bell

    @property
    def tables(self) -> tuple[Table, ...]:
        """Those of the round under way."""
        return self.playing.tables if self.playing else ()

    @property
    def on_paper(self) -> bool:
        """Whether the round under way is on paper."""
        return self.playing is not None and self.playing.on_paper

    @property
    def seating(self) -> Seating:
        """Of the round under way, else of the coming one. The app does not know it on paper."""
        if self.playing is None:
            return self.coming
        return () if self.playing.on_paper else tuple(table.seats for table in self.tables)

    @property
    def planning(self) -> bool:
        """The plan stands, gaps and all, while guests arrive."""
        return bool(self.plan) and not self.coming and self.phase == "setup"

    @property
    def laid_out(self) -> Seating:
        return self.plan if self.planning else self.seating

    @property
    def called(self) -> Credits:
        return self.playing.called if self.playing else ()

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players.values() if player.here]

    def player(self, player: PlayerId) -> Player:
        if player not in self.players:
            raise Refused("unknown_player", f"That guest ({player}) isn't on the guest list.")
        return self.players[player]

    def require(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise self.not_now()

    def not_now(self) -> Refused:
        return Refused("wrong_phase", f"You can't do that right now, because {_NOW[self.phase]}.")

    def counts(self, column: Column) -> Counter[PlayerId]:
        """One column of every sheet. Rolls count at once, and the rest when a round ends."""
        so_far = self.past.totals[column]
        if column in _AT_THE_END or not self.playing:
            return so_far
        counts = so_far.copy()
        counts.update(credit.player for table in self.tables for credit in getattr(table.score, column))
        counts.update(credit.player for credit in self.called if column == "buncos")
        return counts

    def count_of(self, player: PlayerId, column: Column) -> int:
        """One box of one sheet, without adding up everyone else's."""
        so_far = self.past.totals[column].get(player, 0)
        if column in _AT_THE_END:
            return so_far
        so_far += sum(credit.player == player for credit in self.called if column == "buncos")
        tables = (table for table in self.tables if player in table.sat)
        return so_far + sum(credit.player == player for table in tables for credit in getattr(table.score, column))

    def sheets(self) -> dict[PlayerId, Sheet]:
        counts = {column: self.counts(column) for column in COLUMNS}
        return {p: Sheet(**{column: counts[column][p] for column in COLUMNS}) for p in self.players}

    @property
    def stretch(self) -> int:
        """Counts rounds and the pauses around them: 0 before the first round, 1 during it, 2 after it."""
        return 2 * len(self.past.rounds) + bool(self.playing)

    def rolled(self, what: Rolled, stretch: int) -> Credits:
        if stretch % 2 == 0:
            return ()
        if stretch < self.stretch:
            return self.past.rounds[stretch // 2].rolled(what)
        called = self.called if what == "buncos" else ()
        return (*called, *(credit for table in self.tables for credit in getattr(table.score, what)))

    def rollers(self, what: Rolled) -> list[PlayerId]:
        """Through the whole night, in order."""
        stretches = (in_order(self.rolled(what, stretch)) for stretch in range(self.stretch + 1))
        return [credit.player for credits in stretches for credit in credits]

    def die_passes(self, stretch: int) -> list[Credit | HandOver]:
        """What moved the foam die in that stretch, in order."""
        handed = (handed for handed in self.handed_die if handed.stretch == stretch)
        passes: list[Credit | HandOver] = [*self.rolled(self.rules.foam_die_on, stretch), *handed]
        return in_order(passes)

    def foam_die_holders(self) -> list[PlayerId]:
        """Everyone who is recorded as having held it, the present holder last (rule 8)."""
        holders: list[PlayerId] = []
        for stretch in range(self.stretch + 1):
            for passed in self.die_passes(stretch):
                for holder in passed.holders[::-1] if isinstance(passed, HandOver) else (passed.player,):
                    if holder:
                        holders.append(holder)
                    else:
                        holders.clear()
        return holders

    @property
    def foam_die(self) -> Occupant:
        holders = self.foam_die_holders()
        return holders[-1] if holders else None


def at_table(tables: int, number: int) -> int:
    """The index of a table among that many."""
    if number > tables:
        raise Refused("unknown_table", f"There is no table {number} in this round.")
    return number - 1
