"""What one row of a table says, by its columns' roles, before it is compared with any other row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bunco.game.fields import Method
from bunco.game.limits import MAX_NAME
from bunco.guest_list import words
from bunco.guest_list.amounts import amount_in, is_dollars, method_in, pays_later
from bunco.guest_list.choices import ColumnRole
from bunco.guest_list.collector import not_coming
from bunco.guest_list.columns import Layout, Source, sources
from bunco.guest_list.entries import Mention, Style, couple, parse, split_outside_quotes
from bunco.guest_list.headings import Topic
from bunco.guest_list.model import Row
from bunco.guest_list.names import EMAIL, MAX_ENTRY, clean, has_words, is_remark, shown, without_contacts
from bunco.guest_list.numbers import count_in
from bunco.guest_list.ticks import Ticks
from bunco.guest_list.values import means_a_refund, means_paid, seats_in

# Anything more is a price or a ticket's number.
MAX_QUANTITY = 100
_NOBODY = re.compile("n/a|info requested", re.IGNORECASE)


@dataclass
class Booking:
    row: Row
    mentions: list[tuple[str, Mention]]  # each with the text that it was read from
    unnamed: bool = False  # the name is the buyer's
    seats: int = 1  # at least; everyone who is named gets one
    bad_count: str = ""
    left_out: str = ""  # the reason
    cancelled: bool = False
    is_refund: bool = False
    kind: str = ""
    cents: int | None = None
    paid: bool = False
    in_dollars: bool = True
    is_order_total: bool = False
    owes_more: bool = False
    price: int | None = None  # of the whole row, if only a part is paid
    method: Method | None = None
    given_back: int = 0  # in cents
    seats_refunded: int = 0
    refunded: bool = False  # all of it
    email: str = field(default="", repr=False)  # only ever compared
    buyer: str = ""
    order: str = ""
    party: str = ""
    note: str = ""

    @property
    def names(self) -> list[str]:
        return [name for _, mention in self.mentions for name in mention.names]

    def leave_out(self, reason: str, cancelled: bool = False) -> None:
        self.left_out, self.cancelled = reason, cancelled

    @property
    def kept(self) -> int | None:
        """What was paid and not given back, if the list says."""
        return (
            max(0, self.cents - self.given_back) if self.cents is not None and self.paid and self.in_dollars else None
        )

    def refund(self, seats: int, reason: str, cents: int = 0) -> None:
        self.given_back += cents or (self.cents or 0) * seats // max(1, self.seats + self.seats_refunded)
        self.seats, self.seats_refunded = self.seats - seats, self.seats_refunded + seats
        if self.seats <= 0:
            self.leave_out(reason, cancelled=True)
            self.refunded = True

    def seats_bought_by(self, cents: int) -> int | None:
        """None if that is no whole number of this booking's seats."""
        if not self.cents or cents >= self.cents:
            return self.seats
        seats, rest = divmod(cents * (self.seats + self.seats_refunded), self.cents)
        return None if rest else seats


def spell(row: Row, source: Source) -> str:
    parts = [clean(row.cell(index)[: MAX_ENTRY + 1]) for index in source]
    if len(parts) == 2:
        first, last = (part if has_words(part) and not _NOBODY.fullmatch(part) else "" for part in parts)
        # People type their whole name into either box.
        if f" {first}".endswith(f" {last}") and " " in first:
            return first
        if last.startswith(f"{first} "):
            return last
        return f"{first} {last}".strip()
    return " ".join(part for part in parts if not _NOBODY.fullmatch(part)).strip()


class BookingReader:
    def __init__(self, layout: Layout, roles: Mapping[int, ColumnRole], ticks: Ticks) -> None:
        self.layout, self.ticks = layout, ticks
        self.sources = sources(roles)
        self._columns: dict[ColumnRole, list[int]] = {}
        for index, role in roles.items():
            self._columns.setdefault(role, []).append(index)
        self._style = Style.of([spell(row, self.sources[0]) for row in layout.body if self.sources])
        self._emails = [index for index in layout.used if any("@" in text for text in layout.under(index)[:20])]
        # A column that says the same all the way down sorts nobody into parties.
        self._parties = [i for i in self.having("party") if len(set(layout.under(i))) > 1 or len(layout.under(i)) <= 8]

        # What was paid outranks a total, which may be what is owed.
        money = [index for index in self.having("paid") if layout.under(index)]
        self._paid = [index for index in money if re.search("paid|payment", words.fold(layout.heading(index)))]
        self._totals = [index for index in money if index not in self._paid]

    def having(self, role: ColumnRole) -> list[int]:
        return self._columns.get(role, [])

    def _topic(self, index: int) -> Topic | None:
        return self.layout.header.roles.get(index)

    def read(self, row: Row) -> Booking:
        bought_by = tuple(sorted(self.having("buyer"), key=lambda index: self._topic(index) is Topic.LAST))
        buyer = self._mentions(row, [bought_by]) if bought_by else []
        named = self._mentions(row, self.sources)
        booking = Booking(row, named or buyer, unnamed=not named)
        booking.buyer = next((name for _, mention in buyer for name in mention.names), "")
        booking.email = next((m[0].lower() for i in self._emails if (m := EMAIL.search(row.cell(i)[:200]))), "")
        booking.order = self._first(row, [i for i in self._parties if self._topic(i) is Topic.ORDER])
        booking.party = self._first(row, [i for i in self._parties if self._topic(i) is not Topic.ORDER])
        booking.kind = self._first(row, self.having("kind"))
        noted = (*self.having("note"), *(i for i in self.having("coming") if self._topic(i) is Topic.NOTE))
        notes = (without_contacts(self._first(row, [index])) for index in noted)
        booking.note = "; ".join(filter(has_words, notes))[:MAX_NAME].strip()
        self._money(booking)
        self._count(booking)
        self._status(booking)
        return booking

    @staticmethod
    def _first(row: Row, columns: list[int]) -> str:
        texts = (clean(row.cell(index)[:MAX_ENTRY]) for index in columns)
        return next((text for text in texts if not words.NOTHING.fullmatch(words.fold(text))), "")

    def _mentions(self, row: Row, among: list[Source]) -> list[tuple[str, Mention]]:
        found: list[tuple[str, Mention]] = []
        for source in among:
            for text in self._entries(row, source):
                if len(text) > MAX_ENTRY:
                    found.append((text, Mention((text,))))
                elif text and not _NOBODY.fullmatch(text) and not (found and is_remark(text)):
                    found.append((text, self._mention(text, source)))
        return found

    def _entries(self, row: Row, source: Source) -> list[str]:
        if len(source) > 1:
            return [spell(row, source)]
        lines = [clean(line) for line in row.cell(source[0])[: 4 * MAX_ENTRY].splitlines()]
        # A narrow column may have had one name wrapped by hand.
        if len(lines) == 2 and not any(" " in line for line in lines) and not self._is_plural(source):
            lines = [" ".join(lines)]
        return [piece for line in lines for piece in split_outside_quotes(line, ";")]

    def _is_plural(self, source: Source) -> bool:
        return "names" in words.fold(self.layout.header.row.cell(source[0])).split()

    def _mention(self, text: str, source: Source) -> Mention:
        mention = parse(text, self._style)
        if len(source) == 2 and "," in text and not mention.absent:
            # The columns have settled the order already.
            return replace(mention, names=tuple(couple(without_contacts(text))), extra=0)
        return mention

    def _amount(self, row: Row, index: int) -> int | None:
        """Under a plain "Paid", a bare 1 is a yes, and a bare 1042 is a check's number."""
        cell = row.cell(index)
        is_a_mark = (
            cell.isdecimal() and not 1 < int(cell[:9]) < 300 and words.fold(self.layout.heading(index)) == "paid"
        )
        return None if is_a_mark else amount_in(cell)

    def _money(self, booking: Booking) -> None:
        row, paid = booking.row, self._paid + self._totals
        amounts = {index: cents for index in paid if (cents := self._amount(row, index)) is not None}
        column = next(iter(amounts), None)
        if column is not None:
            booking.cents, booking.in_dollars = amounts[column], is_dollars(row.cell(column))
            booking.is_order_total = "order" in words.fold(self.layout.heading(column))
        told = [i for i in self.having("coming") if self._topic(i) in (Topic.STATUS, Topic.PAID)]
        statuses = [words.fold(row.cell(index)) for index in self.having("coming")]
        # A blank under "Paid" is a no, whatever the total beside it.
        said = [row.cell(i) for i in (*told, *paid) if i not in amounts and (row.cell(i) or column not in self._paid)]
        said += filter(words.PAID_OUTRIGHT.match, statuses)
        is_a_part = any(re.match(r"part\w* paid|deposit", status) for status in statuses)
        how = " ".join(map(row.cell, self.having("method")))
        # A status outranks an amount, which may be what is owed.
        booking.paid = any(map(means_paid, said)) if said and not is_a_part else (booking.cents or 0) > 0
        booking.paid |= booking.cents == 0 and bool(
            re.search(r"\b(?:comp\w*ary|comp|free)\b", words.fold(booking.kind))
        )
        booking.paid &= not pays_later(how) or column in self._paid
        booking.method = next(filter(None, map(method_in, (how, *map(row.cell, (*paid, *told))))), None)
        asked = max((amounts[index] for index in self._totals if index in amounts), default=0)
        if column in self._paid and booking.paid and asked > amounts[column] and not any(map(means_paid, said)):
            booking.price = asked
        booking.owes_more = is_a_part or booking.price is not None
        booking.is_refund = (booking.cents or 0) < 0 or any(means_a_refund(row.cell(i)) for i in self.having("kind"))

    def _count(self, booking: Booking) -> None:
        row = booking.row
        counts: dict[ColumnRole, list[int]] = {"quantity": [], "extra": []}
        for role, found in counts.items():
            for cell in (row.cell(index) for index in self.having(role)):
                count = count_in(cell)
                if count is not None and abs(count) <= MAX_QUANTITY:
                    found.append(count)
                elif cell.strip("-–"):
                    booking.bad_count = shown(cell)
        tickets = sum(counts["quantity"] or [1])
        booking.is_refund |= tickets < 0
        for price in (row.cell(index) for index in self.having("price")):
            if booking.cents is None and (cents := amount_in(price)) is not None:
                booking.cents, booking.in_dollars = cents * abs(tickets), is_dollars(price)
        booking.seats = min(MAX_QUANTITY, self._seats(abs(tickets), booking.kind) + max(0, sum(counts["extra"])))
        if not booking.seats:
            booking.leave_out("Not coming: the number of tickets is 0.", cancelled=True)
        for index in self.having("refunded"):
            cell = row.cell(index)
            is_money = re.search(r"[$€£]|[.,]\d\d", cell) or "amount" in words.fold(self.layout.heading(index))
            cents = abs(amount_in(cell) or 0)
            seats = (cents and booking.seats_bought_by(cents)) if is_money else count_in(cell)
            if seats or (is_money and cents):
                reason = not_coming(f"{self.layout.heading(index)}: {cell}")
                booking.refund(abs(seats or 0), reason, cents if is_money else 0)

    @staticmethod
    def _seats(tickets: int, kind: str) -> int:
        """An itemized order has its quantities in it."""
        return seats_in(kind) if words.ITEMIZED.match(kind) else tickets * seats_in(kind)

    def _status(self, booking: Booking) -> None:
        row = booking.row
        for index in self.having("coming"):
            if not self.ticks.is_ticked(index, cell := row.cell(index)):
                plain = words.ABSENT.search(words.fold(cell))
                mark = cell if plain else f"{self.layout.heading(index)}: {cell or 'blank'}"
                booking.leave_out(not_coming(mark), cancelled=True)
                booking.refunded |= bool(words.REFUNDED.search(words.fold(mark)))
        for index in self.having("kind"):
            if not self.ticks.is_ticked(index, cell := row.cell(index)):
                booking.leave_out(f"“{shown(cell)}” is not a seat.")
