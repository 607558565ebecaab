"""What one row of a table says, by its columns' roles, before it is compared with any other row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from bunco.game.fields import Method
from bunco.game.limits import MAX_NAME
from bunco.guest_list import words
from bunco.guest_list.amounts import amount_in, count_in, is_dollars, method_in, pays_later
from bunco.guest_list.collector import STRUCK, not_coming
from bunco.guest_list.columns import is_a_counter
from bunco.guest_list.entries import Mention, Style, couple, parse, says_absent, split_outside_quotes
from bunco.guest_list.headings import Layout
from bunco.guest_list.model import Row
from bunco.guest_list.names import EMAIL, MAX_ENTRY, clean, has_words, is_remark, shown, without_contacts
from bunco.guest_list.naming import Source, on_most_rows, sources, spell
from bunco.guest_list.questions import COMING, Asker, ListQuestion
from bunco.guest_list.values import means_a_refund, means_paid, seats_in, ticks
from bunco.running.list_answers import BOOKING_KINDS, digest

# Anything more is a price or a ticket's number.
MAX_QUANTITY = 100


@dataclass
class Booking:
    row: Row
    mentions: list[Mention]
    unnamed: bool = False  # the name is the buyer's
    seats: int = 1  # at least; everyone who is named gets one
    bad_count: str = ""
    left_out: str = ""  # the reason
    cancelled: bool = False
    is_refund: bool = False
    is_a_seat: bool = True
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
    references: tuple[str, ...] = ()  # to its ticket, its order and its email address, as far as it has them
    buyer: str = ""
    order: str = ""
    party: str = ""
    note: str = ""

    @property
    def names(self) -> list[str]:
        return [name for mention in self.mentions for name in mention.names]

    def leave_out(self, reason: str, cancelled: bool = False) -> None:
        if self.is_a_seat:  # a raffle ticket that is refunded cancels nobody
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


class BookingReader:
    def __init__(self, layout: Layout, roles: Mapping[int, str], asker: Asker) -> None:
        self.layout, self._sources, self._topic = layout, sources(roles), layout.topics.get
        self._columns = {role: [index for index in roles if roles[index] == role] for role in set(roles.values())}
        self.kinds = [index for index in self.having("kind") if self._topic(index) != "event"]
        self._style = Style.of([spell(row, self._sources[0]) for row in layout.body if self._sources])
        self._emails = [index for index in layout.keys if any("@" in text for text in layout.under(index)[:20])]
        self._emails.sort(key=lambda index: (-len(set(layout.under(index))), layout.keys[index]))
        # A column that says the same all the way down sorts nobody into parties.
        self._parties = [i for i in self.having("party") if len(set(layout.under(i))) > 1 or len(layout.under(i)) <= 8]
        self._numbers = [
            sorted(
                (i for i in layout.having(*topics) if not is_a_counter(layout.under(i))), key=layout.keys.__getitem__
            )
            for topics in (("ticket",), ("order", "receipt"))
        ]
        # A paid column takes priority over a total, which may be what is owed.
        money = [index for index in self.having("paid") if layout.under(index)]
        self._paid = [index for index in money if re.search("paid|payment", words.fold(layout.heading(index)))]
        self._totals = [index for index in money if index not in self._paid]

        # In a payment app's export, whoever collects the money is named in every row.
        self._no_player = name = on_most_rows(layout.body, self._sources)
        asked = f"“{shown(name)}” is on most rows of your list. Is that the name of a player?"
        options = {"yes": "Yes, count those rows", "no": "No, leave that name out"}
        question = ListQuestion(asked, key=f"player {words.fold(shown(name))}", options=options)
        if name and asker.ask(question, guess="no" if self._sources[1:] else "yes") == "yes":
            self._no_player = ""
        quantities = self.having("quantity")
        tickets = [sum(abs(count_in(row.cell(i)) or 0) for i in quantities) or 1 for row in layout.body]
        self._ticks = {
            i: ticks(layout, i, roles[i], tickets, asker) for i in (*self.having("coming"), *self.having("kind"))
        }
        self._blank_is = cache(partial(self._ask_about_blanks, asker))

    def having(self, role: str) -> list[int]:
        return self._columns.get(role, [])

    def _ask_about_blanks(self, asker: Asker) -> int:
        index = self.having("quantity")[0]
        asked = f"Some rows have nothing under “{self.layout.heading(index)}”. Are those people coming?"
        question = ListQuestion(asked, key=f"blank {self.layout.keys[index]}", options=COMING)
        return int(asker.ask(question, guess="no" if self._topic(index) == "tickets" else "yes") == "yes")

    def read(self, row: Row) -> Booking:
        bought_by = tuple(sorted(self.having("buyer"), key=lambda index: self._topic(index) == "last"))
        buyer = self._mentions(row, [bought_by]) if bought_by else []
        named = self._mentions(row, self._sources)
        booking = Booking(row, named or buyer, unnamed=not named, kind=self._first(row, self.kinds))
        booking.buyer = next((name for mention in buyer for name in mention.names), "")
        booking.email = next((m[0].lower() for i in self._emails if (m := EMAIL.search(row.cell(i)[:200]))), "")
        known_by = [*(words.fold(self._first(row, columns)).lstrip("0") for columns in self._numbers), booking.email]
        booking.references = tuple(k + digest(text) for k, text in zip(BOOKING_KINDS, known_by, strict=True) if text)
        booking.order = self._first(row, [i for i in self._parties if self._topic(i) == "order"])
        booking.party = self._first(row, [i for i in self._parties if self._topic(i) != "order"])
        noted = (*self.having("note"), *(i for i in self.having("coming") if self._topic(i) == "note"))
        notes = (without_contacts(self._first(row, [index])) for index in noted)
        booking.note = "; ".join(filter(has_words, notes))[:MAX_NAME].strip()
        self._money(booking)
        self._status(booking)
        self._count(booking)
        return booking

    @staticmethod
    def _first(row: Row, columns: list[int]) -> str:
        texts = (clean(row.cell(index)[:MAX_ENTRY]) for index in columns)
        return next((text for text in texts if not words.NOTHING.fullmatch(words.fold(text))), "")

    def _mentions(self, row: Row, among: list[Source]) -> list[Mention]:
        found: list[Mention] = []
        for source in (source for source in among if spell(row, source) not in ("", self._no_player)):
            for text in [spell(row, source)] if source[1:] else self._entries(row, source[0]):
                mention = parse(text, self._style) if len(text) <= MAX_ENTRY else Mention(text, names=(text,))
                if source[1:] and "," in text and not mention.absent:
                    # The columns have settled the order already.
                    mention = mention._replace(names=tuple(couple(without_contacts(text))), extra=0)
                if not (found and is_remark(text)):
                    found.append(mention._replace(absent=STRUCK) if source[0] in row.struck else mention)
        return found

    def _entries(self, row: Row, index: int) -> list[str]:
        lines = [clean(line) for line in row.cell(index)[: 4 * MAX_ENTRY].splitlines()]
        # A narrow column may have had one name wrapped by hand.
        if len(lines) == 2 and " " not in "".join(lines) and "names" not in self.layout.keys[index]:
            lines = [" ".join(lines)]
        return [piece for line in lines for piece in split_outside_quotes(line, ";")]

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
        told = [i for i in self.having("coming") if self._topic(i) in ("status", "paid")]
        statuses = [words.fold(row.cell(index)) for index in self.having("coming")]
        # A blank under "Paid" is a no, whatever the total beside it.
        said = [row.cell(i) for i in (*told, *paid) if i not in amounts and (row.cell(i) or column not in self._paid)]
        said += filter(words.PAID_OUTRIGHT.match, statuses)
        # "Pending" may be about the reply, so it does not deny a sum that the list calls paid.
        said += filter(words.UNPAID.search, statuses if column not in self._paid else ())
        is_a_part = any(re.match(r"part\w* paid|deposit", status) for status in statuses)
        how = " ".join(map(row.cell, self.having("method")))
        # A status takes priority over an amount, which may be what is owed.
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
        counts: dict[str, list[int]] = {"quantity": [], "extra": []}
        for role, found in counts.items():
            for cell in (row.cell(index) for index in self.having(role)):
                count = count_in(cell)
                if count is not None and abs(count) <= MAX_QUANTITY:
                    found.append(count)
                elif cell.strip("-–"):
                    booking.bad_count = shown(cell)
        is_blank = self.having("quantity") and booking.names and not (booking.bad_count or booking.left_out)
        tickets = sum(counts["quantity"] or [self._blank_is() if is_blank else 1])
        booking.is_refund |= tickets < 0
        for price in (row.cell(index) for index in self.having("price")):
            if booking.cents is None and (cents := amount_in(price)) is not None:
                booking.cents, booking.in_dollars = cents * abs(tickets), is_dollars(price)
        booking.seats = min(MAX_QUANTITY, seats_in(booking.kind, abs(tickets)) + max(0, sum(counts["extra"])))
        if not (booking.seats or booking.left_out):
            booking.leave_out("Not coming: the number of tickets is 0.", cancelled=True)
        for index in self.having("refunded"):
            cell = row.cell(index)
            is_money = re.search(r"[$€£]|[.,]\d\d", cell) or "amount" in words.fold(self.layout.heading(index))
            cents = abs(amount_in(cell) or 0)
            seats = (cents and booking.seats_bought_by(cents)) if is_money else count_in(cell)
            if seats or (is_money and cents):
                reason = not_coming(f"{self.layout.heading(index)}: {cell}")
                booking.refund(abs(seats or 0), reason, cents if is_money else 0)

    def _status(self, booking: Booking) -> None:
        if booking.mentions and all(mention.absent == STRUCK for mention in booking.mentions):
            booking.leave_out(STRUCK, cancelled=True)
        for index in (index for index, ticked in self._ticks.items() if not ticked[booking.row.cell(index)]):
            cell = booking.row.cell(index)
            if index in self.having("kind"):
                booking.leave_out(f"“{shown(cell)}” isn't a ticket to play.")
                booking.is_a_seat = False
            else:
                mark = cell if says_absent(cell) else f"{self.layout.heading(index)}: {cell or 'blank'}"
                booking.leave_out(not_coming(mark), cancelled=True)
                booking.refunded |= bool(words.REFUNDED.search(words.fold(mark)))
