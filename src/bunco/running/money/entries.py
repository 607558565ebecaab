"""Money in and out apart from guests' own fees, and correcting any entry."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import Method
from bunco.game.format.reading import command
from bunco.game.limits import MAX_NAME
from bunco.game.money.cash_book import FEE, payer, payment_of
from bunco.game.money.raffles import is_for, raffle_of
from bunco.game.state.night import Night, Payment
from bunco.running.actions import Action, Choice, Edit, Question
from bunco.running.money.fees import payment_page
from bunco.running.money.raffle_list import sounds_like_a_half
from bunco.running.money.statement import entries_that_stand
from bunco.running.names.same_person import folded
from bunco.words.money import METHODS, PAID, dollars, label_of

NO_RAFFLE = "none"  # the answer that money is for no 50/50
_FEES = {"fee", "fees", "entryfee", "entryfees"}


def record(night: Night, what: str, cents: int, method: Method, raffle: str = "") -> Edit:
    """Money in, or a cost. If it may be a 50/50's, the host is asked."""
    what = _as_recorded(night, what, cents)
    halves = [each for each in night.raffles if each.pays_half and sounds_like_a_half(what, each)]
    if cents > 0 and what != FEE and halves and not raffle:
        choices = [Choice(f"Yes, it's for {each.name}", fields={"raffle": each.id}) for each in halves]
        question = f"Is this {dollars(cents)} from 50/50 tickets? The winner gets half of those sales."
        raise Question(question, [*choices, Choice("No, it's other money", fields={"raffle": NO_RAFFLE})])
    tied = {} if raffle in ("", NO_RAFFLE) else {"raffle": raffle}
    say = f"{label_of(what)}: {dollars(abs(cents))}{PAID[method]} {'came in' if cents > 0 else 'went out'}."
    return Edit([command("pay", what=what, cents=cents, method=method, **tied)], say=say)


def record_sales(night: Night, raffle: str, cents: int, method: Method) -> Edit:
    return record(night, f"{raffle_of(night, raffle).name[: MAX_NAME - 8]} tickets", cents, method, raffle)


def _as_recorded(night: Night, what: str, cents: int) -> str:
    """Fees for the whole room count as fees. A cost must never pass for fees, or for a 50/50's sales."""
    if cents > 0:
        return FEE if folded(what) in _FEES else what
    is_taken = what in (FEE, *(raffle.half_of for raffle in night.raffles))
    return f"{what[: MAX_NAME - 7]} (cost)" if is_taken else what


def as_seen(payment: Payment) -> str:
    return repr((payment.cents, payment.what, payment.method, payment.raffle, payment.removed))


def correct(night: Night, id: str, wanted: Mapping[str, Any], seen: str) -> Edit:
    was = payment_of(night, id)
    if seen != as_seen(was):
        raise Refused("stale", "This entry was changed on another device, so nothing was saved. Open it again.")
    if "what" in wanted:
        is_unchanged = wanted["what"] == label_of(was.what)
        wanted = {**wanted, "what": was.what if is_unchanged else _as_recorded(night, wanted["what"], wanted["cents"])}
    changes = {field: value for field, value in wanted.items() if getattr(was, field) != value}
    return Edit([command("update_payment", payment=id, **changes)] if changes else [], say="Saved.")


class EntryLine(NamedTuple):
    id: str
    title: str
    about: str
    cents: int
    edit: Action


def entry_line(night: Night, payment: Payment) -> EntryLine:
    if payment.player and payment.what == FEE:
        title = f"{'Refund to' if payment.cents < 0 else 'Fee from'} {payer(night, payment.player).name}"
    else:
        title = label_of(payment.what)
    about = (
        payment.method and METHODS[payment.method],
        "From your guest list" if payment.listed else None,
        next((f"For {raffle.name}" for raffle in night.raffles if is_for(raffle, payment)), None),
    )
    edit = Action("Edit", page=payment_page(payment))
    return EntryLine(payment.id, title=title, about=" · ".join(filter(None, about)), cents=payment.cents, edit=edit)


def other_entries(night: Night) -> list[EntryLine]:
    """Every entry except guests' own fees, latest first."""
    others = (each for each in reversed(entries_that_stand(night)) if each.what != FEE or not each.player)
    return [entry_line(night, payment) for payment in others]


def sales_entries(night: Night) -> dict[str, list[EntryLine]]:
    """Ticket sales, by the id of their 50/50."""
    entries = entries_that_stand(night)
    halves = (raffle for raffle in night.raffles if raffle.pays_half)
    return {raffle.id: [entry_line(night, each) for each in entries if is_for(raffle, each)] for raffle in halves}
