"""The raffles and their winners, the check of a typed list, and one raffle's form."""

from typing import NamedTuple

from bunco.game.state.night import Night
from bunco.running.actions import Action, Notice
from bunco.running.money.drawing import RaffleLine, raffle_lines
from bunco.running.money.entries import EntryLine, sales_entries
from bunco.running.money.prize_cash import outdated_cash
from bunco.running.money.raffle_list import RaffleDetails
from bunco.running.situation import Situation
from bunco.views.speaker.money import MOST_NOTICES
from bunco.words.money import dollars


class Sales(NamedTuple):
    """A 50/50's ticket sales."""

    cents: int
    who_gets: str | None  # None once every winner is drawn
    half: int
    entries: list[EntryLine]


class WinnerRow(NamedTuple):
    id: str
    number: int
    name: str
    won: str
    undo: Action


class RaffleCard(NamedTuple):
    id: str
    name: str
    about: str
    edit: Action
    sales: Sales | None
    next_number: int | None  # of the winner who is to be drawn
    winners: list[WinnerRow]  # latest first


class RafflesView(NamedTuple):
    notices: list[Notice]
    raffles: list[RaffleCard]
    remove_undrawn: Action | None


def raffles_view(now: Situation) -> RafflesView:
    lines, sales = raffle_lines(now.night, now.names), sales_entries(now.night)
    ask = "Remove every raffle that doesn't have a winner yet?"
    remove = Action("Remove the raffles not drawn yet", post="raffles/remove", ask=ask)
    return RafflesView(
        notices=outdated_cash(now.night, now.names)[:MOST_NOTICES],
        raffles=[_card(line, sales.get(line.raffle.id, [])) for line in lines],
        remove_undrawn=remove if sum(not line.winners for line in lines) > 1 else None,
    )


def _card(line: RaffleLine, entries: list[EntryLine]) -> RaffleCard:
    raffle = line.raffle
    given_by = f"Given by {raffle.donor}." if raffle.donor else ""
    drawn = f"{len(line.winners)} of {raffle.count} winners drawn." if raffle.count > 1 else ""
    who = "Each winner" if raffle.count > 1 else "The winner"
    sales = Sales(line.sales, who_gets=who if line.to_draw else None, half=line.cents, entries=entries)
    return RaffleCard(
        raffle.id,
        name=raffle.name,
        about=f"{given_by} {drawn}".strip(),
        edit=line.edit,
        sales=sales if raffle.pays_half else None,
        next_number=next(iter(line.to_draw), None),
        winners=[
            WinnerRow(
                each.drawn.id,
                number=each.drawn.number,
                name=each.winner,
                won=f"won {dollars(each.drawn.cents)}" if each.drawn.cents else "won",
                undo=each.undo,
            )
            for each in reversed(line.winners)
        ],
    )


class GuessesView(NamedTuple):
    guesses: list[RaffleDetails]
    button: str


def guesses_view(guesses: list[RaffleDetails]) -> GuessesView:
    return GuessesView(guesses, button="Add these raffles" if guesses[1:] else "Add this raffle")


class RaffleView(NamedTuple):
    id: str
    details: RaffleDetails
    remove: Action


def raffle_view(night: Night, id: str) -> RaffleView | None:
    raffle = next((each for each in night.raffles if each.id == id), None)
    if raffle is None:
        return None
    ask = f"Remove {raffle.name}?" + (" Its ticket sales stay in the cash book." if raffle.pays_half else "")
    return RaffleView(
        id,
        details=RaffleDetails(raffle.name, donor=raffle.donor, winners=raffle.count, fifty_fifty=raffle.pays_half),
        remove=Action("Remove this raffle", post="raffles/remove", fields={"raffle": id}, ask=ask),
    )
