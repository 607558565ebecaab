"""Rows that bear on one another: a refund and its booking, the rows of one order, and one person twice."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise

from bunco.guest_list.amounts import shared
from bunco.guest_list.bookings import Booking
from bunco.guest_list.headings import Layout, heading_words
from bunco.guest_list.questions import COMING, Asker, ListQuestion
from bunco.running.guests.parties import guest_of, host_of
from bunco.running.list_answers import digest
from bunco.running.names.same_person import parsed, same_person

_STAMP = re.compile(
    r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ ,T]+(\d\d?):(\d\d)(?::(\d\d))?\s?([ap])?)?", re.IGNORECASE
)


def reconcile(bookings: Sequence[Booking], layout: Layout, asker: Asker) -> None:
    """Changes the bookings in place."""
    named = [booking for booking in bookings if booking.names]
    people = [rows for alike in _grouped(named, lambda b: parsed(b.names[0]).key) for rows in _told_apart(alike)]
    for rows in people:
        _refunds(rows, asker)
    _order_totals([booking for booking in named if not booking.is_refund])
    for order in _grouped((b for b in named if b.order or b.buyer), lambda b: (b.order or b.buyer, b.kind, b.seats)):
        _one_quantity(order, asker)
    # A second purchase is more seats, but a second answer on a form replaces the first.
    stamps = [index for index, cell in enumerate(layout.header.cells) if heading_words(cell) == "timestamp"]
    is_a_form, times = bool(stamps), _times(named, stamps[0]) if stamps else {}
    sells = bool(layout.having("order") or (not is_a_form and any(b.kind or b.cents for b in named)))
    for rows in (rows for rows in people if not host_of(rows[0].names[0])):
        oldest_first = sorted((b for b in rows if not b.is_refund), key=lambda b: times.get(b.row.number, ()))
        _twice(oldest_first, sells, is_a_form, asker)


def _times(bookings: Sequence[Booking], column: int) -> dict[int, tuple[int, ...]]:
    """When each row of a form was sent. Empty if they are in order already, or cannot all be read."""
    readings: list[dict[int, tuple[int, ...]]] = [{}, {}]  # month first, and day first
    for booking in bookings:
        if not (stamp := _STAMP.match(booking.row.cell(column))):
            return {}
        one, two, three, hour, minute, second = (int(part or 0) for part in stamp.groups()[:6])
        time = (hour % 12 + 12 * (stamp[7].lower() == "p") if stamp[7] else hour, minute, second)
        days = [(one, two, three)] * 2 if one > 31 else [(three, one, two), (three, two, one)]
        for reading, day in zip(readings, days, strict=True):
            reading[booking.row.number] = (*day, *time)
    possible = [each for each in readings if all(time[1] <= 12 for time in each.values())]
    is_in_order = any(list(each.values()) == sorted(each.values()) for each in possible)
    return possible[0] if possible and not is_in_order else {}


def _grouped(bookings: Iterable[Booking], key: Callable[[Booking], Hashable]) -> list[list[Booking]]:
    groups: dict[Hashable, list[Booking]] = {}
    for booking in bookings:
        groups.setdefault(key(booking), []).append(booking)
    return list(groups.values())


def _told_apart(alike: Sequence[Booking]) -> list[list[Booking]]:
    """Namesakes are told apart by their email addresses."""
    known = next((booking.email for booking in alike if booking.email), "")
    return _grouped(alike, lambda booking: (booking.email or known, same_person(booking.names[0], alike[0].names[0])))


def _refunds(rows: Sequence[Booking], asker: Asker) -> None:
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
            key = f"refund {digest(booking.references, parsed(booking.names[0]).key, cents)}"
            asked = "These guests got part of their money back. Are they still coming?"
            answer = asker.ask(
                ListQuestion(asked, row=booking.row.number, about=booking.names[0], key=key, options=COMING),
                guess="yes",
            )
            seats = 0 if answer == "yes" else booking.seats
        booking.refund(seats, f"Not coming: row {number} shows a refund.", cents)


def _order_totals(bookings: Sequence[Booking]) -> None:
    """Some sites repeat an order's total in each of its rows. One clue: no ticket bought alone cost that much."""
    orders = _grouped((booking for booking in bookings if booking.order and booking.cents), lambda each: each.order)
    alone = {order[0].cents for order in orders if len(order) == 1 == order[0].seats}
    for order in (order for order in orders if len(order) > 1 and len({each.cents for each in order}) == 1):
        total = order[0].cents or 0
        repeats_the_quantity = all(each.seats == len(order) for each in order)
        if order[0].is_order_total or repeats_the_quantity or (alone and total > max(filter(None, alone))):
            seated = [each for each in order if each.cancelled or not each.left_out] or order
            for booking, cents in zip(seated, shared(total, len(seated)), strict=True):
                booking.cents = cents


def _one_quantity(order: Sequence[Booking], asker: Asker) -> None:
    """Some sites give each attendee a row, and repeat the whole order's quantity in all of them."""
    seats, first = order[0].seats, next((each for each in order if each.names[0] == each.buyer), order[0])
    if not 1 < len(order) <= seats or (len(order) < seats and len({tuple(each.names) for each in order}) == 1):
        return
    asked = f"Each row of {first.names[0]}'s order says {seats}. How many seats is that?"
    options = {"all": f"{seats} seats in all", "each": f"{seats} seats for each row"}
    question = ListQuestion(
        asked, row=first.row.number, key=f"order {digest(first.order or first.buyer)}", options=options
    )
    if len(order) == seats or asker.ask(question, guess="all") == "all":
        for booking in order:
            booking.seats = 1 + (seats - len(order)) * (booking is first)


def _twice(rows: Sequence[Booking], sells: bool, is_a_form: bool, asker: Asker) -> None:
    # A buyer's own ticket is the one with a name on it, or else the earliest order, however the list is sorted.
    rows = sorted((b for b in rows if not (sells and b.left_out)), key=lambda b: (b.unnamed, len(b.order), b.order))
    for place, (earlier, booking) in enumerate(pairwise(rows)):
        name, number = rows[0].names[0], booking.row.number
        has_the_same = (booking.email and booking.email == earlier.email) or booking.order == earlier.order != ""
        answer = "guest" if sells or booking.unnamed else "same" if is_a_form or has_the_same else "namesake"
        if not (has_the_same or booking.unnamed or earlier.left_out):
            options = {"namesake": f"Another {name}", "guest": f"A guest of {name}", "same": "The same person again"}
            asked = "Some names are on your list more than once. Who is each of these rows for?"
            key = f"twice {digest(parsed(name).key, place)}"
            answer = asker.ask(
                ListQuestion(
                    asked, row=number, about=f"{name}, also in row {earlier.row.number}", key=key, options=options
                ),
                answer,
            )
        if answer == "same":
            earlier.leave_out(f"{name} is also in row {number}, so we'll use that row instead.")
        elif answer == "guest":
            booking.mentions[0] = booking.mentions[0]._replace(names=(guest_of(name), *booking.mentions[0].names[1:]))
            booking.buyer = booking.buyer or name
