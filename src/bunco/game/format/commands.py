"""The commands of a night, as they stand in the file and on the wire."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bunco.game.fields import (
    Cents,
    Changes,
    Count,
    Day,
    Face,
    Id,
    Method,
    Name,
    Omittable,
    Points,
    SeatNumber,
    SignedCents,
    Strict,
    TableNumber,
    ThemeName,
    TimeOfDay,
)
from bunco.game.format.guest import GuestDetails
from bunco.game.limits import (
    MAX_COUNT,
    MAX_GAMES,
    MAX_ID,
    MAX_LOGO_BYTES,
    MAX_PLAYERS,
    MAX_RAFFLES,
    MAX_TABLES,
    MAX_TARGETS,
    MAX_WINNERS,
)
from bunco.game.rules.dice import Outcome
from bunco.game.rules.house_rules import RuleChanges
from bunco.game.rules.terms import Column

Team = Literal["A", "B"]

GameNumber = Annotated[int, Field(ge=1, le=MAX_GAMES)]
RoundNumber = Annotated[int, Field(ge=1, le=MAX_TARGETS)]
Dice = Annotated[list[Face], Field(min_length=3, max_length=3)]
FourSeats = Annotated[list[Id | None], Field(min_length=4, max_length=4)]
Winners = Annotated[list[Id | None], Field(min_length=2, max_length=2)]
Rollers = Annotated[list[Id], Field(max_length=MAX_COUNT)]
TwoTotals = Annotated[list[Count], Field(min_length=2, max_length=2)]
Millis = Annotated[int, Field(ge=1, le=2**53)]
Logo = Annotated[
    str,
    Field(max_length=MAX_LOGO_BYTES * 4 // 3 + 32, pattern=r"^data:image/(png|jpeg);base64,[A-Za-z0-9+/]+=*$"),
]


def _on_the_web(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]+\.[^\s/]+(?:/\S*)?", address):
        raise ValueError("The page for donations must be a web address, such as https://example.org/give")
    return address


WebAddress = Annotated[str, Field(max_length=300), AfterValidator(_on_the_web)]


class Command(Strict):
    """What any command may carry."""

    do: str
    id: Omittable[Id] = None
    game: Omittable[GameNumber] = None
    round: Omittable[RoundNumber] = None
    at: Omittable[Annotated[str, Field(max_length=MAX_ID)]] = None
    by: Omittable[Annotated[str, Field(max_length=2 * MAX_ID)]] = None


class AtTable(Command):
    """A command about one table in the round under way, such as an entry or an undo."""

    table: TableNumber
    after: Id | None = None
    tapped: Omittable[Millis] = None


class AddPlayer(GuestDetails, Command):
    """Puts a guest on the list."""

    do: Literal["add_player"]
    player: Id
    name: Name
    walk_in: bool = False


class UpdatePlayer(Changes, GuestDetails, Command):
    """Renames a guest, checks one in or out, or says where one must sit. What is left out stays as it is."""

    do: Literal["update_player"]
    player: Id


class RemovePlayer(Command):
    """Takes a guest who has not played off the list."""

    do: Literal["remove_player"]
    player: Id
    cancelled: bool = False


class MergePlayers(Command):
    """Joins two entries for one person. The one named by `into` is kept."""

    do: Literal["merge_players"]
    player: Id
    into: Id


class DescribeList(Command):
    """Says whether everyone who plays is on the guest list, and whether they are checked in as they arrive."""

    do: Literal["guest_list"]
    complete: Omittable[bool] = None
    check_in: Omittable[bool] = None


class Seat(Command):
    """Sets the whole seating of the coming round, or plans round 1 for those who are expected."""

    do: Literal["seat"]
    expected: bool = False
    tables: Omittable[Annotated[list[FourSeats], Field(min_length=1, max_length=MAX_TABLES)]] = None


class Reseat(Command):
    """Sets the four seats of one table."""

    do: Literal["reseat"]
    table: TableNumber
    seats: FourSeats
    was: Omittable[FourSeats] = None
    next_seat: Omittable[SeatNumber] = None


class StartRound(Command):
    """Opens the coming round."""

    do: Literal["start_round"]
    on_paper: bool = False
    head_table: bool = False

    @model_validator(mode="after")
    def _only_on_paper(self) -> Self:
        if self.head_table and not self.on_paper:
            raise ValueError("head_table is for a round with on_paper")
        return self


class Roll(AtTable):
    """One roll of three dice."""

    do: Literal["roll"]
    seat: SeatNumber
    dice: Omittable[Dice] = None
    outcome: Omittable[Outcome] = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.dice and self.outcome:
            raise ValueError("A roll takes dice or an outcome, not both")
        return self


class Tally(AtTable):
    """Points, with no tracking of turns."""

    do: Literal["tally"]
    team: Omittable[Team] = None
    points: Omittable[Points] = None
    seat: Omittable[SeatNumber] = None
    outcome: Omittable[Literal["bunco", "mini", "wipeout"]] = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.model_fields_set & {"team", "points", "seat", "outcome"} not in (
            {"team", "points"},
            {"seat", "outcome"},
        ):
            raise ValueError("A tally takes either team and points, or seat and outcome")
        return self


class Result(AtTable):
    """Says who won at a table, which is then done."""

    do: Literal["result"]
    winners: Winners
    buncos: Omittable[Rollers] = None
    minis: Omittable[Rollers] = None
    wipeouts: Omittable[Rollers] = None
    points: Omittable[TwoTotals] = None


class Undo(AtTable):
    """Takes back a table's latest entry."""

    do: Literal["undo"]


class Recredit(AtTable):
    """Changes who rolled one of a table's Buncos, which keeps its place in time."""

    do: Literal["recredit"]
    bunco: Annotated[int, Field(ge=1, le=MAX_COUNT)]
    was: Id
    player: Id


class TieBreak(AtTable):
    """Says whether a table's latest rolls were part of a tie-break."""

    do: Literal["tie_break"]
    begun: bool


class Bell(Command):
    """Rings the bell by hand."""

    do: Literal["bell"]


class CallBunco(Command):
    """Records a Bunco that was called out in a round on paper, or one that was missed in any round."""

    do: Literal["bunco"]
    player: Id
    of: Omittable[Id] = None
    late: bool = False
    rolled_then: bool = False


class UpdateBunco(Command):
    """Renames, moves or removes one line of a round's Buncos."""

    do: Literal["update_bunco"]
    game: GameNumber
    round: RoundNumber
    bunco: Omittable[Annotated[int, Field(ge=1, le=MAX_COUNT)]] = None
    was: Omittable[Id] = None
    player: Omittable[Id] = None
    place: Annotated[int, Field(ge=1, le=MAX_COUNT)] | None = None
    of: Omittable[Id] = None
    removed: Omittable[bool] = None


class BuncosCaught(Command):
    """Says whether every Bunco of the rounds and tables on paper so far is on record."""

    do: Literal["buncos_caught"]
    all: bool


class EndRound(Command):
    """Records the round's wins and losses."""

    do: Literal["end_round"]
    on_paper: bool = False


class Correct(Command):
    """Corrects a table of an ended round."""

    do: Literal["correct"]
    game: GameNumber
    round: RoundNumber
    table: TableNumber
    winners: Omittable[Winners] = None
    buncos: Omittable[Rollers] = None
    minis: Omittable[Rollers] = None
    wipeouts: Omittable[Rollers] = None
    points: Omittable[TwoTotals] = None
    tapped: Omittable[Annotated[list[Millis | None], Field(max_length=MAX_COUNT)]] = None
    in_order: bool = False
    as_before: bool = False


class PaperSheet(Command):
    """The totals on a player's paper sheet."""

    do: Literal["sheet"]
    player: Id
    wins: Omittable[Count] = None
    losses: Omittable[Count] = None
    buncos: Omittable[Count] = None
    minis: Omittable[Count] = None
    wipeouts: Omittable[Count] = None
    points: Omittable[Count] = None
    forget: Omittable[Annotated[list[Column], Field(max_length=6)]] = None


class FoamDie(Command):
    """Says who holds the foam die now, and who did before."""

    do: Literal["foam_die"]
    player: Id | None
    before: Omittable[Annotated[list[Id | None], Field(max_length=MAX_PLAYERS)]] = None


class SetRules(Command):
    """Changes house rules."""

    do: Literal["set_rules"]
    rules: RuleChanges


class EndNight(Command):
    """Stops early and goes to the prizes."""

    do: Literal["end_night"]


class RollOff(Command):
    """One roll by a player who is tied for the next prize."""

    do: Literal["roll_off"]
    prize: Id
    player: Id
    dice: Omittable[Dice] = None
    total: Omittable[Annotated[int, Field(ge=3, le=18)]] = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.dice and self.total:
            raise ValueError("A roll-off takes dice or a total, not both")
        return self


class Leaders(Command):
    """Says who the room has found to lead for the next prize, whatever the record has. With nobody, it forgets that."""

    do: Literal["leaders"]
    prize: Id
    players: Annotated[list[Id], Field(max_length=MAX_PLAYERS)]


class Award(Command):
    """Gives the next prize, or splits it among `players`."""

    do: Literal["award"]
    prize: Id
    player: Id | None = None
    players: Omittable[Annotated[list[Id], Field(min_length=1, max_length=MAX_PLAYERS)]] = None
    drawn: bool = False
    cents: Omittable[Cents] = None  # what each winner gets


class TakeBack(Command):
    """Takes back one of the Speaker's steps."""

    do: Literal["take_back"]
    what: Literal[
        "start_round", "bell", "end_night", "roll_off", "award", "foam_die", "bunco", "end_round", "merge", "draw"
    ]
    force: bool = False
    prize: Omittable[Id] = None
    player: Omittable[Id] = None
    of: Omittable[Id] = None


class Decorate(Command):
    """Sets the event's name, date, host, theme and fundraising goal, and what each prize is and who gave it."""

    do: Literal["decorate"]
    title: Omittable[Name] = None
    colour: Omittable[ThemeName] = None
    logo: Logo | None = None
    gifts: Omittable[dict[Id, Name]] = None
    donors: Omittable[dict[Id, Name]] = None
    goal: Omittable[Cents] = None
    donate_at: WebAddress | None = None
    date: Day | None = None
    time: TimeOfDay | None = None
    host: Name | None = None
    place: Name | None = None


class Pay(Command):
    """Money in, or out if it is negative."""

    do: Literal["pay"]
    cents: SignedCents
    player: Id | None = None
    what: Name = "fee"
    method: Method | None = None
    raffle: Id | None = None  # the 50/50 whose tickets it bought
    from_list: bool = False
    in_full: bool = False  # the guest owes no more, whatever the price


class PaymentChanges(Changes):
    cents: Omittable[SignedCents] = None
    what: Omittable[Name] = None
    method: Method | None = None
    raffle: Id | None = None
    removed: bool = False


class UpdatePayment(PaymentChanges, Command):
    """Corrects one payment, or removes one that was never made. What is left out stays as it is."""

    do: Literal["update_payment"]
    payment: Id


class UpdatePayout(Command):
    """Says what each winner of a prize, or the winner of a draw, really got."""

    do: Literal["update_payout"]
    of: Id
    cents: Cents


class Raffle(Strict):
    id: Id
    name: Name
    donor: Name | None = None
    count: Annotated[int, Field(ge=1, le=MAX_WINNERS)] = 1  # of winners
    fifty_fifty: bool = False
    half_of: Name | None = None  # a 50/50 that also counts every payment with this `what`

    @property
    def pays_half(self) -> bool:
        return self.fifty_fifty or self.half_of is not None


class SetRaffles(Command):
    """Sets the list of raffles, which can be drawn at any time and in any order."""

    do: Literal["set_raffles"]
    raffles: Annotated[list[Raffle], Field(max_length=MAX_RAFFLES)]


class Draw(Command):
    """Draws a raffle: a guest, or the `ticket` or name that came out of a real drum."""

    do: Literal["draw"]
    raffle: Id
    player: Omittable[Id] = None
    ticket: Omittable[Name] = None
    again: bool = False
    number: Omittable[Annotated[int, Field(ge=1, le=MAX_WINNERS)]] = None  # which of its winners
    cents: Omittable[Cents] = None


class Sponsor(Command):
    """Adds a sponsor, or replaces the one with that id. With no name, it removes that one."""

    do: Literal["sponsor"]
    sponsor: Id
    name: Name | None = None
    picture: Logo | None = None
    slide: bool = False
    table: TableNumber | None = None


AnyCommand = Annotated[
    AddPlayer
    | UpdatePlayer
    | RemovePlayer
    | MergePlayers
    | DescribeList
    | Seat
    | Reseat
    | StartRound
    | Roll
    | Tally
    | Result
    | Undo
    | Recredit
    | TieBreak
    | Bell
    | CallBunco
    | UpdateBunco
    | BuncosCaught
    | EndRound
    | Correct
    | PaperSheet
    | FoamDie
    | SetRules
    | EndNight
    | Leaders
    | RollOff
    | Award
    | TakeBack
    | Decorate
    | Pay
    | UpdatePayment
    | UpdatePayout
    | SetRaffles
    | Draw
    | Sponsor,
    Field(discriminator="do"),
]
