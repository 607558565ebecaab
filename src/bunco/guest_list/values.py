"""What a status or a kind of ticket means. A guess is sure only if every word is known; the rest are asked about."""

import re
from collections import Counter
from collections.abc import Sequence

from bunco.guest_list import words
from bunco.guest_list.amounts import amount_in, count_in
from bunco.guest_list.entries import says_absent
from bunco.guest_list.headings import Layout
from bunco.guest_list.names import shown
from bunco.guest_list.questions import COMING, Asker, ListQuestion

BLANK, A_DATE = "(blank)", "(a date)"
MAX_VALUES = 12  # shown for one column, besides those that are asked about
_SEAT = {"yes": "Plays", "no": "Doesn't play"}


def value_of(cell: str) -> str:
    """Dates count as one value, since each is different."""
    if not cell.strip("-– "):
        return BLANK
    return A_DATE if re.match(r"\d+[-/.]\d+[-/.]\d", cell) or words.DATE.match(words.fold(cell)) else shown(cell)[:60]


def ticks(layout: Layout, index: int, role: str, tickets: Sequence[int], asker: Asker) -> dict[str, bool]:
    """Whether each cell of a "coming" or a "kind" column counts. `tickets` has each row's quantity."""
    topic, is_kind = layout.topics.get(index), role == "kind"
    values = {cell: value_of(cell).casefold() for cell in dict.fromkeys(row.cell(index) for row in layout.body)}
    cells, counts = {value: cell for cell, value in reversed(values.items())}, Counter[str]()
    for row, quantity in zip(layout.body, tickets, strict=True):
        counts[values[row.cell(index)]] += quantity if is_kind else 1
    guesses = {value: means_a_seat(cell) if is_kind else means_coming(topic, cell) for value, cell in cells.items()}
    has_a_yes = any(all(guess) for value, guess in guesses.items() if value != BLANK)
    asked = "Does a guest with this ticket play?" if is_kind else "Which of these mean they're coming?"
    ticked = {}
    for place, value in enumerate(sorted(counts, key=lambda value: (guesses[value], -counts[value]))):
        guess, sure = guesses[value]
        if len(counts) == 1:
            sure |= guess and is_kind  # everyone has the same ticket
        elif topic == "event" or (is_kind and not any(guess for guess, _ in guesses.values())):
            sure = False
        elif value == BLANK and not is_kind:
            # Beside a yes, a blank may be a no.
            sure = topic in ("cancelled", "paid", "note") or (topic == "status" or not has_a_yes)
            sure &= topic is not None or any(guess == (False, True) for guess in guesses.values())
        elif topic == "rsvp" and not sure:
            guess = not has_a_yes or "pending" in value
        about, key = f"{value_of(cells[value])} ({counts[value]})", f"value {layout.keys[index]}: {value}"
        question = ListQuestion(
            f"{asked} See “{layout.heading(index)}” in your list.",
            about=about,
            key=key,
            options=_SEAT if is_kind else COMING,
        )
        among = asker if place < MAX_VALUES or not sure else Asker(asker.answers)
        ticked[value] = among.ask(question, "yes" if guess else "no", sure) == "yes"
    return {cell: ticked[value] for cell, value in values.items()}


def means_coming(topic: str | None, cell: str) -> tuple[bool, bool]:
    text, value = words.fold(cell), value_of(cell)
    is_a_yes = bool(words.YES.match(text) or value == A_DATE or cell[:1] in words.TICKS)
    is_a_no = bool(words.NO.match(text) or cell[:1] in words.CROSSES)
    if value == BLANK:
        return True, True
    if topic == "cancelled":
        is_marked = bool(is_a_yes or count_in(cell) or says_absent(cell))
        return not is_marked, bool(is_marked or is_a_no or words.NOT_QUITE.search(text) or text == "none")
    if topic == "note":
        is_off = bool(words.ABSENT_WITH_A_DATE.fullmatch(text))
        return not is_off, is_off or not says_absent(cell)  # the note may be about somebody else
    if says_absent(cell) or (words.VOID.search(text) and not words.NOT_QUITE.search(text)):
        return False, True
    if topic == "rsvp" and (is_a_yes or is_a_no):
        return is_a_yes, True
    return not (is_a_no and not topic), bool(words.STILL_ON.fullmatch(text) or topic == "paid")


def means_a_seat(cell: str) -> tuple[bool, bool]:
    if says_absent(cell) or means_a_refund(cell):
        return False, True
    if items := _items(cell):
        guesses = [means_a_seat(item) for _, item in items]
        return any(seat for seat, _ in guesses), all(sure for _, sure in guesses)
    text = words.fold(cell).replace("non member", "member").replace("entry fee", "entry")
    said = {word.removesuffix("s") for word in text.split() if not word.isdecimal()} - words.TICKET_WORDS
    if said & words.EXTRAS:
        is_a_bundle = bool(re.search(r"[+&]|\b(?:with|and|plus|incl)", cell, re.IGNORECASE))
        return is_a_bundle, said <= words.EXTRAS and not is_a_bundle
    return True, said <= words.SEATS or text.endswith("payment")


def _items(cell: str) -> list[tuple[int, str]]:
    """Of a whole order in one cell, as in "2x Admission, 10x Raffle"."""
    found = [words.ITEMIZED.fullmatch(part.strip()) for part in re.split("[,;\n]", cell[:400])]
    return [(int(item[1]), item[2]) for item in found if item] if all(found) else []


def means_a_refund(cell: str) -> bool:
    """The row is the refund itself, and not the booking that was refunded."""
    return bool(words.A_REFUND.search(text := words.fold(cell))) and not words.NOT_QUITE.search(text)


def seats_in(kind: str, tickets: int = 1) -> int:
    """A "Table of 4" has four. An itemized order has its quantities in it."""
    if items := _items(kind):
        return sum(seats_in(item, count) for count, item in items if means_a_seat(item)[0]) or 1
    found = words.SEVERAL_SEATS.search(words.fold(kind))
    return tickets * ((count_in(found[found.lastindex]) or 1 if found.lastindex else 2) if found else 1)


def means_paid(cell: str) -> bool:
    if (cents := amount_in(cell)) is not None:
        return cents > 0
    return bool(cell[:1] in words.TICKS or value_of(cell) == A_DATE or words.PAID.match(words.fold(cell)))
