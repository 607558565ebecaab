"""Read the guests from a table's rows."""

from dataclasses import replace

from bunco.guest_list import collector as reasons
from bunco.guest_list import words
from bunco.guest_list.bookings import Booking, BookingReader, spell
from bunco.guest_list.choices import Choices
from bunco.guest_list.collector import Collector, is_title
from bunco.guest_list.columns import Layout, guess_roles
from bunco.guest_list.headings import Topic
from bunco.guest_list.model import GuestList, Row, ShownColumn
from bunco.guest_list.names import MAX_ENTRY, clean
from bunco.guest_list.parties import in_parties
from bunco.guest_list.repeats import Genre, reconcile
from bunco.guest_list.ticks import Ticks
from bunco.running.parties import guest_of

MAX_COLUMNS_SHOWN = 60


def read_table(layout: Layout, choices: Choices) -> GuestList:
    guessed, doubts = guess_roles(layout)
    roles = {index: choices.roles.get(index, role) for index, role in guessed.items()}
    ticks = Ticks(layout, roles, choices)
    reader, collector = BookingReader(layout, roles, ticks), Collector()
    for row in layout.sheet.rows:
        if row.number < layout.header.row.number:
            collector.skip(row.number, _text(row), "This is above the row of headings.")
        elif row.number == layout.header.row.number and not layout.has_name_heading:
            collector.skip(row.number, _text(row), reasons.HEADING)
    bookings = {row.number: reader.read(row) for row in layout.body}
    standing = [b for b in bookings.values() if choices.rows.get(b.row.number, not b.row.hidden)]
    repeated = reconcile(standing, _genre(reader))
    for booking in bookings.values():
        if not _skip_furniture(collector, booking.row, reader):
            _add(collector, booking)
    found = collector.done()
    shown = sorted(sorted(roles, key=lambda index: roles[index] == "unused")[:MAX_COLUMNS_SHOWN])
    asked = [doubt for index, doubt in doubts.items() if index not in choices.roles]
    return replace(
        found,
        guests=in_parties(found.guests, bookings),
        questions=(*asked, *ticks.questions, *sorted([*repeated, *found.questions], key=lambda each: each.row or 0)),
        counts_seats=bool({"quantity", "extra", "kind"} & set(roles.values())),
        columns=tuple(ShownColumn(i, layout.heading(i), roles[i], ticks.values.get(i, ())) for i in shown),
    )


def _genre(reader: BookingReader) -> Genre:
    header = reader.layout.header
    answered = any("timestamp" in words.fold(cell) for cell in header.row.cells)
    priced = any(any(map(str.isdigit, text)) for index in reader.having("paid") for text in reader.layout.under(index))
    return Genre(
        sells=bool(header.having(Topic.ORDER) or (not answered and (reader.having("kind") or priced))),
        asks=answered or any(header.roles.get(index) is Topic.RSVP for index in reader.having("coming")),
    )


def _text(row: Row) -> str:
    return ", ".join(cell[:MAX_ENTRY] for cell in row.filled[:8])


def _skip_furniture(collector: Collector, row: Row, reader: BookingReader) -> bool:
    layout = reader.layout
    name, heading = (spell(each, reader.sources[0]) if reader.sources else "" for each in (row, layout.header.row))
    first, *others = row.filled
    if name and words.fold(name) == words.fold(heading):
        collector.skip(row.number, _text(row), reasons.HEADING)
    elif words.TOTAL.fullmatch(words.fold(name)) or words.TOTAL.fullmatch(words.fold(first)):
        collector.skip(row.number, _text(row), reasons.TOTAL)
    elif not layout.has_header and not collector.guests and is_title(name):
        collector.skip(row.number, _text(row), reasons.TITLE)
    else:
        # Under a header only a section's heading can come, but without one a title can too.
        lone = not others and not (layout.has_header and words.TITLE.search(words.fold(first)))
        return lone and collector.skip_furniture(row.number, clean(first[:MAX_ENTRY]))
    return True


def _add(collector: Collector, booking: Booking) -> None:
    number, names = booking.row.number, booking.names
    if booking.left_out:
        companions = [guest_of(name) for name in names[:1]] * (booking.seats - len(names)) if booking.cancelled else []
        text = names[0] if names else _text(booking.row)
        collector.skip(number, text, booking.left_out, [*names, *companions], booking.cancelled, booking.refunded)
        return
    if not booking.mentions:
        collector.skip(number, _text(booking.row), reasons.NO_NAME)
    before = len(collector.guests)
    added = [name for text, mention in booking.mentions for name in collector.add(number, text, mention)]
    if not added:
        return
    if booking.bad_count:
        reason = f"“{booking.bad_count}” is not a number of guests that Bunco can use. Type any others in this row."
        collector.skip(number, f"Guests of {added[0]}", reason)
    collector.add_guests_of(number, added[0], booking.seats - (len(collector.guests) - before))
    if booking.paid:
        collector.mark_paid(before, booking.kept, booking.method)
        seats = len(collector.guests) - before
        price = booking.price and booking.price // seats
        collector.guests[before:] = [
            replace(guest, price=price, refunded=booking.given_back > 0, owes_more=booking.owes_more)
            for guest in collector.guests[before:]
        ]
    collector.guests[before] = replace(collector.guests[before], note=booking.note or None)
