"""Payments and refunds in a guest list that the night has not recorded yet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bunco.game.fields import Method, PlayerId
from bunco.game.format.commands import Command
from bunco.game.format.guest import Player
from bunco.game.format.reading import command
from bunco.game.money.cash_book import fees_by_guest, made, total
from bunco.game.state.night import Night, Payment
from bunco.running.guests.list_matching import Listed
from bunco.running.list_answers import is_from_elsewhere


class ListPayment(NamedTuple):
    player: PlayerId
    cents: int  # less than 0 for a refund or a correction
    method: Method | None = None
    corrects: Payment | None = None  # the list has a smaller sum now, and does not call that a refund
    in_doubt: bool = False  # it may be one that the host has recorded or removed, or that another list told of

    def recorded(self, method: Method | None = None) -> Command:
        """`method` is how the host says the list's payments were made."""
        if self.corrects:
            left = self.corrects.cents + self.cents
            return command(
                "update_payment", payment=self.corrects.id, **({"cents": left} if left else {"removed": True})
            )
        method = (method or self.method or "online") if self.cents >= 0 else self.method
        return command("pay", player=self.player, cents=self.cents, method=method, from_list=True)


def list_payments(night: Night, matched: Iterable[tuple[Player, Sequence[Listed]]]) -> Iterator[ListPayment]:
    """A list gives totals, so only what differs from the cash book is news."""
    fees = fees_by_guest(night)
    for guest, entries in matched:
        amounts, theirs = [entry.cents for entry in entries if entry.cents is not None], fees.get(guest.id, [])
        listed, by_hand = [p for p in theirs if p.listed], [p for p in made(theirs) if not p.listed]
        change, is_as_before = sum(amounts) - total(listed), sum(amounts) == sum(each.listed for each in listed)
        is_a_refund, bookings = any(entry.refunded for entry in entries), [row.booking for row in guest.rows]
        # Its sum may be the whole party's, or for something else.
        is_another_list = all(any(is_from_elsewhere(entry.booking, each) for each in bookings) for entry in entries)
        if change > 0:
            method = next((entry.method for entry in entries if entry.method), None)
            in_doubt = is_as_before or total(by_hand) > 0 or (is_another_list and total(listed) > 0)
            yield ListPayment(guest.id, cents=change, method=method, in_doubt=in_doubt)
        elif is_another_list and not is_a_refund:
            continue
        # If a guest was merged from two lists, each list has only part of what was paid.
        elif change < 0 and amounts and not is_as_before and len(amounts) >= sum(row.paid for row in guest.rows):
            yield from _less(guest.id, -change, listed, by_hand, is_a_refund)


def _less(
    player: PlayerId, cents: int, listed: Sequence[Payment], by_hand: Sequence[Payment], is_a_refund: bool
) -> Iterator[ListPayment]:
    """Refunds or corrects `cents`, minus any refund that the host has already recorded."""
    paid = [each for each in made(listed) if each.cents > 0]
    method = paid[0].method if paid else None
    given_back = min(0, total(by_hand), total([each for each in by_hand if each.method == method]))
    cents = min(cents + given_back, total([*listed, *by_hand]))
    if is_a_refund:
        yield from [ListPayment(player, cents=-cents, method=method)] if cents > 0 else []
        return
    for payment in reversed(paid):
        if (part := min(cents, payment.cents)) > 0:
            yield ListPayment(player, cents=-part, corrects=payment)
            cents -= part
