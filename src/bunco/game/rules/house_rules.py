"""A night's house rules, each declared once with its limits, its default and its place on the form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bunco.game.fields import Cents, Changes, Face, Line, Percent, Points, Strict
from bunco.game.limits import MAX_GAMES, MAX_OWN_LINES, MAX_POINTS, MAX_TABLES, MAX_TARGETS
from bunco.game.rules.prize_list import Prize, Prizes, prize_of
from bunco.game.rules.terms import Rolled, Terms, Words, terms_of
from bunco.game.rules.wording import Wording, prize_line

Movement = Literal["climb", "ladder", "circle", "losers_move"]
Topic = Literal["length", "scoring", "ending", "tables"]  # the sections of the House rules form

MOVEMENTS: Mapping[str, str] = {
    "climb": "Winners move up one table, toward {t.first_table}. Losers stay. At the {t.head_table}, winners stay and "
    "losers go to the last table.",
    "ladder": "Winners move up one table, toward {t.first_table}. Losers move down one. Winners at the {t.head_table} "
    "stay, and so do losers at the last table.",
    "circle": "Winners move up one table, toward {t.first_table}. Losers stay. Winners at the {t.head_table} go to "
    "the last table.",
    "losers_move": "Winners stay. Losers move up one table, toward {t.first_table}. Losers at the {t.head_table} go to "
    "the last table.",
}


@dataclass(frozen=True, eq=False)
class Switch:
    """A checkbox for a number whose 0 means "off". The form asks for the number only while the box is checked."""

    label: str
    starts_at: int


@dataclass(frozen=True, eq=False)
class Asked:
    """How the House rules form asks for a rule. All of its text goes through `Terms.fill`."""

    topic: Topic
    label: str
    hint: str = ""
    choices: Mapping[str, str] | None = None
    switch: Switch | None = None


_GAMES = Asked("length", "{t.game.many.cap}", hint="Each {t.game} has one round for each number to roll.")
_TARGETS = Asked("length", "Numbers to roll, in order")
_BELL_AT = Asked(
    "ending",
    "Points that end a round",
    hint="{t.bell_rings.cap} when a team at the {t.head_table} (the top table in the room) gets this many.",
)
_BUNCO_POINTS = Asked("scoring", "Points for {t.bunco.a}", hint="That's all three dice showing the number to roll.")
_MINI_POINTS = Asked("scoring", "Points for {t.mini_bunco.a}", hint="That's three of any other number.")
_TIMER = Asked(
    "ending",
    "Seconds in each round",
    hint="Two minutes is 120 seconds. {t.bell_rings.cap} when time is up, whatever the score.",
    switch=Switch("End each round on a timer instead", starts_at=120),
)
_BUNCO_ENDS_TURN = Asked("scoring", "{t.bunco.a.cap} ends your turn")
_MINI_ENDS_TURN = Asked("scoring", "{t.mini_bunco.a.cap} ends your turn")
_WIPEOUT = Asked("scoring", "Three ones wipe out your team's points ({t.wipeout.a}), except when rolling for ones")
_ONCE_AROUND = Asked("ending", "After the {t.bell}, keep playing until all four players have had a turn")
_STAY_PARTNERS = Asked("tables", "Winners who stay at the {t.head_table} keep the same partner")
_TIE_BREAK = Asked(
    "ending",
    "How do you break a tie?",
    choices={
        "turn": "Everyone takes one more full turn",
        "roll": "Everyone gets just one roll",
        "first_point": "Sudden death: the first roll that scores wins",
    },
)
_FOAM_DIE = Asked(
    "scoring",
    "Who gets the {t.foam_die}?",
    hint="It's a toy that's passed around the room. Whoever has it last can win a prize.",
    choices={
        "buncos": "Whoever rolls {t.bunco.a}",
        "minis": "Whoever rolls {t.mini_bunco.a}",
        "wipeouts": "Whoever rolls {t.wipeout.a}",
    },
)
_GHOST_BUNCO = Asked(
    "scoring",
    "Who gets credit for a ghost's {t.bunco}?",
    hint="A ghost is a pretend player in an empty seat. Its partner rolls for it.",
    choices={"partner": "The ghost's partner", "nobody": "Nobody, but the team still gets the points"},
)
_MOVEMENT = Asked("tables", "Who moves after each round?", choices=MOVEMENTS)
_MOST_TABLES = Asked("tables", "Tables you have room for", hint="Leave this blank if there's a seat for everyone.")

Targets = Annotated[list[Face], Field(min_length=1, max_length=MAX_TARGETS)]
Worth = Annotated[int, Field(ge=0, le=MAX_POINTS)]


class HouseRules(Strict):
    games: Annotated[int, Field(ge=1, le=MAX_GAMES), _GAMES] = 3
    targets: Annotated[Targets, _TARGETS] = Field(default=[1, 2, 3, 4, 5, 6])
    bell_at: Annotated[Points, _BELL_AT] = 21
    bunco_points: Annotated[Worth, _BUNCO_POINTS] = 21
    mini_points: Annotated[Worth, _MINI_POINTS] = 5
    round_seconds: Annotated[int, Field(ge=0, le=3600), _TIMER] = 0
    bunco_ends_turn: Annotated[bool, _BUNCO_ENDS_TURN] = False
    mini_ends_turn: Annotated[bool, _MINI_ENDS_TURN] = False
    wipeout: Annotated[bool, _WIPEOUT] = False
    once_around: Annotated[bool, _ONCE_AROUND] = True
    head_winners_stay_partners: Annotated[bool, _STAY_PARTNERS] = False
    tie_break: Annotated[Literal["turn", "roll", "first_point"], _TIE_BREAK] = "turn"
    foam_die_on: Annotated[Rolled, _FOAM_DIE] = "buncos"
    ghost_bunco: Annotated[Literal["partner", "nobody"], _GHOST_BUNCO] = "partner"
    movement: Annotated[Movement, _MOVEMENT] = "climb"
    most_tables: Annotated[int, Field(ge=0, le=MAX_TABLES), _MOST_TABLES] = 0
    prizes: Prizes = Field(default=["most_buncos", "most_wins", "most_losses", "last_bunco"])
    dice: Literal["real", "app"] = "real"
    fee: Cents = 0
    pot_percent: Percent = 100
    words: Words = Words()
    lines: Annotated[list[Line], Field(max_length=MAX_OWN_LINES)] = Field(default=[])  # added to the rule book
    wording: Wording = Field(default={})  # its text for a usual line, or "" to drop the line


NOT_OF_PLAY = frozenset({"fee", "pot_percent", "words", "lines", "wording"})  # these can change at any time
OF_SEATING = frozenset({"movement", "head_winners_stay_partners", "most_tables"})  # a change reseats the coming round


class RuleChanges(Changes, HouseRules):
    """The rules to change. The others stay as they are."""


class Rules(HouseRules):
    """The house rules. The defaults are the preset `ncof`."""

    preset: Literal["ncof"] = "ncof"

    @property
    def terms(self) -> Terms:
        return terms_of(self.words)

    @property
    def prize_list(self) -> list[Prize]:
        """In the order in which they are given."""
        rolls_off = not self.rewords("prize_ties")
        return [prize_of(prize, self.terms, self.foam_die_on, rolls_off) for prize in self.prizes]

    def rewords(self, line: str) -> bool:
        """Whether the group has reworded or removed this line, so that the app no longer knows what the rule is."""
        return line in self.wording

    def rewords_prize(self, prize: Prize) -> bool:
        return self.rewords(prize_line(prize.key))

    @property
    def rewords_the_die(self) -> bool:
        return bool(self.wording) and (
            self.rewords("foam_die") or any(p.follows_the_die and self.rewords_prize(p) for p in self.prize_list)
        )

    def rings_the_bell(self, points: int) -> bool:
        """Whether this score at the head table ends the round. In a timed round, no score does."""
        return not self.round_seconds and points >= self.bell_at

    @property
    def rounds(self) -> int:
        """The number of rounds in the whole night."""
        return self.games * len(self.targets)

    def game_and_round(self, index: int) -> tuple[int, int]:
        """Names the round that has `index` rounds before it."""
        game, place = divmod(index, len(self.targets))
        return game + 1, place + 1

    def target(self, index: int) -> int:
        return self.targets[index % len(self.targets)]
