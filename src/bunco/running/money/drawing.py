"""Drawing the raffles, and what the screens say of each."""

import re
from collections.abc import Container
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.errors import Refused
from bunco.game.format.commands import Command, Raffle
from bunco.game.format.reading import Fields, command
from bunco.game.money.raffles import cash_of, numbers_to_draw, raffle_of, sales, standing
from bunco.game.state.night import Drawn, Night
from bunco.running.actions import Action, Choice, Edit, Question
from bunco.running.names.same_person import folded
from bunco.running.names.shown import Names
from bunco.words.money import dollars


def winner_of(drawn: Drawn, names: Names) -> str:
    ticket = drawn.ticket or ""
    return names[drawn.player] if drawn.player else f"Ticket {ticket}" if re.match(r"[#\d]", ticket) else ticket


def _about(raffle: Raffle, cents: int) -> str:
    return ", ".join(filter(None, (dollars(cents) if cents else None, raffle.donor and f"given by {raffle.donor}")))


class RaffleWinner(NamedTuple):
    raffle: Raffle
    drawn: Drawn
    winner: str

    @property
    def title(self) -> str:
        return self.raffle.name + (f" ({self.drawn.number} of {self.raffle.count})" if self.raffle.count > 1 else "")

    @property
    def about(self) -> str:
        return _about(self.raffle, self.drawn.cents)

    @property
    def undo(self) -> Action:
        return Action("Undo this drawing", commands=[{"do": "take_back", "what": "draw", "of": self.drawn.id}])


def latest_winners(night: Night, names: Names) -> list[RaffleWinner]:
    """Latest first."""
    raffles = {raffle.id: raffle for raffle in night.raffles}
    return [
        RaffleWinner(raffles[drawn.raffle], drawn=drawn, winner=winner_of(drawn, names))
        for drawn in reversed(standing(night))
    ]


class RaffleLine(NamedTuple):
    raffle: Raffle
    winners: list[RaffleWinner]
    to_draw: list[int]
    sales: int
    cents: int  # for each winner who is still to be drawn

    @property
    def about(self) -> str:
        return _about(self.raffle, self.cents)

    @property
    def edit(self) -> Action:
        return Action("Edit", page=f"raffle?{urlencode({'id': self.raffle.id})}")


def raffle_lines(night: Night, names: Names) -> list[RaffleLine]:
    winners: dict[str, list[RaffleWinner]] = {}
    for each in sorted(latest_winners(night, names), key=lambda each: each.drawn.number):
        winners.setdefault(each.raffle.id, []).append(each)
    return [
        RaffleLine(
            raffle,
            winners=winners.get(raffle.id, []),
            to_draw=numbers_to_draw(night, raffle),
            sales=sales(night, raffle),
            cents=cash_of(night, raffle),
        )
        for raffle in night.raffles
    ]


def undrawn(night: Night) -> int:
    return sum(raffle.count for raffle in night.raffles) - len(standing(night))


def draw(
    night: Night, id: str, number: int, typed: str | None, instead_of: str = "", answers: Container[str] = ()
) -> Edit:
    """With nothing typed, the app draws. A typed name need not be on the list, since anyone may buy a ticket.

    `instead_of` is the id of the draw whose winner has gone, and `answers` are those to earlier Questions.
    """
    raffle, names = raffle_of(night, id), Names(night.players)
    if raffle.pays_half and not sales(night, raffle) and "no sales" not in answers:
        said = (
            f"No ticket sales are recorded for {raffle.name}. Enter them first, so we can work out the winner's half."
        )
        raise Question(said, [Choice("Draw the winner anyway", fields={"no sales": "yes"})])
    guests = names.called(typed) if typed else []
    who: Fields = {"player": guests[0]} if len(guests) == 1 else {"ticket": typed} if typed else {}
    if who and "twice" not in answers:
        _ask_if_drawn_before(night, names, who)
    leaving = _checking_out(night, names, instead_of, answers) if instead_of else []
    return Edit([*leaving, command("draw", raffle=id, number=number, again=bool(instead_of), **who)])


def _ticket(text: str | None) -> str:
    """ "#0412" and "Ticket 412" are one ticket."""
    return folded(text or "").removeprefix("ticket").lstrip("0")


def _ask_if_drawn_before(night: Night, names: Names, who: Fields) -> None:
    stands = standing(night)
    for drawn in reversed(night.draws):
        if (
            drawn.player == who["player"]
            if "player" in who
            else drawn.ticket and _ticket(drawn.ticket) == _ticket(who["ticket"])
        ):
            did = "already won" if drawn in stands else "was already called for"
            said = (
                f"{winner_of(drawn, names)} {did} {raffle_of(night, drawn.raffle).name}. Should they win this one too?"
            )
            raise Question(said, [Choice("Yes, give them this prize", fields={"twice": "yes"})])


def _checking_out(night: Night, names: Names, id: str, answers: Container[str]) -> list[Command]:
    """A winner who has gone home must not win the door prize next."""
    gone = next((drawn for drawn in standing(night) if drawn.id == id), None)
    if gone is None:
        raise Refused("stale", "That winner was just changed or undone. Check the list, then try again.")
    if not (gone.player and night.players[gone.player].here) or "stayed" in answers:
        return []
    if "gone home" not in answers:
        name = names[gone.player]
        choices = [
            Choice(f"Yes, check {name} out", fields={"gone home": "yes"}),
            Choice("No, just draw again", fields={"stayed": "yes"}),
        ]
        raise Question(f"Has {name} gone home? A guest who is checked out can't win another drawing.", choices)
    return [command("update_player", player=gone.player, here=False)]
