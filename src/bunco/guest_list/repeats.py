"""Rows that bear on one another: a refund and its booking, the rows of one order, and one person twice."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bunco.guest_list.amounts import shared
from bunco.guest_list.bookings import Booking
from bunco.guest_list.model import Unsure
from bunco.running.parties import guest_of
from bunco.running.same_person import parsed, same_person


class Genre(NamedTuple):
    sells: bool  # a row is a purchase, so a second one is more seats
    asks: bool  # a row is an answer, so a second one replaces the first


def reconcile(bookings: Sequence[Booking], genre: Genre) -> list[Unsure]:
    """Changes the bookings, and returns what it was unsure of."""
    named = [booking for booking in bookings if booking.names]
    people = list(_people(named))
    questions = [question for rows in people for question in _refunds(rows)]
    _order_totals([booking for booking in named if not booking.is_refund])
    for order in _grouped((b for b in named if b.order or b.buyer), lambda b: (b.order or b.buyer, b.kind, b.seats)):
        questions += _one_quantity(order)
    for rows in people:
        questions += _twice([booking for booking in rows if not booking.is_refund], genre)
    return questions


def _grouped(bookings: Iterable[Booking], key: Callable[[Booking], Hashable]) -> list[list[Booking]]:
    groups: dict[Hashable, list[Booking]] = {}
    for booking in bookings:
        groups.setdefault(key(booking), []).append(booking)
    return list(groups.values())


def _people(bookings: Sequence[Booking]) -> Iterator[list[Booking]]:
    """Namesakes are told apart by their email addresses."""
    for alike in _grouped(bookings, lambda booking: parsed(booking.names[0]).key):
        yield from _told_apart(alike)


def _told_apart(alike: Sequence[Booking]) -> list[list[Booking]]:
    known = next((booking.email for booking in alike if booking.email), "")
    return _grouped(alike, lambda booking: (booking.email or known, same_person(booking.names[0], alike[0].names[0])))


def _refunds(rows: Sequence[Booking]) -> Iterator[Unsure]:
    for refund in (booking for booking in rows if booking.is_refund):
        cents, number = abs(refund.cents or 0), refund.row.number
        bought = [booking for booking in rows if not booking.is_refund and not booking.left_out]
        extras = [booking.cents for booking in rows if not booking.is_refund and booking.left_out]
        is_for_an_extra = refund.kind and any(b.kind == refund.kind and b.left_out for b in rows if not b.is_refund)
        refund.leave_out("This row is a refund.")
        if not bought or is_for_an_extra or (cents in extras and all(booking.cents != cents for booking in bought)):
            continue
        booking = min(bought, key=lambda booking: (booking.order != refund.order, booking.cents != cents))
        seats = booking.seats_bought_by(cents) if cents else refund.seats
        if seats is None:
            name, booking.given_back = booking.names[0], booking.given_back + cents
            yield Unsure(f"Row {number} refunds part of what {name} paid. Is {name} still coming?", booking.row.number)
        else:
            booking.refund(seats, f"Not coming: row {number} refunds this.", cents)


def _order_totals(bookings: Sequence[Booking]) -> None:
    """Some sites repeat an order's total in each of its rows. Then no ticket bought alone cost that much."""
    orders = _grouped((booking for booking in bookings if booking.order and booking.cents), lambda each: each.order)
    alone = {order[0].cents for order in orders if len(order) == 1 == order[0].seats}
    for order in (order for order in orders if len(order) > 1 and len({each.cents for each in order}) == 1):
        total = order[0].cents or 0
        repeats_the_quantity = all(each.seats == len(order) for each in order)
        if order[0].is_order_total or repeats_the_quantity or (alone and total > max(filter(None, alone))):
            seated = [each for each in order if each.cancelled or not each.left_out] or order
            for booking, cents in zip(seated, shared(total, len(seated)), strict=True):
                booking.cents = cents


def _one_quantity(order: Sequence[Booking]) -> Iterator[Unsure]:
    """Some sites give each attendee a row, and repeat the whole order's quantity in all of them."""
    seats, buyer = order[0].seats, order[0]
    people = {tuple(booking.names) for booking in order}
    if not 1 < len(order) <= seats or (len(order) < seats and len(people) == 1):
        return
    for booking in order:
        booking.seats = 1
    if len(order) < seats:
        first = next((booking for booking in order if booking.names[0] == buyer.buyer), buyer)
        first.seats += seats - len(order)
        yield Unsure(
            f"Each row of {first.names[0]}'s order says {seats}. Is that {seats} seats in all? It is counted so.",
            first.row.number,
        )


def _twice(rows: Sequence[Booking], genre: Genre) -> Iterator[Unsure]:
    if len(rows) < 2 or rows[0].names[0].startswith(guest_of("")):
        return
    name = rows[0].names[0]
    if genre.asks and not genre.sells:
        for booking in rows[:-1]:
            booking.leave_out(f"{name} answered again, in row {rows[-1].row.number}.")
        return
    # A buyer's own ticket is the one with a name on it.
    coming = sorted((booking for booking in rows if not booking.left_out), key=lambda booking: booking.unnamed)
    for booking in coming[1:]:
        number, first = booking.row.number, coming[0]
        both = f"{name} is in rows {first.row.number} and {number}."
        if genre.sells or booking.unnamed:
            text, mention = booking.mentions[0]
            booking.mentions[0] = text, replace(mention, names=(guest_of(name), *mention.names[1:]))
            booking.buyer = booking.buyer or name
            if not booking.unnamed and not (booking.order and booking.order == first.order):
                yield Unsure(f"{both} Is the second a seat for a guest? It is counted so.", number)
        elif booking.email:
            booking.leave_out(f"{name} is in row {first.row.number} already.")
        else:
            yield Unsure(f"{both} Are they two people? Both are counted.", number)
