"""The cash that winners were handed."""

from bunco.game.errors import Refused
from bunco.game.format.commands import UpdatePayout
from bunco.game.money.pot import pot
from bunco.game.money.raffles import raffle_of, sales, standing
from bunco.game.state.night import Night


def prizes_paid(night: Night) -> int:
    return sum(won.cents * len(won.winners) for won in night.ceremony.awards)


def paid_out(night: Night) -> int:
    return prizes_paid(night) + sum(drawn.cents for drawn in standing(night))


def update_payout(night: Night, command: UpdatePayout) -> Night:
    id, cents, awards = command.of, command.cents, night.ceremony.awards
    if any(won.id == id and won.winners for won in awards):
        awards = tuple(won._replace(cents=cents, pot=pot(night)) if won.id == id else won for won in awards)
        return night._replace(ceremony=night.ceremony._replace(awards=awards))
    for drawn in standing(night):
        if drawn.id == id:
            raffle = raffle_of(night, drawn.raffle)
            now = drawn._replace(cents=cents, sales=sales(night, raffle) // raffle.count)
            return night._replace(draws=tuple(now if each is drawn else each for each in night.draws))
    raise Refused("stale", "That prize or drawing was just undone, so nothing was changed.")
