"""What each guest has paid to play. Nothing is recorded unless somebody says that money moved."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.errors import Refused, malformed
from bunco.game.fields import Method, PlayerId
from bunco.game.format.commands import Command
from bunco.game.format.guest import Player
from bunco.game.format.reading import command
from bunco.game.money.cash_book import (
    fees_by_guest,
    has_no_amount,
    made,
    owing,
    paid_by,
    payer,
    payment_of,
    price_of,
    total,
)
from bunco.game.state.night import Night, Payment
from bunco.running.actions import Action, Choice, Edit, Notice, Question
from bunco.running.names.shown import Names
from bunco.words.counts import counted
from bunco.words.money import METHODS, PAID, dollars


def fees_paid_ahead(before: Night, night: Night, taken: Sequence[Command]) -> list[Command]:
    """A guest who is first marked as having paid, with no amount, has paid the price that is asked now."""
    marked = [each.says("player") for each in taken if each.do in ("add_player", "update_player")]
    if not marked:
        return []
    known = {guest.id for guest in (*before.players.values(), *before.removed) if guest.prepaid}
    new = set(paid_no_amount(night)).intersection(marked) - known
    guests = (guest for guest in night.players.values() if guest.id in new and price_of(night, guest))
    return [_paid_ahead(guest, price_of(night, guest), None) for guest in guests]


def _paid_ahead(guest: Player, cents: int, usually: Method | None) -> Command:
    method = next((row.method for row in guest.rows if row.method), usually)
    return command("pay", player=guest.id, cents=cents, method=method, from_list=True)


def paid_no_amount(night: Night) -> list[PlayerId]:
    fees = fees_by_guest(night)
    return [guest.id for guest in night.players.values() if has_no_amount(guest, fees.get(guest.id, []))]


def say_what_they_paid(night: Night, cents: int, method: Method, seen: int) -> Edit:
    """`seen` is how many guests the page spoke of."""
    ahead = paid_no_amount(night)
    if len(ahead) != seen:
        raise _has_changed()
    payments = [_paid_ahead(night.players[player], cents, method) for player in ahead]
    return Edit(payments, say=f"Recorded {dollars(cents * len(ahead))} from {counted(len(ahead), 'guest')}.")


def _name(night: Night, player: PlayerId) -> str:
    return Names(night.players)[player] if player in night.players else payer(night, player).name


def _has_changed() -> Refused:
    return Refused("stale", "That changed a moment ago, so nothing was recorded. Check the page, then try again.")


def mark_paid(night: Night, player: PlayerId, seen: int, method: Method = "cash") -> Edit:
    """`seen` is the sum that was on the button."""
    name, due = _name(night, player), owing(night).get(player)
    if due is None:
        return Edit([], say=f"{name} is already marked as paid.")
    if due != seen:
        raise Refused("stale", f"{name} owes {dollars(due)} now, so nothing was recorded. Tap the new amount.")
    payment = command("pay", player=player, cents=due, method=method)
    return Edit([payment], say=f"{name} paid {dollars(due)}{PAID[method]}.")


def change_the_mark(night: Night, id: str, answer: str) -> Edit:
    """For a tap on a guest who is marked as paid: either the method was wrong, or the mark was a mistake."""
    payment = payment_of(night, id)
    name, fees = _name(night, payment.player or ""), fees_by_guest(night).get(payment.player or "", [])
    if doors_mark(fees) is not payment:
        raise _has_changed()
    if answer == "unpaid":
        return Edit([command("update_payment", payment=id, removed=True)], say=f"{name}'s payment is removed.")
    for method in METHODS:
        if answer == method:
            return Edit([command("update_payment", payment=id, method=method)], say=f"{name} paid{PAID[method]}.")
    others = [Choice(f"{name} paid{PAID[each]}", fields={"answer": each}) for each in METHODS if each != payment.method]
    raise Question(
        f"We have {name} paying {dollars(payment.cents)}{PAID[payment.method]}. What should we change that to?",
        [*others, Choice(f"{name} hasn't paid", fields={"answer": "unpaid"})],
    )


def doors_mark(fees: Sequence[Payment]) -> Payment | None:
    """The payment that a tap at the door may change. Imported and refunded payments are left alone."""
    by_hand = [payment for payment in made(fees) if not payment.listed]
    return by_hand[-1] if by_hand and by_hand[-1].cents > 0 else None


class FeeMark(NamedTuple):
    """One guest's fee, as the door shows it."""

    label: str
    due: int = 0
    payment: str | None = None  # the id of the one that a tap would change


def fee_marks(night: Night) -> dict[PlayerId, FeeMark]:
    """Empty on a night that asks nobody for money."""
    fees, due = fees_by_guest(night), owing(night)
    if not (night.rules.fee or due):
        return {}

    def mark(player: PlayerId) -> FeeMark:
        theirs = fees.get(player, [])
        if player in due:
            return FeeMark(f"{dollars(due[player])} due", due=due[player])
        if total(theirs) <= 0:
            return FeeMark("✓ Prepaid" if night.players[player].prepaid else "Free")
        if last := doors_mark(theirs):
            return FeeMark(f"✓ {METHODS[last.method] if last.method else 'Paid'}", payment=last.id)
        return FeeMark("✓ Prepaid" if night.players[player].prepaid else "✓ Paid")

    return {player: mark(player) for player in night.players}


def owed_by_those_here(night: Night) -> dict[PlayerId, int]:
    return {player: cents for player, cents in owing(night).items() if night.players[player].here}


def paid_in_cash(due: Mapping[PlayerId, int]) -> list[Command]:
    return [command("pay", player=player, cents=cents, method="cash") for player, cents in due.items()]


def all_have_paid(night: Night, seen: int | None = None) -> Edit:
    """Records cash from each guest who is here and owes. `seen` is the total that the host agreed to."""
    due = owed_by_those_here(night)
    cents = sum(due.values())
    if seen not in (None, cents):
        raise _has_changed()
    return Edit(paid_in_cash(due), say=f"Recorded {dollars(cents)} in cash from {counted(len(due), 'guest')}.")


def record_a_fee(night: Night, player: PlayerId, cents: int, method: Method, seen: int, rest: str = "") -> Edit:
    """Any sum from one guest, or a refund if it is negative. `seen` is what the page said that guest had paid."""
    name, paid = _name(night, player), paid_by(night, player)
    if paid != seen:
        raise _has_changed()
    if cents < 0 and paid + cents < 0:
        raise malformed(f"{name} paid {dollars(paid)}, so a refund can't be more than that.")
    due = owing(night).get(player, 0)
    short = due - cents if cents > 0 else 0
    if short > 0 and not rest:
        choices = [
            Choice(f"{dollars(paid + cents)} is the full price", fields={"rest": "forgiven"}),
            Choice(f"{name} still owes {dollars(short)}", fields={"rest": "owed"}),
        ]
        raise Question(f"That's {dollars(short)} less than {name} owes. Is it the full price?", choices)
    if paid + cents == 0 and player in night.players and price_of(night, night.players[player]) and not rest:
        choices = [
            Choice(f"No, {name} owes nothing", fields={"rest": "forgiven"}),
            Choice(f"Yes, {name} will pay again", fields={"rest": "owed"}),
        ]
        raise Question(f"{name} is still on the guest list. Will they owe the fee again after this refund?", choices)
    # Part of a fee that is given back is not owed again.
    in_full = rest == "forgiven" or (0 < paid + cents < paid and not due)
    commands = [command("pay", player=player, cents=cents, method=method, **({"in_full": True} if in_full else {}))]
    did = "was refunded" if cents < 0 else "paid"
    return Edit(commands, say=f"{name} {did} {dollars(abs(cents))}{PAID[method]}.")


def refunds_to_consider(night: Night) -> list[Notice]:
    """For those who paid twice, or paid and are off the list. The host may keep the money."""
    names, found = Names(night.players), []
    for player, fees in fees_by_guest(night).items():
        paid, given = total(fees), [each for each in made(fees) if each.cents > 0]
        if paid <= 0:
            continue
        if player not in night.players:
            over, said = paid, f"{payer(night, player).name} paid {dollars(paid)}, but is no longer on the guest list."
        else:
            ahead = total([each for each in fees if each.listed]) if night.players[player].prepaid else 0
            once = ahead or max(each.price for each in given)
            over = paid - once if len(given) > 1 and once else 0
            said = f"{names[player]} paid more than once: {dollars(paid)} in all."
        if over > 0:
            last = next((each for each in reversed(given) if not each.listed), given[-1])
            fields = {"player": player, "amount": dollars(over), "direction": "out", "method": last.method or "cash"}
            refund = Action(
                f"Record a {dollars(over)} refund",
                post="money/guest",
                fields={**fields, "paid": dollars(paid)},
                ask=f"Did you give back {dollars(over)}{PAID[last.method or 'cash']}?",
            )
            found.append(Notice(said, actions=[refund, Action("Look at the last payment", page=payment_page(last))]))
    return found


def payment_page(payment: Payment) -> str:
    return f"payment?{urlencode({'id': payment.id})}"
