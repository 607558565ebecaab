"""What the API answers. The routes write their own JSON for speed, and tests hold it to these."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from bunco.game.format.commands import AnyCommand
from bunco.game.rules.house_rules import Rules
from bunco.game.state.night import Phase
from bunco.game.state.table import Call
from bunco.web.http.errors import STATUS


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, use_attribute_docstrings=True)


class Health(Answer):
    ok: Literal[True]


class Created(Answer):
    code: str
    """Names the night in every other route."""
    speaker_key: str


class Saved(Answer):
    seq: int
    """The command's place in the night, from 1."""
    command: AnyCommand
    """As saved, with all that the server added."""


class NightKeys(Answer):
    tables: dict[str, str]
    """By table number."""
    players: dict[str, str]
    """By player id."""
    screen: str
    room: str
    """The key in the big screen's QR code."""
    door: str


class ComingTable(Answer):
    table: int
    seats: list[str | None]
    """Four player ids, clockwise. A ghost is null."""


class PlayingTable(ComingTable):
    points: dict[str, int]
    """For teams A and B."""
    call: Call
    next_seat: int | None
    winners: list[str | None] | None
    last: str | None
    """The id to send as `after`."""


class PlayerSheet(Answer):
    name: str
    here: bool
    wins: int
    losses: int
    buncos: int
    minis: int
    wipeouts: int = 0
    """Given only if a prize needs it."""
    points: int = 0
    """Given only if a prize needs it."""


class GivenPrize(Answer):
    prize: str
    winner: str | None
    winners: list[str]
    cents: int
    """What each of them gets."""


class Money(Answer):
    taken: int
    pot: int
    paid_out: int


class NextPrize(Answer):
    prize: str
    tied: list[str]
    to_roll: list[str]
    winner: str | None
    """Set once only one of the tied is left."""


class Summary(Answer):
    title: str
    rules: Rules
    phase: Phase
    game: int
    round: int
    """The round under way, else the coming one, else the last."""
    target: int
    bell: bool
    tables: list[PlayingTable | ComingTable]
    players: dict[str, PlayerSheet]
    """By player id."""
    foam_die: str | None
    """Its holder."""
    prizes: list[GivenPrize]
    money: Money
    """In cents."""
    next_prize: NextPrize | None


class Cause(Answer):
    code: str = Field(json_schema_extra={"enum": list(STATUS)})
    message: str
    """For people. It may change."""


class Error(Answer):
    error: Cause
