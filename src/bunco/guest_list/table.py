"""Read the guests from a table's rows."""

from collections.abc import Sequence

from bunco.guest_list import collector as reasons
from bunco.guest_list import words
from bunco.guest_list.bookings import Booking, BookingReader
from bunco.guest_list.collector import Collector, furniture, is_title
from bunco.guest_list.columns import column_roles
from bunco.guest_list.headings import NAMING, Layout
from bunco.guest_list.model import GuestList, Row, ShownColumn
from bunco.guest_list.names import MAX_ENTRY, clean, has_words
from bunco.guest_list.naming import Source, name_roles, sources, spell
from bunco.guest_list.parties import in_parties
from bunco.guest_list.questions import Asker
from bunco.guest_list.repeats import reconcile
from bunco.guest_list.rows import Rows
from bunco.running.guests.parties import guest_of

MAX_COLUMNS_SHOWN = 60


def read_table(whole: Layout, asker: Asker, rows: Rows) -> GuestList:
    naming = name_roles(whole, asker)
    named = sources({i: asker.answers.get(f"role {key}") or naming.get(i, "") for i, key in whole.keys.items()})
    # Titles and totals go first, or their blanks would be asked about.
    not_guests: dict[int, str] = {}
    for place, row in enumerate(whole.body):
        if reason := _furniture(whole, row, named, at_top=place == len(not_guests)):
            not_guests[row.number] = reason
    layout = whole._replace(body=[row for row in whole.body if row.number not in not_guests])
    roles = column_roles(layout, naming, asker)
    reader, collector = BookingReader(layout, roles, asker), Collector()
    bookings = {row.number: reader.read(row) for row in layout.body}
    for number, each in bookings.items():
        rows.identify(number, each.references, each.names or [_text(each.row)], words.fold(each.kind), each.is_refund)
    reconcile([each for each in bookings.values() if not rows.why_out(each.row)], layout, asker)
    for row in layout.sheet.rows:
        if row.number in bookings:
            _add(collector, bookings[row.number])
        elif row.number > layout.header.number:
            collector.skip_furniture(row.number, _text(row), not_guests[row.number])
        elif row is not layout.header or not layout.having(*NAMING):
            collector.skip(row.number, _text(row), reasons.HEADING if row is layout.header else reasons.ABOVE)
    shown = sorted(sorted(roles, key=lambda index: roles[index] == "unused")[:MAX_COLUMNS_SHOWN])
    return collector.done()._replace(
        guests=in_parties(collector.guests, bookings),
        counts_seats=bool(reader.having("quantity") or reader.having("extra") or reader.kinds),
        columns=tuple(
            ShownColumn(i, key=f"role {layout.keys[i]}", heading=layout.heading(i), role=roles[i]) for i in shown
        ),
        references={number: each.references[0] for number, each in bookings.items() if each.references},
    )


def _text(row: Row) -> str:
    return ", ".join(cell[:MAX_ENTRY] for cell in row.filled[:8])


def _furniture(layout: Layout, row: Row, named: Sequence[Source], at_top: bool) -> str:
    name, heading = (spell(each, named[0]) if named else "" for each in (row, layout.header))
    first, *others = row.filled
    if (name and words.fold(name) == words.fold(heading)) or words.SECTION.fullmatch(words.fold(name)):
        return reasons.HEADING
    if words.TOTAL.fullmatch(words.fold(name)) or words.TOTAL.fullmatch(words.fold(first)):
        return reasons.TOTAL
    if not any(map(has_words, row.filled)):
        return reasons.NO_NAME
    # Under a header only a section's heading can come, but without one a title can too.
    if at_top and not layout.header.cells and (is_title(name) or any(cell.endswith(":") for cell in others)):
        return reasons.TITLE
    return "" if others else furniture(clean(first[:MAX_ENTRY]), at_top and not layout.header.cells)


def _add(collector: Collector, booking: Booking) -> None:
    number, names, before = booking.row.number, booking.names, len(collector.guests)
    if booking.left_out:
        companions = [guest_of(name) for name in names[:1]] * (booking.seats - len(names)) if booking.cancelled else []
        text = names[0] if names else _text(booking.row)
        collector.skip(number, text, booking.left_out, [*names, *companions], booking.cancelled, booking.refunded)
        return
    if not booking.mentions:
        collector.skip(number, _text(booking.row), reasons.NO_NAME)
    added = [name for mention in booking.mentions for name in collector.add(number, mention)]
    if not added:
        return
    if booking.bad_count:
        reason = (
            f"“{booking.bad_count}” doesn't look like a number of guests. Type any other guests' names in this row."
        )
        collector.skip(number, f"Guests of {added[0]}", reason)
    collector.add_guests_of(number, added[0], booking.seats - (len(collector.guests) - before))
    if booking.paid:
        price = booking.price and booking.price // (len(collector.guests) - before)
        more = {"price": price, "refunded": booking.given_back > 0, "owes_more": booking.owes_more}
        collector.mark_paid(before, booking.kept, booking.method, **more)
    collector.guests[before] = collector.guests[before]._replace(note=booking.note or None)
