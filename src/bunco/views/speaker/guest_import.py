"""Adding a list of guests: the form, and the preview of what was read."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.fields import Method
from bunco.game.state.night import Night
from bunco.guest_list.model import GuestList, ShownColumn, ShownRow
from bunco.guest_list.questions import ListQuestion
from bunco.running.guests.imports import Difference, Fate
from bunco.running.situation import Situation
from bunco.words.counts import counted
from bunco.words.money import dollars

_MOST_PARTS, _MOST_HINTS, _MOST_NAMES, _MOST_FATES = 40, 12, 60, 500
_ROLES = {
    "name": "Name",
    "first": "First name",
    "last": "Last name",
    "buyer": "Buyer",
    "quantity": "Quantity",
    "extra": "Extra guests",
    "refunded": "Refunded",
    "coming": "Coming or not",
    "kind": "Kind of ticket",
    "party": "Order or group",
    "paid": "Paid",
    "price": "Price of one ticket",
    "method": "How they paid",
    "note": "Note",
    "unused": "Not used",
}


class Box(NamedTuple):
    label: str
    name: str
    is_checked: bool = False


class ImportView(NamedTuple):
    arrival: Box | None  # whether the new guests count as here


def import_view(now: Situation) -> ImportView:
    night = now.night
    if not night.players:
        check_in = Box("Check guests in at the door as they arrive", name="check_in")
        return ImportView(check_in if now.allows.has_a_door else None)
    here = Box("The new guests are here now", name="here", is_checked=not night.check_in)
    return ImportView(here if night.check_in or night.phase != "setup" else None)


class Part(NamedTuple):
    asked: ListQuestion
    fits_a_line: bool
    needs_pointing_out: bool  # it is unanswered, and one of several


class QuestionBox(NamedTuple):
    text: str
    is_open: bool
    parts: list[Part]
    may_be_the_wrong_column: bool


class Tick(NamedTuple):
    label: str
    key: str | None  # None where the host has no choice
    is_checked: bool = False
    yes: str = "yes"  # the answer that checking it gives


class Group(NamedTuple):
    """Guests about whom the host has the same thing to decide."""

    id: str
    heading: str
    is_open: bool
    ticks: list[Tick]


class ListMoney(NamedTuple):
    paid: int
    refunded: int
    corrected: int
    no_amount: str | None
    method: str


class ListRow(NamedTuple):
    read: ShownRow
    tick: Tick
    style: str
    remarks: list[str]


class Preview(NamedTuple):
    to_add: str
    to_remove: int
    unchanged: int | None  # None for a night's first list
    to_answer: str | None
    questions: list[QuestionBox]
    hints: list[ListQuestion]
    more_hints: int
    new_names: str | None
    groups: list[Group]
    money: ListMoney | None
    is_wide: bool
    columns: Sequence[ShownColumn]
    roles: dict[str, str]  # words, by role
    rows: list[ListRow]
    rows_not_shown: int


def preview_view(night: Night, found: GuestList, changes: Difference, method: Method | None) -> Preview:
    is_first, new = not night.numbered, changes.to_add
    by_question: dict[str, list[ListQuestion]] = {}
    for each in found.asked:
        if each.options:
            by_question.setdefault(each.question, []).append(each)
    questions = [_asked(text, parts) for text, parts in by_question.items()]
    unanswered = sum(question.is_open for question in questions)
    hints, in_doubt = [each for each in found.asked if not each.options], {each.row for each in found.questions}
    new_names = ", ".join(new[:_MOST_NAMES]) + (" …" if new[_MOST_NAMES:] else "")
    return Preview(
        to_add=counted(len(found.guests if is_first else new), "guest"),
        to_remove=len(changes.to_remove),
        unchanged=None if is_first else len(changes.unchanged),
        to_answer={0: None, 1: "question"}.get(unanswered, f"{unanswered} questions"),
        questions=questions,
        hints=hints[:_MOST_HINTS],
        more_hints=len(hints[_MOST_HINTS:]),
        new_names=new_names if new and changes.unchanged else None,
        groups=[] if is_first else _groups(changes),
        money=_money(night, changes, method),
        is_wide=len(found.columns) > 4,
        columns=found.columns,
        roles=_ROLES,
        rows=[_row(row, row.number in in_doubt) for row in found.rows],
        rows_not_shown=found.rows_not_shown,
    )


def _asked(text: str, parts: list[ListQuestion]) -> QuestionBox:
    """A question with very many parts shows only the next ones that need an answer."""
    unanswered = [part for part in parts if part.is_open]
    shown = parts if len(parts) <= _MOST_PARTS else (unanswered or parts)[:_MOST_PARTS]
    return QuestionBox(
        text,
        is_open=bool(unanswered),
        parts=[
            Part(
                part,
                fits_a_line=bool(part.about) and len("".join(part.options.values())) < 20,
                needs_pointing_out=part.is_open and len(parts) > 1,
            )
            for part in shown
        ],
        may_be_the_wrong_column=len(unanswered) > 12 and not unanswered[0].row,
    )


def _groups(changes: Difference) -> list[Group]:
    every = {
        "cancelled": (changes.cancelled, "These guests have canceled. We'll remove the ones that are checked"),
        "removed": (changes.removed, "You removed these guests earlier. Check any you want to bring back"),
        "missing": (
            changes.missing,
            "Guests you added before who aren't in this new list. They stay unless you check them",
        ),
        "passed-on": (
            changes.passed_on,
            "These tickets now have a different name on them. Uncheck any where both people are coming",
        ),
        "namesakes": (
            changes.namesakes,
            "These names are on your list from another order. Check any who are the same person",
        ),
        "second-payments": (
            changes.second_payments,
            "We can't tell whether these payments are new. Check any that should be added",
        ),
    }
    return [
        Group(
            id,
            heading=f"{heading} ({len(fates)})",
            is_open=id != "missing" or changes.is_complete,
            ticks=[_tick(fate) for fate in fates[:_MOST_FATES]],
        )
        for id, (fates, heading) in every.items()
        if fates
    ]


def _tick(fate: Fate) -> Tick:
    if fate.has_played:
        return Tick(f"{fate.guest.name} has already played, and stays on the list.", key=None)
    return Tick(fate.label, key=f"guest {fate.key}", is_checked=fate.ticked)


def _money(night: Night, changes: Difference, method: Method | None) -> ListMoney | None:
    guests, fee = sum(entry.prepaid and entry.cents is None for entry in changes.new), night.rules.fee
    if not (changes.money_in or changes.money_out or changes.corrected or guests):
        return None
    then = f"We'll record the {dollars(fee)} fee for each." if fee else "You can enter the amount later, under Money."
    return ListMoney(
        paid=changes.money_in,
        refunded=changes.money_out,
        corrected=changes.corrected,
        no_amount=f"The list says {counted(guests, 'new guest')} paid, but not how much. {then}" if guests else None,
        method=method or "",
    )


def _row(row: ShownRow, is_in_doubt: bool) -> ListRow:
    yes = "anyway" if row.cancelled else "yes"
    return ListRow(
        row,
        tick=Tick(str(row.number), key=f"row {row.key}", is_checked=row.ticked, yes=yes),
        style="asked" if is_in_doubt else "" if row.ticked else "out",
        remarks=[*row.remarks, *([f"{len(row.names)} guests"] if len(row.names) > 2 and row.ticked else [])],
    )


class PreviewView(NamedTuple):
    """Both fields are None until the host has given a list."""

    problem: str | None = None
    preview: Preview | None = None
