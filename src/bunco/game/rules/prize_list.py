"""What a prize can be for. The six that have a word of their own are described in the same way as a host's."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, Self, cast, get_args

from pydantic import (
    AfterValidator,
    ConfigDict,
    Discriminator,
    Field,
    SerializerFunctionWrapHandler,
    Tag,
    model_serializer,
    model_validator,
)

from bunco.game.fields import Cents, Id, Name, Percent, Strict
from bunco.game.limits import MAX_PRIZES
from bunco.game.rules.terms import USUAL, Column, Rolled, Terms

PrizeWord = Literal["most_buncos", "most_wins", "most_losses", "last_bunco", "most_minis", "door_prize"]
Measure = Literal[
    "most_buncos", "most_wins", "most_losses", "most_minis", "most_wipeouts", "most_points",
    "fewest_buncos", "fewest_wins", "fewest_losses", "fewest_minis", "fewest_wipeouts", "fewest_points",
    "first_bunco", "first_mini", "first_wipeout", "last_bunco", "last_mini", "last_wipeout",
    "even", "draw", "choice",
]  # fmt: skip
Direction = Literal["most", "fewest", "first", "last", "even", "draw", "choice"]
Ties = Literal["roll_off", "split", "draw"]
PRIZE_WORDS: tuple[PrizeWord, ...] = get_args(PrizeWord)


class OwnPrize(Strict):
    """A prize of the host's own making."""

    model_config = ConfigDict(serialize_by_alias=True)

    id: Id
    name: Name
    measure: Measure = Field(alias="for")
    ties: Ties = "roll_off"
    extra: bool = False
    cents: Cents | None = None
    share: Percent | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.cents is not None and self.share is not None:
            raise ValueError("takes cents or a share, not both")
        return self

    @model_serializer(mode="wrap")
    def _without_blanks(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # With a return type, the API's description of this would be that type's.
        return {field: value for field, value in serialize(self).items() if value is not None}


def key_of(prize: PrizeWord | OwnPrize) -> str:
    return prize if isinstance(prize, str) else prize.id


def _adds_up(prizes: list[PrizeWord | OwnPrize]) -> list[PrizeWord | OwnPrize]:
    if len(set(map(key_of, prizes))) < len(prizes):
        raise ValueError("must name each prize at most once")
    shares = sum(Fraction(str(prize.share or 0)) for prize in prizes if isinstance(prize, OwnPrize))
    if shares > 100:
        raise ValueError(f"The prizes' shares of the pot add up to {float(shares):g}%, which is over 100%")
    return prizes


def _kind(prize: Any) -> str:
    return "word" if isinstance(prize, str) else "own"


_Listed = Annotated[Annotated[PrizeWord, Tag("word")] | Annotated[OwnPrize, Tag("own")], Discriminator(_kind)]
Prizes = Annotated[list[_Listed], Field(max_length=MAX_PRIZES), AfterValidator(_adds_up)]


class Prize(NamedTuple):
    key: str
    label: str
    direction: Direction
    column: Column | None = None
    ties: Ties | Literal["choice"] = "roll_off"  # the Speaker chooses if the group has a rule of its own
    extra: bool = False  # earlier winners may win it, and winning it bars nothing
    cents: int = 0
    share: Fraction = Fraction(0)
    follows_the_die: bool = False

    @property
    def columns(self) -> tuple[Column, ...]:
        """Those of the score sheets that decide it."""
        if self.direction == "even":
            return ("wins", "losses")
        return (self.column,) if self.column and self.direction in ("most", "fewest") else ()

    @property
    def in_order(self) -> Rolled | None:
        """The rolls whose order decides it."""
        return cast(Rolled, self.column) if self.direction in ("first", "last") else None

    def merit(self, total: Callable[[Column], int]) -> int:
        """Of a sheet with these totals. Higher is better."""
        first, *others = map(total, self.columns)
        return first if self.direction == "most" else -abs(first - sum(others))


def _parts(measure: Measure) -> tuple[Direction, Column | None]:
    direction, _, what = measure.partition("_")
    return cast(Direction, direction), cast(Column, what if what.endswith("s") else f"{what}s") if what else None


def usual_name(measure: Measure, t: Terms) -> str:
    direction, column = _parts(measure)
    if column is None:
        return {"even": "Even Wins and Losses", "draw": "Door Prize"}.get(direction, f"{t.speaker.cap}’s Choice")
    return f"{direction.title()} {t.mark(column).cap if direction in ('first', 'last') else t.heading(column)}"


def spelled_out(prize: PrizeWord | OwnPrize, t: Terms) -> OwnPrize:
    if isinstance(prize, OwnPrize):
        # A prize that pays cash is stored with its name, which may date from before the Bunco was renamed.
        was, now = usual_name(prize.measure, t._replace(bunco=USUAL.bunco)), usual_name(prize.measure, t)
        is_dated = was in prize.name and now not in prize.name
        return prize.model_copy(update={"name": prize.name.replace(was, now)}) if is_dated else prize
    measure: Measure = "draw" if prize == "door_prize" else prize
    return OwnPrize.model_construct(id=prize, name=usual_name(measure, t), measure=measure)


def prize_of(listed: PrizeWord | OwnPrize, t: Terms, moves_the_die: Rolled, rolls_off: bool = True) -> Prize:
    prize = spelled_out(listed, t)
    direction, column = _parts(prize.measure)
    return Prize(
        key=prize.id,
        label=prize.name,
        direction=direction,
        column=column,
        ties="choice" if prize.ties == "roll_off" and not rolls_off else prize.ties,
        extra=prize.extra,
        cents=prize.cents or 0,
        share=Fraction(str(prize.share or 0)),
        follows_the_die=direction == "last" and column == moves_the_die,
    )
