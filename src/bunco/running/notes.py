"""What is kept about the running of a night, as opposed to its game. None of it is in the night file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from bunco.game.fields import Id, Strict, TableNumber
from bunco.game.format.commands import AnyCommand, GameNumber, Rollers, RoundNumber, Winners
from bunco.game.rules.terms import Column
from bunco.running.list_answers import Answers


class Hand(Strict):
    table: int | None
    player: str | None = None


Scoring = Literal["tables", "head_table", "paper"]  # how the room keeps score
Extra = Literal["money", "raffles", "sponsors"]


class Claim(Strict):
    """The totals that a guest handed in by phone. They count for nothing until the Speaker accepts them."""

    model_config = ConfigDict(extra="ignore")  # stored ones may have fields that are no longer kept

    name: str
    player: str | None  # None until it is accepted, on a night with no guest list
    totals: dict[Column, int]
    rounds: int  # how many had ended
    dropped: bool = False


class Asking(Strict):
    """Online, a phone that wants a name which is not free."""

    token: str  # only that phone knows it
    has: str | None  # whom it has played as so far
    allowed: bool | None = None  # until the Speaker answers


CueName = Literal[
    "auto", "welcome", "tables", "lesson", "practice", "practice_roll", "practice_bell", "ready",
    "raffle", "drawn", "stand_up", "prize", "winner", "thanks",
]  # fmt: skip


class Showing(Strict):
    """What the Speaker last put on the big screen."""

    cue: CueName
    number: int = 0
    stamp: str  # of the night as it stood then. It lapses when the night moves on.
    at: float
    did_something: bool = False  # the click also changed the night
    went_back: bool = False
    held: int | None = None  # the page that must not turn


class Notes(Strict):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    key_turns: dict[str, int] = Field(default={})  # grows each time that key is replaced
    hands: dict[str, Hand] = Field(default={})
    # The fields that end in _after hold a number of ended rounds, so they lapse when play goes on.
    break_after: int | None = None
    break_ends: float = 0
    break_minutes: int = 240
    sheets_typed_after: int | None = None
    die_confirmed_after: int | None = None
    roll_off_called: str | None = None  # the tie that the room has been asked about, on a night with paper sheets
    claims: dict[str, Claim] = Field(default={})
    # These four are the host's answers. `kinds.allows` says what follows from them.
    scoring: Scoring = Field(default="tables", validation_alias="way", serialization_alias="way")
    no_speaker: bool = False
    phones_at_home: bool = True
    extras: list[Extra] = Field(default=[])
    rounds_follow: bool = False
    pause: int = 15  # seconds between rounds that follow by themselves
    practice: bool = False
    announcement: str = ""
    showing: Showing | None = None
    lot_undone: tuple[str, dict[str, str]] | None = None  # an undone drawing: its prize or raffle, and its winner
    app_draws: str | None = None  # the raffle that the app last drew for; a click may draw its next winner
    taken: list[str] = Field(default=[])  # online: the guests whose names some phone has
    asking: dict[str, Asking] = Field(default={})  # by the guest whose name is wanted
    taken_back: str = ""  # online: what the Speaker has just undone
    wifi: tuple[str, str] | None = None  # the hall's name and password
    replies: dict[str, str | None] = Field(default={})  # by each regular who has answered: who subs, if anybody
    list_answers: Answers = Field(default_factory=Answers)

    def for_next_time(self) -> "Notes":
        """The host's settings, without anything that happened on this night."""
        kept = ("scoring", "no_speaker", "phones_at_home", "extras", "rounds_follow", "pause")
        return Notes().model_copy(update={field: getattr(self, field) for field in kept})

    def with_a_break(self, rounds: int, minutes: int, time: float) -> "Notes":
        """After that many rounds. With 0 minutes, it is over."""
        changes = {
            "break_after": rounds if minutes else None,
            "break_ends": time + 60 * minutes,
            "break_minutes": minutes,
        }
        return self.model_copy(update=changes)

    def with_a_sub(self, member: str, sub: str | None) -> "Notes":
        """Records who subs for `member`. If `member` is already a sub, the new one takes over that regular's seat."""
        regular = next((id for id, earlier in self.replies.items() if earlier == member), member)
        return self.model_copy(update={"replies": self.replies | {regular: sub}})

    def with_keys_replaced(self, turns: Mapping[str, int]) -> "Notes":
        """A key that any copy of the night has replaced stays invalid."""
        most = {tag: max(turn, self.key_turns.get(tag, 0)) for tag, turn in turns.items()}
        return self.model_copy(update={"key_turns": self.key_turns | most})

    def following(self, heirs: Mapping[str | None, str | None]) -> "Notes":
        """After guests were removed or joined. `heirs` says who each has become."""
        gone = {player for player, heir in heirs.items() if player and heir != player}
        claims = {key: claim for key, claim in self.claims.items() if claim.player not in gone}
        for key, claim in self.claims.items():
            if claim.player in gone and (heir := heirs[claim.player]):
                # A sheet that came with a typed name stays under its phone's key.
                key = f"player {heir}" if key == f"player {claim.player}" else key
                claims.setdefault(key, claim.model_copy(update={"player": heir}))
        hands = {tag: hand for tag, hand in self.hands.items() if hand.player not in gone}
        asking = {player: each for player, each in self.asking.items() if not {player, each.has} & gone}
        return self.model_copy(update={"claims": claims, "hands": hands, "asking": asking})


class PadView(Strict):
    """A table's round as one pad showed it."""

    points: Annotated[list[Annotated[int, Field(ge=0, le=10**7)]], Field(min_length=2, max_length=2)]
    buncos: Rollers
    minis: Rollers
    winners: Winners | None


class RefusedTaps(Strict):
    """Taps that a pad showed and the night refused."""

    id: Id
    game: GameNumber
    round: RoundNumber
    table: TableNumber
    reason: Annotated[str, Field(max_length=300)]
    taps: Annotated[list[AnyCommand], Field(min_length=1, max_length=2000)]
    saw: PadView
    settled: bool = False
    by: str = ""  # the tag of the key that sent it
