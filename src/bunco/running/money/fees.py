"""What each guest has paid to play. Nothing is recorded unless somebody says that money moved."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.commands import Command
from bunco.game.errors import Refused, malformed
from bunco.game.fields import Method, PlayerId
from bunco.game.money import FEE, fees_by_guest, made, owing, payer, payment_of, price_of, total
from bunco.game.night import Night, Payment
from bunco.game.reading import command
from bunco.running.actions import Action, Choice, Edit, Notice, Question
from bunco.running.names import Names
from bunco.words.counts import counted
from bunco.words.money import METHODS, PAID, dollars


def fees_paid_ahead(before: Night, night: Night, taken: Sequence[Command]) -> list[Command]:
    """A guest who is first marked as having paid, with no amount, has paid the price that is asked now."""
    marked = [each.says("player") for each in taken if each.do in ("add_player", "update_player")]
    if not marked:
        return []
    known = {guest.id for guest in (*before.players.values(), *before.removed) if guest.prepaid}
    new = set(paid_no_amount(night)).intersection(marked) - known
    prices = {player: price_of(night, guest) for player, guest in night.players.items() if player in new}
    return [command("pay", player=player, cents=cents, from_list=True) for player, cents in prices.items() if cents]


def paid_no_amount(night: Night) -> list[PlayerId]:
    """Those whom a list called paid without saying how much."""
    fees = fees_by_guest(night)
    return [guest.id for guest in night.players.values() if guest.prepaid and guest.id not in fees]


def say_what_they_paid(night: Night, cents: int, method: Method) -> Edit:
    ahead = paid_no_amount(night)
    payments = [command("pay", player=player, cents=cents, method=method, from_list=True) for player in ahead]
    return Edit(payments, say=f"Recorded {dollars(cents * len(ahead))} from {counted(len(ahead), 'guest')}.")


def mark_paid(night: Night, player: PlayerId, seen: int, method: Method = "cash") -> Edit:
    """`seen` is the sum that was on the button."""
    guest, due = night.player(player), owing(night).get(player)
    if due is None:
        return Edit([], say=f"{guest.name} is marked as paid already.")
    if due != seen:
        raise Refused("stale", f"{guest.name} owes {dollars(due)} now, so nothing was recorded. Tap again.")
    payment = command("pay", player=player, cents=due, method=method)
    return Edit([payment], say=f"{guest.name} paid {dollars(due)}{PAID[method]}.")


def change_the_mark(night: Night, id: str, answer: str) -> Edit:
    """For a tap on a guest who is marked as paid: it was by another method, or it was a slip."""
    payment = payment_of(night, id)
    name = payer(night, payment.player or "").name
    if answer == "unpaid":
        return Edit([command("update_payment", payment=id, removed=True)], say=f"{name}'s payment is removed.")
    for method in METHODS:
        if answer == method:
            return Edit([command("update_payment", payment=id, method=method)], say=f"{name} paid{PAID[method]}.")
    others = [Choice(f"{name} paid{PAID[each]}", fields={"answer": each}) for each in METHODS if each != payment.method]
    raise Question(
        f"{name} is down as paying {dollars(payment.cents)}{PAID[payment.method]}. What should it say?",
        [*others, Choice(f"{name} hasn't paid", fields={"answer": "unpaid"})],
    )


def is_a_doors_mark(payment: Payment) -> bool:
    """A door helper may change these, but not what a list or a refund says."""
    return bool(payment.player) and payment.what == FEE and payment.cents > 0 and not payment.listed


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
            return FeeMark("✓ Paid" if night.players[player].prepaid else "Free")
        if last := next(filter(is_a_doors_mark, reversed(made(theirs))), None):
            return FeeMark(f"✓ {METHODS[last.method] if last.method else 'Paid'}", payment=last.id)
        return FeeMark("✓ Paid")

    return {player: mark(player) for player in night.players}


def all_have_paid(night: Night) -> Edit:
    """Of those who are here."""
    due = owing(night)
    here = {guest.id: due[guest.id] for guest in night.present if guest.id in due}
    return Edit(
        [command("pay", player=player, cents=cents, method="cash") for player, cents in here.items()],
        say=f"Recorded {dollars(sum(here.values()))} in cash from {counted(len(here), 'guest')}.",
    )


def record_a_fee(night: Night, player: PlayerId, cents: int, method: Method, seen: int, rest: str = "") -> Edit:
    """Any sum from one guest, or a refund if it is negative. `seen` is what the page said that guest had paid."""
    guest, paid = payer(night, player), total(fees_by_guest(night).get(player, []))
    if paid != seen:
        said = f"{guest.name}'s payments changed a moment ago, so nothing was recorded."
        raise Refused("stale", f"{said} Check them before you try again.")
    if paid + cents < 0:
        raise malformed(f"{guest.name} paid {dollars(paid)}, so a refund can't be more than that.")
    commands = [command("pay", player=player, cents=cents, method=method)]
    short = owing(night).get(player, 0) - cents if cents > 0 else 0
    if short > 0 and not rest:
        choices = [
            Choice(f"{dollars(paid + cents)} is the full price", fields={"rest": "forgiven"}),
            Choice(f"{guest.name} still owes {dollars(short)}", fields={"rest": "owed"}),
        ]
        raise Question(f"That's {dollars(short)} less than {guest.name} owes. Is it the full price?", choices)
    keeps_a_part = 0 < paid + cents < min(paid, price_of(night, guest)) and player not in owing(night)
    if player in night.players and ((short > 0 and rest == "forgiven") or keeps_a_part):
        commands.append(command("update_player", player=player, price=paid + cents))
    did = "was refunded" if cents < 0 else "paid"
    return Edit(commands, say=f"{guest.name} {did} {dollars(abs(cents))}{PAID[method]}.")


def refunds_to_consider(night: Night) -> list[Notice]:
    """For those who paid twice, or paid and are off the list. The host may keep the money."""
    names, found = Names(night.players), []
    for player, fees in fees_by_guest(night).items():
        paid, given = total(fees), [each for each in made(fees) if each.cents > 0]
        if paid <= 0:
            continue
        if player not in night.players:
            over, said = paid, f"{payer(night, player).name} paid {dollars(paid)}, and is off the guest list."
        else:
            once = total([each for each in fees if each.listed]) or max(each.price for each in given)
            over = paid - once if len(given) > 1 and once else 0
            said = f"{names[player]} paid more than once: {dollars(paid)} in all."
        if over > 0:
            last = next((each for each in reversed(given) if not each.listed), given[-1])
            fields = {"player": player, "amount": dollars(over), "way": "out", "method": last.method or "cash"}
            refund = Action(
                f"Record a {dollars(over)} refund",
                post="money/guest",
                fields={**fields, "paid": str(paid)},
                ask=f"Did you give back {dollars(over)}{PAID[last.method or 'cash']}?",
            )
            found.append(Notice(said, actions=[refund, Action("Correct the payment", page=payment_page(last))]))
    return found


def payment_page(payment: Payment) -> str:
    return f"payment?{urlencode({'id': payment.id})}"
