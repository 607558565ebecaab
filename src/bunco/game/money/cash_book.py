"""What people handed over, and who still owes. Everything is in whole cents."""

from collections.abc import Sequence

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.format.commands import Pay, PaymentChanges, UpdatePayment
from bunco.game.format.guest import Player
from bunco.game.limits import MAX_PAYMENTS
from bunco.game.state.clock import id_of
from bunco.game.state.night import Night, Payment

FEE = "fee"


def pay(night: Night, command: Pay) -> Night:
    if len(night.payments) >= MAX_PAYMENTS:
        raise Refused("too_large", f"A night's cash book holds {MAX_PAYMENTS:,} entries at most.")
    _check_raffle(night, command.raffle)
    payment = Payment(
        id=id_of(command, night.moment),
        cents=command.cents,
        what=command.what,
        player=command.player,
        at=command.at,
        method=command.method,
        raffle=command.raffle,
        in_full=command.in_full,
        price=price_of(night, payer(night, command.player)) if command.player else 0,
        # The server has only ever added payments that a list told of.
        listed=command.cents if command.from_list or command.by == "server" else 0,
    )
    return night._replace(payments=(*night.payments, payment))


def update_payment(night: Night, command: UpdatePayment) -> Night:
    was = payment_of(night, command.payment)
    _check_raffle(night, command.raffle)
    now = was._replace(**command.given(PaymentChanges))
    after = night._replace(payments=tuple(now if each is was else each for each in night.payments))
    if was.player and paid_by(after, was.player) < min(0, paid_by(night, was.player)):
        name = payer(night, was.player).name
        raise Refused("against_rules", f"Then {name}'s refund would be more than they paid. Change the refund first.")
    return after


def _check_raffle(night: Night, id: str | None) -> None:
    if id and not any(raffle.id == id and raffle.pays_half for raffle in night.raffles):
        raise Refused("wrong_prize", "That 50/50 is no longer on the list of raffles.")


def payment_of(night: Night, id: str) -> Payment:
    for payment in night.payments:
        if payment.id == id:
            return payment
    raise Refused("nothing_to_undo", "That payment isn't in tonight's cash book.")


def payer(night: Night, player: PlayerId) -> Player:
    """A guest who has been taken off the list may still be owed a refund."""
    return next((guest for guest in night.removed if guest.id == player), None) or night.player(player)


def made(payments: Sequence[Payment]) -> list[Payment]:
    """The payments that have not been removed."""
    return [payment for payment in payments if not payment.removed]


def total(payments: Sequence[Payment]) -> int:
    return sum(payment.cents for payment in made(payments))


def taken(night: Night) -> int:
    return total(night.payments)


def fees_taken(night: Night) -> int:
    return total([payment for payment in night.payments if payment.what == FEE])


def fees_by_guest(night: Night) -> dict[PlayerId, list[Payment]]:
    """Oldest first, with refunds and with those that were removed."""
    found: dict[PlayerId, list[Payment]] = {}
    for payment in night.payments:
        if payment.player and payment.what == FEE:
            found.setdefault(payment.player, []).append(payment)
    return found


def paid_by(night: Night, player: PlayerId) -> int:
    return total([payment for payment in night.payments if payment.player == player and payment.what == FEE])


def has_no_amount(guest: Player, fees: Sequence[Payment]) -> bool:
    """A list called this guest paid, and nobody has said how much."""
    return guest.prepaid and not (made(fees) or any(payment.listed for payment in fees))


def price_of(night: Night, guest: Player) -> int:
    return night.rules.fee if guest.price is None else guest.price


def owing(night: Night) -> dict[PlayerId, int]:
    fees = fees_by_guest(night)
    due = {player: _due(night, guest, fees.get(player, [])) for player, guest in night.players.items()}
    return {player: cents for player, cents in due.items() if cents > 0}


def _due(night: Night, guest: Player, fees: Sequence[Payment]) -> int:
    """A higher fee never reaches back to somebody who has paid. A payment of nothing is a free seat."""
    paid, standing = total(fees), made(fees)
    if has_no_amount(guest, fees) or (standing and (standing[-1].in_full or not standing[-1].cents)):
        return 0
    if paid <= 0:
        return price_of(night, guest) - paid
    if guest.prepaid:
        return 0
    asked_then = [payment.price for payment in standing if payment.cents > 0][-1]
    return min(price_of(night, guest), asked_then) - paid
