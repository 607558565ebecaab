"""Numbers and results, in words."""

from collections.abc import Iterable

from bunco.game.fields import Occupant
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Column, Term, Terms
from bunco.game.state.night import Night, Phase

GHOST = "Ghost"
NAMELESS = ("Team A", "Team B")
PHASES: dict[Phase, str] = {
    "setup": "Not started",
    "playing": "In progress",
    "between_rounds": "Between rounds",
    "prizes": "Giving out prizes",
    "finished": "Finished",
}
FACES = {1: "ones", 2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def counted(number: int, thing: str) -> str:
    term = thing if isinstance(thing, Term) else Term(thing)
    return f"{number:,} {term if number == 1 else term.many}"


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def listed(things: Iterable[str], none: str = "nobody", joined_by: str = "and") -> str:
    *others, last = list(things) or [none]
    return f"{', '.join(others)} {joined_by} {last}" if others else last


def marks(t: Terms, number: int, column: Column) -> str:
    return counted(number, t.mark(column))


def figure(night: Night, prize: Prize, player: Occupant) -> str:
    """What a player has toward a prize, such as "4 wins"."""
    t = night.terms
    if player is None:
        return ""
    if prize.columns:
        return listed(marks(t, night.count_of(player, column), column) for column in prize.columns)
    if prize.follows_the_die and player in night.foam_die_holders():
        return f"{'holds' if player == night.foam_die else 'held'} the {t.foam_die}"
    if prize.in_order and not prize.follows_the_die and player in (rollers := night.rollers(prize.in_order)):
        very = player == rollers[0 if prize.direction == "first" else -1]
        return f"rolled the {prize.direction} {t.mark(prize.in_order)}" + (
            "" if very else " among players who haven't won a prize"
        )
    return ""


def what_for(prize: Prize, t: Terms) -> str:
    if prize.column:
        return f"the {prize.direction} {t.mark(prize.column) if prize.in_order else t.mark(prize.column).many}"
    others = {"even": "the most even wins and losses", "draw": "a name drawn at random"}
    return others.get(prize.direction, f"whoever the {t.speaker} chooses")
