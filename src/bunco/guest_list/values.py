"""Guess what a status or a kind of ticket means. Each guess says whether it is a sure one."""

import re

from bunco.guest_list import words
from bunco.guest_list.amounts import amount_in
from bunco.guest_list.entries import says_absent
from bunco.guest_list.headings import Headings, Topic
from bunco.guest_list.names import shown
from bunco.guest_list.numbers import count_in

BLANK, A_DATE = "(blank)", "(a date)"
_DATED = re.compile(r"\d+[-/.]\d+[-/.]\d")
_TICKS, _CROSSES = set("✓✔✅☑"), set("✗✘❌✖")


def value_of(cell: str) -> str:
    """Dates count as one value, since each is different."""
    if not cell.strip("-– "):
        return BLANK
    dated = _DATED.match(cell) or words.DATE.match(words.fold(cell))
    return A_DATE if dated else shown(cell)[:60]


def means_coming(header: Headings, index: int, cell: str) -> tuple[bool, bool]:
    topic, text, value = header.roles.get(index), words.fold(cell), value_of(cell)
    if value == BLANK:
        return True, True
    if topic is Topic.CANCELLED:
        marked = value == A_DATE or words.YES.match(text) or count_in(cell) or cell[0] in _TICKS or says_absent(cell)
        denied = words.NO.match(text) or words.NOT_QUITE.search(text) or words.PLACEHOLDER.fullmatch(text)
        return not marked, bool(marked or denied)
    if topic in (Topic.RSVP, Topic.STATUS, Topic.PAID):
        refused = topic is Topic.RSVP and (words.NO.match(text) or cell[0] in _CROSSES)
        if refused or says_absent(cell) or (words.VOID.search(text) and not words.NOT_QUITE.search(text)):
            return False, True
        return True, bool(words.STILL_ON.search(text) or value == A_DATE or cell[0] in _TICKS or topic is Topic.PAID)
    return not words.ABSENT_WITH_A_DATE.fullmatch(text), True


def means_a_seat(cell: str) -> tuple[bool, bool]:
    text = words.fold(cell)
    if says_absent(cell) or means_a_refund(cell):
        return False, True
    if items := _items(cell):
        guesses = [means_a_seat(item) for _, item in items]
        return any(seat for seat, _ in guesses), all(sure for _, sure in guesses)
    extra, seat = words.NOT_A_SEAT.search(text), words.A_SEAT.search(text)
    if extra and re.search(r"bun[ck]o (?:[+&]|and|with) |(?:[+&]|and) bun[ck]o$", cell, re.IGNORECASE):
        return True, True
    if extra and seat:
        # "Admission and 5 raffle tickets", but not "Raffle entry" or "Table sponsor".
        bundle = seat.start() < extra.start() and re.search(r"[+&(]|\b(?:with|and|plus|incl)", cell, re.IGNORECASE)
        return bool(bundle) or seats_in(cell) > 1, bool(bundle) or not re.search("sponsor|table", text)
    return not extra, bool(extra or seat or not text or words.A_TICKET.search(text))


def _items(cell: str) -> list[tuple[int, str]]:
    """Of a whole order in one cell, as in "2x Admission, 10x Raffle"."""
    found = [words.ITEMIZED.fullmatch(part.strip()) for part in re.split("[,;\n]", cell[:400])]
    return [(int(item[1]), item[2]) for item in found if item] if all(found) else []


def means_a_refund(cell: str) -> bool:
    """The row is the refund itself, and not the booking that was refunded."""
    text = words.fold(cell)
    return bool(words.A_REFUND.search(text)) and not words.NOT_QUITE.search(text)


def seats_in(kind: str) -> int:
    """Of one ticket of this kind: "Table of 4" has four."""
    if items := _items(kind):
        return sum(count * seats_in(item) for count, item in items if means_a_seat(item)[0]) or 1
    found = words.SEVERAL_SEATS.search(words.fold(kind))
    return (count_in(found[found.lastindex]) or 1 if found.lastindex else 2) if found else 1


def means_paid(cell: str) -> bool:
    text = words.fold(cell)
    if (cents := amount_in(cell)) is not None:
        return cents > 0
    return bool(cell[:1] in _TICKS or value_of(cell) == A_DATE or words.PAID.match(text))
